import { InputError } from "../../input-error.js";
import { maskSecrets } from "../../text/secrets.js";
import { checkSummary } from "../limits.js";
import { type WrittenCard, wholeOfCard, writtenCards } from "./cards.js";
import { claimRows, type Row } from "./claim-table.js";
import { isCommitLabel, type NamedCommit, namedCommits } from "./commits.js";
import { type EvidenceName, evidenceNames } from "./evidence-names.js";
import { type NoteLine, type NoteTable, readOutline } from "./outline.js";

/** What a handoff note says, before any of it is checked. */
export interface Note {
  lines: NoteLine[];
  /** Those that are neither claim tables nor cards. */
  tables: NoteTable[];
  rows: Row[];
  cards: WrittenCard[];
  commits: NamedCommit[];
  evidence: EvidenceName[];
  /** `claim-audit` wrote it, so that its claims were audited then. */
  isDeliveryNote: boolean;
  isPractice: boolean;
  /** The note line for line, less what is no claim of its author's, with each verified row as a bullet. */
  claimText: string;
}

/** What a delivery note's template puts before a quoted claim, a finding, a limit or a file. */
const GENERATED_ITEM = /^\s*- (?:\*\*[^*]+\*\* \(claim \d+\): |\*\*[^*]+\*\*.*(?:“|\)\.?$|` ?: )|“)/;

function writtenByHand(line: NoteLine): boolean {
  const isOpenToClaims = line.topics.includes("completed") && line.under?.text === "Completed work";
  return isOpenToClaims && !GENERATED_ITEM.test(line.text) && !line.text.startsWith("Nothing that the evidence");
}

export function readNote(text: string, source: string): Note {
  if (/^(?:\s*\{".*\}[ \t]*(?:\n|$)){2}/.test(text.slice(0, 100_000)))
    throw new InputError(
      source,
      "it is a log or transcript, not a note",
      "name the note, and give this with --log or --transcript",
    );
  checkSummary(text, source);
  const outline = readOutline(maskSecrets(text).split("\n"));
  const { lines } = outline;
  const cards = writtenCards(outline);
  const cardLines = cards.map((card) => wholeOfCard(card, lines));
  const tables = outline.tables.map((table) => ({ table, rows: claimRows(table) }));
  const all = tables.flatMap(({ rows }) => rows ?? []);
  // A check that a claim cites is listed again among the checks.
  const rows = all.filter(
    (row) =>
      !(
        row.reason &&
        row.scope === "" &&
        all.some(
          (other) =>
            other.scope !== "" &&
            other.reason === row.reason &&
            other.observation.startsWith(row.observation.split("`: ")[0] ?? ""),
        )
      ),
  );
  const isDeliveryNote =
    all.some((row) => row.reason) ||
    (lines[0]?.text === "# Delivery note" && /^- Gate: (?:passed|failed|inconclusive)\s*$/m.test(text));

  const claimLines = lines.map((line) =>
    (isDeliveryNote && !writtenByHand(line)) || isCommitLabel(line.text) ? "" : line.text,
  );
  for (const { line, end } of cardLines) claimLines.fill("", line - 1, end);
  for (const { table } of tables.filter(({ rows }) => rows))
    claimLines.fill("", table.line - 1, table.line + 1 + table.rows.length);
  for (const row of rows)
    if (row.declared === "verified" && !row.reason) claimLines[row.line - 1] = `- ${row.assertion}`;

  const isInCard = (number: number): boolean => cardLines.some(({ line, end }) => line <= number && number <= end);
  const own = lines.filter(({ number }) => !isInCard(number));
  return {
    lines,
    tables: tables.flatMap(({ table, rows }) => (rows || isInCard(table.line) ? [] : table)),
    rows,
    cards,
    commits: namedCommits(isDeliveryNote ? own.filter((line) => /^\W*(?:base|head)\b/i.test(line.text)) : own),
    evidence: evidenceNames(isDeliveryNote ? own.filter(({ topics }) => topics.includes("evidence")) : own, rows),
    isDeliveryNote,
    isPractice: isDeliveryNote && /^- Level: practice\s*$/m.test(text),
    claimText: claimLines.join("\n"),
  };
}
