import type { CommandEvent, DelegateEvent, ToolEvent } from "../../../model/events.js";
import { identifier, type Json, number, object, string, tagged } from "../../../text/json.js";
import type { Recorder } from "../recorder.js";
import type { ShellRead } from "./results.js";

export interface TaskNotice {
  id: string;
  status: string;
  summary: string;
  report?: string;
  /** Lines that a monitored command printed. */
  event?: string;
}

const STOPPED = new Set(["stopped", "killed"]);

/** The notices in a message. Several may arrive as one. */
export function taskNotices(text: string): TaskNotice[] {
  if (!text.includes("-notification>")) return [];
  return text
    .split(/(?=<(?:task|bash|agent)-notification>)/)
    .filter((part) => /^<\w+-notification>/.test(part))
    .map((part) => ({
      id: tagged(part, "task-id") ?? tagged(part, "shell-id") ?? tagged(part, "agent-id") ?? "",
      status: tagged(part, "status") ?? "",
      summary: tagged(part, "summary") ?? "",
      report: tagged(part, "result"),
      event: tagged(part, "event"),
    }));
}

/** The summary quotes the command, so only its end is trusted. */
function exitCodeOf({ summary, status }: TaskNotice): number | null {
  const code = /exit code (-?\d+)\)?\.?$/.exec(summary.trimEnd())?.[1];
  if (code !== undefined) return Number(code);
  return status === "completed" ? 0 : null;
}

/** Follows commands and agents that went on in the background, and folds their ends into their events. */
export class BackgroundTasks {
  private readonly commands = new Map<string, CommandEvent>();
  readonly agents = new Map<string, DelegateEvent>();
  private readonly queue: string[] = [];
  /** Tasks whose notice was counted as it left the queue. The record of its delivery is not a second one. */
  private readonly leftQueue = new Set<string>();

  constructor(private readonly recorder: Recorder) {}

  launched(id: string, command: CommandEvent): void {
    command.background = { id, endNotices: [] };
    command.lost = command.output === "" ? "all" : "tail";
    this.commands.set(id, command);
  }

  /** A notice that reached the agent. */
  delivered(notice: TaskNotice): void {
    const command = this.commands.get(notice.id);
    if (command && notice.event !== undefined) this.monitored(command, notice.event);
    if (notice.status === "" || notice.status === "running") return;
    if (command) {
      if (!this.leftQueue.delete(notice.id)) command.background?.endNotices.push(this.recorder.origin);
      this.ended(command, notice.status, exitCodeOf(notice));
    }
    const delegate = this.agents.get(notice.id);
    if (delegate) {
      const outcome = STOPPED.has(notice.status) ? "interrupted" : "exited";
      this.recorder.end({ delegate }, { ok: null, outcome, output: notice.report ?? "" });
    }
  }

  /** A monitor passes on standard output alone, so the output is never known to be whole. */
  private monitored(command: CommandEvent, lines: string): void {
    const isOver = lines.startsWith("[Monitor timed out");
    const output = isOver ? "" : `${lines}\n`;
    this.recorder.continued(command, { ok: null, outcome: isOver ? "timed_out" : "running", output });
  }

  /** A notice waits in a queue first, and some never leave it. Older versions record no more of a mid-turn one. */
  queued(record: Json): void {
    const content = string(record.content);
    if (record.operation === "enqueue") {
      this.queue.push(content?.startsWith("<") ? content : "");
      for (const notice of taskNotices(content ?? "")) {
        const command = this.commands.get(notice.id);
        if (command?.outcome !== "running" || notice.status === "") continue;
        command.unheardEnd = { origin: this.recorder.origin, exitCode: exitCodeOf(notice) };
      }
      return;
    }
    const oldest = this.queue.shift();
    if (record.operation !== "remove") return;
    for (const notice of taskNotices(content ?? oldest ?? "")) {
      const task = this.commands.get(notice.id) ?? this.agents.get(notice.id);
      if (task?.outcome !== "running") continue;
      this.delivered(notice);
      if (task.outcome !== "running") this.leftQueue.add(notice.id);
    }
  }

  /** Takes what a poll, a kill or a read of the task's output file shows. */
  observed(tool: ToolEvent, text: string): void {
    if (this.commands.size + this.agents.size === 0) return;
    const input = object(tool.input);
    const id = identifier(input.task_id ?? input.bash_id ?? input.shell_id ?? input.agentId);
    const command = this.commands.get(id);
    if (tool.readsFile?.endsWith(".output")) this.readOutputFile(tool.readsFile, input, text);
    else if (/^(?:KillBash|KillShell|TaskStop)$/.test(tool.name)) {
      if (command?.outcome === "running") this.ended(command, "killed", null);
      else if (this.agents.get(id)?.outcome === "running") this.delivered({ id, status: "killed", summary: "" });
    } else if (tool.name.endsWith("Output") || tool.name.endsWith("OutputTool")) this.polled(id, text);
  }

  /** Takes what the shell showed of a task's output file. */
  readThroughShell({ path, part, text }: ShellRead): void {
    if (!path.endsWith(".output")) return;
    this.readOutputFile(path, part === "some" ? { limit: 1 } : { offset: part === "end" ? 2 : 0 }, text);
  }

  private polled(id: string, text: string): void {
    const header = text.split(/<(?:output|stdout|stderr)>/, 1)[0] ?? "";
    const status = tagged(header, "status") ?? "running";
    const soFar = tagged(text, "output")?.trim();
    const command = this.commands.get(id);
    if (!command) {
      this.delivered({ id, status, summary: "", report: soFar });
      return;
    }
    const fresh = ["stdout", "stderr"].map((stream) => tagged(text, stream)?.trim());
    const output = soFar ?? [command.output, ...fresh].filter(Boolean).join("\n");
    const isOver = status !== "running" && status !== "pending";
    this.recorder.setOutput(command, output, isOver ? undefined : "tail");
    if (!isOver) return;
    const code = tagged(header, "exit_code");
    this.heard(command, status, code ? Number(code) : exitCodeOf({ id, status, summary: "" }));
  }

  private readOutputFile(path: string, input: Json, text: string): void {
    const name = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
    const command = this.commands.get(name.slice(0, -".output".length));
    if (!command) return;
    const content = text.trimEnd();
    const exit = /\n?\[exited with code (-?\d+)\]$/.exec(content);
    const reachesEnd = exit !== null || (command.outcome !== "running" && input.limit === undefined);
    const lost = reachesEnd ? ((number(input.offset) ?? 0) > 1 ? "head" : undefined) : "tail";
    // A second look at a part of the file does not replace a fuller one.
    const isFuller = command.lost === undefined || (command.lost === "head" && lost === "tail");
    if (command.outcome !== "running" && lost && isFuller) return;
    this.recorder.setOutput(command, content.slice(0, exit?.index), lost);
    this.recorder.stamp(command, "running");
    if (exit) this.heard(command, "completed", Number(exit[1]));
  }

  /** An end that the agent fetched itself counts as a notice only where it is news. */
  private heard(command: CommandEvent, status: string, exitCode: number | null): void {
    if (command.outcome === "running") command.background?.endNotices.push(this.recorder.origin);
    this.ended(command, status, exitCode);
  }

  private ended(command: CommandEvent, status: string, exitCode: number | null): void {
    if (command.outcome === "running") {
      this.recorder.stamp(command);
      command.outcome = STOPPED.has(status) ? "interrupted" : "exited";
      command.unheardEnd = undefined;
    }
    if (command.outcome !== "exited") return;
    command.exitCode ??= exitCode;
    command.failed = command.exitCode === null && status === "failed" ? true : undefined;
  }
}
