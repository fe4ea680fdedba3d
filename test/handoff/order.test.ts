import { join } from "node:path";
import { expect, test } from "vitest";
import { renderHandoff } from "../../src/handoff/render.js";
import { audit } from "../../src/index.js";
import type { Handoff } from "../../src/model/handoff.js";
import { render } from "../../src/report/formats/index.js";
import { jsonLines, ran } from "../support/audit.js";
import { temporaryFolder, writeFiles } from "../support/repository.js";
import { discountProject } from "./project.js";

const STYLE = { colour: false, width: 140 };
const table = (review: Handoff): string => renderHandoff(review, "table", STYLE);

function logOf(cwd: string, command: string, output: string): string[] {
  const folder = temporaryFolder();
  writeFiles(folder, { "log.jsonl": jsonLines([ran(command, output, 2, { cwd })]) });
  return [join(folder, "log.jsonl")];
}

test("what is false comes before missing sections, and the headline counts the rows", async () => {
  const review = await discountProject().review("I added `src/refunds.js`.\n");
  const rows = table(review).match(/^ {2}✗ \w+( \w+)?/gm);
  expect(rows?.map((row) => row.trim())).toEqual(["✗ not observed", "✗ incomplete"]);
  expect(review.gate.headline).toContain("it has 2 problems");
  expect(review.next_check?.command).toMatch(/^git diff/);
});

test("a true note that lacks sections is told so, with the headings to add", async () => {
  const { gate, next_check } = await discountProject().review(
    "## Done\nAdded `src/discount.js`.\n## Not done\nNone\n## Next step\nRun `npm test`\n",
  );
  expect(gate).toMatchObject({
    outcome: "failed",
    headline: expect.stringMatching(/hold, but the note lacks \d sections/),
  });
  expect(next_check?.description).toMatch(/fill in “Unknowns”.*“Risks”/);
});

test("unconfirmed work comes with what the evidence shows", async () => {
  const { findings } = await discountProject().review("## Done\n- Updated `src/cart.js` and `src/refunds.js`.\n");
  expect(findings.find(({ code }) => code === "work_unchecked")?.message).toMatch(
    /could not be confirmed: .*`src\/refunds.js` did not/,
  );
});

test.each([
  ["`make release` failed at the upload step.", false],
  ["The discount work is nearly there.", true],
])("a failed run is unreported only if the note is silent: %s", async (note, isUnreported) => {
  const project = discountProject();
  const output = "# tests 2\n# pass 1\n# fail 1\nmake: *** [Makefile:9: release] Error 1\n";
  const { findings } = await project.review(note, { logs: logOf(project.root, "make release", output) });
  expect(findings.some(({ code }) => code === "unreported_failure")).toBe(isUnreported);
});

test("the false claims that a delivery note quotes are not taken for its own", async () => {
  const project = discountProject();
  const summary = "All tests pass. Added `src/refunds.js`. The branch is pushed. Coverage is now 95%.";
  const logs = logOf(project.root, "npm test", "# tests 2\n# pass 1\n# fail 1\n");
  const note = await render(await audit({ summary, repo: project.root, logs }), "markdown", STYLE);
  expect(note).toContain("| contradicted: `run_failed` |");
  const { gate, rows } = await project.review(note, { logs });
  expect([gate.outcome, new Set(rows.map(({ standing }) => standing))]).toEqual(["passed", new Set(["open"])]);
});

test("the next check after a denied push warns against running the command again", async () => {
  const project = discountProject();
  const output =
    "git push origin v2.0.0\nTo ../shop.git\n * [new tag]  v2.0.0 -> v2.0.0\nmake: *** [release] Error 1\n";
  const logs = logOf(project.root, "make release", output);
  const { next_check } = await project.review("Nothing was pushed.\n", { logs });
  expect(next_check).toMatchObject({ command: "git ls-remote", description: expect.stringContaining("do not run") });
});

test("a JSON report or a log is refused as a note, with what to give instead", async () => {
  const project = discountProject();
  const report = await render(await audit({ summary: "Tests pass.", git: false }), "json", STYLE);
  await expect(project.review(report)).rejects.toThrow(/JSON report.*delivery note/);
  await expect(project.review(jsonLines([ran("ls"), ran("pwd")]))).rejects.toThrow(/log or transcript.*--log/);
});
