import { expect, it } from "vitest";
import { edits, eventsOf, notices, readRecords, runs } from "./session-helpers.js";

const record = (type: string, data: object, more = {}) => ({ type, data, ...more });
const start = record("session.start", { sessionId: "s", context: { cwd: "/home/dev/project", headCommit: "abc1234" } });
const call = (toolName: string, input: object, content: string, end = {}, more = {}) => [
  record("tool.execution_start", { toolCallId: toolName, toolName, arguments: input }, more),
  record("tool.execution_complete", { toolCallId: toolName, success: true, result: { content }, ...end }, more),
];
const RUNNING = "<command with shellId: 4 is still running after 30 seconds. Use read_bash.>";

it("takes a command's exit code, though the call succeeded", async () => {
  const session = await readRecords([
    start,
    ...call("bash", { command: "a" }, "1 failed\n<shellId: 0 completed with exit code 1>"),
    ...call("bash", { command: "b" }, "ok\n<exited with exit code 0>"),
    ...call("bash", { command: "c" }, "<exited with exit code 0>", { shellExecution: { exitCode: 2 } }),
    ...call("bash", { command: "d" }, "", { success: false, error: { message: "No", code: "denied" } }),
    ...call("create", { path: "a.ts", file_text: "x" }, "Created file a.ts with 1 characters"),
  ]);
  expect(runs(session)).toEqual(["a → 1", "b → 0", "c → 2", "d → denied"]);
  expect(eventsOf(session, "command")[0]?.output).toBe("1 failed");
  expect(edits(session)).toEqual(["add a.ts → true"]);
  expect(session).toMatchObject({ format: "copilot-cli", cwd: "/home/dev/project", startCommit: "abc1234" });
});

it("follows a command that outlasts its call", async () => {
  const began = [start, ...call("bash", { command: "make" }, `one\n${RUNNING}`)];
  const after = async (...records: object[]) => eventsOf(await readRecords([...began, ...records]), "command")[0];
  const notice = record("system.notification", { kind: { type: "shell_completed", shellId: "4", exitCode: 3 } });
  const read = call("read_bash", { shellId: "4" }, "two\n<shellId: 4 completed with exit code 3>");
  expect(await after()).toMatchObject({ outcome: "running", lost: "tail" });
  expect(await after(notice)).toMatchObject({ exitCode: 3, lost: "tail" });
  expect(await after(notice, ...read)).toMatchObject({ exitCode: 3, output: "one\ntwo", lost: undefined });
  const stop = call("stop_bash", { shellId: "4" }, "<command with id: 4 stopped>");
  expect(await after(...stop)).toMatchObject({ outcome: "interrupted" });
});

it("credits a subagent with its commands, and never takes its words for the summary", async () => {
  const [handOver, back] = call("task", { prompt: "Test it" }, "Fine");
  const session = await readRecords([
    start,
    handOver,
    record("subagent.started", { toolCallId: "task" }, { agentId: "x" }),
    ...call("bash", { command: "make" }, "<exited with exit code 0>", {}, { agentId: "x" }),
    record("assistant.message", { content: "Fine" }, { agentId: "x" }),
    back,
  ]);
  expect(runs(session)).toEqual(["delegate: make → 0"]);
  expect(eventsOf(session, "delegate")).toMatchObject([{ recorded: true, report: "Fine" }]);
  expect(session.finalMessage).toBeUndefined();
});

it("tells the user's words from injected ones, and joins a split reply", async () => {
  const session = await readRecords([
    start,
    record("user.message", { content: "Fix it" }),
    record("user.message", { content: "A skill", source: "skill-x" }),
    record("abort", {}),
    record("user.message", { content: "claim-audit: no test ran" }),
    record("assistant.message", { content: "Not ", chunkIndex: 0 }),
    record("assistant.message", { content: "tested.", chunkIndex: 1 }),
  ]);
  expect(eventsOf(session, "message").map(({ role }) => role)).toEqual(["user", "feedback", "assistant"]);
  expect([notices(session), session.finalMessage?.text]).toEqual([["interrupt"], "Not tested."]);
});
