import {
  addCounts,
  addFailure,
  failedIn,
  failedTest,
  fails,
  type Groups,
  passedTest,
  type Reader,
  type ReportDraft,
  rule,
} from "../reader.js";
import { countsFromTotal, readsTests, tally, testCounts } from "../tally.js";

const COUNT = String.raw`\d+ (?:subtests? )?(?:passed|failed|skipped|deselected|xfailed|xpassed|warnings?|errors?|rerun)`;
const CLOSING = new RegExp(
  String.raw`^(?:=+ )?(${COUNT}(?:, ${COUNT})*|no tests ran) in [\d.]+(?:s| seconds)(?: \([\d:]+\))?(?: =+)?$`,
);

function readProgress(run: ReportDraft, [name, marks, percent]: Groups): void {
  const count = (pattern: RegExp): number => marks.match(pattern)?.length ?? 0;
  const counts = testCounts({ passed: count(/[.X]/g), failed: count(/[FE]/g), skipped: count(/[sx]/g) });
  // A long file's marks run on over lines that don't name it.
  const part = name ? undefined : run.parts.at(-1);
  if (part) {
    addCounts(part.counts, counts);
    part.passed &&= !counts.failed;
  } else if (name) run.parts.push({ name, passed: !counts.failed, counts });
  if (counts.failed) run.failed = true;
  if (percent === "100" && counts.passed) run.within = "complete";
}

const PYTEST: Reader = {
  tool: "pytest",
  kind: "test",
  languages: ["python"],
  guard: /test session starts| in [\d.]+(?:s| seconds)|no tests ran|\.py::|%\]|ERROR \S+\.py|conftest/,
  rules: [
    rule("start", /^=+ test session starts =+$/),
    rule("detail", /^rootdir: ([^,]+)/, (run, [root]) => {
      run.root = root;
    }),
    rule("progress", /^(?:(\S+\.py) )?([.sFExX]+) +\[ *(\d+)%\]$/, readProgress),
    rule("progress", /^(\S+\.py::\S.*?) PASSED\b/, passedTest),
    rule("progress", /^PASSED (\S+\.py::.+)/, passedTest),
    rule("progress", /^(\S+\.py)::(\S.*?) (?:FAILED|ERROR)\b/, failedIn),
    rule("progress", /^(?:FAILED|ERROR) (\S+\.py)(?:::(.+?))?(?: - .*)?$/, failedIn),
    rule("summary", CLOSING, readsTests),
    rule("note", /^(?:FAIL Required test coverage of .* not reached|ERROR: Coverage failure: )/, fails),
    rule("note", /^!+ KeyboardInterrupt !+$/, (run) => {
      run.within = "interrupted";
    }),
    // `pytest.exit()` stops the run, and the closing line then counts only the tests before it.
    rule("note", /^!+ (?:_pytest\.outcomes\.Exit|Exit|xdist\.dsession\.Interrupted): |^INTERNALERROR> /, fails),
    rule("verdict", /^ImportError while loading conftest /, fails),
  ],
  finish: (run) => {
    if (run.within === "interrupted") run.ended = false;
    // With -q twice there is no closing line. A failure would be listed below the marks.
    if (run.within === "complete" && run.failures.length === 0) run.ended = true;
  },
};

const UNITTEST: Reader = {
  tool: "unittest",
  kind: "test",
  languages: ["python"],
  guard: /Ran \d+ tests? in |FAILED \(\w+=|(?:FAIL|ERROR): test|\) \.\.\. /,
  rules: [
    rule("progress", /^(test\w*) \([\w.]+\) \.\.\. ok$/, passedTest),
    rule("progress", /^(test\w*) \([\w.]+\) \.\.\. (?:FAIL|ERROR)$/, failedTest),
    rule("progress", /^(?:FAIL|ERROR): (\w+) \((\w+\.[\w.]+)\)/, (run, [name, dotted]) => {
      const module = /^(?!unittest\.|__main__)(.+?)\.[A-Z]/.exec(dotted)?.[1];
      addFailure(run, name, module && `${module.replaceAll(".", "/")}.py`);
    }),
    rule(
      "summary",
      /^Ran (\d+) tests? in [\d.]+s$/,
      (run, [total]) => {
        run.planned = Number(total);
        run.ended = run.empty = total === "0";
      },
      { restarts: (run) => run.ended || run.planned !== undefined },
    ),
    rule(
      "summary",
      /^(OK|FAILED|NO TESTS RAN)(?: \(([a-z ]+=\d+.*)\))?$/,
      (run, [word, text]) => {
        const counts = tally(text.replace("expected failures", "expected"), "word first");
        run.counts = countsFromTotal({ ...counts, total: run.planned });
        if (run.planned === undefined) delete run.counts.passed;
        run.failed = word === "FAILED";
      },
      {
        when: (run, [word, text]) =>
          (run.planned !== undefined && (!run.ended || run.planned === 0)) || (word === "FAILED" && text !== ""),
      },
    ),
  ],
};

export const PYTHON_TEST_READERS: Reader[] = [PYTEST, UNITTEST];
