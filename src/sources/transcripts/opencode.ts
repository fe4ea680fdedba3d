import type { MessageEvent } from "../../model/events.js";
import { epoch, identifier, type Json, number, object, objects, string, tagged, textOf } from "../../text/json.js";
import { beginCall } from "./calls.js";
import { unifiedDiffText } from "./edit-text.js";
import type { RecordReader, TranscriptFormat } from "./format.js";
import type { Call, CallResult, Recorder } from "./recorder.js";

/** The document that `opencode export` writes, and the output of `opencode run --format json`. */
export const openCode: TranscriptFormat = {
  name: "opencode",
  recognises: (record) =>
    (identifier(object(record.info).id).startsWith("ses_") && Array.isArray(record.messages)) ||
    ("sessionID" in record && ("part" in record || record.type === "error")),
  open: (recorder) => new OpenCodeReader(recorder),
};

/** A failed command is `completed` too. Its code is only in the metadata. */
function shellResult(text: string, metadata: Json): CallResult {
  const note = /<(?:shell|bash)_metadata>/.exec(text)?.index ?? text.length;
  const printed = text.slice(0, note).replace(/^\.\.\.output truncated\.\.\.\s*(?:Full output saved to: .*\s*)?/, "");
  const keptHead = /\d (?:lines|bytes) truncated\.\.\./.test(text.slice(-1000));
  const lost = metadata.truncated === true ? (keptHead ? "tail" : "head") : undefined;
  const shown = { output: printed === "(no output)" ? "" : printed, lost } as const;
  const exitCode = number(metadata.exit);
  if (text.includes("exceeding timeout", note)) return { ...shown, ok: false, outcome: "timed_out" };
  if (text.includes("User aborted", note)) return { ...shown, ok: false, outcome: "interrupted" };
  return { ...shown, ok: exitCode === undefined ? null : exitCode === 0, exitCode };
}

function resultOf(call: Call, state: Json): CallResult {
  if (state.status === "error") {
    const output = string(state.error) ?? "";
    const isDenied = /^(?:Error: )?The user (?:rejected permission|has specified a rule)/.test(output);
    return {
      ok: false,
      output,
      outcome: isDenied
        ? "denied"
        : /execution (?:was )?(?:aborted|interrupted)/.test(output)
          ? "interrupted"
          : "exited",
    };
  }
  const text = string(state.output) ?? "";
  if (call.command) return shellResult(text, object(state.metadata));
  if (!call.tool?.readsFile) return { ok: true, output: text };
  const start = /<(?:content|file)>\n?/.exec(text);
  const content = start
    ? text.slice(start.index + start[0].length, text.lastIndexOf(`</${start[0].trim().slice(1)}`))
    : (tagged(text, "entries") ?? text);
  return {
    ok: true,
    output: content.replace(/^\d+[:|] ?/gm, "").replace(/\n\n\((?:End of file|Showing lines|File has more).*\n?$/, ""),
  };
}

class OpenCodeReader implements RecordReader {
  private cwd: string | undefined;

  constructor(private readonly recorder: Recorder) {}

  read(record: Json): void {
    const { recorder } = this;
    const { session } = recorder;
    if (!Array.isArray(record.messages)) {
      session.id ??= string(record.sessionID);
      recorder.time = epoch(record.timestamp);
      const part = object(record.part);
      if (part.type === "text") recorder.message("assistant", string(part.text) ?? "");
      else this.readPart(part);
      this.readError(record.error);
      return;
    }
    const info = object(record.info);
    session.id = string(info.id);
    session.cwd = this.cwd = string(info.directory);
    session.clientVersion = string(info.version);
    session.startedAt = epoch(object(info.time).created);
    let isUndone = false;
    for (const message of objects(record.messages)) {
      isUndone ||= object(message.info).id === (object(info.revert).messageID ?? null);
      const said = this.readMessage(object(message.info), objects(message.parts));
      if (said && isUndone) said.abandoned = true;
    }
  }

  private readMessage(info: Json, parts: Json[]): MessageEvent | undefined {
    const { recorder } = this;
    recorder.seek(info.id);
    recorder.time = epoch(object(info.time).created);
    this.cwd = string(object(info.path).cwd) ?? this.cwd;
    const text = textOf(
      parts.filter((part) => part.type === "text" && !part.synthetic && !part.ignored),
      "\n\n",
    );
    let said: MessageEvent | undefined;
    if (info.role === "user") said = text.trim() ? recorder.message("user", text) : undefined;
    else if (info.summary === true) recorder.compaction();
    else if (text.trim())
      said = recorder.message("assistant", text, info.error || info.finish === "tool-calls" ? false : undefined);
    for (const part of parts) this.readPart(part);
    this.readError(info.error);
    return said;
  }

  private readError(error: unknown): void {
    if (!error) return;
    const { name, data } = object(error);
    this.recorder.notice(
      name === "MessageAbortedError" ? "interrupt" : "api_error",
      string(object(data).message) ?? identifier(name),
    );
  }

  private readPart(part: Json): void {
    const { recorder } = this;
    if (part.type === "tool") this.readCall(part);
    else if (part.type === "retry")
      recorder.notice("retry", string(object(object(part.error).data).message) ?? "API error");
    else if (part.type === "step-finish") {
      const { input, output, reasoning, cache } = object(part.tokens);
      const { read, write } = object(cache);
      recorder.addTokens({
        input: number(input),
        output: number(output),
        reasoning: number(reasoning),
        cacheRead: number(read),
        cacheWrite: number(write),
      });
    }
  }

  private readCall(part: Json): void {
    const { recorder } = this;
    const state = object(part.state);
    const { start, end } = object(state.time);
    const id = identifier(part.callID);
    recorder.seek(id);
    recorder.time = epoch(start) ?? recorder.time;
    const call = beginCall(recorder, { id, name: string(part.tool) ?? "", input: state.input, cwd: this.cwd });
    if (state.status !== "completed" && state.status !== "error") return;
    recorder.time = epoch(end) ?? recorder.time;
    recorder.end(call, resultOf(call, state));
    const { diff, exists, filediff } = object(state.metadata);
    const edit = call.edits?.[0];
    if (edit?.operation === "write" && typeof exists === "boolean") edit.operation = exists ? "update" : "add";
    if (edit && part.tool === "edit" && typeof diff === "string") {
      recorder.setEditText(edit, unifiedDiffText(diff, string(object(filediff).before)));
    }
  }
}
