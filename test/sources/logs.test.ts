import { describe, expect, it } from "vitest";
import * as z from "zod";
import { logLineSchema } from "../../src/model/log-line.js";
import { readLog } from "../../src/sources/logs/index.js";
import { eventsOf, fixture, runs, save } from "./session-helpers.js";

const read = (content: string | unknown[]) => readLog(save(content));

describe("JSON Lines", () => {
  it("reads each type of line, and counts the invalid", async () => {
    const session = await read([
      { type: "tools", names: ["click"] },
      { type: "edit", path: "a.ts", at: "2026-01-01T00:00:00Z" },
      {
        command: "make",
        cwd: "/app",
        exit_code: 2,
        output: "\u001b[31mno\u001b[0m",
        started_at: 1767225601,
        mine: true,
      },
      { command: "make", exit_code: "zero" },
      { command: "sleep 9", outcome: "timed_out", exit_code: null },
      { type: "tool", name: "click", input: { x: 1 }, ok: false, output: { error: "gone" } },
      { type: "tool", name: "spawn_agent", input: { prompt: "Test it" }, output: "Tested" },
    ]);
    expect(session).toMatchObject({ kind: "log", format: "jsonl", whole: true, skippedLines: [4] });
    expect(session.events).toMatchObject([
      { names: ["click"], complete: true },
      { path: "a.ts", ok: true, startedAt: 1767225600000 },
      { exitCode: 2, output: "no", cwd: "/app", startedAt: 1767225601000, origin: { line: 3 } },
      { type: "notice", kind: "gap", origin: { line: 4 } },
      { outcome: "timed_out", exitCode: null },
      { name: "click", ok: false, output: '{"error":"gone"}' },
      { type: "delegate", task: "Test it", report: "Tested", recorded: false },
    ]);
  });

  it.each([
    [[{ command: "make" }, { version: 2, command: "make" }], /line 2 is in version 2.*upgrade/],
    [[{ cmd: "make" }], /line 1 has a bad or missing "command"/],
    [[{ type: "run", command: "make" }], /line 1 has a bad or missing "type" \(use command, edit, tool or tools\)/],
    ['{\n  "command": "make"\n}', /line 1 is not a JSON object.*one object a line/],
    ["", /it is empty/],
  ])("refuses %j", async (content, cause) => {
    await expect(read(content)).rejects.toThrow(cause);
  });

  it("passes over comments and a Markdown fence", async () => {
    const session = await read('```jsonl\n# nightly\n{"command":"make","exit_code":0}\n```\n');
    expect([runs(session), session.skippedLines]).toEqual([["make → 0"], []]);
  });

  it("has a JSON schema", () => {
    expect(JSON.stringify(z.toJSONSchema(logLineSchema, { io: "input" }))).toContain("exit_code");
  });
});

it("takes a transcript too", async () => {
  expect(await readLog(fixture("pi/basic.jsonl"))).toMatchObject({ kind: "transcript", format: "pi" });
});

describe("a terminal capture", () => {
  it.each([
    "$ ",
    "% ",
    "❯ ",
    "(.venv) $ ",
    "dev@box:~/app$ ",
    "(base) dev@box app % ",
    "[dev@box app]$ ",
    "PS C:\\app> ",
    "C:\\app>",
    "bash-5.2$ ",
    "➜  app git:(main) ✗ ",
    "\u001b[32mdev@box\u001b[0m:/app# ",
  ])("with the prompt %j", async (prompt) => {
    const session = await read(
      `\uFEFF${prompt}npm test\r\n> app test\r\n2 failed\r\n${prompt}echo $?\r\n1\r\n${prompt}ls\r\n${prompt}`,
    );
    expect([runs(session), session.whole]).toEqual([["npm test → 1", "ls → no code"], true]);
    expect(session.events[0]).toMatchObject({ output: "> app test\n2 failed", origin: { line: 1 } });
  });

  it.each([
    ["$ make \\\n>   all\nok", ["make \\\n  all → no code"]],
    ["$ cat > a <<'EOF'\n> hi\n> EOF\n$ ls", ["cat > a <<'EOF'\nhi\nEOF → no code", "ls → no code"]],
    ["$ vitest\n❯ a.test.ts (2)\n% Stmts", ["vitest → no code"]],
    ["$ yarn test\nyarn run v1.22.19\n$ jest\nPASS\n$ ls", ["yarn test → no code", "ls → no code"]],
    ["$ bun run lint\n$ eslint .\n$ echo $?\n0", ["bun run lint → 0"]],
    ["$ make\n$ echo exit=$?\nexit=2\n$ echo $?\n0", ["make → 2", "echo $? → no code"]],
    ["$ make\nno\nExit code: 2\n\n$ ls\n(exit 0)\n```", ["make → 2", "ls → 0"]],
    ["$ make\n[Process exited with code 2]", ["make → 2"]],
    ["$ make\nProcess finished with exit code 2", ["make → 2"]],
    ["$ make\nEXIT_CODE=2", ["make → 2"]],
    ["$ go run .\nexit status 2\n$ echo $?\n1", ["go run . → 1"]],
    ["$ make\nexit status 1\nretried", ["make → no code"]],
    ["$ make\n✓ returns exit code 1", ["make → no code"]],
    ['$ make; echo "exit $?"\nexit 2', ['make; echo "exit $?" → no code']],
    ["$ npm start\nlistening\n^C\n$ ", ["npm start → interrupted"]],
    ['$ claude -p hi\n{"type":"result","session_id":"s"}', ["claude -p hi → no code"]],
  ])("%j", async (text, expected) => {
    expect(runs(await read(text))).toEqual(expected);
  });

  it("does not take Yarn's own `$` line for a prompt of another style", async () => {
    const session = await read("dev@box:/app$ bun test:unit\n$ vitest run\n3 passed");
    expect(session.events).toMatchObject([{ command: "bun test:unit", cwd: "/app" }]);
  });
});

describe("a CI job's log", () => {
  const step = (script: string) => [
    `##[group]Run ${script.split("\n")[0]}`,
    ...script.split("\n").map((line) => `\u001b[36;1m${line}\u001b[0m`),
    "shell: /usr/bin/bash -e {0}",
    "##[endgroup]",
  ];
  const github = [
    "##[group]Run actions/checkout@v4",
    "with:",
    "##[endgroup]",
    ...step("npm ci\nnpm run build"),
    "built",
    ...step("npm test"),
    "2 failed",
    "##[error]Process completed with exit code 1.",
    "Post job cleanup.",
  ];

  it.each(["", "test\tRun tests\t"])("from GitHub, after %j", async (lead) => {
    const session = await read(github.map((line) => `${lead}2026-01-01T00:00:00.1234567Z ${line}`).join("\n"));
    expect([runs(session), session.format, session.whole]).toEqual([
      ["npm ci\nnpm run build → 0", "npm test → 1"],
      "ci-log",
      false,
    ]);
    expect(eventsOf(session, "command")[1]).toMatchObject({ output: "2 failed", startedAt: 1767225600123 });
  });

  it("gives no code to the step that it is cut off in", async () => {
    expect(runs(await read([...step("npm test"), "running"].join("\n")))).toEqual(["npm test → no code"]);
  });

  it.each([
    ["ERROR: Job failed: exit code 2", "2"],
    ["Job succeeded", "0"],
    ["ERROR: Job failed: execution took longer than 1h0m0s seconds", "timed_out"],
  ])("from GitLab, ending %j", async (verdict, ending) => {
    const lines = [
      "\u001b[0KRunning with gitlab-runner 17.0.0",
      "\u001b[32;1m$ make\u001b[0;m",
      "$ make test",
      "out",
      "section_end:1:step_script\r\u001b[0K",
      "Cleaning up project directory and file based variables",
      verdict,
    ];
    expect(runs(await read(lines.map((line) => `2026-01-01T00:00:00.123456Z 01O ${line}`).join("\n")))).toEqual([
      "make → 0",
      `make test → ${ending}`,
    ]);
  });
});

it.each([
  " RUN  v4.0.0\n❯ a.test.ts (2)\n Tests  2 passed (2)",
  "yarn run v1.22.19\n$ jest\nTests: 2 passed",
  "> jest\nTests: 2 passed",
  '{"Time":"2026-01-01T00:00:00Z","Action":"pass","Package":"app"}',
  "[INFO] BUILD SUCCESS",
])("%j is one runner's bare output", async (output) => {
  expect(await read(output)).toMatchObject({
    format: "runner-output",
    whole: false,
    events: [{ command: "", exitCode: null, output }],
  });
});
