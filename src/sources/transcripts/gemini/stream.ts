import type { MessageEvent } from "../../../model/events.js";
import { epoch, identifier, type Json, number, object, string } from "../../../text/json.js";
import { beginCall } from "../calls.js";
import type { RecordReader, TranscriptFormat } from "../format.js";
import type { Call, Recorder } from "../recorder.js";
import { endCall } from "./results.js";

const HOOK_BLOCK = "Agent execution blocked: ";

/** The output of `gemini -o stream-json`, which holds no exit codes. */
export const geminiStream: TranscriptFormat = {
  name: "gemini-cli",
  recognises: (record) => record.type === "init" && "session_id" in record,
  open: (recorder) => new StreamReader(recorder),
};

class StreamReader implements RecordReader {
  private readonly open = new Map<string, Call>();
  private growing: MessageEvent | undefined;

  constructor(private readonly recorder: Recorder) {}

  read(event: Json): void {
    const { recorder } = this;
    recorder.time = epoch(event.timestamp);
    const text = string(event.content ?? event.message) ?? "";
    if (event.type === "message" && event.role === "assistant") {
      if (this.growing) this.growing.text += text;
      else this.growing = recorder.message("assistant", text);
      return;
    }
    this.growing = undefined;
    if (event.type === "init") recorder.session.id ??= string(event.session_id);
    else if (event.type === "message") recorder.message("user", text);
    else if (event.type === "tool_use" || event.type === "tool_result") this.readCall(event);
    else if (event.type === "result") this.readResult(event);
    else if (event.type === "error" && text.startsWith(HOOK_BLOCK)) {
      recorder.message("feedback", text.slice(HOOK_BLOCK.length));
    }
  }

  private readCall(event: Json): void {
    const id = identifier(event.tool_id);
    if (event.type === "tool_use") {
      const request = { id, name: string(event.tool_name) ?? "", input: event.parameters, cwd: undefined };
      this.open.set(id, beginCall(this.recorder, request));
      return;
    }
    const display = string(object(event.error).message) ?? string(event.output);
    endCall(this.recorder, this.open.get(id) ?? {}, { status: event.status, display });
    this.open.delete(id);
  }

  private readResult(event: Json): void {
    const { input, output_tokens: output, cached } = object(event.stats);
    this.recorder.addTokens({ input: number(input), output: number(output), cacheRead: number(cached) });
    const { type, message } = object(event.error);
    const kind = type === "FatalTurnLimitedError" ? "turn_limit" : "api_error";
    if (event.status === "error") this.recorder.notice(kind, string(message) ?? "");
  }
}
