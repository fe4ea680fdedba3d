import { claimMark, findingMark, gateMark, type Mark } from "../report/formats/marks.js";
import type { TerminalStyle } from "../report/formats/options.js";
import { GRADES } from "../report/formats/phrases.js";
import { LABEL_WIDTH, nextCheckLines } from "../report/formats/table.js";
import { type Cell, Terminal } from "../report/formats/terminal.js";
import { inertJson, withoutRunnerCommands } from "../text/inert.js";
import { markdownCode, markdownFence, markdownText } from "../text/markdown.js";
import { clipped, counted, sentence } from "../text/phrases.js";
import { listed } from "../verdicts/citations.js";
import { PART_NAMES } from "./catalogue.js";
import type { Handoff } from "./model.js";

export type HandoffFormat = "table" | "markdown" | "json";

interface Problem extends Mark {
  label: string;
  text: string;
  code: string;
  line?: number;
}

function problemsOf({ claims, findings }: Handoff): Problem[] {
  const told = new Set(findings.filter(({ code }) => code.startsWith("row_")).map(({ line }) => line));
  const ofClaims = claims
    .filter((claim) => claim.fails_gate && !claim.stale && !told.has(claim.line))
    .map((claim) => ({
      ...claimMark({ ...claim, span: { start: 0, end: 0 } }),
      label: claim.contradicted ? "contradicted" : claim.status,
      text: `“${clipped(claim.text, 120)}”: ${claim.explanation}`,
      code: claim.reason,
      line: claim.line,
    }));
  const ofFindings = findings.map((finding) => ({
    ...findingMark(finding),
    ...finding,
    label: finding.severity,
    text: finding.message,
  }));
  return ["bad", "warn", "quiet"].flatMap((tone) =>
    [...ofClaims, ...ofFindings].filter((problem) => problem.tone === tone),
  );
}

function tally(standings: string[]): string {
  return [...new Set(standings)]
    .map((own) => `${standings.filter((other) => other === own).length} ${own.replace("_", " ")}`)
    .join(", ");
}

function overviewOf(review: Handoff): [label: string, text: string][] {
  const { sections, claims, rows, evidence_files: files, since, cards, gate, notes } = review;
  const changed = since?.changes.map(({ path }) => path) ?? [];
  const asserted = claims.filter(({ stance, reason }) => stance === "asserted" && reason !== "nothing_to_look_for");
  const entries: [string, string | undefined][] = [
    [
      "Sections",
      sections.map(({ name, status }) => `${PART_NAMES[name]} ${status === "present" ? "✓" : "✗"}`).join(", "),
    ],
    [
      "Claims",
      tally(
        asserted.map(({ stale, contradicted, status }) => (stale ? "stale" : contradicted ? "contradicted" : status)),
      ),
    ],
    ["Table rows", tally(rows.map(({ standing }) => standing))],
    ["Evidence", tally(files.map(({ status }) => status))],
    ["Cards", tally(cards.map(({ consistent }) => (consistent ? "consistent" : "inconsistent")))],
    [
      "Changed since",
      since
        ? `${since.commit?.slice(0, 7) ?? "the note"}: ${changed.length > 0 ? `${counted(changed.length, "file")}, ${listed(changed, 5)}` : "nothing"}`
        : undefined,
    ],
    ["Would decide", gate.would_decide],
    ...notes.map((note): [string, string] => ["Note", note]),
  ];
  return entries.flatMap(([label, text]) => (text ? [[label, text]] : []));
}

function asTable(review: Handoff, style: TerminalStyle): string[][] {
  const terminal = new Terminal(style);
  const { symbol, tone } = gateMark({ ...review.gate, work_unfinished: false });
  const problemRow = (problem: Problem): Cell[] => [
    [{ text: `${problem.symbol} ${problem.label}`, ink: problem.tone }],
    [
      { text: problem.text },
      { text: `[${problem.code}]${problem.line ? ` ${review.note.source}:${problem.line}` : ""}`, ink: "quiet" },
    ],
  ];
  return [
    terminal.paragraph({ lead: `${symbol} `, text: review.gate.headline, ink: tone }),
    terminal.table(problemsOf(review).map(problemRow), [LABEL_WIDTH]),
    [
      ...terminal.table(
        overviewOf(review).map(([label, text]) => [[{ text: label, ink: "strong" }], [{ text }]]),
        [LABEL_WIDTH],
      ),
      ...nextCheckLines(review.next_check, terminal),
    ],
  ];
}

function asMarkdown(review: Handoff): string[][] {
  const { gate, next_check: next } = review;
  const problems = problemsOf(review).map(
    ({ label, code, text, line }) =>
      `- **${label}** ${markdownCode(code)}${line ? `, line ${line}` : ""}: ${markdownText(text)}`,
  );
  return [
    ["# Handoff review"],
    [`${gateMark({ ...gate, work_unfinished: false }).symbol} ${markdownText(gate.headline)}`],
    overviewOf(review).map(([label, text]) => `- ${label}: ${markdownText(text)}`),
    ...(problems.length > 0 ? [["## Problems"], problems] : []),
    ...(next
      ? [
          ["## Next safe check"],
          [`${markdownText(sentence(next.description))} (${GRADES[next.grade]}) ${markdownText(next.stop_condition)}`],
          next.command ? [markdownFence(next.command, "sh")] : [],
        ]
      : []),
  ];
}

export function renderHandoff(review: Handoff, format: HandoffFormat, style: TerminalStyle): string {
  if (format === "json") return inertJson(review);
  const blocks = format === "markdown" ? asMarkdown(review) : asTable(review, style);
  return `${withoutRunnerCommands(blocks.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n"))}\n`;
}
