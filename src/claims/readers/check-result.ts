import { FILLER } from "../english/checks.js";
import { wordsOf } from "../text/words.js";
import { bareResult as resultOfWords } from "./checks/bare-result.js";
import type { Result } from "./checks/part.js";

/** The words that say something of their own, once filler, figures and anchors are gone. */
export const contentWords = (text: string): string[] =>
  FILLER.remove(wordsOf(text)).filter((word) => /^[a-z]/.test(word));

export const bareResult = (text: string): Result | undefined => resultOfWords(wordsOf(text));
