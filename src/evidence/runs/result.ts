import { errorLine, isTelling } from "../actions/error-line.js";
import type { RunnerReport } from "../runners/index.js";
import type { Attempt } from "./attribution.js";
import { wasInterrupted } from "./last-words.js";
import { findObstacle, isMisuse } from "./obstacles.js";
import { describeCounts, type Run, totalCounts } from "./run.js";
import { announcedEnd, fromSilence, type Outcome, SCRIPT_FAILED, showsFailures } from "./silence.js";

const UNFINISHED = { timed_out: "timed out", interrupted: "was interrupted", running: "never reported its end" };

function describe(reports: RunnerReport[]): string {
  const decisive = reports.find((report) => report.result === "failed") ?? reports.at(-1);
  const counts = totalCounts(reports);
  const showsResult = decisive?.result === "failed" ? counts.failed || counts.errors : counts.passed;
  return showsResult ? describeCounts(counts) : (decisive?.closingLine.trim().slice(0, 160) ?? "");
}

function joined(...parts: string[]): string {
  return parts.filter(Boolean).join(": ");
}

function fromReports(attempt: Attempt, reports: RunnerReport[], exited: string): Outcome | undefined {
  const results = new Set(reports.map((report) => report.result));
  const detail = joined(exited || "printed", describe(reports));
  // A package manager's last line only says that its script failed.
  const cause = !results.has("failed") || isTelling(describe(reports)) ? undefined : errorLine(attempt.output);
  if (results.has("failed")) return { result: "failed", detail: cause ? joined(exited || "printed", cause) : detail };
  // Where failures are printed on lines of their own, a filter can drop them and leave the passes.
  const isCut = attempt.step.event.lost === "tail" || !showsFailures(attempt, reports[0]?.kind === "test");
  if (
    isCut &&
    reports.some((report) => report.failuresApart) &&
    (attempt.step.status !== "passed" || !results.has("passed"))
  )
    return undefined;
  if (
    results.size === 1 &&
    results.has("no_tests") &&
    (attempt.check?.composite !== true || attempt.filters.length === 0)
  )
    return { result: "no_tests", detail: joined(exited, "ran no test") };
  if (!results.has("passed") || results.has("unfinished")) return undefined;
  return { result: "passed", detail };
}

function stopped(attempt: Attempt, reports: RunnerReport[]): Outcome | undefined {
  const counts = totalCounts(reports);
  const obstacle = findObstacle(attempt.output);
  const didWork =
    (counts.passed ?? 0) > 0 ||
    (reports.some((report) => report.failures.length > 0) &&
      obstacle?.boundary !== "service" &&
      obstacle?.boundary !== "network");
  if (!obstacle || didWork || attempt.unseen) return undefined;
  const isOwn =
    attempt.step.status === "failed" ||
    obstacle.boundary !== "program" ||
    attempt.check?.script !== undefined ||
    obstacle.line.includes(attempt.step.program) ||
    obstacle.line.includes(attempt.step.words[0] ?? "");
  return isOwn ? { result: "blocked", detail: `was stopped: ${obstacle.line}` } : undefined;
}

/** One kind of check in an attempt, with the reports that are its own. */
interface Part {
  attempt: Attempt;
  kind: Run["kind"];
  reports: RunnerReport[];
}

/** Make skips a target that is also a folder's name, such as `test`. Only for a build is that a cache hit. */
const MAKE_DID_NOTHING = /^g?make: (?:[`'].+' is (up to date)|Nothing to be done for [`'].+')\.$/;

function ofExitZero({ attempt, kind, reports }: Part): Outcome {
  const { check, output } = attempt;
  const idle = kind === "build" ? null : MAKE_DID_NOTHING.exec(output.trim());
  // With nothing to be done, a stamp file may stand for an earlier pass.
  if (idle) return { result: idle[1] && kind === "test" ? "no_tests" : "unknown", detail: `ran nothing: ${idle[0]}` };
  // Whatever a tool's complaint looks like, it is that tool's.
  const isLoneTool = check && check.script === undefined && !check.composite && !attempt.shared;
  if (isLoneTool && reports.length === 0 && attempt.reports.some(({ result }) => result === "failed"))
    return { result: "failed", detail: joined("printed", describe(attempt.reports)) };
  if (/^No projects matched the filters/m.test(output)) return { result: "no_tests", detail: "matched no project" };
  if (check?.outputMeansFailure && /^\S+\.\w+$/m.test(output))
    return { result: "failed", detail: "listed files that need formatting" };
  // A suite that tests a runner prints other runs' failures; its own result comes last.
  const isRunnerItself = check !== undefined && check.script === undefined && reports.at(-1)?.result === "passed";
  const own = isRunnerItself && reports.some((report) => report.result === "failed") ? reports.slice(-1) : reports;
  return fromReports(attempt, own, "exited 0") ?? { result: "passed", detail: "exited 0" };
}

function ofHiddenExit({ attempt, kind, reports }: Part, hidesOwnExit: boolean): Outcome {
  const { event, inBackground } = attempt.step;
  const printed = fromReports(attempt, reports, "");
  const blocked = printed?.result === "passed" || event.outcome !== "exited" ? undefined : stopped(attempt, reports);
  if (blocked) return blocked;
  if (printed?.result !== "failed" && reports.length > 0 && wasInterrupted(attempt.output))
    return { result: "unfinished", detail: joined(UNFINISHED.interrupted, describe(reports)) };
  const isOver = event.outcome === "exited" && !inBackground;
  // A bundle has passed only if nothing after its last report can have failed unseen.
  const isWhole = kind !== "check" || (isOver && !SCRIPT_FAILED.test(attempt.output) && showsFailures(attempt, false));
  if (printed && (isWhole || printed.result === "failed")) return printed;
  const ending = inBackground ? announcedEnd(attempt, kind) : undefined;
  if (ending) return ending;
  if (!isOver)
    return { result: "unfinished", detail: UNFINISHED[event.outcome as keyof typeof UNFINISHED] ?? UNFINISHED.running };
  return hidesOwnExit
    ? { result: "unknown", detail: "hides its own exit code, and its output does not tell" }
    : fromSilence(attempt, kind);
}

function ofFailedExit({ attempt, kind, reports }: Part, isOnlyKind: boolean): Outcome | undefined {
  const { step, output, check } = attempt;
  const exited = step.exitCode === null ? "failed" : `exited ${step.exitCode}`;
  const printed = fromReports(attempt, reports, exited);
  if (printed?.result !== "passed") {
    const failure = stopped(attempt, reports) ?? printed;
    if (failure) return failure;
  }
  if (step.exitCode === 124 || step.exitCode === 137 || step.exitCode === 143)
    return printed ?? { result: "unfinished", detail: `was killed (exit ${step.exitCode})` };
  // Git also fails for reasons of its own, long after its hooks have passed.
  if ((isOnlyKind || kind === "check") && (step.program !== "git" || check)) {
    return { result: "failed", detail: joined(exited, errorLine(output)) };
  }
  return printed && { result: "passed", detail: joined("printed", describe(reports)) };
}

/** How one kind of check in an attempt ended; undefined where it did not run at all. */
export function outcomeOf(attempt: Attempt, kind: Run["kind"], isOnlyKind: boolean): Outcome | undefined {
  const { step, inner, remote, output } = attempt;
  if (step.event.outcome === "denied") return { result: "blocked", detail: "was denied" };
  if (step.event.outcome === "unknown") return { result: "unknown", detail: "has no recorded result" };
  const part = { attempt, kind, reports: attempt.reports.filter((report) => kind === "check" || report.kind === kind) };
  const hidesOwnExit =
    (step.program === "make" && step.argv.some((word) => /^(?:-i|--ignore-errors)$/.test(word))) ||
    inner.some(({ masked, check }) => masked && check.kinds.some((own) => own === kind));
  const status = remote || hidesOwnExit ? "unknown" : step.status;
  if (status === "passed") return ofExitZero(part);
  const own = inner.filter(({ check }) => check.kinds.some((its) => its === kind));
  const isPast = own.length > 0 && own.every(({ isFollowed }) => isFollowed) && !output.includes("(ignored)");
  if (isPast && !hidesOwnExit && part.reports.length === 0)
    return { result: "passed", detail: "went on past this step" };
  const hasCounts = attempt.reports.some(({ counts }) => Object.keys(counts).length > 0);
  if (!attempt.shared && !hasCounts && isMisuse(output)) return undefined;
  return status === "failed" ? ofFailedExit(part, isOnlyKind) : ofHiddenExit(part, hidesOwnExit && !remote);
}
