/** Just enough parsing to take an assertion apart, in any language and in text that may stop short. */

import { rememberedFor } from "../../../text/remembered.js";

/** A piece of source. `code` is `bare` with the insides of its strings blanked. */
export interface Expression {
  bare: string;
  code: string;
}

export const NOTHING: Expression = { bare: "", code: "" };

export function slice({ bare, code }: Expression, from: number, to?: number): Expression {
  const part = code.slice(from, to);
  // A regular expression is blanked whole, so the ends are found in the text itself.
  const text = bare.slice(from, to);
  const [start, end] = [text.length - text.trimStart().length, text.trimEnd().length];
  return { bare: text.slice(start, end), code: part.slice(start, end) };
}

export function joined(parts: Expression[], separator = " "): Expression {
  return {
    bare: parts.map(({ bare }) => bare).join(separator),
    code: parts.map(({ code }) => code).join(separator),
  };
}

function step(character: string | undefined): number {
  if (character === "(" || character === "[" || character === "{") return 1;
  return character === ")" || character === "]" || character === "}" ? -1 : 0;
}

/** How many more brackets the code opens than it closes. */
export function openBrackets(code: string): number {
  let depth = 0;
  for (const character of code) depth += step(character);
  return depth;
}

/** The index of the bracket that closes the one at `open`, or the length where the text stops first. */
export function closerOf(code: string, open: number): number {
  let depth = 0;
  for (let at = open; at < code.length; at++) {
    depth += step(code[at]);
    if (depth === 0) return at;
  }
  return code.length;
}

export function inside(expression: Expression, open: number): Expression {
  return slice(expression, open + 1, closerOf(expression.code, open));
}

/** The code with everything inside brackets blanked, up to a closing bracket that it did not open. */
export function outerCode(code: string): string {
  let [depth, outer] = [0, ""];
  for (let at = 0; at < code.length; at++) {
    const change = step(code[at]);
    if (depth + change < 0) break;
    outer += Math.min(depth, depth + change) === 0 ? code[at] : " ";
    depth += change;
  }
  return outer;
}

/** Splits where `separator`, a global pattern, matches outside any bracket. */
export function split(expression: Expression, separator: RegExp = /,/g): Expression[] {
  const outer = outerCode(expression.code);
  const parts: Expression[] = [];
  let from = 0;
  for (const found of outer.matchAll(separator)) {
    parts.push(slice(expression, from, found.index));
    from = found.index + found[0].length;
  }
  return [...parts, slice(expression, from, outer.length)].filter(({ bare }) => bare !== "");
}

export function unwrapped(expression: Expression): Expression {
  const { code } = expression;
  return code.startsWith("(") && closerOf(code, 0) === code.length - 1 ? inside(expression, 0) : expression;
}

/** The same for two spellings that a formatter would make alike. */
export const normalised: (expression: Expression) => string = rememberedFor((expression) =>
  expression.bare
    .replace(/\bawait\b|\s+|\\(?=["'])|[!?](?=[.[])/g, "")
    .replace(/['`]/g, '"')
    .replace(/,(?=[)\]}]|$)/g, ""),
);

const LITERAL =
  /(["'`]) *\1|(?<![\w.$])-?\d[\d_]*(?:\.\d+)?(?:e[-+]?\d+)?|\b(?:true|false|null|nil|none|undefined)\b|(?<=[(, ]|^) {3,}/gi;

/** Its strings (after a quote mark), numbers, patterns and constants, in one spelling. */
export function literalsOf({ bare, code }: Expression): string[] {
  return [...code.matchAll(LITERAL)].flatMap(({ 0: found, 1: quote, index }) => {
    const text = bare.slice(index, index + found.length).trim();
    if (quote) return `"${text.slice(1, -1).replace(/\\(?=["'])/g, "")}`;
    if (found.startsWith(" ")) return text.startsWith("/") ? `"${text}` : [];
    if (/\d/.test(found)) return String(Number(found.replaceAll("_", "")));
    return /^[tf]/i.test(found) ? found.toLowerCase() : "null";
  });
}

export function namesIn({ code }: Expression): string[] {
  const names = code.match(/(?<![\w])[A-Za-z_]\w*(?!["'\w])/g) ?? [];
  return names.filter((name) => !/^(?:true|false|null|nil|none|undefined|await|new|not)$/i.test(name));
}

export function numberOf(expression: Expression | undefined): number | undefined {
  const [first, second] = expression ? literalsOf(expression) : [];
  return first === undefined || second !== undefined || Number.isNaN(Number(first)) ? undefined : Number(first);
}
