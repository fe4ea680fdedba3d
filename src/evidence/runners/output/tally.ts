import type { Counts } from "../types.js";
import { addCounts, type Groups, type ReportDraft } from "./reader.js";

const COUNT_WORDS: [RegExp, keyof Counts | "total"][] = [
  [/^(?:pass|succe|ok$|flaky|xpassed)/, "passed"],
  [/^(?:fail|cancelled|timed|interrupted|invalid)/, "failed"],
  [/^(?:skip|pending|todo|ignored|xfailed|expected|incomplete|did$)/, "skipped"],
  [/^(?:deselected|filtered|excluded)/, "deselected"],
  [/^error/, "errors"],
  [/^warning/, "warnings"],
  [/^assertion/, "assertions"],
  [/^(?:total|tests?$|runs?$|examples?$|doctests?$|propert)/, "total"],
];

export type Tally = Counts & { total?: number };

/** The counts in `3 passed, 1 failed` or, with the word first, in `Passed: 3, Failed: 1`. */
export function tally(text: string, order: "number first" | "word first" = "number first"): Tally {
  const pattern =
    order === "number first"
      ? /(?<![\d.])(?<number>\d+) (?:(?:tests?|checks?|cases?) (?=pass|fail|skip))?(?<word>[a-z]+)/gi
      : /\b(?<word>[a-z]+)[:= ] *(?<number>\d+)/gi;
  const counts: Tally = {};
  for (const { groups } of text.matchAll(pattern)) {
    const word = groups?.word?.toLowerCase() ?? "";
    const key = COUNT_WORDS.find(([spelling]) => spelling.test(word))?.[1];
    if (key) counts[key] = (counts[key] ?? 0) + Number(groups?.number);
  }
  return counts;
}

/** Test counts with `passed` and `failed` always there, and no other zero. */
export function testCounts({ total: _total, ...counts }: Tally): Counts {
  return { passed: 0, failed: 0, ...Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0)) };
}

/** For runners that print a total and what went wrong, and count a test that threw apart from one that failed. */
export function countsFromTotal({ total = 0, errors = 0, failed = 0, ...others }: Tally): Counts {
  const passed = Math.max(0, total - failed - errors - (others.skipped ?? 0));
  return testCounts({ ...others, passed, failed: failed + errors });
}

export function readsTests(run: ReportDraft, [text]: Groups): void {
  addCounts(run.counts, testCounts(tally(text)));
}

/** For a summary that gives each count a line, any of which may have been filtered out. */
export function readsCounts(run: ReportDraft, [text]: Groups): void {
  const { total: _total, ...counts } = tally(text);
  Object.assign(run.counts, counts);
}
