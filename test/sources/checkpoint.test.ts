import { appendFileSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readTranscriptFromCheckpoint } from "../../src/sources/transcripts/checkpoint.js";
import { readTranscript } from "../../src/sources/transcripts/index.js";
import { claude, fixture, runs, save, scratchFolder } from "./session-helpers.js";

const SECRET = `ghp_${"a1B2".repeat(9)}`;

async function kept(before: unknown[] = []): Promise<{ file: string; folder: string; checkpoint: string }> {
  const folder = join(scratchFolder(), "cache");
  const file = save(
    [...before, ...claude.ran("make", `Exit code 1\n${SECRET}`, true)],
    join(scratchFolder(), "s.jsonl"),
  );
  await readTranscriptFromCheckpoint(file, folder, 1);
  return { file, folder, checkpoint: join(folder, readdirSync(folder)[0] ?? "") };
}

it.each([
  "claude-code/basic",
  "claude-code/async-agent",
  "codex/code-mode",
  "codex/direct",
  "gemini/basic",
  "pi/basic",
])("reads %s the same as it grows, also where it stops inside a line", async (name) => {
  const bytes = readFileSync(fixture(`${name}.jsonl`));
  const [file, folder] = [join(scratchFolder(), "s.jsonl"), scratchFolder()];
  for (let part = 3; part <= 12; part += 1) {
    writeFileSync(file, bytes.subarray(0, (bytes.length * part) / 12));
    expect(await readTranscriptFromCheckpoint(file, folder, 1)).toEqual(await readTranscript(file));
  }
  expect(readdirSync(folder)).toHaveLength(1);
});

it("goes on from a checkpoint, which it writes again only once there is enough that is new", async () => {
  const { file, folder, checkpoint } = await kept();
  const before = readFileSync(checkpoint);
  const worthKeeping = statSync(file).size;
  appendFileSync(file, `${JSON.stringify(claude.says("Done."))}\n`);
  const session = await readTranscriptFromCheckpoint(file, folder, worthKeeping);
  expect([runs(session), session.finalMessage?.origin.line]).toEqual([["make → 1"], 3]);
  expect(readFileSync(checkpoint)).toEqual(before);
});

it("holds none of the transcript's text in the open", async () => {
  const bytes = readFileSync((await kept()).checkpoint);
  for (const encoding of ["utf8", "utf16le"] as const) expect(bytes.includes(SECRET, 0, encoding)).toBe(false);
});

it("passes over a checkpoint of other bytes, however far in they differ", async () => {
  const { file, folder } = await kept([claude.user("x".repeat(3 << 20))]);
  const text = readFileSync(file, "utf8");
  writeFileSync(file, text.replace("code 1", "code 2"));
  expect(runs(await readTranscriptFromCheckpoint(file, folder, 1))).toEqual(["make → 2"]);
  writeFileSync(file, text.slice(0, text.lastIndexOf("\n", text.length - 2) + 1));
  expect(runs(await readTranscriptFromCheckpoint(file, folder, 1))).toEqual(["make → running"]);
});

it("passes over a damaged checkpoint, and a folder that can't be written", async () => {
  const { file, folder, checkpoint } = await kept();
  const [bytes, expected] = [readFileSync(checkpoint), await readTranscript(file)];
  const flipped = [0, 7, 10, 25, 99].map((at) => bytes.map((byte, index) => (index === at ? byte ^ 255 : byte)));
  for (const damaged of [Buffer.alloc(0), bytes.subarray(0, 30), bytes.subarray(0, -1), ...flipped]) {
    writeFileSync(checkpoint, damaged);
    expect(await readTranscriptFromCheckpoint(file, folder, 1)).toEqual(expected);
  }
  expect(await readTranscriptFromCheckpoint(file, join(file, "cache"), 1)).toEqual(expected);
});
