import { type Groups, type Reader, type ReportDraft, type Rule, rule } from "../reader.js";
import { readsTests, tally, testCounts } from "../tally.js";

/** Near enough, and many times quicker to compile than `\p{L}`. */
const LETTER = String.raw`a-z\u00c0-\u00d6\u00d8-\u1fff\u3040-\ud7ff`;

/** Rules, ticks and a short label may stand around the counts, and a time after them; a sentence or a commit's hash may not. */
const BEFORE = String.raw`^(?![0-9a-f]{7,40} | *Snapshots\b)[^${LETTER}\d"'\x60/#|+>*-]{0,40}(?:[-*]{2,40} )?(?:[${LETTER}][${LETTER}\d ._/-]{0,40}(?::| [—–-]) +)?`;
const AFTER = String.raw`(?:,? (?:in [\d.]+ ?m?s|\([^()]{1,40}\)|(?:out )?of \d+(?: \w+){0,2}))?[^${LETTER}\d"'\x60;,]{0,40}$`;
const WORD =
  "(?:pass(?:ed|ing|es)?|fail(?:ed|ing|ures?|s)?|succeeded|ok|skip(?:ped)?|errors?|warnings?|pending|total|tests?|assertions?)";
const THING = "(?:tests?|checks?|cases?|assertions?|specs?)";
const BETWEEN = `(?: ?[,;|/·] ?| {1,4}| and )[^${LETTER}\\d]{0,3}`;

function line(counts: string): RegExp {
  return new RegExp(`${BEFORE}${counts}${AFTER}`, "i");
}

function list(count: string): RegExp {
  return line(`(${count}(?:${BETWEEN}${count}){1,5})`);
}

function listOf(order: "number first" | "word first", count: string): Rule {
  return rule(
    "summary",
    list(count),
    (run, [text]) => {
      run.counts = testCounts(tally(text, order));
    },
    {
      ...ALWAYS_NEW,
      when: (_run, [text]) => {
        const { passed, failed, total } = tally(text, order);
        return /pass/i.test(text) && passed !== undefined && (failed !== undefined || total === passed);
      },
    },
  );
}

function readFraction(run: ReportDraft, [passed, total]: Groups): void {
  run.counts = { passed: Number(passed), failed: Number(total || passed) - Number(passed) };
}

const ALWAYS_NEW = { restarts: () => true };
const FRACTION = {
  ...ALWAYS_NEW,
  when: (_run: ReportDraft, [passed, total]: Groups) => Number(passed) <= Number(total),
};

/** What every rule below needs of a line. */
export const MAY_BE_CLOSING_LINE: RegExp = /\d.{0,40}(?:pass|fail)|pass.{0,12}\d/i;

/** A home-made runner's closing line. */
export const GENERIC: Reader = {
  tool: "generic",
  kind: "test",
  languages: [],
  guard: /\d (?:\w+ )?pass|pass(?:ed)?(?:[:=] *| \(?)\d|\d failed|\d specs?, |\d: (?:All|Some) (?:other )?tests /i,
  rules: [
    listOf("number first", String.raw`\d+ (?:${THING} )?${WORD}`),
    listOf("word first", String.raw`${WORD}(?:: *|=)\d+`),
    rule(
      "summary",
      line(String.raw`(\d+)(?: ?/ ?| of | out of )(\d+) (?:${THING} )?pass(?:ed|ing)`),
      readFraction,
      FRACTION,
    ),
    rule("summary", line(String.raw`(\d+) ?/ ?(\d+) (?:${THING} )?passed, (\d+) failed`), readFraction, {
      ...ALWAYS_NEW,
      when: (_run, [passed, total, failed]) => Number(passed) + Number(failed) === Number(total),
    }),
    rule("summary", line(String.raw`(?:${THING} )?passed:? (\d+) ?/ ?(\d+)(?: ${THING})?`), readFraction, FRACTION),
    rule("summary", line(String.raw`(?:all )?(\d+) ${THING} passed`), readFraction, ALWAYS_NEW),
    // Jasmine.
    rule(
      "summary",
      /^(\d+) specs?, (\d+) failures?(?:, (\d+) pending specs?)?$/,
      (run, [all, failed, skipped]) => {
        const [failures = 0, pending = 0] = [failed, skipped].map(Number);
        run.counts = { passed: Number(all) - failures - pending, failed: failures, skipped: pending };
      },
      ALWAYS_NEW,
    ),
    // Dart and Flutter.
    rule(
      "summary",
      /^[\d:]+ \+(\d+)(?: ~(\d+))?(?: -(\d+))?: (?:All (?:other )?tests passed!|Some tests failed\.)$/,
      (run, [passed, skipped, failed]) => {
        run.counts = { passed: Number(passed), failed: Number(failed), skipped: Number(skipped) };
      },
      ALWAYS_NEW,
    ),
    // Output filters such as rtk shorten a runner's result to one of these.
    rule(
      "summary",
      /^(?:\S{1,2} )?(?:\w+ )?\w*tests?: (\d+ passed(?:, \d+ [a-z ]+)*)(?: in \d+ packages?| \([^()]*\))?$/i,
      readsTests,
      ALWAYS_NEW,
    ),
    rule(
      "summary",
      /^PASS \((\d+)\) FAIL \((\d+)\)/,
      (run, [passed, failed]) => {
        run.counts = { passed: Number(passed), failed: Number(failed) };
      },
      ALWAYS_NEW,
    ),
  ],
};
