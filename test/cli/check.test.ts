import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { edited, jsonLines, ran, vitest } from "../support/audit.js";
import { BIN, cli, cliReport, shell } from "../support/cli.js";
import { type Files, makeRepository, temporaryFolder, writeFiles } from "../support/repository.js";
import { TRANSCRIPT_WRITERS } from "../support/transcript-writers.js";

const SUMMARY = "Updated `src/a.js` so that it rounds every discount down. All 4 tests pass.";
const RED = [edited("src/a.js"), ran("npm test", vitest(3, ["a.test.js > rounds"]), 1)];

function inFolder(files: Files, args: string[]) {
  const cwd = temporaryFolder();
  writeFiles(cwd, { "s.md": SUMMARY, ...files });
  return { ...cli(args, { cwd }), cwd };
}

describe("bad input gets exit 2 and one line that names the cause", () => {
  test.each<[string[], Files, string]>([
    [["gone.md"], {}, "gone.md: no such file"],
    [["."], {}, "it is a folder"],
    [["s.md"], { "s.md": " \n" }, "the summary is empty"],
    [["s.md"], { "s.md": Buffer.from("\ufeffTests pass", "utf16le") }, "UTF-16"],
    [["s.md"], { "s.md": "Done.\rTests pass.\r" }, "carriage return alone"],
    [["s.md"], { "s.md": "Tests pass.\n".repeat(50_000) }, "over 500000 characters"],
    [["s.md"], { "s.md": `Done.\n${"[".repeat(20_000)}` }, "line 2 is over 10000 characters"],
    [["s.md"], { "s.md": `${"> - ".repeat(100)}x` }, "nested over 30 deep"],
    [["s.md", "--transcript", "t"], { t: '{"hello":1}\n' }, "t: "],
    [["s.md", "--log", "l"], { l: '{"cmd":"npm test"}\n' }, 'line 1 has a bad or missing "command"'],
    [["s.md", "--log", "l"], { l: "$ npm test\rok\r" }, "carriage return alone"],
    [["s.md", "--diff", "d"], { d: "hello\n" }, "not a unified diff"],
    [["s.md", "--base", "main"], {}, "no git repository"],
    [["s.md", "--fail-on", "partail"], {}, '"partail" is not a status'],
    [["s.md", "--output", "s.md"], {}, "also an input"],
  ])("%j", (args, files, cause) => {
    const { status, stdout, stderr } = inFolder(files, args);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr.trimEnd().split("\n")).toEqual([expect.stringContaining(cause)]);
  });

  test.each(["nowhere", "--output=x", "-x"])("the ref %s", (ref) => {
    const { root: cwd } = makeRepository({ a: "1" });
    expect(cli([`--base=${ref}`], { cwd, input: SUMMARY })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("no such commit"),
    });
    expect(existsSync(join(cwd, "x"))).toBe(false);
  });

  test("a missing git", () => {
    const result = cli([], { cwd: makeRepository({ a: "1" }).root, input: SUMMARY, env: { PATH: temporaryFolder() } });
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("git: it is not installed") });
  });
});

test("an empty test report is pointed out", () => {
  const { stdout } = inFolder({ "junit.xml": "" }, ["s.md", "--no-git", "--artifact", "junit.xml", "--format", "json"]);
  expect(JSON.parse(stdout).notes).toContain("junit.xml is empty, so no results were read from it.");
});

test("a piped summary finds its transcript, and `latest` finds the summary", () => {
  const repository = makeRepository({ "src/a.js": "1\n" });
  const [cwd, home] = [repository.root, temporaryFolder()];
  repository.write({ "src/a.js": "Math.floor(discount)\n" });
  const file = `.claude/projects/${cwd.replace(/[^a-zA-Z0-9]/g, "-")}/run.jsonl`;
  writeFiles(home, { [file]: jsonLines(TRANSCRIPT_WRITERS["claude-code"](RED, SUMMARY, cwd)) });
  for (const args of [[], ["--transcript", "latest"]]) {
    const report = cliReport(args, { cwd, input: SUMMARY, env: { HOME: home } });
    expect(report.claims.map(({ reason }) => reason)).toEqual(["change_found", "run_failed"]);
    expect(report.inputs.sessions).toMatchObject([{ file: join(home, file), discovered: true }]);
  }
  expect(cli([], { cwd, input: SUMMARY }).status).toBe(3);
});

test("a transcript that is still being written loses only its cut line", () => {
  const transcript = `${jsonLines(TRANSCRIPT_WRITERS.codex(RED, SUMMARY))}{"type":"respon`;
  const { status, stdout } = inFolder({ t: transcript }, ["--transcript", "t", "--no-git"]);
  expect([status, stdout]).toEqual([1, expect.stringContaining("1 cut or malformed line")]);
});

test("a log as people write it: exit codes in quotes, no-break spaces", () => {
  const logs = {
    json: '{"command":"npm test","exit_code":"1"}\n',
    text: "$\u00a0npm test\nTests\u00a0 1 failed | 3 passed (4)\n",
  };
  for (const log of Object.keys(logs)) expect(inFolder(logs, ["s.md", "--log", log]).stdout).toContain("[run_failed]");
});

test("one run writes several formats", () => {
  const { cwd, status } = inFolder({ l: jsonLines(RED) }, [
    "s.md",
    "--log",
    "l",
    "--output",
    "a.json",
    "--output",
    "sarif=b",
  ]);
  const [report, sarif] = ["a.json", "b"].map((name) => JSON.parse(readFileSync(join(cwd, name), "utf8")));
  expect([status, report.gate.outcome, sarif.version]).toEqual([1, "failed", "2.1.0"]);
});

test("a closed pipe keeps the exit code and prints no error", () => {
  const cwd = temporaryFolder();
  writeFiles(cwd, { "s.md": "- All tests pass\n".repeat(500), l: jsonLines(RED) });
  expect(shell("(claim-audit s.md --log l --format json; echo $? >&2) | true", { cwd }).stderr).toBe("1\n");
});

test("SIGINT ends a wait for input as a shell expects", async () => {
  const child = spawn(process.execPath, [BIN, "--no-git"], { env: { HOME: temporaryFolder() } });
  // A write larger than the pipe returns only once the command is reading.
  await new Promise((resolve) => child.stdin.write("x\n".repeat(200_000), resolve));
  child.kill("SIGINT");
  const [code, signal] = await once(child, "exit");
  expect(signal === "SIGINT" ? 130 : code).toBe(130);
});

test("the library entry exports little, and audits", async () => {
  const library = await import("../../dist/index.js");
  expect(Object.keys(library).sort()).toEqual(["InputError", "audit"]);
  const report = await library.audit({
    summary: "All 4 tests pass.",
    logs: ["examples/discount/log.jsonl"],
    git: false,
  });
  expect(report.gate.outcome).toBe("failed");
  await expect(library.audit({ summary: "", git: false })).rejects.toBeInstanceOf(library.InputError);
});
