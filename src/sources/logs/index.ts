import { stat } from "node:fs/promises";
import { InputError } from "../../input-error.js";
import type { Session } from "../../model/events.js";
import { object, parseJson } from "../../text/json.js";
import { plainOutput } from "../../text/plain.js";
import { readSessionOrLines } from "../transcripts/detect.js";
import { Recorder } from "../transcripts/recorder.js";
import { readCiLog, unstamped } from "./ci-log.js";
import { printedResult } from "./closing-line.js";
import { promptOf, readTerminal } from "./terminal.js";

/** Fields by which `go test -json` and `cargo --message-format json` show that they are a runner's output. */
const RUNNER_FIELDS = ["Action", "reason", "event"];

const COMMENT_OR_FENCE = /^(?:#|\/\/|```)/;

function isJsonLines(lines: string[]): boolean {
  const [first = "", second = ""] = lines.slice(0, 100).filter((line) => line.trim() !== "");
  const record = object(parseJson(first));
  if (!("command" in record) && RUNNER_FIELDS.some((field) => field in record)) return false;
  const opensWithCutLine = first.trimEnd().endsWith("}") && "command" in object(parseJson(second));
  return /^\s*(?:\{\s*(?:"|$)|\[\s*(?:\{|$))/.test(first) || opensWithCutLine;
}

function readText(recorder: Recorder, lines: string[]): void {
  const { session } = recorder;
  // Timestamps go first, or a redrawn line would lose its own.
  const rows = unstamped(lines);
  for (const row of rows) row.text = plainOutput(row.text);
  const texts = rows.map(({ text }) => text);
  const isStamped = rows.some(({ time }) => time !== undefined);
  if (readCiLog(recorder, rows)) {
    Object.assign(session, { format: "ci-log", whole: false });
    return;
  }
  const prompt = promptOf(texts);
  if (prompt) readTerminal(recorder, texts, prompt);
  else recorder.end({ command: recorder.command("", undefined) }, printedResult("", texts));
  session.format = isStamped ? "ci-log" : prompt ? "terminal" : "runner-output";
  session.whole = session.format === "terminal";
}

/** Reads a command log: JSON Lines, a terminal capture, a CI job's log or a runner's output. A transcript serves too. */
export async function readLog(file: string): Promise<Session> {
  const read = await readSessionOrLines(file);
  if (!Array.isArray(read)) return read;
  const recorder = new Recorder(file, "jsonl");
  recorder.session.kind = "log";
  const stats = await stat(file);
  if (stats.isFile()) recorder.session.savedAt = stats.mtimeMs;
  const uncommented = read.map((line) => (COMMENT_OR_FENCE.test(line) ? "" : line));
  if (!isJsonLines(uncommented)) {
    readText(
      recorder,
      read.map((line) => line.replaceAll("\u00a0", " ")),
    );
    return recorder.session;
  }
  const problem = (await import("./json-lines.js")).readJsonLines(recorder, uncommented);
  if (problem)
    throw new InputError(file, problem, 'write one object a line, such as {"command":"npm test","exit_code":0}');
  return recorder.session;
}
