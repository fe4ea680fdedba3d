import type { MessageEvent } from "../../../model/events.js";
import { epoch, identifier, type Json, number, object, objects, string, tagged, textOf } from "../../../text/json.js";
import type { Recorder } from "../recorder.js";
import { tokenUsage } from "./items.js";
import { ToolCalls } from "./tool-calls.js";

const INJECTED_TEXT = /^(?:<\w+[ >]|# AGENTS\.md|Warning: )/;

export function isSubagentThread(meta: Json): boolean {
  return "subagent" in object(meta.source) || meta.thread_source === "subagent";
}

/** Reads a rollout file of any generation. Which one it is shows in the records, not in the version. */
export class RolloutReader {
  readonly calls: ToolCalls;
  /** The file's first `session_meta`. A subagent's file repeats its parent's after it. */
  meta: Json | undefined;
  /** Once the client's own message events show, the model's copies are passed over. */
  private hasMessageEvents = false;
  private lastMessage: MessageEvent | undefined;
  private lastIsModelCopy = false;

  constructor(private readonly recorder: Recorder) {
    this.calls = new ToolCalls(recorder);
  }

  read(record: Json): void {
    // The earliest files have no envelope.
    const payload = object(record.payload ?? record);
    this.recorder.time = epoch(record.timestamp);
    if (record.type === "session_meta" || (record.type === undefined && "id" in record)) this.describeSession(payload);
    else if ((number(record.ordinal) ?? Infinity) < (number(this.meta?.subagent_history_start_ordinal) ?? 0)) return;
    else if (record.type === "turn_context") this.calls.cwd = string(payload.cwd) ?? this.calls.cwd;
    else if (record.type === "event_msg") this.readEvent(payload);
    else if (record.type === "compacted") this.readCompaction(payload);
    else if (record.type === "response_item" || record.payload === undefined) this.readResponseItem(payload);
  }

  finish(): void {
    this.calls.codeMode.finish();
    // Items are written as they complete.
    const { events } = this.recorder.session;
    if (events.every((event) => event.startedAt !== undefined))
      events.sort((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0));
  }

  private describeSession(meta: Json): void {
    if (this.meta) return;
    this.meta = meta;
    const { session } = this.recorder;
    const git = object(meta.git);
    session.id = string(meta.id);
    if (isSubagentThread(meta)) session.ofDelegate = true;
    session.cwd = this.calls.cwd = string(meta.cwd);
    session.clientVersion = string(meta.cli_version);
    session.branch = string(git.branch);
    session.startCommit = string(git.commit_hash);
    session.startedAt = epoch(meta.timestamp);
  }

  private readResponseItem(item: Json): void {
    const type = string(item.type) ?? "";
    if (type.endsWith("_call")) this.calls.begin(item);
    else if (type.endsWith("_output")) this.calls.end(item);
    else if (type === "message") this.readModelCopy(item);
    else if (type === "additional_tools") this.recorder.inventory(toolNames(item.tools), false);
    else if (type === "agent_message") {
      const report = /^Message Type: FINAL_ANSWER\n(?:.*\n){0,4}?Payload:\n(.*)/s.exec(textOf(item.content))?.[1];
      if (report !== undefined) this.calls.reported(identifier(item.author), report);
    }
  }

  private readModelCopy({ role, content, phase }: Json): void {
    if (role !== "user" && role !== "assistant") return;
    const text = textOf(content);
    if (role === "user" && text.startsWith("<hook_prompt")) {
      this.recorder.message("feedback", text.slice(text.indexOf(">") + 1).replace("</hook_prompt>", ""));
    } else if (role === "user" && INJECTED_TEXT.test(text)) {
      this.calls.cwd ??= tagged(text, "cwd") ?? /Current working directory: (.+)/.exec(text)?.[1];
      this.recorder.session.cwd ??= this.calls.cwd;
    } else if (!this.hasMessageEvents) {
      this.addMessage(role, text, phase);
      this.lastIsModelCopy = true;
    }
  }

  private readMessageEvent(role: "user" | "assistant", text: string, phase?: unknown): void {
    const repeats = this.lastIsModelCopy && this.lastMessage?.role === role;
    if (!repeats && !text.startsWith("<environment_context>") && !text.startsWith("<user_instructions>"))
      this.addMessage(role, text, phase);
    this.hasMessageEvents = true;
    this.lastIsModelCopy = false;
  }

  private addMessage(role: "user" | "assistant", text: string, phase?: unknown): void {
    if (text.trim() === "") return;
    this.lastMessage = this.recorder.message(
      role,
      text,
      typeof phase === "string" ? phase === "final_answer" : undefined,
    );
  }

  private readEvent(event: Json): void {
    const { recorder, calls } = this;
    const { type } = event;
    const message = string(event.message) ?? "";
    if (type === "item_completed") this.readItem(object(event.item), number(event.started_at_ms));
    else if (type === "user_message") this.readMessageEvent("user", message);
    else if (type === "agent_message") this.readMessageEvent("assistant", message, event.phase);
    else if (type === "exec_command_end") calls.commandRecorded(event, undefined);
    else if (type === "patch_apply_end") calls.patchRecorded(event, undefined);
    else if (type === "mcp_tool_call_end") calls.mcpRecorded(event, undefined);
    else if (type === "task_complete") this.readTurnEnd(event);
    else if (type === "thread_rolled_back") this.rollBack(number(event.num_turns) ?? 0);
    else if (type === "turn_aborted") recorder.notice("interrupt", `The turn was ${string(event.reason) ?? "aborted"}`);
    else if (type === "error") recorder.notice("api_error", message);
    else if (type === "stream_error") recorder.notice("retry", message);
    else if (type === "token_count" && event.info) {
      recorder.session.tokens = tokenUsage(object(object(event.info).total_token_usage));
    }
  }

  private rollBack(turns: number): void {
    const { events } = this.recorder.session;
    const prompts = events.filter((event) => event.type === "message" && event.role === "user" && !event.abandoned);
    const first = prompts[Math.max(0, prompts.length - turns)];
    if (first) this.recorder.abandonFrom(first);
  }

  private readItem(item: Json, startedAt: number | undefined): void {
    const { calls } = this;
    if (item.type === "UserMessage") this.readMessageEvent("user", textOf(item.content));
    else if (item.type === "AgentMessage") this.readMessageEvent("assistant", textOf(item.content, ""), item.phase);
    else if (item.type === "CommandExecution") calls.commandRecorded(item, startedAt);
    else if (item.type === "FileChange") calls.patchRecorded(item, startedAt);
    else if (item.type === "McpToolCall") calls.mcpRecorded(item, startedAt);
    else if (item.type === "SubAgentActivity" && item.kind === "started") calls.agentStarted(item);
    else if (item.type === "SubAgentActivity" && item.kind === "completed")
      calls.reported(identifier(item.agent_thread_id), "");
  }

  private readTurnEnd(event: Json): void {
    const error = string(object(event.error).message);
    const closing = string(event.last_agent_message);
    const last = this.recorder.session.events.at(-1);
    if (error !== undefined) {
      if (last?.type !== "notice" || last.kind !== "api_error") this.recorder.notice("api_error", error);
    } else if (closing && this.lastMessage?.role === "assistant") this.lastMessage.endsTurn = true;
    else if (closing) this.addMessage("assistant", closing, "final_answer");
  }

  /** The summary that replaces the history is stored like a final answer. */
  private readCompaction({ message }: Json): void {
    const { events } = this.recorder.session;
    const last = events.at(-1);
    if (last?.type === "message" && last.role === "assistant" && string(message)?.endsWith(last.text)) events.pop();
    this.recorder.compaction();
  }
}

function toolNames(tools: unknown, prefix = ""): string[] {
  return objects(tools).flatMap(({ name, tools: members }) => {
    if (typeof name !== "string") return [];
    return members ? toolNames(members, name.startsWith("mcp__") ? `${name}__` : "") : [prefix + name];
  });
}
