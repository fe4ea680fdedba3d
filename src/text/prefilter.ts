/** Finds which of many patterns match a text, in one pass over it, and compiles only those that may. */

const KEY_LENGTH = 3;
const TABLE_MASK = 0x7fff;
/** One piece of a pattern's source: an escape, a class, a count or a single character. */
const PIECE = /\\(?:u\w{4}|x\w\w|[pPk][{<][^}>]*.|.)|\[(?:[^\]\\]|\\.)*\]|\{[\d,]+\}|./gs;
const ONLY_PLAIN = /^(?:[^\\[{.^$]|\\\W)$/;

/** Each character moves the older ones five bits up, so a key stands for the last three alone. */
const nextKey = (key: number, code: number): number => ((key << 5) ^ code) & TABLE_MASK;

/** For each of a pattern's alternatives, the runs of plain text that any match of it holds. */
function requiredRuns(source: string): string[][] {
  const alternatives: string[][] = [];
  let runs: string[] = [];
  let run = "";
  let depth = 0;
  for (const piece of `${source}|`.match(PIECE) ?? []) {
    depth += Number(piece === "(") - Number(piece === ")");
    if (depth === 0 && ONLY_PLAIN.test(piece) && !"|)?*+".includes(piece)) {
      run += piece.at(-1);
      continue;
    }
    runs.push(/^[?*{]/.test(piece) ? run.slice(0, -1) : run);
    run = "";
    if (depth > 0 || piece !== "|") continue;
    alternatives.push(runs);
    runs = [];
  }
  return alternatives;
}

function keysOf(run: string): number[] {
  const keys: number[] = [];
  for (let index = 0, key = 0; index < run.length; index += 1) {
    key = nextKey(key, run.charCodeAt(index));
    if (index >= KEY_LENGTH - 1) keys.push(key);
  }
  return keys;
}

/** Returns a function that gives the items whose pattern matches a text. */
export function prefilter<Item>(items: Item[], patternOf: (item: Item) => RegExp): (text: string) => Item[] {
  const needs = items.map((item) => {
    const { source, ignoreCase } = patternOf(item);
    return ignoreCase ? [[]] : requiredRuns(source).map((runs) => runs.flatMap(keysOf));
  });
  // Each text marks its keys with a number of its own, which spares clearing the table.
  const seen = new Uint32Array(TABLE_MASK + 1);
  let mark = 0;
  const isSeen = (key: number): boolean => seen[key] === mark;
  return (text) => {
    mark += 1;
    for (let index = 0, key = 0; index < text.length; index += 1) {
      key = nextKey(key, text.charCodeAt(index));
      seen[key] = mark;
    }
    return items.filter(
      (item, index) => needs[index]?.some((keys) => keys.every(isSeen)) && patternOf(item).test(text),
    );
  };
}
