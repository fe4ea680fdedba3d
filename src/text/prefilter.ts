/** Finds which of many patterns match a text, in one pass over it, and runs only those that may. */
import { areMet, needsOf } from "./needed-text.js";

const KEY_LENGTH = 3;
const TABLE_MASK = 0x7fff;

/** Each character moves the older ones five bits up, so a key stands for the last three alone. */
const nextKey = (key: number, code: number): number => ((key << 5) ^ code) & TABLE_MASK;

/** Returns a function that gives the items whose pattern matches a text. */
export function prefilter<Item>(items: Item[], patternOf: (item: Item) => RegExp): (text: string) => Item[] {
  const needs = items.map(patternOf).map(({ source, flags }) => (flags.includes("i") ? [[]] : needsOf(source, flags)));
  // Each text marks its keys with a number of its own, which spares clearing the table.
  const seen = new Uint32Array(TABLE_MASK + 1);
  let mark = 0;
  const mayInclude = (part: string): boolean => {
    for (let index = 0, key = 0; index < part.length; index += 1) {
      key = nextKey(key, part.charCodeAt(index));
      if (index >= KEY_LENGTH - 1 && seen[key] !== mark) return false;
    }
    return true;
  };
  return (text) => {
    mark += 1;
    for (let index = 0, key = 0; index < text.length; index += 1) {
      key = nextKey(key, text.charCodeAt(index));
      seen[key] = mark;
    }
    return items.filter((item, index) => areMet(needs[index] ?? [[]], text, mayInclude) && patternOf(item).test(text));
  };
}
