/** What a matcher, or a chain of them, checks of its subject. */
import { type Check, checkOf, textual } from "./check.js";
import { bounded, checksOfCondition } from "./conditions.js";
import { closerOf, type Expression, inside, joined, NOTHING, numberOf, slice, split } from "./expression.js";
import { ANY_ERROR, COUNTS_PLACES, leadsOn, matcherNamed, type NamedMatcher } from "./matchers.js";

const LINK = /^(?:\.|->)? ?(\w+\??|[=<>]=?)(?:<([\w.]+)>)? ?/;

/** Each matcher in a chain such as `.not.toBe(1)`, `.to be_within(0.1).of(2)` or `is(equalTo(1))`. */
function linksOf(chain: Expression): { matcher: NamedMatcher; values: Expression[] }[] {
  const links: ReturnType<typeof linksOf> = [];
  let [rest, words] = [chain, ""];
  for (let link = LINK.exec(rest.code); link && links.length < 10; link = LINK.exec(rest.code)) {
    const [, word = "", type] = link;
    rest = slice(rest, link[0].length);
    words += ` ${OPERATORS[word] ?? word}`;
    const isCalled = rest.code.startsWith("(");
    const list = isCalled ? inside(rest, 0) : /^[.;-](?!\d)/.test(rest.code) ? NOTHING : rest;
    const after = isCalled ? slice(rest, closerOf(rest.code, 0) + 1) : list === NOTHING ? rest : NOTHING;
    if (isOnlyLead(word, list, after)) {
      rest = list.bare === "" ? after : list;
      continue;
    }
    links.push({ matcher: matcherNamed(words), values: [...(type ? [textual(type)] : []), ...split(list)] });
    [rest, words] = [after, ""];
  }
  return links;
}

const OPERATORS: Record<string, string> = {
  "==": "eq",
  ">": "gt",
  ">=": "gte",
  "<": "lt",
  "<=": "lte",
  rejects: "resolves",
};

function isOnlyLead(word: string, list: Expression, after: Expression): boolean {
  if (word !== "rejects" && !leadsOn(word)) return false;
  if (list.bare === "") return /^[.-]/.test(after.code);
  if (/^(?:to|not_to|to_not|should|should_not|To|ToNot|NotTo|Should|ShouldNot)$/.test(word)) return true;
  const inner = /^(?:\w+(?=\()|[<>=]=?)/.exec(list.code)?.[0];
  return (
    /^(?:is|not|be)$/.test(word) &&
    inner !== undefined &&
    matcherNamed(OPERATORS[inner] ?? inner).strictness !== "unknown"
  );
}

export function chainChecks(subject: Expression, chain: Expression): Check[] {
  if (/^\.to(?:Be|Equal|Throw)\w*;?$/.test(chain.code)) return [checkOf({ subject, strictness: "none" })];
  const links = linksOf(chain);
  const near = links.find(({ matcher }) => /^within$/.test(matcher.name));
  if (near) {
    const expected = links.find((link) => link !== near)?.values[0];
    return [checkOf({ subject, expected, strictness: "near", tolerance: numberOf(near.values[0]) })];
  }
  return links
    .filter(({ matcher }) => !/^(?:as|describedas|withmessage|withfailmessage|because|catch|then)$/.test(matcher.name))
    .flatMap(({ matcher, values }) => matched(matcher, subject, values, chain));
}

export function thrown(negated: boolean, values: Expression[], given?: Expression): Check {
  const isCode = ({ code }: Expression): boolean => /=>|->|^(?:lambda|func|function|async|\{)|\bdo$/.test(code);
  const subject = given ?? values.find(isCode) ?? NOTHING;
  const expected = joined(
    values.filter((value) => value !== subject && !ANY_ERROR.test(value.code)),
    ", ",
  );
  return { subject, aspect: "error", strictness: expected.bare === "" ? "some" : "throws", negated, expected };
}

export function matched(matcher: NamedMatcher, subject: Expression, values: Expression[], whole: Expression): Check[] {
  const { strictness, implies, aspect, negated, name } = matcher;
  const [first = NOTHING, second] = values;
  const truth = strictness === "holds" ? implies : strictness === "exact" && /^(?:true|false)$/i.exec(first.code)?.[0];
  // `toBe(true)` asks for more than a value that counts as true.
  const asGiven = (check: Check): Check =>
    strictness === "exact" && check.aspect === "truth" ? { ...check, aspect: undefined } : check;
  if (truth) return checksOfCondition(subject, (truth.toLowerCase() === "false") !== negated).map(asGiven);
  if (strictness === "throws") return [thrown(negated, values, subject)];
  if (strictness === "above" || strictness === "below") {
    const side = (strictness === "above") !== negated ? "above" : "below";
    return [bounded(subject, side, first, /equal|[gl]t?e$|least|most/.test(name) !== negated)];
  }
  if (strictness === "near") {
    const given = numberOf(second);
    const tolerance = COUNTS_PLACES.test(whole.code) ? 10 ** -(given ?? (name === "closeto" ? 2 : 7)) : given;
    return [checkOf({ subject, expected: first, negated, strictness, tolerance })];
  }
  const expected = implies ? textual(implies) : joined(values, ", ");
  if (strictness === "unknown" || strictness === "holds")
    return [checkOf({ subject, expected, negated, strictness: "unknown", name })];
  return [checkOf({ subject, aspect, expected, negated, strictness })];
}
