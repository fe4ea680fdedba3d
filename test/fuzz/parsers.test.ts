import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { makeCard } from "../../src/card/index.js";
import { readClaims } from "../../src/claims/index.js";
import { checkSummary } from "../../src/claims/limits.js";
import { readNote } from "../../src/claims/note/index.js";
import { parseConfig } from "../../src/config/parse.js";
import { readOutput } from "../../src/evidence/runners/index.js";
import { reviewHandoff } from "../../src/handoff/index.js";
import { InputError } from "../../src/input-error.js";
import { reportSchema } from "../../src/model/report.js";
import { FORMAT_NAMES, render } from "../../src/report/formats/index.js";
import { parseDiff } from "../../src/sources/diff.js";
import { maskSecrets } from "../../src/text/secrets.js";
import { auditOf, diffAdding, edited, jsonLines, ran, vitest } from "../support/audit.js";
import { temporaryFolder, writeFiles } from "../support/repository.js";

const IS_LONG = process.env.FUZZ === "long";
const runs = (short: number) => ({ seed: IS_LONG ? 2 : 1, numRuns: IS_LONG ? 100 * short : short });

const MARKUP =
  "\n~\n\n~ ~  ~- ~1. ~> ~# ~|~|---|\n~`~```\n~**~*~_~[~](~)~(~<!--~<a~:~,~.~;~/~\\~'~\"~—~✅~\u001b[31m~- [x] ";
const PROSE = `${MARKUP}~all ~tests ~pass~not ~failed~and ~added ~\`src/a.ts\`~\`npm test\`~a/~42 ~1.5~%~pushed to ~lint ~no ~unchanged~测试~通过~abc1234~https://a.example/~Next: ~was ~now `;
const SHELL =
  "npm test~ ~ && ~ || ~ | ~;~\n~(~)~$(~`~'~\"~<<E\n~E\n~ > ~cd a~git push~git commit -m ~sed -i ~a.ts~{a,b}~*~sh -c ~for a in b; do ~done~echo $?~ &~\\~-~curl -d ~rm ";
const OUTPUT =
  '\n~ ~  ~\t~:~.~-~=~/~[~]~(~1~3 passed~1 failed~, ~Tests ~FAIL ~ok ~not ok ~error~test result: ~--- ~> ~$ ~@@ -1 +1 @@~a.ts~password=~token: ~Bearer ~"~✓~\r~2026-01-01T00:00:00Z ';
const DIFF =
  'diff --git a/a.ts b/a.ts\n~--- a/a.ts\n~+++ b/a.ts\n~@@ -1 +1 @@\n~@@ -0,0 +1,2 @@\n~+~-~ ~\n~x~rename from ~rename to ~"~new file mode 100644\n~Binary files ~ and ~\\ No newline\n';
const CODE =
  "\n~ ~it.skip(~it(~'~\"~`~/*~*/~//~#~{~}~(~)~expect(~assert ~TODO~def test_a():~@pytest.mark.skip~api_key = ~x~\\";
const YAML = 'checks:~\n~  ~- ~name: ~run: ~when: ~[~]~{~}~a~*~&a ~!~"~: ~<<: ~1~,~---\n';

const pieces = (all: string): fc.Arbitrary<string> => fc.constantFrom(...all.split("~"));
const textOf = (all: string, most = 30): fc.Arbitrary<string> =>
  fc.array(pieces(all), { maxLength: most, size: "max" }).map((parts) => parts.join(""));

/** Bad input may be refused. Anything else that is thrown is a crash. */
async function orRefused<T>(work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

describe("nothing crashes", () => {
  const logOf = fc.array(fc.tuple(textOf(SHELL, 12), textOf(OUTPUT), fc.constantFrom(0, 1, null)), { maxLength: 4 });

  test("an audit, in every format", async () => {
    const property = fc.asyncProperty(textOf(PROSE, 50), logOf, textOf(CODE), async (summary, commands, code) => {
      const log = [edited("src/a.ts"), ran("npm test", vitest(4)), ...commands.map((parts) => ran(...parts))];
      const report = await orRefused(() =>
        auditOf(summary, log, diffAdding({ "src/a.ts": code, "test/a.test.ts": code })),
      );
      if (!report) return;
      reportSchema.parse(report);
      for (const { text, span } of report.claims) expect(report.summary.text.slice(span.start, span.end)).toBe(text);
      for (const format of FORMAT_NAMES) await render(report, format, { colour: false, width: 80 });
    });
    await fc.assert(property, runs(60));
  });

  test("a card, from either kind of log", async () => {
    const folder = temporaryFolder();
    const property = fc.asyncProperty(logOf, async (commands) => {
      const typed = commands.map(([command, output]) => `$ ${command}\n${output}\n`).join("");
      for (const log of [jsonLines(commands.map((parts) => ran(...parts))), typed]) {
        writeFiles(folder, { log });
        const card = await orRefused(() => makeCard({ logs: [`${folder}/log`], git: false, idleSeconds: 1 }));
        expect(card?.chain).not.toEqual([]);
      }
    });
    await fc.assert(property, runs(60));
  });

  test("a handoff review", async () => {
    const property = fc.asyncProperty(textOf(PROSE, 50), async (text) => {
      const review = await orRefused(() => reviewHandoff({ text, source: "note", git: false }));
      expect(review?.sections.length ?? 6).toBe(6);
    });
    await fc.assert(property, runs(60));
  });

  test("a diff, and a config", async () => {
    const property = fc.asyncProperty(textOf(DIFF), textOf(YAML), async (diff, config) => {
      expect((await orRefused(() => parseDiff(diff, "d")))?.source ?? "d").toBe("d");
      expect((await orRefused(() => parseConfig(config, "c"))) ?? {}).toBeTypeOf("object");
    });
    await fc.assert(property, runs(200));
  });
});

// This one reads the clock, so it runs only under `npm run fuzz`.
describe.runIf(IS_LONG)("time grows no faster than the input", () => {
  const summary = (text: string): unknown => {
    checkSummary(text, "summary");
    return readClaims(text);
  };
  const SMALL = 12_000;

  test.each<[string, string, (text: string) => unknown]>([
    ["a summary", PROSE, summary],
    ["a note", PROSE, (text) => readNote(text, "note")],
    ["a command", SHELL, (text) => auditOf("Tests pass. Pushed.", [ran(text)])],
    ["output", OUTPUT, readOutput],
    ["secrets", OUTPUT, maskSecrets],
    ["a diff", DIFF, (text) => parseDiff(text, "diff")],
    [
      "changed code",
      CODE,
      (text) => auditOf("Done. Tests pass.", [], diffAdding({ "a.test.ts": text, "test_a.py": text })),
    ],
  ])("%s", async (_name, all, work) => {
    const time = async (unit: string, length: number): Promise<number> => {
      const start = performance.now();
      await orRefused(() => work(`${unit.repeat(length / unit.length)}x`));
      return performance.now() - start;
    };
    const slow: string[] = [];
    for (const unit of new Set([...all.split("~"), ...fc.sample(textOf(all, 4), { seed: 3, numRuns: 250 })])) {
      if (unit === "") continue;
      const [small, large] = [await time(unit, SMALL), await time(unit, 4 * SMALL)];
      if (large > 1000 && large > 8 * small)
        slow.push(`${JSON.stringify(unit)}: ${small.toFixed(0)} ms, then ${large.toFixed(0)} ms`);
    }
    expect(slow).toEqual([]);
  });
});
