import type { CheckKind, Counts, Language, RunnerReport } from "../types.js";
import type { Line } from "./streams.js";

/** What has been read of one run so far. */
export interface ReportDraft
  extends Pick<RunnerReport, "tool" | "kind" | "counts" | "parts" | "failures" | "passes" | "alternatives"> {
  root?: string;
  cached?: boolean;
  /** The lines so far could be no other runner's. */
  certain: boolean;
  /** It has printed a result. */
  ended: boolean;
  /** It failed, whatever the counts say. */
  failed: boolean;
  /** It says that it found no tests. */
  empty: boolean;
  /** The file or part whose lines are being read. */
  within?: string;
  /** Lines since the last that a rule read, blank ones aside. */
  gap: number;
  /** How many tests it set out to run. */
  planned?: number;
}

/**
 * - `start`: the runner's first line; begins a run.
 * - `progress`: comes before the result, and only from this runner.
 * - `detail`: comes before the result, and shows no run on its own.
 * - `summary`: a line of the result; a second one of the same rule is another run's.
 * - `verdict`: a result line that may repeat, or follow the summary, within one run.
 * - `note`: may come anywhere, and shows no run on its own.
 */
export type Role = "start" | "progress" | "detail" | "summary" | "verdict" | "note";

/** A pattern's groups, with "" for one that took no part. */
export type Groups = [string, string, string, string, string, string];

export interface Rule {
  role: Role;
  pattern: RegExp;
  read?: (run: ReportDraft, groups: Groups) => void;
  /** The rule holds only if this does. */
  when?: (run: ReportDraft, groups: Groups) => boolean;
  /** Decides, in place of the role, whether the line belongs to a new run. */
  restarts?: (run: ReportDraft, groups: Groups) => boolean;
}

export interface Reader {
  tool: string;
  kind: CheckKind;
  languages: Language[];
  /** A cheap test on the whole output, which keeps the rules away from most of it. */
  guard: RegExp;
  failuresApart?: RunnerReport["failuresApart"];
  /** The first rule that matches a line reads it. */
  rules: Rule[];
  /** Last adjustments, once all of a run's lines are read. */
  finish?: (run: ReportDraft) => void;
}

export function rule(
  role: Role,
  pattern: RegExp,
  read?: Rule["read"],
  conditions: Pick<Rule, "when" | "restarts"> = {},
): Rule {
  return { role, pattern, read, ...conditions };
}

export const ONCE_CERTAIN: Pick<Rule, "when"> = { when: (run) => run.certain };

/** For a line that others print too, and that is this runner's only straight after its summary. */
export const IN_SUMMARY: Pick<Rule, "when"> = { when: (run) => run.certain && run.gap === 0 };

export function fails(run: ReportDraft): void {
  run.failed = true;
}

export function findsNoTests(run: ReportDraft): void {
  run.empty = true;
}

export function passedTest(run: ReportDraft, [name]: Groups): void {
  run.passes.push(name);
}

export function failedTest(run: ReportDraft, [name]: Groups): void {
  addFailure(run, name);
}

export function failedIn(run: ReportDraft, [file, name]: Groups): void {
  addFailure(run, name || file, file);
}

export function entersPart(run: ReportDraft, [name]: Groups): void {
  run.within = name;
}

/** For a line that tells where the failure above it is. */
export function placesLastFailure(run: ReportDraft, groups: Groups): void {
  const failure = run.failures.at(-1);
  if (failure) failure.file ??= groups.find(Boolean);
}

export function addFailure(run: ReportDraft, name: string, file?: string): void {
  run.failures.push({ name, ...(file && { file }) });
}

interface Reading {
  run: ReportDraft;
  summaries: Set<Rule>;
  deciding?: Line;
  /** How much `deciding` says; a later line replaces it if it says as much. */
  weight: number;
}

/** One runner's runs in a stream. The lines that are surely its own are added to `explained`. */
export function readRuns(reader: Reader, lines: Line[], explained?: Set<Line>): RunnerReport[] {
  let reading = newReading(reader);
  const readings = [reading];
  for (const line of lines) {
    if (line.text === "") continue;
    const found = firstRule(reader.rules, line, reading.run);
    if (!found) {
      reading.run.gap++;
      continue;
    }
    const { matched, groups } = found;
    if (matched.restarts?.(reading.run, groups) ?? beginsRun(matched, reading)) {
      reading = newReading(reader);
      readings.push(reading);
    }
    apply(matched, groups, line, reading);
    reading.run.gap = 0;
    if (reading.run.certain) explained?.add(line);
  }
  return readings.flatMap((each) => reportOf(reader, each) ?? []);
}

function firstRule(rules: Rule[], line: Line, run: ReportDraft): { matched: Rule; groups: Groups } | undefined {
  for (const matched of rules) {
    const match = matched.pattern.exec(line.text);
    if (!match) continue;
    const groups = [1, 2, 3, 4, 5, 6].map((group) => match[group] ?? "") as Groups;
    if (matched.when?.(run, groups) ?? true) return { matched, groups };
  }
  return undefined;
}

function newReading({ tool, kind }: Reader): Reading {
  const flags = { certain: false, ended: false, failed: false, empty: false, gap: 0 };
  return {
    run: { tool, kind, counts: {}, parts: [], failures: [], passes: [], ...flags },
    summaries: new Set(),
    weight: 0,
  };
}

function beginsRun(matched: Rule, { run, summaries }: Reading): boolean {
  if (matched.role === "progress" || matched.role === "detail") return run.ended;
  return matched.role === "start" || summaries.has(matched);
}

function apply(matched: Rule, groups: Groups, line: Line, reading: Reading): void {
  const { run } = reading;
  const { role } = matched;
  const before = { signs: failureSigns(run), failures: run.failures.length, outcomes: outcomeSigns(run) };
  if (role !== "detail" && role !== "note") run.certain = true;
  if (role === "summary") reading.summaries.add(matched);
  const isResult = role === "summary" || role === "verdict";
  if (isResult) run.ended = true;
  matched.read?.(run, groups);
  // In rising order, so that a failing run is quoted by its failure even where later parts pass.
  const weight = [
    true,
    run.failures.length > before.failures,
    isResult,
    isResult && outcomeSigns(run) > before.outcomes,
    failureSigns(run) > before.signs,
  ].lastIndexOf(true);
  if (weight >= reading.weight) Object.assign(reading, { deciding: line, weight });
}

function outcomeSigns({ counts, parts, empty }: ReportDraft): number {
  return (counts.passed ?? 0) + parts.length + Number(empty);
}

function failureSigns({ failed, counts }: ReportDraft): number {
  return Number(failed) + (counts.failed ?? 0) + (counts.errors ?? 0);
}

function resultOf(run: ReportDraft): RunnerReport["result"] {
  if (failureSigns(run) > 0) return "failed";
  if (!run.ended) return run.failures.length > 0 ? "failed" : "unfinished";
  return run.kind === "test" && (run.counts.passed === 0 || run.empty) ? "no_tests" : "passed";
}

function reportOf(reader: Reader, { run, deciding }: Reading): RunnerReport | undefined {
  if (run.certain) reader.finish?.(run);
  if (!run.certain || !deciding) return undefined;
  const result = resultOf(run);
  return {
    tool: run.tool,
    kind: run.kind,
    result,
    counts: run.counts,
    parts: run.parts,
    failures: result === "failed" ? distinctFailures(run.failures) : [],
    passes: run.passes,
    closingLine: (deciding.printed ?? deciding.text).trim(),
    lineIndex: deciding.index,
    ...(run.root && { root: run.root }),
    ...(run.cached && { cached: true }),
    ...(reader.failuresApart && result !== "failed" && { failuresApart: true }),
    ...(run.alternatives && { alternatives: run.alternatives }),
    languages: [...reader.languages],
  };
}

/** Runners list a failure as it happens and again at the end, often with its file only once. */
function distinctFailures(failures: ReportDraft["failures"]): ReportDraft["failures"] {
  const placed = new Set(failures.flatMap(({ name, file }) => (file ? name : [])));
  const wanted = failures.filter(({ name, file }) => file || !placed.has(name));
  return [...new Map(wanted.map((failure) => [`${failure.file}\n${failure.name}`, failure])).values()];
}

export function addCounts(total: Counts, more: Counts): void {
  for (const key of Object.keys(more) as (keyof Counts)[]) total[key] = (total[key] ?? 0) + (more[key] ?? 0);
}

/** Adds a package's or binary's result to the run's. */
export function addPart(run: ReportDraft, name: string | undefined, counts: Counts, passed = !counts.failed): void {
  addCounts(run.counts, counts);
  if (name) run.parts.push({ name, passed, counts });
}
