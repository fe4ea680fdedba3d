import { groupBy } from "../../group-by.js";
import type { ChangedFile, Hunk } from "../../model/changes.js";
import { roleOf } from "../file-roles.js";
import { nameParts, type RemovedCode, removedCode, wordsIn } from "./removed-code.js";
import { type Marker, netTests, type TestCase, testCasesOf } from "./test-cases.js";
import { ASSERTION, EMPTY_ASSERTION, LOOP, PARAMETRISED } from "./test-syntax.js";
import { isInPlace, netLines, type Side, subtract, type ViewLine } from "./views.js";
import type { Weakening } from "./weakening.js";

const SCRATCH = /(?:^|[/._-])(?:te?mp|debug|scratch|repro|probe)[/._-]/i;
const TEST_FILE_NAME = /[._](?:test|spec)\.\w+$|(?:^|\/)test_\w+\.py$|Tests?\.\w+$/;

export function weakenedTests(files: ChangedFile[]): Weakening[] {
  const testFiles = files.filter((file) => roleOf(file.path) === "test" || testCasesOf(file).before.length > 0);
  // Most changes remove no test, and need not pay for reading the rest.
  let read: RemovedCode | undefined;
  const gone = (): RemovedCode => {
    read ??= removedCode(files);
    return read;
  };
  return [...newMarkers(testFiles), ...deletedTests(testFiles, gone), ...guttedTests(testFiles, gone)];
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
    .filter(({ how, test, text, conditional }) => {
      if (how === "focused") return true;
      if (test.name && !newTests.has(test.name)) return true;
      // On a new test, these record work to do or a slow test to run by hand.
      return !conditional && !(test.name && /todo|fail|#\[ignore|Explicit/i.test(text));
    })
    .map(({ how, test, text, at }) => weakening(how, test, at, `adds ${text} to`));
}

function deletedTests(files: ChangedFile[], gone: () => RemovedCode): Weakening[] {
  const [removed, added] = [
    files.flatMap((file) => netTests(file, "before")),
    files.flatMap((file) => netTests(file, "after")),
  ];
  const successors = subtract(added, removed, (test) => test.name);
  const successorsByPath = groupBy(successors, (test) => test.path);
  const lost = groupBy(
    subtract(removed, added, (test) => test.name),
    (test) => test.path,
  );
  const newLines = lost.size > 0 ? files.flatMap((file) => netLines(file, "after")) : [];
  const newTexts = new Set(newLines.map(({ bare }) => bare.trim()));
  const newLiterals = new Set(newLines.flatMap(literalsIn));
  const newNames = successors.slice(0, 200).map((test) => new Set(nameParts(test.name)));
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
    const wholeFile: Weakening = { how: "deleted", affects: ["test"], path, line: 0, detail: "deletes the test file" };
    if (file.status === "deleted") {
      if (SCRATCH.test(path) || gone().isModuleOf(path)) return [];
      if (file.hunks.length === 0) return TEST_FILE_NAME.test(path) && !gainsFile ? [wholeFile] : [];
    }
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

function guttedTests(files: ChangedFile[], gone: () => RemovedCode): Weakening[] {
  const newTexts = new Set(files.flatMap((file) => netLines(file, "after").map(({ bare }) => bare.trim())));
  return files.flatMap((file) => {
    const { before, after } = testCasesOf(file);
    if (!before.some((test) => test.body.some((line) => line.changed))) return [];
    const [removed, added] = [new Set(netLines(file, "before")), new Set(netLines(file, "after"))];
    const comments = new Set([...added].map(({ comment }) => comment.replace(/^[\s/#*]+/, "").trim()));
    const key = (test: TestCase): string => `${test.hunk} ${test.isGroup} ${test.name}`;
    const successors = groupBy(after, key);
    // Outside a test file, only a declared test is known to be one.
    const tests = before.filter((test) => !test.isGroup && (test.declaredAt || TEST_FILE_NAME.test(file.path)));
    return tests.flatMap((test) => {
      const [now, twin] = successors.get(key(test)) ?? [];
      const dropped = test.body.filter((line) => removed.has(line) && asserts(line) && !newTexts.has(line.bare.trim()));
      if (!now || twin || dropped.length === 0) return [];
      const put = now.body.filter((line) => added.has(line));
      const hollow = put.find(({ bare }) => isEmptyAssertion(bare));
      if (hollow && !put.some(asserts))
        return [weakening("gutted", test, hollow, "puts an assertion that cannot fail in")];

      const silenced = dropped.find(({ bare }) => comments.has(bare.trim()));
      if (silenced && !put.some(asserts)) return [weakening("gutted", test, silenced, "comments out an assertion of")];

      const oldWords = new Set(test.body.flatMap(({ code }) => wordsIn(code)));
      const callsSomethingNew = put.some(({ code }) =>
        [...code.matchAll(/\b(\w+)!?\(/g)].some(
          ([, name = ""]) => !oldWords.has(name) && !/^(?:print\w*|log|Logf?)$/i.test(name),
        ),
      );
      const seenWhole =
        now.declaredAt !== undefined && isInPlace(now.declaredAt) && (now.closed || endsFile(file.hunks[now.hunk]));
      if (!seenWhole || now.body.some(asserts) || callsSomethingNew || gone().isUsedBy("", dropped)) return [];
      return [weakening("gutted", test, now.declaredAt, "removes the assertions of")];
    });
  });
}

/** A hunk has at least three lines of context after its last change, unless the file ends first. */
function endsFile(hunk: Hunk | undefined): boolean {
  return hunk?.lines.slice(-3).some(({ kind }) => kind !== "context") ?? false;
}

function isSkip(marker: Marker): boolean {
  return marker.how === "skipped" && !marker.conditional;
}

function isEmptyAssertion(text: string): boolean {
  return EMPTY_ASSERTION.test(text.replace(/\s/g, ""));
}

function asserts({ code, bare }: ViewLine): boolean {
  return (
    ASSERTION.test(code) &&
    !/^\s*(?:import|from|use|def|fn|func|async def|public) /.test(code) &&
    !isEmptyAssertion(bare)
  );
}

function literalsIn({ bare }: ViewLine): string[] {
  return [...bare.matchAll(/"([^"]+)"|'([^']+)'|\b(\d{2,})\b/g)].map((match) => match[1] ?? match[2] ?? match[0]);
}

function mostOf<T>(items: T[], holds: (item: T) => boolean): boolean {
  return items.length > 0 && items.filter(holds).length >= items.length * 0.7;
}
