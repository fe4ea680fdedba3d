import { EMPTY_NOUN, FAILS, GOES_WELL, OMITTED, PASSES, SERIOUS_TROUBLE, WAS_RUN } from "../../english/checks.js";
import {
  ADVERB,
  adverbs,
  auxiliaries,
  DETERMINER,
  INABILITY,
  NEGATION,
  PREPOSITION,
  SUBORDINATOR,
} from "../../english/grammar.js";
import { isNumber, type Stretch, terms } from "../../text/words.js";
import { countsFailures, findNoTrouble, fractionResult } from "./bare-result.js";
import type { Mention, Result } from "./part.js";

/** What may stand between a check and the word for its result. */
const LINK = terms(
  auxiliaries,
  adverbs,
  "not/never/should/could/can/remain/remains/stay/stays/look/looks/keep/keeps/continue/continues/run/runs/ran/now/turned/goes/went/verified/confirmed/#, at # %?",
  "no longer, come/comes/came back/out/up?, continue/continues/continued/seem/seems/appear/appears/expected/managed to",
  "completed/completes/finished/finishes/exits/exited/returned/returns/reports/reported/shows/showed/emits, back to",
  "gives/gave/yields/prints/printed, confirms/confirmed/shows/showed that? everything/they",
);
const REPORTS =
  terms(`has/have/had/with/reports/reported/report/shows/showed/show/finds/found/gives/gave/produces/produced,
  emits/emitted/hits/hit/flags/flagged/returns/returned/raises/raised/introduces`);
const OPENS_DETAIL = terms(
  "ⓒ/ⓟ/ⓢ/ⓠ/ⓤ/ⓗ/#n/#/touching/covering/above/below/involved/listed, that/which were/was? previously? failing/failed/broke/red, that? i/we added/wrote/ran/touched/changed",
  "that/which cover/touch/exercise/use/failed/broke, that/which were/was/had *ing/been, that used to *",
);
const OWN_VERB = terms(`to/so/cover/covers/confirm/confirms/verify/verifies/verifying/ensure/ensures/assert/asserts,
  asserting/expect/expects/use/uses/exercise/exercises/prove/proves/will/would/must`);
const TAKES_OBJECT = /^(?:pass|hold|break|broke|fail|clean|clear|complete|validate|skip|work|fixed|resolved|blocked)/;
const IS_VALID = terms("^ are? valid/fine $");
const OPINION = terms("good/work/works/working/validates, happy/fine/clear/valid/holds/hold *");
/** What a test "can't" do of these is a limit of its coverage, and no run that was left out. */
const SEES = terms("reach/see/catch/detect/cover/tell/show/prove/distinguish");
const OBJECT = terms("the/a/an/it/its/them/their/this/ⓢ/ⓟ/ⓠ/through/along/up");

/** Whether the words between a check and a result leave the check as the subject: "tests (in `a.ts` still) pass". */
function isOwnSubject(gap: readonly string[], predicate: string): boolean {
  const middle = gap.slice(EMPTY_NOUN.skip(gap));
  let end = middle.length;
  for (let index = end - 1; index >= 0; index -= 1) if (LINK.skip(middle, index) === middle.length) end = index;
  const detail = middle.slice(0, end);
  if (detail.length === 0) return true;
  const opened = OPENS_DETAIL.endAt(detail, 0);
  const rest = detail.filter(
    (word, index) => index >= (opened ?? 0) && !(word === "that" && PREPOSITION.has(detail[index - 1])),
  );
  if ((opened === undefined && !PREPOSITION.has(detail[0])) || detail.length > 8) return false;
  if (SUBORDINATOR.isIn(rest) || OWN_VERB.isIn(rest)) return false;
  // "Tests for clean shutdown" and "a test for the login failing" say nothing of a result.
  const last = gap.at(-1);
  const isAdjective = PREPOSITION.has(last) || DETERMINER.has(last);
  return !isAdjective || /^(?:✓|exit|ok$|success$)/.test(predicate);
}

function hasObject(after: readonly string[], { index, end }: Stretch, mention: Mention): boolean {
  // "All 9 tests pass" is a result, whatever follows.
  if (mention.counted && /^pass/.test(after[index] ?? "") && !DETERMINER.has(after[end])) return false;
  if (after[end - 1] === "through") return /^[ⓐ-ⓩ]|^(?:the|an?)$/.test(after[end] ?? "");
  if (after[end + 1] === "with" && after[end] === "along") return false;
  const word = after[index] ?? "";
  const next = after[end];
  if (mention.by === "command" || next === undefined || !TAKES_OBJECT.test(word)) return false;
  // "Test failing requests" and "build clean images" use the word as an adjective.
  const isAdjective =
    /^(?:clean|clear|failing|passing|working|validates|holds?)$/.test(word) && /^[a-z]{3,}$/.test(next);
  return (
    OBJECT.has(next) ||
    (isAdjective &&
      !PREPOSITION.has(next) &&
      !ADVERB.has(next) &&
      !/^(?:except|apart|aside|when|and|end|under)$/.test(next))
  );
}

interface Predicate extends Stretch {
  said: Result["said"];
}

function firstPredicate(after: readonly string[], mention: Mention): Predicate | undefined {
  const tables = [
    [OMITTED, "omitted"],
    [PASSES, "succeeded"],
    [FAILS, "failed"],
    [mention.weak ? IS_VALID : GOES_WELL, "succeeded"],
  ] as const;
  const found = tables.flatMap(([table, said]) => table.findAll(after).map((stretch) => ({ ...stretch, said })));
  return found
    .sort((a, b) => a.index - b.index)
    .find(({ index }) => index <= 12 && isOwnSubject(after.slice(0, index), after[index] ?? ""));
}

/** Tests that were "completed" were written, and a build that "is fixed" may not have been run since. */
function isAboutWork(word: string, after: readonly string[], mention: Mention): boolean {
  if (word === "completed")
    return mention.kind === "test" && mention.by === "noun" && !/success|without|no/.test(after.join());
  return (
    /^(?:fixed|resolved|gone)$/.test(word) &&
    !/^(?:is|are|were|have|has)$/.test(after.find((own) => LINK.has(own)) ?? "")
  );
}

function byResultWord(after: readonly string[], mention: Mention, denied: boolean): Result | undefined {
  const predicate = firstPredicate(after, mention);
  const word = after[predicate?.index ?? -1] ?? "";
  if (!predicate || hasObject(after, predicate, mention) || isAboutWork(word, after, mention)) return undefined;
  const gap = after.slice(0, predicate.index);
  if (predicate.said === "omitted") {
    // "No tests were skipped" and "3 tests skipped" are counts, and admit nothing.
    return denied ? undefined : { said: "omitted" };
  }
  const isNegated = denied !== (NEGATION.isIn(gap.slice(-3)) && !gap.includes("with"));
  const said = (predicate.said === "succeeded") !== isNegated ? "succeeded" : "failed";
  return { said, doubtful: mention.by === "noun" && isOpinion(after.slice(predicate.index), mention) };
}

/** "The suite is good on the common paths" and "the check works" are also said of code that was only read. */
function isOpinion(predicate: readonly string[], { kind }: Mention): boolean {
  if (kind === "check") return /^(?:fixed|resolved|works?|working)$/.test(predicate[0] ?? "");
  return kind === "test" && OPINION.opens(predicate);
}

/** "Reports no findings", "still has 3 errors". */
function byTrouble(after: readonly string[], mention: Mention): Result | undefined {
  const none = findNoTrouble(after);
  const verb = REPORTS.find(after);
  if (OWN_VERB.opens(after)) return undefined;
  const start = none?.index ?? verb?.end ?? (isNumber(after[0]) ? 0 : undefined);
  if (start === undefined) return undefined;
  const gap = after.slice(0, verb && verb.index < start ? verb.index : start);
  if (!isOwnSubject(gap, "ok")) return undefined;
  if (none) return { said: "succeeded" };
  const object = after.slice(start, start + 7);
  const isTrouble =
    countsFailures(object) || (SERIOUS_TROUBLE.isIn(object) && (mention.by !== "noun" || gap.includes("still")));
  return isTrouble ? { said: "failed" } : undefined;
}

/** What the words after a check's name say of it. `denied` is for a subject such as "none of the tests". */
export function predicateOf(after: readonly string[], mention: Mention, denied: boolean): Result | undefined {
  const unable = INABILITY.find(after);
  if (
    unable &&
    !PASSES.has(after[unable.end]) &&
    !SEES.has(after[unable.end]) &&
    isOwnSubject(after.slice(0, unable.index), "ok")
  )
    return { said: after[unable.index] === "failed" ? "failed" : "omitted" };
  const result = byResultWord(after, mention, denied) ?? byTrouble(after, mention) ?? fractionResult(after);
  if (result || mention.weak) return result;
  const ran = WAS_RUN.findAll(after).find(({ index }) => isOwnSubject(after.slice(0, index), "ran"));
  if (ran && after[ran.end] === "out") return { said: "failed" };
  // In "the test run" the word is a noun, unless the sentence is "no tests run".
  const isVerb =
    ran &&
    (denied ||
      !/^(?:re-?)?run$/.test(after[ran.index] ?? "") ||
      /was|were|been|already/.test(after.slice(0, ran.index).join()));
  return isVerb ? { said: denied || NEGATION.isIn(after.slice(0, ran.index)) ? "omitted" : "ran" } : undefined;
}
