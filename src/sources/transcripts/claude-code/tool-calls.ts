import type { CommandEvent, DelegateEvent, EditEvent } from "../../events.js";
import { beginCall, editDrafts } from "../calls.js";
import { resolveDirectory } from "../directories.js";
import { identifier, type Json, object, string, strings, textOf } from "../json.js";
import type { Call, Recorder } from "../recorder.js";
import { clip, TOOL_OUTPUT } from "../retention.js";
import { BackgroundTasks } from "./background.js";
import {
  appliedText,
  shellResult,
  stoppedOutcome,
  type ToolResult,
  withoutLineNumbers,
  writeOperation,
} from "./results.js";

interface OpenCall extends Call {
  name: string;
  input: unknown;
}

/** One agent's line of work. Its shell keeps its directory from call to call. */
export interface Thread {
  cwd?: string;
  delegate?: DelegateEvent;
}

const READING_TOOLS = new Set(["Read", "Grep", "Glob", "LS", "WebFetch", "WebSearch"]);

/** Joins Claude Code's calls to their results, by id over the whole file. */
export class ToolCalls {
  readonly background: BackgroundTasks;
  /** By the id of the call that started each. */
  readonly delegates = new Map<string, DelegateEvent>();
  /** Commands whose whole output is in a file beside the transcript, with that file's name. */
  readonly spilled = new Map<CommandEvent, string>();
  /** From version 2.1 on, a command that ran and failed always has its code printed. */
  printsExitCodes = false;
  /** Lists, as a tool that scrubs secrets may have given several calls one id. */
  private readonly open = new Map<string, OpenCall[]>();

  constructor(private readonly recorder: Recorder) {
    this.background = new BackgroundTasks(recorder);
  }

  begin(block: Json, thread: Thread): void {
    const callId = identifier(block.id);
    const id = this.delegates.has(callId) ? `${callId}:${this.recorder.line}` : callId;
    const name = string(block.name) ?? "";
    const { input } = block;
    const call = beginCall(this.recorder, { id, name, input, cwd: thread.cwd, defersEditText: true });
    if (call.delegate) this.delegates.set(id, call.delegate);
    this.open.set(callId, [...(this.open.get(callId) ?? []), { ...call, name, input }]);
  }

  end(block: Json, record: Json, thread: Thread): void {
    const id = identifier(block.tool_use_id);
    const waiting = this.open.get(id);
    const details = object(record.toolUseResult ?? record.tool_use_result);
    const call = waiting?.shift() ?? this.lostCall(details, thread);
    if (waiting?.length === 0) this.open.delete(id);
    if (!call) return;
    const result = { text: textOf(block.content), isError: block.is_error === true, details, record };
    if (call.command) this.endCommand(call, call.command, result, thread);
    else if (call.delegate) this.endDelegate(call.delegate, result);
    else this.endOther(call, result);
  }

  /** The file can lack a call whose result it has. An edit's result says enough; a command's does not. */
  private lostCall(details: Json, { cwd }: Thread): OpenCall | undefined {
    if ("stdout" in details) this.recorder.gap("The transcript holds the result of a command, and not the command");
    if (!("structuredPatch" in details)) return undefined;
    return {
      ...beginCall(this.recorder, { id: "", name: "Edit", input: details, cwd, defersEditText: true }),
      name: "Edit",
      input: details,
    };
  }

  /** Edits that never got a result still say what they meant to change. */
  finish(): void {
    for (const call of [...this.open.values()].flat()) this.setEditText(call, {});
  }

  private endCommand(call: Call, command: CommandEvent, result: ToolResult, thread: Thread): void {
    const ending = shellResult(result, this.printsExitCodes);
    // Calls made together run one after another, each from where the last one left the shell.
    command.cwd = thread.cwd;
    this.recorder.end(call, ending);
    if (ending.backgroundId) this.background.launched(ending.backgroundId, command);
    if (ending.spillName) this.spilled.set(command, ending.spillName);
    if (result.record.cwd === undefined && ending.exitCode === 0 && !thread.delegate) {
      thread.cwd = directoryAfter(command.command, thread.cwd, this.recorder.session.cwd);
    }
  }

  private endDelegate(delegate: DelegateEvent, result: ToolResult): void {
    const { text, details } = result;
    const agentId = string(details.agentId) ?? string(details.name) ?? /\bagentId: (\w+)/.exec(text)?.[1];
    if (agentId) this.background.agents.set(agentId, delegate);
    const goesOn =
      /^(?:async_launched|teammate_spawned)$/.test(String(details.status)) ||
      /^(?:Async agent launched|Spawned successfully)/.test(text);
    const outcome = goesOn ? "running" : stoppedOutcome(result);
    this.recorder.end({ delegate }, { ok: !result.isError, outcome, output: textOf(details.content) || text });
    const counts = object(details.toolStats);
    const used = strings(details.toolsUsed);
    if (details.totalToolUseCount === 0) delegate.recorded = true;
    if (Number(counts.editFileCount) > 0) delegate.readOnly = undefined;
    else if (counts.bashCount === 0 && counts.otherToolCount === 0) delegate.readOnly = true;
    else if (used.length > 0 && used.every((name) => READING_TOOLS.has(name))) delegate.readOnly = true;
  }

  private endOther(call: OpenCall, result: ToolResult): void {
    const { text, isError, details } = result;
    const { tool } = call;
    let output = text;
    if (isError) output = text.replace(/<\/?tool_use_error>/g, "");
    else if (tool?.readsFile)
      output = string(object(details.file).content) ?? withoutLineNumbers(clip(text, TOOL_OUTPUT));
    else if (details.staged === true) output = "The edit was held for review";
    this.recorder.end(call, { ok: !isError && details.staged !== true, outcome: stoppedOutcome(result), output });
    if (tool && !isError) this.background.observed(tool, output);
    const edit = this.setEditText(call, details);
    if (edit?.operation === "write" && edit.ok) edit.operation = writeOperation(result);
  }

  private setEditText({ edits, name, input }: OpenCall, details: Json): EditEvent | undefined {
    const [edit] = edits ?? [];
    if (!edit || edit.added !== undefined) return edit;
    const text = appliedText(details) ?? editDrafts(name, input)[0]?.text;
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
