import { identifier, isObject, type Json, number, object, objects, string, tagged, textOf } from "../../text/json.js";
import { beginCall } from "./calls.js";
import type { TranscriptFormat } from "./format.js";
import type { Call, CallResult, Recorder } from "./recorder.js";

/** Cursor's files on disk, which show what was asked for and never what came of it. */
export const cursor: TranscriptFormat = {
  name: "cursor",
  recognises: ({ role, type, message }) =>
    (role === "user" || role === "assistant") && type === undefined && isObject(message),
  open(recorder) {
    // Some versions leave the calls out too, so absence shows nothing.
    Object.assign(recorder.session, { hasResults: false, whole: false });
    return {
      read(record) {
        const { content } = object(record.message);
        const text = textOf(content, "\n\n").trim();
        if (record.role === "user") recorder.message("user", tagged(text, "user_query")?.trim() ?? text);
        else if (record.role === "assistant" && text) recorder.message("assistant", text);
        else if (record.type === "turn_ended" && record.status !== "success") {
          recorder.notice(
            record.status === "error" ? "api_error" : "interrupt",
            string(record.error) ?? identifier(record.status),
          );
        }
        for (const { type, name, input } of objects(content)) {
          if (type === "tool_use")
            beginCall(recorder, { id: `line:${recorder.line}`, name: string(name) ?? "", input, cwd: undefined });
        }
      },
    };
  },
};

function streamResult(result: Json): CallResult {
  const [kind = "", value] = Object.entries(result).find(([, each]) => isObject(each)) ?? [];
  const { interleavedOutput, stdout, stderr, content, reason, exitCode, aborted } = object(value);
  const output = string(interleavedOutput) ?? [stdout, stderr, content, reason].map(string).filter(Boolean).join("\n");
  if (/rejected|denied/i.test(kind)) return { ok: false, outcome: "denied", output };
  if (aborted === true || kind === "timeout")
    return { ok: false, outcome: aborted ? "interrupted" : "timed_out", output };
  if (result.isBackground === true) return { ok: null, outcome: "running", output };
  return { ok: kind === "success", exitCode: number(exitCode), output };
}

/** `cursor-agent`'s JSON stream is Claude Code's, except that calls are events of their own. */
export class CursorStreamCalls {
  private readonly open = new Map<string, Call>();

  constructor(private readonly recorder: Recorder) {}

  read(event: Json): void {
    const { recorder } = this;
    const [key, body] = Object.entries(object(event.tool_call)).find(([name]) => name.endsWith("ToolCall")) ?? [];
    if (key === undefined) return;
    recorder.session.format = cursor.name;
    const id = identifier(event.call_id);
    const { args: input, result } = object(body);
    const call =
      this.open.get(id) ??
      beginCall(recorder, { id, name: key.replace(/ToolCall$/, ""), input, cwd: recorder.session.cwd });
    this.open.set(id, call);
    if (event.subtype !== "completed") return;
    this.open.delete(id);
    recorder.end(call, streamResult(object(result)));
  }
}
