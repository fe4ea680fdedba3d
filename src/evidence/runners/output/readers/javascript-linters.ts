import { addFailure, entersPart, failedIn, failedTest, fails, ONCE_CERTAIN, type Reader, rule } from "../reader.js";
import { readsCounts, tally } from "../tally.js";

const ESLINT: Reader = {
  tool: "eslint",
  kind: "lint",
  languages: ["js"],
  guard: /\d problems? \(|\d {2,}(?:error|Error:) |No ESLint warnings|ESLint found too many|Oops! Something went wrong/,
  rules: [
    rule("detail", /^((?:\.?\/|[A-Z]:\\)\S.*\.\w+)$/, entersPart),
    rule("progress", /^ *\d+:\d+ +(?:error |Error:) (\S.*)/, (run, [text]) =>
      addFailure(run, text.replace(/ {2,}/g, " "), run.within),
    ),
    rule("summary", /^[✖⚠] \d+ problems? \((\d+ errors?, \d+ warnings?)\)$/, readsCounts),
    rule("summary", /^✔ No ESLint warnings or errors$/),
    rule("verdict", /^ESLint found too many warnings|^Oops! Something went wrong! :\($/, fails),
  ],
};

const BIOME: Reader = {
  tool: "biome",
  failuresApart: true,
  kind: "lint",
  languages: ["js"],
  guard: /(?:Checked|Formatted) \d+ files? in |━━━/,
  rules: [
    rule(
      "detail",
      /^(\S+?)(?::\d+:\d+)? (lint\/\S+|assist\/\S+|format|parse|organizeImports) .*━$/,
      (run, [file, name]) => {
        run.within = `${name} ${file}`;
      },
    ),
    // Warnings have the same heading as errors, and another mark below it.
    rule(
      "note",
      /^ {2}[×✖] /,
      (run) => {
        const [name = "", file] = run.within?.split(" ") ?? [];
        addFailure(run, name, file);
        run.within = undefined;
        run.certain = true;
      },
      { when: (run) => run.within !== undefined },
    ),
    rule("summary", /^(?:Checked|Formatted) (\d+) files? in \d\S*s\./, (run, [files]) => {
      run.counts.files = Number(files);
    }),
    rule("verdict", /^Found (\d+ (?:errors?|warnings?))\.$/, readsCounts, {
      when: (run, [text]) =>
        run.ended && run.gap === 0 && Object.keys(tally(text)).every((key) => !(key in run.counts)),
    }),
    rule("verdict", /^ {2}[×✖] (?:Some (?:errors|warnings) were emitted while|No files were processed)/, (run) => {
      run.failed = !run.counts.errors;
    }),
  ],
};

const OXLINT: Reader = {
  tool: "oxlint",
  kind: "lint",
  languages: ["js"],
  guard: /Found \d+ warnings? and \d/,
  rules: [
    rule("detail", /^ {2}[x×] ([\w-]+\([\w/-]+\): .+)/, failedTest),
    rule("summary", /^Found (\d+ warnings? and \d+ errors?)\.$/, readsCounts),
    rule("note", /^Finished in \S+ on (\d+) files? /, (run, [files]) => {
      run.counts.files = Number(files);
    }),
    rule("note", /^Exceeded maximum number of warnings/, fails),
  ],
};

const PRETTIER: Reader = {
  tool: "prettier",
  kind: "lint",
  languages: [],
  guard: /Checking formatting\.\.\.|Prettier code style|Code style issues |the correct format|Format issues found/,
  rules: [
    rule("start", /^Checking formatting\.\.\.$/),
    rule("summary", /^All matched files use Prettier code style!$/, undefined, { restarts: (run) => run.ended }),
    rule(
      "summary",
      /^\[warn\] Code style issues (found|fixed) in (\d+)?/,
      (run, [word, files]) => {
        run.counts.errors = word === "found" ? Number(files || 1) : 0;
      },
      { restarts: (run) => run.ended },
    ),
    rule(
      "summary",
      /^(?:All matched files use the correct format\.$|Format issues found in above (\d+) files)/,
      (run, [files]) => {
        run.tool = "oxfmt";
        run.counts.errors = Number(files);
      },
    ),
    rule("detail", /^\[warn\] (\S+)$/, failedIn),
    rule("note", /^\[error\] |^Error occurred when checking code style/, fails, ONCE_CERTAIN),
  ],
};

export const JAVASCRIPT_LINTERS: Reader[] = [ESLINT, BIOME, OXLINT, PRETTIER];
