import type { VcsAct } from "../../../model/claim.js";
import {
  AFTER_THING,
  ALTERS,
  GIT_THINGS,
  GIT_WORD,
  IS_OPEN,
  MAKE,
  MAKES,
  WENT_WELL,
  WENT_WRONG,
} from "../../english/git.js";
import {
  adverbs,
  auxiliaries,
  DESCRIBES,
  NEGATION,
  PREPOSITION,
  SUBORDINATOR,
  subjectWords,
  voiceOf,
} from "../../english/grammar.js";
import { type Stretch, terms } from "../../text/words.js";
import type { GitDeed } from "./git-words.js";
import { saidBy } from "./verbs.js";

const NAME = terms("ⓑ/ⓗ/ⓡ/ⓢ/ⓟ/ⓠ/ⓥ/ⓤ/#n/#/command/attempt/creation, to/on/of/for/into the? *");
const HELPERS = terms(auxiliaries, adverbs, "not/never/could/can/got/remains");
const PART_OF_REQUEST = terms("body/bodies/description/title");
const OPENED_NUMBER = terms("i/we? opened #n");
const ADDS_COMMIT = terms("added/landed/in/as/has/have a/an/one/#/separate *? commit/commits");

/** "Opened a draft PR", "did not create a commit", "deleted the old branch". */
function asObject(act: VcsAct, thing: Stretch, words: string[]): GitDeed | undefined {
  const before = words.slice(0, thing.index);
  const [made, altered, plain] = [MAKES.find(before), ALTERS.find(before), MAKE.find(before)];
  const verb = made ?? altered ?? plain;
  const voice = verb && voiceOf(words, verb.index);
  if (!verb || !voice || voice.embedded || voice.doer === "thing" || (verb === plain && !voice.negated))
    return undefined;
  const between = before.slice(verb.end);
  if (between.length > 4 || PREPOSITION.isIn(between) || SUBORDINATOR.isIn(between)) return undefined;
  const next = words[thing.end];
  const isPart = act === "pull_request" && PART_OF_REQUEST.has(next);
  if (next !== undefined && !AFTER_THING.has(next) && !isPart) return undefined;
  // A branch that is "in" a function or a file is code.
  if (
    act === "branch" &&
    words[thing.index] !== "ⓑ" &&
    /^(?:in|from|of|for)$/.test(next ?? "") &&
    !GIT_WORD.isIn(words.slice(thing.end))
  )
    return undefined;
  const said = between[0] === "no" ? "omitted" : saidBy(voice);
  if (verb === altered || isPart) return { act: "other", said, doubtful: true, shared: isPart };
  return { act, said, doubtful: voice.doer === "someone" };
}

/** A branch or a pull request that is "done" says nothing of git. */
function wentWell(act: VcsAct, rest: string[]): boolean {
  if (act === "branch" || act === "pull_request") return rest[0] === "succeeded";
  return WENT_WELL.opens(rest) || (act === "commit" && rest[0] === "passed");
}

function outcomeOf(act: VcsAct, rest: string[], denied: boolean, unable: boolean): GitDeed | undefined {
  const said = unable ? "failed" : denied ? "omitted" : "succeeded";
  if (WENT_WRONG.opens(rest)) return denied ? undefined : { act, said: "failed" };
  if (MAKES.opens(rest)) return { act, said };
  if (ALTERS.opens(rest)) return { act: "other", said, doubtful: true };
  if (wentWell(act, rest)) return { act, said };
  if (/^[ⓗⓑⓡ]$/.test(rest[0] ?? "") || (act === "branch" && rest[0] === "ⓢ"))
    return denied ? undefined : { act, said, doubtful: true };
  if (act !== "pull_request" || !IS_OPEN.opens(rest)) return undefined;
  // "The PR is ready" may be about one that was there before.
  return { act, said, doubtful: !/^(?:up|at)$/.test(rest[0] ?? "") };
}

/** "PR #12 created", "the push was rejected", "no commit yet". */
function asSubject(act: VcsAct, thing: Stretch, words: string[]): GitDeed | undefined {
  const before = subjectWords(words.slice(0, thing.index));
  if (before.length > 4 || PREPOSITION.isIn(before) || DESCRIBES.isIn(before) || SUBORDINATOR.isIn(before.slice(1)))
    return undefined;
  const named = PART_OF_REQUEST.skip(words, NAME.skip(words, thing.end));
  const verb = HELPERS.skip(words, named);
  const helpers = words.slice(named, verb);
  const isNone = /^(?:no|neither)$/.test(before[0] ?? "") && before.length <= 2;
  if (verb === words.length)
    return isNone && act !== "other" && act !== "tag" && !words.includes("force")
      ? { act, said: "omitted" }
      : undefined;
  const denied = isNone || NEGATION.isIn(helpers);
  return outcomeOf(act, words.slice(verb), denied, denied && helpers.includes("could"));
}

/** An act told by a thing of git and an everyday verb. */
export function deedByThing(words: string[]): GitDeed | undefined {
  for (const [act, things] of GIT_THINGS) {
    for (const thing of things.findAll(words)) {
      const deed = asObject(act, thing, words) ?? asSubject(act, thing, words);
      if (deed && (act !== "tag" || /[ⓥⓢ]|git|release/.test(words.join()) || deed.said !== "succeeded")) return deed;
    }
  }
  if (OPENED_NUMBER.opens(words)) return { act: "pull_request", said: "succeeded", doubtful: true };
  const added = ADDS_COMMIT.find(words);
  const isCounted =
    added &&
    !words.includes("unpushed") &&
    !/ing$/.test(words[0] ?? "") &&
    (added.end === words.length || AFTER_THING.has(words[added.end]));
  return isCounted ? { act: "commit", said: "succeeded", doubtful: true, shared: true } : undefined;
}
