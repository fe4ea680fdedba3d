import { FILLER, TEST_NOUN, UNTESTED } from "../../english/checks.js";
import { NEGATION, SUBORDINATOR } from "../../english/grammar.js";
import type { Fragment } from "../../text/sentences.js";
import { terms } from "../../text/words.js";
import { bareResult } from "./bare-result.js";
import { looseResult } from "./loose-result.js";
import { findMentions } from "./mentions.js";
import type { Mention, Part } from "./part.js";
import { isBareName, leadOf, resultOf } from "./results.js";

const ECHO = terms("so/as do/does/is/are/did, along/together with");
const EVERYTHING = terms(
  "^ all/everything else? is/are/still/now/remains/looks? still/now? green/clean/pass/passes/passed/passing, ^ everything checks out",
);
const KNOWN_FAILURE = terms(
  "only/remaining/sole/other/# remaining/unrelated/pre-existing? failure/failures is/are/was/were/in/left/remain/remains/$",
  "pre-existing/existing/unrelated/known *? *? *? failure/failures/flake/flakes, failure/failures is/are/was/were *? pre-existing/unrelated",
);
const BY_HAND = terms("manually/browser/live/real/device/production/staging/end-to-end/visually, by hand");

function cut(fragment: Fragment, end: number, start: number, joiner: string): Fragment[] {
  const { phrase } = fragment;
  const left = phrase.slice(0, phrase.startOfWord(end) - (joiner === "/" ? 1 : 0));
  const right = phrase.slice(phrase.startOfWord(start));
  return [
    { ...fragment, phrase: left, text: left.text },
    ...splitChecks({ ...fragment, phrase: right, text: right.text, joint: "list", joiner }),
  ];
}

/** "Lint/tests pass", "lint ✓ test ✓" and "tests pass with no lint errors" name two checks in one fragment. */
function splitChecks(fragment: Fragment): Fragment[] {
  const { words, text } = fragment.phrase;
  const [first, second] = words.length > 40 ? [] : findMentions(fragment.phrase);
  if (!first || !second || (first.kind === second.kind && first.formatting === second.formatting)) return [fragment];
  const hasSlash = /\/ ?$/.test(text.slice(0, fragment.phrase.startOfWord(second.index)));
  if (
    first.end === second.index &&
    hasSlash &&
    !/\b(?:after|before|in|for|of|during)\b/.test(words.slice(0, first.index).join(" "))
  )
    return cut(fragment, second.index, second.index, "/");
  if (words[second.index - 1] === "✓") return cut(fragment, second.index, second.index, ",");
  const at = words.lastIndexOf("with", second.index);
  const isSecondClaim = at >= first.end && second.by === "noun" && !second.weak && second.kind !== "test";
  return isSecondClaim && resultOf(words.slice(0, at), first) ? cut(fragment, at, at + 1, "with") : [fragment];
}

/** In "tests pass with `npm test`" the command says which check is meant. */
function withCommand(mention: Mention, mentions: Mention[]): Mention {
  const named = mentions.find(
    ({ by, kind }) => by !== "noun" && (kind === mention.kind || kind === "check" || mention.kind === "check"),
  );
  if (!named || mention.by !== "noun") return mention;
  return {
    ...named,
    kind: named.kind === "check" ? mention.kind : named.kind,
    index: mention.index,
    end: mention.end,
    weak: false,
  };
}

/** Claims that name no check: "everything passes", "untested", "the only failure is…". */
function unnamed(fragment: Fragment, named: Mention | undefined): Part | undefined {
  const { words } = fragment.phrase;
  const part = { fragment, words, bare: false };
  const failure = KNOWN_FAILURE.find(words);
  if (
    failure &&
    (FILLER.skip(words) >= failure.index || /\bha(?:s|ve)\b/.test(fragment.text)) &&
    !NEGATION.isIn(words.slice(0, failure.index)) &&
    !/^(?:\d+|zero) \w+$/.test(fragment.text)
  )
    return { ...part, mention: { kind: named?.kind ?? "test", ...failure, by: "noun" }, result: { said: "failed" } };
  const untested = UNTESTED.find(words);
  if (
    untested &&
    !BY_HAND.isIn(words) &&
    !SUBORDINATOR.isIn(words.slice(1, untested.index)) &&
    !TEST_NOUN.has(words[untested.end])
  )
    return { ...part, mention: { kind: "test", ...untested, by: "noun" }, result: { said: "omitted" } };
  return undefined;
}

/** A fragment such as "all green" that is a claim of its own, unless it follows a check that it is about. */
export function isAboutEverything({ words, result }: Part): boolean {
  return result?.said === "succeeded" && EVERYTHING.opens(words[0] === "✓" ? words.slice(1) : words);
}

export function isEcho({ words }: Part): boolean {
  return ECHO.opens(words);
}

function partOf(fragment: Fragment): Part {
  const { words } = fragment.phrase;
  const mentions = /^everything checks out/.test(fragment.text) ? [] : findMentions(fragment.phrase).slice(0, 6);
  for (const mention of mentions) {
    const result = resultOf(words, mention);
    if (!result) continue;
    const own = withCommand(mention, mentions);
    // "Validation passed with A, B and C" is said of each of them.
    const leads = result.leads || (own !== mention && mention.kind === "check");
    return { fragment, words, mention: own, result: { ...result, leads }, bare: false };
  }
  const [first] = mentions;
  const special = unnamed(fragment, first);
  if (special) return special;
  const loose = first && looseResult(words, first);
  if (loose) return { fragment, words, mention: withCommand(first, mentions), result: loose, bare: false };
  const result = bareResult(words);
  if (!first || (result && first.weak && first.by === "noun"))
    return { fragment, words, result, lead: leadOf(words), bare: false };
  const echoed = ECHO.endAt(words, 0) ?? 0;
  const bare = isBareName(words.slice(echoed), { ...first, index: first.index - echoed, end: first.end - echoed });
  return { fragment, words, mention: withCommand(first, mentions), bare };
}

export function englishParts(fragment: Fragment): Part[] {
  return splitChecks(fragment).map(partOf);
}
