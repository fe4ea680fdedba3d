/**
 * Files that a client keeps beside a transcript. They are found by listing folders under the transcript's own,
 * never by a path that it names, and links are not followed.
 */
import type { Dirent } from "node:fs";
import { open, readdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../input-error.js";
import type { DelegateEvent, SessionEvent } from "../../model/events.js";
import type { Json } from "../../text/json.js";
import type { RecordReader, TranscriptFormat } from "./format.js";
import { forEachLine, recordOn } from "./lines.js";
import type { Recorder } from "./recorder.js";

const END_BYTES = 8 << 20;

export function entriesOf(folder: string): Promise<Dirent[]> {
  return readdir(folder, { withFileTypes: true }).catch(() => []);
}

/** The plain files, by name, in the folder that `steps` lead to. A pattern steps into every folder it matches. */
export async function filesUnder(folder: string, ...steps: (string | RegExp)[]): Promise<Map<string, string>> {
  const entries = await entriesOf(folder);
  const [step, ...rest] = steps;
  if (step === undefined) {
    return new Map(entries.filter((entry) => entry.isFile()).map(({ name }) => [name, join(folder, name)]));
  }
  const folders = entries.filter(
    (entry) => entry.isDirectory() && (typeof step === "string" ? entry.name === step : step.test(entry.name)),
  );
  const found = await Promise.all(folders.map(({ name }) => filesUnder(join(folder, name), ...rest)));
  return new Map(found.flatMap((files) => [...files]));
}

/** Feeds a side file to a reader, up to the record that `isPastEnd`. False where it could not be read whole. */
export async function readSideFile(
  recorder: Recorder,
  format: TranscriptFormat,
  reader: RecordReader,
  isPastEnd?: (record: Json) => boolean,
): Promise<boolean> {
  let isWhole = true;
  try {
    await forEachLine(recorder.session.file, (bytes, start, end, line) => {
      const record = recordOn(format, bytes, start, end);
      if (record === null) isWhole = false;
      if (!record) return false;
      if (isPastEnd?.(record)) return true;
      recorder.line = line;
      reader.read(record);
      return false;
    });
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
  await reader.finish?.();
  return isWhole;
}

/** The first and the last `bytes` of a file, run together. */
export async function readEnds(file: string, bytes = END_BYTES): Promise<string | undefined> {
  const handle = await open(file).catch(() => undefined);
  if (!handle) return undefined;
  try {
    const { size } = await handle.stat();
    const buffer = Buffer.alloc(Math.min(size, 2 * bytes));
    const head = Math.min(size, bytes);
    await handle.read(buffer, 0, head, 0);
    await handle.read(buffer, head, buffer.length - head, size - (buffer.length - head));
    return buffer.toString();
  } finally {
    await handle.close();
  }
}

/** Puts what a delegate did among the session's events, by time, and never before the hand-over. */
export function weaveIn(recorder: Recorder, delegate: DelegateEvent, work: Recorder): void {
  const { events } = recorder.session;
  const later = events.splice(events.lastIndexOf(delegate) + 1);
  let next = 0;
  for (const event of work.session.events.filter((candidate) => isOwnWork(candidate, delegate))) {
    event.delegate ??= delegate.id;
    for (
      let other = later[next];
      other && (other.startedAt ?? Infinity) <= (event.startedAt ?? 0);
      other = later[next]
    ) {
      events.push(other);
      next += 1;
    }
    events.push(event);
  }
  for (const event of later.slice(next)) events.push(event);
  if (work.session.tokens) recorder.addTokens(work.session.tokens);
}

/** A delegate's file may open with a copy of its parent's history. */
function isOwnWork(event: SessionEvent, delegate: DelegateEvent): boolean {
  if (event.type === "message" || event.type === "notice" || event.type === "tools") return false;
  return (event.startedAt ?? Infinity) >= (delegate.startedAt ?? 0);
}
