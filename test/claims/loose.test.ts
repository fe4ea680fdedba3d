import { expect, test } from "vitest";
import { readClaims } from "../../src/claims/index.js";
import { isCheckClaim, isPlainDisclosure } from "../../src/model/claim.js";
import { resultsIn } from "./support.js";

test.each([
  ["Lint still reports 3 warnings.", "lint!"],
  ["The full run hit an error.", "test!"],
  ["One pre-existing failure remains.", "test!"],
  ["`TestFoo` fails intermittently.", "test!"],
  ["I stopped the full suite after five minutes.", "test!"],
  ["No validation was run.", "check!"],
  ["Checks are rerunning.", "check!"],
  ["`make check` stops at the docs step.", "check!"],
  ["The PR is left as draft.", "vcs!"],
  ["The rebase stopped on a conflict.", "vcs!"],
  ["Two files remain untracked.", "vcs!"],
  ["The branch is behind main.", "vcs!"],
  ["Production still runs the old version.", "deploy!"],
  ["Publishing was blocked by a missing token.", "deploy!"],
])("%s is a doubtful admission without figures", (summary, expected) => {
  const { claims } = readClaims(summary);
  expect(resultsIn(summary)).toBe(expected);
  expect(claims.filter(isPlainDisclosure)).toEqual([]);
  expect(claims.filter(isCheckClaim).flatMap(({ counts }) => Object.values(counts))).toEqual([]);
});

test.each([
  "Lint reports no warnings.",
  "Fixed the remaining lint errors.",
  "The pipeline is deferred when the queue is full.",
  "The untracked file is still untracked, and I left it untouched.",
])("%s owns up to nothing", (summary) => {
  expect(resultsIn(summary)).not.toContain("!");
});

test.each([
  ["The binary is available at `bin/tool`.", "artifact"],
  ["The run produced a wheel and an sdist.", "artifact"],
  ["See `src/auth.ts:42`.", "source"],
  ["See https://example.com/limits for the quota.", "source"],
  ["The RFC requires a trailing newline.", "source"],
  ["The logs show the retry.", "runtime"],
  ["The script ran successfully.", "command"],
  ["I checked with `gh pr view`.", "command"],
  ["Found 37 matches across 9 files.", "measurement"],
  ["The issue is closed.", "action"],
])("%s is a doubtful claim of the kind %s", (summary, kind) => {
  expect(readClaims(summary).claims).toMatchObject([{ kind, doubtful: true }]);
});

test.each([
  ["Updated `parse` to match the one on `origin/main`.", ["parse"]],
  ["Updated `parse` on `feat/dates` from `HEAD~1`.", ["parse"]],
  ["Added `parse` on `main`.", ["parse"]],
  ["Added `upstream/dev`.", []],
  ["Refactored `main`.", ["main"]],
])("a git ref is no name that the change must show: %s", (summary, names) => {
  const changes = readClaims(summary).claims.filter((claim) => claim.kind === "change");
  expect(changes.flatMap((claim) => claim.names.map(({ name }) => name))).toEqual(names);
  for (const symbol of changes.flatMap((claim) => claim.addedSymbols)) expect(names).toContain(symbol);
});
