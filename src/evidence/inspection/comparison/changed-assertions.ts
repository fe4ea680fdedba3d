import { groupBy } from "../../../group-by.js";
import type { ChangedFile } from "../../../model/changes.js";
import type { RemovedCode } from "../removed-code.js";
import { subtract } from "../views.js";
import type { Weakening } from "../weakening.js";
import { type Difference, differenceOf, isRelatedSubject, isSameSubject, rankOf } from "./difference.js";
import { isDropped, setupLines } from "./dropped.js";
import { type Expression, literalsOf, namesIn, normalised, slice } from "./expression.js";
import { guardOn } from "./guards.js";
import { type Assertion, outlinesOf, type Statement } from "./statements.js";
import { type Succession, successionsOf, type TestPair } from "./successors.js";

const WORDING: Record<Difference | "dropped", [Weakening["how"], string]> = {
  void: ["gutted", "has an assertion that can no longer fail"],
  dropped: ["gutted", "removes an assertion"],
  loosened: ["loosened", "loosens an assertion"],
  rewritten: ["expectation", "changes an expected value"],
};

/** Each is compared with its whole test, so this keeps a huge test linear. */
const MOST_IN_A_TEST = 40;

/** The assertions that a change removes, loosens, disarms or gives another expected value. */
export function changedAssertions(files: ChangedFile[], gone: () => RemovedCode): Weakening[] {
  const edited = files.filter(({ status }) => status === "modified" || status === "renamed");
  const keysOn = (side: "before" | "after"): string[] =>
    files.flatMap((file) => outlinesOf(file).flatMap((hunk) => hunk[side].assertions.map(({ key }) => key)));
  let lost: Set<string> | undefined;
  const wasMoved = ({ key }: Assertion): boolean => {
    lost ??= new Set(subtract(keysOn("before"), keysOn("after"), String));
    return !lost.has(key);
  };
  return edited.flatMap((file) => {
    // One statement may hold several checks.
    const found = new Map<Statement, Weakening>();
    const successions = successionsOf(file).filter(
      ({ old, now }) => old.key !== now?.key || now.statement.at.changed || now.statement.parent?.at.changed,
    );
    for (const succession of [...groupBy(successions, ({ test }) => test).values()].flatMap((own) =>
      own.slice(0, MOST_IN_A_TEST),
    )) {
      const { old, now, test } = succession;
      const guard = now && guardOn(old, now, test);
      const change = guard || old.key === now?.key || wasMoved(old) ? undefined : changeIn(succession, gone);
      const lines = { before: old.text, after: now?.text };
      if (guard) found.set(old.statement, weakening(file, succession, ["gutted", guard]));
      else if (change) found.set(old.statement, { ...weakening(file, succession, WORDING[change]), ...lines });
    }
    return [...found.values()];
  });
}

function weakening(
  { path }: ChangedFile,
  { old, now = old, test }: Succession,
  [how, what]: [Weakening["how"], string],
): Weakening {
  const detail = test.name ? `${what} in the test '${test.name}'` : what;
  return { how, affects: ["test"], path, line: now.statement.at.line, subject: test.name || undefined, detail };
}

function changeIn({ old, now, test }: Succession, gone: () => RemovedCode): Difference | "dropped" | undefined {
  if (old.strictness === "none" || (old.isValue && !now)) return undefined;
  if (old.isSetup) return !now && isOnlyLogged(old, test) ? "dropped" : undefined;
  const isObsolete = (): boolean => gone().isUsedBy("", [{ ...old.statement.at, bare: old.text }]);
  if (!now) return isDropped(old, test) && !isObsolete() ? "dropped" : undefined;
  const difference = differenceOf(withValues(old, test.lines.before), withValues(now, test.lines.after));
  if (difference === "rewritten") return followsInput(old, now, test) ? undefined : difference;
  if (difference !== "loosened" || old.strictness === now.strictness) return difference;
  return isMadeUpFor(old, now, test) || (!isSameSubject(old, now) && isObsolete()) ? undefined : difference;
}

/** The test still looks for the error, and no longer fails on it. */
function isOnlyLogged(old: Assertion, test: TestPair): boolean {
  const asserting = new Set(test.assertions.after.map(({ statement }) => statement));
  return test.lines.after.some(
    (line) =>
      line.line.code === old.statement.line.code &&
      !asserting.has(line) &&
      line.children.some(({ at }) => at.changed && /\.Log/.test(at.code)),
  );
}

const DEFINITION = /^(?:[\w<>[\]]+ ){0,2}(\$?\w+)(?:: [\w<>[\]]+)? ?:?= ?(?!=)/;

/** Sees through a local name, so that a value moved to a variable is the same value, and a copy of the result is none. */
function withValues(assertion: Assertion, lines: Statement[]): Assertion {
  const nearby = lines.length > 200 ? [] : lines.filter(({ index }) => index < assertion.statement.index);
  const resolved = (operand: Expression): Expression => {
    const line = nearby.findLast(({ line }) => DEFINITION.exec(line.code)?.[1] === operand.code)?.line;
    return line && !/[([{]$/.test(line.code)
      ? slice(line, DEFINITION.exec(line.code)?.[0].length ?? 0, line.code.replace(/;$/, "").length)
      : operand;
  };
  const [subject, expected] = [resolved(assertion.subject), resolved(assertion.expected)];
  const isCopy = [subject, assertion.subject].some((value) => normalised(value) === normalised(expected));
  const isFixed = namesIn(subject).length === 0 && !/^(?:0|false|null|nil|None|\[\]|\{\}|""|'')$/.test(subject.bare);
  if (isCopy && assertion.strictness === "exact" && (namesIn(expected).length > 0 || isFixed))
    return { ...assertion, strictness: "none" };
  return namesIn(expected).length === 0 ? { ...assertion, expected } : assertion;
}

/** The test gives other input, so that it has to expect another result. */
function followsInput(old: Assertion, now: Assertion, test: TestPair): boolean {
  const [before, after] = (["before", "after"] as const).map((side) => setupLines(test, side).flatMap(literalsOf));
  const [lost, gained] = [subtract(before ?? [], after ?? [], String), subtract(after ?? [], before ?? [], String)];
  const isIn =
    ({ expected }: Assertion) =>
    (input: string) =>
      literalsOf(expected).some((value) => value === input || (input.length > 3 && value.includes(input.slice(1))));
  return lost.some(isIn(old)) && gained.some(isIn(now));
}

/** A looser check stands beside new ones that are as strict as the old, as when an object is checked field by field. */
function isMadeUpFor(old: Assertion, now: Assertion, test: TestPair): boolean {
  const isFieldOfNew = now.expected.code.startsWith("{") && !isSameSubject(old, now);
  if (isFieldOfNew && subtract(literalsOf(old.expected), literalsOf(now.expected), String).length === 0) return true;
  const others = test.added.slice(0, 40).filter((other) => other !== now && isRelatedSubject(old, other));
  return others.some((other) => (rankOf(other, old) ?? 4) >= (rankOf(old, other) ?? 4));
}
