/** A word of a phrase, and its index in the phrase's text. */
export interface Token {
  word: string;
  index: number;
}

const TOKEN = /[ⓐ-ⓩ✓✗⚠○%]|\bought to\b|#\d+|\d+ ?\/ ?\d+(?![\w/])|[a-zà-ÿ\d]+(?:[-'.,:_][a-zà-ÿ\d]+)*/g;
const CONTRACTION = /^(.+?)(n't|'ve|'ll|'re|'m|'d|(?<=^(?:it|that|there|here|what|everything|all|nothing|pr))'s)$/;
const SPELT_OUT: Record<string, string> = {
  "n't": "not",
  "'ve": "have",
  "'ll": "will",
  "'re": "are",
  "'m": "am",
  "'d": "would",
  "'s": "is",
  ca: "can",
  wo: "will",
};

function spellOut(word: string): string[] {
  if (word === "cannot") return ["can", "not"];
  if (word === "ought to") return ["should"];
  if (word === "lint-clean") return ["lint", "clean"];
  const parts = word.includes("'") ? CONTRACTION.exec(word)?.slice(1) : undefined;
  return parts?.map((part) => SPELT_OUT[part] ?? part) ?? [word.replaceAll(" ", "")];
}

/** Splits lower-case text into words, with contractions spelt out: "didn't" is "did" and "not". */
export function tokenise(text: string): Token[] {
  // The "PR's" of "the PR's checks" is no "PR is".
  const isOwner = (written: string, index: number): boolean =>
    written === "pr's" &&
    /^ (?:ci|checks?|tests?|builds?|branch|title|description)\b/.test(text.slice(index + 4, index + 18));
  return [...text.matchAll(TOKEN)].flatMap(({ 0: written, index }) =>
    (isOwner(written, index) ? ["pr"] : spellOut(written)).map((word) => ({ word, index })),
  );
}

export const wordsOf = (text: string): string[] => tokenise(text).map(({ word }) => word);

/** Each stands at the index of its value. */
export const NUMBER_WORDS: string[] = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

export const isNumber = (word = ""): boolean => /^\d[\d,]*$/.test(word) || NUMBER_WORDS.includes(word);

export const isFraction = (word = ""): boolean => /^\d+\/\d+$/.test(word);

/** The words from `index` up to, but not including, `end`. */
export interface Stretch {
  index: number;
  end: number;
}

interface Slot {
  choices: string[];
  /** Some choice stands for more than one word, or for the start. */
  isOpen: boolean;
  optional: boolean;
}

function slotOf(written: string): Slot {
  const optional = written.endsWith("?");
  const choices = (optional ? written.slice(0, -1) : written).split("/");
  return { choices, isOpen: /(?:^|\/)[*#^]/.test(written), optional };
}

function fits(choice: string, word: string): boolean {
  if (choice === word || choice === "*") return true;
  if (choice === "#") return isNumber(word) || isFraction(word);
  if (choice === "#v") return /^v?\d[\d.x]*$/.test(word);
  return choice === "#n" ? /^#\d/.test(word) : choice.startsWith("*") && word.endsWith(choice.slice(1));
}

function endOf(slots: Slot[], slot: number, words: readonly string[], at: number): number | undefined {
  if (slot === slots.length) return at;
  const { choices, isOpen, optional } = slots[slot] as Slot;
  const isEdge = choices[0] === "^" ? at === 0 : at === words.length && choices.includes("$");
  if (isEdge) return endOf(slots, slot + 1, words, at);
  const word = words[at];
  const taken = word !== undefined && (isOpen ? choices.some((choice) => fits(choice, word)) : choices.includes(word));
  return (
    (taken ? endOf(slots, slot + 1, words, at + 1) : undefined) ??
    (optional ? endOf(slots, slot + 1, words, at) : undefined)
  );
}

const farthestEnd = (entries: Slot[][], words: readonly string[], at: number): number =>
  entries.reduce((farthest, slots) => Math.max(farthest, endOf(slots, 0, words, at) ?? 0), 0);

/**
 * A table of words and short phrases, written with commas between its entries. In an entry, `a/b` is either word,
 * `a?` may be left out, `#` is a number or a fraction, `#n` is a reference such as #12, `#v` is a version,
 * `*` is any word, `*ed` is a word with that
 * ending, and `^` and `$` are the start and the end. A table is only parsed when it is first used.
 */
export class Terms {
  private entries?: Map<string, Slot[][]>;

  constructor(private readonly table: string) {}

  /** Entries by their first word. Those that can begin with any word are under the empty string. */
  private parse(): Map<string, Slot[][]> {
    const entries = new Map<string, Slot[][]>();
    for (const entry of this.table.split(",")) {
      const slots = (entry.match(/\S+/g) ?? []).map(slotOf);
      const first = slots[0];
      if (!first) continue;
      for (const key of first.optional || first.isOpen ? [""] : first.choices) {
        const others = entries.get(key);
        if (others) others.push(slots);
        else entries.set(key, [slots]);
      }
    }
    return entries;
  }

  /** Where the longest entry that starts at `index` ends. */
  endAt(words: readonly string[], index: number): number | undefined {
    this.entries ??= this.parse();
    const word = words[index];
    if (word === undefined) return undefined;
    const own = this.entries.get(word);
    const open = this.entries.get("");
    const longest = Math.max(own ? farthestEnd(own, words, index) : 0, open ? farthestEnd(open, words, index) : 0);
    return longest > index ? longest : undefined;
  }

  find(words: readonly string[], from = 0): Stretch | undefined {
    for (let index = from; index < words.length; index += 1) {
      const end = this.endAt(words, index);
      if (end !== undefined) return { index, end };
    }
    return undefined;
  }

  findAll(words: readonly string[]): Stretch[] {
    const all: Stretch[] = [];
    for (let found = this.find(words); found; found = this.find(words, found.end)) all.push(found);
    return all;
  }

  isIn(words: readonly string[]): boolean {
    return this.find(words) !== undefined;
  }

  opens(words: readonly string[]): boolean {
    return this.endAt(words, 0) !== undefined;
  }

  closes(words: readonly string[]): boolean {
    return words.some((_word, index) => this.endAt(words, index) === words.length);
  }

  /** The words are one entry and no more. */
  is(words: readonly string[]): boolean {
    return this.endAt(words, 0) === words.length;
  }

  has(word: string | undefined): boolean {
    return word !== undefined && this.is([word]);
  }

  /** The first index from `from` on at which no entry starts. */
  skip(words: readonly string[], from = 0): number {
    let index = from;
    for (let end = this.endAt(words, index); end !== undefined; end = this.endAt(words, index)) index = end;
    return index;
  }

  /** The words that are in no entry. */
  remove(words: readonly string[]): string[] {
    const rest: string[] = [];
    for (let index = this.skip(words); index < words.length; index = this.skip(words, index + 1))
      rest.push(words[index] ?? "");
    return rest;
  }
}

/** Joins tables, so that one can be written in terms of others. */
export const terms = (...tables: string[]): Terms => new Terms(tables.join(","));
