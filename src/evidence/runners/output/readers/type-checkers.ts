import { addCounts, failedIn, type Groups, type Reader, type ReportDraft, rule } from "../reader.js";
import { readsCounts } from "../tally.js";

function readTypeScriptError(run: ReportDraft, groups: Groups): void {
  failedIn(run, groups);
  addCounts(run.counts, { errors: 1 });
}

const TSC: Reader = {
  tool: "tsc",
  kind: "typecheck",
  languages: ["js"],
  guard: /error TS\d|Found \d+ errors?(?: in |\. Watching)/,
  rules: [
    // Jest indents the same lines under a suite that failed to compile.
    rule("progress", /^(\S.*?)(?:\(\d+,\d+\):|:\d+:\d+ -) error (TS\d+: .*)/, readTypeScriptError),
    rule("progress", /^()error (TS\d+: .*)/, readTypeScriptError),
    rule(
      "summary",
      /^(?:.{0,14} - |\[.{0,14}\] )?Found (\d+ errors?)(?: in (?:\d+ files\.|the same file, .*|\S+:\d+)|\. Watching for file changes\.)$/,
      readsCounts,
    ),
  ],
};

const MYPY: Reader = {
  tool: "mypy",
  kind: "typecheck",
  languages: ["python"],
  guard: /source files?|\.pyi?:\d+(?::\d+)?: error: |errors prevented/,
  rules: [
    rule("progress", /^(\S+\.pyi?):\d+(?::\d+)?: error: (.+)/, failedIn),
    rule("start", /^Success: no issues found in (\d+) source files?$/, (run, [files]) => {
      run.counts = { errors: 0, files: Number(files) };
      run.ended = true;
    }),
    rule(
      "summary",
      /^Found (\d+) errors? in \d+ files? \((?:checked (\d+) source|errors prevented)/,
      (run, [errors, files]) => {
        run.counts = { errors: Number(errors), ...(files && { files: Number(files) }) };
      },
      { restarts: (run) => run.ended },
    ),
  ],
};

const PYRIGHT: Reader = {
  tool: "pyright",
  kind: "typecheck",
  languages: ["python"],
  guard: /warnings?, \d+ (?:information|note)| - error: /,
  rules: [
    rule("progress", /^ *(\S+\.pyi?):\d+:\d+ - error: (.+)/, failedIn),
    rule("summary", /^(\d+ errors?, \d+ warnings?), \d+ (?:informations?|notes?)$/, readsCounts),
  ],
};

const SVELTE_CHECK: Reader = {
  tool: "svelte-check",
  kind: "typecheck",
  languages: ["js"],
  guard: /svelte-check found /,
  rules: [rule("summary", /^svelte-check found (\d+ errors?,? (?:and )?\d+ warnings?)/, readsCounts)],
};

export const TYPE_CHECKERS: Reader[] = [TSC, MYPY, PYRIGHT, SVELTE_CHECK];
