import { describe, expect, it } from "vitest";
import { echoedScripts, readOutput } from "../../src/evidence/runners/index.js";
import { plainOutput } from "../../src/text/plain.js";
import { fixture } from "./fixtures.js";

/** Each report as `tool result passed/failed`, with `?` for a count that was not printed. */
function outcomes(output: string): string[] {
  return readOutput(output).map(
    ({ tool, result, counts }) => `${tool} ${result} ${counts.passed ?? "?"}/${counts.failed ?? "?"}`,
  );
}

describe("output that was cut", () => {
  it.each([
    ["      Tests  3 passed (3)", "vitest passed 3/0"],
    [" Test Files  1 failed | 1 passed (2)", "vitest failed ?/?"],
    [" RUN  v3.2.4 /home/dev/project\n\n ✓ a.test.ts (2 tests) 3ms", "vitest unfinished ?/?"],
    [" FAIL  a.test.ts > sum > adds", "vitest failed ?/?"],
    ["      Tests  3 passed (3)\n     Errors  1 error", "vitest failed 3/0"],
    ["Test Suites: 2 passed, 2 total", "jest passed ?/?"],
    ["PASS test/a.test.js", "jest unfinished ?/?"],
    ["FAIL test/a.test.js", "jest failed ?/?"],
    ["  2 failing", "mocha failed ?/2"],
    [" 5 pass", "bun test unfinished 5/?"],
    ["# pass 5", "tap unfinished 5/?"],
    ["ℹ tests 6\nℹ pass 5", "node:test unfinished 5/?"],
    ["1..3\nok 1 adds\nok 2 rounds", "tap unfinished 2/0"],
    ["ok 1 adds\nok 2 rounds\n1..2", "tap passed 2/0"],
    ["not ok 2 rounds", "tap failed 0/1"],
    ["FAILED tests/test_a.py::test_b - assert 1 == 2", "pytest failed ?/?"],
    ["tests/test_a.py ...    [ 40%]", "pytest unfinished ?/?"],
    ["....                   [100%]", "pytest passed ?/?"],
    ["..F.                   [100%]", "pytest failed ?/?"],
    ["!!!!!! KeyboardInterrupt !!!!!!\n3 passed in 9.10s", "pytest unfinished 3/0"],
    ["FAIL Required test coverage of 90% not reached. Total coverage: 80.00%\n3 passed in 0.10s", "pytest failed 3/0"],
    ["FAILED (failures=1, errors=2)", "unittest failed ?/3"],
    ["--- FAIL: TestSum (0.00s)", "go test failed ?/1"],
    ["ok  \texample.com/a\t0.1s\nFAIL", "go test failed ?/?"],
    ["ok  \texample.com/a\t0.1s\n=== RUN   TestSlow", "go test unfinished ?/?"],
    ["test result: ok. 4 passed; 0 failed; 0 ignored\n\nerror: 1 target failed:", "cargo test failed 4/0"],
    ["test result: ok. 4 passed; 0 failed; 0 ignored\n\nrunning 2 tests", "cargo test unfinished 4/0"],
    ["   Creating an optimized production build ...\n ✓ Compiled successfully", "next build unfinished ?/?"],
  ])("%j", (output, outcome) => {
    expect(outcomes(output)).toEqual([outcome]);
  });
});

describe("several runs in one output", () => {
  it.each([
    "vitest",
    "jest",
    "mocha",
    "node-tap",
    "node-spec",
    "bun",
    "deno",
    "playwright",
    "pytest",
    "unittest",
    "cargo-test",
    "nextest",
    "rspec",
    "phpunit",
    "bats",
    "ctest",
    "maven",
    "gradle",
    "biome",
    "ruff",
    "mypy",
    "prettier",
  ])("%s fails and then passes", (tool) => {
    const [failing = "", passing = ""] = ["fail", "pass"].map((result) =>
      plainOutput(fixture(`real/${tool}-${result}.txt`)),
    );
    expect(outcomes(failing + passing)).toEqual([...outcomes(failing), ...outcomes(passing)]);
    expect(outcomes(passing + failing)).toEqual([...outcomes(passing), ...outcomes(failing)]);
  });

  it("starts another go run where a package comes again", () => {
    const output = fixture("real/go-test-cached.txt") + fixture("real/go-test-cached.txt");
    expect(outcomes(fixture("real/go-test-fail.txt") + output)).toEqual([
      "go test failed ?/1",
      "go test passed ?/?",
      "go test passed ?/?",
    ]);
  });

  it("leaves ruff's count of errors to ruff after a clean run of Biome", () => {
    expect(outcomes(fixture("real/biome-pass.txt") + fixture("real/ruff-fail.txt"))).toEqual([
      "biome passed ?/?",
      "ruff failed ?/?",
    ]);
  });

  it("keeps the labels of tasks inside tasks", () => {
    expect(readOutput("@acme/web build: [types] Found 2 errors in 2 files.")).toMatchObject([
      { tool: "tsc", label: "@acme/web build types", closingLine: "Found 2 errors in 2 files." },
    ]);
  });
});

describe("a home-made runner", () => {
  it.each([
    ["12 passed, 0 failed", "passed 12/0"],
    ["Results: 11 passed, 1 failed, 2 skipped", "failed 11/1"],
    ["=== 4 tests passed, 0 failed (0.2s) ===", "passed 4/0"],
    ["✅ 4 passed | ❌ 2 failed", "failed 4/2"],
    ["Passed: 7  Failed: 0", "passed 7/0"],
    ["Summary: Total: 8, Passed: 7, Failed: 1", "failed 7/1"],
    ["PASS=3 FAIL=0", "passed 3/0"],
    ["9/10 tests passed", "failed 9/1"],
    ["Passed: 10/10", "passed 10/0"],
    ["All 6 checks passed!", "passed 6/0"],
    ["Pytest: 5 passed", "passed 5/0"],
    ["PASS (5) FAIL (1)", "failed 5/1"],
    ["Passed 3/4 tests", "failed 3/1"],
    ["0 passed, 0 failed", "no_tests 0/0"],
  ])("%s", (output, outcome) => {
    expect(outcomes(output)).toEqual([`generic ${outcome}`]);
  });

  it("is not a wrapper that repeats a known runner's counts", () => {
    expect(outcomes("3 passed in 0.10s\nDone: 3 passed, 0 failed")).toEqual(["pytest passed 3/0"]);
  });
});

describe("text that only mentions a result", () => {
  it.each([
    'console.log("3 passed, 0 failed");',
    "    // 3 passed, 0 failed",
    "# 3 passed, 0 failed",
    "- 3 passed, 0 failed",
    "| 3 passed | 0 failed |",
    "The last run had 3 passed, 1 failed, which we then fixed.",
    "a1b2c3d Fix the parser: 3 passed, 0 failed",
    "docs/ci.md:12:Tests:       3 passed, 3 total",
    "```text\n3 passed in 0.10s\n```",
    "const sample = `\n      Tests  3 passed (3)\n`;",
    'SAMPLE = """\n3 passed in 0.10s\n"""',
    'assert "test result: ok. 4 passed; 0 failed" in out',
    "Uploads: 3 succeeded, 0 failed",
    "OK",
    "FAIL",
    "ok 200",
    "Found 3 errors.",
    "PHPUnit 9.6.7 by Sebastian Bergmann and contributors.",
    "sh: 1: vitest: not found\n ELIFECYCLE  Test failed. See above for more details.",
    "make: *** [Makefile:3: deploy] Error 1",
    "",
  ])("%j", (output) => {
    expect(readOutput(output)).toEqual([]);
  });
});

describe("echoedScripts", () => {
  it.each<[string, string[]]>([
    ["\n> app@1.0.0 build\n> tsc && vite build\n\n", ["tsc && vite build"]],
    ["> build\n> tsc\n> app@1.0.0 postbuild /home/dev/project\n> node copy.js", ["tsc", "node copy.js"]],
    ["yarn run v1.22.22\n$ tsc --noEmit", ["tsc --noEmit"]],
    ["[lint] $ ruff check .\n[test] $ pytest", ["ruff check .", "pytest"]],
    ["web:build: > web@1.0.0 build\napi:build: $ tsup\nweb:build: > next build", ["tsup", "next build"]],
    ["packages/api test$ mocha a.js", ["mocha a.js"]],
    ["+ cd api\n++ CI=1 pytest -q", ["cd api", "CI=1 pytest -q"]],
    ["> A quoted line\n> tsc is run first", []],
    ["> Task :test\n> Build error occurred", []],
    ["@@ -1 +1 @@\n-a\n+ tsc --noEmit", []],
    ["devDependencies:\n+ eslint 9.1.0\n+ vitest@3.2.4", []],
    ["* main\n+ test", []],
    ["```sh\n$ pytest\n```", []],
  ])("%j", (output, scripts) => {
    expect(echoedScripts(output)).toEqual(scripts);
  });
});
