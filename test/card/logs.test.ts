import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { makeCard } from "../../src/card/index.js";
import { renderCard } from "../../src/card/render.js";
import type { Card } from "../../src/model/card.js";
import { ADVICE } from "../../src/model/symptoms.js";
import { jsonLines, ran, vitest } from "../support/audit.js";
import { cli } from "../support/cli.js";
import { makeRepository, temporaryFolder, writeFiles } from "../support/repository.js";

function cardOf(log: object[] | string): Promise<Card> {
  const folder = temporaryFolder();
  writeFiles(folder, { log: typeof log === "string" ? log : jsonLines(log) });
  return makeCard({ logs: [join(folder, "log")], git: false, idleSeconds: 300 });
}

describe("a text log with an error", () => {
  const BUILD = "$ npm run build\nbuilt in 1s\n";
  const ERROR = 'ERROR: relation "orders" already exists';

  test.each(["exit code 1", "exit status 1", "[exit 1]"])("has failed where it closes with %s", async (line) => {
    for (const opening of [`${BUILD}$ ./migrate.sh\n`, "$ ./migrate.sh\n", ""])
      expect((await cardOf(`${opening}${ERROR}\n${line}\n`)).summary).toMatch(/^Failed: .* exited 1: ERROR: relation/);
  });

  test("has not failed where it closes with exit code 0", async () => {
    expect((await cardOf(`${BUILD}$ ./migrate.sh\n${ERROR}\nexit code 0\n`)).first_breakpoint).toBeNull();
  });

  test("is not confirmed where it has no exit code, until the command is run again", async () => {
    const log = `${BUILD}$ ./migrate.sh\n${ERROR}\nrolled back\n`;
    expect((await cardOf(log)).summary).toMatch(/^Not confirmed: `.\/migrate.sh` .*already exists$/);
    expect((await cardOf(`${log}$ ./migrate.sh\nmigrated\n`)).first_breakpoint).toBeNull();
  });
});

describe("of several failures", () => {
  const failing = (name: string) => ran(`./${name}.sh`, `Error: no ${name}`, 1);
  const [TRANSFORM, LOAD, OTHER_WORK] = [failing("transform"), failing("load"), ran("./export.sh", "done")];

  test("receipts lead with the first, and name the rest", () => {
    const { root: cwd } = makeRepository({ "a.js": 'throw Error("first")', "b.js": 'throw Error("second")' });
    for (const script of ["a.js", "b.js"]) cli(["run", "--", "node", script], { cwd });
    expect(cli(["card"], { cwd }).stdout.split("\n")[0]).toBe(
      "# Failed: `node a.js` exited 1: Error: first. After that, `node b.js` also failed.",
    );
  });

  test.each<[string, object[], string]>([
    ["a look around in between", [TRANSFORM, ran("ls dist"), ran("git status"), LOAD], "transform"],
    ["a retry of the first", [TRANSFORM, LOAD, TRANSFORM], "transform"],
    ["a long row of them", [TRANSFORM, ...[..."abcdefgh"].map(failing)], "transform"],
    ["the first one fixed", [TRANSFORM, LOAD, ran("./transform.sh", "done")], "load"],
    ["a mistyped command first", [ran("npm run lod", 'npm error Missing script: "lod"', 1), LOAD], "load"],
  ])("a log with %s", async (_name, log, first) => {
    expect((await cardOf(log)).summary).toMatch(new RegExp(`^Failed: \`./${first}.sh\``));
  });

  test.each([1, 4])("the earlier is named where %i other commands succeeded in between", async (count) => {
    expect((await cardOf([TRANSFORM, ...Array(count).fill(OTHER_WORK), LOAD])).summary).toBe(
      "Failed: `./load.sh` exited 1: Error: no load. Before that, `./transform.sh` also failed.",
    );
  });
});

describe("the wording", () => {
  const inTest = (body: string): string => `require("node:test")("discount", () => { ${body} });`;

  test.each([
    [inTest('require("node:assert").strictEqual(180, 170)'), "strictly equal: 180 !== 170)"],
    [inTest('throw Error("no price")'), "no price"],
    ['throw new TypeError("no cart")', "; TypeError: no cart)"],
  ])("quotes the error of node --test: %s", (source, error) => {
    const { root: cwd } = makeRepository({ "a.test.js": source });
    cli(["run", "--", "node", "--test", "--test-reporter=tap"], { cwd });
    expect(parse(cli(["card"], { cwd }).stdout).summary).toContain(error);
  });

  test("says in words where the run broke, and keeps the stored values", async () => {
    const card = await cardOf([ran("npm test", vitest(1, ["a"]), 1)]);
    const [yaml, markdown] = [await renderCard(card, "yaml"), await renderCard(card, "markdown")];
    expect(parse(yaml)).toMatchObject({ first_breakpoint: "succeeded", stop_reason: "unknown" });
    for (const text of [yaml, markdown]) {
      expect(text).toContain('Breakpoint: The run did not get as far as "succeeded".');
      expect(text).toContain("Fix it, then run `npm test` once.\n");
      expect(text).toContain("When to stop: Stop if it fails in the same way.\n");
    }
    expect(markdown).not.toContain("unknown");
  });

  test("a clean run has no advice in Markdown", async () => {
    const markdown = await renderCard(await cardOf([ran("npm test", vitest(2))]), "markdown");
    expect(markdown).not.toMatch(/Breakpoint:|When to stop|unknown/);
  });

  test("every stop condition says when to stop", () => {
    expect(Object.values(ADVICE).filter(([, , stop]) => !stop.startsWith("Stop "))).toEqual([]);
  });
});
