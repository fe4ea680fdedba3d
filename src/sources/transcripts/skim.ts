/** Most of a very large transcript is what old commands printed and old searches found, and few claims ask about that. */
import { stat } from "node:fs/promises";
import type { Session } from "../../model/events.js";
import { finish, readStart } from "./detect.js";
import { readTranscript } from "./index.js";

/** The end of the file, which is read in full. It holds several turns of most sessions. */
const RECENT_BYTES = 8 << 20;
/** A smaller file gains too little to be worth the risk of reading it twice. */
const LEAST_BYTES = 3 * RECENT_BYTES;

async function readUpTo(file: string, size: number, skimmedBytes: number): Promise<Session> {
  const reading = await readStart(file, size, skimmedBytes);
  if (Array.isArray(reading)) return readTranscript(file);
  const session = await finish(reading);
  const { passedOver } = reading.recorder;
  // The second reading stops where this one did, though the session may have gone on since.
  if (passedOver.lastLine > 0) session.skimmed = { ...passedOver, readWhole: () => readUpTo(file, size, 0) };
  return session;
}

/** Like `readTranscript`, but the session of a very large file may be `skimmed`. */
export async function skimTranscript(file: string): Promise<Session> {
  const size = (await stat(file).catch(() => undefined))?.size ?? 0;
  return size >= LEAST_BYTES && file.endsWith(".jsonl")
    ? readUpTo(file, size, size - RECENT_BYTES)
    : readTranscript(file);
}
