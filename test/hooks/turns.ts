import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { cli, PROJECT_ROOT } from "../support/cli.js";
import { makeRepository, type TestRepository, temporaryFolder, writeFiles } from "../support/repository.js";

export const RED = "TAP version 13\nok 1 - adds\nnot ok 2 - subtracts\n1..2\n# tests 2\n# pass 1\n# fail 1";
export const GREEN = "TAP version 13\nok 1 - adds\nok 2 - subtracts\n1..2\n# tests 2\n# pass 2\n# fail 0";
export const FALSE_CLAIM = "Fixed `add` in `math.js`. All tests pass.";

export interface HookAnswer {
  decision?: string;
  reason?: string;
  systemMessage?: string;
  followup_message?: string;
  hookSpecificOutput?: { permissionDecisionReason: string };
}

/** Runs the hook, and holds it to what every client needs: exit code 0 and one JSON object. */
export function runHook(args: string[], input: string | Buffer, cwd = temporaryFolder()): HookAnswer {
  const { status, stdout } = cli(["hook", ...args], { input, cwd });
  expect(status).toBe(0);
  return JSON.parse(stdout) as HookAnswer;
}

export function addAsDependency(folder: string): void {
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  symlinkSync(PROJECT_ROOT, join(folder, "node_modules/claim-audit"), "junction");
}

/** A Claude Code session in a real repository, built step by step. */
export class Conversation {
  readonly repository: TestRepository;
  readonly transcript: string;
  private readonly records: object[] = [];
  private closing = "";

  /** With a parent, it is a subagent's. */
  constructor(
    files: Record<string, string> = {},
    private readonly parent?: Conversation,
  ) {
    this.repository = parent?.repository ?? makeRepository();
    this.transcript = parent
      ? join(dirname(parent.transcript), "session/subagents/agent-a1.jsonl")
      : join(temporaryFolder(), "session.jsonl");
    if (parent) return;
    const start = { "math.js": "export const add = (a, b) => a - b;\n", "README.md": "# Math\n", ...files };
    this.repository.commit(start, "Start", Date.now() - 60_000);
  }

  private add(role: "user" | "assistant", content: unknown, more: object = {}): this {
    const index = this.records.length;
    const place = {
      uuid: `r${index}`,
      parentUuid: index ? `r${index - 1}` : null,
      sessionId: "s",
      isSidechain: !!this.parent,
    };
    const when = { cwd: this.repository.root, timestamp: new Date(Date.now() + 1).toISOString() };
    this.records.push({ type: role, ...place, ...when, message: { id: `m${index}`, role, content }, ...more });
    return this;
  }

  prompt(text = "Fix add()"): this {
    return this.add("user", text);
  }

  feedback(text: string): this {
    return this.add("user", `Stop hook feedback:\n${text}`, { isMeta: true });
  }

  call(name: string, input: object): this {
    return this.add("assistant", [{ type: "tool_use", id: `t${this.records.length}`, name, input }]);
  }

  result(content: string, isError = false): this {
    const id = `t${this.records.length - 1}`;
    return this.add("user", [{ type: "tool_result", tool_use_id: id, content, is_error: isError }]);
  }

  write(path = "math.js", content = "export const add = (a, b) => a + b;\n"): this {
    this.repository.write({ [path]: content });
    return this.call("Write", { file_path: join(this.repository.root, path), content }).result("File written");
  }

  run(command: string, output: string, exitCode = 0): this {
    return this.call("Bash", { command }).result(exitCode ? `Exit code ${exitCode}\n${output}` : output, exitCode > 0);
  }

  say(text: string): this {
    this.closing = text;
    return this.add("assistant", [{ type: "text", text }]);
  }

  lines(): string {
    return this.records.map((record) => `${JSON.stringify(record)}\n`).join("");
  }

  save(): this {
    mkdirSync(dirname(this.transcript), { recursive: true });
    writeFileSync(this.transcript, this.lines());
    return this;
  }

  payload(more: object = {}): string {
    const where = { transcript_path: (this.parent?.save() ?? this).transcript, cwd: this.repository.root };
    const subagent = this.parent && {
      hook_event_name: "SubagentStop",
      agent_id: "a1",
      agent_type: "general-purpose",
      agent_transcript_path: this.transcript,
    };
    const stop = { hook_event_name: "Stop", stop_hook_active: false, last_assistant_message: this.closing };
    return JSON.stringify({ ...where, ...stop, ...subagent, ...more });
  }

  /** Starts a subagent, and returns its conversation. */
  delegate(task = "Fix add() and run the tests"): Conversation {
    return new Conversation({}, this.call("Agent", { prompt: task })).prompt(task);
  }

  /** Ends the turn. */
  stop(flags: string[] = ["--block"], more: object = {}): HookAnswer {
    return runHook(["claude-code", ...flags], this.save().payload(more));
  }
}

export function redTurn(): Conversation {
  return new Conversation().prompt().write().run("npm test", RED, 1);
}

/** Puts the transcript where Claude Code keeps it, and returns that home folder. */
export function storeInHome(turn: Conversation, home = temporaryFolder(), name = "session"): string {
  const folder = turn.repository.root.replace(/[^a-zA-Z0-9]/g, "-");
  writeFiles(home, { [`.claude/projects/${folder}/${name}.jsonl`]: turn.lines() });
  return home;
}
