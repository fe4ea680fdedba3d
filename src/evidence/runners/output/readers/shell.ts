import { addCounts, addFailure, entersPart, failedIn, failedTest, passedTest, type Reader, rule } from "../reader.js";
import { countsFromTotal, tally, testCounts } from "../tally.js";

/** Bats on a terminal. Through a pipe it prints TAP. */
const BATS: Reader = {
  tool: "bats",
  kind: "test",
  languages: ["shell"],
  guard: /\d tests?, \d+ failures?/,
  rules: [
    rule("detail", /^(?:.* )?✓ (.+)/, passedTest),
    rule("detail", /^(?:.* )?✗ (.+)/, failedTest),
    rule(
      "summary",
      /^(\d+ tests?, \d+ failures?(?:, \d+ skipped)?)(?:, (\d+) not run)?(?: in \d+ seconds?)?$/,
      (run, [text, notRun]) => {
        const counts = tally(text);
        run.counts = countsFromTotal({ ...counts, skipped: (counts.skipped ?? 0) + Number(notRun) });
        run.certain = run.within !== "exunit" || run.gap > 0;
      },
    ),
    // ExUnit closes with the same words.
    rule("detail", /^Finished in [\d.]+ seconds/, (run) => {
      run.within = "exunit";
    }),
  ],
};

const SHELLCHECK: Reader = {
  tool: "shellcheck",
  kind: "lint",
  languages: ["shell"],
  guard: /SC\d{4}/,
  rules: [
    rule("detail", /^In (\S.*) line \d+:$/, entersPart),
    rule("progress", /^\s*\^[-^]* (SC\d{4}\b.*)/, (run, [name]) => addFailure(run, name, run.within)),
    rule("progress", /^(\S+):\d+:\d+: (?:error|warning|note): (.+ \[SC\d{4}\])$/, failedIn),
  ],
};

const PRE_COMMIT: Reader = {
  tool: "pre-commit",
  failuresApart: true,
  kind: "lint",
  languages: [],
  guard: /\.\.\.(?:Passed|Failed)/,
  rules: [
    rule(
      "verdict",
      /^(\S.*?[^.])\.{3,}(Passed|Failed|(?:\(no files to check\))?Skipped)$/,
      (run, [name, word]) => {
        if (word === "Passed") run.passes.push(name);
        if (word === "Failed") addFailure(run, name);
        addCounts(run.counts, testCounts(tally(`1 ${word.replace(/\(.*\)/, "")}`)));
      },
      { restarts: (run, [name]) => run.passes[0] === name || run.failures[0]?.name === name },
    ),
  ],
};

export const SHELL_READERS: Reader[] = [BATS, SHELLCHECK, PRE_COMMIT];
