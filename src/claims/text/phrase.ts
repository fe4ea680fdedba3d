import type { Anchors, Span } from "../../model/claim.js";
import { type Anchor, MARKS } from "./anchors.js";
import { type Token, tokenise } from "./words.js";

/** One character of a phrase, with the stretch of the summary that it stands for. */
export interface Glyph extends Span {
  char: string;
  anchor?: Anchor;
  /** A line break that Markdown keeps. */
  isHardBreak?: boolean;
}

/** A stretch of prose without its Markdown, in which each anchor is one mark. */
export class Phrase {
  readonly cased: string;
  /** In lower case, for patterns. Indexes are those of `glyphs`. */
  readonly text: string;
  private split?: { tokens: Token[]; words: string[] };

  constructor(readonly glyphs: Glyph[]) {
    let cased = "";
    for (const { char } of glyphs) cased += char;
    this.cased = cased;
    this.text = this.cased.replace(/[A-ZÀ-ÞА-ЯЁ]+/g, (letters) => letters.toLowerCase());
  }

  /** The part between two indexes, less the spaces at its ends. */
  slice(from: number, to: number = this.text.length): Phrase {
    let start = from;
    let end = to;
    while (start < end && /\s/.test(this.text.charAt(start))) start += 1;
    while (end > start && /\s/.test(this.text.charAt(end - 1))) end -= 1;
    return new Phrase(this.glyphs.slice(start, end));
  }

  private get parts(): { tokens: Token[]; words: string[] } {
    if (this.split) return this.split;
    const tokens = tokenise(this.text);
    this.split = { tokens, words: tokens.map(({ word }) => word) };
    return this.split;
  }

  get words(): readonly string[] {
    return this.parts.words;
  }

  /** Where the word at this index of `words` starts in `text`. */
  startOfWord(word: number): number {
    return this.parts.tokens[word]?.index ?? this.text.length;
  }

  anchorOfWord(word: number): Anchor | undefined {
    return this.anchorAt(this.startOfWord(word));
  }

  get span(): Span {
    return { start: this.glyphs[0]?.start ?? 0, end: this.glyphs.at(-1)?.end ?? 0 };
  }

  anchorAt(index: number): Anchor | undefined {
    return this.glyphs[index]?.anchor;
  }

  anchorsOf(type: Anchor["type"]): (Anchor & { index: number })[] {
    if (!this.text.includes(MARKS[type])) return [];
    const anchors: (Anchor & { index: number })[] = [];
    this.glyphs.forEach(({ anchor }, index) => {
      if (anchor?.type === type) anchors.push({ ...anchor, index });
    });
    return anchors;
  }
}

export function anchorsIn(phrases: Phrase[]): Anchors {
  const all = (type: Anchor["type"]): Anchor[] => phrases.flatMap((phrase) => phrase.anchorsOf(type));
  const texts = (type: Anchor["type"]): string[] => all(type).map((anchor) => anchor.text);
  return {
    paths: all("path").map(({ text, line }) => ({ path: text, line })),
    symbols: texts("symbol"),
    commands: texts("command"),
    hashes: texts("hash"),
    urls: texts("url"),
    quotes: texts("quote"),
  };
}
