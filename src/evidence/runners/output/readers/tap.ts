import {
  addCounts,
  addFailure,
  fails,
  type Groups,
  placesLastFailure,
  type Reader,
  type ReportDraft,
  rule,
} from "../reader.js";
import { tally, testCounts } from "../tally.js";

/** Node's closing counts are the same in its TAP and spec reporters, and tape's are a part of them. */
function readTotal(run: ReportDraft, [mark, word, count]: Groups): void {
  if (mark === "ℹ" || word === "cancelled" || word === "suites") run.tool = "node:test";
  // These totals replace what was counted line by line, which includes suites.
  if (run.within !== "totals") run.counts = {};
  run.within = "totals";
  if (word === "tests") {
    run.planned = Number(count);
    run.empty = count === "0";
  }
  const { total: _total, ...counts } = tally(`${count} ${word}`);
  if (count !== "0" || word === "pass" || word === "fail") addCounts(run.counts, counts);
}

function readPoint(run: ReportDraft, [indent, not, , text]: Groups): void {
  const name = text.replace(/ ?# (?:skip|todo|time=).*| in \d+ms$/i, "");
  const skipped = /(?:^| )# (?:skip|todo)/i.test(text);
  if (not && !skipped) addFailure(run, name);
  else if (!skipped) run.passes.push(name);
  if (!indent) addCounts(run.counts, testCounts(skipped ? { skipped: 1 } : not ? { failed: 1 } : { passed: 1 }));
}

function pointsSeen({ counts }: ReportDraft): number {
  return (counts.passed ?? 0) + (counts.failed ?? 0) + (counts.skipped ?? 0);
}

const TOTALS = ["tests", "suites", "pass", "fail", "cancelled", "skipped", "todo"];

export const TAP: Reader = {
  tool: "tap",
  kind: "test",
  languages: [],
  guard: /ok \d|1\.\.\d|# tests |# pass |# fail |ℹ tests |ℹ pass |ℹ fail |TAP version|\.\d+ms\)/,
  rules: [
    rule("start", /^TAP version \d+$/),
    rule(
      "progress",
      /^1\.\.(\d+)(?: #.*)?$/,
      (run, [planned]) => {
        run.planned = Number(planned);
      },
      { restarts: (run) => run.ended || run.planned !== undefined },
    ),
    rule("progress", /^((?: {4})*)(not )?ok (\d+)(?: -)?(?: (.*))?$/, readPoint, {
      restarts: (run, [indent, , number]) => run.ended || (!indent && number === "1" && pointsSeen(run) > 0),
    }),
    rule("progress", /^Bail out!/, fails),
    rule("note", /^# \(in test file (\S+), line|^ +location: '(.+):\d+:\d+'$/, placesLastFailure),
    rule("note", /^test at (.+):\d+:\d+$/, (run, [file]) => addFailure(run, "", file), { when: (run) => run.ended }),
    rule(
      "note",
      /^ *✖ (.+) \([\d.]+ms\)$/,
      (run, [name]) => {
        const placed = run.failures.at(-1);
        if (placed?.name === "") placed.name = name;
      },
      { when: (run) => run.failures.at(-1)?.name === "" },
    ),
    // Mocha's ticks have whole milliseconds.
    rule(
      "progress",
      /^ *([✔✖]) (.+) \(\d+\.\d+ms\)$/,
      (run, [mark, name]) => {
        run.tool = "node:test";
        if (mark === "✔") run.passes.push(name);
        else addFailure(run, name);
      },
      { restarts: (run, [mark]) => run.tool === "tap" || (run.ended && (mark === "✔" || !run.counts.failed)) },
    ),
    ...TOTALS.map((word) => rule("summary", new RegExp(`^([#ℹ]) (${word}) +(\\d+)$`), readTotal)),
    rule("note", /^[#ℹ] Error: [\d.]+% \w+ coverage does not meet threshold/, fails),
  ],
  finish: (run) => {
    run.failures = run.failures.filter(({ name }) => name !== "");
    if (run.within === "totals") {
      // Tape prints no count of failures where there are none, and `grep pass` drops Node's.
      if (run.counts.failed === undefined && pointsSeen(run) !== run.planned) run.ended = false;
      return;
    }
    // A lone `ok 200` is anyone's.
    if (run.planned === undefined && pointsSeen(run) === 1 && !run.counts.failed && !run.failed) run.certain = false;
    run.ended = run.planned !== undefined && pointsSeen(run) >= run.planned;
    run.empty = run.planned === 0;
  },
};
