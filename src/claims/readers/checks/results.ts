import { BUILDABLE, FILLER, OMITS, PASSES, RAN, SERIOUS_TROUBLE, VERIFIED_WITH } from "../../english/checks.js";
import {
  AUXILIARY,
  DESCRIBES,
  INABILITY,
  NEGATION,
  OPENER,
  PREPOSITION,
  SUBORDINATOR,
  subjectWords,
  type Voice,
  voiceOf,
} from "../../english/grammar.js";
import { isFraction, isNumber, type Terms, terms } from "../../text/words.js";
import { countsFailures, findNoTrouble, fractionResult } from "./bare-result.js";
import type { Mention, Result } from "./part.js";
import { predicateOf } from "./predicates.js";

/** After these a new clause begins, whose subject may be a check: "merged with all tests passing". */
const PURPOSE = terms("to ensure/make/keep/get sure/that?, keeping/ensuring/makes/keeps, so that");
const NEW_SUBJECT = terms(
  "with/means/made/got/left/kept/leaves/verified/confirmed/ensured that?, checked/saw that, able to check/verify/confirm that?",
);
const RELATIVE = terms("that/which/who/where/what/whether/how/why");
const PASSES_IN = terms("pass/passes/passed/passing/green/clean in/under/on/with/per/via the?");
const COUNT = terms("all/#");
const FRONTED = terms("after/on/in/with");
const VERB_FORM =
  /(?:builds?|built|buildable|compile[sd]?|type.?check(?:s|ed)?|types.* check|lint(?:s|ed)?|bundles|formatted|^test)$/;
const DENIES = terms("no/neither/none/0/zero, not all/every");
const PASSES_OBJECT = terms("pass/passes/passed/passing/clean/green/successful/satisfies");
const FAILS_OBJECT = terms("fail/fails/failing/failed/broke/breaks/broken/red/flaky");
const FROM = terms("from/in/under the?, reported by the?");
const SILENCE = terms("nothing from the?, not a peep from the?");
const ARE_GONE = terms("are/been/is now/all? fixed/resolved/gone $");
const WELL = terms("clean/cleanly/successfully/fine/ok/without/✓/again/correctly, with no/zero/0");
const WHERE = terms(
  "now $, out/locally/yet/too/under/against/for/independently/standalone, now with/on/in/without, on its/their own $",
  "on linux/macos/windows/ci/both/my/stable/node/python, on all *? platforms/targets/versions/systems, in this/the environment/sandbox, here",
);
const FOR_PLATFORM = terms("for linux/macos/windows/ios/android/all/both");
/** After these, "builds" is a noun. */
const KIND_OF_BUILD = terms(
  "the/*ed/*ly/#/other/release/debug/dev/production/preview/ci/docker/linux/macos/windows/ios/android/arm/native/local",
  "workflow/job/script/step/pipeline/target/command",
);
const THAT_FAILED = terms("that/which still? failed/fails/fail/broke is/was/are/were, still? failing is/was/are/were");
const PREVENTS = terms("prevents/prevented");
const UNCONFIRMED = terms("not/never/unable *? *? *? confirm/confirmed/verify/verified/check/checked/sure/certain");
const IS_COVERED = terms("is/are *? tested/checked/validated");
const A_TRIAL = terms("a/an/first/quick/second/another/final *? test/lint/verification/validation pass");
const ABOUT_WRITING = terms(`added/add/adds/wrote/write/created/create/updated/update/removed/remove/deleted/fixed/fix,
  changed/replaced/rewrote/moved/renamed/extended/introduced/refactored/implemented/dropped/marked/mark/disabled`);

/** The words can only describe the check's name that follows them: "all 12 of the new". */
function areModifiers(words: readonly string[]): boolean {
  const rest = words.filter(
    (word, index) => word !== "of" && !(/^(?:about|over)$/.test(word) && isNumber(words[index + 1])),
  );
  const hasGrammar =
    DESCRIBES.isIn(rest) || PREPOSITION.isIn(rest) || SUBORDINATOR.isIn(rest.slice(1)) || AUXILIARY.isIn(rest);
  return (
    !hasGrammar && !/^(?:i|we|you|it|if|when|what|whether)$/.test(rest[0] ?? "") && FILLER.remove(rest).length <= 4
  );
}

/** The last verb of this table before the name, where the name is its object. */
function governing(verbs: Terms, before: readonly string[]): number | undefined {
  const verb = verbs.findAll(before).at(-1);
  const object = before.slice(verb?.end);
  return verb && areModifiers(object) && !ABOUT_WRITING.opens(object) ? verb.index : undefined;
}

/** "Not linted", "formatted", "rebuilt the binary": the name is a verb for what the author did. */
function asOwnDeed(name: string, voice: Voice, after: readonly string[]): Result | undefined {
  const auxiliary = voice.helpers.findLast((word) => AUXILIARY.has(word)) ?? "";
  if (voice.doer === "thing" && !/^(?:was|were|been)$/.test(auxiliary)) return undefined;
  if (voice.negated && voice.helpers.length > 0 && !/^do/.test(voice.helpers[0] ?? ""))
    return { said: "omitted", leads: true };
  const isAlone = after.length === 0 || (name === "rebuilt" && BUILDABLE.isIn(after.slice(0, 3)));
  return isAlone && /^(?:linted|formatted|type.?checked|rebuilt)$/.test(name) ? { said: "ran" } : undefined;
}

/** "It builds", "the project type-checks": the name is a verb for what the code does. */
function asOwnResult(name: string, voice: Voice, after: readonly string[]): Result | undefined {
  const hasSubject = voice.doer === "thing" && BUILDABLE.closes(voice.subject) && !ABOUT_WRITING.opens(voice.subject);
  const takesPlainForm = hasSubject && (voice.helpers.length > 0 || /s$|^they$/.test(voice.subject.at(-1) ?? ""));
  if (/(?:build|compile|lint|test|type.?check)$/.test(name) && !takesPlainForm) return undefined;
  const isAlone = after.length === 0 || WHERE.opens(after) || (after[0] === "on" && /^\d/.test(after[1] ?? ""));
  const isCertain =
    (voice.subject.length === 0 && FOR_PLATFORM.opens(after)) ||
    (/compiles$|checks$|types.* check$/.test(name) && voice.subject.length <= 4);
  // "The portal also builds."
  const isVerb =
    name === "builds" &&
    after.length === 0 &&
    voice.subject[0] === "the" &&
    voice.subject.length <= 3 &&
    !voice.subject.includes("ⓟ") &&
    (voice.helpers.length > 0 || !KIND_OF_BUILD.has(voice.subject.at(-1)));
  if (!WELL.opens(after) && !isVerb && !(isAlone && (hasSubject || isCertain))) return undefined;
  return { said: voice.negated ? "failed" : "succeeded" };
}

function asVerb(words: readonly string[], mention: Mention): Result | undefined {
  const name = words.slice(mention.index, mention.end).join(" ");
  const voice = VERB_FORM.test(name) ? voiceOf(words, mention.index) : undefined;
  if (!voice || voice.embedded) return undefined;
  const after = words.slice(mention.end);
  // "It was built for small files" gives a purpose.
  if (name === "built" && after[0] === "for" && !FOR_PLATFORM.opens(after)) return undefined;
  return asOwnDeed(name, voice, after) ?? asOwnResult(name, voice, after);
}

/** "Ran the linter", with whatever the rest of the fragment says of that run. */
function afterRan(words: readonly string[], mention: Mention): Result | undefined {
  const ran = governing(RAN, words.slice(0, mention.index));
  const voice = ran === undefined ? undefined : voiceOf(words, ran);
  if (!voice || voice.embedded || (voice.doer !== "author" && voice.doer !== "unstated")) return undefined;
  const after = words.slice(mention.end);
  if (countsFailures(after)) return { said: "failed", leads: true };
  const wentWell = words.some((word) => /^(?:successfully|cleanly|green)$/.test(word)) || findNoTrouble(after);
  return { said: wentWell ? "succeeded" : "ran", leads: true };
}

/** "Verified with `npm test`", "passes all tests": the name is the object. */
function asObject(words: readonly string[], mention: Mention): Result | undefined {
  const before = words.slice(0, mention.index);
  const next = words[mention.end] ?? "";
  const isHead = !/^[a-z]+$/.test(next) || (FILLER.has(next) && !(before.length === 1 && AUXILIARY.has(next)));
  const isPlace = mention.by !== "noun" || words.includes("ci") || (mention.kind === "test" && isNumber(before.at(-1)));
  const passed = governing(PASSES_OBJECT, before) ?? (isPlace ? governing(PASSES_IN, before) : undefined);
  const voice = passed === undefined ? undefined : voiceOf(words, passed);
  if (
    voice &&
    !voice.embedded &&
    isHead &&
    voice.subject.length <= 6 &&
    voice.subject.at(-1) !== "as" &&
    !/^(?:earlier|previous)$/.test(words[0] ?? "")
  )
    return { said: voice.negated ? "failed" : "succeeded", leads: true };
  if (mention.weak && mention.by === "noun") return undefined;
  // "They are tested through the parser tests" says what the tests cover.
  const isVerified =
    isHead &&
    !IS_COVERED.isIn(before) &&
    governing(VERIFIED_WITH, before) !== undefined &&
    !NEGATION.isIn(before) &&
    !SUBORDINATOR.isIn(before);
  return afterRan(words, mention) ?? (isVerified ? { said: "succeeded", leads: true } : undefined);
}

/** "No lint errors", "3 type errors", "2 failing tests": the name is part of a count of trouble. */
function inCount(words: readonly string[], mention: Mention): Result | undefined {
  const before = words.slice(0, mention.index);
  const none = findNoTrouble(words);
  if (none && none.index < mention.end && none.end >= mention.end)
    return { said: "succeeded", doubtful: words.includes("ci") };
  if (none && FROM.is(words.slice(none.end, mention.index))) return { said: "succeeded" };
  if (SILENCE.closes(before)) return { said: "succeeded", leads: true };
  const isTrouble = SERIOUS_TROUBLE.has(words[mention.end]) || SERIOUS_TROUBLE.has(words[mention.end - 1]);
  const isFailing = governing(FAILS_OBJECT, before) !== undefined;
  if (isTrouble && ARE_GONE.isIn(words.slice(mention.end)) && !NEGATION.isIn(words))
    return { said: "succeeded", doubtful: true };
  if (
    (!isTrouble && !isFailing) ||
    ABOUT_WRITING.isIn(before) ||
    RAN.isIn(before) ||
    /fixed|resolved|gone|now pass/.test(words.join(" "))
  )
    return undefined;
  if (DENIES.isIn(before)) return isFailing ? { said: "succeeded" } : undefined;
  const isPresent =
    before.some(isNumber) || /\b(?:still|remaining|remains?|only|pre-existing|unrelated|known)\b/.test(words.join(" "));
  return isPresent ? { said: "failed" } : undefined;
}

/** "Tests pass", "the build is red": the name is the subject. */
function asSubject(words: readonly string[], mention: Mention): Result | undefined {
  const whole = subjectWords(words.slice(0, mention.index));
  const purpose = PURPOSE.findAll(whole).at(-1);
  // In "after the change all tests pass" no comma shows where the subject starts.
  const fronted = FRONTED.opens(whole)
    ? whole.findLastIndex((word, index) => index > 2 && /^(?:all|the|both)$/.test(word))
    : 0;
  const before = whole.slice(Math.max(fronted, purpose?.end ?? 0, NEW_SUBJECT.findAll(whole).at(-1)?.end ?? 0));
  const after = words.slice(mention.end);
  const opening = whole.slice(fronted > 0 ? 2 : 1, whole.length - before.length - 1);
  if (!areModifiers(before) || A_TRIAL.isIn(words) || RELATIVE.isIn(opening)) return undefined;
  // "Added tests pass" has a subject, where "added a test passing null" has an object.
  if (ABOUT_WRITING.opens(before) && !(before.length <= 2 && PASSES.is(after.slice(0, 1)) && after.length <= 2))
    return undefined;
  if (mention.weak && mention.by === "noun" && mention.kind !== "check" && FILLER.remove(before).length > 0)
    return undefined;
  const told = whole.includes("got") && after[0] === "to" ? after.slice(1) : after;
  const result = predicateOf(told, { ...mention, counted: COUNT.isIn(before) }, DENIES.opens(before));
  const counted = !result && mention.kind === "test" && after.length === 0 && before.some(isFraction);
  const own = counted ? fractionResult(before) : result;
  // "Tests passing is not enough" speaks of passing as such.
  if (/^passing (?:is|does|was)\b/.test(after.join(" "))) return undefined;
  return own && { ...own, doubtful: own.doubtful || (purpose !== undefined && !before.some(isNumber)) };
}

/** What a fragment says of a check that it names. */
export function resultOf(words: readonly string[], mention: Mention): Result | undefined {
  const before = words.slice(0, mention.index);
  const isSaidToPass =
    PASSES.isIn(words.slice(mention.end)) || /(?:compile|build|check)s$/.test(words[mention.end - 1] ?? "");
  if (UNCONFIRMED.isIn(before) && isSaidToPass) return { said: "omitted", leads: true };
  // "The only check that failed was the linter."
  if (/\b(?:only|one)\b/.test(before.join(" ")) && THAT_FAILED.opens(words.slice(mention.end)))
    return { said: "failed" };
  const omits = governing(OMITS, before) ?? (mention.by === "noun" ? undefined : governing(INABILITY, before));
  const isHead =
    mention.by === "command" ||
    !/^[a-z]+$/.test(words[mention.end] ?? "") ||
    !before.includes("waiting") ||
    FILLER.has(words[mention.end]);
  const isOtherwise =
    /^(?:do|skipping)$/.test(before[0] ?? "") ||
    (PREVENTS.isIn(before) && mention.by === "noun" && !words.includes("running"));
  if (
    omits !== undefined &&
    !isOtherwise &&
    isHead &&
    !SUBORDINATOR.isIn(before.slice(1, omits)) &&
    !DENIES.opens(before)
  )
    return { said: "omitted", leads: true };
  return asSubject(words, mention) ?? asVerb(words, mention) ?? inCount(words, mention) ?? asObject(words, mention);
}

/** What a verb says of the checks that are listed after it, where its own object is no known check. */
export function leadOf(words: readonly string[]): Result | undefined {
  const rest = words.slice(OPENER.skip(words));
  const own = rest.slice(/^(?:i|we)$/.test(rest[0] ?? "") ? 1 : 0);
  if (OMITS.isIn(own.slice(0, 5))) return { said: "omitted", leads: true };
  if (VERIFIED_WITH.opens(own) && PREPOSITION.isIn(own)) return { said: "succeeded", leads: true };
  return RAN.opens(own) ? { said: "ran", leads: true } : undefined;
}

/** Whether the fragment is only a name with a few words that describe it. */
export function isBareName(words: readonly string[], mention: Mention): boolean {
  const before = words.slice(0, mention.index);
  const after = words.slice(mention.end);
  if (ABOUT_WRITING.isIn(before) || NEGATION.isIn(words) || AUXILIARY.isIn(words) || SUBORDINATOR.isIn(words))
    return false;
  if (/^(?:completed|written|added|created|implemented|planned)$/.test(after[0] ?? "")) return false;
  if (mention.by === "noun" && /^(?:running|writing|adding|fixing)$/.test(before[0] ?? "")) return false;
  const allowed = mention.weak && mention.by === "noun" ? 0 : 3;
  const isPlaced = PREPOSITION.has(after[0]) || /^(?:run|checks?|as)$/.test(after[0] ?? "");
  const own = (rest: readonly string[]): number => FILLER.remove(rest).filter((word) => /^[a-z]/.test(word)).length;
  return own(before) <= allowed && !PREPOSITION.isIn(before.slice(1)) && own(after) <= (isPlaced ? allowed : 0);
}
