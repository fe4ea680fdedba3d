/** Lines with which tools that have no reader sum up a whole run. */
import { anyOf } from "../../text/patterns.js";

const TROUBLE = "(?:fail(?:ed|ures?|s)?|errors?|problems?|issues?)";

/** "0 failed", "Failures: 0", `"errorCount":0`, "no issues". */
const NONE_FAILED = anyOf(
  [
    new RegExp(String.raw`(?:(?<![\d.])0|\bno) (?:\w+ )?${TROUBLE}\b`),
    new RegExp(String.raw`${TROUBLE}(?:tests|count)?\W{1,24}0(?![\d.]| \w)`),
  ],
  "i",
);

const SOME_FAILED = anyOf(
  [
    /\b[1-9]\d* (?:tests? |specs? )?(?:fail(?:ed|ures?)?|errors?)\b/,
    /(?<!x)(?:fail(?:ed|ures?)?|errors?)(?:tests|count)?["']? ?[:=|][ "]*[1-9]/,
  ],
  "i",
);

/** A word on the whole, as opposed to one test's or one task's. */
const ENDS_WELL = anyOf(
  [
    /^\W*(?:\[\w+\] )?(?:(?:build|tests?|lint|checks?|result|status)\W+)?(?:success(?:ful)?|succeeded|pass(?:ed)?)(?:\W*$|!| in \d|\] )/,
    /\ball (?:\w+ ){0,2}(?:(?:have )?pass(?:ed)?|successful|good|green)\b/,
    /\b(?:finished|completed?|ran|ran targets?) successfully|Successfully ran|was successful|test result: ok/,
    /Tasks: +(?<tasks>\d+) successful, \k<tasks> total$|(?<steps>\d+)\/\k<steps> (?:\w+ )?(?:succeeded|passed)/,
    /congratulations :\)|\d+ tests? pass(?:es)?\.$|(?<cases>\d+) test cases: \k<cases> succeeded|^\W*\[SUCCESS\]|TOTAL: \d+ SUCCESS$|rated at 10\.00\/10/,
  ],
  "i",
);

const ENDS_BADLY = anyOf(
  [
    /^\W*(?:\[\w+\] )?(?:build|tests?|result)\W+fail(?:ed|ure)?(?:\W*$| in \d)/,
    /nox > Session \S+ failed|TOTAL: \d+ FAILED|Some (?:tests|checks) failed|^Summary: [1-9]\d* error|^Failure! /,
  ],
  "i",
);

/** A line without its counts of nothing, so that "0 errors" is not taken for a complaint. */
export const withoutZeroCounts = (text: string): string => text.replace(new RegExp(NONE_FAILED, "gi"), "");

export const countsFailures = (output: string): boolean => SOME_FAILED.test(output);

/** A runner that is stopped by a signal still sums up the tests that it got through. */
export const wasInterrupted = (output: string): boolean =>
  /^(?:\^C|\W*(?:Interrupted|KeyboardInterrupt)\b|signal: interrupt|Test Run (?:Aborted|Cancel))|Interrupt again to force|test run was (?:aborted|cancel)/m.test(
    output.slice(-3000),
  );

export const saysAllPassed = (output: string): boolean => /\b(?:checks|hooks) (?:have )?passed\b/i.test(output);

/** The last lines' word on a run. A good one counts only where none of them tells of a failure. */
export function lastWords(output: string): { good?: string; bad?: string } {
  const lines = output
    .trimEnd()
    .split("\n")
    .slice(-8)
    .map((line) => line.trim().slice(0, 200));
  const bad = lines.find((line) => ENDS_BADLY.test(line));
  const isSpoiled = lines.some(
    (line) => SOME_FAILED.test(line) || /\bFAIL(?:ED)?\b|\berror:/.test(withoutZeroCounts(line)),
  );
  return {
    bad,
    good: isSpoiled ? undefined : lines.findLast((line) => ENDS_WELL.test(line) || NONE_FAILED.test(line)),
  };
}
