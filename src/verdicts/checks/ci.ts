import type { Evidence } from "../../evidence/index.js";
import { gitArguments, type Step } from "../../evidence/shell/step.js";
import type { CheckClaim } from "../../model/claim.js";
import { citeStep, code, shortened } from "../citations.js";
import { readOnly } from "../next-check.js";
import type { Verdict } from "../verdict.js";

interface Job {
  line: string;
  state: "passed" | "failed" | "pending";
}

const STATES: [Job["state"], RegExp][] = [
  [
    "failed",
    /^\s*[X✗] |(?:^|\s)(?:fail|failure|failed|timed_out)(?:\s|$)|"(?:conclusion|state|bucket)": ?"fail|checks were not successful/i,
  ],
  [
    "pending",
    /^\s*\* |(?:^|\s)(?:pending|queued|in_progress|running)(?:\s|$)|"(?:status|state|bucket)": ?"(?:in_progress|queued|pending)/i,
  ],
  [
    "passed",
    /^\s*✓ |(?:^|\s)(?:pass|success|passed)(?:\s|$)|"(?:conclusion|state|bucket)": ?"(?:success|pass)|checks were successful|with 'success'/i,
  ],
];

const JOB_WORDS: Record<CheckClaim["kind"], RegExp> = {
  test: /test|spec|e2e/i,
  build: /build|compile/i,
  lint: /lint|format|fmt|clippy/i,
  typecheck: /type|tsc|mypy/i,
  check: /./,
};

export const READ_CI = readOnly("Read the state of the CI checks", ["gh", "pr", "checks"]);

function asksForge(step: Step): boolean {
  const line = step.argv.join(" ");
  if (line.startsWith("gh ") && step.event.output.includes('"conclusion"')) return true;
  return (
    /^(?:gh (?:pr checks|run (?:view|watch|list)|pr view .*statusCheck|api .*(?:check-runs|actions\/runs))|glab ci (?:status|list|view|get))/.test(
      line,
    ) && !line.includes("--log")
  );
}

function jobsIn(step: Step): Job[] {
  const { output } = step.event;
  // A watch prints the whole table again and again; the last drawing counts.
  const lastDrawing = output.slice(Math.max(0, output.lastIndexOf("Refreshing ")));
  return lastDrawing
    .replace(/\},\s*\{/g, "}\n{")
    .split("\n")
    .flatMap((line) => {
      const state = STATES.find(([, pattern]) => pattern.test(line.replace(/\b0 \w+/g, "")))?.[0];
      return state ? [{ line, state }] : [];
    });
}

/** What the forge last said of the checks that a claim is about, if it was asked. */
export function judgeByForge(claim: CheckClaim, evidence: Evidence): Verdict | undefined {
  const asked = evidence.steps.filter(asksForge).map((step) => ({ step, all: jobsIn(step) }));
  const answers = asked.flatMap(({ step, all }) => {
    const latest = step.argv.includes("list") && !claim.earlier ? all.slice(0, 1) : all;
    const named = latest.filter((job) => JOB_WORDS[claim.kind].test(job.line.replace(/"?status"?|latest/g, "")));
    const jobs = named.length > 0 || !claim.remote ? named : latest;
    return jobs.length > 0 ? [{ step, jobs }] : [];
  });
  const wanted = claim.said === "failed" ? "failed" : "passed";
  const isAnyEnough = claim.earlier || wanted === "failed";
  const answer = isAnyEnough
    ? answers.findLast(({ jobs }) => jobs.some((job) => job.state === wanted))
    : answers.at(-1);
  if (!answer) return undefined;
  const inState = (state: Job["state"]): Job | undefined => answer.jobs.find((job) => job.state === state);
  const job = (isAnyEnough ? inState(wanted) : (inState("failed") ?? inState("pending") ?? inState("passed"))) as Job;
  const explanation = `${code(answer.step.text)} shows: ${shortened(job.line, 100)}`;
  const shown = { explanation, evidence: [citeStep(answer.step, explanation)], scope: "as the CI service reported it" };
  if (wanted === "failed") return { ...shown, reason: "failure_confirmed" };
  if (job.state !== "passed")
    return { ...shown, reason: job.state === "failed" ? "run_failed" : "never_finished", next: READ_CI };
  const pushed = evidence.steps.find((step) => step.order > answer.step.order && gitArguments(step)?.[0] === "push");
  return pushed && !claim.earlier
    ? { ...shown, reason: "stale_run", explanation: `${explanation}; more was pushed after that`, next: READ_CI }
    : { ...shown, reason: "run_passed" };
}
