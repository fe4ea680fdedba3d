import { chinese } from "./chinese.js";
import { english, type Term } from "./english.js";

function source(term: Term): string {
  const spaced = `(?<![\\w'-])(?:${english[term].replace(/\n\s*/g, "")})(?![\\w-]|'[a-rt-z])`;
  const unspaced = chinese[term];
  return unspaced ? `(?:${spaced}|${unspaced.replace(/\n\s*/g, "")})` : spaced;
}

/** Each term as pattern source, in every language, for building larger patterns. */
export const WORDS = Object.fromEntries(Object.keys(english).map((term) => [term, source(term as Term)])) as Record<
  Term,
  string
>;

const compiled = new Map<Term, RegExp>();

export interface Found {
  index: number;
  end: number;
  text: string;
}

export function find(term: Term, text: string): Found | undefined {
  let pattern = compiled.get(term);
  if (!pattern) {
    pattern = new RegExp(WORDS[term]);
    compiled.set(term, pattern);
  }
  const match = pattern.exec(text);
  return match ? { index: match.index, end: match.index + match[0].length, text: match[0] } : undefined;
}

export function has(term: Term, text: string): boolean {
  return find(term, text) !== undefined;
}

export function starts(term: Term, text: string): boolean {
  return find(term, text)?.index === 0;
}

export type { Term };
