import { addFailure, entersPart, failedIn, type Groups, type Reader, type ReportDraft, rule } from "../reader.js";
import { readsCounts } from "../tally.js";

const RUFF: Reader = {
  tool: "ruff",
  kind: "lint",
  languages: ["python"],
  guard: /All checks passed!|Found \d+ errors?|\.pyi?:\d+:\d+/,
  rules: [
    rule("start", /^All checks passed!$/, (run) => {
      run.alternatives = [{ tool: "ty", kind: "typecheck" }];
      run.counts.errors = 0;
      run.ended = true;
    }),
    rule("progress", /^(\S+\.(?:pyi?|ipynb)):\d+:\d+: ([A-Z]+\d+ .+)/, (run, groups) => {
      failedIn(run, groups);
      // Flake8 prints the same lines, with no count after them.
      run.tool = groups[1].includes("[*]") ? "ruff" : "flake8";
    }),
    rule("detail", /^([A-Z]+\d{3,4} .+|invalid-syntax: .+)/, entersPart),
    rule(
      "progress",
      /^ *--> (\S+\.(?:pyi?|ipynb)):\d+:\d+$/,
      (run, [file]) => {
        addFailure(run, run.within ?? "", file);
        run.within = undefined;
      },
      { when: (run) => run.within !== undefined },
    ),
    rule(
      "summary",
      /^Found \d+ errors? \(\d+ fixed, (\d+) remaining\)\.$/,
      (run, [remaining]) => {
        run.tool = "ruff";
        run.counts.errors = Number(remaining);
      },
      { restarts: (run) => run.ended },
    ),
    // Biome and tsc close with the same words, so it takes one of ruff's own lines to make these ruff's.
    rule("detail", /^Found (\d+ errors?)\.$/, (run, groups) => {
      readsCounts(run, groups);
      run.tool = "ruff";
      run.ended = true;
    }),
    rule(
      "note",
      /^(?:\[\*\] \d+ (?:potentially )?fixable with the |No fixes available \(\d+ hidden)/,
      (run) => {
        run.certain = run.failed = true;
      },
      { when: (run) => !run.certain },
    ),
  ],
};

function readFormatted(run: ReportDraft, [text]: Groups): void {
  const files = [...text.matchAll(/\d+/g)].reduce((sum, [count]) => sum + Number(count), 0);
  const unformatted = /(\d+) files? would be reformatted/.exec(text)?.[1] ?? 0;
  const broken = /(\d+) files? (?:would fail|failed) to reformat/.exec(text)?.[1] ?? 0;
  run.counts = { errors: Number(unformatted) + Number(broken), files };
}

const FILES = String.raw`\d+ files? (?:(?:would be )?(?:reformatted|left unchanged)|already formatted|(?:would fail|failed) to reformat)`;

/** Ruff words its result as black does, without the full stop. */
const FORMATTERS: Reader = {
  tool: "ruff format",
  kind: "lint",
  languages: ["python"],
  guard: /reformat|left unchanged|already formatted/,
  rules: [
    rule("progress", /^Would reformat: (.+)/, failedIn),
    rule("progress", /^would reformat (.+)/, (run, groups) => {
      run.tool = "black";
      failedIn(run, groups);
    }),
    rule("summary", new RegExp(`^(${FILES}(?:, ${FILES})*)(\\.)?$`), (run, groups) => {
      if (groups[1]) run.tool = "black";
      readFormatted(run, groups);
    }),
  ],
};

export const PYTHON_LINTERS: Reader[] = [RUFF, FORMATTERS];
