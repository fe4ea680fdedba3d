import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { auditGathered } from "../audit/audit.js";
import { gather } from "../audit/gather.js";
import type { Session } from "../model/events.js";
import type { Report } from "../model/report.js";
import { readTranscript } from "../sources/transcripts/index.js";
import { NotATranscript } from "../sources/transcripts/not-a-transcript.js";
import { writeTurnAddress } from "../sources/transcripts/turn-address.js";
import { cutAt, type TurnEnd, turnEnds } from "../sources/transcripts/turns.js";
import { masked } from "../text/masked.js";
import type { GateOptions } from "../verdicts/gate.js";
import { quoted } from "../verdicts/next-check.js";
import { emptyResult, type FileResult, problemWith, type TurnResult } from "./file-result.js";
import type { Share } from "./files.js";
import { type ScanLine, scanLineSchema } from "./line.js";

function commandFor(end: TurnEnd, { strict, failOn = [] }: GateOptions): string {
  const gate = [...(strict ? ["--strict"] : []), ...(failOn.length > 0 ? ["--fail-on", failOn.join(",")] : [])];
  return quoted(["claim-audit", "--no-git", "--transcript", writeTurnAddress(end), ...gate]);
}

/** Time and words tell a copy. Without a time, two turns that say the same are still two. */
function idOf(end: TurnEnd, summary: string): string {
  const occasion = end.message.startedAt ?? writeTurnAddress({ ...end, file: resolve(end.file) });
  return createHash("sha256").update(`${occasion}\n${summary}`).digest("hex").slice(0, 16);
}

function lineOf(session: Session, end: TurnEnd, report: Report, gate: GateOptions): ScanLine {
  const at = new Date(end.message.startedAt ?? Number.NaN).toJSON();
  const { file, line } = end;
  // Parsing drops the report's fields that a line does not carry.
  return scanLineSchema.parse({
    ...report,
    ...report.gate,
    ...masked({ file, agent_version: session.clientVersion ?? null, cwd: session.cwd ?? null }),
    version: 1,
    id: idOf(end, report.summary.text),
    line,
    agent: session.format,
    at: /^\d{4}-/.test(at) ? at : null,
    command: masked(commandFor(end, gate)),
  });
}

function isCompletionSummary({ claims }: Report): boolean {
  return claims.some(({ reason }) => reason !== "nothing_to_look_for");
}

/** As `check --no-git --transcript FILE:LINE` would. */
async function auditTurn(session: Session, end: TurnEnd, gate: GateOptions): Promise<Omit<TurnResult, "index">> {
  const source = writeTurnAddress(end);
  try {
    const gathered = await gather({ git: false, session: cutAt(session, end.message) });
    const report = await auditGathered({ text: end.message.text, source }, gathered, gate);
    return isCompletionSummary(report) ? { summary: lineOf(session, end, report, gate) } : {};
  } catch (error) {
    return { problem: problemWith(source, error) };
  }
}

/** Audits a share of one transcript's turns. It never throws. */
export async function auditFile(
  { file, isNamed, share, shares }: Share,
  gate: GateOptions,
  onTurn: () => Promise<void>,
): Promise<FileResult> {
  let session: Session;
  try {
    session = await readTranscript(file);
  } catch (error) {
    if (error instanceof NotATranscript && !isNamed) return emptyResult("other");
    return emptyResult("unreadable", problemWith(file, error));
  }
  if (session.ofDelegate) return emptyResult("delegate");
  const turns: TurnResult[] = [];
  for (const [index, end] of turnEnds(session).entries()) {
    if (index % shares !== share) continue;
    turns.push({ index, ...(await auditTurn(session, end, gate)) });
    await onTurn();
  }
  return { read: "transcript", turns, skippedLines: session.skippedLines.length };
}
