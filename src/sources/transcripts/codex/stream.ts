import type { DelegateEvent } from "../../../model/events.js";
import { identifier, type Json, object, objects, string, strings } from "../../../text/json.js";
import { beginCall, beginCommand, shellSource } from "../calls.js";
import type { RecordReader, TranscriptFormat } from "../format.js";
import type { Call, CallResult, Recorder } from "../recorder.js";
import { changedFiles, commandResult, mcpName, mcpResult, patchResult, tokenUsage } from "./items.js";

/** The output of `codex exec --json`. */
export const codexStream: TranscriptFormat = {
  name: "codex",
  recognises: ({ type }) => type === "thread.started" || type === "item.completed" || type === "item.started",
  open: (recorder) => new StreamReader(recorder),
};

/** Undoes the quoting with which Codex joined an argument list. */
function splitWords(command: string): string[] {
  const words = [""];
  let quote = "";
  for (let index = 0; index < command.length; index += 1) {
    let character = command.charAt(index);
    if (character === quote) quote = "";
    else if (quote === "" && (character === "'" || character === '"')) quote = character;
    else if (quote === "" && character === " ") words.push("");
    else {
      const escapes =
        character === "\\" && (quote === "" || (quote === '"' && '"\\$`'.includes(command.charAt(index + 1))));
      if (escapes) character = command.charAt(++index);
      words[words.length - 1] += character;
    }
  }
  return words;
}

class StreamReader implements RecordReader {
  private readonly open = new Map<string, Call>();
  private readonly agents = new Map<string, DelegateEvent>();

  constructor(private readonly recorder: Recorder) {}

  read(record: Json): void {
    const { recorder } = this;
    if (record.type === "thread.started") recorder.session.id ??= string(record.thread_id);
    else if (identifier(record.type).startsWith("item.")) {
      this.readItem(object(record.item), record.type === "item.completed");
    } else if (record.type === "turn.completed") recorder.session.tokens = tokenUsage(object(record.usage));
    else if (record.type === "turn.failed") recorder.notice("api_error", string(object(record.error).message) ?? "");
    else if (record.type === "error" && string(record.message)?.startsWith("Reconnecting")) {
      recorder.notice("retry", identifier(record.message));
    }
  }

  private readItem(item: Json, isComplete: boolean): void {
    const type = item.type ?? item.item_type;
    const id = identifier(item.id);
    if (type === "agent_message" || type === "assistant_message") {
      const endsTurn = typeof item.phase === "string" ? item.phase === "final_answer" : undefined;
      if (isComplete) this.recorder.message("assistant", string(item.text) ?? "", endsTurn);
    } else if (type === "todo_list") {
      const plan = objects(item.items).map(({ text, completed }) => ({
        step: text,
        status: completed ? "completed" : "pending",
      }));
      // The list is closed after the last message, which still ends the turn.
      if (!isComplete)
        this.recorder.end({ tool: this.recorder.tool("update_plan", { plan }) }, { ok: true, output: "" });
    } else this.readCall(id, type, item, isComplete);
  }

  private readCall(id: string, type: unknown, item: Json, isComplete: boolean): void {
    const call = this.open.get(id) ?? this.begin(id, type, item);
    if (!call) return;
    this.open.set(id, call);
    if (!isComplete) return;
    this.open.delete(id);
    if (call.delegate) for (const thread of strings(item.receiver_thread_ids)) this.agents.set(thread, call.delegate);
    else this.recorder.end(call, resultOf(call, item));
    for (const [thread, state] of Object.entries(object(item.agents_states))) {
      const { status, message } = object(state);
      if (status !== "completed" && status !== "errored") continue;
      this.recorder.end({ delegate: this.agents.get(thread) }, { ok: null, output: string(message) ?? "" });
    }
  }

  private begin(id: string, type: unknown, item: Json): Call | undefined {
    const { recorder } = this;
    if (type === "command_execution") {
      const command = string(item.command) ?? "";
      const isWrapped = /^\S*(?:sh|\.exe['"]?) (?:-\w+ )+/.test(command);
      return beginCommand(recorder, (isWrapped ? shellSource(splitWords(command)) : undefined) ?? command, undefined);
    }
    if (type === "file_change")
      return { edits: changedFiles(item.changes).map((draft) => recorder.edit(draft, undefined)) };
    if (type === "mcp_tool_call")
      return beginCall(recorder, { id, name: mcpName(item), input: item.arguments, cwd: undefined });
    if (type === "web_search") return { tool: recorder.tool(type, { query: item.query }) };
    if (type !== "collab_tool_call") return undefined;
    if (item.tool === "spawn_agent") return { delegate: recorder.delegate(id, string(item.prompt) ?? "") };
    return { tool: recorder.tool(identifier(item.tool), {}) };
  }
}

function resultOf(call: Call, item: Json): CallResult {
  if (call.tool || call.throughMcp) return mcpResult(item);
  if (item.command === undefined) return patchResult(item);
  // The stream leaves out the words by which a rollout tells Codex's own timeout from the `timeout` program's code.
  if (item.exit_code === 124 && !/timeout/.test(identifier(item.command))) {
    return { ok: false, outcome: "timed_out", output: commandResult(item).output };
  }
  return item.status === "in_progress"
    ? { ok: null, outcome: "running", output: string(item.aggregated_output) ?? "" }
    : commandResult(item);
}
