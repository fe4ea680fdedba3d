import { readdirSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type RunnerReport, readOutput } from "../../src/evidence/runners/index.js";
import { plainOutput } from "../../src/text/plain.js";
import { FIXTURES, fixture } from "./fixtures.js";

const EXPECTED: Record<string, RunnerReport[]> = JSON.parse(fixture("expected.json"));
const NAMES = Object.keys(EXPECTED);

function eachLine(output: string, change: (line: string, index: number) => string): string {
  return output.split("\n").map(change).join("\n");
}

it("has expected reports for every fixture", () => {
  const files = ["real", "written"].flatMap((folder) =>
    readdirSync(new URL(folder, FIXTURES)).map((file) => `${folder}/${file}`),
  );
  expect(NAMES.toSorted()).toEqual(files.toSorted());
});

describe.each(NAMES)("%s", (name) => {
  const output = plainOutput(fixture(name));
  const expected = EXPECTED[name] ?? [];

  it("is read in full", () => {
    expect(readOutput(output)).toEqual(expected);
  });

  it("reads the same with colour and CRLF", () => {
    const coloured = eachLine(
      output,
      (line) => `\u001b[1m${line.replace(/\d+/g, "\u001b[32m$&\u001b[39m")}\u001b[0m\r`,
    );
    expect(readOutput(plainOutput(coloured))).toEqual(expected);
  });

  it("reads the same with grep's line numbers", () => {
    expect(readOutput(eachLine(output, (line, index) => `${index + 1}:${line}`))).toEqual(expected);
  });

  it("is no run as the added or unchanged lines of a diff", () => {
    const length = output.split("\n").length;
    expect(readOutput(`@@ -0,0 +1,${length} @@\n${eachLine(output, (line) => `+${line}`)}`)).toEqual([]);
    expect(readOutput(`@@ -1,${length} +1,${length} @@\n${eachLine(output, (line) => ` ${line}`)}`)).toEqual([]);
  });
});

it.each(NAMES.filter((name) => !name.includes("github")))("reads %s the same in a CI log", (name) => {
  const log = eachLine(plainOutput(fixture(name)), (line) => `linux\tRun\t2026-01-05T10:00:00.1234567Z ${line}`);
  const labelled = EXPECTED[name]?.map((report) => ({ ...report, label: ["linux", report.label].join(" ").trim() }));
  expect(readOutput(log)).toEqual(labelled);
});

it("reads two outputs in a row as it reads them apart", () => {
  const outcomes = (output: string): string[] =>
    readOutput(output).map(({ tool, result, counts }) => JSON.stringify([tool, result, counts]));
  const family = (name: string): string => EXPECTED[name]?.at(-1)?.tool.replace("gotestsum", "go test") ?? "";
  // A task runner's line is dropped where a runner explains it, and a bare diagnostic has no end of its own.
  const closed = NAMES.filter((name) =>
    EXPECTED[name]?.every(({ counts, label }) => !label && Object.keys(counts).length > 0),
  );
  const pair = fc.tuple(fc.constantFrom(...closed), fc.constantFrom(...closed));
  fc.assert(
    fc.property(pair, ([first, second]) => {
      fc.pre(family(first) !== family(second));
      const [before = "", after = ""] = [first, second].map((name) => plainOutput(fixture(name)));
      expect(outcomes(`${before}\n${after}`)).toEqual([...outcomes(before), ...outcomes(after)]);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

it.each(NAMES.filter((name) => /^real.*-(?:fail|broken)\./.test(name)))(
  "never takes a cut %s for a whole pass",
  (name) => {
    const lines = plainOutput(fixture(name)).split("\n");
    const cuts = lines.flatMap((_line, at) => [lines.slice(0, at), lines.slice(at)]);
    const passes = cuts
      .flatMap((cut) => readOutput(cut.join("\n").trim()))
      .filter(({ result, failuresApart }) => result === "passed" && !failuresApart);
    expect(passes.map(({ closingLine }) => closingLine)).toEqual([]);
  },
);
