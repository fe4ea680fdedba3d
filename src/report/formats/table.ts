import type { ClaimKind } from "../../model/claim.js";
import type { Chain, Citation, NextCheck, Report, ReportedClaim } from "../../model/report.js";
import { withoutRunnerCommands } from "../../text/inert.js";
import { clipped, counted, sentence } from "../../text/phrases.js";
import { claimsIn, NOT_VERIFIED } from "../groups.js";
import { claimMark, findingMark, findingsWorstFirst, gateMark, STAGE_MARKS } from "./marks.js";
import type { RenderOptions } from "./options.js";
import { assertionOf, GRADES, proseCount, requiredInShort, runOf, shortPlaceOf, sourcesRead } from "./phrases.js";
import { type Cell, type Paragraph, Terminal } from "./terminal.js";

export const LABEL_WIDTH: number = "○ not_observed".length;
const TEXT_COLUMN = LABEL_WIDTH + 4;
/** From this width on, claim and evidence stand side by side. */
const WIDE = 110;
const CLAIM_LENGTH = 180;
const PLACES_SHOWN = 3;

const KIND_NOUNS: Partial<Record<ClaimKind, string>> = {
  change: "change",
  no_change: "no-change claim",
  test: "test claim",
  vcs: "git claim",
};

export function renderTable(report: Report, options: RenderOptions): string {
  const terminal = new Terminal(options);
  const verbose = options.verbose === true;
  const { symbol, tone } = gateMark(report.gate);
  const blocks = [
    terminal.paragraph({ lead: `${symbol} `, text: report.gate.headline, ink: tone }),
    ...claimBlocks(report, terminal, verbose),
    terminal.table(findingRows(report, verbose), [LABEL_WIDTH]),
    [...terminal.table(outlookRows(report), [LABEL_WIDTH]), ...nextCheckLines(report.next_check, terminal)],
    terminal.table(inputRows(report), [LABEL_WIDTH]),
  ];
  const text = blocks.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
  return `${withoutRunnerCommands(text)}\n`;
}

type ClaimRow = [status: Cell, claim: Cell, evidence: Cell];

function claimBlocks(report: Report, terminal: Terminal, verbose: boolean): string[][] {
  const wide = terminal.width >= WIDE;
  const draw = (rows: ClaimRow[]): string[] =>
    wide
      ? terminal.table(rows, [LABEL_WIDTH, Math.floor((terminal.width - TEXT_COLUMN) * 0.4)])
      : terminal.table(
          rows.map(([status, claim, evidence]) => [status, [...claim, ...evidence]]),
          [LABEL_WIDTH],
        );
  const quiet = (text: string): Cell => [{ text, ink: "quiet" }];
  const head: ClaimRow = wide
    ? [quiet("status"), quiet("claim"), quiet("evidence")]
    : [quiet("status"), quiet("claim and evidence"), []];

  const listed = verbose ? claimsIn(report).map((claim): Alike => [claim]) : groupAlike(report);
  const blocks = listed.map((claims, index) =>
    draw([...(index === 0 ? [head] : []), claimRow(report, claims, verbose)]),
  );
  return verbose ? blocks : [...blocks, terminal.table(foldedRows(report), [LABEL_WIDTH])];
}

type Alike = [ReportedClaim, ...ReportedClaim[]];

/** Claims that fall short for the same reason on the same evidence share a row. */
function groupAlike(report: Report): Alike[] {
  const groups = new Map<string, Alike>();
  for (const claim of claimsIn(report, NOT_VERIFIED)) {
    const { reason, stance, fails_gate, explanation, evidence } = claim;
    const key = JSON.stringify([
      reason,
      stance,
      fails_gate,
      explanation,
      evidence.map(({ file, line }) => [file, line]),
    ]);
    const group = groups.get(key);
    if (group) group.push(claim);
    else groups.set(key, [claim]);
  }
  return [...groups.values()];
}

function claimRow(report: Report, claims: Alike, verbose: boolean): ClaimRow {
  const [claim] = claims;
  const { symbol, tone } = claimMark(claim);
  const status: Cell = [{ text: `${symbol} ${claim.status}`, ink: tone }];
  if (claim.contradicted) status.push({ lead: "  ", text: "contradicted", ink: tone });
  if (claim.stance === "disclosed") status.push({ lead: "  ", text: "disclosed", ink: "quiet" });
  if (claim.fails_gate && !claim.contradicted) status.push({ lead: "  ", text: "fails gate", ink: tone });

  const evidence: Cell = [{ text: claim.explanation }, ...sourceLines(report, claim.reason, claim.evidence, verbose)];
  if (claim.chain) evidence.push({ text: `Chain: ${links(claim.chain)}`, ink: "quiet" });
  if (verbose && claim.scope) evidence.push({ text: `Scope: ${claim.scope}`, ink: "quiet" });
  if (verbose && claim.does_not_show) evidence.push({ text: `Does not show: ${claim.does_not_show}`, ink: "quiet" });
  const quotes = claims.map(assertionOf).map((text) => `“${verbose ? text : clipped(text, CLAIM_LENGTH)}”`);
  return [status, [...new Set(quotes)].map((text) => ({ text, ink: "strong" })), evidence];
}

/** The reason or finding code, and where its evidence stands. */
function sourceLines(report: Report, code: string, evidence: Citation[], verbose: boolean): Paragraph[] {
  if (verbose) {
    const cited = evidence.flatMap((citation) => [
      { lead: "- ", text: `${shortPlaceOf(report, citation)}: ${citation.detail}` },
      { lead: "  ", text: runOf(citation) },
    ]);
    return [...cited, { text: `[${code}]`, ink: "quiet" }];
  }
  const places = [...new Set(evidence.map((citation) => shortPlaceOf(report, citation)))];
  const more = places.length > PLACES_SHOWN ? ` and ${places.length - PLACES_SHOWN} more` : "";
  return [{ text: `[${code}] ${places.slice(0, PLACES_SHOWN).join(", ")}${more}`, ink: "quiet" }];
}

function foldedRows(report: Report): Cell[][] {
  const rows: Cell[][] = [];
  const kinds = new Map<ClaimKind, number>();
  for (const { kind } of claimsIn(report, ["verified"])) kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
  if (kinds.size > 0) {
    const sums = [...kinds].map(([kind, count]) => counted(count, KIND_NOUNS[kind] ?? `${kind} claim`));
    rows.push([[{ text: "✓ verified", ink: "good" }], [{ text: sums.join(", ") }]]);
  }
  const prose = claimsIn(report, ["unchecked"]).length;
  if (prose > 0) {
    const text = `${proseCount(prose)} (see --verbose)`;
    rows.push([[{ text: "· not checked", ink: "quiet" }], [{ text, ink: "quiet" }]]);
  }
  return rows;
}

function findingRows(report: Report, verbose: boolean): Cell[][] {
  return findingsWorstFirst(report).map((finding) => {
    const { symbol, tone } = findingMark(finding);
    return [
      [{ text: `${symbol} ${finding.severity}`, ink: tone }],
      [{ text: finding.message }, ...sourceLines(report, finding.code, finding.evidence, verbose)],
    ];
  });
}

function links({ stages }: Chain): string {
  return stages.map(({ stage, status }) => `${stage} ${STAGE_MARKS[status].symbol}`).join(" → ");
}

function outlookRows(report: Report): Cell[][] {
  const { chain, gate } = report;
  const rows: Cell[][] = [[[{ text: "Level", ink: "strong" }], [{ text: report.level }]]];
  const required = requiredInShort(report);
  if (required) rows.push([[{ text: "Required", ink: "strong" }], [{ text: required }]]);
  if (chain.stages.length > 0) rows.push([[{ text: "Chain", ink: "strong" }], [{ text: links(chain) }]]);
  const broken = chain.stages.find(({ stage }) => stage === chain.first_breakpoint);
  if (broken) {
    rows.push([[{ text: "Breakpoint", ink: "strong" }], [{ text: `${broken.stage}: ${broken.observation}` }]]);
  }
  if (gate.would_decide) rows.push([[{ text: "Would decide", ink: "strong" }], [{ text: gate.would_decide }]]);
  return rows;
}

export function nextCheckLines(check: NextCheck | null, terminal: Terminal): string[] {
  if (check === null) return [];
  const grade = `(${GRADES[check.grade]}${check.command && check.cwd ? `, in ${check.cwd}` : ""})`;
  const row = (label: string, text: string): string[] =>
    terminal.table([[[{ text: label, ink: "strong" }], [{ text }]]], [LABEL_WIDTH]);
  return [
    ...row("Next check", `${sentence(check.description)} ${grade}`),
    ...(check.command ? terminal.command(check.command, TEXT_COLUMN) : []),
    ...row("Stop condition", check.stop_condition),
  ];
}

function inputRows(report: Report): Cell[][] {
  const row = (label: string, text: string): Cell[] => [[{ text: label, ink: "quiet" }], [{ text, ink: "quiet" }]];
  return [
    row("Read", sourcesRead(report).join("; ") || "the summary alone"),
    ...report.notes.map((note) => row("Note", note)),
  ];
}
