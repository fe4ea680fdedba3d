import { failedIn, fails, findsNoTests, ONCE_CERTAIN, passedTest, type Reader, rule } from "../reader.js";
import { countsFromTotal, readsCounts, readsTests, tally } from "../tally.js";

export const VITEST: Reader = {
  tool: "vitest",
  kind: "test",
  languages: ["js"],
  guard: /RUN {2}v|Test Files {2}|Tests {2}[\dn]| FAIL {2}|No test files found| tests?[) ]|Unhandled |ERROR: Coverage/,
  rules: [
    rule("start", /^ *(?:RUN|DEV) {2}v\d\S* (.+)/, (run, [root]) => {
      run.root = root;
    }),
    rule(
      "progress",
      /^ *([✓❯↓×]) (?:\|[^|]+\| | \S+ {2})?(\S+\.\w+) +\((\d+ tests?[^)]*)\)/,
      (run, [mark, name, text]) => {
        const counts = countsFromTotal(tally(text));
        run.parts.push({ name, passed: mark === "✓" || mark === "↓", counts });
        run.within = name;
      },
    ),
    rule("progress", /^ *✓ (?:\|[^|]+\| )?\S+\.\w+ > (.+?)(?: \d+ms)?$/, passedTest),
    rule("progress", /^ *(?:FAIL |×) (?:\|[^|]+\| | \S+ {2})?(\S+\.\w+) > (.+?)(?: \d+ms)?$/, failedIn),
    rule("progress", /^ *FAIL {2}(?:\|[^|]+\| | \S+ {2})?(\S+\.\w+) \[ /, failedIn),
    rule("note", /^ {3,}✓ (.+?)(?: +\d+ms)?$/, passedTest, { when: (run) => run.certain && !run.ended }),
    rule(
      "summary",
      /^ *Test Files {2}(\d+ [a-z].*|no tests)$/,
      (run, [text]) => {
        const { passed = 0, failed = 0 } = tally(text);
        run.counts.files = passed + failed;
        run.failed ||= failed > 0;
        run.empty = passed + failed === 0;
      },
      { restarts: (run) => run.ended },
    ),
    rule("summary", /^ *Tests {2}(\d+ [a-z].*\(\d+\)|no tests)$/, readsTests),
    rule("note", /^ *Errors {2}(\d+ errors?)$/, readsCounts, ONCE_CERTAIN),
    rule("progress", /^Vitest caught (\d+) unhandled errors? during/, (run, [errors]) => {
      run.counts.errors = Number(errors);
    }),
    rule("summary", /^No test files found\b/, findsNoTests, { restarts: (run) => run.ended }),
    rule("note", /^ERROR: Coverage for \w+ \(.*does not meet|^⎯+ Startup Error ⎯+$/, fails),
  ],
  finish: (run) => {
    if (!run.ended && run.parts.some((part) => !part.passed)) run.failed = true;
  },
};
