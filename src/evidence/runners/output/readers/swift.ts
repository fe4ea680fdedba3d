import { addCounts, addFailure, failedIn, failedTest, fails, passedTest, type Reader, rule } from "../reader.js";
import { countsFromTotal } from "../tally.js";

/** One `swift test` prints XCTest's totals and then Swift Testing's. */
const SWIFT_TEST: Reader = {
  tool: "swift test",
  failuresApart: true,
  kind: "test",
  languages: ["swift"],
  guard: /Test Suite '|Test [Cc]ase '|Executed \d+ tests?|Test run |No matching test cases|\*\* TEST /,
  rules: [
    rule("start", /^Test Suite '(?:All|Selected) tests' started/),
    rule(
      "progress",
      /^Test [Cc]ase '(?:-\[)?(.+?)\]?' (passed|failed)\b/,
      (run, [name, word]) => {
        if (word === "passed") run.passes.push(name);
        else addFailure(run, name);
        run.ended = false;
      },
      { restarts: () => false },
    ),
    // Every suite prints this line, and the outermost comes last. Its failures are assertions, not tests.
    rule(
      "verdict",
      /^\s*Executed (\d+) tests?, with (?:(\d+) tests? skipped and )?(\d+) failures?/,
      (run, [total, skipped, failures]) => {
        const failed = failures === "0" ? 0 : run.failures.length || Math.min(Number(failures), Number(total));
        run.counts = countsFromTotal({ total: Number(total), skipped: Number(skipped), failed });
      },
    ),
    rule("verdict", /^warning: No matching test cases were run$/, (run) => {
      run.counts.passed ??= 0;
    }),
    rule("verdict", /^Test Suite '(?:All|Selected) tests' failed/, fails),
    rule(
      "progress",
      /^\S{1,2} +Test run started\.$/,
      (run) => {
        run.ended = false;
        run.planned = run.failures.length;
      },
      { restarts: (run) => run.within === "closed" },
    ),
    rule(
      "verdict",
      /^\S{1,2} +Test run with (\d+) tests?(?: in \d+ suites?)? (passed|failed) after/,
      (run, [total, word]) => {
        const failed = word === "passed" ? 0 : run.failures.length - (run.planned ?? 0);
        if (word === "passed" || failed > 0) addCounts(run.counts, countsFromTotal({ total: Number(total), failed }));
        else run.failed = true;
        run.within = "closed";
      },
      { restarts: (run) => run.within === "closed" },
    ),
    rule("note", /^\S{1,2} +Test (.+) passed after [\d.]+ seconds/, passedTest),
    rule("progress", /^\S{1,2} +Test (.+) failed after [\d.]+ seconds/, failedTest, { restarts: () => false }),
    rule("verdict", /^\*\* TEST (?:EXECUTE )?(SUCCEEDED|FAILED) \*\*/, (run, [word]) => {
      run.tool = "xcodebuild";
      run.failed ||= word === "FAILED";
    }),
  ],
};

const SWIFT_BUILD: Reader = {
  tool: "swift build",
  kind: "build",
  languages: ["swift"],
  guard: /omplete! \(|\.swift:\d+:\d+: error|\*\* BUILD /,
  rules: [
    rule("progress", /^(\S.*\.swift):\d+:\d+: error: (.+)/, failedIn),
    rule("summary", /^(?:Build|Compiling|Build of .*) complete! \([\d.]+ ?s\w*\)$/, undefined, {
      restarts: (run) => run.certain,
    }),
    rule("summary", /^\*\* BUILD (SUCCEEDED|FAILED) \*\*/, (run, [word]) => {
      run.tool = "xcodebuild";
      run.failed = word === "FAILED";
    }),
  ],
};

export const SWIFT_READERS: Reader[] = [SWIFT_TEST, SWIFT_BUILD];
