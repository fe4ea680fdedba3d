export interface Match {
  index: number;
  end: number;
  text: string;
}

/** A table of wordings, any of which may match. */
export interface Phrases {
  find(text: string): Match | undefined;
  has(text: string): boolean;
  starts(text: string): boolean;
}

const isUnspaced = (wording: string): boolean => /\p{Script=Han}/u.test(wording);

/**
 * Each wording is a short pattern over lower-case text, matched as whole words unless it is in Chinese.
 * Nothing is compiled until the table is first used.
 */
export function phrases(...wordings: string[]): Phrases {
  let pattern: RegExp | undefined;
  const compile = (): RegExp => {
    const spaced = wordings.filter((wording) => !isUnspaced(wording)).join("|");
    return new RegExp([`(?<![\\w'-])(?:${spaced})(?![\\w-]|'[a-rt-z])`, ...wordings.filter(isUnspaced)].join("|"));
  };
  const find = (text: string): Match | undefined => {
    pattern ??= compile();
    const match = pattern.exec(text);
    return match ? { index: match.index, end: match.index + match[0].length, text: match[0] } : undefined;
  };
  return { find, has: (text) => find(text) !== undefined, starts: (text) => find(text)?.index === 0 };
}

/** A list of words, set apart by white space, that is split when it is first used. */
export function wordList(words: string): { has(word: string): boolean } {
  let set: Set<string> | undefined;
  return {
    has(word) {
      set ??= new Set(words.split(/\s+/));
      return set.has(word);
    },
  };
}
