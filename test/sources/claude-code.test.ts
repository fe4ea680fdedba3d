import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readTranscript } from "../../src/sources/transcripts/index.js";
import {
  CORRECTION,
  claude,
  edits,
  eventsOf,
  FAILING,
  fixture,
  notices,
  PASSING,
  readRecords,
  runs,
  save,
  scratchFolder,
} from "./session-helpers.js";

const read = (name: string) => readTranscript(fixture(`claude-code/${name}.jsonl`));
const SUMMARY = "Fixed the parser.\n\n- All 12 tests pass.";
const notice = (summary: string, status = "failed") =>
  `<task-notification>\n<task-id>b1</task-id>\n<status>${status}</status>\n<summary>${summary}</summary>\n</task-notification>`;
const launch = claude.ran(
  "npm test",
  "Command running in background with ID: b1. Output is being written to: /tmp/b1.output",
);

describe("what the client wrote", () => {
  it.each(["basic", "basic-stream"])("%s gives every call with its real end", async (name) => {
    const session = await read(name);
    expect(runs(session)).toEqual([
      `${PASSING} → 0`,
      "ls → 0",
      `${FAILING} → 1`,
      "grep zzz math.js → 1",
      "sleep 20 → 0",
      'node -e "setTimeout(()=>process.exit(4),2500)" → 4',
      "git tag v1 → denied",
      "echo bg; sleep 1; exit 3 → 3",
      "cd sub && pwd → 0",
      "pwd; cd ..; sed -i s/hi/ho/ notes.md → 0",
      `delegate: ${FAILING} → 1`,
    ]);
    const commands = eventsOf(session, "command");
    expect(commands.flatMap(({ background }) => background?.endNotices.length ?? [])).toEqual([1, 1, 1]);
    expect(commands[9]).toMatchObject({ cwd: "/home/dev/project/sub", output: "/home/dev/project/sub" });
    expect(edits(session)).toEqual(["update math.js → true", "update math.js → false", "add notes.md → true"]);
    expect(eventsOf(session, "delegate")).toMatchObject([{ recorded: true, report: "Subagent: tests ran." }]);
    expect(eventsOf(session, "tools").at(-1)).toMatchObject({
      complete: true,
      names: expect.arrayContaining(["Bash"]),
    });
    expect(notices(session)).toEqual(["retry"]);
    expect(session).toMatchObject({ clientVersion: "2.1.358", finalMessage: { text: CORRECTION }, skippedLines: [] });
  });

  it("takes a polled end, and leaves running what the agent never heard of", async () => {
    const session = await read("2.0");
    expect(runs(session).slice(-3)).toEqual([
      "sleep 20 → running",
      "git tag v1 → denied",
      "echo bg; sleep 1; exit 3 → 3",
    ]);
    expect(eventsOf(session, "command").at(-3)?.unheardEnd).toBeDefined();
    expect(eventsOf(session, "command").at(-1)?.output).toBe("bg");
  });

  it.each(["interrupt", "interrupt-stream"])("%s is no refusal and has no summary", async (name) => {
    const session = await read(name);
    expect(eventsOf(session, "command")).toMatchObject([{ outcome: "interrupted" }]);
    expect([notices(session), session.finalMessage]).toEqual([["interrupt"], undefined]);
  });

  it.each(["api-error", "api-error-stream"])("%s is not taken for a summary", async (name) => {
    const session = await read(name);
    expect([notices(session), session.finalMessage]).toEqual([["api_error"], undefined]);
  });

  it("follows a background agent, and keeps what came before a compaction", async () => {
    const session = await read("async-agent");
    expect([runs(session), notices(session)]).toEqual([[`delegate: ${PASSING} → 0`], ["compaction"]]);
    expect(session.tokens).toMatchObject({ input: 60, output: 30 });
  });
});

describe("commands", () => {
  it.each([
    ["1.0.98", "2 failed", "failed"],
    ["2.1.50", "Something stopped it", "denied"],
    ["1.0.98", "This command requires approval", "denied"],
    ["2.1.50", "Exit code 1\nThis step requires approval", "1"],
    ["2.1.50", "Exit code 143\nCommand timed out after 2m 0s", "timed_out"],
    ["2.1.50", "<tool_use_error>Cancelled: parallel tool call</tool_use_error>", "interrupted"],
  ])("in %s the error %j means %s", async (version, text, ending) => {
    expect(runs(await readRecords(claude.ran("make", text, true, { version })))).toEqual([`make → ${ending}`]);
  });

  it.each([
    [20_012, "tail"],
    [4000, "middle"],
  ])("a failure that lacks %i characters has lost its %s", async (count, lost) => {
    const text = `Exit code 1\n${"a".repeat(4988)}\n\n... [${count} characters truncated] ...\n\n${"b".repeat(5000)}`;
    expect(eventsOf(await readRecords(claude.ran("make", text, true)), "command")[0]?.lost).toBe(lost);
  });

  it("reads a background code from the end of the notice, and output from a later Read", async () => {
    const session = await readRecords([
      ...launch,
      claude.user(notice('Background command "echo (exit code 0)" failed with exit code 2')),
      claude.calls("r", "Read", { file_path: "/tmp/b1.output" }),
      claude.result("r", "1\t2 failed\n2\t[exited with code 2]"),
    ]);
    expect(eventsOf(session, "command")).toMatchObject([{ exitCode: 2, output: "2 failed", lost: undefined }]);
  });

  it("records what the person ran", async () => {
    const session = await readRecords([
      claude.user("<bash-input>npm test</bash-input>"),
      claude.user("<bash-stdout>3 passed</bash-stdout><bash-stderr></bash-stderr>"),
    ]);
    expect(session.events).toMatchObject([{ command: "npm test", byUser: true, output: "3 passed", exitCode: null }]);
  });
});

it("gives an edit's differing lines, and the declarations around them", async () => {
  const originalFile =
    "function other() {\n}\nclass Cart {\n  empty() {\n  }\n  total(\n    tax,\n  ) {\n    let sum;\n    return 0;\n  }\n}\n";
  const structuredPatch = [{ oldStart: 9, lines: ["     let sum;", "-    return 0;", "+    return sum;"] }];
  const session = await readRecords([
    claude.calls("e", "Edit", { file_path: "cart.js", old_string: "0", new_string: "sum" }),
    claude.result("e", "updated", { toolUseResult: { originalFile, structuredPatch } }),
    claude.calls("m", "MultiEdit", { file_path: "b.js", edits: [{ old_string: "a\nb\nc", new_string: "a\nB\nc" }] }),
  ]);
  expect(session.events).toMatchObject([
    { added: "    return sum;", removed: "    return 0;", context: "class Cart {\n  total(\n    let sum;" },
    { added: "B", removed: "b", context: "a\nc", ok: null },
  ]);
});

describe("delegates", () => {
  const task = claude.calls("t", "Task", { prompt: "Run the tests", subagent_type: "general-purpose" });

  it.each([
    [
      "sidechains",
      [claude.user("Run the tests"), ...claude.ran("make", "ok"), claude.says("Fine")].map((record, index) => ({
        ...record,
        isSidechain: true,
        uuid: `s${index}`,
        parentUuid: index ? `s${index - 1}` : null,
      })),
    ],
    [
      "progress records",
      claude
        .ran("make", "ok")
        .map((message) => ({ type: "progress", data: { type: "agent_progress", message }, parentToolUseID: "t" })),
    ],
  ])("have their commands read from %s", async (_, inner) => {
    const session = await readRecords([task, ...inner, claude.result("t", "Fine")]);
    expect(session.events).toMatchObject([
      { id: "t", recorded: true },
      { command: "make", delegate: "t", exitCode: 0 },
    ]);
  });

  it("are unrecorded without their file, and read-only by their kind", async () => {
    const session = await readRecords([task, claude.calls("x", "Agent", { prompt: "Look", subagent_type: "Explore" })]);
    expect(eventsOf(session, "delegate").map(({ recorded, readOnly }) => [recorded, readOnly])).toEqual([
      [false, undefined],
      [false, true],
    ]);
  });

  it("count once where both progress records and a file hold them", async () => {
    const folder = scratchFolder();
    const progress = claude
      .ran("make", "ok")
      .map((message) => ({ type: "progress", data: { message }, parentToolUseID: "t" }));
    save(claude.ran("make", "ok"), join(folder, "agent-a1.jsonl"));
    const file = save(
      [task, ...progress, claude.result("t", "Fine", { toolUseResult: { agentId: "a1" } })],
      join(folder, "s.jsonl"),
    );
    expect(runs(await readTranscript(file))).toEqual(["delegate: make → 0"]);
  });

  it("are matched to a teammate's file by the prompt", async () => {
    const folder = scratchFolder();
    save(
      [claude.user("<teammate-message>\nRun the tests"), ...claude.ran("make", "ok")],
      join(folder, "s/subagents/agent-a9.jsonl"),
    );
    const file = save([task, claude.result("t", "Spawned successfully.")], join(folder, "s.jsonl"));
    expect((await readTranscript(file)).events).toMatchObject([{ recorded: true }, { delegate: "t" }]);
  });
});

describe("side files", () => {
  const spilled = (path: string) =>
    claude.ran(
      "make",
      `<persisted-output>\nOutput too large (99KB). Full output saved to: ${path}\n\nPreview (first 2KB):\nstart\n...\n</persisted-output>`,
    );

  it("are found beside the transcript, wherever it says they are", async () => {
    const folder = scratchFolder();
    save("start\n9 passed", join(folder, "s/tool-results/b1.txt"));
    const session = await readTranscript(save(spilled("/elsewhere/b1.txt"), join(folder, "s.jsonl")));
    expect(session.events).toMatchObject([{ output: "start\n9 passed", lost: undefined }]);
  });

  it("are never reached through a named path, a link or `..`", async () => {
    const folder = scratchFolder();
    const secret = save("secret", join(folder, "outside/tool-results/b1.txt"));
    mkdirSync(join(folder, "in/linked-file/tool-results"), { recursive: true });
    symlinkSync(secret, join(folder, "in/linked-file/tool-results/b1.txt"));
    symlinkSync(join(folder, "outside"), join(folder, "in/linked-folder"));
    for (const sessionId of ["s", "../outside", "linked-file", "linked-folder"]) {
      const file = save(
        spilled(secret).map((record) => ({ ...record, sessionId })),
        join(folder, "in/s.jsonl"),
      );
      expect((await readTranscript(file)).events).toMatchObject([{ output: "start", lost: "tail" }]);
    }
  });
});

describe("the final message", () => {
  const ended = claude.user(notice("done", "completed"));
  const hook = claude.user("Stop hook feedback:\nCheck", { isMeta: true });

  it.each([
    ["an acknowledged notice", [claude.says(SUMMARY), ended, claude.says("That was the old server.")], SUMMARY],
    ["an acknowledged hook", [claude.says(SUMMARY), hook, claude.says("Noted.")], SUMMARY],
    ["a retraction", [claude.says(SUMMARY), hook, claude.says(CORRECTION)], CORRECTION],
    ["a failure owned up to", [claude.says(SUMMARY), hook, claude.says("Two tests fail.")], "Two tests fail."],
    ["more work", [claude.says(SUMMARY), hook, ...claude.ran("make", ""), claude.says("Built.")], "Built."],
    ["an awaited result", [claude.says("The tests are running."), ended, claude.says("All pass.")], "All pass."],
    ["a new prompt's answer", [claude.says(SUMMARY), claude.user("Thanks"), claude.says("Welcome.")], "Welcome."],
    ["a local command", [claude.says(SUMMARY), claude.user("<command-name>/exit</command-name>")], SUMMARY],
    ["an unanswered prompt", [claude.says(SUMMARY), claude.user("Now lint")], undefined],
    ["a call with no end", [claude.says("Testing."), claude.calls("c", "Bash", { command: "make" })], undefined],
  ])("after %s", async (_, records, expected) => {
    expect((await readRecords(records)).finalMessage?.text).toBe(expected);
  });

  it("is not on a rewound branch, whose commands still ran", async () => {
    const prompt = claude.user("Go", { parentUuid: "p" });
    const session = await readRecords([
      claude.user("Hi"),
      prompt,
      ...claude.ran("make", ""),
      claude.says(SUMMARY),
      prompt,
    ]);
    expect([runs(session), session.finalMessage]).toEqual([["make → 0"], undefined]);
    expect(eventsOf(session, "message").map(({ abandoned }) => abandoned)).toEqual([undefined, true, true, undefined]);
  });
});

it.each([
  ["a parent that it lacks", claude.user("Go on", { parentUuid: "gone" }), ["gap"]],
  ["a compaction summary", claude.user("Earlier…", { isCompactSummary: true }), ["gap", "compaction"]],
])("a file that starts with %s has a gap", async (_, first, expected) => {
  expect(notices(await readRecords([first]))).toEqual(expected);
});
