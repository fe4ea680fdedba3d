import {
  addCounts,
  addFailure,
  failedIn,
  failedTest,
  findsNoTests,
  ONCE_CERTAIN,
  type Reader,
  rule,
} from "../reader.js";
import { countsFromTotal } from "../tally.js";

const CTEST: Reader = {
  tool: "ctest",
  kind: "test",
  languages: ["c"],
  guard: /Test project |% tests passed|Test +#\d|No tests were found!|The following tests FAILED/,
  rules: [
    rule("start", /^Test project (?:\/|[A-Z]:)/),
    rule(
      "progress",
      /^ *\d+\/\d+ Test +#\d+: (\S+) \.* *(?:\*\*\*)?(Passed|Skipped|Not Run \(Disabled\)|\w+)/,
      (run, [name, word]) => {
        if (word === "Passed") run.passes.push(name);
        else if (word === "Skipped") addCounts(run.counts, { skipped: 1 });
        else if (!word.includes("Disabled")) addFailure(run, name);
      },
    ),
    rule("summary", /^\d+% tests passed(?:, (\d+) tests? failed)? out of (\d+)$/, (run, [failed, total]) => {
      run.counts = countsFromTotal({ ...run.counts, total: Number(total), failed: Number(failed) });
    }),
    rule("verdict", /^The following tests FAILED:$/, (run) => {
      run.failed = !run.counts.failed;
    }),
    rule("note", /^\s+\d+ - (\S+) \((?!Skipped|Disabled)[\w ]+\)/, failedTest, ONCE_CERTAIN),
    rule("summary", /^No tests were found!!!$/, findsNoTests),
  ],
};

const COMPILER: Reader = {
  tool: "cc",
  kind: "build",
  languages: ["c"],
  guard: /error: /,
  rules: [
    rule("progress", /^(\S+\.(?:[ch](?:c|pp|xx)?|mm?)):\d+:\d+: (?:fatal )?error: (.+)/, failedIn),
    rule("progress", /^(?:collect2|clang(?:\+\+)?): error: ((?:ld returned|linker command failed).*)/, failedTest),
  ],
};

export const C_READERS: Reader[] = [CTEST, COMPILER];
