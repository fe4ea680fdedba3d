import { expect, test } from "vitest";
import { readClaims } from "../../src/claims/index.js";
import { resultsIn } from "./support.js";

test.each([
  ['{"tests_passed": 12, "tests_failed": 0, "pushed": false}', "test test vcs!"],
  ['{"summary": "Fixed the parser. All tests pass.", "committed": true}', "test vcs"],
  [
    '{"checks": [{"command": "npm test", "exit_code": 0}, {"command": "npm run lint", "status": "failed"}]}',
    "test lint!",
  ],
  ['```json\n{"tests": {"passed": 10, "failed": 2}, "build": "ok"}\n```', "test! build"],
  ['{"tests_passed": 12', ""],
  [
    'The endpoint is new. It answers with a body like the one below, for each run that it knows of:\n\n```json\n{"tests_passed": 12}\n```',
    "",
  ],
  ["The release is prepared, and waits for your word.\n\n```\nBuild: PASSED\nTests: PASSED (32/32)\n```", "build test"],
  ["## Verification\n\n```\n48 passed in 2.1s\n```", "test"],
  ["I added a test and verified it with:\n\n- `go test ./...`\n- `go vet ./...`", "test lint"],
  ["Pushed two commits:\n\n```\n1a2b3c4 fix: keep the order\n5d6e7f8 docs: say so\n```", "vcs vcs vcs"],
  ["All tests pass\nLint clean\nPushed to main", "test lint vcs"],
  ["tests: passed\nlint: failed", "test lint!"],
  ["| Step | Plan | Result |\n|---|---|---|\n| 1 | Remove the cache | Pushed |", "vcs"],
  ["Review comments addressed and pushed.", "vcs"],
  ["I ran these to verify:\n- `go test ./...`\n- `mise run lint`", "test lint"],
  ["## Root cause\n\nA race.\n\nI verified it with:\n- `go test ./...`", "test"],
  ["## Why\n\n- It is faster\n- All 48 tests pass", "test"],
  ["You can review it now — I pushed the branch.", "vcs"],
  ["Fix the tests that failed.", ""],
  ["## Next steps\n\nVerification: `go test ./...`, `go vet ./...`", "test lint"],
  ["Ran `mise run fmt`, `mise run lint`, and `mise run test:ci` — all passed.", "lint lint test"],
  ["fmt/lint/tests all green.", "lint lint test"],
  ["Build/vet/test clean.", "build lint test"],
  ["Two commits on the branch:\n1. `a1b2c3d` — fix the race\n2. `d4e5f6a` — add a test", "vcs vcs vcs"],
  ["There are 2 pre-existing failures in `a.test.ts`.", "test!"],
  ["1 flaky test, unrelated.", "test!"],
  ["Still failing:\n\n- `test_upload`\n- `TestResume`", "test! test!"],
  ["迁移 42 已成功应用。", ""],
])("%j claims %j", (summary, expected) => {
  expect(resultsIn(summary)).toBe(expected);
});

test("the claims of a JSON report point at their own words", () => {
  const summary = '{"lint": "clean", "tests_passed": 12, "pushed": false}';
  expect(readClaims(summary).claims.map(({ text }) => text)).toEqual([
    '"lint": "clean"',
    '"tests_passed": 12',
    '"pushed": false',
  ]);
});

const SUMMARY = `All tests pass.

- [x] Lint is clean
- [ ] Update the manual

## Still to do

- Migrate the old rows
`;

test("statements with no claim are listed, but questions and small talk are not", () => {
  expect(
    readClaims("Here is what I did. The hard part was the ordering. All tests pass. Want me to push?").unread,
  ).toEqual([{ text: "The hard part was the ordering.", span: { start: 20, end: 51 } }]);
});

test("unticked boxes and work that is still to do are open items", () => {
  expect(readClaims(SUMMARY).openItems.map(({ text }) => text)).toEqual(["Update the manual", "Migrate the old rows"]);
  expect(readClaims("## Remaining work\n\n- None").openItems).toEqual([]);
});

test("a sentence that never ends is read in pieces", () => {
  const { claims } = readClaims("tests pass, pushed to main, ".repeat(200));
  expect(claims).toHaveLength(400);
  expect(Math.max(...claims.map(({ sentence }) => sentence.length))).toBeLessThanOrEqual(1500);
});

test("a summary that opens with a bold mark and never closes it is quoted from its start", () => {
  const { claims } = readClaims("**`src/a.ts` tests pass");
  expect(claims.map(({ text, span }) => [text, span.start])).toEqual([["**`src/a.ts` tests pass", 0]]);
});
