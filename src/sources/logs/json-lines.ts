import { InputError } from "../../input-error.js";
import { beginDelegate } from "../transcripts/calls.js";
import { epoch, isObject, parseJson } from "../transcripts/json.js";
import type { Recorder } from "../transcripts/recorder.js";
import { LOG_VERSION, type LogLine, logLineSchema } from "./log-line.js";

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
  const call =
    line.type === "tool"
      ? (beginDelegate(recorder, `line:${recorder.line}`, line.name, line.input) ?? {
          tool: recorder.tool(line.name, line.input),
        })
      : { command: recorder.command(line.command, line.cwd ?? undefined) };
  recorder.session.cwd ??= call.command?.cwd;
  recorder.time = timeOf(line.ended_at);
  const output = line.output ?? "";
  recorder.end(call, {
    ok: line.type === "tool" ? (line.ok ?? null) : null,
    exitCode: line.type === "tool" ? undefined : (line.exit_code ?? undefined),
    outcome: line.outcome ?? undefined,
    output: typeof output === "string" ? output : JSON.stringify(output),
    lost: (line.output ?? undefined) === undefined ? "all" : undefined,
  });
}

export function readJsonLines(recorder: Recorder, lines: string[]): void {
  const { session } = recorder;
  let firstProblem: string | undefined;
  for (const [index, text] of lines.entries()) {
    if (text.trim() === "") continue;
    recorder.line = index + 1;
    const value = parseJson(text);
    if (isObject(value) && typeof value.version === "number" && value.version > LOG_VERSION) {
      const cause = `line ${recorder.line} is in version ${value.version} of the log format, and only ${LOG_VERSION} is known`;
      throw new InputError(session.file, cause, "upgrade claim-audit");
    }
    const parsed = logLineSchema.safeParse(value);
    if (parsed.success) {
      record(recorder, parsed.data);
      continue;
    }
    session.skippedLines.push(recorder.line);
    const [issue] = parsed.error.issues;
    const problem = isObject(value)
      ? `has a bad or missing "${issue?.path.join(".")}" (${issue?.message})`
      : "is not a JSON object";
    firstProblem ??= `line ${recorder.line} ${problem}`;
  }
  if (session.events.length === 0) {
    throw new InputError(
      session.file,
      firstProblem ?? "it is empty",
      'write one object a line, such as {"command":"npm test","exit_code":0}',
    );
  }
}
