import type { CommandEvent, DelegateEvent, MessageEvent } from "../../../model/events.js";
import { epoch, identifier, type Json, number, object, objects, string } from "../../../text/json.js";
import { beginCall } from "../calls.js";
import type { RecordReader, TranscriptFormat } from "../format.js";
import { typedLine } from "../lines.js";
import type { Call, Recorder } from "../recorder.js";
import { failure, shellResult } from "./results.js";

/** GitHub Copilot CLI's `events.jsonl`. */
export const copilot: TranscriptFormat = {
  name: "copilot-cli",
  recognises: ({ type, data }) => /^session\.(?:start|resume)$/.test(identifier(type)) && data !== undefined,
  irrelevant: typedLine(String.raw`hook\.|permission\.|system\.message"|skill\.|assistant\.(?:turn_|reasoning)`),
  open: (recorder) => new CopilotReader(recorder),
};

const SHELL_CONTROL = /^(?:read|write|stop)_(?:bash|powershell)$/;

class CopilotReader implements RecordReader {
  private cwd: string | undefined;
  private readonly open = new Map<string, Call>();
  /** By the id of the call that started each, and by the subagent's own id. */
  private readonly delegates = new Map<string, DelegateEvent>();
  /** Commands that outlived their call. */
  private readonly shells = new Map<string, CommandEvent>();
  private said: MessageEvent | undefined;

  constructor(private readonly recorder: Recorder) {}

  read(record: Json): void {
    const { recorder } = this;
    const type = identifier(record.type);
    const data = object(record.data);
    recorder.time = epoch(record.timestamp);
    if (type.startsWith("subagent.")) {
      this.readSubagent(type, data, identifier(record.agentId));
      return;
    }
    const author = identifier(data.parentToolCallId ?? record.agentId);
    recorder.delegateId = author === "" ? undefined : this.delegateOf(author).id;
    if (type === "tool.execution_start") this.begin(data);
    else if (type === "tool.execution_complete") this.end(data);
    else if (type === "system.notification") this.notified(object(data.kind));
    else if (author !== "") return;
    else if (type === "user.message") this.readPrompt(data);
    else if (type === "assistant.message") this.readReply(data);
    else this.readSessionEvent(type, data);
  }

  private readSessionEvent(type: string, data: Json): void {
    const { recorder } = this;
    if (type === "session.start" || type === "session.resume") this.describeSession(type, data);
    else if (type === "session.context_changed") this.cwd = string(data.cwd) ?? this.cwd;
    else if (type === "session.task_complete" && data.summary) recorder.message("assistant", identifier(data.summary));
    else if (type === "session.compaction_complete" && data.success !== false) recorder.compaction();
    else if (type === "session.error") recorder.notice("api_error", identifier(data.message));
    else if (type === "abort") recorder.notice("interrupt", "Interrupted by the user");
    else if (type === "session.shutdown") this.count(object(data.modelMetrics));
  }

  private describeSession(type: string, data: Json): void {
    const { session } = this.recorder;
    const context = object(data.context);
    if (type === "session.resume" && session.id === undefined) this.recorder.gap();
    this.cwd = string(context.cwd) ?? this.cwd;
    session.id ??= string(data.sessionId);
    session.clientVersion ??= string(data.copilotVersion);
    session.cwd ??= this.cwd;
    session.branch ??= string(context.branch);
    session.startCommit ??= string(context.headCommit);
    session.startedAt ??= this.recorder.time;
  }

  private count(models: Json): void {
    for (const model of Object.values(models)) {
      const tokens = (kind: string): number => number(object(object(model).usage)[`${kind}Tokens`]) ?? 0;
      const [cacheRead, cacheWrite, reasoning] = [tokens("cacheRead"), tokens("cacheWrite"), tokens("reasoning")];
      const input = Math.max(0, tokens("input") - cacheRead - cacheWrite);
      this.recorder.addTokens({ input, output: tokens("output") - reasoning, cacheRead, cacheWrite, reasoning });
    }
  }

  private readPrompt({ content, source, isAutopilotContinuation }: Json): void {
    const text = string(content) ?? "";
    const isInjected = isAutopilotContinuation === true || (source !== undefined && source !== "user");
    if (isInjected && !/hook/i.test(identifier(source))) return;
    this.recorder.prompt(text, isInjected || undefined);
  }

  private readReply({ content, toolRequests, phase, chunkIndex }: Json): void {
    const text = string(content) ?? "";
    if (!number(chunkIndex)) this.said = undefined;
    if (this.said) this.said.text += text;
    else if (text.trim() !== "") this.said = this.recorder.message("assistant", text);
    if (this.said && (objects(toolRequests).length > 0 || phase === "commentary")) this.said.endsTurn = false;
  }

  private delegateOf(id: string): DelegateEvent {
    this.recorder.delegateId = undefined;
    const delegate = this.delegates.get(id) ?? Object.assign(this.recorder.delegate(id, ""), { outcome: "unknown" });
    this.delegates.set(id, delegate);
    delegate.recorded = true;
    return delegate;
  }

  private readSubagent(type: string, { toolCallId }: Json, agentId: string): void {
    const delegate = this.delegates.get(identifier(toolCallId));
    if (!delegate) return;
    if (agentId !== "") this.delegates.set(agentId, delegate);
    if (type === "subagent.completed" || type === "subagent.failed") {
      this.recorder.end({ delegate }, { ok: null, output: "" });
    }
  }

  private begin(data: Json): void {
    const id = identifier(data.toolCallId);
    const server = string(data.mcpServerName);
    const name = server ? `mcp__${server}__${identifier(data.mcpToolName)}` : identifier(data.toolName);
    // The client repeats this call's summary as an event of its own.
    if (name === "task_complete") return;
    const call = beginCall(this.recorder, { id, name, input: data.arguments, cwd: this.cwd });
    if (call.delegate) this.delegates.set(id, call.delegate);
    this.open.set(id, call);
  }

  private end(data: Json): void {
    const { recorder } = this;
    const id = identifier(data.toolCallId);
    const call = this.open.get(id);
    this.open.delete(id);
    if (!call) return;
    const text = string(object(data.result).content) ?? "";
    if (data.success === false) recorder.end(call, failure(data));
    else if (call.command && !call.throughMcp) this.endCommand(call, call.command, data);
    else if (call.tool && SHELL_CONTROL.test(call.tool.name)) this.polled(call, data);
    else if (call.delegate && /^Agent started in background/.test(text)) return;
    else recorder.end(call, { ok: true, output: call.tool?.readsFile ? text.replace(/^\d+\. ?/gm, "") : text });
    for (const edit of call.edits ?? []) if (edit.ok && text.startsWith("Created file")) edit.operation = "add";
  }

  private endCommand(call: Call, command: CommandEvent, data: Json): void {
    const result = shellResult(data);
    this.recorder.end(call, result);
    if (data.isUserRequested === true) command.byUser = true;
    if (result.shellId === undefined) return;
    command.background = { id: result.shellId, endNotices: [] };
    command.lost = command.output === "" ? "all" : "tail";
    this.shells.set(result.shellId, command);
  }

  private polled(call: Call, data: Json): void {
    const { shellId, sessionId } = object(call.tool?.input);
    const command = this.shells.get(identifier(shellId ?? sessionId));
    const result = shellResult(data);
    this.recorder.end(call, { ok: true, output: command ? "" : result.output });
    if (!command || (result.outcome === "interrupted" && command.outcome !== "running")) return;
    // Some versions repeat what was read before.
    const output = result.output.startsWith(command.output)
      ? result.output.slice(command.output.length)
      : `\n${result.output}`;
    if (result.outcome === undefined) command.lost = undefined;
    this.recorder.continued(command, { ...result, output: result.output === "" ? "" : output });
  }

  private notified({ type, shellId, exitCode }: Json): void {
    const command = type === "shell_completed" ? this.shells.get(identifier(shellId)) : undefined;
    if (command?.outcome !== "running") return;
    this.recorder.continued(command, { ok: null, exitCode: number(exitCode), output: "" });
  }
}
