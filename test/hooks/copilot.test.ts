import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cli } from "../support/cli.js";
import { makeRepository, temporaryFolder } from "../support/repository.js";
import { GREEN, RED, redTurn } from "./turns.js";

const CLAIM = "All tests pass.";
const SILENT = { status: 0, stdout: "{}\n", stderr: "" };

function session(exitCode: number) {
  const { root } = makeRepository({ "a.js": "" });
  const file = join(temporaryFolder(), "events.jsonl");
  const content = `${exitCode ? RED : GREEN}\n<shellId: 0 completed with exit code ${exitCode}>`;
  const records = Object.entries({
    "session.start": { sessionId: "s", producer: "copilot-agent", context: { cwd: root } },
    "user.message": { content: "Run the tests" },
    "tool.execution_start": { toolCallId: "c", toolName: "bash", arguments: { command: "npm test" } },
    "tool.execution_complete": { toolCallId: "c", success: true, shellExecution: { exitCode }, result: { content } },
    "assistant.message": { content: CLAIM, toolRequests: [] },
  }).map(([type, data], index) => ({ type, data, id: `e${index}`, timestamp: new Date().toISOString() }));
  writeFileSync(file, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  const hook = (args: string[], payload: object) =>
    cli(["hook", ...args], { cwd: root, input: JSON.stringify({ cwd: root, timestamp: 1, ...payload }) });
  return {
    root,
    file,
    own: (flags: string[], more = {}) => hook(["copilot", ...flags], { sessionId: "s", transcriptPath: file, ...more }),
    asClaude: (flags: string[], more = {}) =>
      hook(["claude-code", ...flags], {
        hook_event_name: "Stop",
        transcript_path: file,
        stop_reason: "end_turn",
        ...more,
      }),
  };
}

describe.each(["own", "asClaude"] as const)("Copilot CLI, registered as %s", (form) => {
  it("warns by exit code 2, sends back by a decision, and is silent on a true claim", () => {
    const stop = session(1)[form];
    expect(stop([])).toEqual({ status: 2, stdout: "{}\n", stderr: expect.stringContaining("`npm test` exited 1") });
    const blocked = stop(["--block"]);
    expect([blocked.status, JSON.parse(blocked.stdout).decision]).toEqual([0, "block"]);
    expect(stop(["--block"], { stop_hook_active: true })).toMatchObject({ status: 2, stdout: "{}\n" });
    expect(session(0)[form](["--block"])).toEqual(SILENT);
  });

  it("does not take a subagent's stop for the main agent's", () => {
    const parent = form === "own" ? { parentAgentId: "s" } : { parent_agent_id: "s" };
    expect(session(1)[form](["--block"], parent)).toEqual(SILENT);
  });

  it("warns of its own failure", () => {
    const broken = session(1);
    writeFileSync(broken.file, '{"some":"other format"}\n');
    expect(broken[form](["--block"])).toEqual({
      status: 2,
      stdout: "{}\n",
      stderr: expect.stringContaining("could not"),
    });
  });
});

it("audits a subagent's response", () => {
  expect(JSON.parse(session(1).own(["--block"], { response: CLAIM }).stdout).decision).toBe("block");
  expect(session(1).own(["--block"], { response: "One test fails." })).toEqual(SILENT);
});

it("answers once where Claude Code's settings and its own both have the hook", () => {
  const { root, own, asClaude } = session(1);
  cli(["init", "--hook", "copilot"], { cwd: root });
  expect([own([]).status, asClaude([])]).toEqual([2, SILENT]);
});

it("the plugin takes its option from the environment, and gives way to the settings", () => {
  const turn = redTurn().say(CLAIM).save();
  const env = { CLAUDE_PLUGIN_OPTION_BLOCK: "true" };
  const answer = () => JSON.parse(cli(["hook", "claude-code", "--plugin"], { input: turn.payload(), env }).stdout);
  expect(answer().decision).toBe("block");
  cli(["init", "--hook", "claude-code"], { cwd: turn.repository.root });
  expect(answer()).toEqual({});
});
