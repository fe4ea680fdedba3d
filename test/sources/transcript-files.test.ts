import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { InputError } from "../../src/input-error.js";
import { readTranscript } from "../../src/sources/transcripts/index.js";
import { claude, eventsOf, fixture, readRecords, runs, save, scratchFolder } from "./session-helpers.js";

const sample = readFileSync(fixture("claude-code/2.0.jsonl"), "utf8");

it.each([
  ["", /it is empty/],
  ["\n \n", /it is empty/],
  [Buffer.from(sample, "utf16le"), /binary or UTF-16/],
  ['{"hello":1}\n', /known transcript format/],
  ['{\n "info": {\n  "id": "ses_1"', /cut off/],
  ['{"command":"make","exit_code":0}\n', /command log.*--log/],
  ["$ make\nok\n", /plain text.*--log/],
])("refuses bad input with its cause (%#)", async (content, cause) => {
  const reading = readTranscript(save(content));
  await expect(reading).rejects.toThrow(InputError);
  await expect(reading).rejects.toThrow(cause);
});

it("names a missing file and a folder", async () => {
  await expect(readTranscript(`${scratchFolder()}/none`)).rejects.toThrow(/no such file/);
  await expect(readTranscript(scratchFolder())).rejects.toThrow(/it is a folder/);
});

it("reads the same with a byte-order mark and CRLF, or as one JSON array", async () => {
  const expected = runs(await readTranscript(save(sample)));
  const records = sample
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  for (const text of [
    `\uFEFF${sample.replaceAll("\n", "\r\n")}`,
    JSON.stringify(records),
    JSON.stringify(records, null, 1),
  ]) {
    const session = await readTranscript(save(text));
    expect([runs(session), session.skippedLines]).toEqual([expected, []]);
  }
});

it("skips and counts cut lines, the first and last included", async () => {
  const [call, result] = claude.ran("make", "ok").map((record) => JSON.stringify(record));
  const session = await readTranscript(save(`end of a line"}\n${call}\n\n[1]\n${result}\n{"type":"assi`));
  expect([runs(session), session.skippedLines]).toEqual([["make → 0"], [1, 4, 6]]);
});

it("keeps both ends of output that is longer than a chunk, without colour", async () => {
  const session = await readRecords(claude.ran("make", `first\n${"é…\n".repeat(600_000)}\u001b[32m9 passed\u001b[0m`));
  const [{ output = "", lost } = {}] = eventsOf(session, "command");
  expect([output.slice(0, 5), output.slice(-8), lost, output.includes("\uFFFD")]).toEqual([
    "first",
    "9 passed",
    "middle",
    false,
  ]);
  expect(output.length).toBeLessThan(33_000);
});

it("keeps failures and totals from the middle of long output, whatever floods it", async () => {
  const flood = "error: retrying the connection\n".repeat(3000);
  const told = "not ok 7 - rounds up\nTests: 1 failed, 9 passed\nTests: 10 passed\n";
  const [command] = eventsOf(await readRecords(claude.ran("make", flood + told + flood)), "command");
  expect(command?.output).toContain(told);
  expect(command?.output.length).toBeLessThan(41_000);
});

it("thins the oldest output past the budget, down to its closing lines", async () => {
  const records = Array.from({ length: 300 }, (_, index) =>
    claude.ran(`make ${index}`, `${"line\n".repeat(6000)}9 passed`),
  );
  const commands = eventsOf(await readRecords(records.flat()), "command");
  expect(commands[0]).toMatchObject({
    lost: "head",
    exitCode: 0,
    output: expect.stringMatching(/^.{1,300}9 passed$/s),
  });
  expect(commands.at(-1)?.lost).toBeUndefined();
});

it("survives any field of any record having another type", async () => {
  const files = readdirSync(fixture(""), { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".jsonl"),
  );
  const target = save("");
  const odd = fc.constantFrom<unknown>(null, 7, "", "x", [], [null], {}, { toString: 1 }, true);
  const property = fc.asyncProperty(
    fc.constantFrom(...files),
    fc.integer({ min: 5, max: 60 }),
    odd,
    async (name, every, value) => {
      let count = 0;
      const [first, ...rest] = readFileSync(fixture(name), "utf8").trim().split("\n");
      const damaged = rest.map((line) =>
        JSON.stringify(JSON.parse(line), (_, field) => (++count % every === 0 ? value : field)),
      );
      const outcome = await readTranscript(save([first, ...damaged].join("\n"), target)).catch((error) => error);
      if (outcome instanceof Error && !(outcome instanceof InputError)) throw outcome;
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

it.skipIf(process.platform === "win32")("refuses bad input on a pipe that its writer keeps open", async () => {
  const pipe = join(scratchFolder(), "pipe");
  execFileSync("mkfifo", [pipe]);
  const writer = await open(pipe, "r+");
  await writer.write(Buffer.from("{}\n", "utf16le"));
  await expect(readTranscript(pipe)).rejects.toThrow("it is binary or UTF-16");
  await writer.close();
});
