import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readClaims } from "../../src/claims/index.js";
import { PROJECT_ROOT } from "../support/cli.js";

const CASES = join(PROJECT_ROOT, "test/fixtures/cases");
const summaries = readdirSync(CASES)
  .filter((name) => name !== "README.md")
  .map((name) => readFileSync(join(CASES, name, "summary.md"), "utf8"));

/** A word that would start another Markdown block, which an editor keeps off the start of a line. */
const STARTS_BLOCK = /^(?:[-+*>|=]+|#+|\d+[.)])$/;

function wrapLine(line: string, width: number): string {
  const [marker = ""] = /^\s*(?:(?:[-*+]|\d+[.)]) (?:\[.\] )?)?/.exec(line) ?? [];
  const [first = "", ...words] = line.slice(marker.length).split(" ");
  const lines = [marker + first];
  for (const word of words) {
    const fits = `${lines.at(-1)} ${word}`.length <= width;
    if (fits || word === "" || STARTS_BLOCK.test(word)) lines[lines.length - 1] += ` ${word}`;
    else lines.push(" ".repeat(marker.replace(/\[.\] $/, "").length) + word);
  }
  return lines.join("\n");
}

/** Wraps prose and bullets. Headings, tables and fences can't be wrapped in Markdown. */
function wrap(summary: string, width: number): string {
  let inFence = false;
  const wrapped = summary.split("\n").map((line) => {
    if (line.trimStart().startsWith("```")) inFence = !inFence;
    return inFence || /^\s*(?:[#|>{]|```|::)/.test(line) ? line : wrapLine(line, width);
  });
  return wrapped.join("\n");
}

/** All that was read, without the places and the white space, which wrapping does change. */
function reading(summary: string): unknown {
  const plain = (key: string, value: unknown): unknown =>
    key === "span" ? undefined : typeof value === "string" ? value.replace(/\s+/g, " ") : value;
  return JSON.parse(JSON.stringify(readClaims(summary), plain));
}

test("wrapping a summary at any width changes nothing that is read from it", () => {
  fc.assert(
    fc.property(fc.constantFrom(...summaries), fc.integer({ min: 1, max: 100 }), (summary, width) => {
      expect(reading(wrap(summary, width))).toEqual(reading(summary));
    }),
    { seed: 12, numRuns: 200, endOnFailure: true },
  );
});

test.each([
  "All tests pass.",
  "I ran npm run test and all 48 unit tests pass on Node 20. Pushed to main, but I did not open a PR.",
  "Verification: `go test ./...` passes. Changes: added `retry` to `src/client.go`.",
])("%j reads the same with a line break at any one space", (summary) => {
  for (const { index } of summary.matchAll(/ /g))
    expect(reading(`${summary.slice(0, index)}\n${summary.slice(index + 1)}`)).toEqual(reading(summary));
});
