import { stemmer } from "stemmer";
import { remembered } from "./remembered.js";

/** The same for every form of a word: "limits", "limited" and "limiting" give "limit". */
export const stem: (word: string) => string = remembered((word) => stemmer(word));

/** The words of prose or code, with identifiers taken apart: `maxRetries` gives "max" and "Retries". */
export function longWordsIn(text: string): string[] {
  return text.match(/[A-Z]?[a-z]{2,30}|[A-Z]{2,30}(?![a-z])/g) ?? [];
}
