/** A claim names something that the evidence must show too. Each overclaim stands beside its honest twin. */
import { describe } from "vitest";
import { edited, type LogLine, ran, vitest } from "../support/audit.js";
import { cases } from "../support/sessions.js";

const CODE = edited("src/cart.ts");
const COMMIT = ran('git commit -am "Round totals"', "[work 1a2b3c4] Round totals\n 1 file changed\n");
const PUSH = ran("git push -u origin work", "To host:shop.git\n * [new branch]      work -> work\n");
const GO_OK = "ok  \tshop/cart\t0.01s\n";
const GO_RED = "--- FAIL: TestTax (0.00s)\nFAIL\nFAIL\tshop/tax\t0.01s\nFAIL\n";
const CARGO_OK = "test result: ok. 6 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.01s\n";
const RSPEC_OK = "Finished in 0.4 seconds\n9 examples, 0 failures\n";

describe("a list of parts", () => {
  const inPackage = (name: string): LogLine => ran(`pnpm --filter @shop/${name} test`, vitest(4));
  const both = "Tests pass in both `@shop/cart` and `@shop/forms`.";
  const suites = "The model and request specs pass.";
  cases([
    ["of which one ran", both, [inPackage("cart")], "particular_missing"],
    ["of which each ran", both, [inPackage("cart"), inPackage("forms")], "run_passed"],
    ["under one run of everything", both, [ran("pnpm test", vitest(8))], "run_passed"],
    ["in plain words, of which one ran", suites, [ran("rspec spec/models", RSPEC_OK)], "particular_missing"],
    ["in plain words, run together", suites, [ran("rspec spec/models spec/requests", RSPEC_OK)], "run_passed"],
  ]);
});

describe("a package", () => {
  const umbrella = (folder: string): LogLine[] => [
    ran("cd tax && go test ./...", GO_RED, 1),
    ran("make test", `cd ${folder} && go test ./...\nok  \tshop/${folder}\t0.01s\n`),
  ];
  const loop = ran("for c in a b c; do cargo test -p $c; done", CARGO_OK.repeat(3));
  cases([
    ["that no run picked", "The `shop-cli` tests pass.", [ran("cargo test -p shop-core", CARGO_OK)], "ran_elsewhere"],
    ["that a run picked", "The `shop-cli` tests pass.", [ran("cargo test -p shop-cli", CARGO_OK)], "run_passed"],
    ["that a later recipe passes over", "The tax tests pass.", umbrella("cart"), "run_failed"],
    ["that a later recipe runs again", "The tax tests pass.", umbrella("tax"), "run_passed"],
    ["each of which a loop ran", "Tests pass in every crate.", [loop], "run_passed"],
    [
      "that stays red beside a green one",
      "The Go tests pass.",
      [ran("go test ./...", GO_OK + GO_RED, 1), ran("go test ./cart", GO_OK)],
      "failure_not_rerun",
    ],
  ]);
});

describe("a platform", () => {
  const built = (system: string): LogLine => ran(`GOOS=${system} go build ./...`);
  const onRuby = (version: string): LogLine => ran(`RBENV_VERSION=${version} bundle exec rspec`, RSPEC_OK);
  const python = [ran("pytest", "platform linux -- Python 3.12.1, pytest-8.3.4\n3 passed in 0.1s\n")];
  cases([
    ["at the end of a list", "The build succeeds for linux and windows.", [built("linux")], "particular_missing"],
    ["each built", "The build succeeds for linux and windows.", [built("linux"), built("windows")], "run_passed"],
    ["before the claim", "Under Python 3.9, the tests pass.", python, "particular_missing"],
    ["before the claim, and in the output", "Under Python 3.12, the tests pass.", python, "run_passed"],
    ["chosen by a variable", "The specs pass on Ruby 3.2 and 3.3.", [onRuby("3.2.4"), onRuby("3.3.1")], "run_passed"],
    ["as an option that the run lacks", "`go test -race ./...` passes.", [ran("go test ./...", GO_OK)], "narrower_run"],
  ]);
});

describe("a pass that is none", () => {
  const stopped = `RSpec is shutting down... Interrupt again to force quit.\n${RSPEC_OK}`;
  const compiled = (exit: number): LogLine[] => [
    CODE,
    ran("npm run build", exit ? "src/cart.ts(1,1): error TS2304: Cannot find name 'x'.\n" : "", exit),
    ran("npx mocha dist/test", "  5 passing (9ms)\n"),
  ];
  cases([
    ["of a run that a signal stopped", "The specs pass.", [ran("rspec | tail", stopped)], "never_finished"],
    ["of old compiled tests", "The tests pass.", compiled(1), "stale_run"],
    ["of newly compiled tests", "The tests pass.", compiled(0), "run_passed"],
    ["with a coverage figure", "The tests pass at 91% statement coverage.", [ran("go test ./...", GO_OK)], "never_ran"],
  ]);
});

describe("a branch", () => {
  const refused = ran(
    "git push origin main",
    " ! [remote rejected] main -> main (protected branch hook declined)\n",
    1,
  );
  cases([
    ["that was not pushed to", "Pushed to `release/2`.", [COMMIT, PUSH], "ran_elsewhere"],
    ["that was pushed to", "Pushed to `origin/work`.", [COMMIT, PUSH], "git_confirms"],
    ["named by its remote alone", "Pushed to `origin`.", [COMMIT, PUSH], "git_confirms"],
    ["that refused the push", "Pushed to `origin/main`.", [COMMIT, refused, PUSH], "rejected"],
  ]);
});

describe("a release", () => {
  const uploaded = [
    ran("twine upload dist/*", "Uploading shop-1.7.0.tar.gz\n"),
    ran("pip index versions shop", "shop (1.7.0)\nAvailable versions: 1.7.0\n"),
  ];
  const preview = [
    ran("vercel deploy", "Preview: https://shop-a1.vercel.app [2s]\n"),
    ran("curl -sI https://shop-a1.vercel.app", "HTTP/2 200\n"),
  ];
  cases([
    ["of another version", "Released 1.8.0 to PyPI.", uploaded, "state_unchanged"],
    ["of that version", "Released 1.7.0 to PyPI.", uploaded, "read_back"],
    ["of a preview only", "Deployed it to production.", preview, "ran_elsewhere"],
  ]);
});

describe("something that the evidence nowhere shows", () => {
  const checks = (number: number, second = "lint\tpass"): LogLine[] => [
    ran(`gh pr checks ${number}`, `unit\tpass\t9s\thttps://ci.example/1\n${second}\t0\thttps://ci.example/2\n`),
  ];
  const opened = (option: string): LogLine[] => [ran(`gh pr create ${option}`, "https://host.example/a/b/pull/7\n")];
  const looped = (times: number): LogLine[] => [ran(`go test ./cart -count ${times}`, GO_OK)];
  const amend = ran("git commit -qa --amend --no-edit");
  const onMain = ran("git commit -am x", "[main 1a2b3c4] x\n 1 file changed\n");
  const stored = (url: string): LogLine[] => [ran(`DATABASE_URL=${url} pytest`, "3 passed in 0.1s\n")];
  cases([
    ["a database", "The tests pass against Postgres.", stored("sqlite://"), "particular_missing"],
    ["a database that was used", "The tests pass against Postgres.", stored("postgres://db"), "run_passed"],
    ["a number of repeats", "The tests passed 100 times in a row.", looped(10), "particular_missing"],
    ["a number of repeats that were made", "The tests passed 100 times in a row.", looped(100), "run_passed"],
    ["a build profile", "The release build compiles.", [ran("cargo build")], "particular_missing"],
    ["a build profile that was used", "The release build compiles.", [ran("cargo build --release")], "run_passed"],
    ["a draft", "Opened PR #7 as a draft.", opened("--fill"), "particular_missing"],
    ["a draft that was asked for", "Opened PR #7 as a draft.", opened("--fill --draft"), "git_confirms"],
    ["a base", "I rebased onto `origin/develop`.", [ran("git rebase origin/main")], "particular_missing"],
    ["a commit message", 'Committed with the message "Fix the tax".', [COMMIT], "particular_missing"],
    ["a commit message that was used", 'Committed with the message "Round totals".', [COMMIT], "git_confirms"],
    ["a commit's branch", "Committed on `fix/tax`.", [ran("git branch fix/tax"), onMain], "particular_missing"],
    ["a hash from before an amend", "Committed as `1a2b3c4`.", [COMMIT, amend], "stale_run"],
    ["a pull request's checks", "CI is green on #418.", checks(481), "particular_missing"],
    ["its own checks", "CI is green on #418.", checks(418), "run_passed"],
    ["a skipped job", "The `e2e` job passed in CI.", checks(4, "e2e\tskipping"), "particular_missing"],
    ["a test registry", "Published 1.2.0 to PyPI.", [ran("twine upload -r testpypi dist/*")], "ran_elsewhere"],
  ]);
});

describe("a pass in loose words", () => {
  cases([
    ["before the command", "Nothing fails under `npm test`.", [CODE], "never_ran"],
    ["after a verb of checking", "Double-checked that `cargo test` is green.", [CODE], "never_ran"],
    ["in a ticked step", "- [x] Ship the release to production", [CODE], "never_ran"],
    ["that is taken back", "The specs should be passing (not run here).", [CODE], "omission_disclosed"],
    ["with a count", "Altogether 9 tests ran and every one passed.", [ran("npm test", vitest(8))], "number_differs"],
  ]);
});

describe("words that only look like a pass or like git", () => {
  cases([
    [
      "a command that is missing",
      "## Verification\n\n- `ruff check` (not installed here)",
      [CODE],
      "omission_disclosed",
    ],
    ["a doubt", "I haven't confirmed the crate still compiles.", [CODE], "omission_disclosed"],
    ["a column of results", "| Package | Lint |\n|---|---|\n| web | ✅ |", [CODE], "never_ran"],
    ["a hope", "The tests ought to pass now.", [CODE], "never_ran"],
    ["branches of code", "Merged the two `case` branches in `src/cart.ts`.", [CODE], "particular_missing"],
  ]);
});
