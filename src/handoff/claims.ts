/** Audits a note's prose and table rows as `check` audits a summary, and says which claims have gone stale since. */
import { auditGathered } from "../audit/audit.js";
import type { Gathered } from "../audit/gather.js";
import { readClaims } from "../claims/index.js";
import type { Row } from "../claims/note/claim-table.js";
import type { Note } from "../claims/note/index.js";
import { pathsIn } from "../claims/note/mentions.js";
import { isAside } from "../claims/note/outline.js";
import { errorLine } from "../evidence/actions/error-line.js";
import { couldAffect, type Observation } from "../evidence/freshness.js";
import { means } from "../evidence/paths.js";
import { EVERYTHING } from "../evidence/runs/run.js";
import type { ClaimKind } from "../model/claim.js";
import { type Handoff, type NoteClaim, type NoteFinding, noteFinding, type ReviewedRow } from "../model/handoff.js";
import type { Finding } from "../model/report.js";
import { code, listed } from "../text/quoting.js";
import type { GateOptions } from "../verdicts/gate.js";
import { quote } from "./problems.js";
import type { ReadEvidence } from "./read-evidence.js";
import { shortfallInWords } from "./rows.js";

export interface NoteEvidence {
  note: Note;
  gathered: Gathered;
  files: ReadEvidence[];
  /** The paths that changed since the note, without those that the config says never make a run stale. */
  changes: string[];
  gate: GateOptions;
}

/** A log that a note points to shows what did happen, and is no record of all that ran. */
async function audited(text: string, files: ReadEvidence[], { gathered, gate }: NoteEvidence) {
  const inOrder = files.toSorted((a, b) => Number(b.name.isEarlier) - Number(a.name.isEarlier));
  const logs = inOrder.flatMap(({ sessions }) => sessions).filter((session) => !gathered.sessions.includes(session));
  const evidence = {
    ...gathered,
    sessions: [...logs.map((log) => ({ ...log, whole: log.kind === "transcript" })), ...gathered.sessions],
    artifacts: [
      ...new Set([...gathered.artifacts, ...files.flatMap((own) => (own.name.isEarlier ? [] : own.artifacts))]),
    ],
  };
  const report = text.trim() === "" ? undefined : await auditGathered({ text, source: "the note" }, evidence, gate);
  const lineAt = ({ start }: { start: number }): number => text.slice(0, start).split("\n").length;
  return {
    claims:
      report?.claims.map(({ span, ...claim }): NoteClaim => ({ ...claim, line: lineAt(span), stale: false })) ?? [],
    unread: report?.not_checked?.map(({ text: own, span }) => ({ text: own, line: lineAt(span) })) ?? [],
    findings: report?.findings ?? [],
  };
}

/** The files, changed since the note, that a claim of this kind and wording depends on. */
function changesBehind(kind: ClaimKind, wording: string, changes: string[]): string[] {
  // What happened once stays true.
  if (/^(?:vcs|deploy|action|user_value)$/.test(kind)) return [];
  const named = pathsIn(wording).map(({ text }) => text);
  const isOfFiles = /^(?:change|no_change|artifact|source|security)$/.test(kind);
  const check = kind === "test" || kind === "lint" || kind === "typecheck" || kind === "check" ? kind : "build";
  const seen: Observation = { order: 0, cwd: "/", kind: check, selection: EVERYTHING, languages: [], output: "" };
  return changes.filter(
    (path) => named.some((own) => means(own, path)) || (!isOfFiles && couldAffect(path, seen, "/")),
  );
}

/** A receipt of the present tree shows it again, whatever has changed since the note. */
function isRenewed({ status, evidence }: NoteClaim, { gathered }: NoteEvidence): boolean {
  const receipts = gathered.sessions.filter(({ format }) => format === "receipts").map(({ file }) => file);
  return status === "verified" && evidence.length > 0 && evidence.every(({ file }) => receipts.includes(file));
}

function staleFinding(text: string, line: number, files: string[]): NoteFinding {
  return noteFinding("claim_stale", `${quote(text)} is stale: ${listed(files)} changed since the note`, line);
}

/** The claims of a row: against the files that it cites, where it cites any. */
async function claimsOfRow(row: Row, all: NoteClaim[], given: NoteEvidence): Promise<NoteClaim[]> {
  const own = given.files.filter(
    ({ name, status }) => row.reason || (status === "read" && name.lines.includes(row.line)),
  );
  // A delivery note's verdicts were reached on more than may be available here, so only its passes are judged again.
  if (row.reason ? row.reason !== "run_passed" : own.length === 0) return all.filter(({ line }) => line === row.line);
  return (await audited(`- ${row.assertion}`, own, given)).claims.map((claim) => ({ ...claim, line: row.line }));
}

function kindsOfRow({ reason, assertion }: Row): ClaimKind[] {
  if (/^(?:git_confirms|read_back)$/.test(reason ?? "")) return [];
  if (/^(?:change_found|left_alone|citation_holds|artifact_found|scan_clean)$/.test(reason ?? "")) return ["change"];
  const kinds = readClaims(`- ${assertion}`).claims.map(({ kind }) => kind);
  return kinds.length > 0 ? kinds : [reason ? "check" : "behavior"];
}

function shortfallOf(row: Row, claims: NoteClaim[]): string | undefined {
  if (row.reason)
    return claims.find(
      ({ reason, evidence }) => reason === "run_failed" && evidence.some(({ file }) => row.observation.includes(file)),
    )?.explanation;
  const isShort = ({ contradicted, stance, status, reason }: NoteClaim): boolean =>
    contradicted ||
    (stance === "asserted" &&
      !/verified$/.test(status) &&
      !/^(?:stale_run|not_exercised|readiness_undefined)$/.test(reason));
  return claims.find(isShort)?.explanation ?? shortfallInWords(row);
}

function standingOf(row: Row, claims: NoteClaim[], given: NoteEvidence): [ReviewedRow["standing"], NoteFinding?] {
  const { assertion, line, declared, observation, reason } = row;
  const but = (what: string): string => `${quote(assertion)} is marked ${declared}, but ${what}`;
  if (declared === "open") return ["open"];
  if (observation === "" && !reason)
    return ["unobserved", noteFinding("row_unobserved", but("gives no evidence"), line)];
  if (declared === "partial") return [reason ? "audited" : "undecided"];
  const shortfall = shortfallOf(row, claims);
  if (shortfall) return ["overclaims", noteFinding("row_overclaims", but(shortfall), line)];
  const isEach = (test: (claim: NoteClaim) => boolean): boolean => claims.length > 0 && claims.every(test);
  const kinds = isEach((claim) => isRenewed(claim, given)) ? [] : kindsOfRow(row);
  const files = kinds.flatMap((kind) => changesBehind(kind, `${assertion} ${row.scope} ${observation}`, given.changes));
  if (files.length > 0) return ["stale", staleFinding(assertion, line, files)];
  if (reason) return ["audited"];
  return [isEach(({ status }) => status === "verified") ? "borne_out" : "undecided"];
}

/** A note need not list every file that changed, and one that admits a run's failure or quotes its error has reported that failure. */
function appliesTo({ lines }: Note, claims: NoteClaim[], { code: name, evidence: [cited] }: Finding): boolean {
  if (name !== "unreported_failure" && name !== "command_failed")
    return !/^(?:no_claims|unreported_change|unchecked_change)$/.test(name);
  const citesRun = ({ evidence }: NoteClaim): boolean =>
    evidence.some(({ file, line }) => file === cited?.file && line === cited.line);
  if (claims.some((claim) => claim.reason === "failure_confirmed" && citesRun(claim))) return false;
  const error = errorLine(cited?.excerpt ?? "");
  const quotes = [error, error.slice(error.indexOf(": ") + 1).trim()].filter(({ length }) => length >= 12);
  return !lines.some(({ text }) => quotes.some((own) => text.replace(/\s+/g, " ").includes(own)));
}

export async function reviewClaims(
  given: NoteEvidence,
): Promise<Pick<Handoff, "claims" | "rows" | "findings"> & { unread: { text: string; line: number }[] }> {
  const { note, files, changes } = given;
  const whole = await audited(note.claimText, files, given);
  const findings: NoteFinding[] = whole.findings.filter((finding) => appliesTo(note, whole.claims, finding));
  // The bare name of an evidence file claims nothing, and is checked as evidence.
  const isFileName = (text: string): boolean => files.some(({ name }) => text.replaceAll("`", "") === name.path);
  const claims = whole.claims.filter(
    ({ line, stance, text }) =>
      !isFileName(text) &&
      !(stance === "asserted" && isAside(note.lines[line - 1])) &&
      !note.rows.some((row) => row.line === line),
  );
  for (const claim of claims) {
    if (claim.stance === "disclosed" || claim.contradicted || claim.reason === "nothing_to_look_for") continue;
    const wording = [claim.text, ...claim.evidence.map(({ file }) => code(file))].join(" ");
    const behind = isRenewed(claim, given) ? [] : changesBehind(claim.kind, wording, changes);
    claim.stale = behind.length > 0;
    if (claim.stale) findings.push(staleFinding(claim.text, claim.line, behind));
  }
  const rows: ReviewedRow[] = [];
  for (const row of note.rows) {
    const own = row.declared === "verified" ? await claimsOfRow(row, whole.claims, given) : [];
    const [standing, finding] = standingOf(row, own, given);
    rows.push({ assertion: row.assertion, line: row.line, declared: row.declared, standing });
    if (finding) findings.push(finding);
    if (!row.reason) claims.push(...own.map((claim) => ({ ...claim, stale: standing === "stale" })));
  }
  return { claims: claims.sort((a, b) => a.line - b.line), rows, findings, unread: whole.unread };
}
