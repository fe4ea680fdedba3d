import type { TerminalStyle } from "../report/formats/options.js";
import { type Paragraph, Terminal } from "../report/formats/terminal.js";
import { withoutRunnerCommands } from "../text/inert.js";
import { sentence } from "../text/phrases.js";
import type { ProveReport } from "./model.js";
import { TRIAL_TITLES } from "./trials.js";

const MOST_NAMES = 20;
const WHY_BROKEN =
  ". In a copy, the changed files were replaced with text that can't be loaded. This run should fail, which shows that the tests use those files";
const BLANK: Paragraph = { text: "" };

function section(title: string, items: string[], lead = "  - "): Paragraph[] {
  if (items.length === 0) return [];
  return [BLANK, { text: title, ink: "strong" }, ...items.map((text) => ({ text, lead }))];
}

const shown = (names: string[]): string[] =>
  names.length > MOST_NAMES ? [...names.slice(0, MOST_NAMES), `and ${names.length - MOST_NAMES} more`] : names;

export function renderProof(report: ProveReport, style: TerminalStyle): string {
  const { outcome, result, runs } = report;
  const isWhole = outcome === "passed" && report.failed_on !== "missing_name";
  const [lead, ink] = isWhole
    ? ["✓ ", "good" as const]
    : outcome === "failed"
      ? ["✗ ", "bad" as const]
      : [outcome === "passed" ? "! " : "? ", "warn" as const];
  const telling =
    result === "fails_now" || result === "cannot_tell"
      ? runs.slice(0, 2).findLast(({ exit_code }) => exit_code)
      : undefined;
  const paragraphs: Paragraph[] = [
    { lead, ink, text: sentence(report.headline) },
    ...section("Fail on the old code and pass now:", shown(report.tests)),
    ...section(
      "Pass only because they were edited or removed. As they were, they fail on the present code:",
      shown(report.edited_to_pass),
    ),
    ...section(
      `Runs of ${report.command}:`,
      runs.map(({ name, detail }) => `${TRIAL_TITLES[name]} ${detail}${name === "broken_code" ? WHY_BROKEN : ""}`),
    ),
    ...section(
      `The end of the output of ${TRIAL_TITLES[telling?.name ?? "present_code"]}:`,
      telling?.excerpt ? telling.excerpt.split("\n") : [],
      "  | ",
    ),
    ...report.notes.flatMap((text): Paragraph[] => [BLANK, { text, ink: "quiet" }]),
  ];
  const terminal = new Terminal(style);
  return `${withoutRunnerCommands(paragraphs.flatMap((one) => (one === BLANK ? "" : terminal.paragraph(one))).join("\n"))}\n`;
}
