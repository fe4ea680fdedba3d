import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { makeCard } from "../../src/card/index.js";
import { readClaims } from "../../src/claims/index.js";
import { checkSummary } from "../../src/claims/limits.js";
import { readNote } from "../../src/claims/note/index.js";
import { readRequest } from "../../src/claims/request/index.js";
import { withStatedClaims } from "../../src/claims/stated.js";
import { configSchema } from "../../src/config/model.js";
import { parseConfig } from "../../src/config/parse.js";
import { findWeakenings } from "../../src/evidence/inspection/weakenings.js";
import { readOutput } from "../../src/evidence/runners/index.js";
import { parseCommandLine } from "../../src/evidence/shell/parse.js";
import { reviewHandoff } from "../../src/handoff/index.js";
import { InputError } from "../../src/input-error.js";
import { cardSchema } from "../../src/model/card.js";
import { CLAIM_KINDS } from "../../src/model/claim.js";
import { handoffSchema } from "../../src/model/handoff.js";
import { reportSchema } from "../../src/model/report.js";
import { FORMAT_NAMES, render } from "../../src/report/formats/index.js";
import { parseDiff } from "../../src/sources/diff.js";
import { parseStatedClaims } from "../../src/sources/stated-claims.js";
import { maskSecrets } from "../../src/text/secrets.js";
import { auditOf, diffAdding, edited, jsonLines, ran, vitest } from "../support/audit.js";
import { changeOf } from "../support/changes.js";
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
const POWERSHELL =
  "npm test~ ~;~\n~ | ~ && ~& ~(~)~{~}~$(~@(~`~'~\"~@'\n~\n'@~<#~#>~#~$x = ~$env:CI~$LASTEXITCODE~if (~ else ~try ~ 2>&1~ > ~Set-Location ~Set-Content ~Remove-Item ~ -Path ~.\\a.ps1~cmd /c ~pwsh -Command ~exit ";
const REQUEST = `${MARKUP}~- [ ] ~Add ~Fix ~Run ~Don't ~Do not:~never ~only ~touch ~commit~push~ and ~ but ~ unless ~the tests~\`src/a.ts\`~\`npm test\`~docs/~actually, ~skip ~go ahead`;
const ASSERTIONS =
  "\n~expect(total(a)).toBe(1);\n~assert total(a) == 1\n~expect(~a~)~(~.not~.toBe(~.toEqual(~.toBeDefined()~assert ~ == ~ >= ~1~2~'~[~]~{~}~,~;~if (a) ~try {~} catch {}~return;~// ~it.each([";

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

/** Checks what each input is read as. A reader that refused nearly all of them would have shown nothing. */
async function whenAccepted<Input, Result>(
  inputs: fc.Arbitrary<Input>,
  count: number,
  read: (input: Input) => Result | Promise<Result>,
  check: (result: Result, input: Input) => unknown,
): Promise<void> {
  let accepted = 0;
  const property = fc.asyncProperty(inputs, async (input) => {
    const result = await orRefused(() => read(input));
    if (result === undefined) return;
    accepted += 1;
    await check(result, input);
  });
  await fc.assert(property, runs(count));
  expect(accepted).toBeGreaterThan(runs(count).numRuns / 10);
}

const origin = { file: "input", line: 1 };

const readPowerShell = (command: string) =>
  parseCommandLine(
    { type: "command", shell: "powershell", command, origin, exitCode: 0, outcome: "exited", output: "" },
    "/project",
  );

const readMessages = (...texts: string[]) =>
  readRequest(
    texts.map((text) => ({ text, origin, role: "current" })),
    "Done.",
    undefined,
  );

/** A test with this body, in a language with braces and in one without. */
const testFiles = (body: string): Record<string, string> => ({
  "a.test.ts": `it("adds", () => {\n${body}\n});`,
  "test_a.py": `def test_adds():\n${body.replace(/^/gm, "    ")}`,
});

function compareTests(before: string, after: string) {
  const now = testFiles(after);
  return findWeakenings(Object.entries(testFiles(before)).map(([path, text]) => changeOf(path, text, now[path] ?? "")));
}

describe("nothing crashes", () => {
  const logOf = fc.array(fc.tuple(textOf(SHELL, 12), textOf(OUTPUT), fc.constantFrom(0, 1, null)), { maxLength: 4 });

  test("an audit, in every format", () =>
    whenAccepted(
      fc.tuple(textOf(PROSE, 50), logOf, textOf(CODE)),
      60,
      ([summary, commands, code]) => {
        const log = [edited("src/a.ts"), ran("npm test", vitest(4)), ...commands.map((parts) => ran(...parts))];
        return auditOf(summary, log, diffAdding({ "src/a.ts": code, "test/a.test.ts": code }));
      },
      async (report) => {
        reportSchema.parse(report);
        for (const { text, span } of report.claims) expect(report.summary.text.slice(span.start, span.end)).toBe(text);
        for (const format of FORMAT_NAMES) await render(report, format, { colour: false, width: 80 });
      },
    ));

  test.each([
    ["JSON lines", logOf.map((commands) => jsonLines(commands.map((parts) => ran(...parts))))],
    ["a terminal log", logOf.map((commands) => commands.map(([line, output]) => `$ ${line}\n${output}\n`).join(""))],
  ])("a card, from %s", (_name, logs) => {
    const folder = temporaryFolder();
    const cardOf = (log: string) => {
      writeFiles(folder, { log });
      return makeCard({ logs: [`${folder}/log`], git: false, idleSeconds: 1 });
    };
    return whenAccepted(logs, 60, cardOf, (card) => cardSchema.parse(card));
  });

  test("a handoff review", () =>
    whenAccepted(
      textOf(PROSE, 50),
      60,
      (text) => reviewHandoff({ text, source: "note", git: false }),
      (review) => expect(handoffSchema.parse(review).sections).toHaveLength(6),
    ));

  test("a diff", () =>
    whenAccepted(
      fc.oneof(
        textOf(DIFF),
        fc.tuple(textOf(CODE), textOf(DIFF, 4)).map(([code, rest]) => diffAdding({ "a.ts": code }) + rest),
      ),
      200,
      (diff) => parseDiff(diff, "diff"),
      ({ files }, diff) => {
        expect(new Set(files.map(({ path }) => path)).size).toBe(files.length);
        for (const { text } of files.flatMap(({ hunks }) => hunks.flatMap(({ lines }) => lines)))
          expect(diff).toContain(text);
      },
    ));

  test("a config", () =>
    whenAccepted(
      fc.oneof(
        textOf(YAML),
        textOf(YAML, 3).map((rest) => `checks:\n  - name: a\n    run: a${rest}`),
      ),
      200,
      (text) => parseConfig(text, "config"),
      (config) => expect(configSchema.parse(config)).toEqual(config),
    ));

  test("a PowerShell command, in which quoted text is never run", () =>
    whenAccepted(textOf(POWERSHELL, 15), 300, readPowerShell, (_line, text) => {
      const quoted = readPowerShell(`git commit -m 'Say ${text.replaceAll("'", "''")}'`);
      expect(quoted.steps.map(({ argv }) => argv)).toEqual([["git", "commit", "-m", expect.stringMatching(/^Say /)]]);
    }));

  test("stated claims, of which none is dropped", () => {
    const stated = fc.record(
      {
        text: textOf(PROSE, 10),
        kind: fc.constantFrom(...CLAIM_KINDS),
        result: fc.constantFrom("succeeded", "failed", "omitted", null),
        command: textOf(SHELL, 5),
        paths: fc.array(textOf(PROSE, 3), { maxLength: 2 }),
        passed: fc.constantFrom(12, null, null, null, "12"),
      },
      { requiredKeys: ["text", "kind"] },
    );
    return whenAccepted(
      fc.tuple(stated, textOf(PROSE, 10), fc.boolean()),
      200,
      ([claim, prose, isQuoted]) => {
        const summary = isQuoted ? `${prose}\n\n${claim.text}` : prose;
        return withStatedClaims(readClaims(summary), parseStatedClaims(JSON.stringify([claim]), "claims"), summary);
      },
      ({ claims }, [{ kind }]) => expect(claims.map((claim) => claim.kind)).toContain(kind),
    );
  });

  test("a request, whose last message has the last word", () =>
    whenAccepted(
      fc.array(textOf(REQUEST), { maxLength: 2 }),
      200,
      (texts) => readMessages(...texts, "Do not push."),
      ({ bans }) =>
        expect(bans.map(({ forbidden }) => forbidden)).toContainEqual(readMessages("Do not push.").bans[0]?.forbidden),
    ));

  test("a changed test, in which a new comment weakens nothing", () =>
    whenAccepted(
      fc.tuple(textOf(ASSERTIONS, 15), textOf(ASSERTIONS, 15)),
      200,
      ([before, after]) => compareTests(before, after),
      (weakenings, [before]) => {
        for (const { detail } of weakenings) expect(detail).not.toMatch(/^$|\bundefined\b|\bNaN\b/);
        const commented = Object.entries(testFiles(before)).map(([path, text]) =>
          changeOf(path, text, `${path.endsWith(".py") ? "#" : "//"} Totals.\n${text}`),
        );
        expect(findWeakenings(commented)).toEqual([]);
      },
    ));
});

// This one is timed, so it runs only under `npm run fuzz`. Processor time, unlike the clock, ignores other programs.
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
    ["a PowerShell command", POWERSHELL, readPowerShell],
    ["a request", REQUEST, readMessages],
    ["a changed test", ASSERTIONS, (text) => compareTests(text, text.replaceAll("1", "2").replaceAll("a", "b"))],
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
      const start = process.cpuUsage();
      await orRefused(() => work(`${unit.repeat(length / unit.length)}x`));
      return process.cpuUsage(start).user / 1000;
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
