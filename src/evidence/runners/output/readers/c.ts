import {
  addCounts,
  addFailure,
  failedIn,
  failedTest,
  findsNoTests,
  ONCE_CERTAIN,
  passedTest,
  type Reader,
  rule,
} from "../reader.js";
import { countsFromTotal, readsTests } from "../tally.js";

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

const GOOGLE_TEST: Reader = {
  tool: "gtest",
  failuresApart: true,
  kind: "test",
  languages: ["c"],
  guard: /PASSED {2}\] |FAILED {2}\] /,
  rules: [
    rule("start", /^\[=+\] Running \d+ tests? from /),
    rule("progress", /^\[ +OK \] (\S+)/, passedTest),
    rule("summary", /^\[ {2}PASSED {2}\] (\d+) tests?\.$/, (run, [passed]) => {
      run.counts = { passed: Number(passed), failed: 0 };
    }),
    rule("verdict", /^\[ {2}FAILED {2}\] (\d+) tests?, listed below:$/, (run, [failed]) => {
      run.counts.failed = Number(failed);
    }),
    rule("note", /^\[ {2}FAILED {2}\] ([\w/]+\.[\w/]+)/, failedTest),
  ],
};

const CATCH: Reader = {
  tool: "catch2",
  kind: "test",
  languages: ["c"],
  guard: /test cases?[:)]/,
  rules: [
    rule("summary", /^All tests passed \(\d+ assertions? in (\d+) test cases?\)$/, (run, [passed]) => {
      run.counts = { passed: Number(passed), failed: 0 };
    }),
    rule("summary", /^(?:\[doctest\] )?test cases: +\d+ \| +(\d+ (?:passed|failed).*)/, readsTests),
  ],
};

const COMPILER: Reader = {
  tool: "cc",
  kind: "build",
  languages: ["c"],
  guard: /\.(?:[ch](?:c|pp|xx)?|mm?):\d+:\d+: |: error: l/,
  rules: [
    rule(
      "progress",
      /^(\S+\.(?:[ch](?:c|pp|xx)?|mm?)):\d+:\d+: (?:fatal )?(?:error|Fehler|erreur|errore?|erro|错误|エラー|ошибка)\s?[:：] ?(.+)/,
      failedIn,
    ),
    rule("progress", /^(?:collect2|clang(?:\+\+)?): error: ((?:ld returned|linker command failed).*)/, failedTest),
  ],
};

export const C_READERS: Reader[] = [CTEST, GOOGLE_TEST, CATCH, COMPILER];
