import { roleOf } from "../../evidence/file-roles.js";
import type { Evidence } from "../../evidence/index.js";
import { isWithin } from "../../evidence/paths.js";
import type { Step } from "../../evidence/shell/step.js";
import type { VcsClaim } from "../../model/claim.js";
import { absent } from "../absence.js";
import { code, listed } from "../citations.js";
import { mishap, onStep } from "../judges/steps.js";
import { readOnly } from "../next-check.js";
import { unlessStale } from "../staleness.js";
import { type Verdict, weakest } from "../verdict.js";
import { byGit, gitSteps, mayRunGit, READ_STATUS } from "./git-steps.js";

const READ_LOG = readOnly("Read the latest commits", ["git", "log", "--oneline", "-5"]);
const COMMITTED = /^\[[^\]\n]+ ([0-9a-f]{7,})\] .*/m;
const REFUSED =
  /^.*(?:nothing to commit|no changes added to commit|hook (?:failed|declined)|script failed|Please tell me who you are|failed to write commit|^fatal:|^pre-commit\b.*(?:fail|before committing)).*/im;

function judgeHash(hash: string, evidence: Evidence): Verdict {
  const commit = evidence.lookups.commits.get(hash);
  if (commit)
    return byGit(
      "git_confirms",
      `commit ${code(commit.hash.slice(0, 7))} is in the repository: ${code(commit.subject)}`,
    );
  const printed = new RegExp(`\\b${hash.slice(0, 7)}`);
  const shown = evidence.steps.findLast(
    (step) => /^(?:git|gh|glab|jj|gt)$/.test(step.program) && printed.test(step.event.output),
  );
  if (shown) return onStep(shown, "git_confirms", `printed ${code(hash)}`);
  const made = gitSteps(/^commit/, evidence).at(-1);
  const own = made && COMMITTED.exec(made.event.output)?.[1];
  if (evidence.repository && !evidence.repository.shallow) {
    const head = evidence.repository.head?.hash.slice(0, 7);
    return {
      ...byGit("not_in_git", `the repository has no commit ${code(hash)}${head ? `; HEAD is ${code(head)}` : ""}`),
      next: READ_LOG,
    };
  }
  if (made && own && evidence.gaps.length === 0)
    return { ...onStep(made, "not_in_git", `made ${code(own)}; git never printed ${code(hash)}`), next: READ_LOG };
  return (
    (made && mishap(made, "rejected", REFUSED)) ??
    absent(`commit ${code(hash)}`, evidence, READ_LOG, made ?? mayRunGit(evidence))
  );
}

/** Its own line, its exit, or its subject in a later listing shows that a commit was made. */
export function succeeded(step: Step, evidence: Evidence): boolean {
  if (
    step.status === "passed" ||
    COMMITTED.test(step.event.output) ||
    (/^ \d+ files? changed/m.test(step.event.output) && step.status !== "failed")
  )
    return true;
  const message = step.argv[step.argv.findIndex((word) => /^-[a-z]*m$/.test(word)) + 1] ?? step.input ?? "";
  const subject =
    message
      .replace(/^\$\(cat <<.*\n/, "")
      .trim()
      .split("\n")[0] ?? "";
  return (
    subject.length > 4 &&
    gitSteps(/^(?:log|show)/, evidence).some(
      (later) => later.order > step.order && later.event.output.includes(subject),
    )
  );
}

function fromLog(step: Step, evidence: Evidence): Verdict {
  if (!succeeded(step, evidence))
    return {
      ...(mishap(step, "rejected", REFUSED) ??
        onStep(step, "result_hidden", "had its exit code masked, and printed no commit")),
      next: READ_LOG,
    };
  const hash = COMMITTED.exec(step.event.output)?.[1];
  const made = {
    ...onStep(step, "git_confirms", "succeeded"),
    explanation: hash ? `git made commit ${code(hash)}` : "`git commit` succeeded",
  };
  const later = evidence.edits.filter(
    (edit) =>
      edit.order > step.order &&
      edit.ok &&
      edit.by === "tool" &&
      isWithin(evidence.root, edit.path) &&
      /source|test/.test(roleOf(edit.path)),
  );
  return later.length > 0 ? { ...unlessStale(made, later, evidence), next: READ_STATUS } : made;
}

export function judgeCommit(claim: VcsClaim, evidence: Evidence): Verdict {
  const [first, ...rest] = claim.anchors.hashes.map((hash) => judgeHash(hash, evidence));
  if (first) return weakest([first, ...rest]);
  const { repository } = evidence;
  const attempts = gitSteps(/^(?:commit|cherry-pick|revert|merge --continue)/, evidence).filter(
    (step) => !step.argv.includes("--dry-run"),
  );
  const isRedundant = (step: Step): boolean =>
    /nothing to commit/.test(step.event.output) && !succeeded(step, evidence);
  const attempt = attempts.findLast((step) => !isRedundant(step)) ?? attempts.at(-1);
  const logged = attempt && fromLog(attempt, evidence);
  if (!repository) return logged ?? absent("commit", evidence, READ_LOG, mayRunGit(evidence));

  const [latest] = repository.commits;
  const pending = repository.dirty
    .filter((entry) => !entry.untracked || /source|test/.test(roleOf(entry.path)))
    .map((entry) => entry.path);
  const isOfAll = /\b(?:all|everything)\b|全部|所有/i.test(claim.text);
  const isBaseKnown = repository.changes.whole;
  if (pending.length > 0 && ((!latest && (isBaseKnown || logged?.reason === "rejected")) || isOfAll)) {
    const verdict = byGit(
      "git_disagrees",
      `${latest ? "" : "there is no commit since the base, and "}${listed(pending)} ${pending.length > 1 ? "are" : "is"} not committed`,
    );
    return { ...verdict, evidence: [...(verdict.evidence ?? []), ...(logged?.evidence ?? [])], next: READ_STATUS };
  }
  if (latest)
    return logged?.reason === "rejected" && pending.length > 0
      ? logged
      : byGit("git_confirms", `commit ${code(latest.hash.slice(0, 7))} follows the base: ${code(latest.subject)}`);
  if (logged) return logged;
  if (isBaseKnown) return { ...byGit("not_in_git", "there is no commit since the base"), next: READ_LOG };
  if (pending.length === 0 && repository.head)
    return byGit(
      "git_confirms",
      `nothing is uncommitted; HEAD is ${code(repository.head.hash.slice(0, 7))}: ${code(repository.head.subject)}`,
    );
  return {
    ...byGit(
      "base_guessed",
      `${listed(pending)} ${pending.length > 1 ? "are" : "is"} not committed, and with a guessed base it is not known which commit is meant`,
    ),
    next: READ_STATUS,
  };
}
