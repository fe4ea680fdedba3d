import type { CommandEvent, DelegateEvent } from "../../../model/events.js";
import { identifier, type Json, object, objects, parseJson, string, strings, textOf } from "../../../text/json.js";
import { beginCall, beginCommand, inShell, shellSource } from "../calls.js";
import { resolveDirectory } from "../directories.js";
import type { Call, CallResult, Recorder } from "../recorder.js";
import { CodeMode, type Script } from "./code-mode.js";
import { changedFiles, commandResult, mcpName, mcpResult, patchResult } from "./items.js";
import { type CodexResult, codexResult } from "./results.js";

interface OpenCall extends Call {
  script?: Script;
  /** The command that a `write_stdin` call looks at. */
  polls?: string;
  /** The client's own record of the end, which is fuller than the model's copy. */
  recordedEnd?: CallResult;
}

const KILLED = 137;

/** Joins Codex's two layers: what the model sent and received, and what the client recorded. */
export class ToolCalls {
  cwd: string | undefined;
  readonly codeMode: CodeMode;
  /** By thread id, and by the path that agents address each other with. */
  readonly agents = new Map<string, DelegateEvent>();
  private readonly open = new Map<string, OpenCall>();
  private readonly ended = new Set<string>();
  /** Commands that outlived their call, by session id. */
  private readonly sessions = new Map<string, OpenCall>();

  constructor(private readonly recorder: Recorder) {
    this.codeMode = new CodeMode(recorder);
  }

  begin(item: Json): void {
    const id = identifier(item.call_id ?? item.id);
    const namespace = string(item.namespace)?.replace(/__$/, "");
    const bareName = string(item.name) ?? identifier(item.type).replace(/_call$/, "");
    const name = namespace?.startsWith("mcp__") ? `${namespace}__${bareName}` : bareName;
    const input =
      (typeof item.arguments === "string" ? parseJson(item.arguments) : undefined) ??
      item.arguments ??
      item.input ??
      item.action;
    const script = name === "wait" ? this.codeMode.resumed(identifier(object(input).cell_id)) : undefined;
    if (script) this.open.set(id, { script });
    else if (name === "exec" && typeof input === "string")
      this.open.set(id, { script: this.codeMode.begin(input, this.cwd) });
    else {
      const call = beginCall(this.recorder, { id, name, input, cwd: this.cwd });
      // The model's provider runs a search, and its result is not kept.
      if (item.type === "web_search_call") this.recorder.end(call, { ok: item.status === "completed", output: "" });
      else
        this.open.set(id, {
          ...call,
          polls: name === "write_stdin" ? identifier(object(input).session_id) : undefined,
        });
    }
  }

  end(item: Json): void {
    const id = identifier(item.call_id);
    const call = this.open.get(id);
    if (!call) return;
    const body = object(item.output).content ?? item.output;
    if (call.script) {
      this.open.delete(id);
      this.codeMode.output(
        call.script,
        typeof body === "string" ? [body] : strings(objects(body).map(({ text }) => text)),
      );
      return;
    }
    const result = codexResult(textOf(body));
    if (call.command && result.sessionId) {
      call.command.background = { id: result.sessionId, endNotices: [] };
      this.sessions.set(result.sessionId, call);
      this.recorder.end(call, result);
      return;
    }
    // An interrupted command's item, with what it had printed, comes after this.
    if (result.outcome !== "interrupted") this.open.delete(id);
    this.ended.add(id);
    if (call.polls !== undefined) this.polled(call, result);
    else if (call.delegate) this.spawned(call.delegate, result);
    else if (call.tool || call.throughMcp) this.endTool(call, result);
    else this.recorder.end(call, fuller(call.recordedEnd, result));
  }

  private endTool(call: OpenCall, result: CodexResult): void {
    const { recordedEnd } = call;
    const mcpText = result.output.startsWith('[{"type"') ? textOf(parseJson(result.output)) : "";
    this.recorder.end(call, {
      ...result,
      ok: recordedEnd?.ok ?? result.ok,
      output: recordedEnd?.output || mcpText || result.output,
    });
    if (!/^wait(?:_agent)?$/.test(call.tool?.name ?? "")) return;
    for (const [thread, state] of Object.entries(object(object(parseJson(result.output)).status))) {
      const { completed, errored } = object(state);
      if (completed !== undefined || errored !== undefined) this.reported(thread, string(completed ?? errored) ?? "");
    }
  }

  private polled(poll: OpenCall, result: CodexResult): void {
    const call = this.sessions.get(poll.polls ?? "");
    const command = call?.command;
    if (!call || !command) {
      this.recorder.end(poll, result);
      return;
    }
    this.recorder.end(poll, { ok: result.ok !== false || result.exitCode !== undefined, output: "" });
    if (result.exitCode === undefined) {
      if (result.ok === null) this.recorder.continued(command, { ...result, outcome: "running" });
      return;
    }
    const polled = { ...result, output: command.output + result.output, lost: command.lost ?? result.lost };
    this.recorder.end(call, fuller(call.recordedEnd, polled));
    this.heard(command);
    this.sessions.delete(poll.polls ?? "");
    call.recordedEnd = undefined;
  }

  private heard(command: CommandEvent): void {
    command.background?.endNotices.push(this.recorder.origin);
    command.unheardEnd = undefined;
  }

  private spawned(delegate: DelegateEvent, result: CodexResult): void {
    const answer = object(parseJson(result.output));
    const addresses = strings([answer.agent_id, answer.task_name]);
    for (const address of addresses) this.agents.set(address, delegate);
    if (addresses.length === 0) this.recorder.end({ delegate }, result);
  }

  agentStarted(item: Json): void {
    const id = identifier(item.id ?? item.call_id);
    const delegate = this.open.get(id)?.delegate ?? this.recorder.delegate(id, string(item.agent_path) ?? "");
    for (const address of strings([item.agent_thread_id, item.agent_path])) this.agents.set(address, delegate);
  }

  reported(address: string, report: string): void {
    this.recorder.end({ delegate: this.agents.get(address) }, { ok: null, output: report });
  }

  commandRecorded(item: Json, startedAt: number | undefined): void {
    const result = commandResult(item);
    const source = shellSource(item.command) ?? "";
    const known = this.open.get(identifier(item.call_id ?? item.id));
    const unended = known ? undefined : this.codeMode.unendedCommand(source);
    const command = known?.command ?? unended;
    if (command?.outcome === "interrupted") this.recorder.setOutput(command, result.output, result.lost);
    else if (unended && (this.codeMode.isPolling || (!unended.background && result.exitCode !== KILLED))) {
      this.recorder.end({ command }, result);
      this.heard(unended);
    } else if (command?.background || unended) {
      if (known) known.recordedEnd = result;
      this.endedUnheard(command, result);
    } else if (known) this.settle(known, result);
    else if (this.isOwnCall(item)) this.ranUnannounced(item, source, startedAt, result);
  }

  /** Codex kills what is still running when it leaves, and that is no result of the command's. */
  private endedUnheard(command: CommandEvent | undefined, { exitCode }: CallResult): void {
    if (command?.outcome !== "running" || exitCode === KILLED) return;
    command.unheardEnd = { origin: this.recorder.origin, exitCode: exitCode ?? null };
  }

  private ranUnannounced(item: Json, source: string, startedAt: number | undefined, result: CallResult): void {
    const cwd = resolveDirectory(this.cwd, string(item.cwd));
    const call = this.unannounced(startedAt, () => inShell(beginCommand(this.recorder, source, cwd), item.command));
    if (call.command && item.source === "user_shell") call.command.byUser = true;
    this.recorder.end(call, result);
  }

  patchRecorded(item: Json, startedAt: number | undefined): void {
    const known = this.open.get(identifier(item.call_id ?? item.id));
    const begin = () => ({ edits: changedFiles(item.changes).map((draft) => this.recorder.edit(draft, this.cwd)) });
    if (known?.edits) this.settle(known, patchResult(item));
    else if (known || this.isOwnCall(item)) this.recorder.end(this.unannounced(startedAt, begin), patchResult(item));
  }

  mcpRecorded(item: Json, startedAt: number | undefined): void {
    const known = this.open.get(identifier(item.call_id ?? item.id));
    const invocation = object(item.invocation ?? item);
    const begin = () =>
      beginCall(this.recorder, { id: "", name: mcpName(invocation), input: invocation.arguments, cwd: this.cwd });
    if (known) this.settle(known, mcpResult(item));
    else if (this.isOwnCall(item)) this.recorder.end(this.unannounced(startedAt, begin), mcpResult(item));
  }

  /** An item under the id of a call that has already ended repeats it. */
  private isOwnCall(item: Json): boolean {
    return !this.ended.has(identifier(item.call_id ?? item.id));
  }

  private settle(call: OpenCall, result: CallResult): void {
    call.recordedEnd = result;
    this.recorder.end(call, result);
  }

  /** A call that only the client recorded, at its end. */
  private unannounced(startedAt: number | undefined, begin: () => Call): Call {
    const call = this.recorder.at(startedAt, begin);
    this.codeMode.recorded(call);
    return call;
  }
}

/** How it ended as the model was told, with the client's copy of the output where the model's was cut. */
function fuller(recorded: CallResult | undefined, told: CallResult): CallResult {
  if (!recorded) return told;
  if (told.ok === null) return recorded;
  const isFuller = recorded.output.length >= told.output.length;
  return isFuller ? { ...told, output: recorded.output, lost: recorded.lost } : told;
}
