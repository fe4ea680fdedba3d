/** Newer forms of the clients' records, written from their descriptions. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readRecords as readInMemory } from "../../src/sources/transcripts/detect.js";
import { recentTranscripts } from "../../src/sources/transcripts/discover.js";
import { readTranscript } from "../../src/sources/transcripts/index.js";
import { claude, eventsOf, fixture, readRecords, runs, save, scratchFolder } from "./session-helpers.js";

const ROOT = "/home/dev/project";

it("does not take a transcript with no call that it knows for a whole log", async () => {
  const renamed = [claude.user("Go"), claude.calls("c", "RunIt", { line: "make" }), claude.result("c", "ok")];
  expect(await readRecords(renamed)).toMatchObject({ whole: false, understoodNoCall: true });
  expect(await readRecords([...renamed, ...claude.ran("ls", "")])).toMatchObject({ whole: true });
});

it("reads the agents of a Claude Code workflow, and misses them where their files are gone", async () => {
  const records = [claude.calls("w", "Workflow", { script: "…" }), claude.result("w", "Started as wf_1a")];
  expect(eventsOf(await readRecords(records), "delegate")).toMatchObject([{ recorded: false }]);
  const folder = scratchFolder();
  save(claude.ran("make", "Exit code 2", true), join(folder, "s/subagents/workflows/wf_1a/agent-a.jsonl"));
  save(claude.ran("no", ""), join(folder, "s/subagents/workflows/wf_1a/journal.jsonl"));
  const session = await readTranscript(save(records, join(folder, "s.jsonl")));
  expect(runs(session)).toEqual(["delegate: make → 2"]);
  expect(eventsOf(session, "delegate")).toMatchObject([{ recorded: true }]);
});

it.each(["SubagentHandback", "SendUserMessage"])("takes a report sent through %s for the summary", async (name) => {
  const report = [claude.calls("r", name, { message: "All tests pass." }), claude.result("r", "Sent")];
  expect((await readRecords([...claude.ran("make", ""), ...report])).finalMessage?.text).toBe("All tests pass.");
  expect((await readRecords([...report, ...claude.ran("make", "")])).finalMessage).toBeUndefined();
});

it("gives a handed-back report to its delegate, and not to the user", async () => {
  const session = await readRecords([
    claude.calls("t", "Agent", { prompt: "Test it" }),
    claude.result("t", "Async agent launched. agentId: a1"),
    claude.user('<agent-message from="a1">\nFine\n</agent-message>', { origin: { kind: "peer" } }),
  ]);
  expect(session.events).toMatchObject([{ type: "delegate", outcome: "exited", report: "Fine" }]);
});

const tool = (name: string, input: object, metadata: object, text = "") => ({
  type: "assistant",
  content: [{ type: "tool", id: name, name, state: { status: "completed", input, metadata, content: [{ text }] } }],
});
const exported = (id: string, ...messages: object[]) => ({ info: { id, location: { directory: ROOT } }, messages });

it("reads an export of OpenCode 2", async () => {
  const session = await readRecords([
    exported(
      "ses_a",
      { type: "user", text: "Fix it" },
      tool("shell", { command: "a" }, { exit: 1 }, "1 failed"),
      tool("shell", { command: "b" }, { timeout: true }),
      tool("shell", { command: "c" }, { status: "running", shellID: "sh1" }),
      { type: "synthetic", text: "ok", metadata: { source: "shell", shellID: "sh1", exit: 0 } },
      { type: "assistant", finish: "stop", content: [{ type: "text", text: "Done." }] },
    ),
  ]);
  expect(runs(session)).toEqual(["a → 1", "b → timed_out", "c → 0"]);
  expect(session).toMatchObject({ cwd: ROOT, finalMessage: { text: "Done." } });
});

it("reads an OpenCode child session that follows its parent or lies beside it", async () => {
  const parent = exported("ses_a", tool("task", { prompt: "Test it" }, { sessionId: "ses_b" }));
  const child = exported("ses_b", tool("shell", { command: "make" }, { exit: 0 }), ...parent.messages);
  const folder = scratchFolder();
  const file = save([parent], join(folder, "parent.json"));
  expect(eventsOf(await readTranscript(file), "delegate")).toMatchObject([{ recorded: false }]);
  save([child], join(folder, "ses_b.json"));
  for (const session of [await readTranscript(file), await readInMemory("plugin", [parent, child])]) {
    expect(session && runs(session)).toEqual(["delegate: make → 0"]);
  }
});

it("takes no success from a model's summary of a Gemini CLI command", async () => {
  const result = [{ functionResponse: { response: { output: "The run had 9 passed." } } }];
  const toolCalls = [{ id: "c", name: "run_shell_command", args: { command: "make" }, status: "success", result }];
  const session = await readRecords([
    { sessionId: "s", projectHash: "p" },
    { id: "m", type: "gemini", toolCalls },
  ]);
  expect(eventsOf(session, "command")).toMatchObject([{ exitCode: null, output: "", lost: "all" }]);
});

it.each([
  ["claude-code", { content: "3 passed\n\n[stdout]\n3 passed\n\n[metadata] {}" }, { output: "3 passed" }],
  ["claude-code", { content: "no\n\n[error] tool reported failure" }, { output: "no", failed: true }],
  ["other", { content: "no", extra: { exit_code: 2 } }, { exitCode: 2 }],
  ["other", { content: "no", extra: { is_error: true } }, { failed: true }],
])("reads a result that %s wrote in ATIF: %j", async (name, result, expected) => {
  const calls = [{ tool_call_id: "c", function_name: "Bash", arguments: { command: "make" } }];
  const steps = [{ source: "agent", tool_calls: calls, observation: { results: [result] } }];
  const session = await readRecords([{ schema_version: "ATIF-v1.7", agent: { name }, steps }]);
  expect(eventsOf(session, "command")).toMatchObject([expected]);
});

it("reads a packed Codex rollout like the plain one, and refuses a cut one", async () => {
  const packed = fixture("codex/direct.jsonl.zst");
  expect(runs(await readTranscript(packed))).toEqual(runs(await readTranscript(fixture("codex/direct.jsonl"))));
  const cut = save(readFileSync(packed).subarray(0, 500), join(scratchFolder(), "cut.jsonl.zst"));
  await expect(readTranscript(cut)).rejects.toThrow(/Zstandard/);
});

it("finds transcripts in each place that a client may keep them", async () => {
  const HOME = scratchFolder();
  const own = {
    ".codex/sessions/2026/01/02/rollout-a.jsonl.zst": readFileSync(fixture("codex/direct.jsonl.zst")),
    ".copilot/session-state/a/events.jsonl": [{ type: "session.start", data: { context: { cwd: ROOT } } }],
    ".cache/.gemini/tmp/project/chats/session-a.jsonl": [{}],
    ".cursor/projects/home-dev-project/agent-transcripts/a/a.jsonl": [{}],
    "elsewhere/a.jsonl": [{ type: "session", cwd: ROOT }],
  };
  const others = {
    ".cache/.gemini/tmp/project/.project_root": ROOT,
    ".copilot/session-state/b/plan.md": "",
    ".cursor/projects/home-dev-project-two/agent-transcripts/a/a.jsonl": [{}],
    ".pi/agent/settings.json": '{"sessionDir": "~/elsewhere"}',
  };
  for (const [name, content] of Object.entries({ ...own, ...others })) save(content, join(HOME, name));
  const expected = Object.keys(own).map((name) => join(HOME, name));
  expect((await recentTranscripts([ROOT], { HOME })).sort()).toEqual(expected.sort());
});
