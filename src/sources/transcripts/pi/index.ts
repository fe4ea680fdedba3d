import type { MessageEvent, NoticeEvent } from "../../../model/events.js";
import {
  epoch,
  identifier,
  type Json,
  names,
  number,
  object,
  objects,
  string,
  strings,
  textOf,
} from "../../../text/json.js";
import { beginCall } from "../calls.js";
import { unifiedDiffText } from "../edit-text.js";
import type { RecordReader, TranscriptFormat } from "../format.js";
import { typedLine } from "../lines.js";
import type { Call, Recorder } from "../recorder.js";
import { shellResult } from "./results.js";

/** Pi's session files, and the output of `--mode json`, which starts with the same header. */
export const pi: TranscriptFormat = {
  name: "pi",
  recognises: (record) =>
    (record.type === "session" && "cwd" in record && "id" in record) || record.type === "agent_start",
  irrelevant: typedLine('(?:message_start|message_update|tool_execution_update|turn_end|agent_end)"'),
  open: (recorder) => new PiReader(recorder),
};

/** How much of a nested call's error Pi keeps. */
const NESTED_ERROR_CHARACTERS = 500;

class PiReader implements RecordReader {
  private readonly open = new Map<string, Call>();
  /** Calls that had nested ones announced in the stream, with their output. */
  private readonly streamedParents = new Set<string>();
  private readonly tools = new Set<string>();
  /** The file is a tree, and its last entry is the leaf in use. */
  private readonly tree = new Map<unknown, { parent: unknown; message?: MessageEvent }>();
  private leaf: unknown;
  private lastError: NoticeEvent | undefined;

  constructor(private readonly recorder: Recorder) {}

  read(record: Json): void {
    const { recorder } = this;
    const { session } = recorder;
    const message = object(record.message);
    recorder.time = epoch(record.timestamp ?? message.timestamp) ?? recorder.time;
    let said: MessageEvent | undefined;
    if (record.type === "session") {
      session.id ??= string(record.id);
      session.cwd ??= string(record.cwd);
      session.startedAt ??= recorder.time;
    } else if (record.type === "message" || record.type === "message_end") said = this.readMessage(message);
    else if (record.type === "entry_appended")
      this.readMessage({ ...object(record.entry), role: object(record.entry).type });
    else if (record.type === "custom_message") said = this.readMessage({ ...record, role: record.type });
    else if (record.type === "compaction" || record.type === "compaction_end") recorder.compaction();
    else if (record.parentToolCallId !== undefined) this.readNestedEvent(record);
    if ("parentId" in record) {
      this.tree.set(record.id, { parent: record.parentId, message: said });
      this.leaf = record.id;
    }
  }

  finish(): void {
    for (let id = this.leaf, entry = this.tree.get(id); entry; id = entry.parent, entry = this.tree.get(id))
      this.tree.delete(id);
    for (const { message } of this.tree.values()) if (message) message.abandoned = true;
  }

  private readMessage(message: Json): MessageEvent | undefined {
    const { recorder } = this;
    const { role } = message;
    if (role === "assistant") return this.readAssistant(message);
    if (role === "user") {
      this.lastError = undefined;
      return recorder.message("user", textOf(message.content));
    }
    if (role === "custom_message" || role === "custom") return recorder.message("feedback", textOf(message.content));
    if (role === "toolResult") this.readToolResult(message);
    else if (role === "bashExecution") this.readOwnCommand(message);
    else if (role === "system" && (message.toolsAdded || message.toolsRemoved)) {
      for (const name of [...names(message.toolsRemoved), ...strings(message.toolsRemoved)]) this.tools.delete(name);
      for (const name of names(message.toolsAdded)) this.tools.add(name);
      // Tools that only scripts can reach are not listed.
      recorder.inventory(this.tools, !this.tools.has("codemode"));
    }
    return undefined;
  }

  private readAssistant(message: Json): MessageEvent | undefined {
    const { recorder } = this;
    const { stopReason } = message;
    // An error that another response follows, with no prompt between, was retried.
    if (this.lastError) this.lastError.kind = "retry";
    this.lastError = undefined;
    const usage = object(message.usage);
    const reasoning = number(usage.reasoning) ?? 0;
    const output = (number(usage.output) ?? 0) - reasoning;
    recorder.addTokens({
      input: number(usage.input),
      output,
      cacheRead: number(usage.cacheRead),
      cacheWrite: number(usage.cacheWrite),
      reasoning,
    });
    const text = textOf(message.content, "\n\n");
    const said = text.trim() ? recorder.message("assistant", text, stopReason === "stop") : undefined;
    const error = string(message.errorMessage) ?? "";
    // The calls of a response that broke off are never run.
    if (stopReason === "error") this.lastError = recorder.notice("api_error", error);
    else if (stopReason === "aborted") recorder.notice("interrupt", error || "Interrupted by the user");
    else
      for (const block of objects(message.content))
        if (block.type === "toolCall") this.begin(block.id, block.name, block.arguments);
    return said;
  }

  private begin(callId: unknown, name: unknown, input: unknown): Call {
    const id = identifier(callId);
    const call = beginCall(this.recorder, { id, name: string(name) ?? "", input, cwd: this.recorder.session.cwd });
    this.open.set(id, call);
    return call;
  }

  private end(callId: unknown, result: Json, isError: boolean): void {
    const call = this.open.get(identifier(callId));
    if (!call) return;
    this.open.delete(identifier(callId));
    const text = textOf(result.content);
    this.recorder.end(call, call.command ? shellResult(text, isError) : { ok: !isError, output: text });
    const patch = string(object(result.details).patch);
    if (patch && call.edits?.[0]) this.recorder.setEditText(call.edits[0], unifiedDiffText(patch));
  }

  private readToolResult(message: Json): void {
    const { recorder } = this;
    const { time } = recorder;
    const startedAt = this.open.get(identifier(message.toolCallId))?.tool?.startedAt;
    this.end(message.toolCallId, message, message.isError === true);
    const nested = object(message.nestedCalls);
    if (this.streamedParents.delete(identifier(message.toolCallId))) return;
    for (const { id, name, arguments: input, status, error } of objects(nested.calls)) {
      recorder.time = startedAt;
      const { command } = this.begin(id, name, input);
      recorder.time = time;
      if (status === "unfinished") continue;
      const text = string(error) ?? "";
      this.end(id, { content: text }, status === "error");
      if (command && status === "ok") command.lost = "all";
      else if (command?.outcome === "denied" && text.length >= NESTED_ERROR_CHARACTERS - 3) {
        Object.assign(command, { outcome: "exited", failed: true, lost: "tail" });
      }
    }
    if (nested.complete === false) recorder.gap("Some calls that a script made were not recorded");
  }

  private readNestedEvent(event: Json): void {
    this.streamedParents.add(identifier(event.parentToolCallId));
    if (event.type === "tool_execution_start") this.begin(event.toolCallId, event.toolName, event.args);
    else if (event.type === "tool_execution_end")
      this.end(event.toolCallId, object(event.result), event.isError === true);
  }

  private readOwnCommand(message: Json): void {
    const command = this.recorder.command(string(message.command) ?? "", this.recorder.session.cwd);
    command.byUser = true;
    this.recorder.end(
      { command },
      {
        ok: null,
        outcome: message.cancelled === true ? "interrupted" : "exited",
        exitCode: number(message.exitCode),
        output: string(message.output) ?? "",
        lost: message.truncated === true ? "head" : undefined,
      },
    );
  }
}
