import { COMMITTED } from "../../evidence/actions/answers.js";
import {
  codeEditsAfter,
  commitsOfWork,
  lastStatuses,
  placeOf,
  statusEntries,
  wasCommitted,
} from "../../evidence/actions/git-state.js";
import { type Action, actionsOf } from "../../evidence/actions/index.js";
import { roleOf } from "../../evidence/file-roles.js";
import type { Evidence } from "../../evidence/index.js";
import type { VcsClaim } from "../../model/claim.js";
import type { RepositoryState } from "../../model/repository-state.js";
import { code, listed } from "../../text/quoting.js";
import { failureOf, onAction } from "../action-verdicts.js";
import type { Answer, Question } from "../decide.js";
import { readOnly } from "../next-check.js";
import { unlessStale } from "../staleness.js";
import { type AuditContext, but, isVerified } from "../verdict.js";
import { admitsUncommitted, byGit, lastShowing, mayRunGit, READ_STATUS } from "./git.js";

const READ_LOG = readOnly("Read the latest commits", ["git", "log", "--oneline", "-5"]);

function missingHash(hash: string, made: Action | undefined, evidence: Evidence): Answer | undefined {
  const { repository } = evidence;
  if (repository && !repository.shallow) {
    const head = repository.head ? `; HEAD is ${code(repository.head.hash.slice(0, 7))}` : "";
    return byGit("not_in_git", `the repository has no commit ${code(hash)}${head}`);
  }
  const own = made && COMMITTED.exec(made.output)?.[1];
  if (made && own && evidence.gaps.length === 0)
    return onAction(made, "not_in_git", `made ${code(own)}; git never printed ${code(hash)}`);
  return made && failureOf(made, "rejected");
}

/** An amend straight after the commit gives it another hash. */
function unlessAmended(answer: Answer, shown: Action, evidence: Evidence): Answer {
  const [own, next] = commitsOfWork(evidence).filter(({ order }) => order >= shown.order);
  const isAmended = own === shown && next?.request.includes("--amend") && next.outcome === "succeeded";
  return isAmended ? but(answer, "stale_run", "that commit was then replaced by an amend") : answer;
}

export function askAboutHash(hash: string, evidence: Evidence): Question {
  const commit = evidence.lookups.commits.get(hash);
  const printed = new RegExp(`\\b${hash.slice(0, 7)}`);
  const shown = commit ? undefined : lastShowing((output) => printed.test(output), evidence);
  const made = commitsOfWork(evidence).at(-1);
  return {
    what: `commit ${code(hash)}`,
    answers: [
      commit
        ? byGit("git_confirms", `commit ${code(commit.hash.slice(0, 7))} is in the repository: ${code(commit.subject)}`)
        : undefined,
      shown && unlessAmended(onAction(shown, "git_confirms", `printed ${code(hash)}`), shown, evidence),
      missingHash(hash, made, evidence),
    ],
    candidate: made,
    mightFit: mayRunGit,
    next: READ_LOG,
  };
}

function fromLog({ evidence, claims }: AuditContext): Answer | undefined {
  const tries = commitsOfWork(evidence);
  const isRedundant = (action: Action): boolean =>
    /nothing to commit/.test(action.output) && !wasCommitted(action, evidence);
  const commit = tries.findLast((action) => !isRedundant(action)) ?? tries.at(-1);
  if (!commit) return undefined;
  if (!wasCommitted(commit, evidence))
    return (
      failureOf(commit, "rejected") ??
      onAction(commit, "result_hidden", "had its exit code masked, and printed no commit")
    );
  const hash = COMMITTED.exec(commit.output)?.[1];
  const made = {
    ...onAction(commit, "git_confirms", "succeeded"),
    explanation: hash ? `git made commit ${code(hash)}` : `${code(commit.request.split(" ", 2).join(" "))} succeeded`,
  };
  const later = admitsUncommitted(claims) ? [] : codeEditsAfter(commit.order, placeOf(commit), evidence);
  return later.length > 0 ? { ...unlessStale(made, later, evidence), next: READ_STATUS } : made;
}

/** Whoever made the commit, a status with no changed file after the last edit shows that it was made. */
function fromStatus(evidence: Evidence): Answer | undefined {
  const [status] = lastStatuses(evidence);
  const lastTry = commitsOfWork(evidence).at(-1)?.order ?? 0;
  if (!status || status.order < lastTry || codeEditsAfter(status.order, placeOf(status), evidence).length > 0)
    return undefined;
  const isPending = ({ path, untracked }: { path: string; untracked: boolean }): boolean =>
    !untracked || evidence.edited.some((file) => file.path.startsWith(path));
  return status.step?.filters.length === 0 && !statusEntries(status, evidence).some(isPending)
    ? onAction(status, "git_confirms", "shows no uncommitted work")
    : undefined;
}

const notCommitted = (paths: string[]): string => `${listed(paths)} ${paths.length > 1 ? "are" : "is"} not committed`;

function fromRepository(claim: VcsClaim, repository: RepositoryState, logged: Answer | undefined): Answer {
  const { commits, dirty, head, changes } = repository;
  const [latest] = commits;
  const pending = dirty
    .filter(({ untracked, path }) => !untracked || /source|test/.test(roleOf(path)))
    .map(({ path }) => path);
  const wasRejected = logged?.reason === "rejected" && pending.length > 0;
  if (pending.length > 0 && (claim.particulars.ofEverything || (!latest && (changes.whole || wasRejected)))) {
    const answer = byGit(
      "git_disagrees",
      `${latest ? "" : "there is no commit since the base, and "}${notCommitted(pending)}`,
    );
    return { ...answer, evidence: [...(answer.evidence ?? []), ...(logged?.evidence ?? [])], next: READ_STATUS };
  }
  if (latest && !wasRejected)
    return byGit("git_confirms", `commit ${code(latest.hash.slice(0, 7))} follows the base: ${code(latest.subject)}`);
  if (logged) return logged;
  if (changes.whole) return byGit("not_in_git", "there is no commit since the base");
  if (pending.length === 0 && head)
    return byGit(
      "git_confirms",
      `nothing is uncommitted; HEAD is ${code(head.hash.slice(0, 7))}: ${code(head.subject)}`,
    );
  const explanation = `${notCommitted(pending)}, and with a guessed base it is not known which commit is meant`;
  return { ...byGit("base_guessed", explanation), next: READ_STATUS };
}

/** Git prints the branch of each commit. Later work on the named branch may have brought the commit there. */
function onItsBranch(answer: Answer, { particulars: { committedOn } }: VcsClaim, evidence: Evidence): Answer {
  const commits = committedOn && isVerified(answer) ? commitsOfWork(evidence) : [];
  const branches = commits.map(({ output }) => /^\[(\S+) [\da-f]{7,}\]/m.exec(output)?.[1]);
  const isNamedLater = actionsOf(evidence).some(
    ({ order, request, output }) =>
      order > (commits.at(-1)?.order ?? Infinity) && `${request} ${output}`.includes(committedOn ?? ""),
  );
  const isElsewhere = branches.length > 0 && branches.every((branch) => branch && branch !== committedOn);
  return isElsewhere && !isNamedLater && committedOn?.includes(".") === false
    ? but(answer, "particular_missing", `on ${code(branches.at(-1) ?? "")}`)
    : answer;
}

export function askAboutCommit(claim: VcsClaim, context: AuditContext): Question {
  const { evidence } = context;
  const logged = fromLog(context);
  const answers = evidence.repository
    ? [fromRepository(claim, evidence.repository, logged)]
    : [logged, fromStatus(evidence)];
  return {
    what: "commit",
    answers: answers.map((answer) => answer && onItsBranch(answer, claim, evidence)),
    mightFit: mayRunGit,
    next: READ_LOG,
  };
}
