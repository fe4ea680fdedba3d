/** The table's rows for claims and findings. */
import type { ClaimKind } from "../../model/claim.js";
import type { Citation, Finding, Report, ReportedClaim } from "../../model/report.js";
import { clipped, counted } from "../../text/phrases.js";
import type { Alike } from "../groups.js";
import { claimMark, findingMark } from "./marks.js";
import { assertionOf, runOf, shortPlaceOf, stagesInShort } from "./phrases.js";
import type { Cell, Paragraph } from "./terminal.js";

export type ClaimRow = [status: Cell, claim: Cell, evidence: Cell];

const CLAIM_LENGTH = 180;
const PLACES_SHOWN = 3;
const QUOTES_SHOWN = 5;

const KIND_NOUNS: Partial<Record<ClaimKind, string>> = {
  change: "change",
  no_change: "no-change claim",
  vcs: "git claim",
  typecheck: "type check claim",
  user_value: "claim about users",
};

/** "2 changes, 1 test claim". */
export function kindsInShort(claims: ReportedClaim[]): string {
  const kinds = new Map<ClaimKind, number>();
  for (const { kind } of claims) kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
  return [...kinds].map(([kind, count]) => counted(count, KIND_NOUNS[kind] ?? `${kind} claim`)).join(", ");
}

export function quoted(texts: string[], verbose: boolean): Paragraph[] {
  const distinct = [...new Set(texts)];
  const shown = verbose ? distinct : distinct.slice(0, QUOTES_SHOWN).map((text) => clipped(text, CLAIM_LENGTH));
  const more: Paragraph[] =
    distinct.length > shown.length
      ? [{ text: `and ${distinct.length - shown.length} more (-v lists them)`, ink: "quiet" }]
      : [];
  return [...shown.map((text) => ({ text: `“${text}”` })), ...more];
}

/** The reason or finding code, and where its evidence is. */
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

export function claimRow(report: Report, claims: Alike, verbose: boolean): ClaimRow {
  const [claim] = claims;
  const { symbol, tone } = claimMark(claim);
  const status: Cell = [{ text: `${symbol} ${claim.contradicted ? "contradicted" : claim.status}`, ink: tone }];
  if (claim.stance === "disclosed") status.push({ lead: "  ", text: "admitted", ink: "quiet" });
  if (claim.fails_gate && !claim.contradicted) status.push({ lead: "  ", text: "fails audit", ink: tone });

  const evidence: Cell = [{ text: claim.explanation }, ...sourceLines(report, claim.reason, claim.evidence, verbose)];
  if (claim.chain) evidence.push({ text: `Stages: ${stagesInShort(claim.chain)}`, ink: "quiet" });
  if (verbose && claim.scope) evidence.push({ text: `Scope: ${claim.scope}`, ink: "quiet" });
  if (verbose && claim.does_not_show) evidence.push({ text: `Does not show: ${claim.does_not_show}`, ink: "quiet" });
  return [status, quoted(claims.map(assertionOf), verbose).map((line) => ({ ink: "strong", ...line })), evidence];
}

export function findingRow(report: Report, finding: Finding, verbose: boolean): Cell[] {
  const { symbol, tone } = findingMark(finding);
  return [
    [{ text: `${symbol} ${finding.severity}`, ink: tone }],
    [{ text: finding.message }, ...sourceLines(report, finding.code, finding.evidence, verbose)],
  ];
}
