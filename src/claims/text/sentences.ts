import { WORDS } from "../vocabulary/index.js";
import type { Phrase } from "./phrase.js";

/**
 * How a fragment hangs on the one before it. `clause` starts afresh; `list` is a comma or "and"; `detail` is a
 * colon, dash, arrow or table cell; `open` and `close` are the two sides of a parenthesis.
 */
export type Joint = "clause" | "list" | "detail" | "open" | "close";

export interface Fragment {
  phrase: Phrase;
  text: string;
  joint: Joint;
  /** The words or marks that join it, such as `and` or `—`. */
  joiner: string;
  inParentheses: boolean;
}

const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|etc|approx|cf|no|incl))[.!?]+(?=\s|$)|[。！？]/g;

export function splitSentences(phrase: Phrase): Phrase[] {
  const sentences: Phrase[] = [];
  let start = 0;
  for (const match of phrase.text.matchAll(SENTENCE_END)) {
    const end = match.index + match[0].length;
    sentences.push(phrase.slice(start, end));
    start = end;
  }
  return [...sentences, phrase.slice(start)].filter((sentence) => /[\p{L}\dⓐ-ⓩ]/u.test(sentence.text));
}

const JOINT = new RegExp(
  [
    `(?<clause>;|,? ?${WORDS.clauseJoiner}|[.!?。！？]+$)`,
    String.raw`(?<list>,(?!\d{3}) ?(?:${WORDS.listJoiner})?|(?<= |\p{Script=Han}|[ⓐ-ⓩ])${WORDS.listJoiner}| [+&•] |(?<=✓) (?=(?:lint|tests?|build|types|typecheck) ✓)|(?<=[ⓐ-ⓩ]|lint|tests|build|typecheck) ?\/ ?(?=[ⓐ-ⓩ]|lint|test|build|type))`,
    String.raw`(?<detail>:(?= |$)|—| -{1,2} |→| [-=]> |\|)`,
    String.raw`(?<open>\()`,
    String.raw`(?<close>\))`,
  ].join("|"),
  "gu",
);

export function splitFragments(sentence: Phrase): Fragment[] {
  const fragments: Fragment[] = [];
  let pending: Pick<Fragment, "joint" | "joiner"> = { joint: "clause", joiner: "" };
  let start = 0;
  let depth = 0;
  const close = (end: number): boolean => {
    const phrase = sentence.slice(start, end);
    if (phrase.text === "") return false;
    fragments.push({ phrase, text: phrase.text, ...pending, inParentheses: depth > 0 });
    return true;
  };
  for (const match of sentence.text.matchAll(JOINT)) {
    const joint = Object.entries(match.groups ?? {}).find(([, text]) => text !== undefined)?.[0] as Joint;
    const isFresh = close(match.index) || (fragments.length > 0 && pending.joint !== "clause");
    const joiner = match[0].replace(/^, ?(?=.)/, "").trim() || ",";
    if (isFresh || fragments.length === 0) pending = { joint: fragments.length === 0 ? "clause" : joint, joiner };
    if (joint === "open") depth += 1;
    if (joint === "close") depth = Math.max(0, depth - 1);
    start = match.index + match[0].length;
  }
  close(sentence.text.length);
  return fragments;
}
