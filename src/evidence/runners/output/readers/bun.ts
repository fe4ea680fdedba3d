import {
  addCounts,
  addFailure,
  entersPart,
  findsNoTests,
  IN_SUMMARY,
  ONCE_CERTAIN,
  passedTest,
  type Reader,
  rule,
} from "../reader.js";
import { readsCounts, tally } from "../tally.js";

const TIME = String.raw`(?: \[[\d.]+m?s\])?$`;

export const BUN: Reader = {
  tool: "bun test",
  kind: "test",
  languages: ["js"],
  guard: /bun test v|\d pass\b|\d fail\b|\(pass\) |\(fail\) |tests? across |did not match any test files/,
  rules: [
    rule("start", /^bun test v\d/),
    rule("detail", /^(\S+[._](?:test|spec)\.[cm]?[jt]sx?):$/, entersPart),
    rule("note", /^\d+ tests? (?:failed|skipped):$/, (run) => {
      run.within = undefined;
    }),
    rule("progress", new RegExp(String.raw`^\(pass\) (.+?)${TIME}`), passedTest),
    rule("progress", new RegExp(String.raw`^\(fail\) (.+?)${TIME}`), (run, [name]) =>
      addFailure(run, name, run.within),
    ),
    rule("note", new RegExp(`^✓ (.+?)${TIME}`), passedTest, { when: (run) => run.certain && !run.ended }),
    rule("note", new RegExp(`^✗ (.+?)${TIME}`), (run, [name]) => addFailure(run, name, run.within), ONCE_CERTAIN),
    // The count of failures follows, and until it does nothing is decided.
    rule("summary", /^ *(\d+ pass)$/, (run, groups) => {
      readsCounts(run, groups);
      run.ended = false;
    }),
    rule("summary", /^ *(\d+ fail)$/, readsCounts),
    rule(
      "note",
      /^ *(\d+ (?:skip|todo|filtered out|errors?))$/,
      (run, [text]) => addCounts(run.counts, tally(text)),
      IN_SUMMARY,
    ),
    rule("note", /^ *(\d+) expect\(\) calls$/, (run, [count]) => {
      run.counts.assertions = Number(count);
    }),
    rule("note", /^Ran (\d+) tests? across (\d+) files?\./, (run, [tests, files]) => {
      run.counts.files = Number(files);
      if (tests === "0") run.certain = run.ended = run.empty = true;
    }),
    rule(
      "summary",
      /^The following filters did not match any test files|^error: regex ".*" matched 0 tests/,
      findsNoTests,
    ),
    rule("summary", /^No tests found!$|^error: 0 test files matching/, findsNoTests, ONCE_CERTAIN),
  ],
};
