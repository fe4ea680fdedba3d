import type { ChangedFile } from "../../../model/changes.js";
import { type TestCase, testCasesOf } from "../test-cases.js";
import { indentOf, type Side, type ViewLine, viewsOf } from "../views.js";
import { checksOf, mayAssert } from "./assertions.js";
import { thrown } from "./chains.js";
import { type Check, checkOf, textual } from "./check.js";
import { checksOfCondition } from "./conditions.js";
import { type Expression, inside, joined, normalised, openBrackets, outerCode, slice, split } from "./expression.js";

/** A line of a test file that is not blank, in its place among the others. */
export interface Statement {
  at: ViewLine;
  /** The line without its indentation. */
  line: Expression;
  index: number;
  parent?: Statement;
  children: Statement[];
  test?: TestCase;
}

export interface Assertion extends Check {
  statement: Statement;
  /** The whole statement on one line, to show. */
  text: string;
  /** The same for assertions that check the same thing. */
  key: string;
  /** It only sets a variable that holds an expected value. */
  isValue?: boolean;
  /** It only says that a step gave no error, and goes when that step can no longer fail. */
  isSetup?: boolean;
}

/** One side of one hunk. */
export interface Outline {
  statements: Statement[];
  assertions: Assertion[];
}

const LONGEST_STATEMENT = 120;

/** It fails the test on the spot. */
export const FAILS: RegExp =
  /\b[tb]\.(?:Error|Fatal|Fail)\w*\(|\b(?:[fF]ail|flunk|XCTFail|unreachable)\b|\bpanic!?\(|\b(?:throw|raise|reject)\b|\bdone\(\w/;

const cache = new WeakMap<ChangedFile, Record<Side, Outline>[]>();

export function outlinesOf(file: ChangedFile): Record<Side, Outline>[] {
  let outlines = cache.get(file);
  if (!outlines) {
    const { before, after } = testCasesOf(file);
    const tests = new Map([...before, ...after].flatMap((test) => test.body.map((line) => [line, test] as const)));
    outlines = viewsOf(file).map((view) => ({
      before: outline(view.before, tests),
      after: outline(view.after, tests),
    }));
    cache.set(file, outlines);
  }
  return outlines;
}

function outline(lines: ViewLine[], tests: Map<ViewLine, TestCase>): Outline {
  const statements: Statement[] = [];
  const open: Statement[] = [];
  for (const at of lines) {
    const line = slice(at, 0);
    if (line.bare === "") continue;
    const continues = at.inString || (line.code === "{" && !/[[({,]$/.test(statements.at(-1)?.line.code ?? ","));
    while (!continues && open.length > 0 && indentOf(open.at(-1)?.at ?? at) >= indentOf(at)) open.pop();
    const statement = { at, line, index: statements.length, parent: open.at(-1), children: [], test: tests.get(at) };
    statement.parent?.children.push(statement);
    statements.push(statement);
    if (!continues) open.push(statement);
  }
  return { statements, assertions: statements.flatMap((statement) => assertionsAt(statement, statements)) };
}

/** The statement with the lines that continue it. */
export function wholeOf(first: Statement, statements: Statement[]): Expression {
  const parts = [first.line];
  let depth = openBrackets(first.line.code);
  for (let index = first.index + 1; parts.length < LONGEST_STATEMENT; index++) {
    const next = statements[index];
    if (!next) break;
    const isJoined =
      next.at.inString || /^(?:\.|->|&&|\|\|)/.test(next.line.code) || /(?:\\|==|\.to)$/.test(parts.at(-1)?.code ?? "");
    if ((depth <= 0 && !isJoined) || (!next.at.inString && indentOf(next.at) < indentOf(first.at))) break;
    parts.push(next.line);
    depth += openBrackets(next.line.code);
  }
  return joined(parts);
}

const EXPECTED_VALUE =
  /^(?:\w+ ){0,4}\$?((?:want|expected)\w*|(\w*tol(?:erance)?|eps(?:ilon)?|delta))(?:: [\w<>[\]]+)? ?:?= ?(?!=)/i;
/** An annotation that makes a test pass on an error. */
const EXPECTS_ERROR = /^(?:#\[should_panic\(?(?:expected = )?|@Test\(expected ?= ?|\[ExpectedException\(typeof\()/;

function assertionsAt(statement: Statement, statements: Statement[]): Assertion[] {
  const { line, at } = statement;
  if (at.inString) return [];
  const read = (checks: Check[], { bare }: Expression, isValue?: boolean): Assertion[] =>
    checks.map((check) => ({ ...check, statement, text: bare, key: keyOf(check), isValue }));
  const failsIf = failureCondition(statement);
  if (failsIf) {
    const isSetup = /[eE]rr\w* != nil\b/.test(line.code) && !/\|\||&&|!= nil\)/.test(line.code);
    return read(checksOfCondition(failsIf, true), line).map((assertion) =>
      isSetup ? { ...assertion, isSetup } : assertion,
    );
  }
  const error = EXPECTS_ERROR.exec(line.code);
  if (error) return read([thrown(false, [slice(line, error[0].length, line.code.search(/[)\]]*$/))])], line);
  const value = EXPECTED_VALUE.exec(line.code);
  if (!value && !mayAssert(line.code)) return [];
  // Each link of a chain such as `.expect(200)` is an assertion of its own.
  const whole = line.code.startsWith(".") ? line : wholeOf(statement, statements);
  if (value) {
    const expected = slice(whole, value[0].length, whole.code.replace(/;$/, "").length);
    return read(
      [checkOf({ subject: textual(value[1] ?? ""), expected, strictness: value[2] ? "below" : "exact" })],
      whole,
      true,
    );
  }
  return read(checksOf(whole, line.code.length), whole);
}

/** Go's way to assert, which other languages also use: `if got != want { t.Errorf(…) }`. */
function failureCondition({ line, children, test }: Statement): Expression | undefined {
  const head = /^(?:\} else )?if\b ?/.exec(line.code)?.[0];
  if (!head) return undefined;
  const fails = [line, ...children.slice(0, 3).map((child) => child.line)].find(({ code }) => FAILS.test(code));
  // A stub that throws for some input is no assertion.
  if (!fails || (/\b(?:throw|raise|reject)\b/.test(fails.code) && !test?.name)) return undefined;
  const rest = slice(line, head.length);
  const isWrapped = /^\( *\) ?(?:[{\w]|$)/.test(outerCode(rest.code));
  const end = outerCode(rest.code).search(/ \{ *\}?$|:$|$/);
  const [setup, condition = setup] = split(isWrapped ? inside(rest, 0) : slice(rest, 0, end), /;/g);
  if (!setup || !condition) return undefined;
  return withValue(condition, setup);
}

/** Puts the call of `if got := f(); got != 1` in place of its name. */
function withValue(condition: Expression, setup: Expression): Expression {
  const name = /^(\w+) := /.exec(setup.code)?.[1];
  const at = name ? condition.code.search(new RegExp(`\\b${name}\\b`)) : -1;
  if (!name || at < 0) return condition;
  const [bare, code] = (["bare", "code"] as const).map(
    (form) =>
      condition[form].slice(0, at) + setup[form].slice(name.length + 4) + condition[form].slice(at + name.length),
  );
  return { bare: bare ?? "", code: code ?? "" };
}

function keyOf({ subject, aspect, strictness, negated, expected, tolerance, name }: Check): string {
  return [normalised(subject), aspect, strictness, negated, normalised(expected), tolerance, name].join("\0");
}

/** The blocks around a statement, innermost first, up to its test. */
export function blocksAround(statement: Statement): Statement[] {
  const blocks: Statement[] = [];
  for (let at = statement.parent; at && at.at !== statement.test?.declaredAt && blocks.length < 20; at = at.parent)
    blocks.push(at);
  return blocks;
}

export function descendantsOf(statement: Statement, depth = 4): Statement[] {
  return depth === 0 ? [] : statement.children.flatMap((child) => [child, ...descendantsOf(child, depth - 1)]);
}
