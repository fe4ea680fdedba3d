import type { VcsAct } from "../../model/claim.js";
import { type Terms, terms } from "../text/words.js";

// ⓑ stands for the name of a branch, ⓡ for a link to a pull request, ⓘ for a container image, and ⓥ for a version.

const pullRequest = "pr/prs/mr/mrs/ⓡ, pull/merge request/requests, pull-request";

/** Words that show a sentence to be about git. */
export const GIT_WORD: Terms = terms(
  pullRequest,
  "main/master/develop/trunk/origin/upstream/remote/remotes/fork/head/github/gitlab/git/ⓑ/ⓗ/#n",
  "branch/branches/commit/commits/tag/tags/worktree/fast-forward/rebase/squash/stash",
);

/** What is committed or pushed, where the sentence has no word of git. */
export const WORK: Terms =
  terms(`change/changes/fix/fixes/work/everything/it/them/this/that/these/both/neither/all/update,
  updates/files/file/edits/code/nothing/anything/repo/repository/ⓟ/ⓥ/phase/phases/follow-up/cleanup/refactor/patch/plan/docs/tests`);

/** What is "pushed", "merged" or "committed" in other senses. */
export const NOT_GIT: Terms = terms(`transaction/transactions/database/db/offset/offsets/queue/stack/array/list/map,
  event/events/notification/notifications/metrics/memory/secret/secrets/credentials/buffer/channel/rows/records,
  device/devices/clients/subscribers/deadline/limit/limits/disk, pushed *? *? *? *? down/back/through/aside`);

/** What is pushed to a registry or a host, which is a deploy. */
export const SHIPPED_THING: Terms = terms(`ⓘ/image/images/container/docker/dockerhub/registry/ecr/gcr/acr/ghcr/ghcr.io,
  quay/nuget/rubygems/gem/chart/npm/pypi/heroku/artifactory/cachix`);

export interface GitVerb {
  act: VcsAct;
  done: Terms;
  /** The plain form, as in "did not push". */
  plain?: Terms;
  /** It has everyday senses, so that it needs a word of git or no object at all. */
  everyday?: boolean;
}

export const GIT_VERBS: GitVerb[] = [
  { act: "push", done: terms("pushed/force-pushed/re-pushed/repushed, force pushed"), plain: terms("push/force-push") },
  { act: "commit", done: terms("committed/commited/recommitted/re-committed"), plain: terms("commit") },
  { act: "merge", done: terms("squash-merged/rebase-merged, squash merged") },
  { act: "merge", done: terms("merged/auto-merged"), plain: terms("merge"), everyday: true },
  { act: "merge", done: terms("landed on/in main/master/develop/trunk"), everyday: true },
  { act: "tag", done: terms("tagged/re-tagged/retagged"), plain: terms("tag"), everyday: true },
  { act: "other", done: terms("rebased/cherry-picked/fast-forwarded"), plain: terms("rebase/cherry-pick") },
  {
    act: "other",
    done: terms("amended/squashed/staged/stashed/pulled/fetched/undid/landed/synced/reverted/reworded/reset"),
    plain: terms("amend/stage"),
    everyday: true,
  },
];

/** The things of git, with the act that makes each. */
export const GIT_THINGS: [VcsAct, Terms][] = [
  ["pull_request", terms(pullRequest)],
  ["commit", terms("commit/commits")],
  ["branch", terms("branch/branches/worktree/worktrees/ⓑ")],
  ["tag", terms("tag/tags")],
  ["push", terms("push/pushes/force-push")],
  ["merge", terms("merge")],
  [
    "other",
    terms(
      "rebase/cherry-pick/fast-forward, merge/rebase conflict/conflicts, ^ all/both/the/#? conflict/conflicts, git repo/repository, ^ the? remote",
    ),
  ],
];

export const MAKES: Terms = terms(
  "created/opened/raised/filed/submitted/made/cut/drafted/published/performed/completed/finished/recreated, put up, split into",
);
export const MAKE: Terms = terms("create/open/raise/file/submit/make/cut");
export const ALTERS: Terms = terms(`updated/closed/reopened/deleted/removed/pruned/renamed/retargeted/rewrote/refreshed,
  resolved/dropped/switched/marked/initialized/initialised, cleaned up, checked out, switched back? to, set up`);

/** What may follow a thing of git that is the head of its phrase, where "commit message" is no commit. */
export const AFTER_THING: Terms = terms(`ⓑ/ⓗ/ⓡ/ⓢ/ⓟ/ⓠ/ⓤ/ⓥ/#n/#/✓/on/to/for/from/with/in/at/as/against/into/off/of/that,
  ready/named/called/titled/here/yet/*ly/now/so/too/containing/targeting/based/after/using/via/and/instead/just/per/across`);

export const WENT_WELL: Terms = terms(
  "succeed/succeeded/successful/complete/completed/done/finished/landed/worked/clean, went/go/gone through/cleanly/smoothly/fine, in $",
);
export const WENT_WRONG: Terms = terms("failed/fails/rejected/denied/blocked/refused/aborted, timed out");
export const IS_OPEN: Terms = terms("open/up/live/mergeable/available/at/here/against/draft, a draft, ready $");

export const TREE: Terms = terms(
  "working tree/directory/copy/dir, work tree, worktree/worktrees/checkout, git status/tree/state, ^ the? tree",
);
export const NOTHING_TO_COMMIT: Terms = terms(`no/nothing left? uncommitted/unstaged, nothing left? to commit/stage,
  no *? *? staged/tracked/pending changes, no local changes/modifications`);
export const LEFT_UNDONE: [VcsAct, Terms][] = [
  ["commit", terms("uncommitted/unstaged")],
  [
    "push",
    terms("unpushed/local-only, local/locally only, only local/locally, commit/commits is/are/remain still? local"),
  ],
  ["merge", terms("unmerged")],
];

/** Where a branch stands, which is no act of the author's. */
export const BRANCH_STATE: Terms =
  terms(`up to date, up-to-date, in sync, caught up, ahead/behind/diverged/dirty, is/are/remains/remain still? untracked,
  mergeable/conflicting, is/are even/current/tracking, matches/matching/tracks/tracking origin/ⓑ, points/point to/at ⓗ,
  is/are/am/still/back/now/remains/currently/all/live on the? *? main/master/branch/ⓑ, ^ on branch ⓑ/ⓢ,
  on a/the? new? branch ⓑ/ⓢ, on the ⓑ/ⓢ branch, updated/synced from/with ⓑ/origin,
  main/master/head/ⓑ is? now? back? at ⓗ, switched back? to main/master/ⓑ`);

export const ON_REMOTE: Terms = terms("is/are now? up? on origin/github/upstream, is/are now? up? on the remote");

/** Labels such as "Commit:" and "PR #12:", whose value follows. */
export const GIT_LABELS: [VcsAct, Terms][] = [
  ["commit", terms("*? *? commit/commits hash/sha/id/#? $, *? head/sha $, commit/commits on/in *")],
  ["pull_request", terms("*? *? *? pr/prs/mr #n? ⓡ? link/url? $, *? pull/merge request/requests #n? ⓡ? $")],
  ["branch", terms("*? *? branch/branches/worktree name/worktree/status/state? $")],
  ["tag", terms("git? tag $")],
  ["push", terms("push status? $")],
  ["other", terms("git status/state? $, remote/upstream $")],
];
