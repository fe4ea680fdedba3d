import type { TestReport } from "../../model/artifact.js";

export type TestResult = "passed" | "failed" | "skipped";

export function emptyReport(type: TestReport["type"]): TestReport {
  return { type, passed: 0, failed: 0, skipped: 0, complete: false, failures: [], passes: [] };
}

export function record(report: TestReport, name: string, result: TestResult): void {
  report[result]++;
  if (result === "passed") report.passes.push(name);
  if (result === "failed") report.failures.push(name);
}
