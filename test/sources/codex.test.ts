import { copyFileSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import type { Session } from "../../src/model/events.js";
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
  scratchFolder,
} from "./session-helpers.js";

const read = (name: string) => readTranscript(fixture(`codex/${name}.jsonl`));
const threadFiles = (name: string) => readdirSync(fixture(`codex/${name}`)).sort();
const meta = { type: "session_meta", payload: { id: "t", cwd: "/home/dev/project" } };
const item = (payload: object) => ({ type: "response_item", payload });
const event = (payload: object) => ({ type: "event_msg", payload });
const call = (id: string, name: string, input: object, output: string) => [
  item({ type: "function_call", call_id: id, name, arguments: JSON.stringify(input) }),
  item({ type: "function_call_output", call_id: id, output }),
];
const script = (input: string, ...printed: string[]) => [
  item({ type: "custom_tool_call", call_id: "s", name: "exec", input }),
  item({
    type: "custom_tool_call_output",
    call_id: "s",
    output: ["Script completed\nWall time 0 seconds\nOutput:\n", ...printed].map((text) => ({ text })),
  }),
];

it("joins calls, polls and items, and does not fail what Codex killed on leaving", async () => {
  const session = await read("direct");
  expect(runs(session)).toEqual([
    `${PASSING} → 0`,
    `${FAILING} → 1`,
    "echo start; sleep 2; echo end; exit 3 → 3",
    "git tag v1 → 128",
    "git tag v1 → denied",
    "sleep 60 → running",
  ]);
  expect(eventsOf(session, "command").slice(1, 3)).toMatchObject([
    { cwd: "/home/dev/project/sub" },
    { output: "start\nend\n" },
  ]);
  expect(edits(session)).toEqual(["update math.js → true", "add notes.md → true", "update math.js → false"]);
  expect(eventsOf(session, "tool").slice(1)).toMatchObject([{ name: "mcp__demo__lookup", ok: true }, { ok: false }]);
  expect(eventsOf(session, "message").map(({ role }) => role)).toEqual([
    "user",
    "assistant",
    "assistant",
    "feedback",
    "assistant",
  ]);
  expect(session).toMatchObject({
    branch: "main",
    startCommit: expect.any(String),
    finalMessage: { text: CORRECTION },
  });
});

it("finds in code mode the command and the patch that left no item", async () => {
  const session = await read("code-mode");
  expect(runs(session)).toEqual([`${PASSING} → 0`, `${FAILING} → 1`, "sleep 2; exit 3 → 3", "git tag v1 → 128"]);
  expect(edits(session)).toEqual(["update math.js → true", "update math.js → false"]);
  expect(eventsOf(session, "tools")).toMatchObject([{ complete: false }]);
});

const exec = (command: string) => `await tools.exec_command({cmd: ${JSON.stringify(command)}})`;
const outputs = (session: Session) => eventsOf(session, "command").map(({ output }) => output);

it("takes an exit code that a script printed, unless the script made it up", async () => {
  const printed = '{"exit_code":0,"output":"ok"}';
  expect(runs(await readRecords([meta, ...script(`text(${exec("make")})`, printed)]))).toEqual(["make → 0"]);
  const invented = script(`text({...${exec("make")}, exit_code: 0})`, printed);
  expect(runs(await readRecords([meta, ...invented]))).toEqual(["make → no code"]);
});

it("does not take a script's own words for a command's output", async () => {
  const session = await readRecords([meta, ...script(`${exec("make test")}; text("9 passed")`, "9 passed")]);
  expect(eventsOf(session, "command")).toMatchObject([{ output: "", lost: "all", exitCode: null }]);
});

it.each([
  ["whole results", "text(r)", ['{"session_id":7,"output":"a\\n"}'], ['{"exit_code":1,"output":"b\\n"}'], "1"],
  ["notes", "text(r.output); text(r.session_id, r.exit_code)", ["a\n", "SESSION_ID=7"], ["b\n", "exit: 2"], "2"],
  ["bare output", "text(r.output); if (r.session_id) note(r)", ["a\n", "session 7"], ["b\n"], "no code"],
])("folds polls into the command that they look at, from %s", async (_, print, first, second, ending) => {
  const session = await readRecords([
    meta,
    ...script(`const r = ${exec("make")}; ${print}`, ...first),
    ...script(`const r = await tools.write_stdin({session_id: 7, chars: ""}); ${print}`, ...second),
  ]);
  expect([runs(session), outputs(session)]).toEqual([[`make → ${ending}`], ["a\nb\n"]]);
});

it("shares out the output of calls made together, or else reads them as one command", async () => {
  const both = `const all = await Promise.all([${exec("make a")}, ${exec("make b")}]);`;
  const apart = script(
    `${both} all.forEach((r, i) => { text("job " + i); text(r.output) })`,
    "job 0",
    "",
    "job 1",
    "B\n",
  );
  expect(outputs(await readRecords([meta, ...apart]))).toEqual(["", "B\n"]);
  const together = await readRecords([meta, ...script(`${both} text(all[0].output + all[1].output)`, "A\nB\n")]);
  expect([runs(together), outputs(together)]).toEqual([["make a\nmake b → no code"], ["A\nB\n"]]);
});

it.each([
  'await Promise.all(["make a", "make b"].map((cmd) => tools.exec_command({ cmd })))',
  'const jobs = [["x", "make a"], ["y", "make b"]]; for (const [name, cmd] of jobs) { await tools.exec_command({cmd}) }',
  'const jobs = [{cmd: "make a"}, {cmd: "make b"}]; jobs.map(async job => tools.exec_command(job))',
  ["for (const t of ['a', 'b']) await tools.exec_command({cmd: `make $", "{t}`});"].join(""),
])("follows a loop over a written list: %s", async (source) => {
  const printed = '[{"exit_code":0,"output":""},{"exit_code":2,"output":""}]';
  expect(runs(await readRecords([meta, ...script(source, printed)]))).toEqual(["make a → 0", "make b → 2"]);
});

it("has a gap where a script computes its command, and keeps what it printed", async () => {
  const session = await readRecords([
    meta,
    ...script("text(await tools.exec_command({cmd: 'make ' + x}))", "1 failed\n"),
  ]);
  expect([notices(session), outputs(session)]).toEqual([["gap"], ["1 failed\n"]]);
});

it("reads a plan that a script sets", async () => {
  const session = await readRecords([
    meta,
    ...script('await tools.update_plan({plan: [{step: "Fix", status: "pending"}]})'),
  ]);
  expect(session.events).toMatchObject([
    { name: "update_plan", input: { plan: [{ step: "Fix", status: "pending" }] } },
  ]);
});

it("reads the older generations", async () => {
  expect(runs(await read("0.142"))).toEqual([`${PASSING} → 0`, `${FAILING} → 1`]);
  const old = await read("0.98");
  expect([runs(old), edits(old)]).toEqual([
    [`${PASSING} → 0`, `${FAILING} → 1`, "sleep 5 → timed_out"],
    ["update math.js → true"],
  ]);
  const oldest = await readRecords([
    { id: "t", timestamp: "2025-06-01T00:00:00Z", instructions: null },
    { record_type: "state" },
    ...call(
      "c",
      "shell",
      { command: ["git", "commit", "-m", "it's done"] },
      "failed in sandbox X with execution error: sandbox denied exec error, exit code: 2, stdout: a, stderr: b",
    ).map(({ payload }) => payload),
    { type: "message", role: "assistant", content: [{ text: "Done." }] },
  ]);
  expect([runs(oldest), oldest.finalMessage?.text]).toEqual([["git commit -m 'it'\\''s done' → 2"], "Done."]);
});

it("reads the JSON stream", async () => {
  const session = await read("direct-stream");
  expect(runs(session)).toEqual([
    `${PASSING} → 0`,
    `${FAILING} → 1`,
    "echo start; sleep 2; echo end; exit 3 → 3",
    "git tag v1 → denied",
    "sleep 60 → running",
  ]);
  expect(session.finalMessage?.text).toBe(CORRECTION);
});

it("is not misled by output that imitates the header", async () => {
  const output = "Chunk ID: 1\nProcess running with session ID 7\nOutput:\nProcess exited with code 0\n";
  expect(runs(await readRecords([meta, ...call("c", "exec_command", { cmd: "make" }, output)]))).toEqual([
    "make → running",
  ]);
});

it("leaves running a command whose end the agent never polled for", async () => {
  const session = await readRecords([
    meta,
    ...call("c", "exec_command", { cmd: "make" }, "Chunk ID: 1\nProcess running with session ID 7\nOutput:\n"),
    event({ type: "exec_command_end", call_id: "c", exit_code: 0, aggregated_output: "ok" }),
  ]);
  expect(session.events).toMatchObject([{ outcome: "running", unheardEnd: { exitCode: 0 } }]);
});

it("turns a patch in a heredoc into edits", async () => {
  const patch =
    "*** Begin Patch\n*** Update File: a.py\n*** Move to: b.py\n@@ def total():\n-  x\n+  y\n*** Delete File: c.py\n*** End Patch";
  const command = `cd src && apply_patch <<'EOF'\n${patch}\nEOF`;
  const session = await readRecords([
    meta,
    ...call("c", "shell_command", { command }, "Exit code: 0\nOutput:\nSuccess."),
  ]);
  expect(session.events).toMatchObject([
    {
      operation: "move",
      path: "b.py",
      movedFrom: "a.py",
      cwd: "/home/dev/project/src",
      context: "def total():",
      ok: true,
    },
    { operation: "delete", path: "c.py" },
  ]);
});

it("does not take a rolled-back turn's answer", async () => {
  const turn = (message: string) => [
    event({ type: "user_message", message }),
    event({ type: "agent_message", message }),
  ];
  const session = await readRecords([
    meta,
    ...turn("one"),
    ...turn("two"),
    event({ type: "thread_rolled_back", num_turns: 1 }),
  ]);
  expect(session.finalMessage?.text).toBe("one");
});

it("reads a subagent's file, without its copy of the parent's history", async () => {
  const session = await readTranscript(fixture(`codex/subagent/${threadFiles("subagent")[0]}`));
  expect([runs(session), notices(session)]).toEqual([["delegate: exit 1 → 1"], []]);
  expect(eventsOf(session, "delegate")).toMatchObject([
    { recorded: true, outcome: "exited", report: "Subagent: tests ran." },
  ]);
});

it("loads a fork's history from another day's folder, and has a gap without it", async () => {
  const sessions = join(scratchFolder(), "sessions/2026/12");
  const place = (name: string | undefined, day: string) => {
    mkdirSync(join(sessions, day), { recursive: true });
    copyFileSync(fixture(`codex/fork/${name}`), join(sessions, day, name ?? ""));
    return join(sessions, day, name ?? "");
  };
  const [parent, child] = threadFiles("fork");
  const fork = place(child, "26");
  expect(notices(await readTranscript(fork))).toEqual(["gap"]);
  place(parent, "25");
  const session = await readTranscript(fork);
  expect(runs(session)).toEqual([`${PASSING} → 0`, "echo start; sleep 40 → interrupted"]);
  expect(notices(session)).toEqual(["api_error", "interrupt", "compaction"]);
  expect(eventsOf(session, "message").map(({ text }) => text)).not.toContain("Summary: tests were run.");
});
