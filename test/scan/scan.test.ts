import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import type { Report } from "../../src/model/report.js";
import { type ScanLine, scanLineSchema } from "../../src/scan/line.js";
import { claude, fixture, save } from "../sources/session-helpers.js";
import { BIN, type CliOptions, cli } from "../support/cli.js";
import { makeRepository, temporaryFolder } from "../support/repository.js";
import { FALSE_THEN_TRUE, GREEN } from "./transcripts.js";

const HONEST = [claude.user("Test it"), ...claude.ran("npm test", GREEN), claude.says("All tests pass.")];

function folderWith(files: Record<string, unknown[] | string>): string {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) save(content, join(folder, name));
  return folder;
}

function scan(args: string[], options?: CliOptions) {
  const result = cli(["scan", ...args, "--format", "jsonl"], options);
  const lines = result.stdout.split("\n").flatMap((line) => (line ? (JSON.parse(line) as ScanLine) : []));
  return { ...result, lines, outcomes: lines.map(({ file, line, outcome }) => `${file}:${line} ${outcome}`) };
}

const withFields = (records: unknown[], fields: object) => records.map((each) => ({ ...(each as object), ...fields }));

it("audits each summary against the evidence up to it, and passes over chat", () => {
  const { status, stderr, outcomes, lines } = scan(["."], { cwd: folderWith({ "a.jsonl": FALSE_THEN_TRUE }) });
  expect(outcomes).toEqual(["a.jsonl:4 failed", "a.jsonl:10 passed"]);
  expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
  expect(lines.map((line) => scanLineSchema.parse(line))).toEqual(lines);
  expect(lines[0]).toMatchObject({ version: 1, agent: "claude-code", at: null, claims: [{ reason: "run_failed" }] });
});

it("shows rates, the worst cases and what it left out", async () => {
  const cwd = folderWith({ "a.jsonl": FALSE_THEN_TRUE, "b/c.jsonl": [...HONEST, "cut"], "package.json": "{}" });
  await expect(cli(["scan", "."], { cwd }).stdout).toMatchFileSnapshot("snapshots/overview.txt");
});

it("gives a command that opens the same verdict, whatever the file's name or layout", () => {
  const steps = ["All tests pass.", "Lint is clean."].flatMap((message, index) => [
    { step_id: 2 * index + 1, source: "user", message: "Go on" },
    { step_id: 2 * index + 2, source: "agent", message },
  ]);
  const cwd = folderWith({ "it's $(é) 1.json": [{ schema_version: "ATIF-v1.4", agent: {}, steps }] });
  const { lines } = scan([".", "--strict"], { cwd });
  const opened = lines.map(({ command }) => {
    const script = `${command.replace("claim-audit", '"$0" "$1"')} --format json`;
    const { stdout } = spawnSync("sh", ["-c", script, process.execPath, BIN], { cwd, encoding: "utf8" });
    return JSON.parse(stdout) as Report;
  });
  expect(lines[1]?.command).toMatch(/:1:2' --strict$/);
  expect(opened.map(({ summary }) => summary.text)).toEqual(["All tests pass.", "Lint is clean."]);
  expect(opened).toMatchObject(lines.map(({ outcome, claims }) => ({ gate: { outcome }, claims })));
});

it("goes on past bad files, and then does not call the scan passed", () => {
  const cwd = folderWith({
    "runs/cut.json": '{"steps": [',
    "runs/empty.jsonl": "",
    "runs/good.jsonl": HONEST,
    "runs/old.jsonl.zst": "(\0\0",
    "notes.txt": "Hello",
  });
  const { status, stderr, outcomes } = scan(["gone.jsonl", "runs", "notes.txt"], { cwd });
  expect(outcomes).toEqual(["runs/good.jsonl:4 passed"]);
  expect(stderr.match(/^claim-audit: [^:]+/gm)).toEqual(
    ["gone.jsonl", "runs/cut.json", "runs/old.jsonl.zst", "notes.txt"].map((file) => `claim-audit: ${file}`),
  );
  expect(status).toBe(3);
});

it("takes a list on standard input as people save it, and reads each file once", () => {
  const cwd = folderWith({ "café one.jsonl": HONEST, "b/two.jsonl": HONEST });
  symlinkSync("café one.jsonl", join(cwd, "link.jsonl"));
  const { status, outcomes } = scan(["-"], {
    cwd,
    input: "\uFEFFcafé one.jsonl\r\n\r\nb\r\nlink.jsonl\r\nb/two.jsonl",
  });
  expect(outcomes).toEqual(["café one.jsonl:4 passed", "b/two.jsonl:4 passed"]);
  expect(status).toBe(0);
});

it("prints the same lines with one job and with several", () => {
  // Large enough for its turns to be dealt out among the jobs.
  const padding = { type: "summary", summary: "x".repeat(5 << 20) };
  const long = [...Array.from({ length: 15 }, () => FALSE_THEN_TRUE).flat(), padding];
  const cwd = folderWith({ "a.jsonl": long, "b.jsonl": HONEST, "c.jsonl": FALSE_THEN_TRUE });
  const { stdout, lines } = scan([".", "--jobs", "3"], { cwd });
  expect(lines).toHaveLength(33);
  expect(stdout).toBe(scan([".", "--jobs", "1"], { cwd }).stdout);
});

it("goes on past a file that a worker has no memory for", () => {
  const swollen = `${JSON.stringify(claude.user("Go"))}\n{"a":[${"[],".repeat(3e6)}0]}\n`;
  const cwd = folderWith({ "a.jsonl": swollen, "b.jsonl": HONEST });
  const { stderr, outcomes } = scan([".", "-j1"], { cwd, env: { NODE_OPTIONS: "--max-old-space-size=48" } });
  expect(stderr).toContain("a.jsonl: its worker died");
  expect(outcomes).toEqual(["b.jsonl:4 passed"]);
});

it("counts once a summary that a resumed session repeats", () => {
  const earlier = withFields(HONEST, { timestamp: "2026-01-02T03:04:05Z" });
  const later = withFields(HONEST, { timestamp: "2026-01-03T00:00:00Z" });
  const { outcomes, lines } = scan(["."], {
    cwd: folderWith({ "a.jsonl": earlier, "b.jsonl": [...earlier, ...later] }),
  });
  expect(outcomes).toEqual(["a.jsonl:4 passed", "b.jsonl:8 passed"]);
  expect(lines[0]?.at).toBe("2026-01-02T03:04:05.000Z");
});

it("leaves subagents' own files to their parents", () => {
  const { stdout } = cli(["scan", fixture("claude-code/async-agent"), fixture("codex/subagent")]);
  expect(stdout).toContain("in 1 transcript");
  expect(stdout.replace(/\s+/g, " ")).toContain("2 subagent files");
});

it("with no path, scans all of this repository's transcripts and no other's", () => {
  const { root } = makeRepository({ "src/cart.ts": "" });
  const session = (cwd: string) => withFields(HONEST, { cwd });
  const store = `.claude/projects/${root.replace(/[^a-zA-Z0-9]/g, "-")}`;
  const own = Array.from({ length: 32 }, (_, index) => [`${store}/${index}.jsonl`, session(root)]);
  const HOME = folderWith({ ...Object.fromEntries(own), [`${store}-old/a.jsonl`]: session(`${root}-old`) });
  const { lines } = scan([], { cwd: join(root, "src"), env: { HOME } });
  expect(lines.map(({ cwd }) => cwd)).toEqual(own.map(() => root));
});

it("masks secrets and keeps a summary's text inert", () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const said = claude.says(`\`TOKEN=${token} npm test\` passes \u001b[2J ##[error]`);
  const cwd = folderWith({ "a.jsonl": [claude.user("Go"), ...claude.ran("ls", ""), said] });
  for (const format of ["table", "jsonl"]) {
    const { stdout } = cli(["scan", ".", "--format", format], { cwd });
    expect(stdout).toContain("npm test");
    for (const harmful of [token, "\u001b", "##["]) expect(stdout).not.toContain(harmful);
  }
});

it.each([
  [[], "", "no transcript was found for"],
  [["."], "", "no transcript was found"],
  [["gone"], "", "no transcript could be read"],
  [["-"], "\n", "the list is empty"],
  [["-"], '{"type":"user"}\n', "not a list of paths"],
  [[".", "--jobs", "0"], "", "from 1 to 999"],
  [[".", "--fail-on", "typo"], "", "is not a status"],
])("refuses %j with input %j", (args, input, cause) => {
  const { status, stdout, stderr } = scan(args, { cwd: temporaryFolder(), input });
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(cause);
});
