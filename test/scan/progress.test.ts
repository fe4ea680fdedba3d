import { expect, it, onTestFinished, vi } from "vitest";
import { Progress } from "../../src/scan/progress.js";

function shown(isTTY: boolean, milliseconds: number): string[] {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const written: string[] = [];
  const progress = new Progress(9, { isTTY, write: (text) => written.push(text) });
  Object.assign(progress.done, { files: 4, turns: 21 });
  vi.advanceTimersByTime(milliseconds);
  progress.say("a.jsonl: no such file");
  progress.stop();
  vi.advanceTimersByTime(60_000);
  return written;
}

it("redraws one line on a terminal, and clears it for a message", () => {
  expect(shown(true, 200)).toEqual([
    "\rScanned 4 of 9 files and 21 turns in 0 s",
    "\r\u001b[K",
    "claim-audit: a.jsonl: no such file\n",
  ]);
});

it("writes a plain line now and then to a log", () => {
  expect(shown(false, 19_000)).toEqual([
    "Scanned 4 of 9 files and 21 turns in 10 s\n",
    "claim-audit: a.jsonl: no such file\n",
  ]);
});
