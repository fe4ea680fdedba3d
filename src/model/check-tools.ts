import type { CheckClaim } from "./claim.js";

/** What a name in a summary says about a check. How a program really runs is known only to `evidence/`. */
export interface NamedCheck {
  kind: CheckClaim["kind"];
  /** The name that the evidence gives the same tool. */
  tool?: string;
  formatting?: boolean;
}

/** Tools by their main job. `a=b` is another name for the tool `b`. */
const TOOLS = {
  test: `go test, gotestsum, vitest, jest, mocha, node:test, bun test, deno test, playwright, cypress, ava, jasmine, uvu,
    cucumber-js, wdio, ctest, dotnet test, xunit=dotnet test, nunit=dotnet test, mstest=dotnet test, swift test, rspec,
    minitest, phpunit, bats, mix test, exunit=mix test, flutter test, tlc, pester, invoke-pester=pester, pytest, unittest, doctest, cargo test,
    cargo nextest, nextest=cargo nextest, cargo-nextest=cargo nextest`,
  build: `go build, cargo build, dotnet build, swift build, docker build, vite build, next build, webpack, rspack, tsup,
    tsdown, esbuild, unbuild, javac, sphinx-build`,
  lint: `go vet, govet=go vet, golangci-lint, golangci=golangci-lint, staticcheck, eslint, biome, oxlint, publint, knip,
    lint-staged, clang-tidy, cppcheck, swiftlint, rubocop, standardrb, phpcs, shellcheck, credo=mix credo, stylelint,
    markdownlint, markdownlint-cli2, actionlint, hadolint, yamllint, codespell, tflint, ktlint, cspell, ansible-lint,
    luacheck, ruff, flake8, pyflakes, pycodestyle, pydocstyle, pylint, py_compile, compileall, cargo clippy,
    clippy=cargo clippy, psscriptanalyzer, govulncheck, gosec, zizmor, semgrep, terraform validate, flutter analyze, dart analyze`,
  format: `go fmt, gofmt, gofumpt, goimports, prettier, oxfmt, clang-format, dotnet format, swiftformat, pint,
    php-cs-fixer, shfmt, ruff format, isort, cargo fmt, rustfmt`,
  typecheck: `tsc, tsgo, vue-tsc, svelte-check, astro check, deno check, tsd, phpstan, psalm, dialyzer=mix dialyzer, mypy,
    pyright, basedpyright, ty, pyrefly, cargo check`,
};

/** Programs that are checks when they are run, but whose names are everyday words or have other uses. */
const COMMANDS: [RegExp, NamedCheck][] = [
  [/^git diff.* --check|^(?:bash|sh|zsh) -n|^node (?:--check|-c)|^php -l|^ruby -c|^(?:bandit|xo)\b/, { kind: "lint" }],
  [/^go test .*-run[= ]['"]?\^\$|^cargo test .*--no-run/, { kind: "build" }],
  [/^(?:black|biome format)\b/, { kind: "lint", formatting: true }],
  [/^(?:node|tsx) (?:.* )?--test\b|^(?:pest|tap|tape|prove)\b|^cargo (?:llvm-cov|tarpaulin)/, { kind: "test" }],
  [/^xcodebuild\b.* test\b|^zig build test|^(?:\.\/)?mvnw? (?:.* )?(?:test|verify)\b/, { kind: "test" }],
  [/^cmake --build|^(?:xcodebuild|gcc|g\+\+|clang|rollup|msbuild)\b|^(?:make|ninja)(?: -\S+)*$/, { kind: "build" }],
  [/^(?:\.\/)?mvnw? (?:.* )?(?:package|install)\b|^docker.* build\b|^dotnet (?:publish|pack)/, { kind: "build" }],
  [/^(?:tox|nox|pre-commit run|prek run)\b/, { kind: "check" }],
];

/** The words in the name of a script, target or subcommand that say what it checks. */
const NAME_WORDS: [RegExp, NamedCheck][] = [
  [/^(?:typechecks?|types|typing)$/, { kind: "typecheck" }],
  [/^(?:fmt|format|formatting|spotless)$/, { kind: "lint", formatting: true }],
  [/^(?:lint|linter|linting|vet|style|checkstyle|detekt|pmd|spotbugs)$/, { kind: "lint" }],
  [/^(?:tests?|specs?|e2e|unit|unittests|runtests|integration|coverage|cov|smoke)$/, { kind: "test" }],
  [/^(?:build|rebuild|compile|bundle|assemble)$/, { kind: "build" }],
];
/** The words for a script that runs checks of several kinds. */
export const BUNDLE_WORDS: readonly string[] =
  "check checks verify validate ci qa precommit prepush preflight presubmit quality gate".split(" ");
const CHORE =
  /^(?:setup|teardown|prepare|install|clean|seed|reset|migrate|start|serve|deploy|publish|gen|generate|init|create|update|add)$/;
const LAUNCHER =
  /^(?:npx|bunx|pnpx|uvx|time|env|sudo|timeout|bash|sh|python3?|node|exec|run|x|--|-\w|--[\w=-]+|\d+s?|\w+=.*)$/;
const LAUNCHES = /^(?:bundle|uv|poetry|pdm|pipenv|hatch|pixi|pnpm|yarn|npm|bun|mise|fnm) (?:exec|run|dlx|x)$/;
const NO_CHECK =
  /^(?:git|gh|glab|grep|rg|cat|ls|cd|rm|mv|cp|echo|find|sed|curl|mkdir|kubectl|pip3?|brew|apt|test|export)$/;

let byName: Map<string, NamedCheck> | undefined;

/** Every tool that a summary can name, under each of its names. */
export function toolsByName(): ReadonlyMap<string, NamedCheck> {
  byName ??= new Map(
    Object.entries(TOOLS).flatMap(([job, names]) =>
      names.split(/,\s*/).map((entry): [string, NamedCheck] => {
        const [own = "", tool = own] = entry.split("=");
        return [
          own,
          job === "format" ? { kind: "lint", tool, formatting: true } : { kind: job as NamedCheck["kind"], tool },
        ];
      }),
    ),
  );
  return byName;
}

/** The tool that one or two words stand for. */
export function toolNamed(name: string): NamedCheck | undefined {
  return toolsByName().get(name.toLowerCase());
}

/** The lower-case words in the name of a script or target. A name that starts or ends with a mark gives an empty one. */
export function wordsOfName(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/type[\W_]check|check[\W_]?(?:types?|ts)\b|\bts[\W_]?check/g, "typecheck")
    .replace(/pre[\W_](commit|push)/g, "pre$1")
    .split(/[^a-z\d]+/);
}

/** What a name such as `test:unit`, `check-types` or `lintDebug` says that it checks. */
export function checkOfName(name: string): NamedCheck | undefined {
  const parts = wordsOfName(name);
  const meanings = parts.map((part) => NAME_WORDS.find(([word]) => word.test(part))?.[1] ?? toolNamed(part));
  const [first, second] = meanings.filter((meaning) => meaning !== undefined);
  if (parts.some((part) => CHORE.test(part)) && (!meanings[0] || meanings[0].kind === "test")) return undefined;
  if (!first) return parts.some((part) => BUNDLE_WORDS.includes(part)) ? { kind: "check" } : undefined;
  // `test:types` and `test:lint` are filed under a wider word.
  const isFiled = first.kind !== "build" && (second?.kind === "typecheck" || second?.kind === "lint");
  const { kind, formatting } = isFiled ? second : first;
  return { kind, formatting };
}

function withoutLaunchers(words: string[]): string[] {
  const [first = "", second = ""] = words;
  if (LAUNCHES.test(`${first} ${second}`)) return withoutLaunchers(words.slice(2));
  return LAUNCHER.test(first) && words.length > 1 ? withoutLaunchers(words.slice(1)) : words;
}

function checkOfSimpleCommand(command: string): NamedCheck | undefined {
  const [path = "", ...args] = withoutLaunchers(command.split(" ").slice(0, 40));
  const program = path.slice(path.lastIndexOf("/") + 1);
  const known = COMMANDS.find(([pattern]) => pattern.test(command) || pattern.test([program, ...args].join(" ")))?.[1];
  const isInert =
    (program === "npm" && args[0] === "ci" && !/\brun\b/.test(command)) ||
    args.some((word) => /^(?:--help|--version|--collect-only|--list|--dry-run|install|add)$/.test(word));
  if (known || isInert || (NO_CHECK.test(program) && path === command.split(" ")[0])) return known;
  const operands = args.filter((word) => /^[a-z:][\w:-]*$/i.test(word));
  const tool = toolNamed(`${program} ${operands[0]}`) ?? toolNamed(program) ?? toolNamed(operands[0] ?? "");
  if (tool) return { kind: tool.kind, formatting: tool.formatting };
  const named = [program.replace(/\.\w+$/, ""), ...operands.slice(0, 3)].flatMap((name) => checkOfName(name) ?? []);
  const isInTestFolder = /(?:^|\/)tests?\/[^/]+$/.test(path) && !CHORE.test(program.split(/[^a-z]/)[0] ?? "");
  return named.find(({ kind }) => kind !== "check") ?? named[0] ?? (isInTestFolder ? { kind: "test" } : undefined);
}

/** The check that a command line runs, going by its words. Checks of several kinds make a `check`. */
export function checkOfCommand(command: string): NamedCheck | undefined {
  // `cargo fmt/check` is short for two commands.
  const [, program, first, second] = /^(\w+) (\w+)\/(\w+)$/.exec(command) ?? [];
  if (program && toolNamed(`${program} ${first}`)) return checkOfCommand(`${program} ${first}; ${program} ${second}`);
  const checks = command
    .split(/ ?(?:&&|;|\| xargs) ?/)
    .flatMap((part) => checkOfSimpleCommand(part.split(/ ?[|>]/)[0] ?? "") ?? []);
  return new Set(checks.map(({ kind }) => kind)).size > 1 ? { kind: "check" } : checks[0];
}
