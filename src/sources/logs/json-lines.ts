import { InputError } from "../../input-error.js";
import { LOG_VERSION, type LogLine, logLineSchema, type Receipt } from "../../model/log-line.js";
import { epoch, isObject, parseJson } from "../../text/json.js";
import { beginDelegate } from "../transcripts/calls.js";
import type { Recorder } from "../transcripts/recorder.js";

/** As milliseconds this is 1973, and as seconds the year 5138. */
const LEAST_EPOCH_MILLISECONDS = 1e11;

function timeOf(value: string | number | null | undefined): number | undefined {
  return typeof value === "number" && value < LEAST_EPOCH_MILLISECONDS ? value * 1000 : epoch(value);
}

function record(recorder: Recorder, line: LogLine): void {
  if (line.type === "tools") {
    recorder.time = undefined;
    recorder.inventory(line.names, line.complete ?? true);
    return;
  }
  recorder.time = timeOf(line.type === "edit" ? line.at : line.started_at);
  if (line.type === "edit") {
    const edit = recorder.edit({ path: line.path, operation: "write" }, undefined);
    edit.ok = line.ok ?? true;
    edit.endedAt = recorder.time;
    return;
  }
  recordCall(recorder, line);
}

function recordCall(recorder: Recorder, line: Exclude<LogLine, { type: "edit" | "tools" }>): void {
  const call =
    line.type === "tool"
      ? (beginDelegate(recorder, `line:${recorder.line}`, line.name, line.input) ?? {
          tool: recorder.tool(line.name, line.input),
        })
      : { command: recorder.command(line.command, line.cwd ?? undefined) };
  recorder.session.cwd ??= call.command?.cwd;
  recorder.time = timeOf(line.ended_at);
  const receipt = line.type === "tool" ? undefined : line.receipt;
  if (call.command && receipt) call.command.receipt = receipt;
  const output = line.output ?? "";
  recorder.end(call, {
    ok: line.type === "tool" ? (line.ok ?? null) : null,
    exitCode: line.type === "tool" ? undefined : (line.exit_code ?? undefined),
    outcome: line.outcome ?? undefined,
    output: typeof output === "string" ? output : JSON.stringify(output),
    lost: (line.output ?? undefined) === undefined ? "all" : receipt?.output_cut ? "middle" : undefined,
  });
}

/** `line` is absent where the record is damaged. */
type Numbered = { line?: LogLine; number: number };

const receiptOf = ({ line }: Numbered): Receipt | undefined => (line && "receipt" in line ? line.receipt : undefined);

function timeOfLine({ line }: Numbered): number | undefined {
  if (!line || line.type === "tools") return undefined;
  return timeOf(line.type === "edit" ? line.at : (line.started_at ?? line.ended_at));
}

/** Oldest first. A record with no time stays after the one that was written before it. */
function inTimeOrder(entries: Numbered[]): Numbered[] {
  const times = entries.flatMap((entry) => timeOfLine(entry) ?? []);
  const isNewestFirst =
    (times[0] ?? 0) > (times.at(-1) ?? 0) && times.every((time, at) => time <= (times[at - 1] ?? time));
  let time = -Infinity;
  const timed = (isNewestFirst ? entries.toReversed() : entries).map((entry) => {
    const own = timeOfLine(entry);
    const place = own ?? time;
    time = Math.max(time, place);
    return { entry, place };
  });
  return timed.sort((a, b) => (a.place === b.place ? 0 : a.place - b.place)).map(({ entry }) => entry);
}

function numberedLines({ session }: Recorder, texts: string[]): Numbered[] {
  const lines: Numbered[] = [];
  for (const [index, text] of texts.entries()) {
    if (text.trim() === "") continue;
    const number = index + 1;
    const value = parseJson(text);
    if (isObject(value) && typeof value.version === "number" && value.version > LOG_VERSION) {
      const cause = `line ${number} is in version ${value.version} of the log format, and only ${LOG_VERSION} is known`;
      throw new InputError(session.file, cause, "upgrade claim-audit");
    }
    const parsed = logLineSchema.safeParse(value);
    if (parsed.success) {
      lines.push({ line: parsed.data, number });
      continue;
    }
    lines.push({ number });
    session.skippedLines.push(number);
    const [issue] = parsed.error.issues;
    const field = issue?.path.join(".");
    const problem = isObject(value)
      ? `has a bad or missing "${field}" (${field === "type" ? "use command, edit, tool or tools" : issue?.message})`
      : "is not a JSON object";
    session.firstProblem ??= `line ${number} ${problem}`;
  }
  return lines;
}

/** Returns what is wrong, where no line is valid. */
export function readJsonLines(recorder: Recorder, texts: string[]): string | undefined {
  const lines = numberedLines(recorder, texts);
  const valid = lines.filter(({ line }) => line);
  // The line written at a command's end takes the place of the one written at its start.
  const latest = [...new Map(lines.map((entry) => [receiptOf(entry)?.id ?? entry.number, entry])).values()];
  const accepted = latest.filter((entry) => !receiptOf(entry)?.practice);
  for (const { line, number } of inTimeOrder(accepted)) {
    recorder.line = number;
    if (line) record(recorder, line);
    else recorder.notice("gap", `Line ${number} of the log can't be read`);
  }
  recorder.session.practiceRuns = latest.length - accepted.length;
  if (valid.every(receiptOf)) Object.assign(recorder.session, { format: "receipts", whole: false });
  return valid.length === 0 ? (recorder.session.firstProblem ?? "it is empty") : undefined;
}
