import type { Card } from "../model/card.js";
import type { NoticeEvent, SessionEvent } from "../model/events.js";
import type { Scene } from "./chain.js";

export interface Stop {
  reason: NonNullable<Card["stop_reason"]>;
  /** The main agent's last event. */
  last?: SessionEvent;
  /** What ended the run, or the failed request that nothing followed. */
  notice?: NoticeEvent;
  /** Where the last request stands among the events. */
  requestAt: number;
  isTranscript: boolean;
}

const REASONS: Partial<Record<NoticeEvent["kind"], Stop["reason"]>> = {
  api_error: "error",
  interrupt: "interrupted",
  turn_limit: "turn_limit",
};

export function isRequest(event: SessionEvent): boolean {
  return event.type === "message" && event.role === "user" && event.delegate === undefined;
}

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

/** How the run stopped. A log records calls, not turns, so it tells only of an interrupted last call. */
export function stopOf({ evidence, events }: Scene): Stop {
  const transcript = evidence.sessions.find((session) => session.kind === "transcript");
  const last = (transcript?.events ?? events).findLast(isOfAgent);
  const stop = {
    last,
    requestAt: Math.max(0, events.findLastIndex(isRequest)),
    isTranscript: transcript !== undefined,
  };
  if (last?.type === "notice") return { ...stop, reason: REASONS[last.kind] ?? "unknown", notice: last };
  if (last && "outcome" in last && last.outcome === "interrupted") return { ...stop, reason: "interrupted" };
  return { ...stop, reason: last?.type === "message" && last.endsTurn ? "finished" : "unknown" };
}
