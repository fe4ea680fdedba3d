import { DETERMINER } from "../english/grammar.js";
import {
  AFTER_NOUN,
  CONDITION,
  HEADLINE,
  HISTORY,
  IMPERATIVE,
  NOT_A_CONDITION,
  NOT_A_PLAN,
  NOT_A_SUPPOSITION,
  NOT_HISTORY,
  OWN_DEED,
  OWN_OMISSION,
  PLAN,
  PRESENT,
  PURPOSE,
  QUESTION,
  SUPPOSITION,
  USERS,
} from "../english/mood.js";
import type { Language } from "../languages/language.js";
import { PRE_EXISTING } from "../readers/behavior.js";
import { pastVerbIn, verbOf } from "../readers/changes/verbs.js";
import type { Context } from "./context.js";
import type { Fragment } from "./sentences.js";
import { type Stretch, type Terms, terms } from "./words.js";

type Words = readonly string[];

const NAMES_ITS_CHANGE = terms("set ⓢ to, rename ⓢ, bump ⓢ from/to");

const bare = ({ phrase: { words } }: Fragment): Words => (/^[✓✗⚠○]$/.test(words[0] ?? "") ? words.slice(1) : words);
const bareText = (text: string): string => text.replace(/^[✓✗⚠○•\s]+/, "");

/** The first of these terms that is not part of one of the exceptions. */
function findExcept(table: Terms, exceptions: Terms, words: Words): Stretch | undefined {
  const found = table.findAll(words);
  const excepted = found.length > 0 ? exceptions.findAll(words) : [];
  return found.find(({ index }) => !excepted.some((exception) => exception.index <= index && index < exception.end));
}

function isInstruction(fragment: Fragment, context: Context): boolean {
  const words = bare(fragment).slice(/^now (?:verify|check|confirm|run) /.test(fragment.text) ? 1 : 0);
  const end = IMPERATIVE.endAt(words, 0);
  if (end === undefined) return false;
  if (words[0] === "please") return true;
  if (end === words.length || /^[a-z]+\//.test(fragment.text) || AFTER_NOUN.endAt(words, end) !== undefined)
    return false;
  if (HEADLINE.opens(words) && !DETERMINER.has(words[1])) return false;
  const text = bareText(fragment.text);
  const addressesReader = /\byour?\b|\bto (?:enable|use|run|try|opt|turn|override|get)\b/.test(text);
  // "Set" is its own past tense; in a sentence that addresses no one, it reports.
  if (words[0] === "set" && words.includes("ⓟ") && context.section !== "aside" && !addressesReader) return false;
  // With nothing over it that makes it a step, "Rename `a` → `b`" is an entry in a list of changes.
  if (context.label === "" && NAMES_ITS_CHANGE.opens(words) && !addressesReader) return false;
  // Pull requests list their changes as commit subjects do: "Add a retry".
  return !(context.section === "changes" && verbOf(words[0] ?? "")?.isWeak === false) || words.includes("your");
}

/** Whether this fragment and all after it in the sentence are an offer, a plan, advice or a supposition. */
function endsAssertion(fragment: Fragment, context: Context, isQuestion: boolean, isUnderName: boolean): boolean {
  if (context.language?.isUsedIn(fragment.text)) return false;
  const words = bare(fragment);
  const opensClause = fragment.joint === "clause" || (fragment.joint === "detail" && !isUnderName);
  // In "saved to X if you want to see it", the offer is only in the condition.
  const condition = findExcept(CONDITION, NOT_A_CONDITION, words);
  const main = condition?.index ? words.slice(0, condition.index) : words;
  if (findExcept(PLAN, NOT_A_PLAN, main) || (isQuestion && QUESTION.opens(words))) return true;
  if (opensClause && (condition?.index === 0 || PURPOSE.opens(words))) return true;
  return (opensClause || words[0] === "please") && isInstruction(fragment, context);
}

/** "Build images: passed" and "Run `npm test` ✓" name a step and give its result. */
function isStepWithResult(fragment: Fragment, fragments: Fragment[]): boolean {
  const isResult = ({ joint, text }: Fragment): boolean =>
    joint === "detail" && /^(?:✓|✗|passed|failed|skipped|ok$|done$)/.test(text);
  return fragment === fragments[0] && fragments.some(isResult);
}

/** Whether a fragment asserts again after one that did not. */
function resumes(fragment: Fragment, muted: Fragment, last: Fragment | undefined): boolean {
  const { joint, joiner, text, phrase } = fragment;
  if (joint === "clause" || joiner === "|" || (muted.inParentheses && !fragment.inParentheses)) return true;
  if (joiner === "and" && /^ⓟ [a-z]/.test(text) && last?.text.includes("ⓟ")) return true;
  if (joint === "open" && /^\d+ (?:\w+ )?pass|^(?:pushed|committed) /.test(text)) return true;
  return (
    OWN_DEED.opens(phrase.words) ||
    OWN_OMISSION.opens(phrase.words) ||
    (PRESENT.isIn(phrase.words) && !findExcept(SUPPOSITION, NOT_A_SUPPOSITION, phrase.words))
  );
}

/** A guess about the future or the story of the past, unless it only describes a change that was made. */
function isAside({ text, phrase: { words } }: Fragment): boolean {
  const guess = findExcept(SUPPOSITION, NOT_A_SUPPOSITION, words);
  const isGuess = guess && !(guess.index > 4 && OWN_OMISSION.opens(words)) && !USERS.isIn(words.slice(0, 4));
  const isPast = findExcept(HISTORY, NOT_HISTORY, words) && !PRESENT.isIn(words) && !PRE_EXISTING.has(text);
  return Boolean(isGuess || isPast) && pastVerbIn(bareText(text).replace(/^(?:i|we)(?:'ve| have)? /, ""))?.index !== 0;
}

/** The fragment up to its condition, if it has one. */
function beforeCondition(fragment: Fragment): Fragment {
  const condition = findExcept(CONDITION, NOT_A_CONDITION, fragment.phrase.words);
  if (!condition) return fragment;
  const phrase = fragment.phrase.slice(0, fragment.phrase.startOfWord(condition.index));
  // "It is pushed if you want to look" holds whatever the reader wants.
  return { ...fragment, phrase, text: phrase.text, conditional: fragment.phrase.words[condition.end] !== "you" };
}

/** The fragments before a plan or an instruction. One in a parenthesis or a table cell ends with it. */
function beforePlans(fragments: Fragment[], context: Context, isQuestion: boolean): Fragment[] {
  let plan: Fragment | undefined;
  return fragments.filter((fragment) => {
    const isOutside =
      fragment.joiner === "|" ||
      (fragment.joint !== "list" && OWN_OMISSION.opens(fragment.phrase.words)) ||
      (fragment.joint !== "list" &&
        OWN_DEED.opens(fragment.phrase.words) &&
        !CONDITION.opens(plan?.phrase.words ?? [])) ||
      (plan?.inParentheses && !fragment.inParentheses);
    if (plan && !isOutside) return false;
    const ends =
      !isStepWithResult(fragment, fragments) &&
      endsAssertion(fragment, context, isQuestion, fragments[0]?.text === "ⓟ");
    plan = ends ? fragment : undefined;
    return !ends;
  });
}

function inOtherLanguage(fragments: Fragment[], language: Language): Fragment[] {
  const ideas = fragments.map(({ text }) => language.gloss(text).known.map(({ word }) => word));
  let end = ideas.findIndex((own) => own.includes("will") || own.includes("if"));
  // Where the verb comes last, it also governs the list before it, back to something that was done.
  const isFinished = (index: number): boolean => /(?:た|했|었|됐|[済료])/.test(fragments[index]?.text ?? "");
  while (language.table.verbLast && end > 0 && fragments[end]?.joint === "list" && !isFinished(end - 1)) end -= 1;
  return fragments.filter((_fragment, index) => (end < 0 || index < end) && !ideas[index]?.includes("formerly"));
}

/**
 * The fragments of a sentence that assert something about the work as it stands. Left out are questions, plans,
 * instructions, conditions and history.
 */
export function assertedFragments(all: Fragment[], context: Context, isQuestion: boolean, ticked: boolean): Fragment[] {
  if (isQuestion && !all.slice(1).some(({ phrase }) => QUESTION.opens(phrase.words))) return [];
  const fragments = context.language ? inOtherLanguage(all, context.language) : all;
  const kept: Fragment[] = [];
  let muted: Fragment | undefined;
  for (const fragment of ticked ? fragments : beforePlans(fragments, context, isQuestion)) {
    if (muted && !resumes(fragment, muted, kept.at(-1))) continue;
    const own = beforeCondition(fragment);
    const isLeftOut = isAside(own);
    if (!isLeftOut && own.text !== "") kept.push(own);
    muted = isLeftOut || own !== fragment ? fragment : undefined;
  }
  return kept;
}
