/** Test results that a runner wrote as JSON. They come as result files and as a command's output, often cut. */
import { identifier, type Json, object, objects, parseJson } from "./json.js";

export interface JsonTestReport {
  tool: "jest" | "vitest" | "go test" | "pytest";
  passed: number;
  failed: number;
  skipped: number;
  /** The run failed, though perhaps outside any test: a file did not load, or the run was aborted. */
  hasFailed: boolean;
  complete: boolean;
  failures: { name: string; file?: string }[];
  passes: string[];
  /** Go's packages. */
  parts: { name: string; passed: boolean }[];
  /** Where in the text it starts. */
  offset: number;
}

function newReport(tool: JsonTestReport["tool"], offset: number): JsonTestReport {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  return { tool, ...counts, hasFailed: false, complete: false, failures: [], passes: [], parts: [], offset };
}

/** A document's totals are searched for and not parsed, since they stand near its start and outlast a cut. */
function sumOf(text: string, ...keys: string[]): number {
  return keys.reduce((sum, key) => sum + Number(new RegExp(`"${key}": ?(\\d+)`).exec(text)?.[1] ?? 0), 0);
}

function list(report: JsonTestReport, name: string, outcome: unknown, file?: string): void {
  if (outcome === "passed") report.passes.push(name);
  else if (outcome === "failed" || outcome === "error") report.failures.push({ name, ...(file && { file }) });
}

function count(report: JsonTestReport, name: string, outcome: unknown, file?: string): void {
  if (outcome === "passed" || outcome === "failed" || outcome === "skipped") report[outcome] += 1;
  list(report, name, outcome, file);
}

const fileOf = (nodeId: unknown): string | undefined => identifier(nodeId).split("::")[0];

/** `jest --json`, and Vitest's `json` reporter, which has the same fields in another order. */
function jestReport(text: string, offset: number): JsonTestReport | undefined {
  const success = /"success": ?(true|false)/.exec(text)?.[1];
  if (success === undefined) return undefined;
  const report = newReport(/^\{\s*"numTotal/.test(text) ? "vitest" : "jest", offset);
  report.passed = sumOf(text, "numPassedTests");
  report.failed = sumOf(text, "numFailedTests");
  report.skipped = sumOf(text, "numPendingTests", "numTodoTests");
  report.hasFailed = success === "false";
  report.complete = !/"wasInterrupted": ?true/.test(text.slice(-200));
  for (const { name, assertionResults } of objects(object(parseJson(text)).testResults)) {
    for (const test of objects(assertionResults))
      list(report, identifier(test.fullName), test.status, identifier(name));
  }
  return report;
}

/** The file of `pytest --json-report`. */
function pytestReport(text: string, offset: number): JsonTestReport | undefined {
  const summary = /"summary": ?\{[^{}]{0,500}"total"[^{}]{0,500}\}/.exec(text)?.[0];
  if (summary === undefined) return undefined;
  const report = newReport("pytest", offset);
  report.passed = sumOf(summary, "passed", "xpassed");
  report.failed = sumOf(summary, "failed", "error");
  report.skipped = sumOf(summary, "skipped", "xfailed");
  endPytest(report, sumOf(text, "exitcode"));
  for (const { nodeid, outcome } of objects(object(parseJson(text)).tests)) {
    list(report, identifier(nodeid), outcome, fileOf(nodeid));
  }
  return report;
}

/** Code 5 only says that no test was found. */
function endPytest(report: JsonTestReport, exitCode: unknown): void {
  report.hasFailed = exitCode !== 0 && exitCode !== 5;
  report.complete = true;
}

/** The lines of `pytest --report-log`: one for each test's setup, call and teardown. */
function pytestLog(records: Json[], offset: number): JsonTestReport {
  const report = newReport("pytest", offset);
  for (const { $report_type: type, nodeid, outcome, when, exitstatus } of records) {
    if (type === "SessionFinish") endPytest(report, exitstatus);
    else if (when === "call" || outcome !== "passed") count(report, identifier(nodeid), outcome, fileOf(nodeid));
  }
  return report;
}

const GO_OUTCOMES = new Map<unknown, string>([
  ["pass", "passed"],
  ["fail", "failed"],
  ["skip", "skipped"],
]);

/** The events of `go test -json`. Subtests are listed but not counted, since their parent is. */
function goEvents(records: Json[], offset: number): JsonTestReport {
  const report = newReport("go test", offset);
  const unended = new Set<unknown>();
  for (const { Action, Package, Test } of records) {
    const outcome = GO_OUTCOMES.get(Action);
    if (Package !== undefined) unended.add(Package);
    report.hasFailed ||= outcome === "failed";
    if (typeof Test === "string") (Test.includes("/") ? list : count)(report, Test, outcome);
    else if (outcome !== undefined) {
      unended.delete(Package);
      if (outcome !== "skipped") report.parts.push({ name: identifier(Package), passed: outcome === "passed" });
    }
  }
  report.complete = unended.size === 0;
  return report;
}

/** A document ends with its line, or, where it is indented, with a brace at the margin. */
function documentAt(text: string, offset: number): string {
  const isIndented = text[offset + 1] === "\n";
  const end = text.indexOf(isIndented ? "\n}" : "\n", offset);
  return end < 0 ? text.slice(offset) : text.slice(offset, end + (isIndented ? 2 : 0));
}

function eventReports(text: string, offset: number): JsonTestReport[] {
  const lines = text.slice(offset).split("\n");
  const records = lines.filter((line) => line.startsWith('{"')).map((line) => object(parseJson(line)));
  const go = records.filter((record) => "Action" in record && "Package" in record);
  const pytest = records.filter((record) => "$report_type" in record);
  return [...(go.length > 0 ? [goEvents(go, offset)] : []), ...(pytest.length > 0 ? [pytestLog(pytest, offset)] : [])];
}

function documentReport(document: string, offset: number): JsonTestReport | undefined {
  if (document.includes('"numTotalTests"')) return jestReport(document, offset);
  return document.includes('"exitcode"') ? pytestReport(document, offset) : undefined;
}

export function readJsonTestReports(text: string): JsonTestReport[] {
  const reports: JsonTestReport[] = [];
  let firstEvent: number | undefined;
  let readUpTo = 0;
  for (const { index } of text.includes("{") ? text.matchAll(/^\{\s*"/gm) : []) {
    if (index < readUpTo) continue;
    const document = documentAt(text, index);
    const report = documentReport(document, index);
    readUpTo = index + document.length;
    if (report) reports.push(report);
    else if (/"Action":|"\$report_type":/.test(document)) firstEvent ??= index;
  }
  return firstEvent === undefined ? reports : reports.concat(eventReports(text, firstEvent));
}
