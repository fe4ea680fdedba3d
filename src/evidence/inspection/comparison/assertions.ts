/** Reads the four ways to write an assertion: `expect(x).toBe(1)`, `x.should.equal(1)`, `assertEqual(x, 1)`, `assert x == 1`. */
import { type Check, checkOf, positional, subjectFirst, textual } from "./check.js";
import { bounded, checksOfCondition } from "./conditions.js";
import { closerOf, type Expression, inside, joined, NOTHING, numberOf, outerCode, slice, split } from "./expression.js";
import { ANY_ERROR, COUNTS_PLACES, leadsOn, matcherNamed, type NamedMatcher } from "./matchers.js";

const FLUENT =
  /(?<![\w.$>])(?:expect(?:\.soft|\.poll)?|Expect|assertThat\w*|assert_that!?|Assert\.That) ?[({]|\bis_expected\b/;
const POSTFIX = /(?:\.| )(?=(?:[sS]hould|must_|wont_)\w*[ .(<])/;
const CALL = new RegExp(
  [
    String.raw`\b(?:(?:Collection|String|Classic)?[aA]ssert|require)\.(?:strict\.)?\w+`,
    String.raw`\b(?:XCT|debug_|prop_)?(?:[aA]ssert|refute)\w*!?`,
    String.raw`\b(?:EXPECT|ASSERT)_\w+|\b(?:REQUIRE|CHECK)\b|\bexpect(?:Exception\w*|NotToPerformAssertions)|\bpytest\.raises|\bshouldThrow`,
    String.raw`(?<![\w.])(?:t\.(?:is|not|ok|true|false|truthy|equal|deepEqual|same|throws|throwsAsync|regex|like|pass))\b`,
    String.raw`(?<![\w.])(?:strictEqual|deepEqual|deepStrictEqual|equal|ok)(?=\()`,
  ].join("|"),
);
/** Mock libraries, where the whole line is what is expected. */
const VERIFIES = /^(?:Mockito\.)?(?:co)?[vV]erify ?[({]|\.(?:Verify|Received)\(|^\.expect\(\d|^\.andExpect\(/;
const SHELL_TEST = /^\[\[? ["$-].* \]\]?$/;
const NOT_AN_ASSERTION =
  /^(?:import|from|use|using|def|fn|fun|func|function|async (?:def|function)|public|private|export) /;
/** They say that a step of the test went through, and go when that step can no longer fail. */
const BOOKKEEPING = /\b(?:NoError|assertAll|Multiple|assertions|[fF]ail\w*|assert\.New|require\.New)$/;

/** Whether an assertion may begin on this line. */
export function mayAssert(code: string): boolean {
  return [FLUENT, CALL, POSTFIX, VERIFIES, SHELL_TEST].some((form) => form.test(code)) && !NOT_AN_ASSERTION.test(code);
}

/** `firstLine` is how far into the statement an assertion may begin. */
export function checksOf(statement: Expression, firstLine: number): Check[] {
  const head = statement.code.slice(0, firstLine);
  const fluent = FLUENT.exec(head);
  if (fluent) return fluentChecks(statement, fluent.index + fluent[0].length);
  const call = CALL.exec(head);
  if (call) return callChecks(statement, call.index, call[0]);
  const postfix = POSTFIX.exec(head);
  if (postfix && !/^(?:if|const|let|var|val|return)\b|[^=!<>]= /.test(head.slice(0, postfix.index + 1)))
    return chainChecks(slice(statement, 0, postfix.index), slice(statement, postfix.index + 1));
  if (SHELL_TEST.test(head))
    return checksOfCondition(textual(statement.bare.replace(/^\[+ | \]+$|["$]/g, "").replace(/ (?:=|-eq) /, " == ")));
  if (!VERIFIES.test(head)) return [];
  const last = outerCode(statement.code).lastIndexOf("(");
  if (last < 0) return [checkOf({ subject: statement, strictness: "unknown" })];
  return [
    {
      subject: slice(statement, 0, last),
      aspect: "calls",
      strictness: "exact",
      negated: false,
      expected: inside(statement, last),
    },
  ];
}

function fluentChecks(statement: Expression, afterHead: number): Check[] {
  if (!/[({]/.test(statement.code.charAt(afterHead - 1)))
    return chainChecks(textual("subject"), slice(statement, afterHead));
  const end = closerOf(statement.code, afterHead - 1);
  const [subject = NOTHING, constraint] = split(slice(statement, afterHead, end));
  const chain = slice(statement, end + 1);
  if (/^[.-]/.test(chain.code) || end === statement.code.length) return chainChecks(subject, chain);
  if (constraint && !constraint.code.startsWith('"')) return chainChecks(subject, constraint);
  if (statement.code.includes("Assert.That")) return checksOfCondition(subject);
  return /^;?$/.test(chain.code) ? [checkOf({ subject, strictness: "none" })] : [];
}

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

function chainChecks(subject: Expression, chain: Expression): Check[] {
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

function callChecks(statement: Expression, at: number, name: string): Check[] {
  if (BOOKKEEPING.test(name)) return [];
  const [, type] = /^<([\w.]+)>/.exec(statement.code.slice(at + name.length)) ?? [];
  const rest = slice(statement, at + name.length + (type ? type.length + 2 : 0));
  if (/^(?:[=:,.;)]|$)/.test(rest.code) && !/^:\w/.test(rest.code) && rest.bare.charAt(0) !== "/") return [];
  // Python's `assert (a) == b` is not a call.
  const isCall =
    rest.code.startsWith("(") &&
    !/^ ?(?:[=!<>]=?|in|is|and|or|not)\s/.test(rest.code.slice(closerOf(rest.code, 0) + 1));
  // In Python a pair is always true, whatever it holds.
  if (name === "assert" && /^assert \(.*, ?f?["'] *["'],? ?\)$/.test(statement.code) && isCall)
    return [checkOf({ subject: rest, strictness: "none" })];
  const list = isCall ? inside(rest, 0) : rest;
  // Ruby's regular expressions are not blanked, and their words are no names.
  const blanked = { ...list, code: list.code.replace(/^\/[^/]+\/\w*/, (pattern) => " ".repeat(pattern.length)) };
  const all = split(blanked).filter(({ code }, index) => index > 0 || !/^(?:t|\w+\.T\(\))$/.test(code));
  const matcher = matcherNamed(name.replace(/^(?:t|pytest|require|\w+Assert)\.|\.strict(?=\.)|^(?:debug|prop)_/, ""));
  if (matcher.strictness === "throws") return [thrown(matcher.negated, [...(type ? [textual(type)] : []), ...all])];
  const receiver = slice(statement, 0, Math.max(0, at - 1));
  const hasReceiver =
    /[.>]$/.test(statement.code.slice(0, at)) &&
    !/^(?:self|\$this-|Assertions|Assert|np\.testing|s)$/.test(receiver.code);
  if (hasReceiver) return matched(matcher, receiver, all, statement);
  const operands = all.filter((operand) => positional(operand).length > 0);
  // JUnit 4 takes a message first.
  const hasMessageFirst =
    /^assert[A-Z]/.test(name) &&
    operands.length > arity(matcher) &&
    isString(operands[0]) &&
    !isString(operands.at(-1));
  const [first = NOTHING, second] = hasMessageFirst ? operands.slice(1) : operands;
  if (matcher.strictness === "holds")
    return checksOfCondition(first, (matcher.implies === "false") !== matcher.negated);
  if (!second || arity(matcher) === 1) return matched(matcher, first, [], statement);
  return matchedPair(matcher, first, second, all.slice(hasMessageFirst ? 3 : 2), statement);
}

const isString = (operand: Expression | undefined): boolean => /^["'`] *["'`]$/.test(operand?.code ?? "");

function arity({ strictness, implies, name }: NamedMatcher): number {
  return implies || (strictness === "some" && !/instance|kind|type/.test(name)) ? 1 : 2;
}

function matchedPair(
  matcher: NamedMatcher,
  first: Expression,
  second: Expression,
  more: Expression[],
  whole: Expression,
): Check[] {
  const [subject, expected] = subjectFirst(first, second);
  const tolerance = more.find((operand) => !isString(operand) && numberOf(operand) !== undefined);
  const isNear = tolerance && matcher.strictness === "exact";
  const extra = tolerance && (isNear || matcher.strictness === "near") ? [tolerance] : [];
  return matched(isNear ? { ...matcher, strictness: "near" } : matcher, subject, [expected, ...extra], whole);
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

function matched(matcher: NamedMatcher, subject: Expression, values: Expression[], whole: Expression): Check[] {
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
