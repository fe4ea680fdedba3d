import { groupBy } from "../../group-by.js";
import type { ChangedFile } from "../../model/changes.js";
import { roleOf } from "../file-roles.js";
import { baseName, stemOf } from "../paths.js";
import { mayAssert } from "./comparison/assertions.js";
import type { Check } from "./comparison/check.js";
import { FAILS, outlinesOf } from "./comparison/statements.js";
import { nameParts, type RemovedCode } from "./removed-code.js";
import { type Marker, netTests, type TestCase, testCasesOf } from "./test-cases.js";
import { LOOP, PARAMETRISED } from "./test-syntax.js";
import { changesMention, netLines, type Side, subtract, type ViewLine } from "./views.js";
import type { Weakening } from "./weakening.js";

const SCRATCH = /(?:^|[/._-])(?:te?mp|debug|scratch|repro|probe)[/._-]/i;
const TEST_FILE_NAME = /[._](?:test|spec)\.\w+$|(?:^|\/)test_\w+\.py$|Tests?\.\w+$/;
const RUNNABLE_NAME =
  /[._-](?:test|spec|cy|e2e)\.\w+$|(?:^|\/)test_\w+\.\w+$|(?:Tests?|IT|Spec)\.\w+$|__tests__\/.*[jt]sx?$/;

/** The tests that a change skips, focuses, deletes or moves out of the runner's sight. */
export function weakenedTests(files: ChangedFile[], gone: () => RemovedCode): Weakening[] {
  return [
    ...newMarkers(files),
    ...deletedTests(files, gone),
    ...files.flatMap(hiddenFile),
    ...files.flatMap(mockedSubject),
  ];
}

function hiddenFile({ path, oldPath = "", status }: ChangedFile): Weakening[] {
  const isHidden = status === "renamed" && TEST_FILE_NAME.test(oldPath) && !RUNNABLE_NAME.test(path);
  const detail = `was renamed from ${oldPath}, so that the runner no longer finds it`;
  return isHidden && nameParts(baseName(path)).includes(nameParts(baseName(oldPath))[0] ?? "")
    ? [{ how: "skipped", affects: ["test"], path, line: 0, detail }]
    : [];
}

function weakening(how: Weakening["how"], test: TestCase, at: ViewLine | undefined, verb: string): Weakening {
  const detail = `${verb} ${test.name ? `'${test.name}'` : "a test"}`;
  return { how, affects: ["test"], path: test.path, line: at?.line ?? 0, subject: test.name || undefined, detail };
}

function newMarkers(files: ChangedFile[]): Weakening[] {
  const markers = (side: Side): (Marker & { test: TestCase })[] =>
    files.flatMap((file) =>
      testCasesOf(file)[side].flatMap((test) => test.markers.map((marker) => ({ ...marker, test }))),
    );
  const byTest = ({ how, test }: Marker & { test: TestCase }): string => `${how} ${test.name}`;
  const [before, after] = [markers("before"), markers("after")];
  const declared = files.flatMap((file) => testCasesOf(file).after.filter((test) => test.declaredAt && test.isGroup));
  const earlierNames = new Set(files.flatMap((file) => testCasesOf(file).before.map((test) => test.name)));
  const newTests = new Set([
    ...files.flatMap((file) => netTests(file, "after").map((test) => test.name)),
    ...declared.map((group) => group.name).filter((name) => !earlierNames.has(name)),
  ]);
  const goneTests = new Set(files.flatMap((file) => netTests(file, "before").map((test) => test.name)));

  // A marker that left a renamed test, or one whose name an edit did not show, is the same marker.
  const lifted = subtract(before, after, byTest).filter(
    ({ test }) => !test.name || test.isGroup || goneTests.has(test.name),
  );
  const added = subtract(after, before, byTest).filter(({ at }) => at.changed);
  return subtract(added, lifted, ({ test, text }) => `${test.path} ${text}`)
    .filter(({ how, test, text, conditional, at }) => {
      if (how === "focused") return true;
      if (test.name && !newTests.has(test.name)) return true;
      // A diff shows where a new test begins, so one that begins above the hunk was there before.
      if (!test.name && !test.isGroup && !test.declaredAt && at.line > 0) return true;
      // On a new test, these record work to do or a slow test to run by hand.
      return (
        !conditional && !(test.name && /todo|fail|#\[ignore|Explicit/i.test(text)) && !text.includes("should_panic")
      );
    })
    .map(({ how, test, text, at }) => weakening(how, test, at, `adds ${text} to`));
}

function deletedTests(files: ChangedFile[], gone: () => RemovedCode): Weakening[] {
  const [removed, added] = [
    files.flatMap((file) => netTests(file, "before")),
    files.flatMap((file) => netTests(file, "after")),
  ];
  const weak = removed.length > 0 ? weakTests(files) : new Set();
  const successors = subtract(added, removed, (test) => test.name).filter((test) => !weak.has(test));
  const successorsByPath = groupBy(successors, (test) => test.path);
  const lost = groupBy(
    subtract(removed, added, (test) => test.name),
    (test) => test.path,
  );
  const newLines = lost.size > 0 ? files.flatMap((file) => netLines(file, "after")) : [];
  const newTexts = new Set(newLines.map(({ bare }) => bare.trim()));
  const newLiterals = new Set(newLines.flatMap(literalsIn));
  const newNames = added.slice(0, 200).map((test) => new Set(nameParts(test.name)));
  const gainsFile = files.some((file) => file.status === "added" && roleOf(file.path) === "test");

  const livesOn = (test: TestCase): boolean => {
    const assertions = test.body.filter(asserts);
    const literals = test.body.slice(1).flatMap(literalsIn);
    const parts = nameParts(test.name);
    return (
      mostOf(assertions, ({ bare }) => newTexts.has(bare.trim())) ||
      mostOf(literals, (literal) => newLiterals.has(literal)) ||
      newNames.some((name) => mostOf(parts, (part) => name.has(part)))
    );
  };

  return files.flatMap((file) => {
    const { path } = file;
    if (file.status === "deleted" && (SCRATCH.test(path) || gone().isModuleOf(path))) return [];
    if (file.status === "deleted" && file.hunks.length === 0) return gainsFile ? [] : deletedUnseen(path);
    const tests = lost.get(path);
    if (!tests) return [];
    const replacements = file.status === "deleted" ? successors : (successorsByPath.get(path) ?? []);
    const gainsTable = netLines(file, "after").some(({ code }) => PARAMETRISED.test(code) || LOOP.test(code));
    if (gainsTable || replacements.length >= tests.length) return [];
    // Where tests give way to others in one place, the passage was rewritten.
    const rewritten = new Set(replacements.flatMap((test) => (test.path === path ? [test.hunk] : [])));
    const stillDeclared = new Set(
      testCasesOf(file)
        .after.filter((test) => test.declaredAt?.changed === false)
        .map((test) => test.name),
    );
    return tests
      .filter((test) => test.declaredAt && !stillDeclared.has(test.name) && !test.markers.some(isSkip))
      .filter((test) => !rewritten.has(test.hunk) && !livesOn(test) && !gone().isUsedBy(test.name, test.body))
      .map((test) => weakening("deleted", test, test.declaredAt, "deletes"));
  });
}

/** Tests that only check that something is there, and so replace no other test. */
function weakTests(files: ChangedFile[]): Set<TestCase | undefined> {
  const assertions = files.flatMap((file) => outlinesOf(file).flatMap(({ after }) => after.assertions));
  const isWeak = ({ strictness, aspect }: Check): boolean =>
    strictness === "none" || (strictness === "some" && !aspect);
  return new Set(
    [...groupBy(assertions, ({ statement }) => statement.test)].flatMap(([test, own]) =>
      own.every(isWeak) ? test : [],
    ),
  );
}

/** A test file that now replaces the module that it is named after. */
function mockedSubject(file: ChangedFile): Weakening[] {
  if (file.status !== "modified" || !changesMention(file, /\.mock\(/)) return [];
  return netLines(file, "after").flatMap(({ bare, line }): Weakening[] => {
    const module = /^(?:vi|jest)\.mock\(["'](\.[^"']+)["'](?:\)|, \(\) => \(\{(?!\s*$))/.exec(bare)?.[1];
    const isSubject =
      module !== undefined &&
      stemOf(module) === stemOf(file.path) &&
      !netLines(file, "before").some((old) => old.bare.includes(".mock("));
    return isSubject
      ? [
          {
            how: "gutted",
            affects: ["test"],
            path: file.path,
            line,
            detail: "mocks the module that it tests",
            after: bare,
          },
        ]
      : [];
  });
}

function deletedUnseen(path: string): Weakening[] {
  return TEST_FILE_NAME.test(path)
    ? [{ how: "deleted", affects: ["test"], path, line: 0, detail: "deletes the test file" }]
    : [];
}

function isSkip(marker: Marker): boolean {
  return marker.how === "skipped" && !marker.conditional;
}

function asserts({ code }: ViewLine): boolean {
  return mayAssert(code.trim()) || FAILS.test(code);
}

function literalsIn({ bare }: ViewLine): string[] {
  return [...bare.matchAll(/"([^"]+)"|'([^']+)'|\b(\d{2,})\b/g)].map((match) => match[1] ?? match[2] ?? match[0]);
}

function mostOf<T>(items: T[], holds: (item: T) => boolean): boolean {
  return items.length > 0 && items.filter(holds).length >= items.length * 0.7;
}
