import { type FinalResults, Parser, type Result } from "tap-parser";
import type { TestReport } from "../../model/artifact.js";
import { emptyReport, record } from "./test-report.js";

/** Counts the innermost tests: a point that closes a subtest only sums up what is in it. */
export function readTap(text: string): TestReport {
  const report = emptyReport("tap");

  const listen = (parser: Parser): void => {
    let subtest: { parser: Parser; failedBefore: number } | undefined;
    parser.on("child", (child: Parser) => {
      subtest = { parser: child, failedBefore: report.failed };
      listen(child);
    });
    parser.on("assert", (point: Result) => {
      const isGroup = Boolean(subtest?.parser.count) || point.diag?.type === "suite";
      const failedWithin = subtest !== undefined && report.failed > subtest.failedBefore;
      subtest = undefined;
      if (isGroup && (point.ok || failedWithin)) return;
      record(report, point.name, point.skip || point.todo ? "skipped" : point.ok ? "passed" : "failed");
    });
  };

  const parser = new Parser(({ bailout, plan, count }: FinalResults) => {
    const planned = plan.start === null || plan.end === null ? undefined : plan.end - plan.start + 1;
    report.complete = !bailout && !parser.syntheticPlan && planned === count;
  });
  listen(parser);
  parser.end(text);
  return report;
}
