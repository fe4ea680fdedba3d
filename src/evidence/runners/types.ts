export type CheckKind = "test" | "build" | "lint" | "typecheck";

export type Language =
  "js" | "python" | "go" | "rust" | "jvm" | "dotnet" | "ruby" | "php" | "c" | "swift" | "shell" | "tla" | "other";

/** How a command narrows a check. All empty for a run of everything. */
export interface Selection {
  /** Files and folders, as written. `.`, `./...` and the like select everything and are left out. */
  paths: string[];
  /** Name patterns, markers, shards and "only what changed or failed" options, as written. */
  names: string[];
  /** Workspace packages, crates, modules or targets. */
  packages: string[];
}

/** What a command line, on its own, says of the check that it runs. */
export interface CheckCommand {
  /** `vitest`, `cargo test`, `ruff format`; for a script or task, its runner: `npm`, `make`. */
  tool: string;
  /** What it is run for, the main job first. Empty for a composite (`make verify`) or an opaque script. */
  kinds: CheckKind[];
  /** What it does on the way: `cargo clippy` and `go test` also build and type-check. */
  includes: CheckKind[];
  /** The script, target or task, where its name is all that is known: `test:unit`, `verify`. */
  script?: string;
  /** Its name says that it is a bundle of checks: `check`, `verify`, `ci`, `validate`. */
  composite?: boolean;
  /** It only lists, prints help or a version, or is a dry run. */
  inert?: boolean;
  /** It runs binaries that were built earlier, so it shows the code as it stood at the last build. */
  prebuilt?: boolean;
  /** What it was told to leave out, whatever its output suggests: Android prints a `test` task that holds no test. */
  skips?: CheckKind[];
  /** It rewrites files: a formatter, or a linter with `--fix`. */
  fixes?: boolean;
  /** A formatter or format check, as opposed to a linter. */
  formats?: boolean;
  /** It prints nothing when all is well. */
  silentOnSuccess?: boolean;
  /** It exits 0 even with complaints, which it prints: `gofmt -l`. */
  outputMeansFailure?: boolean;
  /** The directory that an option such as `-C` or `--prefix` moves it to. */
  directory?: string;
  selection: Selection;
  /** The languages whose files it can load; empty where that is unknown. */
  languages: Language[];
}

export interface Counts {
  passed?: number;
  failed?: number;
  /** Skipped, pending, ignored, todo and expected failures. */
  skipped?: number;
  deselected?: number;
  /** Diagnostics that remain, or errors outside any test. */
  errors?: number;
  warnings?: number;
  assertions?: number;
  /** Test files, suites or packages that ran; for a linter or type checker, files checked. */
  files?: number;
}

/** One runner's result, as read from a command's output. */
export interface RunnerReport {
  /** Named as in `CheckCommand.tool`; `generic` for a home-made "N passed, M failed". */
  tool: string;
  kind: CheckKind;
  /** `unfinished`: the runner's output is there, shows no failure, and stops short of its end. */
  result: "passed" | "failed" | "no_tests" | "unfinished";
  /** Summed over the run's packages and binaries. */
  counts: Counts;
  /** The parts that `counts` sums, where the output names them: packages, crates, binaries, test files. */
  parts: { name: string; passed: boolean; counts: Counts }[];
  /** Failing tests or diagnostics, each with its file where the output tells. */
  failures: { name: string; file?: string }[];
  /** Names of passing tests, where the output lists them. */
  passes: string[];
  /** The line that decides, as printed, less any prefix of a task runner or CI. */
  closingLine: string;
  /** The index of that line in the output. */
  lineIndex: number;
  /** The package or job that a task runner or CI put before the lines: `@acme/api:test`. */
  label?: string;
  /** The project directory that the runner printed, such as vitest's `RUN` line or pytest's `rootdir`. */
  root?: string;
  /** A build tool replayed it from its cache. */
  cached?: boolean;
  /**
   * This runner prints failures on other lines than passes (mocha, go's packages, cargo's binaries), so where `grep`,
   * `head` or `tail` cut the output, `passed` and `no_tests` speak only for the lines that are left.
   */
  failuresApart?: boolean;
  /**
   * Other tools that print the very same lines, so that only the command can tell whose result this is: `ty` for ruff's
   * "All checks passed!", `cargo clippy` for a clean `cargo check`, `cargo test` for a crate that did not compile.
   */
  alternatives?: { tool: string; kind: CheckKind }[];
  languages: Language[];
}
