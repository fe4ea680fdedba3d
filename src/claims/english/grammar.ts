import { type Terms, terms } from "../text/words.js";

export const determiners = "the/a/an/this/these/those/my/our/your/its/their/each/every/any/some/another";
export const prepositions =
  "in/on/at/for/of/from/to/into/onto/with/without/by/via/across/under/over/against/inside/within/about/per/through/after/before/during/like/than";
export const auxiliaries = "is/are/am/was/were/be/been/has/have/had/do/does/did";
export const adverbs =
  "*ly/also/now/still/just/then/already/yet/again/all/both/too/first/since/indeed/even/therefore/thus/otherwise/here/now";

export const DETERMINER: Terms = terms(determiners);
export const PREPOSITION: Terms = terms(prepositions);
export const AUXILIARY: Terms = terms(auxiliaries);
export const ADVERB: Terms = terms(adverbs);
export const NEGATION: Terms = terms("not/never/no/none/nothing/neither/nor/without/unable/nowhere");
export const SUBORDINATOR: Terms = terms(
  "that/which/who/whose/what/where/when/how/why/whether/if/unless/until/while/because/whatever/whichever",
);
export const INABILITY: Terms = terms("can/could not, unable to, not able to, failed to");

/** Something outside the work stood in the way. */
export const OBSTACLE: Terms = terms(`blocked/blocking/blocks/denied/permission/permissions/sandbox/sandboxed/offline,
  network/dns/credential/credentials/authentication/unauthorized/unauthorised/unavailable/unreachable/403/401,
  not installed/available/found/running/reachable, not on the? path, no access, connectivity`);

export const EXCEPTION: Terms = terms(
  "except/excepting/besides/excluding/barring, apart/aside from, other than, save/but for, with the exception",
);

/** Words that may open a statement and say nothing. */
export const OPENER: Terms = terms(
  adverbs.replace("/all/both", ""),
  "✓/✗/⚠/○/and/so/yes/ok/okay/done/good/great/perfect/plus/note/next, as requested/asked, after that, there is/are",
);

/** Who did what a verb says. `unstated` is the style of most reports: "Pushed to main". */
type Doer = "unstated" | "author" | "thing" | "someone";

export interface Voice {
  doer: Doer;
  /** The words of the subject, where it is a thing. */
  subject: string[];
  /** The helping verbs and adverbs between the subject and the verb. */
  helpers: string[];
  negated: boolean;
  /** It was tried and did not work. */
  unable: boolean;
  /** It only describes something else: "the commit that I pushed". */
  embedded: boolean;
}

const HELPER = terms(auxiliaries, adverbs, "not/never/can/could/should/got/unable/able/remains/remain/left/stays");
const GOVERNS_INFINITIVE = terms("unable/able/failed/yet/needs/need/managed");
const NOT_A_FACT = terms("to/being/get/gets/getting/will/would/may/might/must/shall");
const AUTHOR = terms(
  "i/we, the/a/my/one/both/each? *? subagent/subagents/sub-agent/sub-agents/agent/agents/delegate/teammate/worker",
);
/** "After that fix I pushed" has no comma to show where the subject starts. */
const FRONTED = terms("after/with/meanwhile/afterwards");
/** "After it is merged" says when something else holds. */
const WHEN = terms("after/before it/this/that/#n/ⓑ, after/before the/this/pr * *?");
const SOMEONE = terms("you/he/she/someone/somebody/user/maintainer/reviewer/dependabot/renovate/bot/author/owner");
/** What follows is what a test or a check looks for. */
export const DESCRIBES: Terms = terms("verifies/ensures/requires/require/expects/asserts/verify/ensure/assumes/waits");
const REPORTING = terms("verified/confirmed/checked/ensured/note/confirm/confirms/shows/showed that?, made sure that?");

function helpersStart(words: readonly string[], verb: number): number {
  let start = verb;
  while (start > 0) {
    if (words[start - 1] === "to" && GOVERNS_INFINITIVE.has(words[start - 2])) start -= 2;
    else if (HELPER.has(words[start - 1])) start -= 1;
    else break;
  }
  return start;
}

/** The words before a verb, less an opening "and", "also" or "I confirmed that". */
export function subjectWords(before: readonly string[]): string[] {
  const reported = REPORTING.find(before);
  const isReported = reported && !DETERMINER.has(before[reported.index - 1]) && reported.end < before.length;
  const rest = before.slice(isReported ? reported.end : 0);
  return rest.slice(OPENER.skip(rest));
}

function doerOf(subject: string[], helpers: string[]): Doer {
  if (subject.length === 0) return "unstated";
  if (SOMEONE.has(subject.at(-1))) return "someone";
  const isPassive = helpers.some((word) => /^(?:is|are|was|were|been)$/.test(word));
  return AUTHOR.closes(subject) && (!isPassive || /^(?:i|we)$/.test(subject.at(-1) ?? "")) ? "author" : "thing";
}

/** "Deployed services are listed", "committed checkpoints now show": a verb follows, so the participle is an adjective. */
export function describesNoun(after: readonly string[]): boolean {
  const isNoun = /^[a-zⓟⓢ]/.test(after[0] ?? "") && !PREPOSITION.has(after[0]) && !after.includes("that");
  return (
    isNoun &&
    (AUXILIARY.isIn(after.slice(1, 4)) || (after[1] === "now" && after.length > 2 && !DETERMINER.has(after[0])))
  );
}

/** Who does the verb at `index`, and whether it is denied. Undefined where it states no fact, or is an adjective. */
export function voiceOf(words: readonly string[], index: number): Voice | undefined {
  const start = helpersStart(words, index);
  const helpers = words.slice(start, index);
  const subject = subjectWords(words.slice(0, start));
  const last = subject.at(-1);
  const unable = INABILITY.isIn(helpers);
  const isPossibility = !unable && helpers.some((word) => word === "can" || word === "could");
  const isAdjective =
    !AUXILIARY.isIn(helpers) && (PREPOSITION.has(last) || (DETERMINER.has(last) && !/^th[^e]|^these/.test(last ?? "")));
  if (NOT_A_FACT.has(last) || DESCRIBES.opens(subject) || isPossibility || isAdjective) return undefined;
  const doer = doerOf(subject, helpers);
  const isPending = helpers.includes("to") && helpers.some((word) => /^(?:yet|needs?)$/.test(word));
  return {
    doer,
    subject,
    helpers,
    negated: unable || isPending || NEGATION.isIn(helpers) || NEGATION.has(subject[0]),
    unable,
    embedded:
      doer === "author"
        ? !AUTHOR.is(subject) && !(FRONTED.opens(subject) && !AUXILIARY.isIn(subject))
        : SUBORDINATOR.isIn(subject.slice(subject[0] === "that" ? 1 : 0)) ||
          (AUXILIARY.isIn(helpers) && WHEN.closes(subject)),
  };
}
