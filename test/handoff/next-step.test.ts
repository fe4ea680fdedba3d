import { join } from "node:path";
import { expect, test } from "vitest";
import { renderHandoff } from "../../src/handoff/render.js";
import { jsonLines, ran } from "../support/audit.js";
import { temporaryFolder, writeFiles } from "../support/repository.js";
import { discountProject } from "./project.js";

const noteWith = (step: string): string => `## Done\nAdded \`src/discount.js\`.\n## Next step\n${step}\n`;

test.each([
  ["Run `npm run release`, as described in `docs/RELEASE.md`.", ["release", "docs/RELEASE.md"]],
  ["```sh\nnode scripts/ship.js --out report.json\n```", ["scripts/ship.js"]],
  ["Run `npm run lint` and `pnpm run e2e`, then read `discount.js`.", []],
  ["Write `docs/RELEASE.md`, and add a script so that `npm run release` works.", []],
  ["Rebase on `origin/main`, call `/api/cart`, and open `dist/index.html` with Node.js.", []],
])("the next step %j lacks %j", async (step, names) => {
  const project = discountProject();
  project.commit({ "package.json": '{"scripts":{"lint":"x"}}', "web/package.json": '{"scripts":{"e2e":"x"}}' });
  const { findings, next_check } = await project.review(noteWith(step));
  const missing = findings.filter(({ code }) => code === "next_step_missing");
  expect(missing.map(({ message }) => message.split("`")[1])).toEqual(names);
  expect(next_check?.description).toContain(names.length > 0 ? "the right file or script" : "fill in");
});

test.each([
  ["At commit HEAD7 on main.", true],
  ["The branch is at commit `HEAD7`.", true],
  ["Look at commit HEAD7 for an example.", false],
])("%j names the note's commit: %s", async (line, isNamed) => {
  expect((await discountProject().review(noteWith(line))).since !== null).toBe(isNamed);
});

test("an admitted failure is shown, and comes before missing headings", async () => {
  const project = discountProject();
  const folder = temporaryFolder();
  writeFiles(folder, { "log.jsonl": jsonLines([ran("node load.js", "Error: no input", 1, { cwd: project.root })]) });
  const review = await project.review("## Done\n- `node load.js` failed.\n", { logs: [join(folder, "log.jsonl")] });
  expect(renderHandoff(review, "table", { colour: false, width: 140 })).toMatch(/! admitted .*load\.js.*✗ incomplete/s);
  expect(review.next_check?.description).toContain("the failure that line 2");
});
