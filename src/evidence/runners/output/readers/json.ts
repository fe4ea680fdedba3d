import { type JsonTestReport, readJsonTestReports } from "../../../../text/json-test-reports.js";
import type { Language, RunnerReport } from "../../types.js";
import { testCounts } from "../tally.js";

const LANGUAGES: Record<JsonTestReport["tool"], Language> = {
  jest: "js",
  vitest: "js",
  "go test": "go",
  pytest: "python",
};
const QUOTED_CHARACTERS = 120;

function resultOf({ hasFailed, failed, passed, complete }: JsonTestReport): RunnerReport["result"] {
  if (hasFailed || failed > 0) return "failed";
  if (!complete) return "unfinished";
  return passed > 0 ? "passed" : "no_tests";
}

/** What the runners' JSON reporters printed. */
export function jsonReports(output: string): RunnerReport[] {
  return readJsonTestReports(output).map((report) => {
    const { tool, passed, failed, skipped, failures, passes, parts, offset } = report;
    return {
      tool,
      kind: "test",
      result: resultOf(report),
      counts: testCounts({ passed, failed, skipped }),
      parts: parts.map((part) => ({ ...part, counts: {} })),
      failures,
      passes,
      closingLine: output.slice(offset, offset + QUOTED_CHARACTERS),
      lineIndex: output.slice(0, offset).split("\n").length - 1,
      ...(tool === "go test" && { failuresApart: true }),
      languages: [LANGUAGES[tool]],
    };
  });
}
