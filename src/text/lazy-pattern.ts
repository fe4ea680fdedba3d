/**
 * Compiling a pattern takes as long as hundreds of searches, and most of an audit's patterns match nothing. So in the
 * command line's bundle, scripts/lazy-patterns.js puts these in the place of regular expressions. They act the same,
 * but are compiled only for a text that holds the words which a match needs.
 */
import { areMet, type Needs, needsOf } from "./needed-text.js";
import { remembered } from "./remembered.js";

/** A shorter pattern is compiled about as quickly as it is looked into. */
const LEAST_LENGTH = 24;
/** After this many looks for its words, compiling a pattern would have been cheaper. */
const MOST_LOOKS = 200;
/** Every 128 characters of a text count as one more look. */
const LENGTH_BITS_A_LOOK = 7;
/** Looking goes on a little after that, since V8 compiles a pattern again for its first text beyond Latin-1. */
const LOOKS_FOR_A_HIT = 60;

/** These match nothing, and leave `lastIndex` as any failed search of their kind does. */
const NOTHING = /^(?!)/;
const NOTHING_GLOBALLY = /^(?!)/g;

/** A method is slow to look up on strings, of which V8 has many kinds. */
const { includes, toLowerCase } = String.prototype;

/** What all uses of one source and its flags share. */
class Compiler {
  private compiled: RegExp | undefined;
  private needs: Needs | undefined;
  private looks = 0;
  private ignoresCase = false;
  private nothing = NOTHING;

  constructor(
    readonly source: string,
    readonly flags: string,
  ) {}

  /** The compiled pattern, or one that matches nothing where that comes to the same. */
  expressionFor(text: string): RegExp {
    if (this.looks < MOST_LOOKS && typeof text === "string") {
      const needs = this.needs ?? this.prepare();
      this.looks += 1 + (text.length >> LENGTH_BITS_A_LOOK);
      const isWorthLooking = this.looks < MOST_LOOKS;
      if (isWorthLooking && !areMet(needs, this.ignoresCase ? toLowerCase.call(text) : text, includes))
        return this.nothing;
      this.looks += LOOKS_FOR_A_HIT;
    }
    this.compiled ??= new RegExp(this.source, this.flags);
    return this.compiled;
  }

  private prepare(): Needs {
    const { source, flags } = this;
    this.ignoresCase = flags.includes("i");
    if (/[gy]/.test(flags)) this.nothing = NOTHING_GLOBALLY;
    this.needs = needsOf(source, flags);
    return this.needs;
  }
}

const compilers = remembered((flags) => remembered((source) => new Compiler(source, flags)));

class LazyPattern {
  lastIndex = 0;

  constructor(private readonly compiler: Compiler) {}

  get source(): string {
    return this.compiler.source;
  }

  get flags(): string {
    return this.compiler.flags;
  }

  private expressionFor(text: string): RegExp {
    const expression = this.compiler.expressionFor(text);
    expression.lastIndex = this.lastIndex;
    return expression;
  }

  private after<Result>(expression: RegExp, result: Result): Result {
    this.lastIndex = expression.lastIndex;
    return result;
  }

  test(text: string): boolean {
    const expression = this.expressionFor(text);
    return expression !== NOTHING && this.after(expression, expression.test(text));
  }

  exec(text: string): RegExpExecArray | null {
    const expression = this.expressionFor(text);
    return expression === NOTHING ? null : this.after(expression, expression.exec(text));
  }

  [Symbol.match](text: string): RegExpMatchArray | null {
    const expression = this.expressionFor(text);
    return this.after(expression, text.match(expression));
  }

  [Symbol.replace](text: string, replacement: string): string {
    const expression = this.expressionFor(text);
    return this.after(expression, text.replace(expression, replacement));
  }

  [Symbol.matchAll](text: string): Iterator<RegExpMatchArray> {
    const expression = this.expressionFor(text);
    // `matchAll` copies the pattern first, which takes longer than most searches.
    return this.lastIndex === 0 && expression.global && text.search(expression) < 0
      ? [].values()
      : text.matchAll(expression);
  }

  [Symbol.search](text: string): number {
    return text.search(this.expressionFor(text));
  }

  [Symbol.split](text: string, limit?: number): string[] {
    return text.split(this.expressionFor(text), limit);
  }
}

// For `instanceof`, `toString` and the getters of single flags.
Object.setPrototypeOf(LazyPattern.prototype, RegExp.prototype);
const FLAG_NAMES = {
  d: "hasIndices",
  g: "global",
  i: "ignoreCase",
  m: "multiline",
  s: "dotAll",
  u: "unicode",
  y: "sticky",
};
for (const [flag, name] of Object.entries(FLAG_NAMES)) {
  Object.defineProperty(LazyPattern.prototype, name, {
    get(this: RegExp) {
      return this.flags.includes(flag);
    },
  });
}

/** Takes what `new RegExp` takes. A mistake in a long source is thrown when it is first compiled. */
export function lazyPattern(pattern: string | RegExp, flags?: string): RegExp {
  if (typeof pattern !== "string") return lazyPattern(pattern.source, flags ?? pattern.flags);
  if (pattern.length < LEAST_LENGTH) return new RegExp(pattern, flags);
  return new LazyPattern(compilers(flags ?? "")(pattern)) as unknown as RegExp;
}
