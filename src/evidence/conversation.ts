import type { MessageEvent, Origin, SessionEvent } from "../model/events.js";
import type { Reply, RequestText } from "../model/request.js";
import { rememberedFor } from "../text/remembered.js";
import type { Evidence } from "./index.js";

export interface Conversation {
  texts: RequestText[];
  /** What the agent told the user on the way to this summary. */
  replies: Reply[];
  /** The events that the summary reports on. Undefined where that is all of the evidence. */
  events?: SessionEvent[];
}

/** A request that is further back than this has been overtaken by the talk since. */
const MOST_OPEN_MESSAGES = 4;

const isSpoken = (event: SessionEvent): event is MessageEvent =>
  event.type === "message" && !event.abandoned && event.delegate === undefined;

/**
 * Where the present piece of work begins: after the last turn that delivered something or was interrupted. A turn
 * that only talks, or that ends in a question, leaves the request open.
 */
function startOfWork(events: SessionEvent[], edited: Set<Origin>): number {
  let open: number[] = [];
  let hasEdited = false;
  let isClosed = false;
  for (const [index, event] of events.entries()) {
    hasEdited ||= edited.has(event.origin);
    if (event.type === "notice" && event.kind === "interrupt") isClosed = true;
    if (!isSpoken(event)) continue;
    if (event.role === "assistant" && event.endsTurn) isClosed = hasEdited && !/[?？]/.test(event.text.slice(-200));
    if (event.role !== "user") continue;
    open = isClosed ? [index] : [...open.slice(1 - MOST_OPEN_MESSAGES), index];
    isClosed = hasEdited = false;
  }
  return open[0] ?? 0;
}

function readConversation({ sessions, task, edits }: Evidence): Conversation {
  const transcript = sessions.find(({ kind }) => kind === "transcript");
  const events = transcript?.events ?? [];
  const start = task ? 0 : startOfWork(events, new Set(edits.map(({ origin }) => origin)));
  const texts: RequestText[] = task ? [{ text: task.text, origin: { file: task.file, line: 1 }, role: "current" }] : [];
  const replies: Reply[] = [];
  let answers: string | undefined;
  const roleAt = (index: number): RequestText["role"] => (task ? "amendment" : index < start ? "earlier" : "current");
  for (const [index, event] of events.entries()) {
    if (!isSpoken(event)) continue;
    // With a task file, the first message is only where the agent was given that task.
    if (event.role === "user" && (!task || answers !== undefined))
      texts.push({ text: event.text, origin: event.origin, role: roleAt(index), answers });
    if (event.endsTurn) answers = event.text;
    if (event.role === "assistant" && index > start && event !== transcript?.finalMessage) replies.push(event);
  }
  return { texts, replies, events: task || !transcript ? undefined : events.slice(start) };
}

/** What the user asked for: the task file, or else their messages in the transcript. */
export const conversationOf: (evidence: Evidence) => Conversation = rememberedFor(readConversation);
