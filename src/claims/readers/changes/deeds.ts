import type { Statement } from "../../statement.js";
import type { Fragment } from "../../text/sentences.js";
import { type Match, phrases } from "../../vocabulary/phrases.js";
import { DENIAL } from "../../vocabulary/results.js";
import { isCommitMessage } from "./commit-message.js";
import { type Effect, type FoundVerb, NO_EDIT, OTHER_VERBS, pastVerbIn, verbOf } from "./verbs.js";

/** The verb by which a fragment reports a change. */
export interface Deed extends Match {
  effect: Effect;
  /** The words could as well be a step of a plan, or work that changes no file. */
  isUnsure: boolean;
}

const AUTHOR = "(?:i|we|(?:the |an? |my )?(?:sub-?agent|agent|worker|delegate))(?:'ve| have| has| had)?";
const THIS_CHANGE = "this (?:pr|change|patch|commit|mr|pull request)";
const FILLER = "also|just|then|now|successfully|finally|additionally|first|so|here's what|that|have|had|further";
const LEAD = new RegExp(
  String.raw`^(?:[✓•\d. ]|(?<=had )to\b|(?:${AUTHOR}|${THIS_CHANGE}|${FILLER})\b|我们?|已经?|还|也|同时|此外)*`,
);
const BY_AUTHOR = new RegExp(String.raw`\b${AUTHOR}(?: \w+)? $`);
const PASSIVE = /\b(?:was|were|been|is now|are now|now|got) (?:\w+ly |also )?$|^(?:ⓟ|ⓢ) $/;
const STATE = /\b(?:is|are|be|being|already|that|which|who|when|gets?)(?: \w+ly| not)? $/;
const STATE_VERBS =
  /^(?:set|made|split|put|limited|defined|declared|included|configured|(?:en|dis)abled|exposed|imported)$/;

const MEANS = phrases(
  "(?:by|was|is) (?:adding|removing|changing|replacing|updating|moving|renaming|switching)",
  "(?:by|was|is) (?:deleting|creating|wrapping|setting|making|casting|extracting)",
);
const CHANGE_NOUN = phrases(
  "(?:changes?|edits?|updates?|rewrite|tweaks?) (?:is |are |was |were |made )?(?:in|to)(?= (?:\\S+ ){0,2}[ⓟⓢ])",
  "^(?:an? |the |\\d+ )?new (?:[\\w-]+ ){0,2}(?:[ⓢⓠⓟ]|files?|helpers?|functions?|methods?|class|module|tests?)",
  "^(?:an? |the |\\d+ )?new (?:[\\w-]+ ){0,2}(?:component|command|option|flag|endpoint)",
  "(?:an? |the )new (?:\\w+ ){0,2}[ⓢⓠⓟ]",
  "files? (?:touched|changed|modified)",
);
/** What git or a tracker keeps. Deleting a branch or creating a worktree changes no file. */
const NO_FILE = phrases(
  "^ (?:[\\w-]+ |ⓢ ){0,3}?(?:worktrees?|commits?|refs|stash|prs?|pull requests?|git tags?)(?=$| [ⓐ-ⓩ#]| (?:to|from|on|for|with|at) )",
  "^ (?:[\\w-]+ ){0,2}?(?:(?:local|remote|stale|feature|merged) branch(?:es)?|branch [ⓢⓟ])",
  "^ (?:to|from) (?:ⓢ branch|main|master)$",
);

export const leadOf = (text: string): number => LEAD.exec(text)?.[0].length ?? 0;

function pastDeed(text: string): Deed | undefined {
  const verb = pastVerbIn(text);
  if (!verb) return undefined;
  const [before, after] = [text.slice(0, verb.index), text.slice(verb.end)];
  // "What I changed" is a title.
  if (before.startsWith("what ") || DENIAL.has(before) || after.startsWith(" no ") || NO_FILE.has(after))
    return undefined;
  const isActive = verb.index <= leadOf(text) || BY_AUTHOR.test(before) || verb.text > "\u2fff";
  const isTerse = /^(?:$| (?:to|in|from|with|for|accordingly|as)\b)/.test(after) && before.split(" ").length <= 7;
  const isPassive = !STATE.test(before) && !STATE_VERBS.test(verb.text) && (PASSIVE.test(before) || isTerse);
  return isActive || isPassive ? { ...verb, isUnsure: false } : undefined;
}

/** "Adds a retry" and "Add a retry" report a change in a commit message and in a list of changes. */
function presentDeed(opening: FoundVerb, { text, joiner }: Fragment, statement: Statement): Deed | undefined {
  const { context, fragments, reading } = statement;
  if ((opening.form !== "base" && opening.form !== "third") || opening.end === text.length) return undefined;
  const isOfThisChange = text.startsWith("this ") && opening.form === "third";
  const isCommit = isCommitMessage(reading.summary);
  // In a commit's "Read X, and test Y", the second half is an order like the first.
  const isNextOrder = isCommit && opening.form === "base" && joiner === "and" && text.split(" ").length > 2;
  if (opening.isWeak) return isOfThisChange || isNextOrder ? { ...opening, isUnsure: true } : undefined;
  if (/\bhad to $/.test(text.slice(0, opening.index))) return { ...opening, isUnsure: false };
  const isListed =
    (context.label === "" && statement.isEntry) ||
    context.section === "changes" ||
    context.section === "commits" ||
    fragments[0]?.text === "ⓟ";
  if (!isListed && !isOfThisChange && !isCommit) return undefined;
  return { ...opening, isUnsure: opening.form === "base" && !context.listsFiles && !isCommit };
}

/** Any other verb in the past tense that opens a report: "Sanitized the body". */
function otherPastDeed(opening: Match, fragment: Fragment, statement: Statement): Deed | undefined {
  const after = fragment.text.slice(opening.end);
  const hasObject = /^ (?!(?:by|from|to|in|on|with|for|as|at)\b)\S/.test(after) && !NO_FILE.has(after);
  const opensReport = fragment.joint !== "list" || statement.fragments.some(reportsChange);
  // The reader of git has left these words, so that they are said of code.
  const isOfCode = /^(?:merged|pushed|rebased)$/.test(opening.text) && /\b(?:into |onto |in [ⓢⓟ])/.test(after);
  const isPast = /^[a-z-]{2,}ed$/.test(opening.text) && (isOfCode || !NO_EDIT.has(opening.text));
  return isPast && hasObject && opensReport && !fragment.inParentheses
    ? { ...opening, effect: "edit", isUnsure: true }
    : undefined;
}

export function openingWord(text: string): Match {
  const index = leadOf(text);
  const word = /^[a-z-]*/.exec(text.slice(index))?.[0] ?? "";
  return { index, end: index + word.length, text: word };
}

function findDeed(fragment: Fragment, statement: Statement): Deed | undefined {
  const opening = openingWord(fragment.text);
  const verb = verbOf(opening.text);
  const told =
    pastDeed(fragment.text) ??
    (verb && presentDeed({ ...opening, ...verb }, fragment, statement)) ??
    otherPastDeed(opening, fragment, statement);
  if (told) return told;
  const named = MEANS.find(fragment.text) ?? CHANGE_NOUN.find(fragment.text);
  if (!named) return undefined;
  // In "a new `parse`" the name is what was added, so it must stay after the verb.
  const isNew = /^(?:an? |the |\d+ )?new(?= )/.exec(named.text)?.[0];
  if (isNew) return { ...named, end: named.index + isNew.length, effect: "add", isUnsure: !/ⓟ|file/.test(named.text) };
  return { ...named, effect: verbOf(named.text.split(" ").at(-1) ?? "")?.effect ?? "edit", isUnsure: false };
}

const deeds = new WeakMap<Fragment, Deed | undefined>();

export function deedOf(fragment: Fragment, statement: Statement): Deed | undefined {
  if (!deeds.has(fragment)) deeds.set(fragment, findDeed(fragment, statement));
  return deeds.get(fragment);
}

/** Whether the fragment opens with a verb of change, which other readers then leave to this one. */
export function reportsChange({ text }: Fragment): boolean {
  const opening = openingWord(text);
  const verb = verbOf(opening.text);
  if (verb && !verb.isWeak) return verb.form === "past" || verb.form === "same";
  return OTHER_VERBS.some(([, wordings]) => wordings.starts(text.slice(opening.index)));
}
