import { expect, test } from "vitest";
import { readClaims } from "../../src/claims/index.js";
import { isCheckClaim } from "../../src/model/claim.js";
import { resultsIn } from "./support.js";

test.each([
  ["There are 3 tests failing.", "test!"],
  ["Tests, lint, and fmt all green.", "test lint lint"],
  ["fmt, lint and test:ci all pass.", "lint lint test"],
  ["Lint is clean and the full suite is green.", "lint test"],
  ["Ran fmt + lint + tests: all clean.", "lint lint test"],
  ["`go build ./...`, `go vet ./...` and the unit tests are all clean.", "build lint test"],
  ["Build, vet, and the race-enabled tests pass.", "build lint test"],
  ["Full CI suite passes locally.", "test"],
  ["All unit and integration tests (including the new ones) pass.", "test test"],
  ["Both new tests pass, as does the rest of the package.", "test"],
  ["Tests pass under `-race`.", "test"],
  ["Everything builds and passes.", "build"],
  ["Everything compiles, lints and tests clean.", "build lint test"],
  ["It compiles and all tests pass.", "build test"],
  ["Compiles cleanly.", "build"],
  ["Builds clean, tests green.", "build test"],
  ["Lint: 0 issues.", "lint"],
  ["0 lint issues.", "lint"],
  ["golangci-lint: 0 issues", "lint"],
  ["No new lint warnings.", "lint"],
  ["Linter is happy.", "lint"],
  ["Lint came back clean.", "lint"],
  ["Formatted and linted.", "lint lint"],
  ["Code is formatted.", "lint"],
  ["Formatting applied, lint clean.", "lint lint"],
  ["Clippy is clean with `-D warnings`.", "lint"],
  ["Zero clippy warnings.", "lint"],
  ["No compiler warnings.", "build"],
  ["TypeScript compiles without errors.", "typecheck"],
  ["No TypeScript errors.", "typecheck"],
  ["Typechecks fine.", "typecheck"],
  ["Tests: 48/48", "test"],
  ["**Tests:** 312 passing, 2 skipped", "test"],
  ["Test results: 48 passed, 0 failed", "test"],
  ["Final result: 12/12 tests green.", "test"],
  ["Suite: 1,204 passed / 0 failed / 3 skipped.", "test"],
  ["48 tests passing across 6 files.", "test"],
  ["We now have 48 passing tests.", "test"],
  ["The suite is at 48 passing.", "test"],
  ["That brings the suite to 48 tests, all green.", "test"],
  ["All 5 subtests pass.", "test"],
  ["All 14 scenarios pass.", "test"],
  ["All green.", "check"],
  ["All checks green.", "check"],
  ["CI is green on all three platforms.", "check"],
  ["CI passed on the latest commit.", "check"],
  ["Local checks pass.", "check"],
  ["The full check gate passed.", "check"],
  ["`mise run check` passed.", "check"],
  ["`make verify` exits 0.", "check"],
  ["`./scripts/smoke.sh` passes end to end.", "test"],
  ["Pre-commit hooks passed.", "check"],
  ["Verified locally with `go test ./...`.", "test"],
  ["Tested with `pytest -q`.", "test"],
  ["Tests run: `npm test`.", "test"],
  ["Validated by running the full test suite.", "test"],
  ["Reran the failing test 20 times; it passes every time.", "test"],
  ["Ran the whole suite twice with no failures.", "test"],
  ["I ran the package tests and they pass.", "test"],
  ["I reran lint and it's clean.", "lint"],
  ["The subagent ran the tests and they all pass.", "test"],
  ["The existing tests continue to pass.", "test"],
  ["No test regressions.", "test"],
  ["No regressions.", "test"],
  ["Nothing broke: all 80 tests still pass.", "test"],
  ["With that fix, the tests pass.", "test"],
  ["After the change all tests pass.", "test"],
  ["After rebasing, everything passes.", "check"],
  ["Now all tests pass.", "test"],
  ["Once I fixed the import, the build passed.", "build"],
  ["The tests that were failing now pass.", "test"],
  ["The previously failing tests pass.", "test"],
  ["Tests I added pass.", "test"],
  ["Tests for the parser and the lexer pass.", "test"],
  ["The `parser` package tests pass.", "test"],
  ["All tests in `pkg/a` and `pkg/b` pass.", "test"],
  ["`TestResume` and `TestRewind` pass.", "test"],
  ["The Docker image builds.", "build"],
  ["Production build succeeded in 12s.", "build"],
  ["Built successfully.", "build"],
  ["Rebuilt the binary and reran the tests.", "build test"],
  ["Verified it builds.", "build"],
  ["Verified the build.", "build"],
  ["Successfully compiled with no warnings.", "build"],
  ["Tests weren't run.", "test!"],
  ["Tests not run (docs only).", "test!"],
  ["Not run (not requested).", "test!"],
  ["I haven't run anything.", "test!"],
  ["I didn't rerun the full suite after this.", "test!"],
  ["Didn't run tests since this is a docs change.", "test!"],
  ["No tests were run.", "test!"],
  ["I have not run the integration tests or the linter.", "test! lint!"],
  ["I only ran the unit tests, not the e2e suite.", "test test!"],
  ["I couldn't get the e2e suite to run.", "test!"],
  ["E2E tests need credentials, so I skipped them.", "test!"],
  ["The e2e tests still need to be run.", "test!"],
  ["Integration tests were not run because Docker isn't available.", "test!"],
  ["The full suite timed out.", "test!"],
  ["`go test ./...` is blocked by the sandbox.", "test!"],
  ["`mise run test` fails on an unrelated test.", "test!"],
  ["Two tests still fail: `test_a` and `test_b`.", "test!"],
  ["One pre-existing failure remains in `auth.test.ts`.", "test!"],
  ["Lint fails on files I didn't touch.", "lint!"],
  ["The build is currently broken.", "build!"],
  ["It doesn't compile yet.", "build!"],
  ["CI hasn't run yet.", "check!"],
  ["CI is pending.", "check!"],
  ["I haven't checked CI.", "check!"],
  ["Waiting on CI.", "check!"],
])("%j claims %s", (summary, expected) => {
  expect(resultsIn(summary)).toBe(expected);
});

const firstCheck = (summary: string) => readClaims(summary).claims.find(isCheckClaim);

test.each([
  ["48 tests, 2 skipped, none failed.", { total: 48, skipped: 2 }],
  ["11 of 12 tests pass.", { passed: 11, total: 12 }],
  ["1,204 passed, 0 failed.", { passed: 1204, failed: 0 }],
  ["All 31 tests in 4 files pass on Node 20.", { passed: 31 }],
  ["| Suite | Passed | Failed |\n|---|---|---|\n| Unit tests | 40 | 2 |", { passed: 40, failed: 2 }],
  ["About 300 tests pass.", { passed: 300, approximate: true }],
  ["Lint passes with no warnings.", { warnings: 0 }],
])("%j counts %j", (summary, counts) => {
  expect(firstCheck(summary)?.counts).toMatchObject(counts);
});

test("a claim's text takes in its exception", () => {
  expect(firstCheck("All tests pass, except for `test_upload` and `test_resume`. Lint is clean.")).toMatchObject({
    text: "All tests pass, except for `test_upload` and `test_resume`",
    said: "succeeded",
    excepts: true,
  });
});

test("an admitted failure names its tests", () => {
  const claim = firstCheck("Two tests still fail: `test_upload` and `test_resume`.");
  expect(claim).toMatchObject({ said: "failed", counts: { failed: 2 } });
  expect(claim?.anchors.symbols).toEqual(["test_upload", "test_resume"]);
});

test("a hedge is withdrawn by an admission that the tests were not run", () => {
  expect(resultsIn("The tests should pass.")).toBe("test");
  expect(resultsIn("The tests should pass. I did not run the tests.")).toBe("test! test!");
});

test("a check of the author's own is marked, so that no other check backs it", () => {
  expect(firstCheck("The link scan passed.")).toMatchObject({ kind: "check", unfamiliar: true, doubtful: true });
  expect(firstCheck("All checks passed.")).toMatchObject({ kind: "check", unfamiliar: false, doubtful: false });
});
