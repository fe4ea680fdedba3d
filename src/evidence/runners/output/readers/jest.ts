import { addFailure, fails, findsNoTests, passedTest, type Reader, rule } from "../reader.js";
import { readsTests, tally } from "../tally.js";

export const JEST: Reader = {
  tool: "jest",
  kind: "test",
  languages: ["js"],
  guard: /Tests: {2}|Test Suites: |PASS |FAIL |No tests found, |Jest: /,
  rules: [
    // Vitest pads its FAIL in the same way, but follows the file with a test's name.
    rule(
      "progress",
      /^(?:(PASS|FAIL) | (PASS|FAIL) {2})(?:\S+ +)?(\S+\.[cm]?[jt]sx?)(?: \([\d.]+ ?m?s[^)]*\))?$/,
      (run, [plain, padded, name]) => {
        run.within = name;
        run.parts.push({ name, passed: (plain || padded) === "PASS", counts: {} });
      },
    ),
    rule("detail", /^ +[✓√] (.+?)(?: \(\d+ ?m?s\))?$/, passedTest, { when: (run) => run.certain && !run.ended }),
    rule(
      "detail",
      /^ {2}● (?!Console$|Validation Warning|Deprecation|Cannot log)(.+)/,
      (run, [name]) => addFailure(run, name, run.within),
      { when: (run) => !run.ended },
    ),
    rule(
      "summary",
      /^Test Suites: (.*\d+ total)$/,
      (run, [text]) => {
        const { passed = 0, failed = 0 } = tally(text);
        run.counts.files = passed + failed;
        run.failed ||= failed > 0;
      },
      { restarts: (run) => run.ended },
    ),
    rule("summary", /^Tests: {2,}((?:\d+ [a-z]+, )*\d+ total)$/, readsTests),
    rule("summary", /^No tests found(?:, exiting with code \d| related to files)/, findsNoTests, {
      restarts: (run) => run.ended,
    }),
    rule("note", /^Jest: .*threshold.* not met|^Jest: Coverage for .* does not meet/, fails),
  ],
  finish: (run) => {
    run.parts = [...new Map(run.parts.map((part) => [part.name, part])).values()];
    if (run.parts.some((part) => !part.passed)) run.failed = true;
  },
};
