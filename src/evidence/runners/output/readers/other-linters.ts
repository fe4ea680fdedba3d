import { type Reader, rule } from "../reader.js";

/** A linter whose one closing line gives its number of errors. */
function closingWith(tool: string, languages: Reader["languages"], guard: RegExp, line: RegExp): Reader {
  const rules = [
    rule("summary", line, (run, [errors]) => {
      run.counts.errors = Number(errors);
      run.failed = run.counts.errors > 0;
    }),
  ];
  return { tool, kind: "lint", languages, guard, rules };
}

export const OTHER_LINTERS: Reader[] = [
  closingWith("swiftlint", ["swift"], /Done linting!/, /^Done linting! Found \d+ violations?, (\d+) serious in /),
  closingWith("helm lint", [], /chart\(s\) linted/, /^(?:Error: )?\d+ chart\(s\) linted, (\d+) chart\(s\) failed$/),
  {
    ...closingWith(
      "phpstan",
      ["php"],
      /\[OK\] No errors|\[ERROR\] Found/,
      /^ *\[(?:OK\] No errors|ERROR\] Found (\d+) errors?) *$/,
    ),
    kind: "typecheck",
  },
  closingWith("mix credo", [], /mods\/funs/, /^\d+ mods\/funs, found (?:no issues|(\d+) )/),
];
