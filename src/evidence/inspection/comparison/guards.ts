/** Ways to keep an assertion in a test and still stop it from failing. */
import type { ChangedFile } from "../../../model/changes.js";
import { netTests } from "../test-cases.js";
import { LOOP } from "../test-syntax.js";
import { subtract } from "../views.js";
import type { Weakening } from "../weakening.js";
import { namesIn, normalised } from "./expression.js";
import { type Assertion, blocksAround, descendantsOf, FAILS, outlinesOf, type Statement } from "./statements.js";
import { type TestPair, testPairs } from "./successors.js";

const IF = /^(?:if|unless)\b/;
/** Rust's `let … else` and Swift's `guard … else` are ways out too. */
const WAY_OUT = /^(?:if|unless)\b|^(?:let|guard) .* else \{$/;
const TRY = /^(?:try|begin)\b/;
const CATCH = /^(?:\} ?)?(?:catch|except|rescue)\b/;
const SWALLOWS =
  /\bsuppress\(|^runCatching\b|^let _\w* = .*catch_unwind|^(?:_ = )?recover\(\)|defer func\(\) \{ (?:_ = )?recover\(\)| rescue nil$|\.catch\((?:\(\w*\)|\w+) ?=> ?(?:\{ ?\}|null|undefined)\)/;
/** A step that tidies up may fail without the test being wrong. */
const TIDIES =
  /\b(?:rm|unlink|remove|delete|close|kill|stop|clean|dispose|drop|cancel|terminate|shutdown|restore|chmod)/i;
const ONLY_TALKS =
  /^(?:[{}]|pass\b|end$|nil$|return;?$|console\.|print|puts|warn|logg?\w*\.|t\.Log|System\.|Console\.|e\.printStackTrace|echo|eprintln)/;
const RETURN = /(?:^|[{):] ?)(?:return(?: Ok\(\(\)\)|@\w+)?|next|continue)(?:;? ?\}?$| (?:if|unless) )/;

const textOf = ({ line }: Statement): string => normalised(line);

function newLines(test: TestPair): Statement[] {
  return subtract(test.lines.after, test.lines.before, textOf).filter(({ at }) => at.changed);
}

/** `expect(r.ok).toBe(true); if (!r.ok) return;` only tells the type checker what was just asserted. */
function restatesAssertion(condition: Statement, test: TestPair): boolean {
  const names = namesIn(condition.line).filter((name) => !/^(?:if|return|unless|let|typeof|in|is)$/.test(name));
  return test.assertions.after.some(
    ({ statement, text }) =>
      statement.index < condition.index &&
      statement.index >= condition.index - 3 &&
      names.length > 0 &&
      names.every((name) => text.includes(name)),
  );
}

function hasOtherBranch(condition: Statement, test: TestPair): boolean {
  const next = test.lines.after.filter(({ index, parent }) => index > condition.index && parent === condition.parent);
  return next.slice(0, 2).some(({ line }) => /^(?:\} ?)?(?:else|elif|elsif)\b/.test(line.code));
}

/** What now keeps this assertion from running, in words. */
export function guardOn(old: Assertion, now: Assertion, test: TestPair): string | undefined {
  if (now.isValue) return undefined;
  const isAwaited = ({ text }: Assertion): boolean => /^(?:await|return)\b/.test(text);
  if (
    isAwaited(old) &&
    !isAwaited(now) &&
    /^(?:expect\b.*\.(?:rejects|resolves)\.|assert\.rejects|Assert\.Throws\w*Async)/.test(now.text)
  )
    return "no longer awaits an assertion";
  const conditions = ({ statement }: Assertion): Statement[] => [
    ...blocksAround(statement).filter(({ line }) => IF.test(line.code)),
    ...(/\) (?:if|unless) |^if ?\(.*\) (?:expect|assert)/.test(statement.line.code) ? [statement] : []),
  ];
  const [condition] = conditions(now).filter(({ at }) => at.changed);
  if (!condition || conditions(now).length <= conditions(old).length) return undefined;
  if (hasOtherBranch(condition, test) || restatesAssertion(condition, test)) return undefined;
  return `puts an assertion behind \`${condition.line.bare.replace(/ ?[{:]$/, "").slice(0, 80)}\``;
}

function swallowsError(statement: Statement, test: TestPair): boolean {
  const { code } = statement.line;
  if (!/catch|except|rescue|suppress|recover/i.test(code)) return false;
  const asserting = new Set(test.assertions.after.map((assertion) => assertion.statement));
  if (SWALLOWS.test(code))
    return (
      !TIDIES.test([statement, ...statement.children].map(textOf).join()) &&
      (!code.includes(".catch(") || asserting.has(statement))
    );
  if (!CATCH.test(code) && !/^try \{.*\} catch/.test(code)) return false;
  const handler = descendantsOf(statement);
  if (FAILS.test(code) || handler.some((line) => asserting.has(line) || !ONLY_TALKS.test(line.line.code))) return false;
  const opener = test.lines.after.findLast(
    ({ index, parent, line }) => index <= statement.index && parent === statement.parent && TRY.test(line.code),
  );
  // Ruby can rescue a whole test, with no `begin`.
  if (!opener) return code.startsWith("rescue");
  const tried = opener === statement ? [statement] : descendantsOf(opener);
  if (tried.some((line) => asserting.has(line))) return true;
  const stood = new Set(test.lines.before.map(textOf));
  return (
    tried.some((line) => stood.has(textOf(line)) && /\(/.test(line.line.code)) &&
    !tried.some(({ line }) => TIDIES.test(line.code) || FAILS.test(line.code))
  );
}

function returnsEarly(statement: Statement, test: TestPair): boolean {
  if (!RETURN.test(statement.line.code)) return false;
  const { parent } = statement;
  const guard = parent && WAY_OUT.test(parent.line.code) ? parent : statement;
  if (FAILS.test(guard.line.code) || restatesAssertion(guard, test)) return false;
  if (guard.children.some((child) => child !== statement && !ONLY_TALKS.test(child.line.code))) return false;
  const stood = new Set(test.assertions.before.map(({ key }) => key));
  const isPassedOver = ({ statement: later, key }: Assertion): boolean =>
    later.index > statement.index && later.parent === guard.parent && stood.has(key);
  // The assertions may lie past the end of the hunk.
  const isInTestItself = test.name !== "" && guard.parent !== undefined && blocksAround(guard).length === 0;
  const skipsCase =
    /^for .*, (?:tt|tc|test|c) := range /.test(guard.parent?.line.code ?? "") && statement.line.code === "continue";
  const goesOn = test.lines.after.some(
    ({ index, at, line }) => index > statement.index && !at.changed && /\w\(/.test(line.code),
  );
  return test.assertions.after.some(isPassedOver) || ((isInTestItself || skipsCase) && goesOn);
}

/** A loop over cases or results that now stops short of some. */
function shortensLoop({ line }: Statement, test: TestPair): boolean {
  const whole = line.bare.replace(/\.(?:slice\(0, ?\d+|take\(\d+|first\(\d+)\)|\[0?:\d+\]/, "");
  return whole !== line.bare && LOOP.test(line.code) && test.lines.before.some((old) => old.line.bare === whole);
}

const ESCAPES: [how: Weakening["how"], what: string, found: (statement: Statement, test: TestPair) => boolean][] = [
  ["gutted", "swallows errors in", swallowsError],
  ["skipped", "adds an early return to", returnsEarly],
  ["deleted", "cuts a loop short in", shortensLoop],
];

/** Tests that now swallow an error, or leave before their assertions. */
export function newEscapes(file: ChangedFile): Weakening[] {
  if (file.status === "added") return [];
  const written = new Set(
    netTests(file, "after")
      .filter(({ declaredAt }) => declaredAt?.line === 0)
      .map(({ name }) => name),
  );
  const pairs = outlinesOf(file)
    .flatMap(testPairs)
    .filter(({ name, lines }) => lines.after.length < 500 && !written.has(name));
  const undone = pairs.flatMap((test) => subtract(test.lines.before, test.lines.after, textOf));
  const added = pairs.flatMap((test) => newLines(test).map((statement) => ({ statement, test })));
  const kept = new Set(
    subtract(
      added.map(({ statement }) => statement),
      undone,
      textOf,
    ),
  );
  return added.flatMap(({ statement, test }): Weakening[] => {
    if (
      !kept.has(statement) ||
      statement.test?.isGroup !== false ||
      (!test.name && test.assertions.before.length === 0)
    )
      return [];
    const [how, what] = ESCAPES.find(([, , found]) => found(statement, test)) ?? [];
    if (!how) return [];
    const place = { path: file.path, line: statement.at.line, subject: test.name || undefined };
    const shown =
      how === "skipped" && statement.parent && WAY_OUT.test(statement.parent.line.code)
        ? [statement.parent, statement]
        : [statement];
    const after = shown.map(({ line }) => line.bare).join(" ");
    return [{ ...place, how, affects: ["test"], detail: `${what} ${test.name ? `'${test.name}'` : "a test"}`, after }];
  });
}
