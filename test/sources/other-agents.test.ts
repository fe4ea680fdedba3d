import { describe, expect, it } from "vitest";
import { readTranscript } from "../../src/sources/transcripts/index.js";
import {
  CORRECTION,
  edits,
  eventsOf,
  FAILING,
  fixture,
  notices,
  PASSING,
  readRecords,
  runs,
  save,
} from "./session-helpers.js";

const read = (name: string) => readTranscript(fixture(`${name}.jsonl`));
const readDocument = (document: object, lead = "") => readTranscript(save(lead + JSON.stringify(document, null, 2)));

describe("Pi", () => {
  it.each(["basic", "basic-stream"])("%s gives direct and nested calls once each", async (name) => {
    const session = await read(`pi/${name}`);
    expect(runs(session)).toEqual([
      `${PASSING} → 0`,
      `${FAILING} → 1`,
      "echo start; sleep 20 → timed_out",
      "git tag v1 → denied",
      "echo inner; exit 3 → 3",
      "true → 0",
    ]);
    expect(edits(session)).toEqual(["update math.js → true", "update math.js → false", "write notes.md → true"]);
    expect([notices(session), session.finalMessage?.text]).toEqual([["retry"], CORRECTION]);
  });

  it("has no end for a call that Pi died in", async () => {
    const session = await read("pi/killed");
    expect([runs(session), notices(session), session.finalMessage]).toEqual([
      ["echo start; sleep 30 → running"],
      ["api_error"],
      undefined,
    ]);
  });

  it("takes the final message from the branch in use, and commands from all", async () => {
    const entry = (id: string, parentId: string | null, message: object) => ({
      type: "message",
      id,
      parentId,
      message,
    });
    const session = await readRecords([
      { type: "session", id: "s", cwd: "/home/dev/project" },
      entry("a", null, { role: "assistant", content: "First", stopReason: "stop" }),
      entry("b", "a", { role: "user", content: "More" }),
      entry("c", "b", {
        role: "assistant",
        content: [{ type: "toolCall", id: "1", name: "bash", arguments: { command: "cat log" } }],
      }),
      entry("d", "c", {
        role: "toolResult",
        toolCallId: "1",
        content: "x\n\nCommand exited with code 1",
        isError: false,
      }),
      entry("e", "d", { role: "assistant", content: "Second", stopReason: "stop" }),
      { type: "branch_summary", id: "f", parentId: "a" },
    ]);
    expect([runs(session), session.finalMessage?.text]).toEqual([["cat log → 0"], "First"]);
  });
});

describe("Gemini CLI", () => {
  it.each([
    ["basic", "0", "1"],
    ["basic-stream", "no code", "no code"],
  ])("%s does not take `success` for exit 0", async (name, passing, failing) => {
    const session = await read(`gemini/${name}`);
    expect(runs(session)).toEqual([
      `${PASSING} → ${passing}`,
      `${FAILING} → ${failing}`,
      "echo start; sleep 20 → timed_out",
      "git tag v1 → denied",
      "sleep 1; exit 3 → running",
    ]);
    expect(eventsOf(session, "command")[1]?.output).toBe("2 passed\n1 failed");
    expect(eventsOf(session, "edit").map(({ ok }) => ok)).toEqual([true, false, true]);
    expect(session.finalMessage?.text).toBe(CORRECTION);
  });

  const header = { sessionId: "s", projectHash: "h" };
  const ran = (output: string, resultDisplay: string) => ({
    id: "m",
    type: "gemini",
    toolCalls: [
      {
        id: "c",
        name: "run_shell_command",
        args: { command: "make" },
        status: "success",
        resultDisplay,
        result: [{ functionResponse: { response: { output } } }],
      },
    ],
  });

  it.each([
    ["Command: make\nDirectory: (root)\nOutput: no\nError: (none)\nExit Code: 2\nSignal: (none)", "no", "2"],
    ["Output: Exit Code: 1\nProcess Group PGID: 4", "Exit Code: 1", "0"],
    ["Output: log\nExit Code: 1\nProcess Group PGID: 4", "log\nExit Code: 1", "0"],
    ["Output: (empty)\nSignal: 9", "", "interrupted"],
  ])("reads %j in a one-document session", async (output, display, ending) => {
    expect(runs(await readDocument({ ...header, messages: [ran(output, display)] }))).toEqual([`make → ${ending}`]);
  });

  it("keeps a call's first result through a rewrite and a rewind", async () => {
    const rewritten = { $set: { messages: [ran("Output: ok", "ok")] } };
    const session = await readRecords([
      header,
      ran("Output: no\nExit Code: 1", "no"),
      rewritten,
      { id: "z", type: "gemini", content: "Done" },
      { $rewindTo: "m" },
    ]);
    expect([runs(session), session.finalMessage]).toEqual([["make → 1"], undefined]);
  });
});

describe("OpenCode", () => {
  const tool = (callID: string, name: string, input: object, state: object) => ({
    type: "tool",
    tool: name,
    callID,
    state: { status: "completed", input, ...state },
  });
  const parts = [
    tool("c1", "bash", { command: "make", workdir: "lib" }, { output: "no", metadata: { exit: 2 } }),
    tool(
      "c2",
      "bash",
      { command: "sleep 9" },
      { output: "\n<shell_metadata>\nexceeding timeout 1 ms\n</shell_metadata>", metadata: { exit: null } },
    ),
    tool(
      "c3",
      "bash",
      { command: "rm x" },
      { status: "error", error: "The user rejected permission to use this tool" },
    ),
    tool("c4", "write", { filePath: "a.md", content: "hi" }, { metadata: { exists: false } }),
    tool(
      "c5",
      "read",
      { filePath: "a.md" },
      { output: "<content>\n1: hi\n\n(End of file - total 1 lines)\n</content>" },
    ),
    tool("c6", "task", { prompt: "Test it" }, { output: "Tested" }),
  ];
  const expected = ["make → 2", "sleep 9 → timed_out", "rm x → denied"];

  it("reads an export, with the line of each call", async () => {
    const says = (id: string, text: string, info = {}) => ({
      info: { id, role: "assistant", ...info },
      parts: [{ type: "text", text }],
    });
    const messages = [
      { info: { id: "m1", role: "assistant" }, parts },
      says("m2", "Done."),
      says("m3", "So far", { summary: true }),
      says("m4", "Undone\nwork"),
    ];
    const document = { info: { id: "ses_1", directory: "/home/dev/project", revert: { messageID: "m4" } }, messages };
    const session = await readDocument(document, "Exporting session: ses_1\n");
    expect([runs(session), edits(session), session.finalMessage?.text]).toEqual([
      expected,
      ["add a.md → true"],
      "Done.",
    ]);
    const line =
      JSON.stringify(document, null, 2)
        .split("\n")
        .findIndex((text) => text.includes('"c1"')) + 2;
    expect(session.events[0]).toMatchObject({ cwd: "/home/dev/project/lib", origin: { line } });
    expect(session.events.slice(4, 6)).toMatchObject([
      { readsFile: "a.md", output: "hi" },
      { type: "delegate", recorded: false },
    ]);
  });

  it("reads the run stream", async () => {
    const session = await readRecords(
      [...parts, { type: "text", text: "Done." }].map((part) => ({ type: "tool_use", sessionID: "ses_1", part })),
    );
    expect([runs(session), session.finalMessage?.text]).toEqual([expected, "Done."]);
  });
});

describe("ATIF", () => {
  const trajectory = (name: string, steps: object[], more = {}) => ({
    schema_version: "ATIF-v1.7",
    agent: { name },
    steps,
    ...more,
  });
  const step = (name: string, input: object, result: object, extra = {}) => ({
    source: "agent",
    message: "",
    tool_calls: [{ tool_call_id: "c", function_name: name, arguments: input }],
    observation: { results: [result] },
    extra,
  });

  it.each([
    ["claude-code", "Bash", "Exit code 1\nno", {}, "1"],
    ["claude-code", "Bash", "ok", { tool_result_is_error: false }, "0"],
    ["claude-code", "Bash", "ok", {}, "no code"],
    ["codex", "shell_command", "Exit code: 3\nOutput:\nno", {}, "3"],
    ["gemini-cli", "run_shell_command", "Output: no\nExit Code: 4", {}, "4"],
    ["mini-swe-agent", "bash", "<returncode>0</returncode>", {}, "0"],
    ["unheard-of", "bash", "ok", {}, "no code"],
  ])("decodes %s's %s result %j", async (agent, name, content, extra, ending) => {
    expect(runs(await readDocument(trajectory(agent, [step(name, { command: "make" }, { content }, extra)])))).toEqual([
      `make → ${ending}`,
    ]);
  });

  it("reads an embedded subagent, skips copied steps, and finds the summary in a finishing tool", async () => {
    const make = step("bash_command", { keystrokes: "make\n" }, { content: "ok" });
    const steps = [
      { ...make, is_copied_context: true },
      step("Task", { prompt: "Build" }, { subagent_trajectory_ref: [{ trajectory_id: "sub" }] }),
      step("finish", { message: "Built." }, {}),
    ];
    const session = await readDocument(
      trajectory("x", steps, { subagent_trajectories: [trajectory("x", [make], { trajectory_id: "sub" })] }),
    );
    expect([runs(session), notices(session), session.finalMessage?.text]).toEqual([
      ["delegate: make → no code"],
      ["gap"],
      "Built.",
    ]);
  });
});

describe("Cursor", () => {
  it("has calls and no results on disk", async () => {
    const says = (...content: object[]) => ({ role: "assistant", message: { content } });
    const session = await readRecords([
      says({ type: "tool_use", name: "Shell", input: { command: "make" } }),
      says({ type: "text", text: "Built." }),
    ]);
    expect([runs(session), session.hasResults, session.finalMessage?.text]).toEqual([
      ["make → unknown"],
      false,
      "Built.",
    ]);
  });

  it("has exit codes in its stream", async () => {
    const shellToolCall = { args: { command: "make" }, result: { failure: { exitCode: 1, stderr: "no" } } };
    const session = await readRecords([
      { type: "system", subtype: "init", session_id: "s" },
      { type: "tool_call", subtype: "completed", call_id: "c", tool_call: { shellToolCall } },
    ]);
    expect([runs(session), session.format]).toEqual([["make → 1"], "cursor"]);
  });
});
