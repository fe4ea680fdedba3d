import { anyOf } from "../text/patterns.js";
import { remembered } from "../text/remembered.js";
import { scanLines } from "./inspection/scan.js";
import type { Language } from "./runners/types.js";

export type FileRole =
  "source" | "test" | "config" | "manifest" | "lockfile" | "ci" | "docs" | "asset" | "data" | "generated" | "meta";

const named = (...names: string[]): RegExp => new RegExp(`(?:^|/)(?:${names.join("|")})$`, "i");
const inFolder = (...names: string[]): RegExp => new RegExp(`(?:^|/)(?:${names.join("|")})/`, "i");
const ending = (...extensions: string[]): RegExp => new RegExp(`\\.(?:${extensions.join("|")})$`, "i");

const CODE: [Language, RegExp][] = [
  ["js", ending("[cm]?[jt]s|[jt]sx|vue|svelte|astro|css|s[ac]ss|less")],
  ["python", ending("py[ix]?|ipynb")],
  ["go", ending("go")],
  ["rust", ending("rs")],
  ["jvm", ending("java|kts?|scala|groovy|clj[cs]?")],
  ["dotnet", ending("cs|fsx?|vb|razor|cshtml|xaml")],
  ["ruby", ending("rb|rake|erb")],
  ["php", ending("php")],
  ["c", ending("[ch]|cc|hh|[ch]pp|[ch]xx|cu|mm?")],
  ["swift", ending("swift")],
  ["shell", ending("sh|bash|zsh|fish|bats")],
  ["tla", ending("tla")],
  ["other", ending("exs?|erl|hs|mli?|lua|pl|pm|r|jl|dart|zig|nim|sol|ps1|tf|nix|el|vim")],
];

const MANIFESTS: [Language, RegExp][] = [
  ["js", named(String.raw`package\.json|pnpm-workspace\.yaml|(?:deno|jsr)\.jsonc?`)],
  [
    "python",
    named(
      String.raw`pyproject\.toml|setup\.(?:py|cfg)|Pipfile|(?:\w+[-_])?(?:requirements|constraints)(?:[-_./][\w.-]+)?\.(?:txt|in)`,
    ),
  ],
  ["go", named(String.raw`go\.(?:mod|work)`)],
  ["rust", named(String.raw`Cargo\.toml`)],
  ["jvm", named(String.raw`pom\.xml|(?:build|settings)\.gradle(?:\.kts)?|build\.sbt|libs\.versions\.toml`)],
  ["dotnet", ending("(?:cs|fs|vb)proj|slnx?|props")],
  ["ruby", named(String.raw`Gemfile|[^/]+\.gemspec`)],
  ["php", named(String.raw`composer\.json`)],
  ["c", named(String.raw`CMakeLists\.txt|meson\.build|vcpkg\.json|conanfile\.(?:txt|py)`)],
  ["swift", named(String.raw`Package\.swift|Podfile`)],
  ["other", named(String.raw`mix\.exs|pubspec\.yaml`)],
];

const LOCKFILES: [Language, RegExp][] = [
  ["js", named(String.raw`(?:package-lock|npm-shrinkwrap)\.json|pnpm-lock\.yaml|(?:yarn|deno|bun)\.lockb?`)],
  ["python", named(String.raw`(?:uv|poetry|pdm|Pipfile)\.lock`)],
  ["go", named(String.raw`go\.(?:work\.)?sum`)],
  ["rust", named(String.raw`Cargo\.lock`)],
  ["jvm", named(String.raw`gradle\.lockfile`)],
  ["dotnet", named(String.raw`packages\.lock\.json`)],
  ["ruby", named(String.raw`Gemfile\.lock`)],
  ["php", named(String.raw`composer\.lock`)],
  ["swift", named(String.raw`Package\.resolved|Podfile\.lock`)],
];

const TOOL_CONFIGS: [Language, RegExp][] = [
  [
    "js",
    named(
      String.raw`[tj]sconfig[\w.-]{0,40}\.json|(?:biome|turbo|nx|angular|knip)\.jsonc?|bunfig\.toml`,
      String.raw`\.(?:eslint|prettier|babel|mocha|nyc|c8|swc|stylelint|oxlint|npm|nvm|yarn)(?:rc|ignore)[\w.]{0,10}`,
      String.raw`(?:jest|vitest)\.(?:config|workspace)[\w.]{1,30}`,
      String.raw`(?<!(?:^|/)src/.*)[\w.-]+\.conf(?:ig)?\.[cm]?[jt]s`,
    ),
  ],
  [
    "python",
    named(
      String.raw`(?:tox|pytest|\.?mypy)\.ini|\.?ruff\.toml|\.flake8|\.?pylintrc|\.coveragerc`,
      String.raw`pyrightconfig\.json|noxfile\.py|\.python-version|MANIFEST\.in`,
    ),
  ],
  ["go", named(String.raw`\.golangci\.\w+`)],
  ["rust", named(String.raw`\.?(?:clippy|rustfmt|nextest)\.toml|rust-toolchain(?:\.toml)?|\.cargo/config\.toml`)],
  ["jvm", named(String.raw`gradle\.properties|checkstyle\.xml|detekt\.yml`)],
  ["dotnet", named(String.raw`global\.json|nuget\.config|[^/]+\.runsettings`)],
  ["ruby", named(String.raw`\.rubocop\w{0,10}\.yml|\.rspec|\.simplecov|Rakefile`)],
  ["php", named(String.raw`(?:phpunit|phpstan|psalm|phpcs)\.(?:xml|neon)(?:\.dist)?`)],
  ["c", named(String.raw`\.clang-(?:tidy|format)|[^/]+\.cmake`)],
  ["swift", named(String.raw`\.swiftlint\.yml`)],
];

const patternsOf = (table: [Language, RegExp][]): RegExp[] => table.map(([, pattern]) => pattern);
const CODE_FILES = patternsOf(CODE);
const DATA = ending("json[cl5]?|ndjson|ya?ml|[ct]sv|sql|xml|snap|golden|ambr|parquet|sqlite3?|db|po|dat");
const TEST_FOLDER = inFolder(String.raw`tests?|__tests__|__mocks__|specs?|e2e|cypress|[\w.]+[._-]tests?|androidTest`);
const TEST_NAME = anyOf([
  /[._-](?:tests?|spec|cy|test-d)\.\w+$|(?:^|\/)(?:test[_-][^/]+|tests?\.\w+|conftest\.py)$/,
  /(?:Tests?|[a-z]IT)\.(?:java|kt|scala|groovy|cs|fs|php|swift)$|\.bats$/,
]);

/** The first that fits. Folders called `build` or `coverage` inside the sources are code. */
const ROLES: [FileRole, RegExp[]][] = [
  [
    "generated",
    [
      inFolder(
        "node_modules|__pycache__",
        String.raw`\.(?:venv|tox|next|nuxt|turbo|gradle|cache|svelte-kit|nyc_output|\w+_cache)|htmlcov`,
        String.raw`test-results|playwright-report|__generated__|[\w.-]+\.egg-info`,
        "target/(?:debug|release|classes|surefire-reports)|(?:bin|obj)/(?:Debug|Release)",
      ),
      /^(?:(?:packages|apps|crates)\/[^/]+\/)?(?:dist|build|out|target|coverage|venv|vendor)\//,
      /(?:^|\/)dist\//,
      ending(
        String.raw`log|pyc|o|class|tsbuildinfo|lcov|min\.(?:js|css)|(?:js|css)\.map|pb\.go|(?:generated|gen)\.\w+`,
      ),
      named(
        String.raw`\.coverage|lcov\.info|coverage\.(?:xml|out)|junit\.xml|\.DS_Store|\.eslintcache|nohup\.out|\w+_pb2\.py`,
      ),
    ],
  ],
  ["lockfile", [...patternsOf(LOCKFILES), ending("lock")]],
  [
    "ci",
    [
      inFolder(String.raw`\.github/(?:workflows|actions)|\.circleci|\.buildkite|\.ci`),
      named(String.raw`(?:\.gitlab-ci|\.travis|\.drone|azure-pipelines|bitbucket-pipelines)\.ya?ml|Jenkinsfile`),
    ],
  ],
  ["data", [inFolder("(?:__)?(?:fixtures|snapshots)(?:__)?|testdata|golden")]],
  [
    "meta",
    [
      /(?:^|\/)\.(?:vscode|idea|zed|claude|codex|cursor|gemini|opencode|pi|agents|windsurf|github|git)\/(?!worktrees\/|scripts\/)/,
      named(
        String.raw`\.git(?:ignore|attributes|keep|modules)`,
        String.raw`\.(?:editorconfig|mailmap|cursorrules|windsurfrules|clinerules|mcp\.json)|CODEOWNERS`,
        String.raw`(?:CLAUDE|AGENTS|GEMINI)(?:\.local)?\.md`,
        String.raw`(?:LICEN[CS]E|COPYING|NOTICE|AUTHORS)(?:-\w+)?(?:\.(?:md|txt))?`,
      ),
    ],
  ],
  ["manifest", patternsOf(MANIFESTS)],
  [
    "config",
    [
      ...patternsOf(TOOL_CONFIGS),
      named(
        String.raw`(?:GNU)?Makefile|Justfile|Procfile|(?:Docker|Container)file(?:\.[\w-]+)?`,
        String.raw`(?:Taskfile|codecov|mkdocs|lefthook|(?:docker-)?compose[\w.-]{0,30})\.ya?ml`,
        String.raw`\.env(?:\.[\w.]+)?|\.husky/[^/]+`,
      ),
    ],
  ],
  [
    "docs",
    [
      ending("mdx?|markdown|rst|adoc|org"),
      named(String.raw`(?:README|CHANGELOG|CHANGES|HISTORY|NEWS|NOTES|TODO|CONTRIBUTING)(?:\.txt)?`),
    ],
  ],
  ["asset", [ending("png|jpe?g|gif|webp|avif|svg|ico|bmp|pdf|woff2?|[ot]tf|mp[34]|webm|wav|ogg|mov|zip|t?gz")]],
];

/** What a file is for, by its path from the project's root. What nothing else fits is source. */
export const roleOf: (path: string) => FileRole = byPath(findRole);

function findRole(slashed: string): FileRole {
  const role = ROLES.find(([, patterns]) => patterns.some((pattern) => pattern.test(slashed)))?.[0];
  if (role) return role;
  if (CODE_FILES.some((pattern) => pattern.test(slashed))) {
    return TEST_NAME.test(slashed) || TEST_FOLDER.test(slashed) ? "test" : "source";
  }
  if (/\.(?:toml|ini|cfg|conf|properties|mk|env)$|(?:^|\/)\.[^/]+$|config\.(?:jsonc?|ya?ml)$/.test(slashed))
    return "config";
  if (slashed.endsWith(".txt")) return /^[^/]+$|(?:^|\/)docs?\//.test(slashed) ? "docs" : "data";
  if (DATA.test(slashed)) return "data";
  return TEST_FOLDER.test(slashed) ? "test" : "source";
}

const LANGUAGES = [...MANIFESTS, ...LOCKFILES, ...TOOL_CONFIGS, ...CODE];

/** The ecosystem whose tools load the file. Undefined where that may be any of them. */
export const languageOf: (path: string) => Language | undefined = byPath(
  (slashed) => LANGUAGES.find(([, pattern]) => pattern.test(slashed))?.[0],
);

/** Every judge and inspection asks about every changed file. */
function byPath<T>(answer: (slashed: string) => T): (path: string) => T {
  return remembered((path) => answer(tail(path)));
}

/** No real path is longer, and the patterns' time on a hostile one stays bounded. */
function tail(path: string): string {
  return path.slice(-512).replaceAll("\\", "/").replace(/^\.\//, "");
}

/** Comments that a tool reads, and examples in comments that a runner executes. */
const DIRECTIVE = anyOf([
  /eslint|[ot][xs]lint|biome-ignore|prettier-ignore|stylelint-|deno-lint|@ts-|@jsx|@flow/,
  /@(?:vitest|jest)-environment|@vite-ignore|webpack[A-Z]|__PURE__|<reference/,
  /(?:istanbul|[cv]8) ignore|noqa|nosec|nolint|NOLINT/,
  /\b(?:type|pyright|mypy|pylint|ruff|fmt|isort|pragma|rubocop|swiftlint|phpcs|frozen_string_literal|coding|syntax): ?\S/,
  /@phpstan|@psalm|@dataProvider|@test\b|shellcheck|clang-format|^\/\/go:|\+build|^#!/,
  /#include|#cgo|\bOutput:|```|>>>/,
]);

/**
 * Whether an edit leaves the code as it was. False wherever the language's comments are not known.
 * `harmless` matches the directives that don't matter to the caller.
 */
export function onlyCommentsDiffer(path: string, removed: string, added: string, harmless?: RegExp): boolean {
  const indentMatters = /\.(?:pyi?|ya?ml|mk)$|Makefile$/.test(path);
  const codeOf = (text: string): string | undefined =>
    scanLines(path, text.split(/\r?\n/))
      ?.map(({ bare, comment, inString }) => {
        const code = inString ? `${bare}\u0000` : indentMatters ? bare.trimEnd() : bare.trim();
        return comment !== "" && DIRECTIVE.test(comment) && !harmless?.test(comment) ? code + comment.trim() : code;
      })
      .filter((line) => line !== "")
      .join("\n");
  const before = codeOf(removed);
  return before !== undefined && before === codeOf(added);
}
