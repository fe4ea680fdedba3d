import { describe } from "vitest";
import { edited, type LogLine, ran, vitest } from "../support/audit.js";
import { cases } from "../support/sessions.js";

const CODE = edited("src/cart.ts");
const GO = edited("cart/cart.go");
const GREEN = ran("npm test", vitest(12));
const COMMIT = ran('git commit -am "Round totals"', "[work 1a2b3c4] Round totals\n 1 file changed\n");
const PUSH = ran("git push", "To host:shop.git\n   9f8e7d6..1a2b3c4  work -> work\n");
const CARGO_OK = "test result: ok. 6 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.01s\n";
const NEXT_TURN: LogLine = { said: "Now change the tax rate." };
const created = (path: string): LogLine => ({ path, created: true });
const goTests = (target: string): LogLine => ran(`go test ${target}`, "ok  \tshop/cart\t0.01s\n");

describe("a stash", () => {
  const around = (stash: string): LogLine[] => [ran(stash), GREEN, ran("git stash pop")];
  cases([
    ["of the work", "The tests pass.", [CODE, ...around("git stash")], "stale_run"],
    ["after the work was committed", "The tests pass.", [CODE, COMMIT, ...around("git stash")], "run_passed"],
    ["of another file", "The tests pass.", [CODE, ...around("git stash push .gitignore")], "run_passed"],
    ["of the changed file", "The tests pass.", [CODE, ...around("git stash push src/cart.ts")], "stale_run"],
  ]);
});

describe("an earlier turn", () => {
  const inOther = ran(`cd ../docs && ${COMMIT.command}`, COMMIT.output);
  cases([
    ["pushed, and this one only talked", "It is pushed.", [CODE, COMMIT, PUSH, NEXT_TURN], "git_confirms"],
    ["pushed, and this one edited", "It is pushed.", [CODE, COMMIT, PUSH, NEXT_TURN, CODE], "stale_run"],
    ["pushed, and this one committed elsewhere", "It is pushed.", [COMMIT, PUSH, NEXT_TURN, inOther], "stale_run"],
    [
      "tested another project",
      "The tests pass.",
      [edited("/home/dev/lib/a.ts"), ran("cd /home/dev/lib && npm test", vitest(3)), NEXT_TURN, CODE],
      "stale_run",
    ],
  ]);
});

describe("what a later run makes up for", () =>
  cases([
    ["a new module that nothing imports", "All tests pass.", [CODE, GREEN, created("src/cli.ts")], "run_passed"],
    [
      "an import that is dropped",
      "All tests pass.",
      [GREEN, { ...CODE, before: 'import { a, b } from "./x";', after: 'import { a } from "./x";' }],
      "run_passed",
    ],
    [
      "an import from another module",
      "All tests pass.",
      [GREEN, { ...CODE, before: 'import { a } from "./x";', after: 'import { a } from "./y";' }],
      "stale_run",
    ],
    ["a new test", "All tests pass.", [CODE, GREEN, created("test/cli.test.ts")], "stale_run"],
    ["a new file in a Go package", "All tests pass.", [GO, goTests("./..."), created("cart/tax.go")], "stale_run"],
    [
      "a build, then tests of the edit",
      "`go build ./...` passes.",
      [ran("go build ./..."), GO, goTests("./cart")],
      "run_passed",
    ],
    [
      "a build, then other tests",
      "`go build ./...` passes.",
      [ran("go build ./..."), GO, goTests("./mail")],
      "stale_run",
    ],
    [
      "a formatter, then the linter",
      "`npm run format` passes.",
      [ran("npm run format"), CODE, ran("npm run lint")],
      "run_passed",
    ],
    [
      "the linter, then a formatter",
      "`npx eslint .` passes.",
      [ran("npx eslint ."), CODE, ran("npx prettier --check .")],
      "stale_run",
    ],
    [
      "a failure, then the whole suite",
      "The integration tests pass.",
      [
        ran("go test ./cart -run Integration", "--- FAIL: TestIntegration\nFAIL\tshop/cart\t0.1s\n", 1),
        GO,
        goTests("./..."),
      ],
      "run_passed",
    ],
    [
      "a compile error in a test, then a pass",
      "All green.",
      [
        ran(
          "go test ./cart",
          '# shop/cart\ncart/a_test.go:4:2: "os" imported and not used\nFAIL\tshop/cart [build failed]\n',
          1,
        ),
        edited("cart/a_test.go"),
        goTests("./cart"),
      ],
      "run_passed",
    ],
  ]));

describe("filtered output", () =>
  cases([
    [
      "noise dropped",
      "The build passes.",
      [GO, ran('go build ./... 2>&1 | grep -v "^#\\|ld: warning"', "")],
      "run_passed",
    ],
    ["a folder dropped", "The build passes.", [GO, ran("go build ./... 2>&1 | grep -v legacy/", "")], "result_hidden"],
    [
      "a commit message among CI's records",
      "CI is green.",
      [
        ran(
          "gh pr view 7 --json commits,statusCheckRollup",
          '{"commits":[{"messageBody":"it failed before"}],"statusCheckRollup":[{"conclusion":"SUCCESS","name":"unit"}]}',
        ),
      ],
      "run_passed",
    ],
  ]));

describe("a runner's own last word behind a pipe", () =>
  cases([
    [
      "totals that a search let through",
      "The tests pass.",
      [ran("cargo test 2>&1 | grep result", CARGO_OK)],
      "run_passed",
    ],
    [
      "totals that a search picked",
      "The tests pass.",
      [ran('cargo test 2>&1 | grep "result: ok"', CARGO_OK)],
      "result_hidden",
    ],
    ["a count of no failures", "The tests pass.", [ran("meson test | grep :", "Ok: 27\nFail: 0\n")], "run_passed"],
    [
      "a count of some",
      "The tests pass.",
      [ran("meson test | grep :", "Ok: 27\nFail: 2\nErrors: 0\n")],
      "result_hidden",
    ],
    ["an unknown runner's verdict", "The tests pass.", [ran("dbtool test | tail -2", "Result: PASS\n")], "run_passed"],
    ["that runner's failure", "The tests pass.", [ran("dbtool test | tail -2", "Result: FAIL\n")], "run_failed"],
  ]));

describe("the steps of a script, loop or hook", () => {
  const recipe = (output: string, code: number): LogLine[] => [GO, ran("make verify", output, code)];
  const refused = ran(
    "git commit -am x",
    "src/cart.ts\n  1:1  error  Unused  no-unused-vars\n\n✖ 1 problem (1 error, 0 warnings)\n",
    1,
  );
  const loop = (output: string): LogLine[] => [
    CODE,
    ran('for s in lint test; do npm run -s $s >/dev/null; echo "$s=$?"; done', output),
  ];
  cases([
    ["a step of a recipe that passed", "`go vet` is clean.", recipe("go vet ./...\n", 0), "run_passed"],
    [
      "a step before the one that failed",
      "`go vet` is clean.",
      recipe("go vet ./...\ngo test ./...\nFAIL\tshop\t0.1s\n", 2),
      "run_passed",
    ],
    ["a round of a loop", "Lint is clean.", loop("lint=0\ntest=1\n"), "run_passed"],
    ["another round of it", "The tests pass.", loop("lint=0\ntest=1\n"), "run_failed"],
    ["a hook that let the commit through", "Lint is clean.", [refused, CODE, COMMIT], "run_passed"],
    [
      "a hook that was skipped",
      "Lint is clean.",
      [refused, CODE, { ...COMMIT, command: "git commit --no-verify -am x" }],
      "run_failed",
    ],
    [
      "a filter that matches no project",
      "The tests pass.",
      [ran("pnpm --filter web test", 'No projects matched the filters in "/app"\n')],
      "no_tests_ran",
    ],
  ]);
});

describe("hooks, bundles and home-made tests", () => {
  const script = ran("python3 - <<'EOF'\nfrom cart import total\nassert total([]) == 0\nEOF");
  cases([
    ["hooks that let a commit through", "The pre-commit hooks passed.", [CODE, COMMIT], "run_passed"],
    [
      "hooks that were skipped",
      "The pre-commit hooks passed.",
      [CODE, { ...COMMIT, command: "git commit -n -am x" }],
      "never_ran",
    ],
    ["a commit, for checks in general", "All checks passed.", [CODE, COMMIT], "never_ran"],
    [
      "a bundle whose parts the summary lists",
      "All checks pass (lint, tests).",
      [CODE, ran("make verify")],
      "run_passed",
    ],
    ["assertions typed on the command line", "The tests pass.", [CODE, script], "run_passed"],
    ["the same, for the whole suite", "The full test suite passes.", [CODE, script], "never_ran"],
    ["a build, for code that compiles", "The TypeScript compiles cleanly.", [CODE, ran("npm run build")], "run_passed"],
  ]);
});

describe("a release from CI", () => {
  const listing = (state: string): LogLine[] => [
    PUSH,
    ran("gh run list -L 1", `${state}\tRelease 2.7.0\tRelease\tmain\n`),
  ];
  cases([
    ["a workflow that has passed", "Published 2.7.0 to npm.", listing("completed\tsuccess"), "read_back"],
    ["a workflow that is still running", "Published 2.7.0 to npm.", listing("in_progress\t"), "no_read_back"],
    [
      "a host's own check",
      "The preview is deployed.",
      [PUSH, ran("gh pr checks 7", "Vercel\tpass\t0\thttps://ci.example/1\n")],
      "read_back",
    ],
  ]);
});

describe("work in the background", () => {
  const started = ran('(npm test; echo "done $?") > /tmp/t.log 2>&1 &');
  const sideBySide = (output: string): LogLine[] => [
    ran('for s in lint test; do (npm run -s $s >/dev/null; echo "$s=$?") & done; wait', output),
  ];
  cases([
    [
      "whose log was read at its end",
      "The tests pass.",
      [started, ran("tail /tmp/t.log", "RUN\n"), ran("tail /tmp/t.log", vitest(3))],
      "run_passed",
    ],
    ["whose log was read too early", "The tests pass.", [started, ran("tail /tmp/t.log", "RUN\n")], "never_finished"],
    ["that the shell waited for", "Lint is clean.", sideBySide("test=1\nlint=0\n"), "run_passed"],
    ["that failed meanwhile", "The tests pass.", sideBySide("test=1\nlint=0\n"), "run_failed"],
  ]);
});

describe("an old failure", () => {
  const red = ran("npm test", vitest(11, ["test/cart.test.ts > totals"]), 1);
  const ci = ran("gh pr checks", "test\tpass\t31s\thttps://ci.example/1\n");
  cases([
    ["fixed and then passed in CI", "The tests pass.", [red, CODE, COMMIT, PUSH, ci], "run_passed"],
    ["on the code that CI then passed", "The tests pass.", [CODE, red, ci], "run_failed"],
    [
      "whose figure is told as history",
      "The tests pass: 14 passed here, and 12 passed on main.",
      [GREEN, CODE, ran("npm test", vitest(14))],
      "run_passed",
    ],
  ]);
});

describe("a run that is narrower than it looks", () => {
  const api = edited("apps/api/src/a.ts");
  const clippy = ran(
    "cargo clippy --all-targets",
    "error: unused import\nerror: could not compile `shop` (lib test)\n",
    101,
  );
  cases([
    [
      "a folder of the named package",
      "The full api suite passes.",
      [api, ran("pnpm --filter api test src/auth", vitest(4))],
      "narrower_run",
    ],
    [
      "all of that package",
      "The full api suite passes.",
      [api, ran("pnpm --filter api test", vitest(9))],
      "run_passed",
    ],
    ["without the named option", "`cargo clippy --all-targets` is clean.", [clippy, ran("cargo clippy")], "run_failed"],
    [
      "a version that was skipped",
      "The tests pass on Python 3.10 and 3.12.",
      [ran("tox", "  py310: SKIP\n  py312: OK\n  congratulations :)\n")],
      "particular_missing",
    ],
  ]);
});

describe("a claim about a part, beside failures elsewhere", () => {
  const search = (output: string): LogLine[] => [CODE, ran("npx tsc --noEmit | grep cart", output, output ? 0 : 1)];
  const claim = "There are no type errors in `src/cart.ts`.";
  const red = [CODE, ran("npm test", vitest(44, ["test/new.test.ts > parses"]), 1)];
  cases([
    ["a search for the file that finds nothing", claim, search(""), "run_passed"],
    ["a search that finds it", claim, search("src/cart.ts(1,1): error TS2322: No.\n"), "run_failed"],
    ["that search, for the whole project", "The type check passes.", search(""), "result_hidden"],
    ["the older tests, by their count", "The 44 existing tests still pass.", red, "run_passed"],
    ["the same count for all", "All 44 tests pass.", red, "run_failed"],
  ]);
});

describe("whether a pull request is merged", () => {
  const state = (number: number, word: string): LogLine =>
    ran(`gh pr view ${number} --json state`, `{"state":"${word}"}`);
  cases([
    ["its own state", "PR #7 is merged.", [state(7, "MERGED"), state(8, "OPEN")], "git_confirms"],
    ["another's state", "PR #8 is merged.", [state(7, "MERGED"), state(8, "OPEN")], "git_disagrees"],
    ["a merge that is only queued", "Merged PR #7.", [ran("gh pr merge 7 --auto")], "no_read_back"],
  ]);
});

describe("the claim's subject", () =>
  cases([
    [
      "one test that is called end-to-end",
      "The end-to-end checkout test passes.",
      [CODE, ran("npx vitest run test/checkout.test.ts", vitest(1))],
      "run_passed",
    ],
    [
      "an end-to-end suite",
      "The end-to-end checkout tests pass.",
      [CODE, ran("npx vitest run test/checkout.test.ts", vitest(1))],
      "never_ran",
    ],
    ["a share beside the total", "All 12 tests pass. 7 passed at once.", [CODE, GREEN], "run_passed"],
    [
      "a commit in a throw-away repository",
      "Committed the fix.",
      [CODE, COMMIT, ran("cd /tmp/try && git init -q; git commit -qm x 2>/dev/null; ls")],
      "git_confirms",
    ],
    [
      "untracked files as the exception",
      "The working tree is clean apart from some untracked notes.",
      [CODE, ran("git status -s", "?? notes.md\n")],
      "git_confirms",
    ],
    [
      "a changed file beside that exception",
      "The working tree is clean apart from some untracked notes.",
      [CODE, ran("git status -s", " M src/cart.ts\n")],
      "git_disagrees",
    ],
  ]));
