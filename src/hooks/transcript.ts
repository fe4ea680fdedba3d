/** Reads a transcript that the client may still be writing. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Session, SessionEvent } from "../model/events.js";
import { checkpointFolder, readTranscriptFromCheckpoint } from "../sources/transcripts/checkpoint.js";

const FLUSH_WAIT = 2000;
const FLUSH_POLL = 200;

export function lastOwnEvent({ events }: Session): SessionEvent | undefined {
  return events.findLast((event) => !event.delegate && event.type !== "tools" && event.type !== "notice");
}

export function endsIn(session: Session, text: string): boolean {
  const last = lastOwnEvent(session);
  return last?.type === "message" && last.role === "assistant" && text.trimEnd().endsWith(last.text.trim());
}

/** A client may start the hook before it has written the turn's last records. */
export async function readOnceFlushed(file: string, isFlushed: (session: Session) => boolean): Promise<Session> {
  const deadline = Date.now() + FLUSH_WAIT;
  for (;;) {
    const session = await readTranscriptFromCheckpoint(file, checkpointFolder(process.env));
    if (isFlushed(session) || Date.now() >= deadline) return session;
    await sleep(FLUSH_POLL);
  }
}

/** For an agent that has answered: a call with no result is then one whose result is not on disk yet. */
export function lacksLastResult(session: Session): boolean {
  const last = lastOwnEvent(session);
  return last?.type === "command" && last.outcome === "running" && !last.background;
}
