import { type Expression, literalsOf, NOTHING, namesIn, normalised, split } from "./expression.js";
import type { Strictness } from "./matchers.js";

/** One thing that an assertion checks, whatever framework it is written in. */
export interface Check {
  subject: Expression;
  /** The part of the subject that is looked at: its length, or the calls made to it. */
  aspect?: string;
  strictness: Strictness;
  negated: boolean;
  expected: Expression;
  /** How far off the value may be. */
  tolerance?: number;
  /** The matcher, where no table has it. */
  name?: string;
}

export const textual = (text: string): Expression => ({ bare: text, code: text });

const LENGTH = /^(?:len|count|sizeof)\((.*)\)$|^(.*)\.(?:length|size|len|count)(?:\(\))?$/is;

/** Fills in what the operands themselves tell: that a length is meant, or that nothing can fail. */
export function checkOf(given: Pick<Check, "subject" | "strictness"> & Partial<Check>): Check {
  const check = { negated: false, expected: NOTHING, ...given };
  // `expect([3, 4]).toContain(x)` is about x.
  if (check.strictness === "part" && namesIn(check.subject).length === 0)
    [check.subject, check.expected] = [check.expected, check.subject];
  const measured = LENGTH.exec(check.subject.code);
  if (measured) {
    const from = measured[1] === undefined ? 0 : check.subject.code.indexOf("(") + 1;
    const to = from + (measured[1] ?? measured[2] ?? "").length;
    check.subject = { bare: check.subject.bare.slice(from, to), code: check.subject.code.slice(from, to) };
    check.aspect = "length";
  }
  if (check.subject.code.startsWith("typeof ")) return { ...check, strictness: "some" };
  if (cannotFail(check)) return { ...check, strictness: "none" };
  // That a value is not one particular value says next to nothing about it.
  const isNotEqual = check.negated && check.strictness === "exact";
  return isNotEqual ? { ...check, strictness: "some" } : check;
}

function cannotFail({ subject, expected, strictness, negated }: Check): boolean {
  if (strictness === "throws" || strictness === "unknown" || subject.bare === "") return false;
  const isConstant = (operand: Expression): boolean =>
    namesIn(operand).length === 0 && !/\$\{|#\{|\{\w/.test(operand.bare);
  if (isConstant(subject) && isConstant(expected)) return true;
  return strictness === "exact" && !negated && normalised(subject) === normalised(expected);
}

/** Frameworks disagree on which comes first, so the operand that looks more like a fixed value is the expected one. */
export function subjectFirst(first: Expression, second: Expression): [Expression, Expression] {
  return fixedness(first) > fixedness(second) ? [second, first] : [first, second];
}

function fixedness(operand: Expression): number {
  const { code } = operand;
  if (namesIn(operand).length === 0) return 5;
  if (/^(?:want|exp(?:ected)?(?![a-z])|\$expected)|\.(?:want|expected)/i.test(code)) return 4;
  if (/^(?:[[{]|&?\w*(?:\[\w*\])[\w.]*\{|new |vec!|(?:Some|Ok|Err|\w+Of|\w+\.of|\w+\.asList)\()/.test(code)) return 3;
  if (/^[\w.:\\]*\b[A-Z][A-Z_\d]+$|^[A-Z]\w*(?:\.|::)[A-Z]\w*$|^:\w+$|^http\.Status/.test(code)) return 2;
  return /^(?:u?int\d*|float\d*|BigDecimal|Decimal)\(/.test(code) && literalsOf(operand).length > 0 ? 1 : 0;
}

/** The arguments that are not passed by name. */
export function positional(list: Expression): Expression[] {
  return split(list).filter(({ code }) => !/^\w+ ?(?:=(?![=>~])|: )/.test(code));
}
