import { open } from "node:fs/promises";
import { InputError } from "../../input-error.js";
import { isObject, type Json, parseJson } from "../../text/json.js";
import { refuseNonText, unreadable } from "../text-file.js";
import type { TranscriptFormat } from "./format.js";
import { type ReadBytes, unpacking } from "./zstd.js";

const CHUNK_BYTES = 1 << 20;
const NEWLINE = 10;
const CLOSING_BRACE = 125;
const BYTE_ORDER_MARK = Buffer.from("\uFEFF");
const PREFILTER_BYTES = 400;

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

/** Visits each line of a file or pipe, in one pass and through one buffer. */
export async function forEachLine(file: string, visit: LineVisitor, stretch: Stretch = {}): Promise<void> {
  const refuse = (error: unknown): never => {
    throw unreadable(file, error);
  };
  const handle = await open(file).catch(refuse);
  let position = stretch.start ?? 0;
  const readFile: ReadBytes = async (buffer, offset) => {
    const wanted = Math.max(0, Math.min(buffer.length - offset, (stretch.end ?? Infinity) - position));
    // A pipe has no positions.
    const { bytesRead } = await handle.read(buffer, offset, wanted, stretch.start ? position : null).catch(refuse);
    position += bytesRead;
    return bytesRead;
  };
  try {
    await splitLines(file, file.endsWith(".zst") ? await unpacking(file, readFile) : readFile, visit, stretch);
  } finally {
    await handle.close();
  }
}

/** Where the text starts in a file's first bytes. */
function textStart(file: string, bytes: Buffer): number {
  refuseNonText(file, bytes);
  return BYTE_ORDER_MARK.equals(bytes.subarray(0, 3)) ? 3 : 0;
}

async function splitLines(file: string, read: ReadBytes, visit: LineVisitor, stretch: Stretch): Promise<void> {
  let buffer = Buffer.allocUnsafe(stretch.chunkBytes ?? CHUNK_BYTES);
  let carried = 0;
  let line = stretch.linesBefore ?? 0;
  for (;;) {
    const bytesRead = await read(buffer, carried);
    const bytes = buffer.subarray(0, carried + bytesRead);
    let start = line === 0 ? textStart(file, bytes) : 0;
    for (let end = bytes.indexOf(NEWLINE, carried); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
      line += 1;
      if (visit(bytes, start, end, line)) return;
      start = end + 1;
    }
    carried = bytes.length - start;
    if (bytesRead === 0 && carried > 0) visit(bytes, start, bytes.length, line + 1);
    if (bytesRead === 0) return;
    if (carried >= MAX_HELD_MIB << 20) {
      throw new InputError(file, `line ${line + 1} is over ${MAX_HELD_MIB} MiB`, "remove that line");
    }
    if (carried === buffer.length) buffer = Buffer.allocUnsafe(buffer.length * 2);
    bytes.copy(buffer, 0, start);
  }
}

/** The record on a line: undefined for a blank or irrelevant line, null for a cut or malformed one. */
export function recordOn(format: TranscriptFormat, bytes: Buffer, start: number, end: number): Json | null | undefined {
  const looksWhole = bytes[end - 1] === CLOSING_BRACE;
  if (looksWhole && format.irrelevant?.test(bytes.toString("latin1", start, Math.min(end, start + PREFILTER_BYTES)))) {
    return undefined;
  }
  const text = bytes.toString("utf8", start, end);
  const record = parseJson(text);
  if (isObject(record)) return record;
  return text.trim() === "" ? undefined : null;
}

/** Matches a line whose top-level `type` is given by `pattern`, where only plain fields come before it. */
export function typedLine(pattern: string): RegExp {
  return new RegExp(String.raw`^\{(?:"\w+":(?:"[^"\\]*"|\w+),)*?"type":"(?:${pattern})`);
}
