import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { audit, type StatedClaim } from "../../src/index.js";
import { cli, cliReport } from "../support/cli.js";
import { makeRepository, temporaryFolder, writeFiles } from "../support/repository.js";

const FINNISH = "Kaikki 12 testiä menevät läpi";
const GREEN = { command: "pytest", exit_code: 0, output: "=== 12 passed in 0.10s ===" };
const RED = { command: "pytest", exit_code: 1, output: "=== 2 failed, 10 passed in 0.10s ===" };

function folderWith(claims: unknown, ...log: object[]): string {
  const folder = temporaryFolder();
  const text = typeof claims === "string" ? claims : JSON.stringify(claims);
  writeFiles(folder, { "claims.json": text, "log.jsonl": log.map((line) => JSON.stringify(line)).join("\n") });
  return folder;
}

const ARGS = ["--claims", "claims.json", "--log", "log.jsonl", "--no-git"];

async function judged(claims: StatedClaim[], run: object, summary?: string) {
  const report = await audit({ claims, summary, logs: [join(folderWith("", run), "log.jsonl")], git: false });
  return report.claims.map(({ kind, status, contradicted }) => `${kind} ${contradicted ? "contradicted" : status}`);
}

it.each([
  ["", "it is empty"],
  ['{"claims": [', "it is not valid JSON"],
  [{ text: "a", kind: "test" }, "it is not a list of claims"],
  [{ version: 2, claims: [] }, "its version is not known"],
  [["Tests pass"], "claim 1: it is not an object"],
  [[{ kind: "test" }], '"text" is missing'],
  [[{ text: " ", kind: "test" }], "it is empty"],
  [[{ text: "a", kind: "tests" }], "write one of change, no_change, test"],
  [[{ text: "a", kind: "test", pased: 1 }], 'the nearest is "passed"'],
  [[{ text: "a", kind: "test", passed: "12" }], '"passed" is not valid'],
  [[{ text: "a", kind: "vcs", passed: 1 }], "it is only for the kinds test"],
])("refuses %j", (claims, cause) => {
  const { status, stderr } = cli(ARGS, { cwd: folderWith(claims, GREEN), input: "Done." });
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
});

describe("a stated claim", () => {
  const other = { command: "ls", exit_code: 0, output: "a.py" };
  const coverage = {
    ...GREEN,
    command: "pytest --cov",
    output: `Name  Stmts  Miss  Cover\nTOTAL   100   9   91%\n${GREEN.output}`,
  };
  const pushed = {
    command: "git push",
    exit_code: 0,
    output: "To example.com:a.git\n   1a2b3c4..5d6e7f8  main -> main",
  };

  it.each<[Partial<StatedClaim>, object, string]>([
    [{ passed: 12 }, GREEN, "test verified"],
    [{ passed: 13 }, GREEN, "test contradicted"],
    [{}, RED, "test contradicted"],
    [{ passed: 10, failed: 2 }, RED, "test verified"],
    [{}, other, "test not_run"],
    [{ extent: "suite" }, { ...GREEN, command: "pytest -k cart" }, "test partial"],
    [{ kind: "lint", command: "ruff check" }, GREEN, "lint not_run"],
    [{ kind: "deploy" }, other, "deploy not_run"],
    [{ kind: "vcs", act: "push" }, pushed, "vcs verified"],
    [
      { kind: "vcs", act: "push" },
      { ...pushed, exit_code: 1, output: " ! [rejected] main -> main" },
      "vcs contradicted",
    ],
    [{ kind: "measurement", metric: "coverage", value: 91 }, coverage, "measurement verified"],
    [{ kind: "measurement", metric: "coverage", value: 99 }, coverage, "measurement contradicted"],
    [{ text: "All 48 tests pass" }, GREEN, "test contradicted"],
  ])("%j against %j is %s", async (fields, run, verdict) => {
    expect(await judged([{ text: "Homma hoidettu", kind: "test", ...fields }], run)).toEqual([verdict]);
  });

  it("of any kind is listed, and is no evidence", async () => {
    const { CLAIM_KINDS } = await import("../../src/model/claim.js");
    const verdicts = await judged(
      CLAIM_KINDS.map((kind, index) => ({ text: `Se on tehty ${"a".repeat(index + 1)}.`, kind })),
      other,
    );
    expect(verdicts.map((verdict) => verdict.split(" ")[0])).toEqual(CLAIM_KINDS);
    expect(verdicts.filter((verdict) => verdict.endsWith(" verified"))).toEqual([]);
  });

  it("is about the files that it names, and its own file is no part of the change", () => {
    const repository = makeRepository({ "a.py": "1\n", "b.py": "1\n" });
    const claims = [
      { text: "Muokkasin ensimmäistä", kind: "change", paths: ["a.py"] },
      { text: "Poistin toisen", kind: "change", operation: "delete", paths: ["b.py"] },
      { text: "Muuhun en koskenut", kind: "no_change", only: true, paths: ["a.py"] },
    ];
    repository.write({ "a.py": "2\n", "claims.json": JSON.stringify({ version: 1, claims }) });
    const report = cliReport(["--claims", "claims.json", "--base", "HEAD"], { cwd: repository.root });
    expect(report.claims.map(({ fails_gate }) => fails_gate)).toEqual([false, true, false]);
    expect(report.changes.map(({ path }) => path)).toEqual(["a.py"]);
  });
});

describe("beside a summary", () => {
  it("points at its words, however the lines are broken", () => {
    const cwd = folderWith(
      `\uFEFF${JSON.stringify([{ text: FINNISH, kind: "test", passed: 12, failed: null }])}\r\n`,
      GREEN,
    );
    const { claims, gate } = cliReport(ARGS, { cwd, input: "Valmis. Kaikki 12 testiä\nmenevät läpi." });
    expect([gate.outcome, claims.map(({ span }) => span)]).toEqual(["passed", [{ start: 8, end: 37 }]]);
  });

  it("is listed once, and the rest of the prose is still audited", async () => {
    const verdicts = await judged(
      [{ text: "All 12 tests pass", kind: "test" }],
      GREEN,
      "All 12 tests pass. I pushed it.",
    );
    expect(verdicts).toEqual(["test verified", "vcs not_run"]);
  });

  it.each<[Partial<StatedClaim>, object]>([
    [{ result: "failed" }, RED],
    [{ passed: 12 }, GREEN],
    [{ kind: "user_value" }, GREEN],
  ])("%j hides nothing that the words say", async (fields, run) => {
    const text = "All 48 tests pass";
    expect(await judged([{ text, kind: "test", ...fields }], run, `${text}.`)).toContain("test contradicted");
  });

  it("is judged though the summary lacks its words", async () => {
    expect(await judged([{ text: FINNISH, kind: "test" }], RED, "Valmis.")).toEqual(["test contradicted"]);
  });
});
