import { join } from "node:path";
import { expect, test } from "vitest";
import { explanation } from "../../src/explain.js";
import type { Report } from "../../src/model/report.js";
import { render } from "../../src/report/formats/index.js";
import { auditOf, diffAdding, ran, vitest } from "../support/audit.js";
import { temporaryFolder, writeFiles } from "../support/repository.js";
import { PLAIN } from "./fixtures.js";

const DIFF = diffAdding({ "src/tax.js": "export const taxOn = (sum) => sum * 0.2;" });
const GREEN = [ran("npm test", vitest(4))];
const shown = (report: Report, format: "table" | "comment" | "markdown" = "table"): Promise<string> =>
  render(report, format, { ...PLAIN, width: 100 });

test.each([
  ["a value", "Set the rate in `src/tax.js` to 0.35", GREEN],
  ["a file", "Updated `src/tax.js` and `src/fees.js`", GREEN],
  ["a figure", "The bundle is now 41 kB", [...GREEN, ran("./measure.sh", "done")]],
])("%s that was not found gets no tick, and is not folded away", async (_, words, log) => {
  const report = await auditOf(`${words}. All 4 tests pass.`, log, DIFF);
  const [unfolded] = (await shown(report, "comment")).split("<details>");
  expect(report.gate.outcome).toBe("passed");
  expect(unfolded).toContain("**! 1 of 2 claims names something that was not found");
  expect(unfolded).toContain(`“${words}”`);
  expect(await shown(report)).toMatch(/^! /);
});

test("a description whose words are not in the code keeps the tick", async () => {
  const report = await auditOf("Added regional exemptions to `src/tax.js`.", GREEN, DIFF);
  expect(report.claims.map(({ reason }) => reason)).toEqual(["description_not_shown"]);
  expect(await shown(report)).toMatch(/^✓ /);
});

test("a dropped item leads the headline, and is the delivery note's next step", async () => {
  const folder = temporaryFolder();
  writeFiles(folder, { "task.md": "Please do these:\n1. Add `taxOn`.\n2. Add a regression test for it.\n" });
  const report = await auditOf("Added `taxOn`.", GREEN, DIFF, { task: join(folder, "task.md") });
  expect(report.request?.map(({ status }) => status)).toEqual(["done", "no_sign"]);
  expect(await shown(report)).toMatch(/^! There is no sign of 1 thing that was asked for\./);
  expect(await shown(report, "markdown")).toMatch(/## Next safe check\n\n.*Do what is missing/);
});

test.each(["table", "comment"] as const)(
  "a clause with a change and a behavior is one row of the %s",
  async (format) => {
    const report = await auditOf("Fixed the rounding bug in `src/tax.js`. Pushed to origin.", GREEN, DIFF);
    const text = await shown(report, format);
    expect(report.claims.map(({ kind }) => kind).sort()).toEqual(["behavior", "change", "vcs"]);
    expect(text).toContain("1 of 2 claims is not backed by the evidence. 1 more could not be fully confirmed.");
    expect(text.split("Fixed the rounding bug")).toHaveLength(2);
    expect(text).not.toContain("✓");
  },
);

test("a bare “Fixed” beside another claim is listed as not checked", async () => {
  const { not_checked } = await auditOf("Fixed and pushed.", GREEN, DIFF);
  expect(not_checked).toEqual([{ text: "Fixed", span: { start: 0, end: 5 } }]);
});

test("a claim about a function accounts for its file, and for no other", async () => {
  const diff = DIFF + diffAdding({ "src/fees.js": "export const fee = 1;" });
  const { findings } = await auditOf("`taxOn` now handles negative sums.", GREEN, diff);
  expect(findings.filter(({ code }) => code === "unreported_change").map(({ message }) => message)).toEqual([
    "the summary does not mention the change to `src/fees.js`",
  ]);
});

test("several words of a report are explained one by one, unless they are one term", () => {
  expect(explanation("candidate gate")).toBe(`${explanation("candidate")}\n${explanation("gate")}`);
  expect(explanation("fails audit")).toBe(explanation("gate"));
  expect(() => explanation("candidate gatte")).toThrow(/gatte.*the closest is "gate"/);
});
