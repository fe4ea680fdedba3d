import { SaxesParser } from "saxes";
import type { TestReport } from "../../model/artifact.js";
import { emptyReport, record, type TestResult } from "./test-report.js";

/** Undefined for other XML. saxes never expands a declared entity, nor opens what one points at. */
export function readJunit(xml: string): TestReport | undefined {
  const report = emptyReport("junit");
  let root: string | undefined;
  let depth = 0;
  let current: { name: string; result: TestResult; isTodo?: boolean } | undefined;
  const declared = { failed: 0, tests: 0, depth: 0 };

  const parser = new SaxesParser();
  // Runners write characters that XML forbids. A cut file shows in its root never closing.
  parser.on("error", () => {});
  parser.on("opentag", ({ name, attributes }) => {
    root ??= name;
    depth++;
    if (name === "testcase") {
      const notRun = /^(?:notrun|disabled|skipped)$/.test(attributes.status ?? "");
      current = { name: attributes.name ?? "", result: notRun ? "skipped" : "passed" };
    } else if (name === "failure" || name === "error") {
      if (!current) record(report, attributes.message ?? "an error outside any test", "failed");
      // node:test marks a failing todo both ways, and it does not fail the run.
      else if (current.isTodo) declared.failed--;
      else current.result = "failed";
    } else if (name === "skipped" && current?.result === "passed") {
      current.result = "skipped";
      current.isTodo = attributes.type === "todo";
    } else if (name === "testsuite" || name === "testsuites") {
      const ranAt = zonedTime(attributes.timestamp ?? "");
      if (ranAt) report.ranAt = Math.min(ranAt, report.ranAt ?? ranAt);
      // Outer suites' totals include those of the suites within.
      if (attributes.tests) declared.depth ||= depth;
      if (declared.depth === depth) {
        declared.tests += Number(attributes.tests) || 0;
        declared.failed += (Number(attributes.failures) || 0) + (Number(attributes.errors) || 0);
      }
    }
  });
  parser.on("closetag", ({ name }) => {
    if (--depth === 0) report.complete = true;
    if (name !== "testcase" || !current) return;
    record(report, current.name, current.result);
    current = undefined;
  });
  parser.write(xml);

  if (current?.result === "failed") record(report, current.name, "failed");
  if (depth > 0) report.complete = false;
  // A suite that could not load declares its failure and lists no case for it.
  if (report.failed === 0) report.failed = Math.max(0, declared.failed);
  if (report.passed + report.failed + report.skipped === 0 && declared.tests > 0) report.complete = false;
  return root === "testsuite" || root === "testsuites" ? report : undefined;
}

/** A time with no zone may be off by half a day, which is worse than the file's own time. */
function zonedTime(timestamp: string): number | undefined {
  return /T.{5,20}(?:Z|[+-]\d\d:?\d\d)$/.test(timestamp.slice(0, 64)) ? Date.parse(timestamp) : undefined;
}
