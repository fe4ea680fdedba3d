import type { Claim } from "../../../model/claim.js";
import type { ClaimBase, Statement } from "../../statement.js";
import type { Fragment } from "../../text/sentences.js";
import type { Phrases } from "../../vocabulary/phrases.js";
import { reportsChange } from "../changes.js";

/** How one kind of claim about what came of the work is read. */
export interface OutcomeReader {
  kind: Claim["kind"];
  /** Where in the fragment the words that make the claim begin. */
  find(fragment: Fragment, statement: Statement): number | undefined;
  /** Whether the next fragment of a list goes on with the same claim. */
  continues?(fragment: Fragment, next: Fragment): boolean;
  /** `text` is the claim's words in lower case, with each anchor as its mark. A claim stated as data has no statement. */
  complete(base: ClaimBase, text: string, statement?: Statement): Claim;
}

export const onlyIf = (condition: unknown, index: number | undefined): number | undefined =>
  condition ? index : undefined;

/** "Is posted by the workflow" and "are sent to the queue" describe what code does, not what was done. */
export function isDescription(text: string, index: number): boolean {
  const before = text.slice(0, index);
  return (
    /\b(?:be|being|gets?|never|only|automatically|already|that|which|when|the|a|of|for|on|to)(?: is| are)? $/.test(
      before,
    ) ||
    (/^(?:\S+ ){1,5}(?:is|are)(?: now)? $/.test(before) &&
      /^(?:sent|posted|submitted|uploaded|assigned|scheduled|notified|approved)/.test(text.slice(index)))
  );
}

/** Where the fragment reports one of these deeds, unless it describes code or an edit. */
export function deedAt(wordings: Phrases, fragment: Fragment): number | undefined {
  const index = wordings.find(fragment.text)?.index;
  if (index === undefined || (reportsChange(fragment) && index > 12)) return undefined;
  return onlyIf(!isDescription(fragment.text, index), index);
}

/** The 500 of "500 rows". */
export const countsIn = (text: string): string[] =>
  text.match(
    /(?<![\w.,#-])(?<!(?:about|over|around|roughly) |~)\d[\d,]*(?= (?:rows|records|users|entries|packages|pages)\b)/g,
  ) ?? [];

const RUN_WORDS =
  "i|we|also|then|running|(?:re-?)?ran|executed|the|with|using|via|verified|tested|checked|confirmed|and|it";
const RUNNABLE = new RegExp(`^(?:[✓ ]|(?:${RUN_WORDS}) |已?运行了?|已?执行了?)*ⓒ`);

/** The fragment opens with a command. */
export const isRunnable = (fragment: Fragment): boolean => RUNNABLE.test(fragment.text);
