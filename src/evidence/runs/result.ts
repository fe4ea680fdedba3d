import type { RunnerReport } from "../runners/index.js";
import type { Step } from "../shell/step.js";
import type { Attempt } from "./attribution.js";
import { lastWords } from "./last-words.js";
import { findObstacle, isMisuse, lineAround } from "./obstacles.js";
import { describeCounts, type Run, totalCounts } from "./run.js";

export type Outcome = Pick<Run, "result" | "detail">;

const COMPLAINT =
  /^(?!.*\b(?:0|no|without) (?:\w+ )?(?:errors?|fail)).*(?:\berror\b(?![-_./]\w)|\bERR!|ELIFECYCLE|\bfailed\b|\bFAIL\b|\bpanic\b|Traceback|✖|exit (?:code|status) [1-9])/im;
const SCRIPT_FAILED =
  /ELIFECYCLE|^npm (?:ERR!|error) |error: script "[^"\n]+" exited with code|Command failed with exit code|ERROR task failed|^make(?:\[\d+\])?: \*\*\* /m;
/** These end with a line of their own whenever their task fails, which npm does not. */
const ANNOUNCES_FAILURE = /^(?:make|just|task|mise|turbo|pnpm|bun)$/;
const UNFINISHED = { timed_out: "timed out", interrupted: "was interrupted", running: "never reported its end" };

const lineLimit = (step: Step): number => Number(/\d+/.exec(step.argv.slice(1).join(" "))?.[0] ?? 10);

/** It prints nothing but complaints, in a form that is read. */
function isSilentTool({ inner, check }: Attempt, kind?: Run["kind"]): boolean {
  const tools =
    inner.length > 0
      ? inner.map((item) => item.check).filter((tool) => !kind || tool.kinds.some((own) => own === kind))
      : [check];
  return tools.length > 0 && tools.every((tool) => tool?.silentOnSuccess);
}

/** Its task runner would have said so at the end if it had failed, and that end is there to be read. */
function endsInPeace({ check, step, filters, output }: Attempt): boolean {
  return (
    check?.script !== undefined &&
    ANNOUNCES_FAILURE.test(check.tool) &&
    output.trim() !== "" &&
    !step.argv.some((word) => /^(?:-s|--silent|-q|--quiet|-i|--ignore-errors)$/.test(word)) &&
    filters.every(
      (filter) => /^(?:tee|cat)$/.test(filter.program) || (filter.program === "tail" && lineLimit(filter) > 2),
    )
  );
}

/** Whether the output fills what `head` or `tail` lets through, so that some of it may be missing. */
export function isClipped(step: Step, output: string): boolean {
  const lines = output.trimEnd().split("\n").length;
  return step.filters.some((filter) => /^(?:head|tail)$/.test(filter.program) && lines >= lineLimit(filter) - 1);
}

/** Whether a failure would have come through this filter. */
function keepsFailures(filter: Step, attempt: Attempt, isTest: boolean): boolean {
  if (/^(?:cat|tee|tail|sort|uniq)$/.test(filter.program)) return true;
  if (filter.program === "head")
    return (!isTest && isSilentTool(attempt)) || attempt.output.trimEnd().split("\n").length < lineLimit(filter);
  if (!/^(?:e?grep|rg)$/.test(filter.program)) return false;
  const words = filter.argv.slice(1);
  const pattern = words.filter((word) => !word.startsWith("-")).join("|");
  const has = (flag: string): boolean => words.some((word) => new RegExp(`^-[a-zA-Z]*${flag}[a-zA-Z]*$`).test(word));
  if (has("q") || has("l") || (has("c") && attempt.output.trim() !== "0")) return false;
  if (has("v"))
    return isTest
      ? !/fail/i.test(pattern)
      : /^(?:[|^$()\\ ]|warn\w*|Compiling|Checking|Downloading|info|npm|node_modules|>|pass(?:ed)?|✓)*$/i.test(pattern);
  return pattern
    .split(/\\?\|/)
    .some((choice) => (isTest ? /^\W*(?:fail\w*|not ok|test result)\W*$/i : /^\W*error(?: TS)?\W*$/i).test(choice));
}

const showsFailures = (attempt: Attempt, isTest: boolean): boolean =>
  !attempt.unseen && attempt.filters.every((filter) => keepsFailures(filter, attempt, isTest));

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
  if (results.has("failed")) return { result: "failed", detail };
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

/** A tool's last word on its whole run, where no reader knows more. What the author echoed is no such word. */
function announcedEnd({ output, step }: Attempt, kind: Run["kind"]): Outcome | undefined {
  const tail = output.trimEnd().split("\n").slice(-6).join("\n");
  const { bad, good } = lastWords(tail);
  const word = bad ?? good;
  if (!word || step.event.command.includes(word) || step.event.lost === "tail") return undefined;
  if (bad) return { result: "failed", detail: `printed: ${bad}` };
  const isOfOtherKind = kind !== "test" && /tests|specs/i.test(good ?? "");
  return isOfOtherKind || SCRIPT_FAILED.test(tail) ? undefined : { result: "passed", detail: `printed: ${good}` };
}

/** With the exit masked and no closing line, silence decides, where nothing could have hidden an error. */
function fromSilence(attempt: Attempt, kind: Run["kind"]): Outcome {
  const { step, output, check } = attempt;
  const hidden: Outcome = {
    result: "unknown",
    detail:
      step.event.exitCode === null
        ? "has no recorded exit code, and its output does not tell"
        : "had its exit code masked, and its output does not tell",
  };
  const failure = attempt.unseen ? null : SCRIPT_FAILED.exec(output);
  if (failure && !attempt.shared) return { result: "failed", detail: `printed: ${lineAround(output, failure.index)}` };
  // These tools succeed only where every one of their tasks has.
  const whole = attempt.reports.find(({ closingLine }) => /BUILD SUCCESS/.test(closingLine));
  if (whole && kind !== "test") return { result: "passed", detail: `printed: ${whole.closingLine.trim()}` };
  const ending = attempt.unseen || attempt.shared ? undefined : announcedEnd(attempt, kind);
  if (ending) return ending;
  const isTest = kind === "test";
  const isSilent = !isTest && isSilentTool(attempt, kind);
  const hidesErrors = step.hidesErrors && step.writes.length === 0;
  if (step.event.lost || hidesErrors || !showsFailures(attempt, isTest)) return hidden;
  // Beside other commands' output, a silent tool's own complaints would have been told apart by their form.
  const isShared = attempt.shared && isSilent && attempt.inner.length <= 1;
  if (COMPLAINT.test(output) && !isShared) return hidden;
  if (!isTest && !attempt.shared && endsInPeace(attempt))
    return { result: "passed", detail: "ended with no complaint" };
  const isSearched = attempt.filters.some((filter) => /grep|rg/.test(filter.program));
  if (isTest && !(isSearched && check?.tool === "go test")) return hidden;
  const isQuiet = output.split("\n").every((line) => /^(?:[>$] .*|\s*)$/.test(line));
  // A linter may word its complaints in any way.
  if (!isQuiet && !isSearched && kind !== "build" && !(isSilent && (kind !== "lint" || attempt.shared))) return hidden;
  return { result: "passed", detail: "printed no error" };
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

/** How one kind of check in an attempt ended; undefined where it did not run at all. */
export function outcomeOf(attempt: Attempt, kind: Run["kind"], isOnlyKind: boolean): Outcome | undefined {
  const { step } = attempt;
  const { event } = step;
  const reports = attempt.reports.filter((report) => kind === "check" || report.kind === kind);
  if (event.outcome === "denied") return { result: "blocked", detail: "was denied" };
  if (event.outcome === "unknown") return { result: "unknown", detail: "has no recorded result" };
  const ignoresErrors = step.program === "make" && step.argv.some((word) => /^(?:-i|--ignore-errors)$/.test(word));
  const isMasked =
    attempt.remote ||
    ignoresErrors ||
    attempt.inner.some((inner) => inner.masked && inner.check.kinds.some((own) => own === kind));
  const status = isMasked ? "unknown" : step.status;
  const exited = status === "unknown" ? "" : step.exitCode === null ? "failed" : `exited ${step.exitCode}`;
  if (status === "passed") {
    if (attempt.check?.outputMeansFailure && /^\S+\.\w+$/m.test(attempt.output))
      return { result: "failed", detail: "listed files that need formatting" };
    // A suite that tests a runner prints other runs' failures; its own result comes last.
    const own =
      reports.some((report) => report.result === "failed") &&
      reports.at(-1)?.result === "passed" &&
      attempt.check?.script === undefined &&
      attempt.check
        ? reports.slice(-1)
        : reports;
    return fromReports(attempt, own, exited) ?? { result: "passed", detail: exited };
  }
  if (
    isMisuse(attempt.output) &&
    !attempt.shared &&
    !attempt.reports.some(({ counts }) => Object.keys(counts).length > 0)
  )
    return undefined;
  const printed = fromReports(attempt, reports, exited);
  const blocked = printed?.result === "passed" ? undefined : stopped(attempt, reports);
  if (blocked && (status === "failed" || event.outcome === "exited")) return blocked;
  if (status !== "failed") {
    const isOver = event.outcome === "exited" && !step.inBackground;
    if (
      printed &&
      (kind !== "check" ||
        printed.result === "failed" ||
        (isOver && !SCRIPT_FAILED.test(attempt.output) && showsFailures(attempt, false)))
    )
      return printed;
    if (!isOver)
      return { result: "unfinished", detail: UNFINISHED[event.outcome === "exited" ? "running" : event.outcome] };
    return isMasked && !attempt.remote
      ? { result: "unknown", detail: "hides its own exit code, and its output does not tell" }
      : fromSilence(attempt, kind);
  }
  if (printed && printed.result !== "passed") return printed;
  if (step.exitCode === 124 || step.exitCode === 137 || step.exitCode === 143)
    return printed ?? { result: "unfinished", detail: `was killed (exit ${step.exitCode})` };
  // Git also fails for reasons of its own, long after its hooks have passed.
  if ((isOnlyKind || kind === "check") && (step.program !== "git" || attempt.check)) {
    const complaint = COMPLAINT.exec(attempt.output);
    return { result: "failed", detail: joined(exited, complaint ? lineAround(attempt.output, complaint.index) : "") };
  }
  return printed && { result: "passed", detail: joined("printed", describe(reports)) };
}
