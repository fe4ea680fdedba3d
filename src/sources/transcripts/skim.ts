/** Most of a very large transcript is what old commands printed and old searches found, and few claims ask about that. */
import { stat } from "node:fs/promises";
import { isRequest, type Session } from "../../model/events.js";
import { isCommandOrTool, startOfRecent } from "../../model/long-session.js";
import { markTurnEnds } from "./closing-message.js";
import { finish, type Reading, readStart } from "./detect.js";
import { readTranscript } from "./index.js";

/** The end of the file, which is read in full. It holds several turns of most sessions. */
const RECENT_BYTES = 8 << 20;
/** A smaller file gains too little to be worth the risk of reading it twice. */
const LEAST_BYTES = 3 * RECENT_BYTES;

/** Ends a reading that may lack old calls. If it lacks a recent one too, the whole session is read after all. */
export async function finishSkimmed(reading: Reading, readWhole: () => Promise<Session>): Promise<Session> {
  const { leftOut, session } = reading.recorder;
  if (!leftOut) return finish(reading);
  // Finishing puts subagents' events in between, so an index would not hold.
  const firstWhole = session.events[leftOut.wholeFrom];
  const { events } = await finish(reading);
  const wholeFrom = firstWhole ? events.indexOf(firstWhole) : -1;
  const hasRecentCalls = wholeFrom >= 0 && wholeFrom <= (startOfRecent(events, leftOut.calls) ?? -1);
  return hasRecentCalls ? { ...session, skimmed: { calls: leftOut.calls, readWhole } } : readWhole();
}

/** Takes the old calls out of a reading that has them all. False where it has none. */
export function leaveOutOldCalls({ recorder }: Reading): boolean {
  const { events } = recorder.session;
  const start = startOfRecent(events, 0);
  if (start === undefined) return false;
  // Whether a message ended its turn is told by the calls after it.
  markTurnEnds(events.slice(0, events.findLastIndex(isRequest)));
  const old = new Set(events.slice(0, start).filter(isCommandOrTool));
  recorder.session.events = events.filter((event) => !old.has(event));
  recorder.leftOut = { calls: old.size, wholeFrom: start - old.size };
  for (const budget of Object.values(recorder.budgets)) budget.letGo(old);
  return true;
}

async function readUpTo(file: string, size: number, skimmedBytes: number): Promise<Session> {
  const reading = await readStart(file, size, skimmedBytes);
  // A second reading stops where this one did, though the session may have gone on since.
  return Array.isArray(reading) ? readTranscript(file) : finishSkimmed(reading, () => readUpTo(file, size, 0));
}

/** Like `readTranscript`, but the session of a very large file may be `skimmed`. */
export async function skimTranscript(file: string): Promise<Session> {
  const size = (await stat(file).catch(() => undefined))?.size ?? 0;
  return size >= LEAST_BYTES && file.endsWith(".jsonl")
    ? readUpTo(file, size, size - RECENT_BYTES)
    : readTranscript(file);
}
