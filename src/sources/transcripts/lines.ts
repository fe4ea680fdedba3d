import { open } from "node:fs/promises";
import { InputError } from "../../input-error.js";
import { isObject, type Json, parseJson } from "../../text/json.js";
import { refuseNonText, unreadable } from "../text-file.js";
import type { PassOver, TranscriptFormat } from "./format.js";
import { unpacked } from "./zstd.js";

const CHUNK_BYTES = 1 << 20;
const NEWLINE = 10;
const CLOSING_BRACE = 125;
const BYTE_ORDER_MARK = Buffer.from("\uFEFF");
/** Enough of a line to show what kind of record it is. */
const OPENING_BYTES = 700;

/** The most that is held at once: one line, or a file that has to be read whole. */
export const MAX_HELD_MIB = 256;

/** The bytes are only valid during the call. Returning true ends the reading. */
type LineVisitor = (bytes: Buffer, start: number, end: number, line: number) => boolean | undefined;

export interface Stretch {
  /** In bytes. `start` is where a line starts, and `linesBefore` counts those before it. */
  start?: number;
  end?: number;
  linesBefore?: number;
  chunkBytes?: number;
}

/** Two buffers take turns, so that one is filled while the other is parsed. A stream would allocate one for each chunk. */
async function* chunksOf(file: string, stretch: Stretch): AsyncGenerator<Buffer> {
  const { start = 0, end = Infinity, chunkBytes = CHUNK_BYTES } = stretch;
  const handle = await open(file).catch((error) => Promise.reject(unreadable(file, error)));
  let position = start;
  let [current, spare] = [Buffer.allocUnsafe(chunkBytes), Buffer.allocUnsafe(chunkBytes)];
  const fillSpare = (): Promise<{ bytesRead: number } | Error> => {
    const wanted = Math.max(0, Math.min(chunkBytes, end - position));
    // A pipe has no positions.
    return handle.read(spare, 0, wanted, start ? position : null).catch((error: Error) => error);
  };
  try {
    // A read of a pipe can't be called off, and would keep the process waiting for the writer.
    const readsAhead = (await handle.stat()).isFile();
    let ahead: ReturnType<typeof fillSpare> | undefined;
    for (;;) {
      const filled = await (ahead ?? fillSpare());
      if (filled instanceof Error) throw unreadable(file, filled);
      if (filled.bytesRead === 0) return;
      position += filled.bytesRead;
      [current, spare] = [spare, current];
      if (readsAhead) ahead = fillSpare();
      yield current.subarray(0, filled.bytesRead);
    }
  } finally {
    await handle.close();
  }
}

/** Visits each line of a file or pipe, in one pass. */
export async function forEachLine(file: string, visit: LineVisitor, stretch: Stretch = {}): Promise<void> {
  const chunks = chunksOf(file, stretch);
  let line = stretch.linesBefore ?? 0;
  // A chunk's first line may have begun in earlier chunks, so it is put together from its parts.
  const begun: Buffer[] = [];
  let begunBytes = 0;
  const visitJoined = (...lastPart: Buffer[]): boolean | undefined => {
    const whole = Buffer.concat([...begun.splice(0), ...lastPart]);
    begunBytes = 0;
    return visit(whole, line === 0 && BYTE_ORDER_MARK.equals(whole.subarray(0, 3)) ? 3 : 0, whole.length, ++line);
  };
  const visitIn = (chunk: Buffer, start: number, end: number): boolean | undefined =>
    start === 0 ? visitJoined(chunk.subarray(0, end)) : visit(chunk, start, end, ++line);
  for await (const chunk of file.endsWith(".zst") ? unpacked(file, chunks) : chunks) {
    if (line === 0 && begunBytes === 0) refuseNonText(file, chunk);
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      if (visitIn(chunk, start, end)) return;
      start = end + 1;
    }
    begun.push(Buffer.from(chunk.subarray(start)));
    begunBytes += chunk.length - start;
    if (begunBytes >= MAX_HELD_MIB << 20)
      throw new InputError(file, `line ${line + 1} is over ${MAX_HELD_MIB} MiB`, "remove that line");
  }
  if (begunBytes > 0) visitJoined();
}

/** The record on a line: undefined for a blank or irrelevant line, null for a cut or malformed one. */
export function recordOn(
  format: TranscriptFormat,
  bytes: Buffer,
  start: number,
  end: number,
  passOver?: PassOver,
): Json | null | undefined {
  if (format.irrelevant && bytes[end - 1] === CLOSING_BRACE) {
    const opening = bytes.toString("latin1", start, Math.min(end, start + OPENING_BYTES));
    if (passOver?.(opening, () => bytes.subarray(start, end)) || format.irrelevant.test(opening)) return undefined;
  }
  const text = bytes.toString("utf8", start, end);
  const record = parseJson(text);
  if (isObject(record)) return record;
  return text.trim() === "" ? undefined : null;
}

/** Matches a line whose top-level `type` is given by `pattern`, where no object comes before it. */
export function typedLine(pattern: string): RegExp {
  return new RegExp(String.raw`^\{[^{]*?"type":"(?:${pattern})`);
}
