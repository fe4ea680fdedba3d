import type { TerminalStyle } from "../report/formats/options.js";
import { type Cell, type Paragraph, Terminal } from "../report/formats/terminal.js";
import { withoutRunnerCommands } from "../text/inert.js";
import { describeRequirement } from "../verdicts/requirements/index.js";
import { isRunOpen } from "./index.js";
import type { Recheck } from "./model.js";

const LABEL_WIDTH = "· not needed".length;

function row(check: Recheck["checks"][number], withOutput: boolean): Cell[] {
  const name: Paragraph = { text: check.name, ink: "strong" };
  if (!check.ran && (check.status === "not_called_for" || (check.production && check.status !== "met"))) {
    const why = check.production ? "for production only; --all runs it" : "the change does not call for it";
    return [[{ text: "· not needed", ink: "quiet" }], [name, { text: why, ink: "quiet" }]];
  }
  const isMet = !isRunOpen(check) && check.missing_changes.length === 0;
  const output = withOutput && isRunOpen(check) ? (check.evidence[0]?.excerpt?.split("\n") ?? []) : [];
  return [
    [isMet ? { text: "✓ met", ink: "good" } : { text: "✗ not met", ink: "bad" }],
    [name, { text: describeRequirement(check) }, ...output.map((text) => ({ text, lead: "| " }))],
  ];
}

/** `withOutput` adds the end of each failure's output, for a reader who did not see it go by. */
export function renderRecheck(result: Recheck, style: TerminalStyle, withOutput = false): string {
  const terminal = new Terminal(style);
  const rows = result.outcome === "inconclusive" ? [] : result.checks.map((check) => row(check, withOutput));
  const isPassed = result.outcome === "passed";
  const isWhole = isPassed && result.checks.every((check) => check.production || check.status !== "unmet");
  const isFailed = !isPassed && result.outcome !== "inconclusive";
  const lead = isWhole ? "✓ " : isPassed ? "! " : isFailed ? "✗ " : "? ";
  const lines = [
    ...terminal.paragraph({ lead, text: result.headline, ink: isWhole ? "good" : isFailed ? "bad" : "warn" }),
    "",
    ...(rows.length > 0 ? terminal.table(rows, [LABEL_WIDTH]) : []),
  ];
  return `${withoutRunnerCommands(lines.join("\n").trimEnd())}\n`;
}
