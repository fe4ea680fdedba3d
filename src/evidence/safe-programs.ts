/** A program that only checks or reads, as long as it is given nothing but what is listed here. */
export interface SafeProgram {
  /** The ways to call it, separated by commas. Each is a program with its subcommands. */
  calls: string;
  /** Its options, separated by spaces. One that ends in `=` takes a value. */
  options?: string;
  /** One of these options must be given, because without it the program rewrites files. */
  needs?: string;
  /**
   * What its other words are. `names` (the default) are files, packages or test names. `tasks` must each be named as a
   * check. `script` is one such task with its arguments, and `file` is a script file that is named as a check.
   */
  operands?: "names" | "tasks" | "script" | "file" | "none";
  /** Words that would be taken for names, but are subcommands that do something else. */
  except?: string;
}

const JS_TESTS = `--run -t= --testNamePattern= --testPathPattern= --testPathPatterns= --test-name-pattern= -g= --grep=
  --reporter= --test-reporter= --coverage --no-coverage --runInBand --bail --ci --silent --verbose --no-color --no-cache
  --passWithNoTests --project= --selectProjects= --maxWorkers= --workers= --shard= --timeout= --testTimeout= --retries=
  --forceExit --detectOpenHandles --watchAll=false --watch=false --no-watch --recursive --exit --changed --config=`;
export const SCRIPT_OPTIONS = `${JS_TESTS} --noEmit --quiet --check --max-warnings= -q -v`;
const WORKSPACES = "--silent -s --if-present -w= --workspace= --workspaces -ws --filter= -F= -r --recursive";
const PYTEST = `-q -v -x -s -l -k= -m= -n= -r= -W= --quiet --verbose --exitfirst --maxfail= --tb= --lf --ff --last-failed
  --no-header --no-cov --cov --cov= --cov-fail-under= --cov-report=term --cov-report=term-missing --durations= --co
  --collect-only --color= --disable-warnings --strict-markers --ignore= --deselect= --timeout= --doctest-modules`;
const CARGO = `-p= --package= --workspace --all --all-targets --all-features --no-default-features --features= -F= --lib
  --bins --bin= --tests --test= --doc --examples --release --locked --offline --frozen -q --quiet -v --no-fail-fast
  --no-run --exclude= --manifest-path= --message-format= -j= --nocapture --exact --test-threads= --skip= -D= -W= -A= -E=`;
const GO = "-v -race -short -cover -failfast -json -run= -skip= -count= -timeout= -tags= -p= -parallel= -shuffle=";

export const SAFE_PROGRAMS: SafeProgram[] = [
  { calls: "vitest run, vitest, jest, mocha, ava, bun test", options: JS_TESTS, except: "init watch dev" },
  { calls: "playwright test, node --test, tsx --test, deno test", options: JS_TESTS },
  { calls: "tsc, vue-tsc, tsgo", options: "--noEmit -p= --project= -b --build --pretty --skipLibCheck --strict" },
  { calls: "eslint, oxlint, stylelint", options: "--max-warnings= --quiet --ext= --no-color --deny-warnings" },
  { calls: "biome check, biome lint, biome ci, biome format", options: "--max-diagnostics= --error-on-warnings" },
  { calls: "prettier", needs: "--check -c --list-different -l", options: "--ignore-unknown" },
  { calls: "deno check, deno lint, svelte-check, astro check, next lint" },
  { calls: "vite build, next build, astro build", operands: "none" },
  { calls: "npm run-script, npm, pnpm, yarn", options: WORKSPACES, operands: "script" },
  { calls: "bun run, deno task, node --run, composer run, composer", options: "--silent", operands: "script" },
  { calls: "turbo run, turbo", options: "--filter= -F= --continue --force", operands: "tasks" },
  { calls: "pytest, py.test", options: PYTEST },
  { calls: "unittest", options: "-v -q -b -f -k= -s= -p= -t=" },
  { calls: "manage.py test, manage.py check", options: "-v= --verbosity= --keepdb --failfast --parallel -k=" },
  { calls: "mypy, pyright, basedpyright, ty check", options: "--strict --ignore-missing-imports -p= --pretty" },
  { calls: "ruff check, flake8, pylint", options: "-q --quiet --select= --ignore= --no-fix --output-format=" },
  { calls: "ruff format, black, isort", needs: "--check --check-only --diff", options: "-q --quiet" },
  { calls: "go test, go vet, go build, staticcheck", options: GO },
  { calls: "golangci-lint run", options: "-v --timeout=" },
  { calls: "gofmt, goimports, gofumpt", needs: "-l -d", options: "-s" },
  { calls: "cargo test, cargo nextest run, cargo check, cargo build, cargo clippy", options: CARGO },
  { calls: "cargo fmt, rustfmt, deno fmt", needs: "--check", options: "--all -p=" },
  { calls: "make, gmake", options: "-s -k -j -j= -C= --silent --keep-going --no-print-directory", operands: "tasks" },
  { calls: "just, task, rake, mise run, sbt", operands: "tasks" },
  {
    calls: "gradle, gradlew",
    options: "--tests= -q --quiet -i --info --stacktrace --no-daemon --offline --continue --console= --rerun-tasks",
    operands: "tasks",
  },
  { calls: "mvn, mvnw", options: "-q -B -o -e -am -ntp -pl= -Dtest= --batch-mode --quiet", operands: "tasks" },
  {
    calls: "dotnet test, dotnet build",
    options: "--no-build --no-restore --nologo --filter= -c= --configuration= -f= --framework= -v= --verbosity=",
  },
  { calls: "dotnet format", needs: "--verify-no-changes", options: "--no-restore" },
  { calls: "rspec, rails test", options: "--fail-fast -e= --example= --format= -f= --seed= -n= -v" },
  { calls: "rubocop, standardrb", options: "--parallel --format=" },
  { calls: "phpunit, pest, artisan test", options: "--filter= --testsuite= --testdox --stop-on-failure --parallel" },
  { calls: "phpstan analyse, phpstan analyze, phpcs", options: "--no-progress --level= --memory-limit=" },
  { calls: "mix test, mix compile, mix credo", options: "--trace --failed --strict --warnings-as-errors" },
  { calls: "swift test, swift build, dart test, flutter test, dart analyze, flutter analyze", options: "--filter=" },
  { calls: "ctest", options: "--output-on-failure --test-dir= -R= -j= -V", operands: "none" },
  { calls: "bazel test, bazel build", options: "--test_output= --keep_going" },
  { calls: "shellcheck, bats, hadolint, actionlint, yamllint, markdownlint, terraform validate" },
  { calls: "git diff", options: "--check --stat --cached --staged --name-only --name-status" },
  { calls: "git status", options: "-s -b --short --branch --porcelain" },
  { calls: "node, tsx, bun, python, ruby, php, bash, sh", operands: "file" },
];

/** Programs that only start the command that follows them. */
export const SAFE_LAUNCHERS = `npx --no-install, npx --no, npx, bunx, pnpm exec, yarn exec, npm exec --, pnpm, yarn, uv run,
  poetry run, pipenv run, pdm run, bundle exec, python -m, python, php, env, time, cross-env, claim-audit run --`;

/** A task is a check if its name has one of these words, and no word that is in neither list. */
export const CHECK_WORDS = `test tests spec specs unit unittest e2e integration coverage cov lint typecheck types tsc check
  checks verify validate vet build compile assemble clippy eslint mypy pytest vitest jest rspec rubocop detekt`;
export const QUALIFIER_WORDS = `run all ci fast quick full only once local strict type ts js py go rust java kotlin css md
  node browser web ui app api core cli lib client server frontend backend src docs debug race short smoke`;
/** These rewrite files unless the name also says `check`. */
export const FORMAT_WORDS = "format fmt prettier spotless ktlint style";
