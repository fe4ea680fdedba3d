import { type Check, checkOf, positional, subjectFirst, textual } from "./check.js";
import { type Expression, inside, numberOf, outerCode, slice, split, unwrapped } from "./expression.js";

const OR = /\|\||\bor\b/g;
const AND = /&&|\band\b/g;
const COMPARISON = /[=!]==?|=~| is not | is | not in | in | instanceof | [<>]=? |[<>]=|(?<=[\w)])[<>](?=[\d.])/;
const COMPARES = /^(?:[\w.]*\.)?(?:DeepEqual|Equal|Diff|Is|isDeepStrictEqual|array_equal)\(/;
const CONTAINS = /^(?:strings|bytes|slices)\.(?:Contains|HasPrefix|HasSuffix)\(|^(?:str_contains|matches!)\(/;
const METHOD = /\.(equals|contains|includes?|starts?_?with|ends?_?with)\??\( *\)$/i;
const PRESENCE = /^(?:isinstance|hasattr|callable|Array\.isArray|is_\w+)\(|^typeof /;

/** What is checked by requiring a condition to be true or, with `negated`, false. */
export function checksOfCondition(written: Expression, negated = false): Check[] {
  const condition = unwrapped(written);
  const [either, both] = [split(condition, OR), split(condition, AND)];
  const parts = either.length > 1 ? either : both;
  if (parts.length > 1) {
    const checks = parts.flatMap((part) => checksOfCondition(part, negated));
    return either.length > 1 === negated ? checks : [anyOneOf(checks)];
  }
  const not = /^(?:!(?!=)|not\b)/.exec(condition.code)?.[0];
  const comparison = COMPARISON.exec(outerCode(condition.code));
  if (not && (!comparison || not === "not")) return checksOfCondition(slice(condition, not.length), !negated);
  if (!comparison) return [predicate(condition, negated)];
  const [left, right] = [
    slice(condition, 0, comparison.index),
    slice(condition, comparison.index + comparison[0].length),
  ];
  return [compared(left, comparison[0].trim(), right, negated)];
}

/** An alternative makes the first check easier to pass, and one that always holds makes it void. */
function anyOneOf(checks: Check[]): Check {
  const variants = checks.map(({ name }) => name);
  const isVoid =
    checks.some(({ strictness }) => strictness === "none") ||
    [".is_ok()", ".is_err()"].every((name) => variants.includes(name));
  const first = checks.find(({ strictness }) => strictness === "exact") ?? checks[0];
  return {
    subject: textual(""),
    expected: textual(""),
    negated: false,
    ...first,
    strictness: isVoid ? "none" : "some",
  };
}

function compared(left: Expression, operator: string, right: Expression, outerNot: boolean): Check {
  const negated = outerNot !== /^!|not/.test(operator);
  if (operator.endsWith("in")) {
    const [subject, expected] = subjectFirst(right, left);
    return checkOf({ subject, expected, negated, strictness: "part" });
  }
  if (operator === "=~") return checkOf({ subject: left, expected: right, negated, strictness: "part" });
  if (operator === "instanceof" || PRESENCE.test(left.code)) return checkOf({ subject: left, strictness: "some" });
  if (COMPARES.test(left.code)) return predicate(left, negated);
  const approximate = [left, right].find(({ code }) => /^(?:pytest\.)?approx\(/.test(code));
  if (approximate) return approximately(approximate === left ? right : left, approximate);
  const [subject, expected] = subjectFirst(left, right);
  if (!/[<>]/.test(operator)) return checkOf({ subject, expected, negated, strictness: "exact" });
  const isAbove = (operator.startsWith(">") === (subject === left)) !== negated;
  return bounded(subject, isAbove ? "above" : "below", expected, operator.endsWith("=") !== negated);
}

export function bounded(subject: Expression, side: "above" | "below", limit: Expression, inclusive: boolean): Check {
  const check = checkOf({ subject, expected: limit, strictness: side });
  const least = side === "above" && check.aspect === "length" ? numberOf(limit) : undefined;
  if (least === undefined || least > (inclusive ? 1 : 0)) return check;
  return { ...check, strictness: inclusive && least <= 0 ? "none" : "some" };
}

function approximately(subject: Expression, call: Expression): Check {
  const [expected, tolerance] = split(inside(call, call.code.indexOf("(")));
  return checkOf({ subject, expected, strictness: "near", tolerance: numberOf(tolerance) ?? 1e-7 });
}

function predicate(condition: Expression, negated: boolean): Check {
  const { code } = condition;
  const isEquality = COMPARES.test(code);
  const [first, second] = isEquality || CONTAINS.test(code) ? positional(inside(condition, code.indexOf("("))) : [];
  if (first && second) {
    const [subject, expected] = isEquality ? subjectFirst(first, second) : [first, second];
    return checkOf({ subject, expected, negated, strictness: isEquality ? "exact" : "part" });
  }
  const method = METHOD.exec(outerCode(code));
  if (method) {
    const [subject, expected] = subjectFirst(
      slice(condition, 0, method.index),
      inside(condition, code.indexOf("(", method.index)),
    );
    return checkOf({ subject, expected, negated, strictness: /equals/i.test(method[1] ?? "") ? "exact" : "part" });
  }
  const variant = /\.is_(?:ok|some|err)\(\)$/.exec(code);
  if (variant)
    return checkOf({ subject: slice(condition, 0, variant.index), negated, strictness: "some", name: variant[0] });
  if (/^[\w.]*(?:isclose|allclose)\(/.test(code)) {
    const [subject = condition, expected, tolerance] = split(inside(condition, code.indexOf("(")));
    return checkOf({ subject, expected, negated, strictness: "near", tolerance: numberOf(tolerance) ?? 1e-7 });
  }
  const [typed = condition] = code.startsWith("isinstance(") ? split(inside(condition, code.indexOf("("))) : [];
  if (PRESENCE.test(code)) return checkOf({ subject: typed, negated, strictness: "some" });
  const empty = /\.(?:is_?(not)?empty\(\)|empty\?)$/i.exec(code);
  if (empty) {
    const subject = slice(condition, 0, empty.index);
    return checkOf({
      subject,
      aspect: "length",
      expected: textual("0"),
      negated: negated !== Boolean(empty[1]),
      strictness: "exact",
    });
  }
  return checkOf({ subject: condition, aspect: "truth", expected: textual(String(!negated)), strictness: "exact" });
}
