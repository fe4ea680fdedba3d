import { AFTER_READING } from "../../model/catalogue.js";
import type { Finding, NextCheck, Report } from "../../model/report.js";
import { withoutRunnerCommands } from "../../text/inert.js";
import { counted, sentence } from "../../text/phrases.js";
import { type Alike, alike, claimsIn, type Group, PROBLEMS, uncheckedStatements } from "../groups.js";
import { findingMark, findingsWorstFirst, gateMark, headlineMark, REQUEST_MARKS } from "./marks.js";
import type { RenderOptions } from "./options.js";
import {
  adviceOnFindings,
  assertionOf,
  levelInWords,
  requestState,
  requiredInShort,
  sourcesRead,
  stagesInShort,
  stillOpen,
  whereItStopped,
} from "./phrases.js";
import { type ClaimRow, claimRow, findingRow, kindsInShort, quoted } from "./table-claims.js";
import { type Cell, type Ink, type Paragraph, Terminal } from "./terminal.js";

export const LABEL_WIDTH: number = "○ not_observed".length;
const TEXT_COLUMN = LABEL_WIDTH + 4;
/** From this width on, claim and evidence stand side by side. */
const WIDE = 110;
/** Of the claims that are not verified and fail no gate, this many get a row. The rest are counted. */
const MINOR_ROWS = 3;

const row = (label: string, ink: Ink, text: string | Paragraph[]): Cell[] => [
  [{ text: label, ink }],
  typeof text === "string" ? [{ text, ink: ink === "quiet" ? ink : undefined }] : text,
];

/** Problems come first and the next step right after them, so that both are on the first screen. */
export function renderTable(report: Report, options: RenderOptions): string {
  const terminal = new Terminal(options);
  const verbose = options.verbose === true;
  const { symbol, tone } = headlineMark(report);
  const table = (rows: Cell[][]): string[] => terminal.table(rows, [LABEL_WIDTH]);
  const rowsOf = (groups: readonly Group[]): Alike[] =>
    verbose ? claimsIn(report, groups).map((claim) => [claim]) : alike(claimsIn(report, groups));
  const drawClaims = claimDrawer(report, terminal, verbose);
  const findings = findingsWorstFirst(report);
  const isNote = (finding: Finding): boolean => findingMark(finding).tone === "quiet";
  const findingRows = (list: Finding[]): Cell[][] => list.map((finding) => findingRow(report, finding, verbose));
  const advice = adviceOnFindings(report);
  const minor = rowsOf(verbose ? ["partial", "admitted", "undecided", "verified"] : ["partial", "undecided"]);
  const listed = verbose ? minor : mostTelling(minor);

  const blocks = [
    terminal.paragraph({ lead: `${symbol} `, text: report.gate.headline, ink: tone }),
    ...drawClaims(rowsOf([...PROBLEMS, "not_found"])),
    table(findingRows(findings.filter((finding) => !isNote(finding)))),
    table(advice ? [row("What to do", "strong", advice)] : []),
    hasProblem(report) ? nextLines(report, terminal) : [],
    table([...requestRows(report), ...openRows(report, verbose)]),
    ...drawClaims(listed),
    table([
      ...countedRows(
        report,
        minor.filter((claims) => !listed.includes(claims)),
        verbose,
      ),
      ...findingRows(findings.filter(isNote)),
    ]),
    hasProblem(report) ? [] : nextLines(report, terminal),
    table(closingRows(report, verbose)),
  ];
  const text = blocks.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
  return `${withoutRunnerCommands(text)}\n`;
}

const hasProblem = (report: Report): boolean =>
  gateMark(report.gate).tone !== "good" || claimsIn(report, ["not_found"]).length > 0;

/** A figure, a fix or a run that is only partly shown matters more than the wording of a change. */
function mostTelling(rows: Alike[]): Alike[] {
  const ranked = rows.toSorted(([a], [b]) => Number(a.kind === "change") - Number(b.kind === "change"));
  return rows.filter((claims) => ranked.indexOf(claims) < MINOR_ROWS);
}

/** The heads of the columns stand over the first claim that is drawn. */
function claimDrawer(report: Report, terminal: Terminal, verbose: boolean): (rows: Alike[]) => string[][] {
  const wide = terminal.width >= WIDE;
  const quiet = (text: string): Cell => [{ text, ink: "quiet" }];
  const heads: ClaimRow[] = [
    wide ? [quiet("status"), quiet("claim"), quiet("evidence")] : [quiet("status"), quiet("claim and evidence"), []],
  ];
  const draw = (rows: ClaimRow[]): string[] =>
    wide
      ? terminal.table(rows, [LABEL_WIDTH, Math.floor((terminal.width - TEXT_COLUMN) * 0.4)])
      : terminal.table(
          rows.map(([status, claim, evidence]) => [status, [...claim, ...evidence]]),
          [LABEL_WIDTH],
        );
  return (rows) => rows.map((claims) => draw([...heads.splice(0), claimRow(report, claims, verbose)]));
}

function requestRows({ request = [] }: Report): Cell[][] {
  const items = request.map((item): Paragraph => {
    const { text, status } = item;
    const { symbol, tone } = REQUEST_MARKS[status];
    return { lead: `${symbol} `, text: status === "done" ? text : `${text} (${requestState(item)})`, ink: tone };
  });
  return items.length > 0 ? [row("Asked for", "strong", items)] : [];
}

function openRows(report: Report, verbose: boolean): Cell[][] {
  // With --verbose, each admission has a row of its own.
  const open = stillOpen(report).filter((each) => !verbose || !("status" in each));
  return open.length > 0 ? [row("! still open", "warn", quoted(open.map(assertionOf), verbose))] : [];
}

function countedRows(report: Report, unlisted: Alike[], verbose: boolean): Cell[][] {
  const rest = { claims: unlisted.flat() };
  const [partial, undecided] = [claimsIn(rest, ["partial"]), claimsIn(rest, ["undecided"])];
  const verified = verbose ? [] : claimsIn(report, ["verified"]);
  const unchecked = uncheckedStatements(report).map(assertionOf);
  const inShort = `${counted(unchecked.length, "statement")} (-v lists ${unchecked.length === 1 ? "it" : "them"})`;
  return [
    ...(partial.length > 0 ? [row("◐ partial", "warn", `also ${kindsInShort(partial)} (-v lists them)`)] : []),
    ...(undecided.length > 0 ? [row("? unverified", "quiet", `also ${kindsInShort(undecided)} (-v lists them)`)] : []),
    ...(verified.length > 0 ? [row("✓ verified", "good", kindsInShort(verified))] : []),
    ...(unchecked.length > 0 ? [row("· not checked", "quiet", verbose ? quoted(unchecked, true) : inShort)] : []),
  ];
}

function nextLines({ gate, next_check: check }: Report, terminal: Terminal): string[] {
  const needed = gate.would_decide ? [row("To decide", "strong", `Provide ${sentence(gate.would_decide)}`)] : [];
  // Without a command, the next check of an undecided audit only asks for the same input again.
  return [
    ...terminal.table(needed, [LABEL_WIDTH]),
    ...nextCheckLines(gate.would_decide && !check?.command ? null : check, terminal),
  ];
}

/** A description may go on to a step that changes something, so these speak only of the command. */
const SAFETY: Record<NextCheck["grade"], string> = {
  read_only: "the command below only reads",
  local_rerun: "safe to run",
  needs_confirmation: "ask first, as it may change something",
};

export function nextCheckLines(check: NextCheck | null, terminal: Terminal): string[] {
  if (check === null) return [];
  const where = check.command && check.cwd ? `, in ${check.cwd}` : "";
  const grade = check.command || check.grade === "needs_confirmation" ? ` (${SAFETY[check.grade]}${where})` : "";
  const draw = (label: string, text: string): string[] => terminal.table([row(label, "strong", text)], [LABEL_WIDTH]);
  return [
    ...draw("Next check", sentence(`${check.description.replace(/\.$/, "")}${grade}`)),
    ...(check.command ? terminal.command(check.command, TEXT_COLUMN) : []),
    ...(check.stop_condition === AFTER_READING ? [] : draw("When to stop", check.stop_condition)),
  ];
}

function closingRows(report: Report, verbose: boolean): Cell[][] {
  const { chain } = report;
  const required = requiredInShort(report);
  const stop = whereItStopped(chain);
  return [
    ...(stop?.hasFailed ? [row("Failed at", "strong", stop.stage)] : []),
    ...(required ? [row("Required", "strong", required)] : []),
    ...(verbose && chain.stages.length > 1 ? [row("Stages", "quiet", stagesInShort(chain))] : []),
    row("Level", "quiet", levelInWords(report)),
    row("Read", "quiet", sourcesRead(report).join("; ") || "only the summary"),
    ...report.notes.map((note) => row("Note", "quiet", note)),
  ];
}
