import { InputError } from "../../input-error.js";
import type { Session, SessionEvent } from "../../model/events.js";
import { isObject, type Json, objects, parseJson } from "../../text/json.js";
import { refuseBareReturns } from "../text-file.js";
import { closingMessage, markTurnEnds } from "./closing-message.js";
import type { PassOver, RecordReader, TranscriptFormat } from "./format.js";
import { FORMATS } from "./formats.js";
import { forEachLine, MAX_HELD_MIB, recordOn } from "./lines.js";
import { NotATranscript } from "./not-a-transcript.js";
import { Recorder } from "./recorder.js";

/** A transcript shows what it is within this many lines, of which few are anything but records. */
const OPENING_LINES = 1000;
const STRAY_OPENING_LINES = 5;
const KNOWN_TOOL = /^(?:mcp_|(?:grep|glob|ls|rg|web_?(?:fetch|search)|todo_?write|update_plan)$)/i;

export interface Reading {
  format: TranscriptFormat;
  recorder: Recorder;
  reader: RecordReader;
  /** How many lines it has been fed. */
  lines: number;
}

/** A prompt makes a file a terminal capture, whatever the command went on to print. */
function isPrompt(line: string): boolean {
  return /^\S{0,200}[$%❯] /.test(line);
}

export function startReading(file: string, format: TranscriptFormat): Reading {
  const recorder = new Recorder(file, format.name);
  return { format, recorder, reader: format.open(recorder), lines: 0 };
}

function begin(file: string, record: Json): Reading | undefined {
  const format = FORMATS.find((candidate) => candidate.recognises(record));
  return format && startReading(file, format);
}

function feed(reading: Reading, record: Json | null | undefined, line: number): void {
  const { recorder, reader } = reading;
  reading.lines = recorder.line = line;
  if (record) reader.read(record);
  else if (record === null) recorder.session.skippedLines.push(line);
}

function isUnderstoodCall(event: SessionEvent): boolean {
  if (event.type !== "tool") return event.type === "command" || event.type === "edit" || event.type === "delegate";
  return event.readsFile !== undefined || (event.outcome === "exited" && KNOWN_TOOL.test(event.name));
}

export async function finish({ recorder: { session }, reader }: Reading): Promise<Session> {
  await reader.finish?.();
  // Clients change their formats often, and a call in a form that is not known yet leaves no event.
  if (!session.events.some(isUnderstoodCall)) Object.assign(session, { whole: false, understoodNoCall: true });
  markTurnEnds(session.events);
  session.finalMessage = closingMessage(session.events);
  return session;
}

/** One JSON value over many lines, perhaps after a line of the exporting program's own. */
function readDocument(file: string, lines: string[]): Reading | undefined {
  const first = lines.slice(0, STRAY_OPENING_LINES).findIndex((line) => /^\s*[{[]/.test(line));
  const document =
    first < 0 || lines.slice(0, first).some(isPrompt) ? undefined : parseJson(lines.slice(first).join("\n"));
  const records = isObject(document) ? [document] : objects(document);
  let reading: Reading | undefined;
  for (const record of records.slice(0, OPENING_LINES)) reading ??= begin(file, record);
  if (!reading) return undefined;
  const { recorder, reader } = reading;
  let misses = 0;
  recorder.locate = (id) => {
    // Each id that is not found costs a search to the end.
    if (typeof id !== "string" || misses > 20) return;
    const quoted = JSON.stringify(id);
    let index = recorder.line - 1;
    while (index < lines.length && !lines[index]?.includes(quoted)) index += 1;
    if (index < lines.length) recorder.line = index + 1;
    else misses += 1;
  };
  for (const record of records) reader.read(record);
  return reading;
}

/** The session in records that a client holds in memory, numbered as the lines of its file would be. */
export async function readRecords(name: string, records: Json[]): Promise<Session | undefined> {
  const reading = records[0] && begin(name, records[0]);
  if (!reading) return undefined;
  for (const [index, record] of records.entries()) feed(reading, record, index + 1);
  return finish(reading);
}

/** The lines of a file that has not yet shown itself to be a transcript. */
class Opening {
  readonly lines: string[] = [];
  private readonly records: (Json | null | undefined)[] = [];
  private strayLines = 0;
  private heldBytes = 0;

  constructor(private readonly file: string) {}

  /** Returns the reading of all lines so far, once one of them shows the format. */
  add(bytes: Buffer): Reading | undefined {
    this.heldBytes += bytes.length + 1;
    if (this.heldBytes > MAX_HELD_MIB << 20) {
      throw new InputError(
        this.file,
        `it is over ${MAX_HELD_MIB} MiB and is not a JSON Lines transcript`,
        "give a part of it",
      );
    }
    const text = bytes.toString();
    if (this.lines.push(text) > OPENING_LINES || this.strayLines > STRAY_OPENING_LINES) return undefined;
    const record = parseJson(text);
    const isStray = !isObject(record) && text.trim() !== "";
    if (isStray) this.strayLines += isPrompt(text) ? Infinity : 1;
    if (!isObject(record)) {
      this.records.push(isStray ? null : undefined);
      return undefined;
    }
    this.records.push(record);
    const reading = begin(this.file, record);
    if (reading) for (const [index, earlier] of this.records.splice(0).entries()) feed(reading, earlier, index + 1);
    return reading;
  }
}

/**
 * Reads a JSON Lines transcript up to the byte `end`. Any other file gives its lines.
 * In the first `skimmedBytes`, the reader may pass over lines.
 */
export async function readStart(file: string, end = Infinity, skimmedBytes = 0): Promise<Reading | string[]> {
  const opening = new Opening(file);
  let reading: Reading | undefined;
  let position = 0;
  const passOver: PassOver = (start, line) =>
    position <= skimmedBytes && reading?.reader.passOver?.(start, line) === true;
  const visit = (bytes: Buffer, from: number, to: number, line: number): undefined => {
    position += to - from + 1;
    if (reading) feed(reading, recordOn(reading.format, bytes, from, to, passOver), line);
    else reading = opening.add(bytes.subarray(from, to));
  };
  await forEachLine(file, visit, { end });
  if (opening.lines.length === 1) refuseBareReturns(file, opening.lines[0] ?? "");
  return reading ?? opening.lines;
}

/** Goes on from the byte `start`, at which the reading stopped. */
export function readOn(reading: Reading, start: number, end: number): Promise<void> {
  const visit = (bytes: Buffer, from: number, to: number, line: number): undefined => {
    feed(reading, recordOn(reading.format, bytes, from, to), line);
  };
  return forEachLine(reading.recorder.session.file, visit, { start, end, linesBefore: reading.lines });
}

/** The session in a file, or the file's lines where it is no transcript. One pass, so that a pipe works too. */
export async function readSessionOrLines(file: string): Promise<Session | string[]> {
  const lines = await readStart(file);
  if (!Array.isArray(lines)) return finish(lines);
  const reading = readDocument(file, lines);
  if (reading) return finish(reading);
  if (lines.every((line) => line.trim() === "")) throw new NotATranscript(file, "it is empty", "check the path");
  return lines;
}
