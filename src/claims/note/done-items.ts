/** What a note lists as completed, whether or not a claim can be read in it. */
import { termsOf } from "../request/words.js";
import type { Note } from "./index.js";

const BULLET = /^\s*(?:[-*+•]|\d+[.)]) +(?:\[[xX]\] )?(.*[^:\s])\s*$/;
const IS_OPEN = /^\[ \]|\b(?:not|to ?do|pending|in progress|wip|blocked|open)\b|n't\b|[未没]/i;
const SAYS_NONE = /^\W*(?:none|nothing|n\/a|无)(?: yet| so far)?\W*$/i;
const SAYS_IT_WORKS = /\b(?:works?|working|done|finished|completed?)\b/gi;

/** The items of the lists and tables under a label for completed work. A semicolon starts another. */
export function doneItems({ lines, tables, claimText }: Note): { text: string; line: number }[] {
  const own = claimText.split("\n");
  const cells = new Map(tables.flatMap(({ rows }) => rows.map(({ line, cells }) => [line, cells.join(": ")])));
  return lines
    .filter(({ topics, fenced, text, body }) => topics.join() === "completed" && !fenced && text === body)
    .flatMap(({ number: line }) => {
      const item = cells.get(line) ?? BULLET.exec(own[line - 1] ?? "")?.[1];
      return item?.split(/; (?=[^`]*(?:`[^`]*`[^`]*)*$)/).map((text) => ({ text, line })) ?? [];
    })
    .filter(({ text }) => !IS_OPEN.test(text));
}

export const saysNone = (text: string): boolean => SAYS_NONE.test(text);

/** The share of a statement's telling words that are among these keys. */
export function shareShown(text: string, keys: ReadonlySet<string>): number {
  const terms = termsOf(text.replace(SAYS_IT_WORKS, ""));
  return terms.filter((term) => term.some((key) => keys.has(key))).length / Math.max(1, terms.length);
}
