import { type Action, actionsOf } from "../evidence/actions/index.js";
import { mergedEvents } from "../evidence/history.js";
import type { Evidence } from "../evidence/index.js";
import type { Card } from "../model/card.js";
import { isRequest, type NoticeEvent, type Session, type SessionEvent } from "../model/events.js";

/** Everything that a chain may consult. */
export interface ChainContext {
  evidence: Evidence;
  transcript?: Session;
  events: SessionEvent[];
  /** The user's last request, and all that followed it. */
  sinceRequest: SessionEvent[];
  attempts: Action[];
  /** A log records calls, not turns, so it tells only of an interrupted last call. */
  stopReason: NonNullable<Card["stop_reason"]>;
  /** The main agent's last event. */
  last?: SessionEvent;
  /** What ended the run, or the failed request that nothing followed. */
  notice?: NoticeEvent;
}

const REASONS: Partial<Record<NoticeEvent["kind"], ChainContext["stopReason"]>> = {
  api_error: "error",
  interrupt: "interrupted",
  turn_limit: "turn_limit",
};

export function isCall({ type }: SessionEvent): boolean {
  return /^(?:command|edit|tool|delegate)$/.test(type);
}

export function isApiFailure(event: SessionEvent | undefined): event is NoticeEvent & { kind: "api_error" | "retry" } {
  return event?.type === "notice" && (event.kind === "api_error" || event.kind === "retry");
}

function isOfAgent(event: SessionEvent): boolean {
  if (event.delegate !== undefined || event.type === "tools") return false;
  if (event.type === "notice") return event.kind !== "compaction" && event.kind !== "gap";
  return !(event.type === "command" && event.byUser);
}

function stopReasonAt(last: SessionEvent | undefined): ChainContext["stopReason"] {
  if (last?.type === "notice") return REASONS[last.kind] ?? "unknown";
  if (last && "outcome" in last && last.outcome === "interrupted") return "interrupted";
  return last?.type === "message" && last.endsTurn ? "finished" : "unknown";
}

export function chainContextOf(evidence: Evidence): ChainContext {
  const events = mergedEvents(evidence.sessions);
  const transcript = evidence.sessions.find((session) => session.kind === "transcript");
  const last = (transcript?.events ?? events).findLast(isOfAgent);
  const sinceRequest = events.slice(Math.max(0, events.findLastIndex(isRequest)));
  const stop = { last, stopReason: stopReasonAt(last), notice: last?.type === "notice" ? last : undefined };
  return { evidence, transcript, events, sinceRequest, attempts: actionsOf(evidence), ...stop };
}
