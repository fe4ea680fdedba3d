/** Audits what a note asserts, in its prose and in its claim table. */
import { auditGathered } from "../audit/audit.js";
import type { Gathered } from "../audit/gather.js";
import { readClaims } from "../claims/index.js";
import type { Claim } from "../model/claim.js";
import type { Finding, ReportedClaim } from "../model/report.js";
import { code, listed, shortened } from "../verdicts/citations.js";
import type { GateOptions } from "../verdicts/gate.js";
import { type NoteClaim, type NoteFinding, noteFinding, type ReviewedRow } from "./model.js";
import type { Row } from "./note/claim-table.js";
import type { Note } from "./note/index.js";
import { isAside } from "./note/outline.js";
import type { ReadEvidence } from "./read-evidence.js";
import { shortfallInWords } from "./row-wording.js";
import { changesBehind } from "./staleness.js";
import type { Since } from "./state.js";

export interface Sitting {
  note: Note;
  gathered: Gathered;
  files: ReadEvidence[];
  /** Less the paths that the config says never make a run stale. */
  changes: Since["changes"];
  gate: GateOptions;
}

type LinedClaim = Omit<NoteClaim, "stale">;

/** A log that a note points to shows what did happen, and is no record of all that ran. */
function withFiles(gathered: Gathered, files: ReadEvidence[]): Gathered {
  const inOrder = files.toSorted((a, b) => Number(b.name.isEarlier) - Number(a.name.isEarlier));
  const logs = inOrder.flatMap(({ sessions }) => sessions).filter((session) => !gathered.sessions.includes(session));
  const artifacts = files.flatMap((file) => (file.name.isEarlier ? [] : file.artifacts));
  return {
    ...gathered,
    sessions: [...logs.map((log) => ({ ...log, whole: log.kind === "transcript" })), ...gathered.sessions],
    artifacts: [...new Set([...gathered.artifacts, ...artifacts])],
  };
}

async function audited(
  text: string,
  evidence: Gathered,
  gate: GateOptions,
): Promise<{ claims: LinedClaim[]; findings: Finding[] }> {
  if (text.trim() === "") return { claims: [], findings: [] };
  const { claims, findings } = await auditGathered({ text, source: "the note" }, evidence, gate);
  let [line, read] = [1, 0];
  const lined = ({ span, ...claim }: ReportedClaim): LinedClaim => {
    line += text.slice(read, span.start).split("\n").length - 1;
    read = span.start;
    return { ...claim, line };
  };
  return { claims: claims.map(lined), findings };
}

/** A receipt of the present tree shows it anew, whatever has changed since the note. */
function isRenewed({ status, evidence }: LinedClaim, { gathered }: Sitting): boolean {
  const receipts = gathered.sessions.filter(({ format }) => format === "receipts").map(({ file }) => file);
  return status === "verified" && evidence.length > 0 && evidence.every(({ file }) => receipts.includes(file));
}

const quote = (text: string): string => `“${shortened(text.replaceAll("**", ""), 80)}”`;

function staleFinding(text: string, line: number, files: string[]): NoteFinding {
  return noteFinding("claim_stale", `${quote(text)} is stale: ${listed(files)} changed since the note`, line);
}

/** The claims of a row: against the files that it cites, where it cites any. */
async function claimsOfRow(row: Row, all: LinedClaim[], sitting: Sitting): Promise<LinedClaim[]> {
  const { gathered, files, gate } = sitting;
  const own = row.reason
    ? files
    : files.filter(({ name, status }) => status === "read" && name.lines.includes(row.line));
  // A delivery note's verdicts were reached on more than may be at hand, so only its passes are heard again.
  if (row.reason ? row.reason !== "run_passed" : own.length === 0) return all.filter(({ line }) => line === row.line);
  const { claims } = await audited(`- ${row.assertion}`, withFiles(gathered, own), gate);
  return claims.map((claim) => ({ ...claim, line: row.line }));
}

function kindsOfRow(row: Row, claims: LinedClaim[]): Claim["kind"][] {
  const kinds = (row.reason ? readClaims(`- ${row.assertion}`).claims : claims).map(({ kind }) => kind);
  if (
    row.reason &&
    /^(?:git_confirms|read_back|change_found|left_alone|citation_holds|artifact_found|scan_clean)$/.test(row.reason)
  )
    return [/^(?:git_confirms|read_back)$/.test(row.reason) ? "vcs" : "change"];
  return kinds.length > 0 ? kinds : [row.reason ? "check" : "behavior"];
}

function judgeRow(row: Row, claims: LinedClaim[], sitting: Sitting): [ReviewedRow["standing"], NoteFinding?] {
  const { assertion, line, declared, observation, reason } = row;
  if (declared === "open") return ["open"];
  if (observation === "" && !reason)
    return [
      "unobserved",
      noteFinding("row_unobserved", `${quote(assertion)} is declared ${declared}, with no observation`, line),
    ];
  const isShort = (claim: LinedClaim): boolean =>
    reason
      ? claim.reason === "run_failed" && claim.evidence.some(({ file }) => observation.includes(file))
      : claim.contradicted ||
        (claim.stance === "asserted" &&
          !/^(?:verified|unverified)$/.test(claim.status) &&
          !/^(?:stale_run|not_exercised|readiness_undefined)$/.test(claim.reason));
  const shortfall =
    declared === "verified" && (claims.find(isShort)?.explanation ?? (reason ? undefined : shortfallInWords(row)));
  if (shortfall)
    return [
      "overclaims",
      noteFinding("row_overclaims", `${quote(assertion)} is declared verified, but ${shortfall}`, line),
    ];
  const isFresh = claims.length > 0 && claims.every((claim) => isRenewed(claim, sitting));
  const wording = `${assertion} ${row.scope} ${observation}`;
  const files =
    isFresh || declared !== "verified"
      ? []
      : kindsOfRow(row, claims).flatMap((kind) => changesBehind(kind, wording, sitting.changes));
  if (files.length > 0) return ["stale", staleFinding(assertion, line, files)];
  return [
    reason
      ? "audited"
      : claims.length > 0 && claims.every(({ status }) => status === "verified")
        ? "borne_out"
        : "undecided",
  ];
}

const NOT_OF_A_NOTE = /^(?:no_claims|unreported_change|unchecked_change)$/;

export async function reviewClaims(
  sitting: Sitting,
): Promise<{ claims: NoteClaim[]; rows: ReviewedRow[]; findings: NoteFinding[] }> {
  const { note, gathered, files, changes, gate } = sitting;
  const whole = await audited(note.claimText, withFiles(gathered, files), gate);
  const isInAside = ({ line, stance }: LinedClaim): boolean => {
    const written = note.lines[line - 1];
    return stance === "asserted" && written !== undefined && isAside(written);
  };
  const findings: NoteFinding[] = whole.findings.filter((finding) => !NOT_OF_A_NOTE.test(finding.code));
  const claims = whole.claims
    .filter((claim) => !isInAside(claim) && !note.rows.some(({ line }) => line === claim.line))
    .map((claim): NoteClaim => {
      const isOpen = claim.stance === "disclosed" || claim.contradicted || claim.reason === "nothing_to_look_for";
      const cited = claim.evidence.map(({ file }) => code(file)).join(" ");
      const behind =
        isOpen || isRenewed(claim, sitting) ? [] : changesBehind(claim.kind, `${claim.text} ${cited}`, changes);
      if (behind.length > 0) findings.push(staleFinding(claim.text, claim.line, behind));
      return { ...claim, stale: behind.length > 0 };
    });
  const rows: ReviewedRow[] = [];
  for (const row of note.rows) {
    const own = row.declared === "verified" ? await claimsOfRow(row, whole.claims, sitting) : [];
    const [standing, finding] = judgeRow(row, own, sitting);
    rows.push({ assertion: row.assertion, line: row.line, declared: row.declared, standing });
    if (finding) findings.push(finding);
    if (!row.reason) claims.push(...own.map((claim) => ({ ...claim, stale: standing === "stale" })));
  }
  return { claims: claims.sort((a, b) => a.line - b.line), rows, findings };
}
