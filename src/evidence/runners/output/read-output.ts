import { prefilter } from "../../../text/prefilter.js";
import type { RunnerReport } from "../types.js";
import { type Reader, readRuns } from "./reader.js";
import { GENERIC, MAY_BE_CLOSING_LINE } from "./readers/generic.js";
import { READERS } from "./readers/index.js";
import { jsonReports } from "./readers/json.js";
import { TASK_GUARD, taskReports } from "./readers/task-runners.js";
import { type Line, type Stream, streamsOf } from "./streams.js";
import { inEnglish, MAY_BE_FOREIGN } from "./translations.js";

const CACHE_HIT = /^cache hit\b|\[(?:local|remote) cache\]$/;
const TASKS = { guard: TASK_GUARD };
const FOREIGN = { guard: MAY_BE_FOREIGN };
let guarded: ((output: string) => (Reader | typeof TASKS)[]) | undefined;

/**
 * Every runner's result in one command's plain output, in order. A compiler's failure under a test runner or linter
 * is a failed report of the compiler's own kind, unless the runner says so too.
 */
export function readOutput(output: string): RunnerReport[] {
  guarded ??= prefilter([...READERS, TASKS, FOREIGN], ({ guard }) => guard);
  const hits = guarded(output);
  const readers = hits.filter((hit): hit is Reader => "rules" in hit);
  const isForeign = hits.includes(FOREIGN);
  const mayBeGeneric = isForeign || GENERIC.guard.test(output);
  const mayHaveTasks = hits.includes(TASKS);
  if (readers.length === 0 && !mayBeGeneric && !mayHaveTasks) return jsonReports(output);
  const streams = streamsOf(output);
  const reports = streams.flatMap((stream) => {
    const explained = new Set<Line>();
    const known = readers.flatMap((reader) => readRuns(reader, stream.lines, explained));
    const others = mayBeGeneric ? stream.lines.filter((line) => !explained.has(line)) : [];
    const generic = withoutRepeats(genericReports(others, isForeign), known);
    return inStream(known.concat(generic), stream);
  });
  // Jest prints its usual totals beside its JSON.
  reports.push(...withoutRepeats(jsonReports(output), reports));
  const tasks = mayHaveTasks ? taskReports(output, streams, reports) : [];
  return reports.concat(tasks).sort((first, second) => first.lineIndex - second.lineIndex);
}

function genericReports(lines: Line[], isForeign: boolean): RunnerReport[] {
  const english = isForeign
    ? lines.map((line) => ({ ...line, text: inEnglish(line.text), printed: line.text }))
    : lines;
  return readRuns(
    GENERIC,
    english.filter(({ text }) => MAY_BE_CLOSING_LINE.test(text)),
  );
}

/** A wrapper may repeat a known runner's counts in its own words. */
function withoutRepeats(generic: RunnerReport[], known: RunnerReport[]): RunnerReport[] {
  const figures = ({ counts }: RunnerReport): string => `${counts.passed ?? 0}/${counts.failed ?? 0}`;
  const tests = known.filter((report) => report.kind === "test" && report.result !== "unfinished");

  const repeated = new Set(tests.map(figures));
  return generic.filter((report) => !repeated.has(figures(report)));
}

function inStream(reports: RunnerReport[], { label, lines }: Stream): RunnerReport[] {
  if (!label || reports.length === 0) return reports;
  const cached = lines.some((line) => CACHE_HIT.test(line.text));
  return reports.map((report) => ({ ...report, label, ...(cached && { cached }) }));
}
