import type { TestReport } from "../../model/artifact.js";

import { readJsonTestReports } from "../../text/json-test-reports.js";

export type TestResult = "passed" | "failed" | "skipped";

export function emptyReport(type: TestReport["type"]): TestReport {
  return { type, passed: 0, failed: 0, skipped: 0, complete: false, failures: [], passes: [] };
}

export function readJsonReport(text: string): TestReport | undefined {
  const [report] = readJsonTestReports(text);
  if (!report) return undefined;
  const { passed, skipped, complete, passes } = report;
  const failed = Math.max(report.failed, Number(report.hasFailed));
  return { type: "json", passed, failed, skipped, complete, passes, failures: report.failures.map(({ name }) => name) };
}

export function record(report: TestReport, name: string, result: TestResult): void {
  report[result]++;
  if (result === "passed") report.passes.push(name);
  if (result === "failed") report.failures.push(name);
}
