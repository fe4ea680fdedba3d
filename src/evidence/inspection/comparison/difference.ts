import { subtract } from "../views.js";
import type { Check } from "./check.js";
import { type Expression, literalsOf, namesIn, normalised, numberOf } from "./expression.js";
import { ANY_ERROR, type Strictness, WILDCARD } from "./matchers.js";

/** `rewritten`: it expects another value. Undefined stands for the same check, a stricter one or an unrelated one. */
export type Difference = "void" | "loosened" | "rewritten";

const RANK: Record<Strictness, number | undefined> = {
  exact: 4,
  near: 3,
  throws: 2,
  part: 2,
  above: 2,
  below: 2,
  some: 1,
  none: 0,
  unknown: undefined,
};

const isBoolean = ({ expected }: Check): boolean => /^(?:true|false)$/i.test(expected.bare);

/** How much a check pins down. A length or a bare truth says less than the value itself. */
export function rankOf(check: Check, other?: Check): number | undefined {
  const rank = RANK[check.strictness];
  if (rank !== 4 || !other || other.aspect === check.aspect || isBoolean(other)) return rank;
  if (check.aspect === "truth") return check.expected.bare === "true" && isSameSubject(check, other) ? 1 : rank;
  return check.aspect === "length" && check.expected.bare !== "0" && other.aspect === undefined ? 2 : rank;
}

export function isSameSubject(a: Check, b: Check): boolean {
  return normalised(a.subject) === normalised(b.subject);
}

/** One looks at a part of the other, or at something computed from it: `total` and `abs(total - 3)`. */
export function isRelatedSubject(a: Check, b: Check): boolean {
  const [few = [], many = []] = [a, b].map(({ subject }) => namesIn(subject)).sort((x, y) => x.length - y.length);
  return few.length > 0 && few.every((name) => many.includes(name));
}

export function differenceOf(old: Check, now: Check): Difference | undefined {
  if (old.strictness === "none") return undefined;
  if (now.strictness === "none") return "void";
  if (old.aspect === "error" && now.aspect === "error" && !old.negated && now.negated) return "rewritten";
  // That a key is not in an object says more than that its value is undefined.
  if (old.expected.bare === "null" && now.negated && now.strictness === "part") return undefined;
  const [was, is] = [rankOf(old, now), rankOf(now, old)];
  if (was !== undefined && is !== undefined && is < was)
    return isReversal(old, now) || expectsMore(old, now) ? "rewritten" : "loosened";
  if (isSameSubject(old, now) || isSameDistance(old, now)) return differenceInExpected(old, now);
  return isBlurred(old, now) ? "loosened" : undefined;
}

/** Steps that make unlike values alike, and a fallback that stands in for a missing one. */
const BLURS =
  /\?\?|\|\||\bor\b|\b(?:round|floor|trunc|toFixed|sorted|sort|set|Set|lower|toLowerCase|downcase|trim|strip|any|some)\b/g;

function isBlurred(old: Check, now: Check): boolean {
  const blurs = ({ subject }: Check): number => subject.code.match(BLURS)?.length ?? 0;
  const names = namesIn(now.subject);
  const kept = namesIn(old.subject).filter((name) => !/^(?:all|every)$/.test(name));
  return blurs(now) > blurs(old) && kept.length > 0 && kept.every((name) => names.includes(name));
}

function differenceInExpected(old: Check, now: Check): Difference | undefined {
  if (old.strictness !== now.strictness || old.aspect !== now.aspect || old.name !== now.name)
    return isOtherOutcome(old, now) ? "rewritten" : undefined;
  if (old.negated !== now.negated) return "rewritten";
  if (isLaxer(old, now)) return "loosened";
  return isOtherValue(old, now) ? "rewritten" : undefined;
}

/** A partial match that spells out more values than the exact one did is about another result. */
function expectsMore(old: Check, now: Check): boolean {
  return (
    now.strictness === "part" &&
    isSameSubject(old, now) &&
    !now.expected.code.startsWith("[") &&
    literalsOf(now.expected).length > literalsOf(old.expected).length + 1
  );
}

/** It now expects the opposite: `toBeNull()` became `not.toBeNull()`. */
function isReversal(old: Check, now: Check): boolean {
  if (!isSameSubject(old, now)) return false;
  const wasNothing =
    /^(?:null|nil|None|undefined|false|0|\[\]|""|'')$/.test(old.expected.bare) && now.strictness !== "above";
  return (
    (wasNothing && !now.negated && now.aspect === undefined && now.expected.bare === "") ||
    (old.negated !== now.negated && normalised(old.expected) === normalised(now.expected))
  );
}

/** An error where a value was expected, or a value where there was an error or nothing. */
function isOtherOutcome(old: Check, now: Check): boolean {
  if (old.strictness === "unknown" || now.strictness === "unknown") return false;
  if ((old.aspect === "error") !== (now.aspect === "error")) return !old.negated && !now.negated;
  if (old.strictness === "some" && now.strictness === "some") return old.name !== undefined && now.name !== undefined;
  if (old.strictness === "some") return /^(?:null|nil|None|undefined)$/.test(now.expected.bare) && !now.negated;
  return old.aspect === now.aspect && old.strictness === "exact" && now.strictness === "exact";
}

/** `abs(x - 3) < 0.1` holds its expected value in its subject. */
function isSameDistance(old: Check, now: Check): boolean {
  return (
    old.strictness === "below" &&
    /abs/i.test(old.subject.code) &&
    namesIn(old.subject).join() === namesIn(now.subject).join()
  );
}

function isLaxer(old: Check, now: Check): boolean {
  if ((now.tolerance ?? 0) > (old.tolerance ?? Infinity)) return true;
  const [was, is] = [numberOf(old.expected), numberOf(now.expected)];
  if (was !== undefined && is !== undefined && namesIn(old.expected).join() === namesIn(now.expected).join()) {
    if (old.strictness === "above") return is < was;
    if (old.strictness === "below") return is > was;
  }
  const [before, after] = [literalsOf(old.expected), literalsOf(now.expected)];
  const [lost, gained] = [subtract(before, after, String), subtract(after, before, String)];
  const wildcards = ({ expected }: Check): number => expected.code.match(WILDCARD)?.length ?? 0;
  const [lostNames, gainedNames] = [
    subtract(namesIn(old.expected), namesIn(now.expected), String),
    subtract(namesIn(now.expected), namesIn(old.expected), String),
  ];
  // A further field that may hold anything takes nothing away.
  if (wildcards(now) > wildcards(old))
    return (
      lost.length > gained.length ||
      (gained.length === 0 && (lostNames.length > 0 || /^expect\.\w+Containing/.test(now.expected.code)))
    );
  if (takesMoreErrors(old, now)) return true;
  const isPartial = /part|throws|unknown/.test(old.strictness) || (old.aspect === "calls" && now.expected.bare === "");
  if (old.negated || !isPartial || lost.length === 0) return false;
  const isPartOfLost = (value: string): boolean =>
    isText(value) && lost.some((whole) => textOf(whole).includes(textOf(value)));
  return gained.every(isPartOfLost) && gainedNames.length === 0;
}

function takesMoreErrors({ expected: was }: Check, { expected: is, aspect }: Check): boolean {
  if (ANY_ERROR.test(is.code)) return /\w(?:Error|Exception)\b/.test(was.code) && !ANY_ERROR.test(was.code);
  return aspect === "error" && is.code.startsWith("(") && !was.code.startsWith("(") && is.code.includes(was.code);
}

const isText = (literal: string): boolean => literal.startsWith('"');
const textOf = (literal: string): string => literal.replace(/^"\/?|\/\w*$|\.[*+]/g, "");

function isOtherValue(old: Check, now: Check): boolean {
  if (!isSameSubject(old, now)) return literalsOf(old.subject).join() !== literalsOf(now.subject).join();
  if (old.strictness === "above" || old.strictness === "below" || old.strictness === "some") return false;
  return (
    isOtherLiteral(old.expected, now.expected, old.strictness === "exact") ||
    isOtherConstant(old.expected, now.expected)
  );
}

/** A value that gave way to a name may be the same value, and an object with a further field is checked more fully. */
function isOtherLiteral(old: Expression, now: Expression, isExact: boolean): boolean {
  const [before, after] = [literalsOf(old), literalsOf(now)];
  const [lost, gained] = [subtract(before, after, String), subtract(after, before, String)];
  // `60 * 1000` may be the same number.
  if ([old, now].some(({ code }) => /^[\d_.]+ ?(?:[*+/]|<<) ?\d/.test(code)))
    return namesIn(now).length === 0 && before.length === after.length && lost.length > 0;
  const gainsNames = subtract(namesIn(now), namesIn(old), String).length > 0;
  const isList = /^(?:\[|vec!|\w+Of\(|\w+\.of\()[^{:=]*$/.test(now.code);
  if (lost.length === 0)
    return (
      isExact && isList && !gainsNames && before.join() !== after.join() && namesIn(old).length === namesIn(now).length
    );
  if (gainsNames || /\$\{|#\{/.test(now.bare))
    return gained.length >= lost.length && !/\$\{|#\{|\bf["']/.test(now.bare) && !/[-+*/] /.test(now.code);
  return isExact || !lost.every((value) => gained.some((longer) => isText(value) && longer.includes(textOf(value))));
}

/** Another member of the same enumeration, or another type of error. */
function isOtherConstant(old: Expression, now: Expression): boolean {
  const [was, is] = [old, now].map(({ code }) =>
    /^(?:([\w.]+)(?:\.|::)[A-Z]\w*|(:)\w+|\w+(Error|Exception)(?:\.class)?)$/.exec(code),
  );
  return !!was && !!is && old.code !== now.code && was.slice(1).join() === is.slice(1).join();
}
