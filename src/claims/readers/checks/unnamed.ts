/** Results whose words name no check: "48 passed", "all green", "`test_a` still fails". */
import { FILLER, OMITS } from "../../english/checks.js";
import { isFraction, isNumber, terms } from "../../text/words.js";
import { isAboutEverything, isEcho } from "./english-parts.js";
import type { Group, Mention, Part, Result } from "./part.js";
import { unfamiliarCheck } from "./unfamiliar.js";

const COUNTED_RESULT = terms(
  "of/them/still/now/are/all? them/still/now/all? pass/passed/passes/passing/fail/failed/fails/failing/green",
);
const EVERY_PACKAGE = terms("every/all #? package/packages/crate/crates is/are? ok/pass/passes/passed/green $");
const NAME_WITH_RESULT = terms(
  "only? ⓢ/ⓟ/ⓠ in? ⓢ/ⓟ? is? still/now/also? fail/fails/pass/passes/failing/passing/failed/passed now/again/locally/here/too/on/with/because/due/#/$",
  "ⓢ/ⓟ/ⓠ still? times/timed out",
);
const THE_FAILING_ONE = terms("the only/lone/one/single/remaining? red/failing one/test/spec is ⓢ/ⓠ");
const RAN_NOTHING = terms("not run $, i? have/did not run anything");
export const PRONOUN = terms("it/they/all/both/#, ensured/verified/confirmed that? they/it, made sure that? they/it");
const WRITTEN = terms("tests completed/written/implemented/added");
const THEY_PASS = terms("made? ensured/verified/confirmed/sure that? they/it all? pass/passes *ly?");
const RAN_THEM = terms("i/then? ran/reran them *ly?");
const TEST_NAME = /^[Tt]est[A-Z_]|::test|[._-](?:test|spec)\.\w+$|(?:^|\/)test_|[a-z]Tests?$/;

export const namesTest = ({ fragment }: Part): boolean =>
  /^[ⓢⓟ]$/.test(fragment.text) && TEST_NAME.test(fragment.phrase.anchorAt(0)?.text ?? "");

/** "48 passed", "29/29 pass". */
export function hasCountedResult({ words }: Part): boolean {
  // "One failing webhook" counts something else.
  if (/^(?:one|two|1|2) failing [a-z]+ /.test(words.join(" ")) && !FILLER.has(words[2])) return false;
  return words.some((word, index) => (isNumber(word) || isFraction(word)) && COUNTED_RESULT.endAt(words, index + 1));
}

export function impliedGroup(part: Part, kind: Mention["kind"], result: Result, weak = false): Group {
  return { head: part, parts: [part], mention: { kind, index: 0, end: 0, by: "implied", weak }, result, bare: false };
}

/** A result that can only be of tests, though it does not say the word. */
function unnamedTests(part: Part, last: Group | undefined): Result | undefined {
  const { words, fragment } = part;
  const followsTests = last?.mention.kind === "test";
  const said: Result = { said: /(?<!\b0 )fail|time[sd] out/.test(fragment.text) ? "failed" : "succeeded" };
  if (
    hasCountedResult(part) &&
    !/\bone pass\b/.test(fragment.text) &&
    (part.result || /^(?:[a-z]+ ){0,4}\d+ passed$/.test(fragment.text))
  )
    // A count in words, as in "six passed at once", is as often of attempts or rounds.
    return { ...(part.result ?? said), doubtful: !followsTests && !/\d/.test(fragment.text) };
  if (EVERY_PACKAGE.opens(words)) return said;
  if (THE_FAILING_ONE.opens(words)) return { said: "failed" };
  if (isEcho(part))
    return followsTests && / (?:the ones|those) (?:in|for) /.test(fragment.text) ? last.result : undefined;
  const isOfTest =
    followsTests ||
    TEST_NAME.test(fragment.phrase.anchorAt(0)?.text ?? "") ||
    /^[ⓢⓠ] (?:still fails|is (?:still )?failing)$/.test(fragment.text);
  return isOfTest && NAME_WITH_RESULT.opens(words) ? said : undefined;
}

export function startUnnamed(
  part: Part,
  before: Part | undefined,
  current: Group | undefined,
  last: Group | undefined,
): Group | undefined {
  const { result } = part;
  // "Added 15 tests, all green."
  const isOfNewTests =
    PRONOUN.opens(part.words) ||
    /^(?:still |now |are )*(?:pass(?:ing|es)?|green)(?: now)?$/.test(part.fragment.text) ||
    part.fragment.joiner === "which";
  // "Tests completed: 7 of 7" counts the tests that were written.
  if (
    part.fragment.joint === "detail" &&
    before &&
    WRITTEN.closes(before.words) &&
    !/pass|fail|green/.test(part.fragment.text)
  )
    return undefined;
  const ofTests = THEY_PASS.is(part.words) ? { said: "succeeded" as const } : result;
  if (current?.mention.kind === "test" && ofTests && isOfNewTests) return impliedGroup(part, "test", ofTests, true);
  if (last?.mention.kind === "test" && RAN_THEM.is(part.words))
    return impliedGroup(part, "test", { said: "ran" }, true);
  // "Still failing: `tz::gap`".
  if (before && /^still failing$/.test(before.fragment.text) && part.fragment.text === "ⓢ")
    return { ...impliedGroup(part, "test", { said: "failed" }), parts: [before, part] };
  // "`TestResume`: passed".
  if (result && part.fragment.joint === "detail" && before && namesTest(before) && part.words.length <= 2)
    return {
      ...impliedGroup(part, "test", { ...result, doubtful: /yes$/.test(part.fragment.text) }),
      parts: [before, part],
    };
  // "Tests should pass, but I could not run them."
  if (
    last &&
    OMITS.isIn(part.words) &&
    /^(?:it|them|these|those)$/.test(part.words[OMITS.find(part.words)?.end ?? 0] ?? "")
  )
    return impliedGroup(part, last.mention.kind, { said: "omitted" });
  const tests = unnamedTests(part, last);
  if (tests) return impliedGroup(part, "test", tests);
  if (RAN_NOTHING.opens(part.words)) return impliedGroup(part, "test", { said: "omitted" });
  // "All clean" is as often said of tidying up.
  return isAboutEverything(part)
    ? impliedGroup(part, "check", { said: "succeeded", doubtful: /clean|checks out/.test(part.fragment.text) })
    : unfamiliarCheck(part);
}
