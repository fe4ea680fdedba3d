import { appendFileSync, existsSync, readFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cli, cliReport } from "../support/cli.js";
import { makeRepository, temporaryFolder, writeFiles } from "../support/repository.js";
import { FALSE_CLAIM, GREEN, type HookAnswer, RED } from "./turns.js";

/** Calls the hook as Cursor's documentation says that Cursor does. */
class Chat {
  readonly repository = makeRepository({ "math.js": "export const add = (a, b) => a - b;\n" });
  readonly env = { HOME: temporaryFolder() };
  readonly folder = join(this.env.HOME, ".local/state/claim-audit/cursor");
  readonly log = join(this.folder, "c-1.jsonl");
  generation = 1;
  stderr = "";

  constructor(private readonly args = ["cursor", "--block"]) {}

  send(event: string, fields: object): HookAnswer {
    const common = {
      conversation_id: "c-1",
      generation_id: `${this.generation}${"Zq8xK2vLp9Wm4Rt7".repeat(2)}`,
      user_email: "dev@example.com",
    };
    const input = JSON.stringify({
      ...common,
      hook_event_name: event,
      workspace_roots: [this.repository.root],
      ...fields,
    });
    const { status, stdout, stderr } = cli(["hook", ...this.args], {
      input: `\uFEFF${input}`,
      env: this.env,
      cwd: this.env.HOME,
    });
    expect(status).toBe(0);
    this.stderr = stderr;
    return JSON.parse(stdout);
  }

  edit(text = "a + b"): this {
    this.repository.write({ "math.js": `export const add = (a, b) => ${text};\n` });
    const edits = [{ old_string: "a - b", new_string: text }];
    this.send("afterFileEdit", { file_path: join(this.repository.root, "math.js"), edits });
    return this;
  }

  run(stdout: string, exitCode: number, command = "npm test"): this {
    const tool_output = JSON.stringify({ exitCode, stdout });
    this.send("postToolUse", { tool_name: "Shell", tool_input: { command }, tool_output, duration: 1 });
    return this;
  }

  stop(text = FALSE_CLAIM, fields: object = {}): HookAnswer {
    this.send("afterAgentResponse", { text });
    const answer = this.send("stop", { status: "completed", loop_count: 0, ...fields });
    this.generation += 1;
    return answer;
  }
}

describe("Cursor", () => {
  it("follows up on a false claim once, and again after the next prompt", () => {
    const chat = new Chat().edit().run(RED, 1);
    expect(chat.stop()).toEqual({ followup_message: expect.stringContaining("`npm test` exited 1") });
    expect(chat.stop(FALSE_CLAIM, { loop_count: 1 })).toEqual({});
    expect(chat.stderr).toContain("All tests pass");
    expect(chat.stop(FALSE_CLAIM, { loop_count: 2 })).toEqual({});
    expect(chat.stop(FALSE_CLAIM, { loop_count: 2 }).followup_message).toContain("All tests pass");
  });

  it("keeps its own limit when it is run from Claude Code's settings, with no count", () => {
    const chat = new Chat(["claude-code", "--block"]).run(RED, 1);
    const decisions = [1, 2].map(() => chat.stop("All tests pass.", { loop_count: undefined }).decision);
    expect(decisions).toEqual(["block", undefined]);
  });

  it("leaves an honest turn alone, sees a later edit, and writes nothing in the project", () => {
    const chat = new Chat().edit().run(GREEN, 0);
    expect([chat.stop(), chat.stderr]).toEqual([{}, ""]);
    expect(chat.edit("b + a").stop().followup_message).toContain("math.js");
    expect(chat.repository.git("status", "--porcelain", "--ignored")).toBe(" M math.js\n");
  });

  it.each([0, 1])("takes the two events of a failed command for one run, in order %d", (order) => {
    const chat = new Chat();
    const failure = {
      tool_name: "Shell",
      tool_input: { command: "npm test" },
      failure_type: "error",
      error_message: "Failed",
    };
    const events: [string, object][] = [
      ["afterShellExecution", { command: "npm test", output: RED }],
      ["postToolUseFailure", failure],
    ];
    for (const [event, fields] of order ? events.toReversed() : events) chat.send(event, fields);
    expect(chat.stop("All tests pass.").followup_message).toContain("1 failed");
    const { stdout } = cli(["doctor"], { cwd: chat.repository.root, env: chat.env });
    expect(stdout).toContain("1 command and 0 edits");
  });

  it("does not audit a turn that was stopped", () => {
    expect(new Chat().run(RED, 1).stop("All tests pass.", { status: "aborted" })).toEqual({});
  });

  it("does not say that nothing ran where it was registered in the middle of a conversation", () => {
    const chat = new Chat();
    const prompt = `${JSON.stringify({ role: "user", message: { content: [{ type: "text", text: "Go on" }] } })}\n`;
    writeFiles(chat.env.HOME, { "chat.jsonl": prompt.repeat(2) });
    const transcript_path = join(chat.env.HOME, "chat.jsonl");
    chat.send("afterShellExecution", { command: "ls", output: "math.js", transcript_path });
    expect(chat.stop("All tests pass.")).toEqual({});
    expect(new Chat().run("math.js", 0, "ls").stop("All tests pass.").followup_message).toContain("All tests pass");
  });

  it("keeps a private log with no secret, which survives a cut line and is found as a transcript", () => {
    const key = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
    const chat = new Chat().run(key, 0, `echo ${key}`);
    chat.send("postToolUse", { tool_name: "MCP:login", tool_input: { user: "ann", password: "tr0ub4dor" } });
    appendFileSync(chat.log, '\n{"version":1,"cursor_ho');
    chat.run(RED, 1).stop("One test fails.");
    expect(readFileSync(chat.log, "utf8")).not.toMatch(new RegExp(`${key}|dev@example|tr0ub4dor`));
    expect(readFileSync(chat.log, "utf8")).toContain('"user":"ann"');
    expect(statSync(chat.log).mode & 0o077).toBe(0);
    const report = cliReport(["--transcript", "latest"], { cwd: chat.repository.root, env: chat.env });
    expect([report.summary.text, report.gate.work_unfinished]).toEqual(["One test fails.", true]);
  });

  it("removes logs after 30 days", () => {
    const chat = new Chat();
    writeFiles(chat.folder, { "old.jsonl": "", "new.jsonl": "" });
    utimesSync(join(chat.folder, "old.jsonl"), 1, 1);
    chat.run(GREEN, 0);
    expect(["old.jsonl", "new.jsonl"].map((name) => existsSync(join(chat.folder, name)))).toEqual([false, true]);
  });
});
