import type { MessageEvent } from "../../../model/events.js";
import { epoch, identifier, number, object, string } from "../../../text/json.js";
import { beginCall } from "../calls.js";
import type { TranscriptFormat } from "../format.js";
import type { Call } from "../recorder.js";
import { endCall } from "./results.js";

const HOOK_BLOCK = "Agent execution blocked: ";

/** The output of `gemini -o stream-json`, which holds no exit codes. */
export const geminiStream: TranscriptFormat = {
  name: "gemini-cli",
  recognises: (record) => record.type === "init" && "session_id" in record,
  open(recorder) {
    const open = new Map<string, Call>();
    let growing: MessageEvent | undefined;
    return {
      read(event) {
        recorder.time = epoch(event.timestamp);
        const id = identifier(event.tool_id);
        const text = string(event.content ?? event.message) ?? "";
        if (event.type === "message" && event.role === "assistant") {
          if (growing) growing.text += text;
          else growing = recorder.message("assistant", text);
          return;
        }
        growing = undefined;
        if (event.type === "init") recorder.session.id ??= string(event.session_id);
        else if (event.type === "message") recorder.message("user", text);
        else if (event.type === "tool_use") {
          open.set(
            id,
            beginCall(recorder, { id, name: string(event.tool_name) ?? "", input: event.parameters, cwd: undefined }),
          );
        } else if (event.type === "tool_result") {
          const display = string(object(event.error).message) ?? string(event.output);
          endCall(recorder, open.get(id) ?? {}, { status: event.status, display });
          open.delete(id);
        } else if (event.type === "error" && text.startsWith(HOOK_BLOCK)) {
          recorder.message("feedback", text.slice(HOOK_BLOCK.length));
        } else if (event.type === "result") {
          const { input, output_tokens: output, cached } = object(event.stats);
          recorder.addTokens({ input: number(input), output: number(output), cacheRead: number(cached) });
          const { type, message } = object(event.error);
          const kind = type === "FatalTurnLimitedError" ? "turn_limit" : "api_error";
          if (event.status === "error") recorder.notice(kind, string(message) ?? "");
        }
      },
    };
  },
};
