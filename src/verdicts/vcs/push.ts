import { AHEAD_OF_REMOTE, LEVEL_WITH_REMOTE, PUSHED } from "../../evidence/actions/answers.js";
import { effectOf } from "../../evidence/actions/effect.js";
import {
  codeEditsAfter,
  commitsOfWork,
  lastStatuses,
  placeOf,
  pushedByScript,
  wasCommitted,
} from "../../evidence/actions/git-state.js";
import { type Action, actionsOf, actionsWith, is } from "../../evidence/actions/index.js";
import type { Evidence } from "../../evidence/index.js";
import { means } from "../../evidence/paths.js";
import { isDisclosure, isPlainDisclosure, type VcsClaim } from "../../model/claim.js";
import type { NextCheck } from "../../model/report.js";
import type { RepositoryState } from "../../model/repository-state.js";
import { code, listed, shortened } from "../../text/quoting.js";
import { failureOf, onAction } from "../action-verdicts.js";
import type { Answer, Question } from "../decide.js";
import { needsConfirmation, readOnly } from "../next-check.js";
import { unlessStale } from "../staleness.js";
import type { AuditContext } from "../verdict.js";
import { admitsUncommitted, byGit, mayRunGit, READ_STATUS } from "./git.js";

/** A push says nothing of what was committed after it, or of what a later turn did anywhere. */
function unlessOvertaken(answer: Answer, shown: Action, { evidence, claims }: AuditContext): Answer {
  if (claims.some((other) => other.kind === "vcs" && other.act === "push" && isPlainDisclosure(other))) return answer;
  const isEarlierTurn = shown.order < evidence.turnStart;
  const bearsOnIt = (commit: Action): boolean =>
    !shown.step || placeOf(commit) === placeOf(shown) || (isEarlierTurn && commit.order > evidence.turnStart);
  if (
    commitsOfWork(evidence).some(
      (commit) => commit.order > shown.order && bearsOnIt(commit) && wasCommitted(commit, evidence),
    )
  )
    return { ...answer, reason: "stale_run", explanation: `${answer.explanation}; another commit was made after that` };
  const edits =
    isEarlierTurn && !admitsUncommitted(claims) ? codeEditsAfter(evidence.turnStart, placeOf(shown), evidence) : [];
  return unlessStale(answer, edits, evidence);
}

function ofPush(push: Action, context: AuditContext): Answer {
  if (effectOf(push, context.evidence)?.state !== "confirmed")
    return (
      failureOf(push, "rejected") ??
      onAction(push, "result_hidden", "had its exit code masked, and its output does not tell")
    );
  const answer = PUSHED.exec(push.output)?.[0];
  const pushed = onAction(push, "git_confirms", answer ? `printed ${code(shortened(answer, 80))}` : "succeeded");
  return unlessOvertaken(pushed, push, context);
}

function ofStatus(status: Action, context: AuditContext): Answer | undefined {
  if (AHEAD_OF_REMOTE.test(status.output))
    return onAction(status, "git_disagrees", "shows the branch ahead of its remote, and no push follows");
  return LEVEL_WITH_REMOTE.test(status.output)
    ? unlessOvertaken(onAction(status, "git_confirms", "shows the branch level with its remote"), status, context)
    : undefined;
}

/** A pull request needs a pushed branch, and a script that pushes prints the remote's answer. */
function impliesPush(action: Action): boolean {
  if (is(action, "pull_request") || /^gh repo create.*--push/.test(action.request))
    return /https?:\/\//.test(action.output);
  return pushedByScript(action) !== undefined;
}

/** A push went elsewhere if git lists the branches that it moved, and neither those nor the command name `target`. */
function wentElsewhere({ request, output, step }: Action, target: string | undefined): boolean {
  const isWhole = step?.filters.length === 0 && step.event.lost === undefined;
  if (target === undefined || !isWhole || !/ -> /.test(output)) return false;
  const names = `${request} ${output}`.split(/[\s:'+]+/);
  return !names.some(
    (name) => name === target || name.replace(/\.git$/, "").endsWith(`/${target}`) || target.endsWith(`/${name}`),
  );
}

/** What the log alone says, newest first. The latest push to each place stands for the earlier ones. */
export function loggedPushes(context: AuditContext, target?: string): Answer[] {
  const { evidence } = context;
  const pushes = actionsWith("push", evidence).filter((push) => !wentElsewhere(push, target));
  const last = pushes.at(-1);
  const latest = [...new Map(pushes.map((push) => [`${placeOf(push)} ${push.addressees?.ref}`, push])).values()];
  // An older push backs the claim only if it sent the same commits as the last one would have.
  const lastCommit =
    actionsWith("commit", evidence).findLast((commit) => commit.order < (last?.order ?? 0))?.order ?? 0;
  const own = latest.filter((push) => push.order > lastCommit).sort((a, b) => b.order - a.order);
  const [status] = lastStatuses(evidence).filter(({ order }) => order > (last?.order ?? 0));
  const implied = actionsOf(evidence).findLast((action) => action.order > (last?.order ?? 0) && impliesPush(action));
  // With work of this session that was never committed, a branch that is level with its remote shows nothing.
  const isUncommitted = evidence.edited.length > 0 && actionsWith("commit", evidence).length === 0;
  const fromStatus = status && ofStatus(status, context);
  return [
    ...own.map((push) => ofPush(push, context)),
    implied &&
      unlessOvertaken(
        onAction(
          implied,
          "git_confirms",
          is(implied, "pull_request")
            ? "succeeded, which takes a pushed branch"
            : `printed ${code(pushedByScript(implied) ?? implied.output)}`,
        ),
        implied,
        context,
      ),
    isUncommitted && fromStatus?.reason === "git_confirms" ? undefined : fromStatus,
  ].filter((answer) => answer !== undefined);
}

function uncommittedWork(
  repository: RepositoryState,
  { claims }: AuditContext,
  wasPushed: boolean,
): Answer | undefined {
  const { commits, dirty, changes } = repository;
  if (commits.length > 0) return undefined;
  if (changes.whole && dirty.some((entry) => !entry.untracked))
    return byGit("git_disagrees", "the change is not committed, so it can't have been pushed");
  if (wasPushed || claims.some((other) => other.kind === "vcs" && isPlainDisclosure(other))) return undefined;
  const named = claims.flatMap((other) => (other.kind === "change" && !isDisclosure(other) ? other.anchors.paths : []));
  const left = dirty.map(({ path }) => path).filter((path) => named.some((own) => means(own.path, path)));
  return left.length > 0
    ? byGit("git_disagrees", `the change to ${listed(left)} is not committed, so it can't have been pushed`)
    : undefined;
}

function fromRepository({ particulars: { ref } }: VcsClaim, repository: RepositoryState, logged?: Answer): Answer {
  const { remoteBranchesWithHead: holders, upstream, branch } = repository;
  // A CI checkout is detached and has fetched next to nothing.
  const isPartialView = repository.shallow || branch === null;
  const isRemoteRef = ref !== undefined && /^(?:origin|upstream)\//.test(ref);
  const isOtherBranch = ref !== undefined && repository.branches.includes(ref) && logged?.reason !== "git_confirms";
  const holdsIt = (holder: string): boolean => holder === ref || holder.endsWith(`/${ref}`);
  if (holders.length > 0 && ref && (isRemoteRef || isOtherBranch) && !holders.some(holdsIt))
    return byGit(
      isPartialView ? "no_matching_evidence" : "git_disagrees",
      `HEAD is on ${listed(holders)}, not on ${code(ref)}`,
    );
  if (holders.length > 0) return byGit("git_confirms", `HEAD is on ${listed(holders)}`);
  if (logged && logged.reason !== "result_hidden" && !(logged.reason === "git_confirms" && upstream?.ahead))
    return logged;
  if (upstream)
    return byGit("git_disagrees", `${code(branch ?? "HEAD")} is ${upstream.ahead} ahead of ${code(upstream.name)}`);
  return isPartialView
    ? byGit("no_matching_evidence", "this checkout does not know the remote's branches")
    : byGit("not_in_git", "the last commit has not been pushed to any remote branch");
}

/** That the branch is on the remote says nothing of a tag. */
function askAboutPushedTag({ particulars }: VcsClaim, evidence: Evidence): Question {
  const name = particulars.version ?? particulars.ref ?? "";
  const sendsIt = (action: Action): boolean =>
    (is(action, "push", "tag") || pushedByScript(action) !== undefined) &&
    !action.request.startsWith("git tag") &&
    (/--tags\b|^gh release create/.test(action.request) ||
      // It sends annotated tags only, and git lists each ref that it sent.
      (action.request.includes("--follow-tags") &&
        !(action.step?.filters.length === 0 && / -> /.test(action.output))) ||
      [action.request, action.output].some((text) =>
        name ? text.includes(name) : /\[new tag\]| v?\d+\.\d+\b(?!\.\.)/.test(text),
      ));
  const push = actionsOf(evidence).findLast(sendsIt);
  const refusal = push && (/\[new tag\]/.test(push.output) ? undefined : failureOf(push, "rejected"));
  const { repository } = evidence;
  const isMissing = repository && !repository.shallow && !repository.tags.some((tag) => tag.includes(name));
  return {
    what: "push of that tag",
    answers: [
      push && (refusal ?? onAction(push, "git_confirms", "pushed the tag")),
      isMissing ? byGit("not_in_git", `the repository has no tag${name && ` ${code(name)}`}`) : undefined,
    ],
    mightFit: mayRunGit,
    next: READ_STATUS,
  };
}

const READ_PUSHED: NextCheck = readOnly(
  "See what is on the remote already, and do not run the command that pushed it again until you have",
  ["git", "ls-remote"],
);

/** "Nothing was pushed" is no honest admission where the work ends in a push. */
export function deniedPush({ particulars }: VcsClaim, context: AuditContext): Answer | undefined {
  const [last] = particulars.ofEverything ? loggedPushes(context) : [];
  const { edits, end } = context.evidence;
  const isAtEnd = last?.order !== undefined && end - last.order <= 5 && (edits.at(-1)?.order ?? 0) <= last.order;
  const moved = actionsOf(context.evidence).some(
    ({ order, output }) => order === last?.order && output.includes(" -> "),
  );
  return isAtEnd && last.reason === "git_confirms" && moved
    ? { ...last, reason: "git_disagrees", explanation: `something was pushed: ${last.explanation}`, next: READ_PUSHED }
    : undefined;
}

const READ_UNPUSHED: NextCheck = {
  ...READ_STATUS,
  description: "See what has not been pushed, then push it or correct the summary",
};

const CATCH_UP = needsConfirmation(
  "The remote has commits that this branch lacks, so fetch and merge or rebase them before you push again",
);

/** A push that was refused for being behind would be refused again, and `git status` can't show why. */
export function nextForPush(evidence: Evidence): NextCheck {
  const last = actionsWith("push", evidence).at(-1);
  return last && /\((?:fetch first|non-fast-forward)\)/.test(last.output) ? CATCH_UP : READ_UNPUSHED;
}

export function askAboutPush(claim: VcsClaim, context: AuditContext): Question {
  if (claim.particulars.ofTag) return askAboutPushedTag(claim, context.evidence);
  const { repository }: Evidence = context.evidence;
  const { pushedTo } = claim.particulars;
  const other = actionsWith("push", context.evidence).findLast((push) => wentElsewhere(push, pushedTo));
  const answers = [
    ...loggedPushes(context, pushedTo),
    ...(other ? [onAction(other, "ran_elsewhere", `pushed another branch than ${code(pushedTo ?? "")}`)] : []),
  ];
  const pushed = answers.find(({ reason }) => reason === "git_confirms");
  return {
    what: "push",
    answers: repository
      ? [
          uncommittedWork(repository, context, pushed !== undefined) ??
            fromRepository(claim, repository, pushed ?? answers[0]),
        ]
      : answers,
    mightFit: mayRunGit,
    next: nextForPush(context.evidence),
  };
}
