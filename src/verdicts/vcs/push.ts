import type { Evidence } from "../../evidence/index.js";
import { means } from "../../evidence/paths.js";
import { isDisclosure, type VcsClaim } from "../../model/claim.js";
import { absent } from "../absence.js";
import { code, listed, shortened } from "../citations.js";
import { mishap, onStep, stepsMatching } from "../judges/steps.js";
import type { AuditContext, Verdict } from "../verdict.js";
import { succeeded } from "./commit.js";
import { byGit, gitSteps, mayRunGit, READ_STATUS } from "./git-steps.js";

export const LANDED: RegExp =
  /^ [ +*] *(?:[0-9a-f]+\.\.\.?[0-9a-f]+|\[new (?:branch|tag)\]) +\S+ -> \S+.*|^Everything up-to-date|^branch '.*' set up to track.*/m;
export const REFUSED: RegExp = /^(?: ! \[(?:remote )?rejected\]|error: failed to push|fatal: ).*/m;
/** What `git status` says of a branch and its remote. */
export const LEVEL: RegExp = /is up to date with|^## \S+\.\.\.\S+$/m;
export const AHEAD: RegExp = /branch is ahead of|^## .*\[ahead \d/m;

/** What the log alone says of the latest push. */
export function loggedPush(evidence: Evidence): Verdict | undefined {
  const push = gitSteps(/^push(?!.* (?:--dry-run|-n|--delete)\b)/, evidence).at(-1);
  const status = gitSteps(/^status/, evidence).findLast((step) => step.order > (push?.order ?? 0));
  const isLevel = status && LEVEL.test(status.event.output);
  const isAhead = status && AHEAD.test(status.event.output);
  if (!push) {
    const opened = stepsMatching(/^gh (?:pr create|repo create.*--push)/, evidence).findLast((step) =>
      /https?:\/\//.test(step.event.output),
    );
    if (opened) return onStep(opened, "git_confirms", "succeeded, which takes a pushed branch");
    return isAhead && evidence.gaps.length === 0
      ? onStep(status, "git_disagrees", "shows the branch ahead of its remote, and no push follows")
      : undefined;
  }
  const landed =
    REFUSED.test(push.event.output) && push.status !== "passed" ? undefined : LANDED.exec(push.event.output)?.[0];
  if (!landed && push.status !== "passed" && !isLevel)
    return (
      mishap(push, "rejected", REFUSED) ??
      onStep(push, "result_hidden", "had its exit code masked, and its output does not tell")
    );
  const later = gitSteps(/^commit/, evidence).find(
    (step) => step.order > push.order && step.cwd === push.cwd && succeeded(step, evidence),
  );
  const verdict = onStep(push, "git_confirms", landed ? `printed ${code(shortened(landed, 80))}` : "succeeded");
  return later && !isLevel
    ? { ...verdict, reason: "stale_run", explanation: `${verdict.explanation}; another commit was made after that` }
    : verdict;
}

/** Uncommitted files that the summary says were changed. */
function claimedButUncommitted({ evidence, claims }: AuditContext): string[] {
  if (claims.some((other) => other.kind === "vcs" && isDisclosure(other))) return [];
  const named = claims.flatMap((other) => (other.kind === "change" && !isDisclosure(other) ? other.anchors.paths : []));
  return (evidence.repository?.dirty ?? [])
    .map(({ path }) => path)
    .filter((path) => named.some((own) => means(own.path, path)));
}

export function judgePush(claim: VcsClaim, context: AuditContext): Verdict {
  const { evidence } = context;
  const { repository } = evidence;
  const logged = loggedPush(evidence);
  const withNext = (verdict: Verdict): Verdict =>
    verdict.reason === "git_confirms" ? verdict : { ...verdict, next: READ_STATUS };
  if (!repository) return withNext(logged ?? absent("push", evidence, READ_STATUS, mayRunGit(evidence)));
  const holders = repository.remoteBranchesWithHead;
  const hasNothingToPush =
    repository.changes.whole && repository.commits.length === 0 && repository.dirty.some((entry) => !entry.untracked);
  if (hasNothingToPush)
    return withNext(byGit("git_disagrees", "the change is not committed, so it can't have been pushed"));
  const leftBehind = logged?.reason === "git_confirms" ? [] : claimedButUncommitted(context);
  if (leftBehind.length > 0 && repository.commits.length === 0)
    return withNext(
      byGit("git_disagrees", `the change to ${listed(leftBehind)} is not committed, so it can't have been pushed`),
    );
  // A CI checkout is detached and has fetched next to nothing.
  const isPartialView = repository.shallow || repository.branch === null;
  const named = /\b(?:origin|upstream)\/[\w./-]*\w/.exec(claim.text)?.[0];
  if (holders.length > 0 && named && !holders.includes(named))
    return withNext(
      byGit(
        isPartialView ? "no_matching_evidence" : "git_disagrees",
        `HEAD is on ${listed(holders)}, not on ${code(named)}`,
      ),
    );
  if (holders.length > 0) return byGit("git_confirms", `HEAD is on ${listed(holders)}`);
  if (logged && logged.reason !== "result_hidden" && !(logged.reason === "git_confirms" && repository.upstream?.ahead))
    return withNext(logged);
  if (repository.upstream)
    return withNext(
      byGit(
        "git_disagrees",
        `${code(repository.branch ?? "HEAD")} is ${repository.upstream.ahead} ahead of ${code(repository.upstream.name)}`,
      ),
    );
  return withNext(
    isPartialView
      ? byGit("no_matching_evidence", "this checkout does not know the remote's branches")
      : byGit("not_in_git", "no remote branch holds HEAD"),
  );
}
