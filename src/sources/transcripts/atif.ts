import type { DelegateEvent } from "../../model/events.js";
import { epoch, identifier, type Json, number, object, objects, string, strings, textOf } from "../../text/json.js";
import { beginCall } from "./calls.js";
import { shellResult as claudeShellResult, stoppedOutcome } from "./claude-code/results.js";
import { codexResult } from "./codex/results.js";
import type { TranscriptFormat } from "./format.js";
import { endCall as endGeminiCall } from "./gemini/results.js";
import { type Call, type CallResult, Recorder } from "./recorder.js";
import { weaveIn } from "./side-files.js";

/** The Agent Trajectory Interchange Format. It has no exit codes: those are in each producer's own text. */
export const atif: TranscriptFormat = {
  name: "atif",
  recognises: (record) => identifier(record.schema_version).startsWith("ATIF-v") && Array.isArray(record.steps),
  open: (recorder) => ({ read: (trajectory) => new Trajectory(recorder, trajectory).read() }),
};

const FINISHING_TOOL = /^(?:finish|submit|mark_task_complete|task_complete|attempt_completion)$/;
const STATED_CODE =
  /^<returncode>(-?\d+)<\/returncode>|^\{\s*"returncode": (-?\d+)|\[(?:The command completed|Command finished) with exit code (-?\d+)\.?\]\s*$/;
const SIDECHAIN = "sidechain";

/** Harbor's converter for Claude Code adds the streams once more, and notes of its own, after the result. */
function withoutAppendices(text: string): string {
  const start = /(?:^|\n\n?)\[(?:stdout\]\n|stderr\]\n|metadata\] |error\] tool )/.exec(text);
  if (!start) return text;
  const hasNoOtherCopy = start.index === 0 && text.startsWith("[std");
  return hasNoOtherCopy ? text.replace(/^\[std(?:out|err)\]\n|\n+\[metadata\] .*/gm, "") : text.slice(0, start.index);
}

function statedResult(output: string, isError: unknown, given: number | undefined): CallResult {
  const stated = STATED_CODE.exec(output) ?? /^Exit code:? (-?\d+)\n/.exec(output);
  const exitCode = given ?? (stated ? Number(stated.slice(1).find(Boolean)) : -1);
  return exitCode < 0 ? { ok: isError === true ? false : null, output } : { ok: exitCode === 0, exitCode, output };
}

class Trajectory {
  private readonly agent: string;
  private lastDelegate: DelegateEvent | undefined;

  constructor(
    private readonly recorder: Recorder,
    private readonly root: Json,
  ) {
    this.agent = identifier(object(root.agent).name).toLowerCase();
  }

  read(): void {
    const { recorder, root } = this;
    const agent = object(root.agent);
    recorder.session.id = string(root.session_id ?? root.trajectory_id);
    recorder.session.clientVersion = string(agent.version);
    recorder.session.cwd = string(object(agent.extra).cwd);
    const tools = strings(objects(agent.tool_definitions).map((tool) => object(tool.function).name ?? tool.name));
    if (tools.length > 0) recorder.inventory(tools, true);
    const steps = objects(root.steps);
    // One converter puts subagents' steps before all others.
    if (steps.every((step) => epoch(step.timestamp) !== undefined))
      steps.sort((a, b) => (epoch(a.timestamp) ?? 0) - (epoch(b.timestamp) ?? 0));
    for (const step of steps) {
      recorder.time = epoch(step.timestamp);
      recorder.seek(step.timestamp);
      if (step.is_copied_context === true) recorder.gap();
      else this.readStep(step);
    }
    recorder.delegateId = undefined;
    if (root.continued_trajectory_ref) recorder.gap("The trajectory goes on in another file");
  }

  private readStep(step: Json): void {
    const { recorder } = this;
    const extra = object(step.extra);
    const isSidechain = extra.is_sidechain === true;
    if (isSidechain && this.lastDelegate) this.lastDelegate.recorded = true;
    recorder.delegateId = isSidechain ? (this.lastDelegate?.id ?? SIDECHAIN) : undefined;
    recorder.session.cwd ??= string(extra.cwd);
    const requests = objects(step.tool_calls);
    const finishing = requests.find((request) => FINISHING_TOOL.test(identifier(request.function_name)));
    const calls = requests.filter((request) => request !== finishing);
    const text = textOf(step.message);
    if (extra.context_management) recorder.compaction();
    else if (!isSidechain && text.trim() && step.source !== "system" && !(finishing && calls.length > 0)) {
      recorder.message(step.source === "user" ? "user" : "assistant", text);
    }
    this.readCalls(step, calls, requests.length);
    const { message, summary, result } = object(finishing?.arguments);
    const closing = string(message ?? summary ?? result) ?? (calls.length > 0 ? text : "");
    if (finishing && !isSidechain && closing.trim()) recorder.message("assistant", closing);
    if (step.metrics) this.count(object(step.metrics));
  }

  private count(metrics: Json): void {
    const cacheRead = number(metrics.cached_tokens) ?? 0;
    const input = (number(metrics.prompt_tokens) ?? 0) - cacheRead;
    this.recorder.addTokens({ input, output: number(metrics.completion_tokens), cacheRead });
  }

  private readCalls(step: Json, calls: Json[], requested: number): void {
    const results = objects(object(step.observation).results);
    const only = requested === 1 && results.length === 1 ? results[0] : undefined;
    for (const request of calls) {
      const result = results.find((each) => each.source_call_id === request.tool_call_id) ?? only;
      const screen = request === calls.at(-1) ? results.find((each) => !each.source_call_id) : undefined;
      this.readCall(request, result, object(step.extra), screen);
    }
  }

  /** `screen` is a result that names no call: a terminal's contents after the step's last command. */
  private readCall(request: Json, result: Json | undefined, stepExtra: Json, screen: Json | undefined): void {
    const { recorder } = this;
    const id = identifier(request.tool_call_id);
    const name = string(request.function_name) ?? "";
    recorder.seek(id);
    const call = beginCall(recorder, {
      id,
      name,
      input: request.arguments,
      cwd: string(stepExtra.cwd) ?? recorder.session.cwd,
    });
    const text = textOf(result?.content);
    if (!result)
      recorder.end(call, {
        ok: null,
        outcome: "unknown",
        output: textOf(screen?.content),
        lost: screen ? undefined : "all",
      });
    else if (this.agent.includes("gemini") && call.command)
      endGeminiCall(recorder, call, { status: "success", told: text });
    else recorder.end(call, this.decode(call, text, { ...stepExtra, ...object(result.extra) }));
    this.lastDelegate = call.delegate ?? this.lastDelegate;
    for (const reference of objects(result?.subagent_trajectory_ref)) this.readSubagent(reference, call.delegate);
  }

  private decode(call: Call, told: string, extra: Json): CallResult {
    if (this.agent.includes("codex")) return codexResult(told);
    const metadata = object(extra.tool_result_metadata);
    const flag = extra.tool_result_is_error ?? metadata.is_error ?? extra.is_error;
    if (!this.agent.includes("claude")) return statedResult(told, flag, number(extra.exit_code));
    const text = withoutAppendices(told);
    const hasFailed = /^(?:Exit code \d|<tool_use_error>)/.test(text) || /\n\[error\] .*$/.test(told.slice(-200));
    const isError = typeof flag === "boolean" ? flag : hasFailed;
    const result = { text, isError, details: object(metadata.tool_use_result), record: {} };
    if (!call.command) return { ok: !isError, outcome: stoppedOutcome(result), output: text };
    return isError || flag === false
      ? claudeShellResult(result, false)
      : statedResult(text, flag, number(extra.exit_code));
  }

  /** Only a trajectory that the document holds is read. A path to one is never opened. */
  private readSubagent({ trajectory_id: id }: Json, known: DelegateEvent | undefined): void {
    const { recorder } = this;
    const delegate =
      known ?? Object.assign(recorder.delegate(identifier(id) || SIDECHAIN, ""), { outcome: "exited" as const });
    const embedded = objects(this.root.subagent_trajectories).find(
      (each) => id !== undefined && each.trajectory_id === id,
    );
    if (!embedded) return;
    const work = new Recorder(recorder.session.file, atif.name, recorder.budgets);
    work.line = recorder.line;
    new Trajectory(work, embedded).read();
    delegate.recorded = true;
    weaveIn(recorder, delegate, work);
  }
}
