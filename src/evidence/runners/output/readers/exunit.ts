import { failedTest, findsNoTests, placesLastFailure, type Reader, rule } from "../reader.js";
import { countsFromTotal, tally } from "../tally.js";

export const EXUNIT: Reader = {
  tool: "mix test",
  kind: "test",
  languages: ["other"],
  guard: /Running ExUnit|Finished in [\d.]+ seconds|There are no tests to run|\d doctests?, /,
  rules: [
    rule("start", /^Running ExUnit with seed/),
    rule("detail", /^ +\d+\) (?:test|doctest|property) (.+) \([A-Z][\w.]*\)$/, failedTest),
    rule("note", /^ {5}(\S+\.exs):\d+$/, placesLastFailure),
    rule("detail", /^Finished in [\d.]+ seconds(?! \(files took)/, (run) => {
      run.within = "totals";
    }),
    rule(
      "summary",
      /^((?:\d+ (?:doctests?|propert(?:y|ies)|tests?), )*\d+ failures?(?:, \d+ \w+)*)(?: \((\d+) excluded\))?$/,
      (run, [text, excluded]) => {
        // Older versions count excluded tests in the total, and newer ones bracket them after it.
        const { total = 0, deselected = 0, ...counts } = tally(text);
        run.counts = countsFromTotal({
          ...counts,
          total: total - deselected,
          deselected: deselected + Number(excluded),
        });
      },
      { when: (run, [text]) => (run.within === "totals" && run.gap === 0 && !run.ended) || text.includes("doctest") },
    ),
    rule("summary", /^There are no tests to run$/, findsNoTests),
  ],
};
