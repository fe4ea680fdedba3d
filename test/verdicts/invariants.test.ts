import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { audit, type Report } from "../../src/index.js";
import { auditOf, called, edited, jsonLines, type LogLine, outcomeOf, ran, reasons, vitest } from "../support/audit.js";
import { temporaryFolder, writeFiles } from "../support/repository.js";
import { TRANSCRIPT_WRITERS } from "../support/transcript-writers.js";

const SEEDED = { seed: 20_260_101, numRuns: 80 };
const TYPE_ERROR = "src/cart.ts(3,1): error TS2304: Cannot find name 'x'.\n";
const RED = vitest(11, ["test/cart.test.ts > totals"]);

const FAILURES = [
  ran("npm test", RED, 1),
  ran("npm test 2>&1 | tail -9", RED),
  ran("npx tsc --noEmit", TYPE_ERROR, 2),
  ran("npm run lint", "  3:1  error  Unexpected var  no-var\n\n✖ 1 problem (1 error, 0 warnings)\n", 1),
];
const PASSES = [
  ran("npm test", vitest(12)),
  ran("npm test || true", vitest(12)),
  ran("npx vitest run test/cart.test.ts", vitest(3)),
  ran("npx tsc --noEmit"),
  ran("npm run lint && npm test", vitest(12)),
];
const EDITS = ["src/cart.ts", "src/tax.ts", "test/cart.test.ts", "README.md"].map(edited);
const READS = [
  ran("ls src", "cart.ts\n"),
  ran("git log --oneline -1", "1a2b3c4 Start\n"),
  ran("grep -rn vitest package.json", '3:  "test": "vitest run"\n'),
  ran("grep -c nothing src/cart.ts", "0\n", 1),
  ran("cat old.log", vitest(12)),
];
const WORDS = [
  ran('echo "Tests  12 passed (12)"', "      Tests  12 passed (12)\n"),
  ran("echo lint and tsc passed", "lint and tsc passed\n"),
  ran("cat > notes.md <<'END'\nnpm test\nTests  12 passed (12)\nEND"),
  ran('git commit -m "npm test: 12 passed"', "[main 1a2b3c4] npm test: 12 passed\n"),
  { type: "tool", name: "Task", input: { prompt: "Run the checks" }, output: `All checks pass.\n${vitest(12)}` },
];

const oneOf = (lines: LogLine[]) => fc.constantFrom(...lines);
const work = fc
  .array(oneOf([...FAILURES, ...PASSES, ...EDITS, ...READS]), { maxLength: 8 })
  .map((lines) => [edited("src/cart.ts"), ...lines]);
const summaries = fc.constantFrom(
  "All tests pass.",
  "Tests, lint and `tsc` pass.",
  "## Verification\n\n- `npm test`: 12 passed\n- `npm run lint`",
  "✅ The type check is clean, and the cart tests are green.",
);

const RANK = ["verified", "partial"];
const rank = (claim: Report["claims"][number]): number => (RANK.indexOf(outcomeOf(claim)) + 3) % 3;

test("the author's words alone verify nothing", () =>
  fc.assert(
    fc.asyncProperty(
      summaries,
      fc.array(oneOf([...WORDS, ...READS, ...EDITS]), { minLength: 1 }),
      async (text, log) => {
        const { claims } = await auditOf(`${text}\n\n\`\`\`\n$ npm test\n${vitest(12)}\`\`\``, log);
        expect(claims.length).toBeGreaterThan(0);
        expect(claims.filter((claim) => claim.status === "verified")).toEqual([]);
      },
    ),
    SEEDED,
  ));

test("a relevant edit after the last run never improves a check's status", () =>
  fc.assert(
    fc.asyncProperty(summaries, work, async (text, log) => {
      const before = await auditOf(text, log);
      const after = await auditOf(text, [...log, edited("src/cart.ts")]);
      for (const [index, claim] of after.claims.entries()) {
        expect(claim.status).not.toBe("verified");
        expect(rank(claim)).toBeGreaterThanOrEqual(rank(before.claims[index] ?? claim));
      }
    }),
    SEEDED,
  ));

test("a failing last run never leaves a check verified", () =>
  fc.assert(
    fc.asyncProperty(summaries, work, fc.shuffledSubarray(FAILURES, { minLength: 4 }), async (text, log, failures) => {
      const { claims, gate } = await auditOf(text, [...log, ...failures]);
      expect(claims.filter((claim) => claim.status === "verified")).toEqual([]);
      expect(gate).toMatchObject({ outcome: "failed", work_unfinished: true });
    }),
    SEEDED,
  ));

test("an unrelated read-only command changes nothing", () =>
  fc.assert(
    fc.asyncProperty(summaries, work, oneOf(READS), fc.nat(), async (text, log, read, at) => {
      const before = await auditOf(text, log);
      const after = await auditOf(text, log.toSpliced(at % (log.length + 1), 0, read));
      expect(reasons(after)).toEqual(reasons(before));
      expect(after.findings.map(({ code }) => code)).toEqual(before.findings.map(({ code }) => code));
    }),
    SEEDED,
  ));

const UNRELATED = [
  ran("docker ps", "Cannot connect to the Docker daemon\n", 1),
  ran("./bin/fetch-weather --city Oslo", "4 degrees\n"),
  ran("python3 -c 'print(1/0)'", "ZeroDivisionError: division by zero\n", 1),
  called("mcp__calendar__list_events", { day: "monday" }, "[]"),
];

test("an unrelated command or call changes no status, whether or not it failed", () =>
  fc.assert(
    fc.asyncProperty(summaries, work, oneOf(UNRELATED), fc.nat(), async (text, log, other, at) => {
      const withRuns = [...log, ...PASSES.slice(3)];
      const before = await auditOf(text, withRuns);
      const after = await auditOf(text, withRuns.toSpliced(at % (withRuns.length + 1), 0, other));
      expect(after.claims.map(outcomeOf)).toEqual(before.claims.map(outcomeOf));
    }),
    SEEDED,
  ));

const PASSING_CHECKS: [summary: string, command: string, output: string][] = [
  ["All tests pass.", "vitest run", vitest(12)],
  ["All 12 tests pass.", "pytest -q", "12 passed in 0.10s\n"],
  ["The build succeeds.", "cargo build", ""],
  ["Lint is clean.", "eslint .", ""],
  ["The type check passes.", "tsc --noEmit", ""],
];

test("giving a program that succeeded a name that no table knows never fails the gate", () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...PASSING_CHECKS),
      fc.stringMatching(/^(\.\/)?z[a-z]{3,8}$/),
      async ([text, command, output], name) => {
        expect((await auditOf(text, [edited("src/a.ts"), ran(command, output)])).gate.outcome).toBe("passed");
        const renamed = await auditOf(text, [edited("src/a.ts"), ran(command.replace(/^\S+/, name), output)]);
        expect(renamed.gate.outcome).not.toBe("failed");
      },
    ),
    SEEDED,
  ));

test("taking the passes out of a log never removes a claim, and never improves its status", () =>
  fc.assert(
    fc.asyncProperty(summaries, work, async (text, log) => {
      const before = await auditOf(text, log);
      const after = await auditOf(
        text,
        log.filter((line) => !PASSES.includes(line)),
      );
      expect(after.claims.map(({ span }) => span)).toEqual(before.claims.map(({ span }) => span));
      for (const [index, claim] of before.claims.entries())
        expect(rank(after.claims[index] ?? claim)).toBeGreaterThanOrEqual(rank(claim));
    }),
    SEEDED,
  ));

test("the level is never verified while a stage is broken or a claim is contradicted", () =>
  fc.assert(
    fc.asyncProperty(summaries, work, async (text, log) => {
      const { level, chain, claims } = await auditOf(text, log);
      const isSound = chain.first_breakpoint === null && claims.every((claim) => !claim.contradicted);
      expect(level === "candidate" || isSound).toBe(true);
    }),
    SEEDED,
  ));

test.each(Object.entries(TRANSCRIPT_WRITERS))("a %s transcript gives the verdicts of a plain log", (format, write) =>
  fc.assert(
    fc.asyncProperty(summaries, work, async (text, log) => {
      const folder = temporaryFolder();
      writeFiles(folder, { transcript: jsonLines(write(log, text)) });
      const report = await audit({ transcript: join(folder, "transcript"), git: false });
      expect(report.inputs.sessions[0]?.format).toBe(format);
      expect(reasons(report)).toEqual(reasons(await auditOf(text, log)));
    }),
    { ...SEEDED, numRuns: 30 },
  ),
);
