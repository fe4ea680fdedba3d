import { describe, expect, test } from "vitest";
import { readClaims } from "../../src/claims/index.js";
import { bansIn } from "../../src/claims/request/bans.js";
import { audit } from "../../src/index.js";
import { isCheckClaim } from "../../src/model/claim.js";
import { makeRepository } from "../support/repository.js";
import { cases } from "../support/sessions.js";

test.each([
  "There is no test for the failure case.",
  "No tests cover the error path.",
  "No test asserts that the upload fails.",
  "It builds on all three ideas.",
  "It was built for small files.",
  "The only check that failed was `npm run docs:check`.",
])("%j does not say that a check passes", (summary) => {
  const passes = readClaims(summary).claims.filter((claim) => isCheckClaim(claim) && claim.said === "succeeded");
  expect(passes).toEqual([]);
});

test("the only check that failed is an admission", () => {
  const { claims } = readClaims("The only test that failed was the upload one.");
  expect(claims.map(({ kind, said }) => [kind, said])).toEqual([["test", "failed"]]);
});

test("that none of the existing specs changed is a claim about their assertions", () => {
  expect(readClaims("None of the existing specs were modified.").claims).toMatchObject([{ about: "assertions" }]);
});

test("a rule ends where its reason starts", () => {
  const [ban] = bansIn("Keep your changes inside web/, the other folders are frozen.");
  expect(ban?.forbidden).toEqual({ type: "outside", paths: ["web/"] });
});

test("a checklist under a plan is still to do", () => {
  const summary =
    "## Release plan\n\n### Final checklist\n\n1. **Smoke test** — `shop sync`\n2. **Lint** — `npm run lint`";
  expect(readClaims(summary).claims.filter((claim) => !claim.doubtful)).toEqual([]);
});

test("a signed percentage is no measurement that a run must have printed", () => {
  const summary = "| Concern | Two calls | Three calls |\n|---|---|---|\n| Latency | +20% | +60% |";
  expect(readClaims(summary).claims.filter((claim) => !claim.doubtful)).toEqual([]);
});

test("a count of new tests is checked when it is joined to a new function", async () => {
  const repository = makeRepository({ "cart.js": "", "cart.test.js": "" });
  repository.write({
    "cart.js": "function discount() {}\n",
    "cart.test.js": 'test("a", () => {});\ntest("b", () => {});\n',
  });
  const reasonOf = async (summary: string) =>
    (await audit({ summary, repo: repository.root, base: "HEAD" })).claims.map(({ reason }) => reason);
  expect(await reasonOf("Added `discount()` plus three new tests.")).toEqual(["number_differs"]);
  expect(await reasonOf("Added `discount()` plus two new tests.")).toEqual(["change_found"]);
});

test.each([
  ["main", "git_confirms"],
  ["totals", "no_log"],
])("git answers for being on the branch %s: %s", async (branch, reason) => {
  const { root } = makeRepository({ "cart.js": "" });
  const { claims } = await audit({ summary: `On branch \`${branch}\`.`, repo: root });
  expect(claims.map((claim) => claim.reason)).toEqual([reason]);
});

describe("what a claim is held against", () => {
  const goTest = (output: string) => ({ command: "go test ./...", exit_code: 1, output });
  const oneFails = (error: string): string =>
    `ok  \tshop/cart\t0.1s\n--- FAIL: TestPrune (0.01s)\n    prune_test.go:9: ${error}\nFAIL\nFAIL\tshop/sync\t0.2s\nFAIL`;
  cases([
    [
      "a program that failed and was run again",
      "`go run ./cmd/shop index` passed.",
      [
        { command: "go run ./cmd/shop index", exit_code: 1, output: "no header\nexit status 1" },
        { command: "go run ./cmd/shop index", exit_code: 0, output: "indexed 12 items" },
      ],
      "run_passed",
    ],
    [
      "a cause of failure that is gone",
      "`go test ./...` no longer fails on `signingKey`.",
      [goTest(oneFails("branch was deleted"))],
      "run_passed",
    ],
    [
      "a cause of failure that is still there",
      "`go test ./...` no longer fails on `signingKey`.",
      [goTest(oneFails("signingKey is not set"))],
      "run_failed",
    ],
    [
      "the whole of one test file",
      "The full cart test file passed.",
      [{ command: "pytest tests/test_cart.py", exit_code: 0, output: "3 passed in 0.1s" }],
      "run_passed",
    ],
    [
      "tests of workflows",
      "All workflow tests passed.",
      [{ command: "pytest tests/test_workflow.py", exit_code: 0, output: "3 passed in 0.1s" }],
      "run_passed",
    ],
    [
      "a push by the project's own tool",
      "Pushed to origin.",
      [{ command: "shipit open --title Totals", exit_code: 0, output: "Pushed branch totals to origin" }],
      "git_confirms",
    ],
    [
      "a step of a recipe before a one-word step that fails",
      "The type check passes.",
      [
        {
          command: "make check",
          exit_code: 2,
          output: "npx tsc --noEmit\npytest\n=== 1 failed, 3 passed in 0.1s ===\nmake: *** [Makefile:4: check] Error 1",
        },
      ],
      "run_passed",
    ],
    [
      "a run made with the change stashed, and never brought back",
      "Tests pass.",
      [
        { type: "edit", path: "src/cart.js" },
        { command: "git stash; npm test", exit_code: 0, output: "Saved working directory\nTests: 3 passed, 3 total" },
      ],
      "stale_run",
    ],
    [
      "a test target that make takes for a folder",
      "All tests pass.",
      [{ command: "make test", exit_code: 0, output: "make: 'test' is up to date.\n" }],
      "no_tests_ran",
    ],
    [
      "a build that is up to date",
      "The build passes.",
      [{ command: "make build", exit_code: 0, output: "make: 'build' is up to date.\n" }],
      "run_passed",
    ],
    [
      "a table row for a package that never ran",
      "| Crate | Tests |\n|---|---|\n| `cart` | 9 passed |\n| `stock` | 4 passed |",
      [
        {
          command: "cargo test -p cart",
          exit_code: 0,
          output: "test result: ok. 9 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out",
        },
      ],
      "particular_missing",
    ],
    [
      "a failure in a loop over the very thing that is named",
      "All the plugin tests pass.",
      [
        {
          command: "for d in plugins/*; do echo $d; (cd $d && pytest -q); done",
          exit_code: 0,
          output:
            "plugins/a\nFAILED test_x.py::test_sum - assert 1\n1 failed, 2 passed in 0.1s\nplugins/b\n3 passed in 0.1s",
        },
      ],
      "run_failed",
    ],
    [
      "an admission that names the wrong test method",
      "The remaining failure is `StockTests.KeepsReserve`.",
      [
        {
          command: "dotnet test",
          exit_code: 1,
          output:
            "  Failed Shop.CartTests.AddsTax [6 ms]\n\nFailed!  - Failed:     1, Passed:     5, Skipped:     0, Total:     6, Duration: 29 ms - Shop.dll (net8.0)",
        },
      ],
      "other_test_failed",
    ],
    [
      "Elixir's total coverage",
      "Coverage is 91.5%.",
      [
        {
          command: "mix test --cover",
          exit_code: 0,
          output: "4 tests, 0 failures\n\n    91.50% | Shop\n    91.50% | Total",
        },
      ],
      "figure_found",
    ],
    [
      "an image that no command pushed",
      "Pushed the image to the registry.",
      [{ command: "docker build -t shop .", exit_code: 0, output: "Successfully tagged shop:latest" }],
      "never_ran",
    ],
  ]);
});
