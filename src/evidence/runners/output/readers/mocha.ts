import { failedTest, findsNoTests, IN_SUMMARY, passedTest, type Reader, rule } from "../reader.js";
import { readsCounts, readsTests } from "../tally.js";

export const MOCHA: Reader = {
  tool: "mocha",
  failuresApart: true,
  kind: "test",
  languages: ["js"],
  guard: /\d passing|\d failing|Error: No test files found/,
  rules: [
    rule("detail", /^ {2,}[✔✓] (.+?)(?: \(\d+ms\))?$/, passedTest),
    // After the summary the same numbers head each failure's details.
    rule("note", /^ {2,}\d+\) (.+)/, failedTest, { when: (run) => !run.ended }),
    rule("summary", /^ *(\d+ passing) \(\d+(?:ms|s|m|h)\)$/, readsTests),
    rule("note", /^ *(\d+ pending)$/, readsCounts, IN_SUMMARY),
    rule("summary", /^ {0,2}(\d+ failing)$/, readsCounts),
    rule("summary", /^Error: No test files found/, findsNoTests, { restarts: (run) => run.ended }),
  ],
};
