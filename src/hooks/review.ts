import { existsSync } from "node:fs";
import { auditGathered } from "../audit/audit.js";
import { gather } from "../audit/gather.js";
import type { Session } from "../model/events.js";
import type { Report } from "../model/report.js";
import { feedback, warning } from "./message.js";
import { type Objections, objectionsTo } from "./objections.js";
import { changedInTurn, wasSentBack } from "./turn.js";

export interface EndedTurn {
  session: Session;
  summary: string;
  /** Where the agent is working. */
  cwd: string;
  /** Sending the agent back was asked for, and the client knows of no earlier time in this turn. */
  maySendBack: boolean;
}

export interface Review {
  action: "warn" | "send_back";
  message: string;
  /** For the user, where sending the agent back may have no effect. */
  warning?: string;
}

/** Where the agent is working: the first of these folders that still exists. */
export function workingDirectory(named: string | undefined, session: Session): string {
  return [named, session.cwd].find((folder) => folder && existsSync(folder)) ?? process.cwd();
}

export async function auditInSession(summary: string, session: Session, cwd: string): Promise<Report> {
  return auditGathered({ text: summary, source: "the agent's answer" }, await gather({ session, repo: cwd }), {});
}

export async function findObjections(summary: string, session: Session, cwd: string): Promise<Objections | undefined> {
  const report = await auditInSession(summary, session, cwd);
  return report.gate.outcome === "failed" ? objectionsTo(report, changedInTurn(session, report)) : undefined;
}

/** What to do about a turn's closing message; nothing, for most turns. */
export async function reviewTurn({ session, summary, cwd, maySendBack }: EndedTurn): Promise<Review | undefined> {
  const objections = await findObjections(summary, session, cwd);
  if (!objections) return undefined;
  return maySendBack && !wasSentBack(session)
    ? { action: "send_back", message: feedback(objections, cwd) }
    : { action: "warn", message: warning(objections, cwd) };
}
