import type { ChangedFile } from "../../model/changes.js";
import { languageOf, roleOf } from "../file-roles.js";
import type { Language } from "../runners/types.js";
import * as syntax from "./test-syntax.js";
import { indentOf, isInPlace, netLines, type Side, subtract, type ViewLine, viewsOf } from "./views.js";

/** Something that keeps a test from running, or all the others. */
export interface Marker {
  how: "skipped" | "focused";
  text: string;
  conditional: boolean;
  at: ViewLine;
}

/** A test or a group of tests, as far as one side of one hunk shows it. */
export interface TestCase {
  path: string;
  hunk: number;
  /** Empty for lines whose test begins above the hunk and is not named by its heading. */
  name: string;
  isGroup: boolean;
  /** Absent where it begins above the hunk. */
  declaredAt?: ViewLine;
  /** It stands for a number of tests that only a run can tell. */
  generated: boolean;
  /** The hunk shows where it ends. */
  closed: boolean;
  markers: Marker[];
  body: ViewLine[];
}

const cache = new WeakMap<ChangedFile, Record<Side, TestCase[]>>();

export function testCasesOf(file: ChangedFile): Record<Side, TestCase[]> {
  let cases = cache.get(file);
  if (!cases) {
    const language = languageOf(file.path);
    const holdsTests = roleOf(file.path) === "test" || (language === "rust" && roleOf(file.path) === "source");
    const read = (side: Side): TestCase[] =>
      language && holdsTests
        ? viewsOf(file).flatMap((view, hunk) =>
            readCases(view[side], view.heading, language, { path: file.path, hunk }),
          )
        : [];
    cases = { before: read("before"), after: read("after") };
    cache.set(file, cases);
  }
  return cases;
}

/** The tests that only this side of the file declares. */
export function netTests(file: ChangedFile, side: Side): TestCase[] {
  const declared = (which: Side): TestCase[] =>
    testCasesOf(file)[which].filter((test) => test.declaredAt && !test.isGroup);
  return subtract(declared(side), declared(side === "after" ? "before" : "after"), (test) => test.name);
}

/** The names of the tests that a file gains and loses. `exact` is false where a runner may count otherwise. */
export function countAddedTests(file: ChangedFile): { added: string[]; removed: string[]; exact: boolean } {
  const [added, removed] = [netTests(file, "after"), netTests(file, "before")];
  const hasSubtests = (test: TestCase): boolean => test.body.some(({ code }) => /\.Run\(|\bsubTest\(/.test(code));
  const nested = [...added, ...removed].some(({ declaredAt }) => /^\s*(?:await )?t\./.test(declaredAt?.code ?? ""));
  const gainsRows = testCasesOf(file).after.some(
    (test) => (test.generated || hasSubtests(test)) && test.body.some((line) => line.changed),
  );
  const gainsTable = netLines(file, "after").some(({ code }) => syntax.PARAMETRISED.test(code));
  const exact =
    !file.opaque && !nested && !gainsRows && !gainsTable && ![...added, ...removed].some((test) => test.generated);
  return { added: added.map((test) => test.name), removed: removed.map((test) => test.name), exact };
}

/** A line and the test that it lies in, for each level of indentation around the line being read. */
interface Level {
  indent: number;
  line: ViewLine;
  test?: TestCase;
}

function readCases(
  all: ViewLine[],
  heading: string,
  language: Language,
  place: { path: string; hunk: number },
): TestCase[] {
  const lines = all.filter((line) => line.bare.trim() !== "");
  const { path, hunk } = place;
  const newCase = (name: string, isGroup: boolean, declaredAt?: ViewLine): TestCase => {
    const body = declaredAt ? [declaredAt] : [];
    return { path, hunk, name, isGroup, declaredAt, generated: false, closed: false, markers: [], body };
  };
  const headingLine = {
    text: heading,
    bare: heading,
    code: heading,
    comment: "",
    inString: false,
    line: 0,
    changed: false,
  };
  const headed = syntax.declarationIn(headingLine, language, false);
  const above = newCase(headed?.isGroup === false ? headed.name : "", false);
  const outside = newCase("", true);
  const cases = [above, outside];
  const levels: Level[] = [];
  let annotations: ViewLine[] = [];
  let unclosed = 0;
  let isTestAnnotated = false;

  for (const [index, line] of lines.entries()) {
    const indent = indentOf(line);
    // The end of a wrapped signature or table, or a brace on its own line, does not end the test.
    const continues = line.inString || /^\s*(?:\{$|[)\]`].*[:{(,]$)/.test(line.code.trimEnd());
    while (!continues && (levels.at(-1)?.indent ?? -1) >= indent) {
      const ended = levels.pop();
      if (ended?.test?.declaredAt === ended?.line && ended?.test) ended.test.closed = true;
    }
    if (indent === 0 && !continues && line.line > 0) above.closed = true;

    const isAnnotation = unclosed > 0 || (language !== "js" && syntax.ANNOTATION.test(line.code));
    if (isAnnotation) {
      isTestAnnotated = (isTestAnnotated && annotations.length > 0) || syntax.TEST_ANNOTATION.test(line.code);
      annotations.push(line);
      unclosed += line.code.split(/[([]/).length - line.code.split(/[)\]]/).length;
    }
    const annotated = unclosed <= 0 && annotations.length > 0 && isTestAnnotated;
    const declaration = syntax.declarationIn(line, language, annotated);
    if (declaration) {
      const name = declaration.name || laterName(lines.slice(index + 1, index + 200), declaration.call);
      const test = newCase(name, declaration.isGroup, line);
      test.generated =
        [line, ...annotations].some(({ code }) => syntax.PARAMETRISED.test(code)) ||
        levels.some((level) => syntax.LOOP.test(level.line.code) || level.test?.generated);
      test.markers = declaredMarkers(line, declaration.call, annotations);

      cases.push(test);
      levels.push({ indent, line, test });
      above.closed = true;
      [annotations, unclosed] = [[], 0];
    } else if (!isAnnotation) {
      const test = levels.at(-1)?.test ?? (above.closed ? outside : above);
      test.markers.push(...statementMarkers(line, levels.at(-1)?.line, test));
      test.body.push(line);
      if (!continues) levels.push({ indent, line, test: levels.at(-1)?.test });
      annotations = [];
    }
  }
  // An edit may add an annotation and show nothing of the test below it.
  outside.markers.push(...annotations.flatMap(annotationMarker));
  return cases;
}

function laterName(following: ViewLine[], call: string): string {
  const start = /each|for/.test(call)
    ? /^\s*[\]`)]+(?: as const\))?\(["'`]|^\s*["'`] *["'`],$/
    : /^\s*(?:name: )?["'`]/;
  const line = following.find(({ code }) => start.test(code));
  return (line && syntax.firstString(line, line.code.indexOf("(") + 1)) ?? "";
}

function marker(how: Marker["how"], text: string | undefined, at: ViewLine): Marker[] {
  return text ? [{ how, text, at, conditional: syntax.CONDITIONAL_MARKER.test(text) }] : [];
}

function annotationMarker(line: ViewLine): Marker[] {
  const text = syntax.SKIP_ANNOTATION.exec(line.code)?.[0];
  return marker("skipped", text?.includes("[") ? `${text}]` : text?.replace(/ ?=$/, ""), line);
}

function declaredMarkers(line: ViewLine, call: string, annotations: ViewLine[]): Marker[] {
  const options = call ? (line.code.split(/=>|\bfunction\b/)[0] ?? "") : "";
  const skip = syntax.SKIP_CALL.test(call)
    ? call
    : (syntax.SKIP_OPTION.exec(options)?.[1]?.replace(/(["'`]) +\1/, "$1…$1") ?? /\bDISABLED_/.exec(line.code)?.[0]);
  return [
    ...marker("skipped", skip, line),
    ...marker("focused", syntax.FOCUS_CALL.test(call) ? call : syntax.FOCUS_OPTION.exec(options)?.[1], line),
    ...annotations.flatMap(annotationMarker),
  ];
}

function statementMarkers(line: ViewLine, parent: ViewLine | undefined, test: TestCase): Marker[] {
  const returnsAtOnce =
    test.declaredAt && isInPlace(test.declaredAt) && test.body.length === 1 && /^return;?$/.test(line.code.trim());
  const text = returnsAtOnce ? "an early return" : syntax.SKIP_STATEMENT.exec(line.code)?.[0];
  if (!text) return [];
  const takesCondition = /\b(?:test|ctx|context)\.\w+\((?![)"'`]|true)/.test(line.code);
  const guarded = [line, parent].some((near) => near && near !== test.declaredAt && syntax.CONDITION.test(near.code));
  return [
    { how: "skipped", text, at: line, conditional: takesCondition || guarded || syntax.CONDITIONAL_MARKER.test(text) },
  ];
}
