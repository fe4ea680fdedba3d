import type { Claim, Said } from "../model/claim.js";
import { OBSTACLE } from "./english/grammar.js";
import type { Context } from "./text/context.js";
import type { Passage } from "./text/passages.js";
import { anchorsIn, type Phrase } from "./text/phrase.js";
import type { Fragment } from "./text/sentences.js";

export type ClaimBase = Pick<
  Claim,
  "text" | "span" | "sentence" | "sentenceIndex" | "said" | "anchors" | "particulars"
>;

export interface Reading {
  summary: string;
  /** The prose is in a language with no vocabulary, so only anchors count. */
  foreign: boolean;
}

/** One sentence, from which each reader in turn takes the fragments that it understands. */
export class Statement {
  private readonly taken = new Set<Fragment>();

  constructor(
    readonly reading: Reading,
    readonly passage: Passage,
    readonly context: Context,
    readonly sentence: Phrase,
    readonly index: number,
    /** The fragments that assert something. */
    readonly fragments: Fragment[],
    /** The last few claims before it, which a pronoun may refer to. */
    readonly recent: Claim[] = [],
  ) {}

  get open(): Fragment[] {
    return this.fragments.filter((fragment) => !this.taken.has(fragment));
  }

  /** It begins a bullet or a table row, where a bare name is a claim. */
  get isEntry(): boolean {
    const { role, phrase } = this.passage;
    return (role === "item" || role === "row") && phrase.span.start === this.sentence.span.start;
  }

  get isTicked(): boolean {
    return this.passage.ticked || this.sentence.text.includes("✓");
  }

  /** It tells of something outside the work that stood in the way. */
  get namesObstacle(): boolean {
    return OBSTACLE.isIn(this.sentence.words) || this.context.language?.has("obstacle", this.sentence.text) === true;
  }

  /** The fragment with the details and parentheses that hang on it. */
  withDetails(fragment: Fragment): Fragment[] {
    const rest = this.fragments.slice(this.fragments.indexOf(fragment) + 1);
    const end = rest.findIndex((next) => !next.inParentheses && next.joint !== "detail");
    return [fragment, ...(end < 0 ? rest : rest.slice(0, end))];
  }

  fragmentsOf({ span }: Pick<Claim, "span">): Fragment[] {
    return this.fragments.filter(({ phrase }) => phrase.span.start < span.end && span.start < phrase.span.end);
  }

  take(fragments: Fragment[]): void {
    for (const fragment of fragments) this.taken.add(fragment);
  }

  describe(fragments: Fragment[], said: Said): ClaimBase {
    const { summary } = this.reading;
    const span = balanced(summary, fragments[0]?.phrase.span.start ?? 0, fragments.at(-1)?.phrase.span.end ?? 0);
    return {
      text: summary.slice(span.start, span.end),
      span,
      sentence: summary.slice(this.sentence.span.start, this.sentence.span.end),
      sentenceIndex: this.index,
      said,
      anchors: anchorsIn(fragments.map((fragment) => fragment.phrase)),
      particulars: {},
    };
  }
}

/** Widens a span over the bold marks, backtick, quote or bracket that it would otherwise hold only one side of. */
function balanced(summary: string, from: number, to: number): Claim["span"] {
  let [start, end] = [from, to];
  const count = (mark: string): number => summary.slice(start, end).split(mark).length - 1;
  if (count("**") % 2 === 1 && summary.endsWith("**", start)) start -= 2;
  if (count("`") % 2 === 1 && summary.charAt(end) === "`") end += 1;
  else if (count("`") % 2 === 1 && summary.charAt(start - 1) === "`") start -= 1;
  if (count("]") > count("[") && summary.charAt(start - 1) === "[") start -= 1;
  if (count('"') % 2 === 1 && summary.charAt(end) === '"') end += 1;
  if (count("(") > count(")") && /[)）]/.test(summary.charAt(end))) end += 1;
  if (count("**") % 2 === 1 && summary.startsWith("**", end)) end += 2;
  return { start, end };
}
