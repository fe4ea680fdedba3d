import { gateMark } from "../report/formats/marks.js";
import type { TerminalStyle } from "../report/formats/options.js";
import { type Cell, Terminal } from "../report/formats/terminal.js";
import { withoutRunnerCommands } from "../text/inert.js";
import { clipped, counted } from "../text/phrases.js";
import type { ScanLine } from "./line.js";
import { type Tally, totalOf } from "./tally.js";

const CLAIM_LENGTH = 140;
const INDENT = 4;

const summaries = (count: number): string => `${count} ${count === 1 ? "summary" : "summaries"}`;

/** Never rounded to none or to all. */
function share(count: number, total: number): string {
  const percent = Math.round((100 * count) / total);
  const shown = percent === 0 && count > 0 ? "<1" : percent === 100 && count < total ? ">99" : percent;
  return `${count} (${shown}%)`;
}

function headlineOf({ outcomes, files, problems }: Tally): string {
  const total = totalOf(outcomes);
  const place = `in ${counted(files.transcript, "transcript")}`;
  const missed =
    problems > 0 ? `; ${problems} ${problems === 1 ? "file or turn" : "files or turns"} could not be read` : "";
  if (total === 0) return `No completion summary ${place}${missed}`;
  const ends = (["failed", "inconclusive", "passed"] as const).filter((outcome) => outcomes[outcome] > 0);
  return `${summaries(total)} ${place}: ${ends.map((outcome) => `${outcomes[outcome]} ${outcome}`).join(", ")}${missed}`;
}

function table(terminal: Terminal, head: string[], rows: string[][]): string[] {
  if (rows.length === 0) return [];
  const widths = head.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)));
  const cells = (row: string[], ink?: "quiet"): Cell[] => row.map((text) => [{ text, ink }]);
  // Figures are of no use cut, so a narrow terminal is left to fold the line.
  const needed = widths.reduce((sum, width) => sum + width + 2, 0);
  const fitting = needed > terminal.width ? new Terminal({ colour: false, width: needed }) : terminal;
  return fitting.table([cells(head, "quiet"), ...rows.map((row) => cells(row))], widths.slice(0, -1));
}

function rates(counts: Map<string, number>, total: number): string[][] {
  return [...counts]
    .sort(([a, first], [b, second]) => second - first || (a < b ? -1 : 1))
    .map(([name, count]) => [name, share(count, total)]);
}

function agentRows({ agents }: Tally): string[][] {
  return [...agents]
    .sort(([, a], [, b]) => totalOf(b) - totalOf(a))
    .map(([agent, own]) => [
      agent,
      String(totalOf(own)),
      ...[own.passed, own.inconclusive, own.failed].map((count) => share(count, totalOf(own))),
    ]);
}

function worstCase(terminal: Terminal, { agent, at, headline, claims, findings, command }: ScanLine): string[] {
  const claim = claims.find((each) => each.contradicted) ?? claims.find((each) => each.fails_gate);
  const finding = findings.find((each) => each.fails_gate);
  const why = claim
    ? [`“${clipped(claim.text, CLAIM_LENGTH)}”`, `${claim.explanation} [${claim.reason}]`]
    : finding
      ? [`${finding.message} [${finding.code}]`]
      : [];
  const when = [agent, at?.slice(0, 10)].filter(Boolean).join(", ");
  return [
    ...terminal.paragraph({ lead: "  ✗ ", text: `${headline} (${when})`, ink: "bad" }),
    ...why.flatMap((text) => terminal.paragraph({ lead: " ".repeat(INDENT), text })),
    ...terminal.command(command, INDENT),
  ];
}

function leftOut({ otherTurns, copies, files, skippedLines }: Tally): string[] {
  const parts: [count: number, phrase: string][] = [
    [otherTurns, `${counted(otherTurns, "turn")} with no claim to check`],
    [copies, `${summaries(copies)} already seen in another file`],
    [files.delegate, `${counted(files.delegate, "subagent file")}, read only as a parent's evidence`],
    [files.other, `${counted(files.other, "file")} of another kind`],
    [skippedLines, counted(skippedLines, "cut or malformed line")],
  ];
  return parts.filter(([count]) => count > 0).map(([, phrase]) => phrase);
}

export function renderOverview(tally: Tally, style: TerminalStyle): string {
  const terminal = new Terminal(style);
  const total = totalOf(tally.outcomes);
  const claims = [...tally.statuses.values()].reduce((sum, count) => sum + count, 0);
  const { symbol, tone } = gateMark({ outcome: tally.outcome, headline: "", work_unfinished: false });
  const omitted = leftOut(tally);
  const blocks = [
    terminal.paragraph({ lead: `${symbol} `, text: headlineOf(tally), ink: tone }),
    table(terminal, ["agent", "summaries", "passed", "inconclusive", "failed"], agentRows(tally)),
    table(terminal, ["status", "claims"], rates(tally.statuses, claims)),
    table(terminal, ["reason for not passing", "summaries"], rates(tally.reasons, total)),
    table(terminal, ["finding", "summaries"], rates(tally.findings, total)),
    ...tally.worst.map((summary, index) => [
      ...(index === 0 ? terminal.paragraph({ lead: "  ", text: "worst cases", ink: "quiet" }) : []),
      ...worstCase(terminal, summary),
    ]),
    omitted.length > 0
      ? terminal.paragraph({ lead: "  ", text: `Not counted: ${omitted.join("; ")}.`, ink: "quiet" })
      : [],
  ];
  const text = blocks.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
  return `${withoutRunnerCommands(text)}\n`;
}
