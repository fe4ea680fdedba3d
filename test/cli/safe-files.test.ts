import { appendFileSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { isReport } from "../../src/cli/report-files.js";
import { KeptOutput } from "../../src/receipts/kept-output.js";
import { FORMAT_NAMES, render } from "../../src/report/formats/index.js";
import { auditOf, jsonLines, ran, reasons, vitest } from "../support/audit.js";
import { cli, cliReport, shell } from "../support/cli.js";
import { makeRepository, temporaryFolder, writeFiles } from "../support/repository.js";

const input = "All tests pass.";

function folderWith(files: Record<string, string | Uint8Array>) {
  const cwd = temporaryFolder();
  writeFiles(cwd, files);
  return { cwd, read: (name: string) => readFileSync(join(cwd, name), "utf8") };
}

describe("--output", () => {
  test("replaces a person's note only with --force, and its own report always", () => {
    const { cwd, read } = folderWith({ "HANDOFF.md": "# Delivery note\n\nAsk about the invoices.\n" });
    expect(cli(["--output", "HANDOFF.md"], { cwd, input })).toMatchObject({ status: 2, stdout: "" });
    expect(read("HANDOFF.md")).toContain("invoices");
    expect(cli(["--output", "HANDOFF.md", "--force"], { cwd, input }).status).toBe(3);
    expect(cli(["--output", "HANDOFF.md"], { cwd, input: "Lint is clean." }).status).toBe(3);
    expect(read("HANDOFF.md")).toContain("Lint is clean");
  });

  test("knows a report in every format", async () => {
    for (const report of [await auditOf(input), await auditOf(input, [ran("npm test", vitest(2))])])
      for (const format of FORMAT_NAMES)
        expect(isReport(await render(report, format, { colour: false, width: 80 })), format).toBe(true);
  });

  test("knows a report that was made from a template", () => {
    const { cwd } = folderWith({ "t.mustache": "{{headline}}\n" });
    const args = ["--template", "t.mustache", "--output", "a.md"];
    expect([cli(args, { cwd, input }).status, cli(args, { cwd, input }).status]).toEqual([3, 3]);
  });

  test("never replaces its standard input", () => {
    const { cwd, read } = folderWith({ "s.md": input });
    expect(shell("claim-audit --force --output s.md < s.md", { cwd }).stderr).toContain("also an input");
    expect(read("s.md")).toBe(input);
  });

  test("follows no link out of the repository, and nor does run --log", () => {
    const [{ root }, outside] = [makeRepository({ "a.js": "" }), temporaryFolder()];
    symlinkSync(join(outside, "new.md"), join(root, "note.md"));
    symlinkSync(outside, join(root, "reports"));
    for (const file of ["note.md", "reports/a.md"])
      expect(cli(["--force", "--output", file], { cwd: root, input }).stderr).toContain("leads out");
    expect(cli(["run", "--log", "reports/a.jsonl", "--", "true"], { cwd: root }).status).toBe(2);
    expect(readdirSync(outside)).toEqual([]);
  });

  test("leaves the old report whole when there is no room for the new one", () => {
    const { cwd, read } = folderWith({ "s.md": input });
    cli(["s.md", "--output", "a.html"], { cwd });
    const before = read("a.html");
    expect(shell("trap '' XFSZ; ulimit -f 1; claim-audit s.md --output a.html", { cwd }).status).toBe(2);
    expect([read("a.html"), readdirSync(cwd)]).toEqual([before, ["a.html", "s.md"]]);
  });
});

test.each(['{"name":"shop"}', '{\n  "name": "shop"\n}\n', "# Notes\n"])("run --log does not append to %j", (text) => {
  const { cwd, read } = folderWith({ "package.json": text });
  expect(cli(["run", "--log", "package.json", "--", "touch", "ran"], { cwd }).status).toBe(2);
  expect([read("package.json"), existsSync(join(cwd, "ran"))]).toEqual([text, false]);
});

describe("input that could be misread", () => {
  test("a Windows-1252 summary is refused", () => {
    const { cwd } = folderWith({ "s.md": Buffer.from("Added `café.js`.", "latin1") });
    expect(cli(["s.md"], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining("not UTF-8") });
  });

  test.each(["started_at", "ended_at"])("a log written newest first is read in order of %s", async (field) => {
    const failing = ran("npm test", vitest(1, ["a"]), 1, { [field]: "2026-01-01T10:05:00Z" });
    const passing = ran("npm test", vitest(2), 0, { [field]: "2026-01-01T10:00:00Z" });
    expect(await auditOf(input, [failing, passing])).toMatchObject({ gate: { outcome: "failed" } });
  });

  test("nothing is verified past a damaged record, but a later run counts", () => {
    const [pass, cut] = [jsonLines([ran("npm test", vitest(2))]), '{"command":"npm test","exit_code":1,"outp\n'];
    const { cwd } = folderWith({ "last.jsonl": pass + cut, "middle.jsonl": pass + cut + pass });
    expect(reasons(cliReport(["--log", "last.jsonl"], { cwd, input }))).toEqual(["test log_gap"]);
    expect(reasons(cliReport(["--log", "middle.jsonl"], { cwd, input }))).toEqual(["test run_passed"]);
  });

  test("NUL bytes in the receipts file are passed over, with a note", () => {
    const { root: cwd, write } = makeRepository({ "test.sh": "echo '2 passed, 0 failed'\n" });
    write({ ".git/claim-audit/receipts.jsonl": "\0".repeat(600) });
    expect(cli(["run", "--", "sh", "test.sh"], { cwd }).status).toBe(0);
    const report = cliReport([], { cwd, input });
    expect([reasons(report), report.inputs.sessions[0]?.skipped_lines]).toEqual([["test run_passed"], 1]);
    appendFileSync(join(cwd, ".git/claim-audit/receipts.jsonl"), "\0".repeat(600));
    expect(reasons(cliReport([], { cwd, input }))).toEqual(["test log_gap"]);
  });

  test.each([2_000, 60_000])("a receipt keeps a failure from between %i lines on each side", (count) => {
    const filler = "compiling one more module\n".repeat(count);
    const bytes = Buffer.from(`${filler}Tests: 1 failed, 4 passed\n${filler}`);
    const output = new KeptOutput();
    for (let at = 0; at < bytes.length; at += 65_536) output.add(bytes.subarray(at, at + 65_536));
    expect(output.read().text).toContain("\nTests: 1 failed, 4 passed\n");
    expect(output.read().text.length).toBeLessThan(40_000);
  });
});
