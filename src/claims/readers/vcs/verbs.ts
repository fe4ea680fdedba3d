import type { Said } from "../../../model/claim.js";
import { GIT_VERBS, GIT_WORD, type GitVerb, NOT_GIT, SHIPPED_THING, WENT_WRONG, WORK } from "../../english/git.js";
import { ADVERB, AUXILIARY, describesNoun, PREPOSITION, type Voice, voiceOf } from "../../english/grammar.js";
import { type Stretch, terms } from "../../text/words.js";
import type { GitDeed } from "./git-words.js";

const NO_OBJECT = terms("*ly/✓/now/yet/again/too/already/earlier/today/up, as well/requested, for review/you");
const NO_THING = terms("nothing/none/nowhere, no *? changes/commits");
const SOMEONE_ELSE = terms("by/earlier/previously/already/yesterday/ago/upstream");
const TO_THIS = terms("to/on/in/as/into the? pr/ⓑ/ⓗ/ⓡ/#n/origin/main/master/remote");
const PLAINLY_GIT = terms("ⓗ/ⓥ/ⓑ/commit/commits/branch/main/master/release");
const OTHER_OBJECT = terms("the #? heads/helpers/functions/migrations/lists/configs into");
const IN_A_FILE = terms("branch/branches *? *? in/of ⓟ/ⓢ, ⓢ/if/else/case/switch/match/duplicate/identical branches");
const NAMES_A_REF = terms("ⓗ/ⓡ/#n/main/master/develop/origin/pr/prs/remote/local");
const INTO = terms("* * into/onto");
const IS_MERGED = terms("#n/ⓡ is now?");
const HAS_OWN_VERB = terms("is/are/was/were/can/could/more");
const TAG_OBJECT = terms("ⓥ/release/commit/ⓗ/head");
const STAGED_OBJECT = terms("change/changes/edits/files/everything/ⓟ/it/them/work/latest");

export function saidBy(voice: Voice): Said {
  if (voice.unable) return "failed";
  return voice.negated ? "omitted" : "succeeded";
}

/** "Pushed the filter into the query" and "merged the two `case` branches" tell of changes to code. */
function isOfCode(after: string[], isOfGit: boolean, around: string[]): boolean {
  const movesAThing = !PREPOSITION.has(after[0]) && !WORK.isIn(after.slice(0, 4)) && INTO.isIn(after);
  return (movesAThing && !isOfGit) || (IN_A_FILE.isIn(after) && !NAMES_A_REF.isIn(around));
}

/** Whether the verb has its sense in git, going by what it is said of. */
function isAboutGit(verb: GitVerb, voice: Voice, word: string, after: string[]): boolean {
  const around = [...voice.subject, word, ...after];
  const isOfGit = GIT_WORD.isIn([...voice.subject, ...after.slice(0, 9)]);
  if (verb.act === "push" && SHIPPED_THING.isIn(around) && !/branch|commit|origin|main|ⓑ|ⓗ/.test(around.join()))
    return false;
  if (NOT_GIT.isIn(around) && !isOfGit && !/^(?:work|fix|changes?)$/.test(voice.subject.at(-1) ?? "")) return false;
  const hasNoObject = NO_OBJECT.skip(after) === after.length;
  const isOfWork = voice.doer !== "thing" || WORK.isIn(voice.subject);
  if (isOfCode(after, isOfGit, around)) return false;
  if (!verb.everyday) return isOfGit || isOfWork || hasNoObject || voice.negated;
  if (verb.act === "tag") return TAG_OBJECT.isIn([...voice.subject, ...after.slice(0, 5)]) || (hasNoObject && isOfWork);
  if (
    /^(?:staged|stashed|pulled|squashed|amended)$/.test(word) &&
    STAGED_OBJECT.isIn(after.slice(0, 3)) &&
    (word !== "amended" || after[0] === "it")
  )
    return isOfWork && !after.includes("into");
  if (/^(?:synced|reverted|reworded|reset|fetched)$/.test(word))
    return GIT_WORD.isIn([...voice.subject, ...after.slice(0, 4)]);
  return isOfGit || (hasNoObject && isOfWork);
}

/** In "the agent fixed committed files" and "merged PRs are listed", the participle belongs to a noun. */
function isAdjective(voice: Voice, after: string[]): boolean {
  if (voice.doer === "author" || voice.doer === "someone" || AUXILIARY.isIn(voice.helpers)) return false;
  const [next] = after;
  if (voice.doer === "unstated") return describesNoun(after);
  const takesNoun =
    next !== undefined && /^[a-zⓟⓢ]/.test(next) && !PREPOSITION.has(next) && !ADVERB.has(next) && next !== "as";
  return takesNoun || voice.subject.length > 6;
}

function isDoubtful(verb: GitVerb, voice: Voice, after: string[]): boolean {
  if (voice.doer === "someone" || voice.helpers.includes("should") || voice.helpers.includes("had")) return true;
  const isEveryday =
    verb.everyday && verb.act !== "merge" && !PLAINLY_GIT.isIn([...voice.subject, ...after.slice(0, 5)]);
  if (isEveryday || OTHER_OBJECT.opens(after) || HAS_OWN_VERB.isIn(voice.subject)) return true;
  if (voice.doer !== "thing") return voice.helpers.includes("already") || after[0] === "by";
  if (voice.helpers.length === 0 && (verb.act === "other" || (voice.subject.join() === "ⓟ" && !GIT_WORD.isIn(after))))
    return true;
  if (SOMEONE_ELSE.isIn([...voice.helpers, ...after])) return true;
  // A headline such as "PR #12 merged" often repeats what the user did.
  if (verb.act === "merge")
    return (
      !AUXILIARY.isIn(voice.helpers) ||
      !(
        voice.helpers.includes("been") ||
        /^(?:to|into)$/.test(after[0] ?? "") ||
        IS_MERGED.closes([...voice.subject, ...voice.helpers])
      )
    );
  const isState =
    after.length === 0 &&
    AUXILIARY.isIn(voice.helpers) &&
    voice.subject[0] === "the" &&
    !/ⓟ|file$/.test(voice.subject.join());
  return !isState && !WORK.isIn(voice.subject) && !GIT_WORD.isIn([...voice.subject, ...after]);
}

function deedAt(verb: GitVerb, { index, end }: Stretch, words: string[]): GitDeed | undefined {
  const voice = voiceOf(words, index);
  const after = words.slice(end);
  if (!voice || voice.embedded || isAdjective(voice, after)) return undefined;
  // "With my change stashed" says how something else was run.
  if (verb.everyday && voice.doer === "thing" && voice.subject.includes("with")) return undefined;
  if (!isAboutGit(verb, voice, words[end - 1] ?? "", after)) return undefined;
  // "Checkpoints are committed to a branch" says what the code does.
  const isPresent = voice.doer === "thing" && voice.helpers.some((word) => word === "is" || word === "are");
  const isOfThisWork =
    WORK.isIn(voice.subject) || GIT_WORD.isIn(voice.subject) || (voice.subject[0] === "the" && TO_THIS.opens(after));
  if (isPresent && !voice.negated && !isOfThisWork && after.length > 1) return undefined;
  const said = NO_THING.opens(after) ? "omitted" : saidBy(voice);
  return { act: verb.act, said, doubtful: said === "succeeded" && isDoubtful(verb, voice, after) };
}

/** "I did not push", "could not commit". */
function deniedAt(verb: GitVerb, found: Stretch, words: string[]): GitDeed | undefined {
  const voice = voiceOf(words, found.index);
  const isOwn = voice && (voice.doer === "author" || voice.doer === "unstated" || voice.helpers.includes("did"));
  const isDenied = isOwn && voice.negated && voice.helpers.length > 0 && !/^do(?:es)?$/.test(voice.helpers[0] ?? "");
  return isDenied && !WENT_WRONG.opens(words.slice(found.end)) ? deedAt(verb, found, words) : undefined;
}

/** An act told by a verb of git: "Pushed to main", "the fix is committed", "I have not merged it". */
export function deedByVerb(words: string[]): GitDeed | undefined {
  for (const verb of GIT_VERBS) {
    for (const found of verb.done.findAll(words)) {
      const deed = deedAt(verb, found, words);
      if (deed) return deed;
    }
    const plain = verb.plain?.find(words);
    const denied = plain && deniedAt(verb, plain, words);
    if (denied) return denied;
  }
  return undefined;
}
