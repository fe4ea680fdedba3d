/** Passing over old lines must lose nothing but commands and tool calls, whatever the reader makes of those lines. */
import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import type { SessionEvent } from "../../src/model/events.js";
import { isCommandOrTool } from "../../src/model/long-session.js";
import { finish, type Reading, readStart } from "../../src/sources/transcripts/detect.js";
import { fixture } from "./session-helpers.js";

const FILES = readdirSync(fixture("claude-code")).filter((name) => name.endsWith(".jsonl"));

async function read(name: string, skimmedBytes: number): Promise<{ kept: SessionEvent[]; calls: number }> {
  const reading = (await readStart(fixture(`claude-code/${name}`), Infinity, skimmedBytes)) as Reading;
  const { events } = await finish(reading);
  const calls = events.filter(isCommandOrTool).length + (reading.recorder.leftOut?.calls ?? 0);
  return { kept: events.filter((event) => !isCommandOrTool(event)), calls };
}

it.each(FILES)("keeps every other event of %s, and counts its calls", async (name) => {
  expect(await read(name, Infinity)).toEqual(await read(name, 0));
});
