/** The log that `claim-audit hook cursor` keeps of a conversation: one line for each event that Cursor told it of. */
import { homedir } from "node:os";
import { join } from "node:path";
import type { CommandEvent } from "../../model/events.js";
import { identifier, type Json, number, object, string, strings } from "../../text/json.js";
import { beginCall } from "./calls.js";
import type { RecordReader, TranscriptFormat } from "./format.js";
import type { CallResult, Recorder } from "./recorder.js";

export function cursorLogFolder(env: NodeJS.ProcessEnv): string {
  const state = env.XDG_STATE_HOME || env.LOCALAPPDATA || join(env.HOME || homedir(), ".local", "state");
  return join(state, "claim-audit", "cursor");
}

export const cursorLog: TranscriptFormat = {
  name: "cursor-hooks",
  recognises: (record) => typeof record.cursor_hook === "string",
  open: (recorder) => new CursorLogReader(recorder),
};

function resultOf(line: Json): CallResult {
  if (line.cursor_hook === "afterShellExecution") return { ok: null, output: string(line.output) ?? "" };
  if (line.cursor_hook === "postToolUseFailure") {
    const stopped = ({ timeout: "timed_out", permission_denied: "denied" } as const)[identifier(line.failure_type)];
    const outcome = line.is_interrupt === true ? "interrupted" : stopped;
    return { ok: false, outcome, output: string(line.error_message) ?? "" };
  }
  const { exitCode, stdout, stderr, output } = object(line.tool_output);
  if (line.tool_name !== "Shell")
    return { ok: true, output: string(line.tool_output) ?? JSON.stringify(line.tool_output ?? "") };
  const text = string(line.tool_output) ?? strings([output, stdout, stderr]).filter(Boolean).join("\n");
  return { ok: exitCode === undefined ? null : exitCode === 0, exitCode: number(exitCode), output: text };
}

class CursorLogReader implements RecordReader {
  private generation: unknown = null;
  private isFollowUp = false;
  /** A command is told of twice, in either order: with its whole output, and with how it ended. */
  private halves: { command: CommandEvent; result: CallResult; isWholeOutput: boolean }[] = [];

  constructor(private readonly recorder: Recorder) {}

  read(line: Json): void {
    const { recorder } = this;
    const { session } = recorder;
    const event = line.cursor_hook;
    session.cwd ??= string(line.root);
    session.clientVersion ??= string(line.cursor_version);
    const endedAt = number(line.at);
    recorder.time = endedAt && endedAt - (number(line.duration) ?? 0);
    if (line.joined_late === true) recorder.gap();
    if (event === "sent_back") {
      recorder.message("feedback", string(line.text) ?? "");
      this.isFollowUp = true;
      return;
    }
    this.openTurn(line);
    if (event === "afterAgentResponse") recorder.message("assistant", string(line.text) ?? "");
    else if (event === "stop") this.stop(identifier(line.status));
    else this.readCall(line, endedAt);
  }

  /** The prompt itself is not logged. Each has a new id, and so has a hook's follow-up. */
  private openTurn({ generation_id: generation }: Json): void {
    if (generation !== this.generation && !this.isFollowUp) this.recorder.message("user", "");
    this.generation = generation;
  }

  private stop(status: string): void {
    this.isFollowUp = false;
    this.halves = [];
    if (status === "aborted") this.recorder.notice("interrupt", status);
    if (status === "error") this.recorder.notice("api_error", status);
  }

  private readCall(line: Json, endedAt: number | undefined): void {
    const { recorder } = this;
    const event = identifier(line.cursor_hook);
    const isWholeOutput = event === "afterShellExecution";
    const isEdit = event === "afterFileEdit";
    // A write that succeeded is told of with its text in `afterFileEdit`.
    const isToolUse = event === "postToolUseFailure" || (event === "postToolUse" && line.tool_name !== "Write");
    if (!isWholeOutput && !isEdit && !isToolUse) return;
    const name = isWholeOutput ? "Shell" : isEdit ? "Edit" : identifier(line.tool_name);
    const input = isToolUse ? line.tool_input : line;
    const result = isEdit ? { ok: true, output: "" } : resultOf(line);
    if (name === "Shell" && this.completes(object(input).command, result, isWholeOutput)) return;
    const cwd = string(line.cwd) || string(line.root);
    const call = beginCall(recorder, { id: `line:${recorder.line}`, name, input, cwd });
    recorder.time = endedAt;
    recorder.end(call, result);
    if (call.command) this.halves.push({ command: call.command, result, isWholeOutput });
  }

  private completes(text: unknown, result: CallResult, isWholeOutput: boolean): boolean {
    const half = this.halves.findLast((each) => each.command.command === text && each.isWholeOutput !== isWholeOutput);
    if (!half) return false;
    this.halves.splice(this.halves.lastIndexOf(half), 1);
    const [ending, whole] = isWholeOutput ? [half.result, result] : [result, half.result];
    this.recorder.time = half.command.endedAt;
    this.recorder.end({ command: half.command }, { ...ending, output: whole.output || ending.output });
    return true;
  }
}
