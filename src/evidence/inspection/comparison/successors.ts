/** Finds what became of each assertion: first within a hunk, then through a transcript's later edits. */
import { groupBy } from "../../../group-by.js";
import type { ChangedFile } from "../../../model/changes.js";
import type { TestCase } from "../test-cases.js";
import type { Side } from "../views.js";
import { isRelatedSubject, isSameSubject } from "./difference.js";
import { normalised } from "./expression.js";
import { type Assertion, type Outline, outlinesOf, type Statement } from "./statements.js";

/** A test as one hunk shows it before and after. */
export interface TestPair {
  name: string;
  lines: Record<Side, Statement[]>;
  assertions: Record<Side, Assertion[]>;
  /** The assertions that only the new side has. */
  added: Assertion[];
}

export interface Succession {
  old: Assertion;
  /** Undefined where nothing took its place. */
  now?: Assertion;
  test: TestPair;
}

/** Comparing every assertion of a test with every other stops here, which keeps the whole linear. */
const MOST_CANDIDATES = 40;

/** The tests that a hunk shows on both sides, under the same name or a new one. */
export function testPairs(hunk: Record<Side, Outline>): TestPair[] {
  const nameOf = (test: TestCase | undefined): string => (test && !test.isGroup ? test.name : "");
  const [before, after] = [hunk.before, hunk.after].map(({ statements, assertions }) => ({
    lines: groupBy(statements, ({ test }) => nameOf(test)),
    assertions: groupBy(assertions, ({ statement }) => nameOf(statement.test)),
  }));
  if (!before || !after) return [];
  const setupOf = (side: typeof before, name: string): string => {
    const assertions = side.assertions.get(name) ?? [];
    const asserting = new Set(assertions.map(({ statement }) => statement));
    const setup = side.lines
      .get(name)
      ?.slice(1)
      .filter((line) => !asserting.has(line) && /\w/.test(line.line.code) && line.line.code !== "end");
    return (setup?.length ? setup.map(({ line }) => line) : assertions.slice(0, 1).map(({ subject }) => subject))
      .map(normalised)
      .join();
  };
  const newNames = groupBy(
    [...after.lines.keys()].filter((name) => !before.lines.has(name)),
    (name) => setupOf(after, name),
  );
  return [...before.lines].flatMap(([oldName, lines]): TestPair[] => {
    const name = after.lines.has(oldName) ? oldName : newNames.get(setupOf(before, oldName))?.shift();
    if (name === undefined) return [];
    return [
      {
        name,
        lines: { before: lines, after: after.lines.get(name) ?? [] },
        assertions: { before: before.assertions.get(oldName) ?? [], after: after.assertions.get(name) ?? [] },
        added: [],
      },
    ];
  });
}

/** From the surest sign that one assertion took the place of another to the least sure. */
const LIKENESSES: ((old: Assertion, now: Assertion) => boolean)[] = [
  (old, now) =>
    isSameSubject(old, now) && old.aspect === now.aspect && normalised(old.expected) === normalised(now.expected),
  (old, now) => isSameSubject(old, now) && old.aspect === now.aspect && old.strictness === now.strictness,
  (old, now) =>
    old.strictness === now.strictness &&
    old.expected.bare !== "" &&
    normalised(old.expected) === normalised(now.expected),
  isSameSubject,
  isRelatedSubject,
  (_old, now) => now.strictness === "none",
];

function successionsIn(test: TestPair): Succession[] {
  const unchanged = groupBy(test.assertions.after, ({ key }) => key);
  const all = test.assertions.before.map((old): Succession => ({ old, now: unchanged.get(old.key)?.shift(), test }));
  const taken = new Set(all.map(({ now }) => now));
  test.added = test.assertions.after.filter((now) => !taken.has(now));
  const free = [...test.added];
  for (const isLike of LIKENESSES) {
    for (const succession of all.filter(({ now }) => !now)) {
      const { old } = succession;
      const index = free
        .slice(0, MOST_CANDIDATES)
        .findIndex((now) => old.isValue === now.isValue && old.isSetup === now.isSetup && isLike(old, now));
      if (index >= 0) [succession.now] = free.splice(index, 1);
    }
  }
  return all;
}

/** What became of the assertions that the file had at the start. One that the work itself wrote is left out. */
export function successionsOf(file: ChangedFile): Succession[] {
  const all: Succession[] = [];
  // What earlier edits wrote, with the assertion that it replaced, if any.
  const written = new Map<string, Succession | undefined>();
  const originOf = (step: Succession): Succession | undefined => {
    if (!written.has(step.old.key)) {
      all.push(step);
      return step;
    }
    const earlier = written.get(step.old.key);
    return earlier && step.old.key !== step.now?.key
      ? Object.assign(earlier, { now: step.now, test: step.test })
      : earlier;
  };
  for (const hunk of outlinesOf(file)) {
    const steps = testPairs(hunk).flatMap(successionsIn);
    const origins = new Map(steps.map((step) => [step.now, originOf(step)]));
    const stood = new Set(hunk.before.assertions.map(({ key }) => key));
    // Only a transcript's hunks, which have no line numbers, can follow on each other.
    const fresh = hunk.after.assertions.filter(
      ({ key, statement }) => statement.at.line === 0 && (statement.at.changed || !stood.has(key)),
    );
    for (const now of fresh) written.set(now.key, origins.get(now));
  }
  return all;
}
