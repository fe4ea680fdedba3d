import { entersPart, failedTest, findsNoTests, type Reader, rule } from "../reader.js";
import { countsFromTotal, readsTests, tally } from "../tally.js";

export const PHPUNIT: Reader = {
  tool: "phpunit",
  kind: "test",
  languages: ["php"],
  guard: /PHPUnit \d|\d assertions?\)|, Assertions: \d|No tests executed!/,
  rules: [
    rule("start", /^PHPUnit \d\S* (?:#\S+ )?by /),
    rule("note", /^There (?:was|were) \d+ (.+):$/, entersPart),
    rule("detail", /^\d+\) ([\w\\]+::\w+)/, failedTest, {
      when: (run) => /^(?:failure|error)/.test(run.within ?? "failure"),
    }),
    rule(
      "summary",
      /^OK \((\d+ tests?, \d+ assertions?)\)$/,
      (run, [text]) => {
        run.counts = countsFromTotal(tally(text));
      },
      { restarts: (run) => run.ended },
    ),
    rule(
      "summary",
      /^(Tests: \d+, Assertions: \d+.*)\.$/,
      (run, [text]) => {
        run.counts = countsFromTotal(tally(text, "word first"));
      },
      { restarts: (run) => run.ended },
    ),
    // Pest's and Laravel's printer.
    rule("summary", /^ +Tests: +(\d+ [a-z].* \(\d+ assertions?\))$/, readsTests),
    rule("summary", /^No tests executed!$/, findsNoTests, { restarts: (run) => run.ended }),
  ],
  finish: (run) => {
    // The banner alone is what `--version` prints.
    if (!run.ended && run.failures.length === 0) run.certain = false;
  },
};
