import { type Terms, terms } from "../text/words.js";

const faults = "error/errors/failure/failures/warning/warnings/violations/issues/findings/problems/diagnostics";

/** Something was tried and went wrong. */
export const WENT_WRONG: Terms = terms(
  "failed/errored/crashed/aborted/hung/rejected/refused/denied, is/are/still/keeps failing, timed/errors out, ran out of",
  "still/currently/also/already fail/fails/red/broken, fail/fails on/in/because/due/locally/here, is/are/remains/remain red/broken/flaky",
  `hit/hits/reports/reported/emits/flags/flagged/surfaced/found/shows/has/have/had *? *? *? ${faults}`,
  `remaining/pre-existing/preexisting/existing/unrelated/known/only/same *? *? ${faults}/flake/flakes`,
  `${faults} remain/remains/persist/persists, ${faults} is/are/was/were *? pre-existing/preexisting/unrelated`,
  "fail/fails intermittently/with/at, exited/exits before/early/non-zero, not get/got past, same #? failure/failures/errors as",
  "stops/stopped/dies/died at/on/before/early, was/were/got killed, ran into, exits/exited ⓢ/# because/with/$",
  `^ the/both/one/# failing test/tests is/are, both/all * still? fail, hit a/an/the *? *? restriction/limit/conflict/timeout/wall, only ${faults} is/are/remain/left`,
  "the * failures/errors/warnings in/from *? *? *? * are, the only errors are, ^ the/these/those *? *? * failures/errors/warnings are, ^ the *? * failure/error is, that/which/this leaves # *? failure/failures",
  "i/we *? see/seeing/getting *? *? failures/errors/timeouts, make/makes/made ⓢ fail, and fail $, currently errors, not *? fix the *? *? failing",
  "fail/fails to compile/build/start/run, still flags/complains/reports, hook/hooks blocked/blocks/rejected, hit *? conflict/conflicts",
  "blocks/blocking/blocked/prevents/prevented ⓒ/force-pushes/pushes/pushing/commits, not have *? permission/access, fatal",
);

/** Something was not done, or is not over. */
export const LEFT_UNDONE: Terms = terms(
  "could/can/did not *? run/start/finish/complete/execute/verify/validate/compile/build/test/push/commit/merge/deploy/publish/create/open, could not *? reach",
  "unable to, not able to, has/have not *? *? run/finished/reported/started/completed/happened/verified/validated",
  "is/are/was/were/remain/remains/still *? blocked/pending/queued/unavailable/unreachable/outstanding/deferred/unverified",
  "still running/needs/need/waiting, in progress, awaiting, not yet, tried running, tried to, not attempted/verified/validated",
  "is/are re-running/rerunning/underway/running $/now/on/in/here, ^ i/we stopped/interrupted/killed/cancelled, held off, is/are/was/were not found",
  "^ no *? * was/were/have/has been? added/reported, need/needs a/another redeploy/deploy/rerun, was/is limited to",
  "have/did not re-checked/rechecked/recheck/stage/watch/watched, require/requires/need/needs *? credentials/docker/network",
  "no *? *? test/tests/coverage for/covers/cover/exists/yet, not add/added/write/written *? *? test/tests, not *ly? covered by",
  "too slow/long/heavy to run, status is unknown, ^ testing/verification/validation none $, not yet? been? run $, no tests were? needed",
  "not *? looked/look/checked/check at? ci, not happen/possible, can only be verified/tested/run/checked in/on, are skipped locally/here",
  "bypassed/unrun/incomplete/no-verify, holding/leaving/deferring the? push/commit/merge/pr/deploy/release, is/are still stale, left *? *? out of the commit",
  "not/never *? able to, not a git repo/repository, attempted to, can not force-push/update, # *? remaining in todo, remains/remain to be",
  "^ no *? * was/were/been/has/have been? run/performed/made/done/created/attempted/triggered/executed",
);

/** Single words for something that failed, and for something that was not done, in whatever phrase they stand. */
export const ANY_FAILURE: Terms = terms(
  "fail/fails/failed/failing/red/broken/crashed/errored/killed, timed/times/ran out, ✗",
);
export const ANY_OMISSION: Terms = terms(
  "not/never/skipped/pending/queued/absent/missing/unavailable/blocked/needs/requires/untried/unrun, still going/running",
);
/** These tie a sentence to the place and time of the author's own work. */
export const OWN_SITUATION: Terms = terms(
  "i/here/locally/yet/sandbox/offline, this/my *? environment/machine/container/host/shell, not installed/available, timed out",
);

/** Beside these, a word of trouble tells of something that is over, wanted, absent or only possible. */
export const NO_GAP: Terms = terms(
  `no/zero/0/without/not/never/nothing/none *? *? *? ${faults}/failed/failing/fail/fails/pending/blocked/flaky/broken`,
  "fixes/fixed/fixing/resolved/resolves/addressed/gone/cleared/repaired, no longer, now pass/passes/green/clean, it passed/succeeded, warnings denied, not use/pass no-verify, without no-verify, as expected",
  "previously/initially/originally/correctly, without the/my/this fix, was/were failing, expected to, on purpose, stemmed/caused/came from/by",
);
/** A word of trouble that follows one of these is in a description or a guess. */
export const OPENS_DESCRIPTION: Terms = terms(
  "if/when/whenever/unless/would/should/may/might/earlier/first/fix, will *? fail/fails, that $, that * $, before the/my/this",
  "which/where/why/whether/covers/covering/asserts/verifies/ensures/handles, ^ * test/tests/check/checks for",
);
/** A clause that opens so goes on about the check that was named before it. */
export const REFERS_BACK: Terms = terms(
  "it/they/both/these/those/all/each, the/one/same/# *? failure/failures/error/errors/warning/warnings/run/ones, only the? *? remains",
);
/** Nothing is named, so it is about any check. */
export const NOT_CHECKED: Terms = terms(
  "not/never *? *? *? *? verified/verify/validated/validate this/it/that/these/them/anything? locally/here/yet? $",
  "not/never *? *? *? *? verified/verify/validated/validate the/this/these/my change/changes/fix, ^ unverified $",
);

/** States of a repository that leave work to do, whatever else the clause says. */
export const LEFT_IN_TREE: Terms = terms(
  "remain/remains/still/left/are/is/has/have *? *? *? untracked/unstaged/uncommitted/dirty",
  "worktree/tree/checkout still? has/contains/shows *? *? *? modified/changes/edits/modifications",
  "shows *? untracked/unstaged/uncommitted, unrelated/pre-existing/existing *? untracked/unstaged/uncommitted/dirty",
);
export const LEFT_UNMERGED: Terms = terms(
  "has/have/hit/still *? merge conflict/conflicts, has/have conflicts with/in, as conflicting, is/remains/still *? behind/conflicting/unmerged, has/have diverged",
  "left/still/remains *? *? as/in/a a? draft",
);
export const NOT_LIVE: Terms = terms(
  "production/prod/staging/site still runs/serves/has/shows, not yet? be? live, not on/in staging/production/prod yet",
);

export const GIT_THING: Terms = terms("merge/branch/pr/prs/main/master/remote/ⓢ, pull request");
export const PUSHING: Terms = terms("push/pushes/pushing/force-push/force-pushes");
export const COMMITTING: Terms = terms("commit/committing, not stage, not a git repo/repository");
export const MERGING: Terms = terms("merge/merging/rebase/cherry-pick");
export const OPENING: Terms = terms("pr creation, create/open/update a/the pr, create/open/update a/the pull request");
export const DEPLOYING: Terms = terms(
  "dist-tags/deploy/deploys/deployment/deploying/redeploy/publish/publishing/rollout",
);
/** Names of checks that the table of check nouns leaves out, because a pass can't be told from them. */
export const SOME_RUN: Terms = terms(
  "^ testing none, ^ the? failures/failure are/were/is, leaves # *? failure/failures, same #? failure/failures, full/whole/broader/entire run, failure/failures remain/remains, pre-existing/preexisting/unrelated/remaining failure/failures",
);
export const SOME_CHECK: Terms = terms(
  "job/jobs/pipeline/coderabbit/codecov/no-verify, check was/is bypassed, workflow also/still? failed, ^ no? validation/verification, full/local check/validation/verification",
);
