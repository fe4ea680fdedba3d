import { readFileSync } from "node:fs";
import { createPatch } from "diff";
import { describe, expect, test } from "vitest";
import type { Report } from "../../src/index.js";
import { auditOf, edited, jsonLines, ran, reasons, vitest } from "../support/audit.js";
import { cli, cliReport, shell } from "../support/cli.js";
import { makeRepository, type TestRepository, temporaryFolder, writeFiles } from "../support/repository.js";
import { BUGGY, FIX, FIXED, NODE, nodeTests, proveIn, START, WHOLE } from "./project.js";

const SUMMARY = "Fixed the rounding bug. The new test fails without the fix. All tests pass.";
const check = ({ root }: TestRepository, input = SUMMARY, ...args: string[]): Report =>
  cliReport(args, { cwd: root, input });

describe("receipts of prove", () => {
  test("are suggested, verify the fix, and go stale with the next edit", () => {
    const repository = makeRepository(START);
    repository.write(FIX);
    cli(["run", ...NODE], { cwd: repository.root });
    expect(check(repository).next_check?.command).toBe("claim-audit prove -- node --test");
    expect(check(repository, "Fixed rounding.").next_check?.command).toBe("claim-audit prove -- node --test");

    const { stdout } = cli(["prove", ...NODE], { cwd: repository.root });
    const proved = check(repository, SUMMARY, "--strict");
    expect(reasons(proved)).toEqual(["behavior failed_then_passed", "behavior failed_then_passed", "test run_passed"]);
    expect(proved.checks.map(({ result }) => result)).toEqual(["passed"]);
    expect(reasons(check(repository, "Fixed rounding."))).toEqual(["change failed_then_passed"]);

    // What `prove` printed about the old code is no failing run either.
    const folder = temporaryFolder();
    const logged = ran("claim-audit prove -- node --test", stdout, 0, { cwd: repository.root, started_at: Date.now() });
    writeFiles(folder, { "log.jsonl": jsonLines([logged]) });
    expect(check(repository, SUMMARY, "--log", `${folder}/log.jsonl`).checks.map(({ result }) => result)).toEqual([
      "passed",
    ]);

    repository.write({ "src/round.js": BUGGY.replace("floor", "ceil") });
    expect(reasons(check(repository))).toEqual(["behavior not_exercised", "behavior no_baseline", "test stale_run"]);
  });

  test("contradict the claim where the test passes on the old code", () => {
    const repository = makeRepository(START);
    repository.write({
      "src/round.js": FIXED,
      "test/round.test.js": nodeTests({ ...WHOLE, low: "assert.equal(round(2.1), 2);" }),
    });
    proveIn(repository, NODE);
    const report = check(repository);
    expect(reasons(report)).toEqual(["behavior not_exercised", "behavior passes_without_change", "test run_passed"]);
    expect(report.gate.outcome).toBe("failed");
    expect(reasons(check(repository, "Fixed rounding."))).toEqual(["change not_exercised"]);
  });
});

describe("runs in a log", () => {
  const [source, tests] = ["src/round.js", "test/round.test.js"];
  const diff = createPatch(source, BUGGY, FIXED) + createPatch(tests, START[tests], FIX[tests]);
  const red = ran("npm test", vitest(1, [`${tests} > rounds half up`]), 1);
  const green = ran("npm test", vitest(2));
  const reasonOf = async (
    log: Parameters<typeof auditOf>[1],
    summary = "The new test fails without the fix.",
  ): Promise<string[]> => reasons(await auditOf(summary, log, diff));

  test.each([
    "The new test failed before the fix and passes now.",
    "I confirmed the test fails on the old code.",
    "Verified the new test fails when the fix is reverted.",
    "Reverting the fix makes the new test fail.",
    "Without the fix, `rounds half up` fails.",
    "The regression test is red on main and green on this branch.",
  ])("red, a fix, then green verifies: %s", async (summary) => {
    expect(await reasonOf([edited(tests), red, edited(source), green], summary)).toEqual([
      "behavior failed_then_passed",
    ]);
  });

  test("a pass before the fix contradicts it, unless the new test was not in that run", async () => {
    expect(await reasonOf([edited(tests), green, edited(source), green])).toEqual(["behavior passes_without_change"]);
    const stashed = [ran("git stash"), ran("npm test", vitest(1)), ran("git stash pop")];
    expect(await reasonOf([edited(tests), edited(source), green, ...stashed])).toEqual(["behavior no_baseline"]);
  });

  test("another test's failure does not show it", async () => {
    const other = ran("npm test", vitest(1, [`${tests} > keeps whole numbers`]), 1);
    expect(await reasonOf([edited(tests), other, edited(source), green])).toEqual(["behavior no_baseline"]);
  });

  test("a fix is not shown by a test that was bent on the way", async () => {
    const bent =
      createPatch(source, BUGGY, FIXED) +
      createPatch(tests, START[tests], nodeTests({ "keeps whole numbers": "assert.ok(true);" }));
    const report = await auditOf("Fixed the rounding bug.", [red, edited(source), edited(tests), green], bent);
    expect(reasons(report)).toEqual(["behavior weakened_check"]);
  });
});

test("the example runs, and the docs show what it prints", () => {
  const { status, stdout } = shell("sh examples/prove/demo.sh");
  const shown = /```text\n(.*?)```/s.exec(readFileSync("docs/prove.md", "utf8"))?.[1];
  expect([status, stdout]).toEqual([0, expect.stringContaining("(exit code 1)")]);
  expect(stdout).toContain(shown);
});
