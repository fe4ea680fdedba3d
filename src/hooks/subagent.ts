/** Audits the report that a subagent gives to the agent that started it. */
import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { Session } from "../model/events.js";
import type { ReportedClaim } from "../model/report.js";
import { filesUnder } from "../sources/transcripts/side-files.js";
import { object, string } from "../text/json.js";
import type { HookCall } from "./call.js";
import { type Handback, readHandback } from "./handback.js";
import { feedback, warning } from "./message.js";
import { isUnbacked } from "./objections.js";
import { auditInSession, findObjections, type Review, workingDirectory } from "./review.js";
import { endsIn, lacksLastResult, readOnceFlushed } from "./transcript.js";
import { wasSentBack } from "./turn.js";

/** Copilot CLI keeps a subagent's work in its parent's file. */
async function ownTranscript({ client, transcript, payload }: HookCall): Promise<string | undefined> {
  if (client === "copilot") return transcript;
  if (!transcript || "agent_transcript_path" in payload) return string(payload.agent_transcript_path);
  const folders = [[], ["workflows", /^wf_/]].map((steps) =>
    filesUnder(dirname(transcript), basename(transcript, ".jsonl"), "subagents", ...steps),
  );
  return new Map((await Promise.all(folders)).flatMap((files) => [...files])).get(`agent-${payload.agent_id}.jsonl`);
}

interface Report {
  session: Session;
  summary?: string;
  handback?: Handback;
}

async function readReport({ moment, client, closing, payload }: HookCall, file: string): Promise<Report> {
  const handback = client === "claude-code" ? await readHandback(file) : undefined;
  const given = moment === "handback" ? string(object(payload.tool_input).message) : handback?.report;
  const session = await readOnceFlushed(file, (read) => {
    if (given !== undefined || client === "copilot") return !lacksLastResult(read);
    return closing ? endsIn(read, closing) : read.finalMessage !== undefined;
  });
  const summary = given ?? closing ?? (client === "copilot" ? undefined : session.finalMessage?.text);
  return { session, handback, summary: lacksLastResult(session) ? undefined : summary };
}

/** Findings, such as a required check that is not met, are about the whole work and wait for the main agent's answer. */
async function unbackedClaims(
  summary: string,
  session: Session,
  parent: string | undefined,
  cwd: string,
): Promise<ReportedClaim[]> {
  const claims = (await findObjections(summary, session, cwd))?.claims ?? [];
  if (claims.every((claim) => claim.contradicted) || !parent || parent === session.file || !existsSync(parent))
    return claims;
  // A report may repeat what the subagent was told, and the evidence for that is in its parent's session.
  const whole = await auditInSession(summary, await readOnceFlushed(parent, () => true), cwd);
  const failing = whole.claims.filter(isUnbacked);
  return claims.filter(
    ({ contradicted, span, kind }) =>
      contradicted || failing.some((other) => other.span.start === span.start && other.kind === kind),
  );
}

export async function reviewSubagent(call: HookCall): Promise<Review | undefined> {
  const file = await ownTranscript(call);
  // Claude Code fires the event for a compaction too, with no type. A handback that can't be denied is audited at the stop.
  if (!file || !existsSync(file) || call.payload.agent_type === "") return undefined;
  if (call.moment === "handback" && !call.block) return undefined;
  const { session, summary, handback } = await readReport(call, file);
  if (!summary?.trim()) return undefined;
  const cwd = workingDirectory(call.cwd, session);
  const claims = await unbackedClaims(summary, session, call.transcript, cwd);
  if (claims.length === 0) return undefined;
  const objections = { claims, findings: [] };
  const warned = warning(objections, cwd, "a subagent's report");
  if (call.block && !call.isContinuation && !handback?.wasDenied && !wasSentBack(session)) {
    // After a handback the client may give the subagent no further turn, so the user is told as well.
    const isTooLate = call.moment !== "handback" && handback?.report !== undefined;
    return { action: "send_back", message: feedback(objections, cwd), warning: isTooLate ? warned : undefined };
  }
  return call.moment === "handback" ? undefined : { action: "warn", message: warned };
}
