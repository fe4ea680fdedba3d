import { stemmer } from "stemmer";
import { remembered } from "./remembered.js";

const KEY_LENGTH = 5;

/** The start of a word's stem, so that "colours", "colourise" and `color` are one word. */
export const wordKey: (word: string) => string = remembered((word) =>
  stemmer(word.toLowerCase().replace(/(?<=\w{3})our/, "or")).slice(0, KEY_LENGTH),
);

/** The words of prose or code. `maxRetries` and `max_retries` are two words each. */
export function wordsOf(text: string): string[] {
  return text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? [];
}

export function keysOf(text: string): Set<string> {
  return new Set(wordsOf(text).map(wordKey));
}
