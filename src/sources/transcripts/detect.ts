import { InputError } from "../../input-error.js";
import type { Session, SessionEvent } from "../../model/events.js";
import { isObject, type Json, objects, parseJson } from "../../text/json.js";
import { refuseBareReturns } from "../text-file.js";
import { closingMessage, markTurnEnds } from "./closing-message.js";
import type { RecordReader, TranscriptFormat } from "./format.js";
import { FORMATS } from "./formats.js";
import { forEachLine, MAX_HELD_MIB, recordOn } from "./lines.js";
import { NotATranscript } from "./not-a-transcript.js";
import { Recorder } from "./recorder.js";

/** A transcript shows what it is within this many lines, of which few are anything but records. */
const OPENING_LINES = 1000;
const STRAY_OPENING_LINES = 5;
const KNOWN_TOOL = /^(?:mcp_|(?:grep|glob|ls|rg|web_?(?:fetch|search)|todo_?write|update_plan)$)/i;

interface Reading {
  format: TranscriptFormat;
  recorder: Recorder;
  reader: RecordReader;
}

/** A prompt makes a file a terminal capture, whatever the command went on to print. */
function isPrompt(line: string): boolean {
  return /^\S{0,200}[$%❯] /.test(line);
}

function begin(file: string, record: Json): Reading | undefined {
  const format = FORMATS.find((candidate) => candidate.recognises(record));
  if (!format) return undefined;
  const recorder = new Recorder(file, format.name);
  return { format, recorder, reader: format.open(recorder) };
}

function feed({ recorder, reader }: Reading, record: Json | null | undefined, line: number): void {
  recorder.line = line;
  if (record) reader.read(record);
  else if (record === null) recorder.session.skippedLines.push(line);
}

function isUnderstoodCall(event: SessionEvent): boolean {
  if (event.type !== "tool") return event.type === "command" || event.type === "edit" || event.type === "delegate";
  return event.readsFile !== undefined || (event.outcome === "exited" && KNOWN_TOOL.test(event.name));
}

async function finish({ recorder: { session }, reader }: Reading): Promise<Session> {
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
  recorder.seek = (id) => {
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

/** The session in a file, or the file's lines where it is no transcript. One pass, so that a pipe works too. */
export async function readSessionOrLines(file: string): Promise<Session | string[]> {
  const lines: string[] = [];
  const opening: (Json | null | undefined)[] = [];
  let strayLines = 0;
  let heldBytes = 0;
  let reading: Reading | undefined;
  await forEachLine(file, (bytes, start, end, line) => {
    if (reading) {
      feed(reading, recordOn(reading.format, bytes, start, end), line);
      return false;
    }
    heldBytes += end - start + 1;
    if (heldBytes > MAX_HELD_MIB << 20) {
      throw new InputError(file, `it is over ${MAX_HELD_MIB} MiB and no JSON Lines transcript`, "give a part of it");
    }
    const text = bytes.toString("utf8", start, end);
    lines.push(text);
    if (line > OPENING_LINES || strayLines > STRAY_OPENING_LINES) return false;
    const record = parseJson(text);
    opening.push(isObject(record) ? record : text.trim() === "" ? undefined : null);
    if (opening.at(-1) === null) strayLines += isPrompt(text) ? Infinity : 1;
    reading = isObject(record) ? begin(file, record) : undefined;
    if (reading) for (const [index, earlier] of opening.splice(0).entries()) feed(reading, earlier, index + 1);
    return false;
  });
  if (lines.length === 1) refuseBareReturns(file, lines[0] ?? "");
  reading ??= readDocument(file, lines);
  if (reading) return finish(reading);
  if (lines.every((line) => line.trim() === "")) throw new NotATranscript(file, "it is empty", "check the path");
  return lines;
}
