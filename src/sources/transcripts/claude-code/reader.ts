import type { MessageEvent, TokenUsage } from "../../../model/events.js";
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
import { CursorStreamCalls } from "../cursor.js";
import type { Recorder } from "../recorder.js";
import { needlessLine } from "./old-lines.js";
import { type Thread, ToolCalls } from "./tool-calls.js";
import { UserText } from "./user-text.js";

/** Tools whose `message` is what the agent has to say, in place of a reply in plain text. */
const REPORTING_TOOLS = new Set<unknown>(["SubagentHandback", "SendUserMessage"]);

function tokenUsage(usage: Json): Partial<TokenUsage> {
  const reasoning = number(object(usage.output_tokens_details).thinking_tokens) ?? 0;
  return {
    input: number(usage.input_tokens),
    output: (number(usage.output_tokens) ?? 0) - reasoning,
    cacheRead: number(usage.cache_read_input_tokens),
    cacheWrite: number(usage.cache_creation_input_tokens),
    reasoning,
  };
}

/** A model response, which is stored as one record for each of its blocks. */
interface Response {
  id: unknown;
  usage: Partial<TokenUsage>;
  text?: MessageEvent;
}

/** Reads Claude Code's records, which are much the same on disk and in `--output-format stream-json`. */
export class ClaudeReader {
  readonly calls: ToolCalls;
  private readonly userText: UserText;
  private readonly cursorCalls: CursorStreamCalls;
  private readonly main: Thread = {};
  /** Subagents' threads, by the id of the call, of the agent, or of each record where it has no other. */
  private readonly threads = new Map<string, Thread>();
  private readonly responses = new Map<Thread, Response>();
  private readonly tools = { loaded: [] as string[], deferred: new Set<string>(), recorded: "" };
  private hasRoot = false;
  private hasBegun = false;

  /** In a subagent's own file every record is a sidechain, and is read as the main thread. */
  constructor(
    private readonly recorder: Recorder,
    private readonly isSubagentFile: boolean,
  ) {
    this.calls = new ToolCalls(recorder);
    this.userText = new UserText(recorder, this.calls.background);
    this.cursorCalls = new CursorStreamCalls(recorder);
  }

  read(record: Json): void {
    const { recorder } = this;
    recorder.time = epoch(record.timestamp ?? record.written_at);
    if (!this.hasRoot && "parentUuid" in record) {
      this.hasRoot = true;
      if (typeof record.parentUuid === "string") recorder.gap();
    }
    if (record.type === "progress") {
      const inner = object(object(record.data).message);
      if (inner.message) this.readIn(this.delegateThread(identifier(record.parentToolUseID)), inner);
      return;
    }
    const thread = this.threadOf(record);
    if (thread === this.main) this.describeSession(record);
    this.readIn(thread, record);
  }

  passOver(opening: string, line: () => Buffer): boolean {
    const { unread } = this.calls;
    const passed = needlessLine(opening, line, unread);
    if (passed?.holds === "call") {
      unread.add(passed.id);
      this.recorder.leaveOut(1);
      const said = this.responses.get(this.main)?.text;
      if (said) said.endsTurn ??= false;
    } else if (passed?.holds === "result") {
      unread.delete(passed.id);
      // The command may have moved the shell, and the next record tells where to.
      this.main.cwd = undefined;
    }
    return passed !== undefined;
  }

  private readIn(thread: Thread, record: Json): void {
    this.recorder.delegateId = thread.delegate?.id;
    thread.cwd ??= string(record.cwd) ?? this.main.cwd;
    if (record.type === "assistant") this.readAssistant(record, thread);
    else if (record.type === "user") this.readUser(record, thread);
    else if (record.type === "queue-operation") this.calls.background.queued(record);
    else if (record.type === "attachment") this.readAttachment(object(record.attachment), thread);
    else if (record.type === "tool_call") this.cursorCalls.read(record);
    else if (thread === this.main && record.type === "system") this.readSystem(record);
    else if (record.type === "result") this.readResult(record);
  }

  private describeSession(record: Json): void {
    const { session } = this.recorder;
    session.id ??= string(record.sessionId ?? record.session_id);
    session.cwd ??= string(record.cwd);
    session.branch ||= string(record.gitBranch) || undefined;
    const version = string(record.version ?? record.claude_code_version);
    if (version === undefined) return;
    session.clientVersion ??= version;
    this.calls.printsExitCodes = !/^(?:[01]|2\.0)\./.test(version);
  }

  private threadOf(record: Json): Thread {
    if (typeof record.parent_tool_use_id === "string") return this.delegateThread(record.parent_tool_use_id);
    if (record.isSidechain !== true || this.isSubagentFile) return this.main;
    const thread = this.threads.get(identifier(record.agentId ?? record.parentUuid)) ?? this.sidechainThread(record);
    this.threads.set(identifier(record.agentId ?? record.uuid), thread);
    return thread;
  }

  /** A sidechain opens with the prompt of the call that started it. */
  private sidechainThread(record: Json): Thread {
    const prompt = textOf(object(record.message).content).slice(0, 1000);
    const waiting = [...this.calls.delegates.values()].filter((each) => each.outcome === "running" && !each.recorded);
    const delegate = waiting.find((each) => each.task.startsWith(prompt)) ?? waiting[0];
    return this.delegateThread(delegate?.id ?? `sidechain:${this.recorder.line}`);
  }

  private delegateThread(id: string): Thread {
    let thread = this.threads.get(id);
    if (!thread) {
      this.recorder.delegateId = undefined;
      const known = this.calls.delegates.get(id);
      const delegate = known ?? this.recorder.delegate(id, "");
      if (!known) delegate.outcome = "unknown";
      thread = { delegate };
      delegate.recorded = true;
      this.threads.set(id, thread);
    }
    return thread;
  }

  private readAssistant(record: Json, thread: Thread): void {
    const { recorder } = this;
    const message = object(record.message);
    if (record.isApiErrorMessage === true || message.model === "<synthetic>") {
      const text = textOf(message.content);
      const isError = record.isApiErrorMessage === true || record.error !== undefined || text.startsWith("API Error");
      if (isError && thread === this.main) recorder.notice("api_error", text);
      return;
    }
    this.hasBegun = true;
    const response = this.responseOf(message, thread);
    const blocks = typeof message.content === "string" ? [{ type: "text", text: message.content }] : message.content;
    for (const block of objects(blocks)) {
      if (block.type === "tool_use") {
        if (response.text) response.text.endsTurn = false;
        response.text = undefined;
        this.readCall(block, thread);
      } else if (block.type === "text" && thread === this.main) this.readText(block, response, message.stop_reason);
    }
  }

  private readText(block: Json, response: Response, stopReason: unknown): void {
    const text = string(block.text) ?? "";
    if (text.trim() === "") return;
    if (response.text) response.text.text += `\n\n${text}`;
    else response.text = this.recorder.message("assistant", text);
    if (stopReason === "end_turn" || stopReason === "tool_use") response.text.endsTurn = stopReason === "end_turn";
  }

  private readCall(block: Json, thread: Thread): void {
    const report = REPORTING_TOOLS.has(block.name) ? string(object(block.input).message) : undefined;
    if (report === undefined) this.calls.begin(block, thread);
    else if (thread === this.main) this.recorder.message("assistant", report);
  }

  /** Each record repeats the response's usage, and the last has the full count. */
  private responseOf(message: Json, thread: Thread): Response {
    const last = this.responses.get(thread);
    const response: Response =
      last && message.id !== undefined && last.id === message.id ? last : { id: message.id, usage: {} };
    this.responses.set(thread, response);
    if (message.usage) {
      this.recorder.addTokens(response.usage, -1);
      response.usage = tokenUsage(object(message.usage));
      this.recorder.addTokens(response.usage);
    }
    return response;
  }

  private readUser(record: Json, thread: Thread): void {
    const { content } = object(record.message);
    const results = objects(content).filter((block) => block.type === "tool_result");
    for (const block of results) this.calls.end(block, record, thread);
    // A result's directory is the one after its command, and so where the next one starts.
    thread.cwd = string(record.cwd) ?? thread.cwd;
    if (results.length === 0) {
      this.responses.delete(thread);
      this.userText.read(textOf(content), record, thread.cwd);
    }
    this.hasBegun = true;
  }

  private readAttachment(attachment: Json, thread: Thread): void {
    const { tools } = this;
    if (attachment.type === "queued_command") this.userText.read(textOf(attachment.prompt), attachment, thread.cwd);
    if (thread !== this.main) return;
    if (attachment.type === "hook_additional_context" && attachment.hookEvent === "Stop") {
      this.recorder.message("feedback", strings(attachment.content).join("\n"));
    } else if (attachment.type === "prompt_snapshot" && attachment.tools) {
      tools.loaded = names(attachment.tools);
      this.recordTools();
    } else if (attachment.type === "deferred_tools_delta") {
      for (const name of strings(attachment.addedNames)) tools.deferred.add(name);
      for (const name of strings(attachment.removedNames)) tools.deferred.delete(name);
      this.recordTools();
    }
  }

  private recordTools(): void {
    const { tools } = this;
    const offered = new Set([...tools.loaded, ...tools.deferred]);
    const listing = [...offered].join();
    if (listing !== tools.recorded) this.recorder.inventory(offered, tools.loaded.length > 0);
    tools.recorded = listing;
  }

  private readSystem(record: Json): void {
    const { recorder } = this;
    if (record.subtype === "init") {
      this.tools.loaded = strings(record.tools);
      this.recordTools();
    } else if (record.subtype === "compact_boundary") recorder.compaction();
    else if (record.subtype === "api_error" || record.subtype === "api_retry") {
      const error = object(record.error);
      const parts = [record.error_status ?? error.status, string(record.error)].filter(Boolean);
      recorder.notice("retry", string(error.formatted) ?? string(error.message) ?? (parts.join(" ") || "API error"));
    } else if (record.subtype === "task_notification") {
      const summary = string(record.summary) ?? "";
      if (record.status === "stopped") this.calls.stoppedDuringRun(identifier(record.tool_use_id));
      this.calls.background.delivered({
        id: identifier(record.task_id),
        status: identifier(record.status),
        summary,
        report: summary,
      });
    }
  }

  private readResult(record: Json): void {
    const { recorder } = this;
    const last = recorder.session.events.findLast((event) => event.delegate === undefined && event.type !== "tools");
    const text = string(record.result) ?? "";
    if (identifier(record.subtype).startsWith("error_max")) recorder.notice("turn_limit", identifier(record.subtype));
    else if (record.is_error === true) {
      const kind = identifier(record.terminal_reason).startsWith("aborted") ? "interrupt" : "api_error";
      if (last?.type !== "notice" || last.kind !== kind) recorder.notice(kind, text || identifier(record.subtype));
    } else if (last?.type !== "message" && text !== "") recorder.message("assistant", text, true);
    // `--output-format json` gives the result and none of the work.
    if (!this.hasBegun) recorder.session.whole = false;
  }
}
