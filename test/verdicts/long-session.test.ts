/** In a very long session, old commands are read only where the summary needs them. */
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { auditInSession } from "../../src/hooks/review.js";
import { audit, type Report } from "../../src/index.js";
import { readTranscriptFromCheckpoint } from "../../src/sources/transcripts/checkpoint.js";
import { readTranscript } from "../../src/sources/transcripts/index.js";
import { edited, jsonLines, type LogLine, ran, vitest } from "../support/audit.js";
import { temporaryFolder, writeFiles } from "../support/repository.js";
import { TRANSCRIPT_WRITERS } from "../support/transcript-writers.js";

const LOOKS = Array.from({ length: 1600 }, (_, index) => ran(`ls folder${index}`));
const PROMPT = { said: "Carry on." };
const WORK = [edited("src/cart.ts"), ran("npm test", vitest(12))];

function auditSession(log: LogLine[], summary: string): Promise<Report> {
  const folder = temporaryFolder();
  const records = TRANSCRIPT_WRITERS["claude-code"](log, summary);
  writeFiles(folder, { transcript: jsonLines(records) });
  return audit({ transcript: join(folder, "transcript"), git: false });
}

const wasCut = ({ notes }: Report): boolean => notes.some((note) => note.includes("older ones were not read"));

test.each([
  ["All tests pass.", "run_passed", true],
  ["Lint is clean.", "stale_run", false],
])("the commands of earlier turns are read only if %j needs them", async (summary, reason, isCut) => {
  const report = await auditSession([ran("npx eslint ."), ...LOOKS, PROMPT, ...WORK], summary);
  expect([report.claims.map((claim) => claim.reason), wasCut(report)]).toEqual([[reason], isCut]);
});

test("the summary's own turn is read whole, however long it is", async () => {
  const report = await auditSession([PROMPT, ran("git push --force"), ...LOOKS, ...WORK], "All tests pass.");
  expect(report.findings.map(({ code }) => code)).toContain("scope_expanded");
  expect(wasCut(report)).toBe(false);
});

test.each(["All tests pass.", "Lint is clean."])(
  "the hook's cache does not change the report on %j",
  async (summary) => {
    const [folder, cache] = [temporaryFolder(), temporaryFolder()];
    const file = join(folder, "session.jsonl");
    const log = [ran("npx eslint ."), ...LOOKS, PROMPT, ...WORK, PROMPT, ...LOOKS.slice(0, 50), ...WORK];
    const lines = jsonLines(TRANSCRIPT_WRITERS["claude-code"](log, summary)).split(/^/m);
    const worthKeeping = 100_000;
    writeFileSync(file, lines.slice(0, -80).join(""));
    await readTranscriptFromCheckpoint(file, cache, worthKeeping);
    writeFileSync(file, lines.join(""));
    const expected = await auditInSession(summary, await readTranscript(file), folder);
    const checkpoints = readdirSync(cache).sort();
    expect(checkpoints).toHaveLength(2);
    for (const damaged of [undefined, ...checkpoints]) {
      if (damaged) writeFileSync(join(cache, damaged), "damaged");
      const session = await readTranscriptFromCheckpoint(file, cache, worthKeeping);
      expect(session.events.length).toBeLessThan(200);
      expect(await auditInSession(summary, session, folder)).toEqual(expected);
    }
  },
);

test("the whole session can still be read after another hook has cached a longer file", async () => {
  const [file, cache] = [join(temporaryFolder(), "session.jsonl"), temporaryFolder()];
  const log = [...LOOKS, PROMPT, ...WORK, PROMPT, ...WORK];
  const lines = jsonLines(TRANSCRIPT_WRITERS["claude-code"](log, "All tests pass.")).split(/^/m);
  writeFileSync(file, lines.slice(0, -6).join(""));
  const { skimmed } = await readTranscriptFromCheckpoint(file, cache, 1);
  writeFileSync(file, lines.join(""));
  await readTranscriptFromCheckpoint(file, cache, 1);
  expect(await skimmed?.readWhole()).toEqual(await readTranscript(file));
});
