import { LOOP, PARAMETRISED } from "../test-syntax.js";
import { isRelatedSubject, isSameSubject } from "./difference.js";
import { type Expression, literalsOf, namesIn, slice } from "./expression.js";
import type { Assertion, Statement } from "./statements.js";
import type { TestPair } from "./successors.js";

/** The changed lines of a test that are no part of an assertion. */
export function setupLines(test: TestPair, side: "before" | "after"): Expression[] {
  const asserting = new Set(test.assertions[side].map(({ statement }) => statement));
  const isSetup = (statement: Statement): boolean =>
    statement.at.changed &&
    /\w/.test(statement.line.code) &&
    statement.at !== statement.test?.declaredAt &&
    ![statement, statement.parent, statement.parent?.parent].some((own) => own && asserting.has(own));
  return test.lines[side]
    .slice(0, 500)
    .filter(isSetup)
    .map(({ line }) => line);
}

/** With this many steps replaced and new assertions put in, the test was written anew. */
const REWRITTEN_SETUP = 4;
const IDLE_CALL =
  /^(?:print\w*|log|Logf?|debug|warn|info|puts|WriteLine|dump|var_dump|if|for|catch|Skip\w*|allow|when|Sprintf|String|str|len)$/i;

/** Whether nothing in the test makes up for an assertion that is gone. */
export function isDropped(old: Assertion, test: TestPair): boolean {
  const { before, after } = test.assertions;
  const real = (assertions: Assertion[]): Assertion[] =>
    assertions.filter((one) => !one.isValue && !one.isSetup && one.strictness !== "none");
  if (after.length + before.length > 1000 || old.statement.test?.isGroup) return false;
  // A check that the value is there adds nothing to a check of the value.
  if (after.some((other) => other.key === old.key || (old.strictness === "some" && isRelatedSubject(old, other))))
    return false;
  const added = real(test.added);
  if (added.length > 0 && setupLines(test, "before").length >= REWRITTEN_SETUP) return false;
  // Its name now stands over the body of another test, whose assertions the hunk may not show.
  const [stood, stand] = [test.lines.before, test.lines.after].map(
    (lines) => lines.filter(({ at, line }) => !at.changed && /\w/.test(line.code)).length,
  );
  if ((stand ?? 0) > (stood ?? 0) + 2) return false;
  const isOnlyWeaker = added.every((other) => other.strictness === "some") && old.strictness !== "some";
  if (real(after).length >= real(before).length && !isOnlyWeaker) return false;
  if (added.some((other) => isRelatedSubject(old, other) && !isSameSubject(old, other) && other.strictness !== "some"))
    return false;
  const put = test.lines.after.filter(({ at }) => at.changed).map(({ line }) => line);
  const values = new Set(put.filter(({ code }) => !/\b(?:Logf?|print\w*|log|puts)\b/.test(code)).flatMap(literalsOf));
  const expected = literalsOf(old.expected).filter((value) => !/^(?:true|false|null|0)$/.test(value));
  if (added.length > 0 && expected.length > 0 && expected.every((value) => values.has(value))) return false;
  return (
    !put.some(({ code }) => LOOP.test(code) || PARAMETRISED.test(code)) &&
    !callsNewHelper(old, test) &&
    isSubjectKept(old, test)
  );
}

/** A call that the test did not make before, on a line of its own, may be a helper that asserts. */
function callsNewHelper(old: Assertion, test: TestPair): boolean {
  const known = new Set(test.lines.before.flatMap(({ line }) => namesIn(line)));
  const asserting = new Set(test.assertions.after.map(({ statement }) => statement));
  return test.lines.after.some((statement) => {
    const name = /^(?:await |return |self\.|\$this->|\w+\.)*(\w+)!?[( ](?![=:])/.exec(statement.line.code)?.[1];
    if (!name || !statement.at.changed || asserting.has(statement) || IDLE_CALL.test(name)) return false;
    if (/^(?:const|let|var|val|_|try|except|rescue|return|pass)$/.test(name)) return false;
    return (
      /^_?(?:assert|check|verify|expect|ensure|validate|require|must)/i.test(name) ||
      (!known.has(name) && !old.text.includes(name))
    );
  });
}

/** Where the step that it checked went with it, the test was reshaped and not stripped. */
function isSubjectKept(old: Assertion, test: TestPair): boolean {
  const names = new Set(namesIn(old.subject));
  const defined = (side: "before" | "after"): boolean =>
    test.lines[side].some(
      ({ line }) =>
        /^[^=(]*:?=[^=>]/.test(line.code) &&
        namesIn(slice(line, 0, line.code.indexOf("="))).some((name) => names.has(name)),
    );
  const isCalledStill = test.assertions.after.length === 0;
  return isCalledStill || !defined("before") || defined("after");
}
