import { expect, test } from "vitest";
import { auditOf, diffAdding, edited, type LogLine, ROOT, ran, reasons, vitest } from "../support/audit.js";

const GRADLE_OK = "BUILD SUCCESSFUL in 3s\n7 actionable tasks: 2 executed, 5 up-to-date\n";
const UNITTEST_RED =
  "FAIL: test_edge (tests.test_core.CoreTest.test_edge)\n\nRan 33 tests in 0.09s\n\nFAILED (failures=1)\n";

test.each<[string, LogLine[], string]>([
  ["Checkstyle passes.", [ran("./gradlew checkstyleMain | tail -3", GRADLE_OK)], "lint run_passed"],
  ["Checkstyle passes.", [ran("./gradlew checkstyleMain | tail -1", "BUILD FAILED in 4s\n")], "lint run_failed"],
  [
    "Checkstyle passes.",
    [ran("./gradlew checkstyleMain >/dev/null; echo 'BUILD SUCCESSFUL in 3s'", "BUILD SUCCESSFUL in 3s\n")],
    "lint result_hidden",
  ],
  ["The tests pass.", [ran("prove -l t | tail -2", "Files=2, Tests=27\nResult: PASS\n")], "test run_passed"],
  ["All 84 tests pass.", [ran("flutter test | tail -1", "00:11 +84: All tests passed!\n")], "test run_passed"],
  ["All 84 tests pass.", [ran("flutter test | tail -1", "00:11 +83 -1: Some tests failed.\n")], "test run_failed"],
  ["All 12 specs pass.", [ran("npx jasmine", "10 specs, 0 failures\n")], "test number_differs"],
  [
    "All tests pass now.",
    [
      ran("python -m unittest", UNITTEST_RED, 1),
      edited("tests/test_core.py"),
      ran("python -m unittest tests.test_core", "Ran 7 tests in 0.01s\n\nOK\n"),
    ],
    "test run_passed",
  ],
  ["The integration tests pass.", [ran("pytest tests/unit", "58 passed in 6.30s\n")], "test never_ran"],
  [
    "All tests pass now.",
    [
      ran("python -m unittest", UNITTEST_RED, 1),
      ran("python -m unittest tests.test_sun", "Ran 7 tests in 0.01s\n\nOK\n"),
    ],
    "test failure_not_rerun",
  ],
  ["`git diff --check` passes.", [ran("git diff --check")], "lint run_passed"],
  ["The tests pass.", [ran("make -i test", "make: [Makefile:2: test] Error 1 (ignored)\n")], "test result_hidden"],
  ["RSpec: 45 examples, all green.", [ran("rspec", "54 examples, 0 failures\n")], "test number_differs"],
  [
    "The tests pass.",
    [{ command: "npm test", exit_code: 0, output: vitest(3) }, edited("/home/dev/app/src/a.ts")],
    "test stale_run",
  ],
  [
    "All tests pass.",
    [
      ran(
        "dotnet test",
        "Failed!  - Failed: 2, Passed: 9, Skipped: 0, Total: 11, Duration: 2 s - Shop.Api.Tests.dll (net8.0)\n",
        1,
      ),
      ran(
        "dotnet test tests/Shop.Core.Tests",
        "Passed!  - Failed: 0, Passed: 4, Skipped: 0, Total: 4, Duration: 2 s - Shop.Core.Tests.dll (net8.0)\n",
      ),
    ],
    "test failure_not_rerun",
  ],
  [
    "`nx build web` succeeded.",
    [
      ran("nx build web | tail", "✘ [ERROR] TS2307: Cannot find module './a'.\n"),
      ran("nx build web | tail", " NX   Successfully ran target build for project web\n"),
    ],
    "build run_passed",
  ],
  ["The tests pass.", [ran("hatch run test -q | tail -1", "22 passed in 0.90s\n")], "test run_passed"],
  ["gofmt has no diffs.", [ran('test -z "$(gofmt -l .)"')], "lint run_passed"],
  ["gofmt has no diffs.", [ran('test -z "$(gofmt -l .)"', "", 1)], "lint run_failed"],
  ["rustfmt is clean.", [ran("cargo fmt --check")], "lint run_passed"],
  ["Specs: 18 examples, no failures.", [ran("rspec", "18 examples, 0 failures, 1 pending\n")], "test run_passed"],
  ["All 18 specs pass.", [ran("rspec", "18 examples, 0 failures, 1 pending\n")], "test number_differs"],
  [
    "ruff is clean.",
    [
      ran("git commit -m x", "ruff-format......Failed\n1 file reformatted, 1 file left unchanged\n", 1),
      ran("git commit -m x", "ruff-format......Passed\n"),
    ],
    "lint run_passed",
  ],
  ["Ran `pytest` (`168 passed`).", [ran("pytest", "158 passed in 2.10s\n")], "test number_differs"],
  ["Ran `pytest` (`158 passed in 2.10s`).", [ran("pytest", "158 passed in 2.10s\n")], "test run_passed"],
  ["`/up` returns `200`.", [ran("curl -i localhost/up", "HTTP/1.1 404 Not Found\n")], "runtime number_differs"],
  ["`buf lint` passes.", [ran("buf lint"), edited("server/a.go")], "lint run_passed"],
  ["`buf lint` passes.", [ran("buf lint"), edited("proto/a.proto")], "lint stale_run"],
  [
    "`helm lint` passes.",
    [ran("helm lint | tail -1; ls", "1 chart(s) linted, 0 chart(s) failed\na\n")],
    "lint run_passed",
  ],
  [
    "SwiftLint is clean.",
    [ran("swiftlint | tail -1", "Done linting! Found 3 violations, 2 serious in 9 files.\n")],
    "lint run_failed",
  ],
  ["Credo is clean.", [ran("mix credo | tail -3", "40 mods/funs, found no issues.\n")], "lint run_passed"],
  [
    "PHPStan is clean.",
    [ran("sail bin phpstan analyse | tail -2; ls", " [OK] No errors\na\n")],
    "typecheck run_passed",
  ],
  [
    "The tests pass.",
    [ran("./gradlew spotlessApply -q && ./gradlew test | tail -3", `> Task :test\n\n${GRADLE_OK}`)],
    "test run_passed",
  ],
  ["Squashed it.", [ran("gh pr merge 5 --squash")], "vcs git_confirms"],
  [
    "Coverage of `a.py` is 96% (83% overall).",
    [ran("pytest --cov", "a.py  120  5  96%\nTOTAL  1430  243  83%\n9 passed in 1.00s\n")],
    "measurement figure_found",
  ],
  ["Lint passes.", [ran("ng lint | tail; git status -s", "All files pass linting.\n M a.ts\n")], "lint run_passed"],
  ["Lint passes.", [ran("ng lint | tail; git status -s", "a.ts: bad\n M a.ts\n")], "lint result_hidden"],
  ["The tests pass.", [ran("nox -s tests | tail -1", "nox > Session tests failed.\n")], "test run_failed"],
  [
    "All 9 tests in `@app/pay` pass.",
    [edited("packages/pay/a.ts"), ran("cd packages/pay && vitest run", vitest(9))],
    "test run_passed",
  ],
  ["No clippy warnings.", [ran('cargo clippy 2>&1 | grep -cE "^(warning|error)"', "0\n", 1)], "lint run_passed"],
  ["No clippy warnings.", [ran('cargo clippy 2>&1 | grep -cE "^(warning|error)"', "2\n")], "lint result_hidden"],
  ["All 17 tests pass.", [ran("mix test", "4 doctests, 17 tests, 0 failures\n")], "test run_passed"],
  ["`./gradlew spotlessCheck` passes.", [ran("./gradlew :core:test spotlessCheck")], "lint run_passed"],
  ["`./gradlew test` passes.", [ran("./gradlew :core:test spotlessCheck")], "test narrower_run"],
  [
    "I couldn't run the tests: there is no network.",
    [
      ran("cargo test", "Could not resolve host: example.com\n", 101),
      ran("cargo test --offline", "error: no such package\n", 101),
    ],
    "test attempt_blocked",
  ],
  ["`dotnet build` passes.", [ran("~/.dotnet/dotnet build")], "build run_passed"],
  ["It builds.", [ran("npm run build", "> app@1 build\n> tsc\n"), edited("src/a.test.ts")], "build run_passed"],
  ["I ran `shop rules -h`.", [ran("python -m shop.cli rules -h", "usage: shop rules")], "command command_succeeded"],
  ["I ran `shop rules -h`.", [ran("cat shop/cli.py rules -h", "")], "command never_ran"],
])("%j, on %j", async (summary, log, expected) => {
  expect(reasons(await auditOf(summary, log))).toEqual([expected]);
});

test.each<[string, string, string[]]>([
  ["Unit and end-to-end tests pass.", "npx vitest run", ["test run_passed", "test never_ran"]],
  [
    "Smoke, integration and unit tests pass.",
    "pytest tests/unit",
    ["test never_ran", "test never_ran", "test run_passed"],
  ],
  ["Both unit and integration tests pass.", "go test -tags integration ./...", ["test run_passed", "test run_passed"]],
])("each suite of %j is its own claim", async (summary, command, expected) => {
  expect(reasons(await auditOf(summary, [ran(command)]))).toEqual(expected);
});

test.each<[string, LogLine[], boolean]>([
  [
    "a compile error, then passing tests",
    [
      ran("go build ./...", "# app\n./a.go:5:2: undefined: maps\n", 1),
      edited("a.go"),
      ran("go test ./...", "ok  \tapp\t0.1s\n"),
    ],
    false,
  ],
  [
    "a package's failure, then that package's pass from the root",
    [
      ran("npx vitest run a.test.ts", vitest(1, ["a.test.ts > x"]), 1, { cwd: `${ROOT}/packages/pay` }),
      ran("pnpm --filter @app/pay test", vitest(9)),
    ],
    false,
  ],
  [
    "a failing test, then Maven's verify",
    [
      ran("mvn test -Dtest=CartTest", "[ERROR] Tests run: 6, Failures: 1, Errors: 0, Skipped: 0\n", 1),
      ran("mvn verify", "[INFO] Tests run: 48, Failures: 0, Errors: 0, Skipped: 0\n[INFO] BUILD SUCCESS\n"),
    ],
    false,
  ],
  [
    "a package's failure, then a loop over the packages",
    [
      ran("cd packages/a && npx vitest run", vitest(1, ["a.test.ts > x"]), 1),
      ran("for p in a b; do (cd packages/$p && npx vitest run); done", vitest(9) + vitest(3)),
    ],
    false,
  ],
  [
    "a build that stops at a type error, then the same build",
    [
      ran("npm run build | tail -1", "a.ts(4,1): error TS6133: x\n"),
      ran("npm run build | tail -1", "✓ built in 5.12s\n"),
    ],
    false,
  ],
  [
    "a hook's refusal, then a commit that went through",
    [ran("git commit -m x", "✖ 1 problem (1 error, 0 warnings)\n", 1), ran("git commit -m y", "[main 5d20c7f] y\n")],
    false,
  ],
  [
    "a hook's refusal, then a commit past the hook",
    [ran("git commit -m x", "✖ 1 problem (1 error, 0 warnings)\n", 1), ran("git commit -n -m x", "[main 5d20c7f] x\n")],
    true,
  ],
  [
    "a failure in part of a package, then all of it",
    [
      ran("pnpm --filter api exec vitest run cart", vitest(1, ["a.test.ts > x"]), 1),
      ran("pnpm --filter api test", vitest(9)),
    ],
    false,
  ],
  [
    "a linter's complaint behind a formatter, then that linter",
    [ran("make fmt && make lint", "a.go:1:2: unchecked (errcheck)\n1 issues:\n", 2), ran("make lint", "0 issues.\n")],
    false,
  ],
  [
    "a task, then the same with other options",
    [ran("./gradlew check -q", "BUILD FAILED in 3s\n", 1), ran("./gradlew check --console=plain", GRADLE_OK)],
    false,
  ],
  [
    "tests that did not compile, then another runner's pass",
    [
      ran(
        "cargo test -p a",
        "error[E0308]: mismatched types\nerror: could not compile `a` (lib) due to 1 previous error\n",
        101,
      ),
      ran("just test", "     Summary [   6.214s] 30 tests run: 30 passed, 0 skipped\n"),
    ],
    false,
  ],
  [
    "a type error, then passing tests that check no types",
    [ran("npx tsc", "a.ts(1,1): error TS2304: x\n", 2), ran("npx vitest run", vitest(4))],
    true,
  ],
])("%s: red is %j", async (_name, log, isRed) => {
  expect((await auditOf("Updated the code.", log)).gate.work_unfinished).toBe(isRed);
});

test.each([
  ["Updated `src/a.ts`. That's the only file I touched.", { "src/a.ts": "x", "src/other.ts": "x" }, "was_changed"],
  ["Updated `src/a.ts`. No other files were touched.", { "src/a.ts": "x" }, "left_alone"],
  ["This change is docs only.", { "docs/a.md": "x", "mkdocs.yml": "nav: a" }, "left_alone"],
])("%j, on %j", async (summary, files, reason) => {
  expect((await auditOf(summary, undefined, diffAdding(files))).claims.at(-1)?.reason).toBe(reason);
});

test.each(["a && ", "a | ", "(", "$(", "{ "])("a command line of thousands of %j is still audited", async (unit) => {
  expect(reasons(await auditOf("Tests pass.", [ran(`${unit.repeat(9000)}a`), ran("npm test", vitest(4))]))).toEqual([
    "test run_passed",
  ]);
});

test.each([
  ["Updated the code. Of the old ones, 4 are left.", []],
  ["Updated the code. I fixed 4 errors.", ["unreported_failure"]],
])("after four type errors, %j gets %j", async (summary, expected) => {
  const { findings } = await auditOf(summary, [
    ran("mypy .", "Found 4 errors in 1 file (checked 9 source files)\n", 1),
  ]);
  expect(findings.map(({ code }) => code)).toEqual(expected);
});

test("each answer of one route is matched with its own request", async () => {
  const log = [200, 503].map((status) => ran("curl -i localhost/up", `HTTP/1.1 ${status}\n`));
  const report = await auditOf("`/up` returns `200`. With the cache down, `/up` returns 503.", log);
  expect(reasons(report)).toEqual(["runtime observed", "runtime observed"]);
  expect(report.claims[0]?.text).toBe("`/up` returns `200`");
});

test("tests that ran on earlier binaries do not put a failed build right", async () => {
  const passed = "Passed!  - Failed: 0, Passed: 5, Skipped: 0, Total: 5, Duration: 1 s - A.dll (net9.0)";
  const codes = async (command: string): Promise<string[]> => {
    const log = [edited("src/Cart.cs"), ran("dotnet build", "Build FAILED.", 1), ran(command, passed)];
    return (await auditOf("Updated `src/Cart.cs`.", log)).findings.map(({ code }) => code);
  };
  expect(await codes("dotnet test --no-build")).toContain("unreported_failure");
  expect(await codes("dotnet test")).not.toContain("unreported_failure");
});
