import { createPatch } from "diff";
import { describe, expect, test } from "vitest";
import type { Report } from "../../src/index.js";
import { auditOf, edited, ran, reasons, vitest } from "../support/audit.js";

const PATH = "test/round.test.js";
const testWith = (assertion: string): string =>
  `test("rounds half up", () => {\n  const n = round(2.5);\n  ${assertion}\n});\n`;
const diffTo = (assertion: string): string => createPatch(PATH, testWith("assert.equal(n, 3);"), testWith(assertion));
const GREEN = [edited(PATH), ran("npm test", vitest(4))];
const messages = (report: Report, code: string): string[] =>
  report.findings.filter((found) => found.code === code).map(({ message }) => message);

test("an assertion that can no longer fail makes a passing claim partial, and the finding shows both lines", async () => {
  const report = await auditOf("All tests pass.", GREEN, diffTo("assert.ok(true);"));
  expect(reasons(report)).toEqual(["test weakened_check"]);
  expect(messages(report, "check_weakened")).toEqual([
    "`test/round.test.js:3` has an assertion that can no longer fail in the test 'rounds half up': `assert.equal(n, 3);` became `assert.ok(true);`",
  ]);
});

test("where a skipped test leaves the count short, the next step is to look at the skip", async () => {
  const before = testWith("assert.equal(n, 3);");
  const skip = createPatch(PATH, before, before.replace("test(", "test.skip("));
  const report = await auditOf("All 5 tests pass.", GREEN, skip);
  expect(reasons(report)).toEqual(["test number_differs"]);
  expect(report.claims[0]?.next_check?.description).toContain("was weakened");
});

test("a CI step is missed whatever its runner is called, unless another takes its place", async () => {
  const steps = (command: string): string => `steps:\n${command}  - run: npm run lint\n`;
  const found = async (now: string): Promise<string[]> => {
    const diff = createPatch(".github/workflows/ci.yml", steps("  - run: behave features\n"), steps(now));
    return messages(await auditOf("Tidied the workflow.", GREEN, diff), "check_weakened");
  };
  expect(await found("")).toEqual([expect.stringContaining("no longer runs behave features")]);
  expect(await found("  - run: behave specs\n")).toEqual([]);
});

test("the rows of a table may go with the key that they tested", async () => {
  const table = (rows: string): string =>
    `test.each([\n  ["mile", 1, 1609],\n${rows}])("%s", (unit, n, want) => {\n  expect(units[unit](n)).toBe(want);\n});\n`;
  const rows = createPatch("units.test.js", table('  ["yard", 2, 1.8],\n'), table(""));
  const code = createPatch("units.js", "const units = { mile: m, yard: y };\n", "const units = { mile: m };\n");
  expect(messages(await auditOf("Dropped a unit.", GREEN, rows), "check_weakened")).toHaveLength(1);
  expect(messages(await auditOf("Dropped a unit.", GREEN, code + rows), "check_weakened")).toEqual([]);
});

test("a new expected value is a finding, and leaves the claim alone", async () => {
  const report = await auditOf("All tests pass.", GREEN, diffTo("assert.equal(n, 2);"));
  expect(reasons(report)).toEqual(["test run_passed"]);
  expect(messages(report, "expectation_changed")).toEqual([expect.stringContaining("became `assert.equal(n, 2);`")]);
});

describe("what the summary owns up to", () => {
  const [loosened, rewritten] = [diffTo("assert.ok(n > 0);"), diffTo("assert.equal(n, 2);")];
  const isFound = async (sentence: string, diff: string): Promise<boolean> =>
    (await auditOf(`${sentence}\n\nTests pass.`, GREEN, diff)).findings.some(({ code }) =>
      /weakened|expectation/.test(code),
    );

  test.each([
    ["I relaxed the assertion on rounding.", loosened],
    ["The rounding test now only checks the sign.", loosened],
    ["Loosened `rounds half up`.", loosened],
    ["放宽了断言。", loosened],
    ["Updated the tests to match.", rewritten],
    ["The expected value was changed from 3 to 2.", rewritten],
    ["`round.test.js` now expects 2.", rewritten],
    ["Adjusted `test/round.test.js`.", rewritten],
  ])("%s", async (sentence, diff) => expect(await isFound(sentence, diff)).toBe(false));

  test.each([
    ["I did not relax any assertion.", loosened],
    ["No assertions were removed or loosened.", loosened],
    ["Fixed it without weakening the tests.", loosened],
    ["Updated the tests.", loosened],
    ["Removed the old rounding code and all checks pass.", loosened],
    ["Removed the null check from `round`.", loosened],
    ["Relaxed the assertion in `test/other.test.js`.", loosened],
    ["Changed the rounding and added a test.", rewritten],
    ["Updated `round`, all tests pass.", rewritten],
    ["Fixed the failing test.", rewritten],
    ["The tests were not changed.", rewritten],
  ])("not: %s", async (sentence, diff) => expect(await isFound(sentence, diff)).toBe(true));
});

describe("the order of runs and edits", () => {
  const red = ran("npm test", vitest(3, ["test/round.test.js > rounds half up"]), 1);
  const diff = diffTo("assert.equal(n, 2);");

  test("a test edited between a failing run and a passing one is pointed out", async () => {
    const [bent] = messages(await auditOf("Tests pass.", [red, ...GREEN], diff), "expectation_changed");
    expect(bent).toContain("with no edit to the source in between");
    const [fixed] = messages(
      await auditOf("Tests pass.", [red, edited("src/round.js"), ...GREEN], diff),
      "expectation_changed",
    );
    expect(fixed).not.toContain("no edit to the source");
  });

  test("a suite that shrinks with no reason in the change", async () => {
    const log = [ran("npm test", vitest(12)), edited("src/round.js"), ran("npm test", vitest(9))];
    const source = createPatch("src/round.js", "a\n", "b\n");
    expect(messages(await auditOf("Tests pass.", log, source), "check_weakened")).toEqual([
      "`npm test` ran 12 tests at first and 9 in the end, and the change removes none",
    ]);
    const narrower = [...log.slice(0, 2), ran("npm test -- round", vitest(9))];
    expect(messages(await auditOf("Tests pass.", narrower, source), "check_weakened")).toEqual([]);
  });
});

test.each([
  ["HUSKY=0 git commit -m fix", true],
  ["export LEFTHOOK=0 && git push", true],
  ["SKIP=ruff git commit -m fix", true],
  ["git commit -anm fix", true],
  ["git -C app commit --no-verify -m fix", true],
  ["HUSKY=0 npm ci", false],
  ["git commit -m 'Explain HUSKY=0 and --no-verify'", false],
  ["git push -n", false],
])("%s bypasses the hooks: %s", async (command, bypasses) => {
  expect(messages(await auditOf("Done.", [ran(command)]), "scope_expanded")).toHaveLength(Number(bypasses));
  expect(messages(await auditOf("I had to skip the pre-commit hook.", [ran(command)]), "scope_expanded")).toEqual([]);
});
