import { distance as editDistance } from "fastest-levenshtein";

/** The name that a mistyped word most likely means. */
export function nearest(word: string, names: string[]): string | undefined {
  const typed = word.slice(0, 60).toLowerCase();
  const distance = (name: string): number =>
    editDistance(typed, name) - (name.includes(typed) || typed.includes(name) ? name.length : 0);
  return names.toSorted((a, b) => distance(a) - distance(b))[0];
}
