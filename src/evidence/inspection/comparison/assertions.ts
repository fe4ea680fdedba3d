/** Reads the four ways to write an assertion: `expect(x).toBe(1)`, `x.should.equal(1)`, `assertEqual(x, 1)`, `assert x == 1`. */
import { chainChecks, matched, thrown } from "./chains.js";
import { type Check, checkOf, positional, subjectFirst, textual } from "./check.js";
import { checksOfCondition } from "./conditions.js";
import { closerOf, type Expression, inside, NOTHING, numberOf, outerCode, slice, split } from "./expression.js";
import { matcherNamed, type NamedMatcher } from "./matchers.js";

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
