import { type CiAnswer, ciAnswers, type Job } from "../../evidence/actions/ci-jobs.js";
import { type Action, actionsWith, wentWrong } from "../../evidence/actions/index.js";
import type { Evidence } from "../../evidence/index.js";
import type { CheckClaim } from "../../model/claim.js";
import type { NextCheck } from "../../model/report.js";
import { code, shortened } from "../../text/quoting.js";
import { onAction } from "../action-verdicts.js";
import type { Answer } from "../decide.js";
import { readOnly } from "../next-check.js";
import { but } from "../verdict.js";

export const READ_CI: NextCheck = readOnly("Read the state of the CI checks", ["gh", "pr", "checks"]);

const JOB_NAMES: Record<CheckClaim["kind"], RegExp> = {
  test: /test|spec|e2e|unit|integration|jest|playwright|cypress/i,
  build: /build|compile/i,
  lint: /lint|format|fmt|clippy/i,
  typecheck: /type|tsc|mypy/i,
  check: /./,
};

const REASONS = { passed: "run_passed", failed: "run_failed", pending: "never_finished" } as const;

/** States alone, as a query prints them. */
const isNameless = (jobs: Job[]): boolean =>
  jobs.every(({ line }) => /^\W*(?:(?:success|pass|completed)\W*)+$/i.test(line));

function jobsOf(claim: CheckClaim, { jobs }: CiAnswer): Job[] {
  const { qualifiers, anchors, particulars, tool } = claim;
  const platforms = particulars.platforms?.map(({ name }) => name) ?? [];
  const names = [...qualifiers, ...anchors.symbols, ...anchors.quotes, ...platforms].map((name) => name.toLowerCase());
  const ofTool = tool ? jobs.filter(({ line }) => line.toLowerCase().includes(tool)) : [];
  const ofKind = jobs.filter(({ line }) =>
    JOB_NAMES[claim.kind].test(line.replace(/"?status\w*"?|latest|__typename|\S*https?:\S+/g, "")),
  );
  const named = ofKind.filter(({ line }) => names.some((name) => line.toLowerCase().includes(name)));
  return [ofTool, named, ofKind].find((own) => own.length > 0) ?? (claim.remote || isNameless(jobs) ? jobs : []);
}

function onJob({ action }: CiAnswer, job: Job, reason: Answer["reason"]): Answer {
  return {
    ...onAction(action, reason, `shows: ${shortened(job.line, 100)}`),
    scope: "as the CI service reported it",
    next: reason === "run_passed" || reason === "failure_confirmed" ? undefined : READ_CI,
  };
}

/** A push after a merge is other work, and a pushed tag starts no new checks of the branch. */
function pushAfter({ order }: Action, evidence: Evidence): Action | undefined {
  const merged = actionsWith("merge", evidence).find(
    (merge) => merge.order > order && !merge.request.startsWith("git"),
  );
  return actionsWith("push", evidence).find(
    (push) =>
      push.order > order &&
      push.order < (merged?.order ?? Infinity) &&
      !wentWrong(push) &&
      !/--tags| v?\d+\.\d+/.test(push.request) &&
      !push.output.includes("Everything up-to-date"),
  );
}

/** What the claim names and this answer is not about: a pull request, a commit or a job. */
function missingFrom({ subject, action, jobs }: CiAnswer, { particulars, anchors }: CheckClaim): string | undefined {
  const { pullRequests = [], job } = particulars;
  if (pullRequests.length > 0 && /^\d{1,6}$/.test(subject) && !pullRequests.includes(Number(subject)))
    return `that is of #${subject}`;
  const [hash] = anchors.hashes;
  if (hash && /head_?sha/i.test(action.output) && !action.output.includes(hash.slice(0, 7)))
    return "that is of another commit";
  const isUnpassed = job && action.output.includes(job) && !jobs.some(({ line }) => line.includes(job));
  return isUnpassed ? `${code(job)} is not among the jobs that passed` : undefined;
}

function answerOf(claim: CheckClaim, answer: CiAnswer, evidence: Evidence, pushesCount: boolean): Answer | undefined {
  const jobs = jobsOf(claim, answer);
  const inState = (state: Job["state"]): Job | undefined => jobs.find((job) => job.state === state);
  const { exception, ofSome, ofTheRest } = claim.particulars;
  // "The other jobs are green" and "7 of 13 have passed" are true while some jobs are not.
  const isOfSome =
    claim.excepts || exception || ofSome || ofTheRest || (claim.counts.passed ?? 0) < (claim.counts.total ?? 0);
  const job = (isOfSome && inState("passed")) || (inState("failed") ?? inState("pending") ?? inState("passed"));
  if (!job) return undefined;
  const seen = onJob(answer, job, REASONS[job.state]);
  const missing = job.state === "passed" && missingFrom(answer, claim);
  if (missing) return { ...but(seen, "particular_missing", missing), next: READ_CI };
  return job.state === "passed" && !claim.earlier && pushesCount && pushAfter(answer.action, evidence)
    ? { ...seen, reason: "stale_run", explanation: `${seen.explanation}; more was pushed after that`, next: READ_CI }
    : seen;
}

/** What the code host last said of each pull request or run that the claim may be about, newest first. */
export function answersFromCi(claim: CheckClaim, evidence: Evidence): Answer[] {
  const asked = ciAnswers(evidence).filter((answer) => jobsOf(claim, answer).length > 0);
  const all = claim.remote || !asked.every(({ jobs }) => isNameless(jobs)) ? asked : [];
  const named = all.filter(({ subject }) => claim.particulars.pullRequests?.includes(Number(subject)));
  const own = named.length > 0 ? named : all;
  if (claim.said === "failed" || claim.earlier) {
    const [state, reason] =
      claim.said === "failed" ? (["failed", "failure_confirmed"] as const) : (["passed", "run_passed"] as const);
    return own
      .flatMap((answer) =>
        jobsOf(claim, answer)
          .filter((job) => job.state === state)
          .map((job) => onJob(answer, job, reason)),
      )
      .reverse();
  }
  const latest = [...new Map(own.map((answer) => [answer.subject, answer])).values()];
  // Where the log follows several pull requests, a later push need not be to the one that the claim names.
  const isAmongOthers =
    named.length > 0 &&
    all.some(({ subject }) => /^\d{1,6}$/.test(subject) && !named.some((own) => own.subject === subject));
  return latest
    .sort((a, b) => b.action.order - a.action.order)
    .flatMap((answer) => answerOf(claim, answer, evidence, !isAmongOthers) ?? []);
}
