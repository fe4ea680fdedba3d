import { FAILS, GOES_WELL, NONE, OMITTED, PASSES, RESULT_WORD, TROUBLE } from "../../english/checks.js";
import { NEGATION, PREPOSITION } from "../../english/grammar.js";
import { isFraction, isNumber, type Stretch, terms } from "../../text/words.js";
import type { Result } from "./part.js";

const BAD = terms(
  "fail/fails/failed/failing/failure/failures/error/errors/errored/red/violation/violations/mismatches",
);
const OPENS_WITH_RESULT = terms(
  "✓/✗/○/skipped/failed/passed/passes/pass/success/clean/green, not run, all/both still/now? pass/passed/passing/green",
  "# of/them/still/now/are? them/still/now/are? pass/passed/passing/fail/failed/failing, it/they/both/that *? failed/crashed",
  "it/they/both/that *? timed out, no/zero/0 *? errors/warnings/issues/failures/findings",
);
/** In "no test for the failure" and "no test covers errors" it is the test that is missing. */
const LOOKS_FOR = terms(
  "for/cover/covers/covering/assert/asserts/exercise/exercises/catch/catches/pin/pins/guard/guards/handle/handles/simulates",
);
const ONLY_WARNINGS = terms("^ only *? *? *? warning/warnings");
const VAGUE = terms(
  "works/work/good/fine/clear/holds/hold/fixed/resolved/gone/valid/completed/working/happy/quiet/silent/validates",
);

/** "No errors", "without any new warnings": from the word for none to the word for trouble. */
export function findNoTrouble(words: readonly string[]): Stretch | undefined {
  const free = words.findIndex((word) => /^(?:error|warning)-free$/.test(word));
  if (free >= 0) return { index: free, end: free + 1 };
  for (const none of NONE.findAll(words)) {
    const trouble = TROUBLE.find(words, none.end);
    if (trouble && trouble.index - none.end <= 3 && !LOOKS_FOR.isIn(words.slice(none.end, trouble.index)))
      return { index: none.index, end: trouble.end };
  }
  return undefined;
}

/** "2 failed", "three unrelated failures". */
export function countsFailures(words: readonly string[]): boolean {
  return words.some((word, index) => {
    if (!isNumber(word) || /^(?:0|zero)$/.test(word)) return false;
    const next = words.slice(index + 1, index + 5);
    const bad = BAD.find(next);
    return (
      bad !== undefined &&
      !next.slice(0, bad.index).some((own) => isNumber(own) || NONE.has(own) || PASSES.has(own) || own === "expected")
    );
  });
}

/** "12/12" and "12 of 12" are a pass, and "11/12" is not. */
export function fractionResult(words: readonly string[]): Result | undefined {
  const fraction = /^(?:[a-z]+ ){0,2}(\d+)(?:\/| (?:out )?of(?: the)? | for (?=\1\b))(\d+)\b/.exec(words.join(" "));
  return fraction ? { said: fraction[1] === fraction[2] ? "succeeded" : "failed" } : undefined;
}

function saidByWords(words: readonly string[]): Result | undefined {
  const passed = PASSES.find(words) ?? GOES_WELL.find(words);
  if (OMITTED.isIn(words) && !PASSES.isIn(words)) return isNumber(words[0]) ? undefined : { said: "omitted" };
  const failed = FAILS.find(words);
  if (failed && failed.index !== passed?.index)
    return {
      said:
        NONE.isIn(words.slice(0, failed.index)) || NEGATION.isIn(words.slice(0, failed.index)) ? "succeeded" : "failed",
    };
  const fraction = fractionResult(words);
  if (fraction || !passed || VAGUE.is(words)) return fraction;
  return { said: NEGATION.isIn(words.slice(0, passed.index)) ? "failed" : "succeeded" };
}

/** What a fragment says that names no check and is only a result: "all green", "0 failures", "not run". */
export function bareResult(words: readonly string[]): Result | undefined {
  if (ONLY_WARNINGS.opens(words)) return { said: "succeeded" };
  const rest = RESULT_WORD.remove(words).filter((word) => !/^\d/.test(word));
  if (rest.length > (OPENS_WITH_RESULT.opens(words) || (isFraction(words[0]) && PREPOSITION.has(words[1])) ? 6 : 0))
    return undefined;
  if (countsFailures(words) || words.includes("✗")) return { said: "failed" };
  return findNoTrouble(words) ? { said: "succeeded" } : saidByWords(words);
}
