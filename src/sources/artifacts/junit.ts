import { SaxesParser } from "saxes";
import type { TestReport } from "../../model/artifact.js";
import { emptyReport, record, type TestResult } from "./test-report.js";

/** Undefined for other XML. saxes never expands a declared entity, nor opens what one points at. */
export function readJunit(xml: string): TestReport | undefined {
  const reader = new JunitReader();
  const parser = new SaxesParser();
  // Runners write characters that XML forbids. A cut file shows in its root never closing.
  parser.on("error", () => {});
  parser.on("opentag", ({ name, attributes }) => reader.open(name, attributes));
  parser.on("closetag", ({ name }) => reader.close(name));
  parser.write(xml);
  return reader.finish();
}

type Attributes = Record<string, string | undefined>;

/** CTest fails a run for a test that it could not start, and yet files that test under skipped. */
const COULD_NOT_START = /^(?:Unable to find executable|Required Files Missing|Fixture dependency failed)/;

class JunitReader {
  private readonly report = emptyReport("junit");
  private readonly declared = { failed: 0, tests: 0, depth: 0 };
  private root: string | undefined;
  private depth = 0;
  private current: { name: string; result: TestResult; isTodo?: boolean } | undefined;
  private wasAborted = false;

  open(tag: string, attributes: Attributes): void {
    this.root ??= tag;
    this.depth++;
    if (tag === "testcase") this.openCase(attributes);
    else if (tag === "failure" || tag === "error") this.fail(attributes);
    else if (tag === "skipped") this.skip(attributes);
    else if (tag === "testsuite" || tag === "testsuites") this.openSuite(attributes);
  }

  close(tag: string): void {
    if (--this.depth === 0) this.report.complete = true;
    if (tag !== "testcase" || !this.current) return;
    record(this.report, this.current.name, this.current.result);
    this.current = undefined;
  }

  finish(): TestReport | undefined {
    const { report, current, declared } = this;
    if (current?.result === "failed") record(report, current.name, "failed");
    // A suite that could not load declares its failure and lists no case for it.
    if (report.failed === 0) report.failed = Math.max(0, declared.failed);
    const listsNone = report.passed + report.failed + report.skipped === 0 && declared.tests > 0;
    if (this.depth > 0 || this.wasAborted || listsNone) report.complete = false;
    return this.root === "testsuite" || this.root === "testsuites" ? report : undefined;
  }

  private openCase({ name, classname, status = "" }: Attributes): void {
    // pytest leaves a case with no name for the test at which it was aborted.
    if (name === undefined && classname === undefined) this.wasAborted = true;
    else
      this.current = { name: name ?? "", result: /^(?:notrun|disabled|skipped)$/.test(status) ? "skipped" : "passed" };
  }

  private fail({ message = "an error outside any test" }: Attributes): void {
    if (!this.current) record(this.report, message, "failed");
    // node:test marks a failing todo both ways, and it does not fail the run.
    else if (this.current.isTodo) this.declared.failed--;
    else this.current.result = "failed";
  }

  private skip({ type, message = "" }: Attributes): void {
    if (!this.current || this.current.result === "failed") return;
    this.current.result = COULD_NOT_START.test(message) ? "failed" : "skipped";
    this.current.isTodo = type === "todo";
  }

  private openSuite({ timestamp = "", tests, failures, errors }: Attributes): void {
    const { report, declared } = this;
    const ranAt = zonedTime(timestamp);
    if (ranAt) report.ranAt = Math.min(ranAt, report.ranAt ?? ranAt);
    // Outer suites' totals include those of the suites within.
    if (tests) declared.depth ||= this.depth;
    if (declared.depth !== this.depth) return;
    declared.tests += Number(tests) || 0;
    declared.failed += (Number(failures) || 0) + (Number(errors) || 0);
  }
}

/** A time with no zone may be off by half a day, which is worse than the file's own time. */
function zonedTime(timestamp: string): number | undefined {
  return /T.{5,20}(?:Z|[+-]\d\d:?\d\d)$/.test(timestamp.slice(0, 64)) ? Date.parse(timestamp) : undefined;
}
