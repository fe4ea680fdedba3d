import type { ClaimedCounts } from "../../../model/claim.js";
import { PREPOSITION } from "../../english/grammar.js";
import { isFraction, isNumber, NUMBER_WORDS, type Terms, terms } from "../../text/words.js";

type Words = readonly string[];
type Counted = "passed" | "failed" | "skipped" | "cases";

const OUTCOMES: [Counted, Terms][] = [
  ["passed", terms("pass/passed/passing/passes/green/ok/succeeded/succeed/successful")],
  ["failed", terms("fail/failed/fails/failing/failure/failures/red")],
  ["skipped", terms("skipped/skip/pending/ignored/deselected/xfailed/todo")],
];
const CASES = terms(
  "test/tests/unit-tests/unittests/doctests/doc-tests/spec/specs/case/cases/example/examples/scenario/scenarios/total",
);
const NOT_TESTS =
  terms(`file/files/suite/suites/package/packages/crate/crates/module/modules/assertion/assertions/project,
  projects/snapshot/snapshots/class/classes/binaries/workspace/workspaces/run/runs/times/%/expect/platforms/jobs/checks`);
const LINK = terms("are/were/is/was/all/still/now/also/that, of them");
/** A number after one of these is part of a name: "Node 20", "phase 2". */
const NUMBERED = terms(
  "node/python/java/go/ruby/php/phase/step/stage/round/batch/task/tier/version/port/pr/issue/shard/was/from/code",
  "every/each",
);
const FAILED_BEFORE = terms(
  "failing/failed/red *? test/tests/spec/specs/case/cases are/is/all? now/all? pass/passes/passing",
);
const NO_OUTCOME = terms("red green/phase/phases/cycle/cycles, expected failure/failures");
const ERRORS = terms("error/errors/issue/issues/problem/problems/violation/violations");
const WARNINGS = terms("warning/warnings");
const APPROXIMATE = terms("about/around/roughly/approximately/approx/nearly/almost/over/circa #, more/less than #");

const numberOf = (word: string): number =>
  NUMBER_WORDS.includes(word) ? NUMBER_WORDS.indexOf(word) : Number(word.replaceAll(",", ""));
const outcomeOf = (word: string | undefined): Counted | undefined => OUTCOMES.find(([, table]) => table.has(word))?.[0];

/** What the number before these words counts. */
function countedBy(after: Words): Counted | undefined {
  if (NO_OUTCOME.opens(after)) return undefined;
  const end = after.findIndex((word) => CASES.has(word) || NOT_TESTS.has(word) || outcomeOf(word));
  const modifiers = LINK.remove(after.slice(0, end));
  if (end < 0 || modifiers.length > 3 || modifiers.some((word) => isNumber(word) || PREPOSITION.has(word)))
    return undefined;
  // In "3 failing tests now pass" the first outcome is over.
  if (FAILED_BEFORE.endAt(after, end)) return "passed";
  const next = CASES.skip(after, end);
  if (
    NOT_TESTS.has(after[next]) &&
    !(next > end && /^runs?$/.test(after[next] ?? "") && /s$/.test(after[next - 1] ?? ""))
  )
    return undefined;
  return outcomeOf(after[LINK.skip(after, next)]) ?? (next > end ? "cases" : undefined);
}

/** "Passed: 12" and "Tests: 12" give the figure after its label. */
function countedByLabel(words: Words, previous: Words = []): Counted | undefined {
  if (words.length === 2) return isNumber(words[1]) ? outcomeOf(words[0]) : undefined;
  if (words.length !== 1) return undefined;
  if (/tests?(?: pass\w*)?$/.test(previous.join(" "))) return "cases";
  return previous.length === 1 ? outcomeOf(previous[0]) : undefined;
}

function testFigures(parts: Words[]): Partial<Record<Counted, number>> {
  const figures: Partial<Record<Counted, number>> = {};
  for (const [position, words] of parts.entries()) {
    for (const [index, word] of words.entries()) {
      if (!isNumber(word) || NUMBERED.has(words[index - 1])) continue;
      const counted = countedBy(words.slice(index + 1, index + 9)) ?? countedByLabel(words, parts[position - 1]);
      if (counted) figures[counted] ??= numberOf(word);
    }
  }
  return figures;
}

/** "11/12" or "11 of 12", and the words after it. */
function fractionIn(parts: Words[]): { part: number; total: number; after: Words } | undefined {
  for (const words of parts) {
    const text = words
      .join(" ")
      .replace(/(\d) (?:out )?of(?: the)? (\d)/, "$1/$2")
      .replaceAll(",", "")
      .split(" ");
    const index = text.findIndex(isFraction);
    const after = text.slice(index + 1);
    const [part = 0, total = 0] = text[index]?.split("/").map(Number) ?? [];
    if (index >= 0 && part <= total && !NOT_TESTS.has(after[CASES.skip(after)])) return { part, total, after };
  }
  return undefined;
}

/** The figure before one of these nouns, where "no" is 0. */
function figureOf(nouns: Terms, parts: Words[], readsNo: boolean): number | undefined {
  for (const words of parts) {
    const noun = nouns.find(words);
    const before = words.slice(0, noun?.index ?? 0).slice(-4);
    const figure = before.findLast((word) => isNumber(word) || (readsNo && /^(?:no|without)$/.test(word)));
    const isOfSome = /\b(?:new|additional)\b|warnings? (?:in|from) (?:our|my|the (?:new|changed))/.test(
      words.join(" "),
    );
    if (figure && !(readsNo && isOfSome)) return isNumber(figure) ? numberOf(figure) : 0;
  }
  return undefined;
}

export function readProblemCounts(parts: Words[]): ClaimedCounts {
  const joined = parts.map((words, index) => (WARNINGS.is(words) ? [...(parts[index - 1] ?? []), ...words] : words));
  const isFree = parts.some((words) => words.includes("warning-free"));
  return { failed: figureOf(ERRORS, parts, false), warnings: isFree ? 0 : figureOf(WARNINGS, joined, true) };
}

/** The figures in a claim about tests. `text` is the claim as written. */
export function readTestCounts(parts: Words[], text: string, saidToFail: boolean): ClaimedCounts {
  const { passed, failed, skipped, cases } = testFigures(parts);
  const approximate = /~ ?\d|\d\+(?! ?\d)/.test(text) || parts.some((words) => APPROXIMATE.isIn(words));
  const fraction = fractionIn(parts);
  if (fraction) {
    const { part, total, after } = fraction;
    return countedBy(after) === "failed"
      ? { skipped, approximate, failed: part, total }
      : { skipped, approximate, passed: part, total, failed };
  }
  const counts = { skipped, approximate, passed, failed };
  if (cases === undefined || [passed, failed, skipped].includes(cases)) return counts;
  if (passed !== undefined || (failed ?? 0) > 0 || (skipped ?? 0) > 0) return { ...counts, total: cases };
  return saidToFail ? { ...counts, failed: cases } : { ...counts, passed: cases };
}
