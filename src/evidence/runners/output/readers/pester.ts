import { failedTest, fails, ONCE_CERTAIN, passedTest, type Reader, rule } from "../reader.js";
import { tally, testCounts } from "../tally.js";

/** `Invoke-Pester` exits 0 whatever fails, unless it is told otherwise, so its totals decide. */
export const PESTER: Reader = {
  tool: "pester",
  kind: "test",
  languages: ["shell"],
  guard: /Tests Passed: \d|Starting discovery in \d/,
  rules: [
    rule("start", /^Starting discovery in \d+ files\.$/),
    rule("detail", /^ *\[\+\] (?!\S+\.ps1 )(.+?) [\d.]+m?s(?: \(.*\))?$/, passedTest),
    rule("detail", /^ *\[-\] (.+?)(?: [\d.]+m?s(?: \(.*\))?)?$/, failedTest),
    rule("summary", /^Tests (Passed: \d+, Failed: \d+, Skipped: \d+)/, (run, [text]) => {
      run.counts = testCounts(tally(text, "word first"));
    }),
    rule("note", /^(?:Container|BeforeAll \\ AfterAll) failed: [1-9]/, fails, ONCE_CERTAIN),
  ],
};
