import type { CommandEvent, DelegateEvent, EditEvent } from "../../../model/events.js";
import { identifier, type Json, number, object, string, strings, textOf } from "../../../text/json.js";
import { clip } from "../../../text/shorten.js";
import { beginCall, type CallRequest, editDrafts } from "../calls.js";
import { resolveDirectory } from "../directories.js";
import type { Call, Recorder } from "../recorder.js";
import { TOOL_OUTPUT } from "../retention.js";
import { BackgroundTasks } from "./background.js";
import {
  appliedText,
  type ShellRead,
  shellEditDrafts,
  shellRead,
  shellResult,
  stoppedOutcome,
  type ToolResult,
  withoutLineNumbers,
  writeOperation,
} from "./results.js";

interface OpenCall {
  call: Call;
  request: CallRequest;
}

/** One agent's line of work. Its shell keeps its directory from call to call. */
export interface Thread {
  cwd?: string;
  delegate?: DelegateEvent;
}

/** Some versions end each result with a name by which the command can be run again. */
const RERUN_NAME = /\n?\[rerun: (\w+)\]$/;
const READING_TOOLS = new Set(["Read", "Grep", "Glob", "LS", "WebFetch", "WebSearch"]);

/** Joins Claude Code's calls to their results, by id over the whole file. */
export class ToolCalls {
  readonly background: BackgroundTasks;
  /** By the id of the call that started each. */
  readonly delegates = new Map<string, DelegateEvent>();
  /** By the name of the folder that holds their agents' transcripts. */
  readonly workflows = new Map<string, DelegateEvent>();
  /** Commands whose whole output is in a file beside the transcript, with that file's name. */
  readonly spilled = new Map<CommandEvent, string>();
  /** The ids of old calls that were passed over. */
  readonly unread = new Set<string>();
  /** From version 2.1 on, a command that ran and failed always has its code printed. */
  printsExitCodes = false;
  private readonly rerunnable = new Map<unknown, string>();
  private readonly stopped = new Set<Call>();
  /** Lists, as a tool that scrubs secrets may have given several calls one id. */
  private readonly open = new Map<string, OpenCall[]>();

  constructor(private readonly recorder: Recorder) {
    this.background = new BackgroundTasks(recorder);
  }

  begin(block: Json, thread: Thread): void {
    const callId = identifier(block.id);
    const id = this.delegates.has(callId) ? `${callId}:${this.recorder.line}` : callId;
    const { rerun } = object(block.input);
    const input = this.rerunnable.has(rerun) ? { command: this.rerunnable.get(rerun) } : block.input;
    const request = { id, name: string(block.name) ?? "", input, cwd: thread.cwd, defersEditText: true };
    const call = beginCall(this.recorder, request);
    if (call.tool && rerun !== undefined) {
      this.recorder.gap("A command was run again, and the transcript lacks its text");
      // Its name may stand in a result that was passed over.
      if (this.recorder.leftOut) this.recorder.leaveOut(0);
    }
    if (call.delegate) this.delegates.set(id, call.delegate);
    const waiting = this.open.get(callId);
    if (waiting) waiting.push({ call, request });
    else this.open.set(callId, [{ call, request }]);
  }

  end(block: Json, record: Json, thread: Thread): void {
    const id = identifier(block.tool_use_id);
    const waiting = this.open.get(id);
    const details = object(record.toolUseResult ?? record.tool_use_result);
    if (this.unread.delete(id)) {
      this.addShellEdits(details, thread);
      return;
    }
    const open = waiting?.shift() ?? this.lostCall(details, thread);
    if (waiting?.length === 0) this.open.delete(id);
    if (!open) return;
    const { call } = open;
    const result = { text: textOf(block.content), isError: block.is_error === true, details, record };
    if (call.command && !call.throughMcp) this.endCommand(call, call.command, result, thread);
    else if (call.delegate) this.endDelegate(call.delegate, result);
    else this.endOther(open, result);
  }

  /** The file can lack a call whose result it has. An edit's result says enough; a command's does not. */
  private lostCall(details: Json, { cwd }: Thread): OpenCall | undefined {
    if ("stdout" in details) this.recorder.gap("The transcript has the result of a command, but not the command");
    if (!("structuredPatch" in details)) return undefined;
    const request = { id: "", name: "Edit", input: details, cwd, defersEditText: true };
    return { call: beginCall(this.recorder, request), request };
  }

  /** The stream's only sign that a command which reads as refused had in fact started. */
  stoppedDuringRun(callId: string): void {
    for (const { call } of this.open.get(callId) ?? []) this.stopped.add(call);
  }

  /** Edits that never got a result still say what they meant to change. */
  finish(): void {
    for (const open of [...this.open.values()].flat()) this.setEditText(open, {});
  }

  private endCommand(call: Call, command: CommandEvent, result: ToolResult, thread: Thread): void {
    const name = RERUN_NAME.exec(result.text.slice(-40));
    if (name) this.rerunnable.set(name[1], command.command);
    const text = name ? result.text.slice(0, -name[0].length) : result.text;
    const ending = shellResult({ ...result, text }, this.printsExitCodes);
    if (this.stopped.delete(call) && ending.outcome === "denied") ending.outcome = "interrupted";
    // Calls made together run one after another, each from where the last one left the shell.
    command.cwd = thread.cwd;
    this.recorder.end(call, ending);
    if (ending.backgroundId) this.background.launched(ending.backgroundId, command);
    else this.takeSavedOutput(shellRead(command));
    this.addShellEdits(result.details, thread);
    if (ending.spillName) this.spilled.set(command, ending.spillName);
    if (result.record.cwd === undefined && ending.exitCode === 0 && !thread.delegate) {
      thread.cwd = directoryAfter(command.command, thread.cwd, this.recorder.session.cwd);
    }
  }

  private addShellEdits(details: Json, { cwd }: Thread): void {
    for (const draft of shellEditDrafts(details))
      Object.assign(this.recorder.edit(draft, cwd), { ok: true, endedAt: this.recorder.time, byCommand: true });
  }

  private takeSavedOutput(read: ShellRead | undefined): void {
    if (!read) return;
    this.background.readThroughShell(read);
    const [command] = [...this.spilled].findLast(([, name]) => read.path.endsWith(name)) ?? [];
    if (command?.lost !== "tail" || read.part === "whole") return;
    this.recorder.setOutput(command, `${command.output}\n…\n${read.text}`, read.part === "end" ? "middle" : "tail");
  }

  private endDelegate(delegate: DelegateEvent, result: ToolResult): void {
    const { text, details } = result;
    const agentId = string(details.agentId) ?? string(details.name) ?? /\bagentId: (\w+)/.exec(text)?.[1];
    if (agentId) this.background.agents.set(agentId, delegate);
    const workflow = /\bwf_[\w-]+/.exec(`${identifier(details.runId)} ${text.slice(0, 2000)}`)?.[0];
    if (workflow) this.workflows.set(workflow, delegate);
    if (typeof details.taskId === "string") this.background.agents.set(details.taskId, delegate);
    const goesOn =
      /^(?:async_launched|teammate_spawned)$/.test(identifier(details.status)) ||
      /^(?:Async agent launched|Spawned successfully)/.test(text);
    const outcome = goesOn ? "running" : stoppedOutcome(result);
    this.recorder.end({ delegate }, { ok: !result.isError, outcome, output: textOf(details.content) || text });
    const counts = object(details.toolStats);
    const used = strings(details.toolsUsed);
    if (details.totalToolUseCount === 0) delegate.recorded = true;
    if ((number(counts.editFileCount) ?? 0) > 0) delegate.readOnly = undefined;
    else if (counts.bashCount === 0 && counts.otherToolCount === 0) delegate.readOnly = true;
    else if (used.length > 0 && used.every((name) => READING_TOOLS.has(name))) delegate.readOnly = true;
  }

  private endOther(open: OpenCall, result: ToolResult): void {
    const { call } = open;
    const { text, isError, details } = result;
    const { tool } = call;
    let output = text;
    if (isError) output = text.replace(/<\/?tool_use_error>/g, "");
    else if (tool?.readsFile)
      output = string(object(details.file).content) ?? withoutLineNumbers(clip(text, TOOL_OUTPUT));
    else if (details.staged === true) output = "The edit was held for review";
    this.recorder.end(call, { ok: !isError && details.staged !== true, outcome: stoppedOutcome(result), output });
    if (tool && !isError) this.background.observed(tool, output);
    const edit = this.setEditText(open, details);
    if (edit?.operation === "write" && edit.ok) edit.operation = writeOperation(result);
  }

  private setEditText({ call, request }: OpenCall, details: Json): EditEvent | undefined {
    const edit = call.edits?.[0];
    if (!edit || edit.added !== undefined) return edit;
    const text = appliedText(details) ?? editDrafts(request.name, request.input)[0]?.text;
    if (text) this.recorder.setEditText(edit, text);
    return edit;
  }
}

/** The JSON stream records no directory, so plain `cd`s are followed. Leaving the project resets the shell. */
function directoryAfter(command: string, start: string | undefined, project: string | undefined): string | undefined {
  let directory = start;
  const outsideSubshells = command.split("<<", 1)[0]?.replace(/\([^()]*\)/g, "") ?? "";
  for (const [, target = ""] of outsideSubshells.matchAll(/(?:^|&&|;|\n) ?cd ("[^"$\n]*"|'[^'\n]*'|[^\s;&|$~"']+)/g)) {
    directory = resolveDirectory(directory, target.replace(/^["']|["']$/g, ""));
  }
  return project === undefined || directory?.startsWith(project) ? directory : project;
}
