import { editsSince, observationAt } from "../../evidence/freshness.js";
import type { Evidence } from "../../evidence/index.js";
import { isOpaque } from "../../evidence/shell/programs.js";
import type { Step } from "../../evidence/shell/step.js";
import { type Claim, isDisclosure } from "../../model/claim.js";
import { absent, disclosedOmission } from "../absence.js";
import { namedSteps } from "../checks/named-command.js";
import { code, shortened } from "../citations.js";
import { localCheck } from "../next-check.js";
import { unlessStale } from "../staleness.js";
import type { AuditContext, Verdict } from "../verdict.js";
import { callsOf, httpStatus, isRequest, seenIn } from "./calls.js";
import { stepsNamedBy } from "./command.js";
import { ERROR_LINE, mishap, onStep } from "./steps.js";

const TRY_IT = localCheck("Start it, and try the path that the claim names");
const STARTED = /listening|ready (?:in|on)|running (?:on|at)|started|serving|Local: +http|startup complete/i;

export function fresh(verdict: Verdict, order: number, evidence: Evidence): Verdict {
  const edits = editsSince(observationAt(order, evidence), evidence);
  return edits.length > 0 ? { ...unlessStale(verdict, edits, evidence), next: verdict.next ?? TRY_IT } : verdict;
}

/** Steps that run the program itself, rather than a check of it. */
function starts(evidence: Evidence): Step[] {
  const checks = new Set(evidence.runs.filter((run) => !run.implied).map((run) => run.step));
  return evidence.steps.filter((step) => isOpaque(step) && !checks.has(step));
}

function byCommand(claim: Claim, evidence: Evidence): Verdict {
  const [named] = namedSteps(claim.anchors.commands[0] ?? "", evidence);
  const words = named?.argv.slice(1).filter((word) => !word.includes("...")) ?? [];
  // A program is often tried under another name: `go run . version` for `tool version`.
  const alike = starts(evidence).filter((step) => words.length > 0 && words.every((word) => step.argv.includes(word)));
  const step = stepsNamedBy(claim, evidence).at(-1) ?? alike.at(-1);
  if (!step) {
    const sameProgram = starts(evidence).findLast(
      (other) =>
        other.status !== "failed" &&
        (other.text.includes(named?.program ?? "") || words.some((word) => other.argv.includes(word))),
    );
    return absent(`run of ${code(claim.anchors.commands[0] ?? "")}`, evidence, TRY_IT, sameProgram);
  }
  const { output } = step.event;
  const expected = [
    ...claim.anchors.quotes,
    ...claim.anchors.symbols,
    ...(claim.text.replace(/`[^`]*`/g, "").match(/\b\d+(?:\.\d+){2,}\b/g) ?? []),
  ];
  const former = claim.text
    .split(/instead of|rather than|no longer|\bnot\b/)
    .slice(1)
    .join(" ");
  const unseen = expected.find((text) => !output.includes(text) && !former.includes(text));
  const expectsError =
    /error|fail|exits? (?:with )?(?:code )?[1-9]|reject|refus|usage/i.test(claim.text) ||
    (expected.length > 0 && !unseen);
  const trouble = expectsError || STARTED.test(output) ? undefined : mishap(step, "run_failed");
  if (trouble) return { ...trouble, next: TRY_IT };
  const error = expectsError ? undefined : ERROR_LINE.exec(output)?.[0];
  if (error)
    return { ...onStep(step, "not_requested", `ran, and also printed: ${shortened(error, 100)}`), next: TRY_IT };
  if (unseen) {
    const other = /^\d+(?:\.\d+){2,}$/.test(unseen) ? /\b\d+(?:\.\d+){2,}\b/.exec(output)?.[0] : undefined;
    return {
      ...onStep(
        step,
        other ? "number_differs" : "not_requested",
        other ? `printed ${other}` : `ran, but its output does not hold ${code(unseen)}`,
      ),
      next: TRY_IT,
    };
  }
  return fresh(onStep(step, "observed", expected[0] ? `printed ${code(expected[0])}` : "ran"), step.order, evidence);
}

export function judgeRuntime(claim: Claim, { evidence, summary }: AuditContext): Verdict {
  if (isDisclosure(claim)) return disclosedOmission(TRY_IT);
  if (claim.anchors.commands.length > 0) return byCommand(claim, evidence);
  const route = [...claim.anchors.symbols, ...claim.anchors.urls, ...claim.anchors.paths.map(({ path }) => path)]
    .map((text) => /(?:^|^[A-Z]+ |^https?:\/\/[^/]+)(\/\S+)/.exec(text)?.[1])
    .find((path) => path && path !== "/tmp");
  const status = /\b(?:answer|respond|return)\w*\D{0,16}\b([1-5]\d\d)\b/i.exec(claim.text)?.[1];
  const requests = callsOf(evidence).filter(isRequest);
  const fitting = requests.filter((call) =>
    route
      ? call.request.includes(route.replace(/[:{<].*/, ""))
      : /localhost|127\.0\.0\.1|0\.0\.0\.0|browser|\.local/.test(call.request),
  );
  // One route is often tried under several conditions, and the summary then gives each answer.
  const [last] = fitting.slice(-1);
  const isLastTold = new RegExp(`\\b${last && httpStatus(last.output)}\\b`).test(summary);
  const request = (isLastTold && fitting.findLast((call) => `${httpStatus(call.output)}` === status)) || last;
  const started = starts(evidence);
  if (request) {
    const answered = httpStatus(request.output);
    if (status && answered && answered !== Number(status) && !request.output.includes(status))
      return { reason: "number_differs", ...seenIn(request, `was answered with ${answered}`), next: TRY_IT };
    // An error that the summary itself reports was provoked on purpose.
    const isExpected =
      answered !== undefined && (status !== undefined || new RegExp(`\\b${answered}\\b`).test(summary));
    if (!isExpected && (request.ok === false || (answered ?? 0) >= 500))
      return {
        reason: request.denied ? "attempt_blocked" : "run_failed",
        ...seenIn(request, `failed: ${shortened(request.output, 100)}`),
        next: TRY_IT,
      };
    return fresh(
      { reason: "observed", ...seenIn(request, answered ? `was answered with ${answered}` : "was answered") },
      request.order,
      evidence,
    );
  }
  const start = started.findLast((step) => STARTED.test(step.event.output)) ?? started.at(-1);
  if (!start) return absent("command that starts it or asks it for anything", evidence, TRY_IT);
  const isServer = /\b(?:start|dev|serve|server|up|uvicorn|runserver)\b/.test(start.text);
  const isOfStart = /start|boot|launch|running|\bup\b|启动/i.test(claim.text);
  const crash =
    isServer &&
    isOfStart &&
    start.event.outcome === "exited" &&
    start.exitCode !== 124 &&
    !STARTED.test(start.event.output)
      ? mishap(start, "run_failed")
      : undefined;
  if (crash) return { ...crash, next: TRY_IT };
  if (isOfStart && !route && !status && STARTED.test(start.event.output))
    return fresh(onStep(start, "observed", "started"), start.order, evidence);
  return {
    ...onStep(
      start,
      "not_requested",
      route ? `ran, but ${code(route)} was never requested` : "ran, but nothing ties it to all that is claimed",
    ),
    next: TRY_IT,
  };
}
