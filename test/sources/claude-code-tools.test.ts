import { expect, it } from "vitest";
import { claude, edits, eventsOf, notices, readRecords, runs } from "./session-helpers.js";

const called = (name: string, input: object, output: string, isError = false) => [
  claude.calls("c", name, input),
  claude.result("c", output, {}, isError),
];
const notice = (body: string) => claude.user(`<task-notification><task-id>b7</task-id>${body}</task-notification>`);

it("runs a command again by its name, and has a gap where the name is unknown", async () => {
  const session = await readRecords([
    ...claude.ran("make", "Exit code 2\nbroken\n[rerun: b1]", true),
    ...called("Bash", { rerun: "b1" }, "fine\n[rerun: b2]"),
    ...called("Bash", { rerun: "b9" }, "fine"),
  ]);
  expect(runs(session)).toEqual(["make → 2", "make → 0"]);
  expect(eventsOf(session, "command").map(({ output }) => output)).toEqual(["broken", "fine"]);
  expect(notices(session)).toEqual(["gap"]);
});

it("reads an MCP server's shell as commands, and takes no success of the call for the command's", async () => {
  const session = await readRecords([
    ...called("mcp__box__execute", { language: "shell", code: "a" }, "1 failed"),
    ...called("mcp__box__execute", { language: "shell", code: "b" }, "Exit code: 3\n\nno", true),
    ...called("mcp__ide__run_terminal_command", { command: "c" }, '{"exit_code":0,"stdout":"ok"}'),
    ...called("mcp__box__execute", { language: "python", code: "d" }, ""),
    ...called("mcp__ssh__run_command", { command: "e" }, ""),
  ]);
  expect(runs(session)).toEqual(["a → no code", "b → 3", "c → 0"]);
});

it("follows a monitored command to its end", async () => {
  const began = [
    ...called("Monitor", { command: "make" }, "Monitor started (task b7, timeout 9ms)."),
    notice("<event>a</event>"),
  ];
  expect(runs(await readRecords(began))).toEqual(["make → running"]);
  const ended = await readRecords([...began, notice("<status>completed</status>")]);
  expect(eventsOf(ended, "command")).toMatchObject([{ exitCode: 0, output: "a\n" }]);
  expect(runs(await readRecords([...began, notice("<event>[Monitor timed out]</event>")]))).toEqual([
    "make → timed_out",
  ]);
});

it("gives a background command the output that the shell later shows of its file", async () => {
  const session = await readRecords([
    ...claude.ran("make", "Command running in background with ID: b7"),
    notice("<status>completed</status>"),
    ...claude.ran("tail -n 5 /tmp/tasks/b7.output", "9 passed"),
  ]);
  expect(eventsOf(session, "command")[0]).toMatchObject({ exitCode: 0, output: "9 passed", lost: "head" });
});

it("gives a command the end of its output that the shell later shows from the saved file", async () => {
  const preview =
    "<persisted-output>\nOutput too large. Full output saved to: /s/tool-results/x1.txt\n\nPreview:\nfirst";
  const session = await readRecords([
    ...claude.ran("make", preview),
    ...claude.ran("tail -3 /s/tool-results/x1.txt", "9 passed"),
  ]);
  expect(eventsOf(session, "command")[0]).toMatchObject({ output: "first\n…\n9 passed", lost: "middle" });
});

it("takes the files that the client saw a command change, unless another ran at once", async () => {
  const bashEditDiff = { changedFiles: ["/p/a.ts", "/p/b.ts"], files: [{ filePath: "/p/b.ts", deleted: true }] };
  const ran = (diff: object) => readRecords(claude.ran("./gen", "", false, { toolUseResult: { bashEditDiff: diff } }));
  expect(edits(await ran(bashEditDiff))).toEqual(["update a.ts → true", "delete b.ts → true"]);
  expect(edits(await ran({ ...bashEditDiff, shared: true }))).toEqual([]);
});
