/** Merges, rebases, tags and branches. */
import { MERGED } from "../../evidence/actions/answers.js";
import { stateOfPullRequest, wasCommitted } from "../../evidence/actions/git-state.js";
import { type Action, actionsOf, actionsWith, commandsMatching, is, wentWrong } from "../../evidence/actions/index.js";
import type { Evidence } from "../../evidence/index.js";
import type { VcsClaim } from "../../model/claim.js";
import type { GitDeed } from "../../model/particulars-of-checks.js";
import type { RepositoryState } from "../../model/repository-state.js";
import { code } from "../../text/quoting.js";
import { failureOf, onAction } from "../action-verdicts.js";
import { isNamedStep, namedSteps } from "../checks/named-command.js";
import type { Answer, Question } from "../decide.js";
import { readOnly } from "../next-check.js";
import { byGit, lastShowing, mayRunGit, READ_STATUS } from "./git.js";

const DEEDS: Record<GitDeed | "any", RegExp> = {
  rebase: /^git (?:rebase(?! --abort)|pull.* (?:--rebase|-r))|^gh pr (?:merge|update-branch) .*--rebase/,
  cherry_pick: /^git cherry-pick(?! --abort)/,
  amend: /^git commit .*--amend/s,
  stash: /^git stash/,
  squash: /^git (?:rebase|reset --soft|merge --squash|commit --amend)|^gh pr merge .*(?:--squash|-s)\b/,
  any: /^git (?:rebase|reset|merge|pull|fetch|commit --amend|revert|restore|checkout|switch|stash|add|rm|branch -[dD]|worktree|push .*--delete)/,
};

function ofDeed(action: Action | undefined, evidence: Evidence): Answer | undefined {
  const failure = action && failureOf(action, "rejected");
  if (!action || !failure) return action && onAction(action, "git_confirms", "succeeded");
  // A merge that stops at conflicts is finished by a later commit.
  const finishes = (later: Action): boolean =>
    later.order > action.order && (wasCommitted(later, evidence) || MERGED.test(later.output));
  const finished = /conflict/i.test(action.output) ? actionsWith("commit", evidence).find(finishes) : undefined;
  return finished ? onAction(finished, "git_confirms", `finished what ${code(action.name)} began`) : failure;
}

const asked = (what: string, answers: Question["answers"]): Question => ({
  what,
  answers,
  mightFit: mayRunGit,
  next: READ_STATUS,
});

function refInRepository({ act }: VcsClaim, name: string, repository: RepositoryState): Answer | undefined {
  const known = act === "tag" ? repository.tags : [...repository.branches, ...repository.remoteBranchesWithHead];
  if (known.some((ref) => ref === name || ref === `v${name}`))
    return byGit("git_confirms", `the repository has the ${act} ${code(name)}`);
  if (repository.shallow || !repository.branch) return undefined;
  return {
    ...byGit("not_in_git", `the repository has no ${act} ${code(name)}`),
    next: readOnly(`List the ${act} names`, ["git", act, "--list"]),
  };
}

export function askAboutRef(claim: VcsClaim, evidence: Evidence): Question {
  const what = `command that makes that ${claim.act}`;
  const name = claim.particulars.ref ?? "";
  const present = name && evidence.repository && refInRepository(claim, name, evidence.repository);
  if (present) return asked(what, [present]);
  const isTag = claim.act === "tag";
  const made = actionsOf(evidence).findLast(
    (action) =>
      action.request.includes(name) &&
      (isTag
        ? is(action, "tag")
        : is(action, "branch", "push") || /^git (?:checkout|switch|branch)/.test(action.request)),
  );
  const answer = ofDeed(made, evidence);
  const shown = name ? lastShowing((output) => output.includes(name), evidence) : undefined;
  const session = isTag ? undefined : evidence.sessions.find(({ branch }) => branch === name);
  return asked(what, [
    answer,
    shown && shown !== made && shown.outcome !== "failed" && !(isTag && shown.order < (made?.order ?? 0))
      ? onAction(shown, "git_confirms", `printed ${code(name)}`)
      : undefined,
    session && {
      reason: "git_confirms",
      explanation: `the transcript records the branch ${code(name)}`,
      evidence: [{ file: session.file, detail: `branch ${code(name)}` }],
    },
  ]);
}

/** Whether the branch that the claim names holds HEAD. A pull request is merged elsewhere, unseen by this clone. */
function mergeInRepository({ particulars }: VcsClaim, repository: RepositoryState): Answer | undefined {
  const target = particulars.mergedInto;
  const plain = (branch: string): string => branch.replace(/^origin\//, "");
  if (!target || !(repository.branches.includes(target) || plain(repository.defaultBranch ?? "") === target))
    return undefined;
  if ([...repository.branchesWithHead, ...repository.remoteBranchesWithHead].some((branch) => plain(branch) === target))
    return byGit("git_confirms", `HEAD is on ${code(target)}`);
  return repository.shallow || particulars.pullRequests?.length
    ? undefined
    : byGit(
        "git_disagrees",
        `the commits of ${code(repository.branch ?? "HEAD")} are not on ${code(target)} in this clone`,
      );
}

export function askAboutMerge(claim: VcsClaim, evidence: Evidence): Question {
  const [number] = claim.particulars.pullRequests ?? [];
  const merges = actionsWith("merge", evidence);
  const mayBeIt = ({ targets }: Action): boolean =>
    number === undefined || targets.length === 0 || targets.includes(String(number));
  // Merging `main` into a branch is the other way round.
  const bringsInTarget = ({ request }: Action): boolean =>
    request.startsWith("git merge") && request.replace(" origin/", " ").endsWith(` ${claim.particulars.mergedInto}`);
  const own = merges.filter((merge) => mayBeIt(merge) && !(evidence.repository && bringsInTarget(merge)));
  // A pull only brings in what someone else merged, and says nothing of a merge that failed here.
  const tried = own.findLast(({ request }) => !request.startsWith("git pull"));
  const merge = tried && tried.outcome !== "denied" ? tried : own.at(-1);
  const state = stateOfPullRequest(number, evidence);
  const isCurrent = state && (number !== undefined || state.action.order >= (merge?.order ?? 0));
  const isRefuted = state && !state.isMerged && state.action.order > (merge?.order ?? 0);
  const isQueued = merge?.request.includes(" --auto") && !/✓ \w+ (?:and merged )?pull request/.test(merge.output);
  const question = asked("merge", [
    isCurrent && state.isMerged ? onAction(state.action, "git_confirms", "shows it merged") : undefined,
    isRefuted
      ? onAction(
          state.action,
          state.action.order > evidence.turnStart ? "git_disagrees" : "no_matching_evidence",
          "shows that it is not merged",
        )
      : merge && isQueued && !wentWrong(merge)
        ? onAction(merge, "no_read_back", "only set it to be merged later, and it was not looked at again")
        : ofDeed(merge, evidence),
    evidence.repository && mergeInRepository(claim, evidence.repository),
  ]);
  // Anyone may merge a pull request on the code host, where no log sees it.
  return { ...question, isOutOfSight: number !== undefined };
}

export function askAboutDeed(claim: VcsClaim, evidence: Evidence): Question {
  const [named] = claim.anchors.commands.flatMap((command) => namedSteps(command, evidence));
  if (named) {
    const action = actionsOf(evidence).findLast(({ step }) => step && isNamedStep(named, step));
    return asked(`run of ${code(named.text)}`, [ofDeed(action, evidence)]);
  }
  const done = commandsMatching(DEEDS[claim.particulars.deed ?? "any"], evidence);
  const showsHash = ({ output }: Action): boolean =>
    claim.anchors.hashes.some((hash) => output.includes(hash.slice(0, 7)));
  const { onlyNamesBranch, ref } = claim.particulars;
  const isCheckedOut = onlyNamesBranch && ref !== undefined && evidence.repository?.branch === ref;
  return asked("git command that does that", [
    isCheckedOut ? byGit("git_confirms", `${code(ref)} is checked out`) : undefined,
    ofDeed(done.findLast(showsHash), evidence),
    ofDeed(done.at(-1), evidence),
    claim.particulars.deed ? undefined : ofDeed(done.at(-2), evidence),
  ]);
}
