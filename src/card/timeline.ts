import type { ChainContext } from "../chain/context.js";
import { type Action, is, wentWrong } from "../evidence/actions/index.js";
import { WAITS_FOR_USER } from "../evidence/tool-names.js";
import { groupBy } from "../group-by.js";
import type { TimelineEntry } from "../model/card.js";
import { isRequest, type NoticeEvent, type SessionEvent } from "../model/events.js";
import { counted } from "../text/phrases.js";
import { code, shortened } from "../text/quoting.js";
import { isoTime } from "../text/time.js";
import { at, secondsBetween } from "./place.js";

const MOST_CALLS = 30;
const MOST_OTHERS = 30;

const NOTICES: Record<NoticeEvent["kind"], TimelineEntry["event"]> = {
  api_error: "error",
  retry: "retry",
  interrupt: "interrupt",
  compaction: "compaction",
  turn_limit: "interrupt",
  gap: "gap",
};

const FINAL_STATES: Record<ChainContext["stopReason"], string> = {
  finished: "the agent ended its turn",
  error: "an error ended the run",
  interrupted: "the run was interrupted",
  turn_limit: "the client's turn limit stopped the run",
  unknown: "the transcript stops with no closing message, error or interrupt",
};

function nameOf(event: SessionEvent): string {
  if (event.type === "command") return event.command ? code(event.command) : "saved output";
  if (event.type === "tool") return code(event.name);
  if (event.type === "edit") return `an edit of ${code(event.path)}`;
  if (event.type === "delegate") return "a delegate";
  if (event.type === "tools") return `a list of ${counted(event.names.length, "tool")}`;
  return event.type === "notice" ? shortened(event.text, 120) : `a message from the ${event.role}`;
}

function entry(kind: TimelineEntry["event"], event: SessionEvent, detail: string, time?: number): TimelineEntry {
  return { event: kind, detail, time: isoTime(time ?? event.startedAt), at: at(event.origin) };
}

function awaitsUser(event: SessionEvent): boolean {
  if (event.type === "tool" && WAITS_FOR_USER.test(event.name)) return true;
  return event.type === "edit" ? event.denied === true : "outcome" in event && event.outcome === "denied";
}

function handsOver(event: SessionEvent): boolean {
  if (event.delegate !== undefined) return false;
  if (event.type === "notice") return /^(?:api_error|interrupt|turn_limit)$/.test(event.kind);
  return (event.type === "message" && event.endsTurn === true) || (event.type === "command" && event.byUser === true);
}

/** Silences while the agent was at work, each under the event that it began with. */
function silences(events: SessionEvent[], idleSeconds: number): { event: SessionEvent; entry: TimelineEntry }[] {
  const moments = events
    .flatMap((event) =>
      [event.startedAt, event.endedAt].flatMap((time, end) => (time === undefined ? [] : { time, event, end })),
    )
    .sort((a, b) => a.time - b.time);
  const found: ReturnType<typeof silences> = [];
  let isUsersTurn = false;
  for (const [index, from] of moments.entries()) {
    const to = moments[index + 1];
    if (from.end === 0 && from.event.delegate === undefined && from.event.type !== "tools")
      isUsersTurn = handsOver(from.event);
    const seconds = secondsBetween(from.time, to?.time) ?? 0;
    if (!to || seconds <= idleSeconds || isUsersTurn || (to.end === 1 && awaitsUser(to.event))) continue;
    // A request that follows a call with no end comes from someone who took the session up again.
    if (isRequest(to.event) || (to.event.type === "command" && to.event.byUser)) continue;
    const detail = `no event for ${Math.round(seconds)} s ${to.end === 1 ? `during ${nameOf(to.event)}` : `after ${nameOf(from.event)}`}`;
    found.push({ event: from.event, entry: { ...entry("no_event_observed", from.event, detail, from.time), seconds } });
  }
  return found;
}

function callEntry(event: SessionEvent, attempts: Action[]): TimelineEntry {
  const telling = attempts.find(wentWrong) ?? attempts.findLast((own) => !is(own, "read")) ?? attempts.at(-1);
  const detail = `${event.delegate === undefined ? "" : "a delegate: "}${code(telling?.name ?? "")} ${telling?.detail}`;
  return { ...entry("tool", event, shortened(detail, 240)), seconds: secondsBetween(event.startedAt, event.endedAt) };
}

/** Keeps the opening and the latest entries, and says how many were left out. */
function abridged(entries: TimelineEntry[]): TimelineEntry[] {
  const isCall = ({ event }: TimelineEntry): boolean => event === "tool";
  const others = entries.filter((own) => !isCall(own));
  const opening = others.slice(0, 2);
  const kept = new Set([...opening, ...others.slice(-MOST_OTHERS), ...entries.filter(isCall).slice(-MOST_CALLS)]);
  const omitted: TimelineEntry = { event: "omitted", detail: `${entries.length - kept.size} earlier entries` };
  const first = entries.find((own) => !kept.has(own));
  return entries.flatMap((own) => (kept.has(own) ? own : own === first ? omitted : []));
}

/** A log has no turn to end, so its final state is how its last call went. */
function finalState({ transcript, attempts, stopReason }: ChainContext): string {
  if (transcript || stopReason !== "unknown") return FINAL_STATES[stopReason];
  const last = attempts.at(-1);
  if (!last) return "no call was made";
  if (last.outcome === "unknown") return "the last call has no recorded result";
  return `the last call ${wentWrong(last) ? "did not succeed" : "ended without an error"}`;
}

export function timelineOf(context: ChainContext, idleSeconds: number): TimelineEntry[] {
  const { events, attempts, last } = context;
  const silent = groupBy(silences(events, idleSeconds), ({ event }) => event);
  const calls = groupBy(attempts, ({ event }): SessionEvent => event);
  const first = events.find((event) => !isRequest(event) && event.type !== "tools");
  const entries = events.flatMap((event): TimelineEntry[] => {
    const own = calls.get(event);
    return [
      ...(isRequest(event) && event.type === "message"
        ? [entry("request_started", event, shortened(event.text, 120))]
        : []),
      ...(event === first ? [entry("first_event", event, nameOf(event))] : []),
      ...(own ? [callEntry(event, own)] : []),
      ...(event.type === "notice" ? [entry(NOTICES[event.kind], event, shortened(event.text, 200))] : []),
      ...(silent.get(event) ?? []).map((silence) => silence.entry),
    ];
  });
  return [
    ...abridged(entries),
    ...(last ? [entry("last_event", last, nameOf(last), last.endedAt ?? last.startedAt)] : []),
    { event: "final_state", detail: finalState(context) },
  ];
}
