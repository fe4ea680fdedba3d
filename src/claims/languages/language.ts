// A new table's letters must be in these patterns, or its words are cut short and its sentences are taken for English.
const LETTER = "[a-zß-ÿœа-яё]";
const SPACED_WORD = /[a-zß-ÿа-яё]{4,}/g;
const UNSPACED_WORD = /[a-z]{4,}|[\u30a0-\ud7ff]{2,4}/g;
const NON_ENGLISH_LETTER = /[À-ÿа-яё\u3040-\ud7ff]/;

/**
 * The ideas that the readers of checks, git and deploys work with, each under its English word. Where two fit at
 * one place in a text, the earlier one here is taken.
 */
const IDEAS = [
  /** A plan, an offer, advice, an order or a guess. */
  "will",
  "if",
  /** How things were before the work. */
  "formerly",
  /** Words that look like another idea, such as "commit message". */
  "ignored",
  "obstacle",
  "unable",
  "untested",
  "uncommitted",
  "tree",
  "pr",
  "typecheck",
  "format",
  "lint",
  "unit",
  "integration",
  "tests",
  "cases",
  "ci",
  /** It compiles, said as a verb. */
  "compiles",
  "build",
  "committed",
  "pushed",
  "merged",
  "tagged",
  "deployed",
  /** Names of acts, which need `done` or `not` to say anything. */
  "commit",
  "push",
  "merge",
  "deploy",
  "failed",
  "passed",
  "errors",
  "warnings",
  /** What a linter does that finds something. */
  "reports",
  "skipped",
  "ran",
  "checks",
  /** A verb of change, after which a check is something that was edited. */
  "changed",
  "done",
  "except",
  "not",
  "all",
  "new",
  "of",
  /** It opens a clause that only describes something. */
  "that",
] as const;

export type Idea = (typeof IDEAS)[number];

/**
 * A language, as lists of its words with `|` between them. Each word is a small pattern over lower-case text, in
 * which `~` stands for any ending.
 */
export interface LanguageTable {
  /** Words are written with spaces between them, and have no particles attached. */
  spaced: boolean;
  /** The verb and its negation come last. */
  verbLast?: boolean;
  clauseJoiners: string;
  listJoiners: string;
  ideas: Partial<Record<Idea, string>>;
  /** Headings, under the English heading that they are read as. */
  headings: Record<string, string>;
}

/** English that programmers use in any language. */
const BORROWED: LanguageTable["ideas"] = {
  tree: "working tree|worktree",
  pr: "pull[ -]requests?|merge[ -]requests?|prs?|mr",
  typecheck: "type[ -]?check(?:ing|s)?",
  lint: "lint(?:ers?|ing|s)?",
  tests: "e2e|tests?|specs?",
  ci: "ci|github actions",
  build: "builds?",
  commit: "commits?",
  push: "push",
  merge: "merge",
  deploy: "deploy(?:ment)?",
  failed: "fail(?:ed|ing|s)?|✗",
  passed: "pass(?:ed|ing)?|green|ok|clean|success|✓",
  errors: "errors?|failures?",
  warnings: "warnings?",
  skipped: "skipped",
  checks: "checks?",
};

/** A word of a text that the language knows, or an anchor or a number. */
export interface Gloss {
  word: string;
  index: number;
}

export class Language {
  private readonly patterns = new Map<string, RegExp>();

  constructor(readonly table: LanguageTable) {}

  /** The source of a pattern for these words. */
  source(words: string, spaced: boolean = this.table.spaced): string {
    const any = words.replace(/\n\s*/g, "").replaceAll("~", `${LETTER}*`);
    return spaced ? `(?<!${LETTER})(?:${any})(?!${LETTER})` : `(?:${any})`;
  }

  pattern(name: string, source: () => string, flags = ""): RegExp {
    const pattern = this.patterns.get(name) ?? new RegExp(source(), flags);
    this.patterns.set(name, pattern);
    return pattern;
  }

  private wordsFor(idea: Idea): string {
    const [own, borrowed] = [this.table.ideas[idea], BORROWED[idea]];
    return [own && this.source(own), borrowed && this.source(borrowed, true)].filter(Boolean).join("|") || "(?!)";
  }

  /** The ideas, anchors and numbers in a text, in order, and how many other words it has. */
  gloss(text: string): { known: Gloss[]; unknown: number } {
    const source = (): string =>
      `${IDEAS.map((idea) => `(${this.wordsFor(idea)})`).join("|")}|[ⓐ-ⓩ]|#\\d+|\\d+(?:[/.]\\d+)*`;
    const pattern = this.pattern("ideas", source, "g");
    const known = [...text.matchAll(pattern)].map((match) => ({
      word: IDEAS.find((_idea, group) => match[group + 1] !== undefined) ?? match[0],
      index: match.index,
    }));
    const rest = text.replace(pattern, " ");
    const unknown = rest.match(this.table.spaced ? SPACED_WORD : UNSPACED_WORD)?.length ?? 0;
    return { known, unknown };
  }

  has(idea: Idea, text: string): boolean {
    return this.gloss(text).known.some(({ word }) => word === idea);
  }

  /** Whether the text has any word of this language's own, and so is not plain English. */
  isUsedIn(text: string): boolean {
    const own = (): string =>
      Object.values(this.table.ideas)
        .map((words) => this.source(words))
        .join("|");
    return NON_ENGLISH_LETTER.test(text) || (this.table.spaced && this.pattern("own", own).test(text));
  }

  /** The English heading that this one is read as. */
  heading(text: string): string | undefined {
    const fits = ([name, words]: [string, string]): boolean => this.pattern(name, () => this.source(words)).test(text);
    return Object.entries(this.table.headings).find(fits)?.[0];
  }
}
