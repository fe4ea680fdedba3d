import type { ChangedFile } from "../../model/changes.js";
import { languageOf, roleOf } from "../file-roles.js";
import type { Language } from "../runners/types.js";
import * as syntax from "./test-syntax.js";
import { indentOf, netLines, type Side, subtract, type ViewLine, viewsOf } from "./views.js";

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
            new CaseReader(view.heading, language, { path: file.path, hunk }).read(view[side]),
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

type Place = Pick<TestCase, "path" | "hunk">;

/** Sorts the lines of one side of a hunk into tests, by their indentation. */
class CaseReader {
  /** Takes the lines of a test that begins above the hunk. */
  private readonly above: TestCase;
  /** Takes the lines that are in no test. */
  private readonly outside: TestCase;
  private readonly levels: Level[] = [];
  private annotations: ViewLine[] = [];
  private unclosed = 0;
  private isTestAnnotated = false;
  private readonly cases: TestCase[];

  constructor(
    heading: string,
    private readonly language: Language,
    private readonly place: Place,
  ) {
    const headed = syntax.declarationIn({ bare: heading, code: heading }, language, false);
    this.above = this.newCase(headed?.isGroup === false ? headed.name : "", false);
    this.outside = this.newCase("", true);
    this.cases = [this.above, this.outside];
  }

  private newCase(name: string, isGroup: boolean, declaredAt?: ViewLine): TestCase {
    const body = declaredAt ? [declaredAt] : [];
    return { ...this.place, name, isGroup, declaredAt, generated: false, markers: [], body };
  }

  read(all: ViewLine[]): TestCase[] {
    const lines = all.filter((line) => line.bare.trim() !== "");
    let around = this.above;
    for (const [index, line] of lines.entries()) {
      const indent = indentOf(line);
      // The end of a wrapped signature or table, or a brace on its own line, does not end the test.
      const continues = line.inString || /^\s*(?:\{$|[)\]`].*[:{(,]$)/.test(line.code.trimEnd());
      while (!continues && (this.levels.at(-1)?.indent ?? -1) >= indent) this.levels.pop();
      const isAnnotation = this.takeAnnotation(line);
      const isAnnotated = this.unclosed <= 0 && this.annotations.length > 0 && this.isTestAnnotated;
      const declaration = syntax.declarationIn(line, this.language, isAnnotated);
      if (declaration || (indent === 0 && !continues && index > 0)) around = this.outside;
      if (declaration) this.declare(declaration, line, () => lines.slice(index + 1, index + 200));
      else if (!isAnnotation) this.addLine(line, around, continues);
    }
    // An edit may add an annotation and show nothing of the test below it.
    this.outside.markers.push(...this.annotations.flatMap(annotationMarker));
    return this.cases;
  }

  private takeAnnotation(line: ViewLine): boolean {
    if (this.unclosed <= 0 && (this.language === "js" || !syntax.ANNOTATION.test(line.code))) return false;
    this.isTestAnnotated =
      (this.isTestAnnotated && this.annotations.length > 0) || syntax.TEST_ANNOTATION.test(line.code);
    this.annotations.push(line);
    this.unclosed += line.code.split(/[([]/).length - line.code.split(/[)\]]/).length;
    return true;
  }

  private declare({ name, call, isGroup }: syntax.Declaration, line: ViewLine, following: () => ViewLine[]): void {
    const test = this.newCase(name || laterName(following(), call), isGroup, line);
    test.generated =
      [line, ...this.annotations].some(({ code }) => syntax.PARAMETRISED.test(code)) ||
      this.levels.some((level) => syntax.LOOP.test(level.line.code) || level.test?.generated);
    test.markers = declaredMarkers(line, call, this.annotations);
    this.cases.push(test);
    this.levels.push({ indent: indentOf(line), line, test });
    this.annotations = [];
    this.unclosed = 0;
  }

  private addLine(line: ViewLine, around: TestCase, continues: boolean): void {
    const level = this.levels.at(-1);
    const test = level?.test ?? around;
    test.markers.push(...statementMarkers(line, level?.line, test));
    test.body.push(line);
    if (!continues) this.levels.push({ indent: indentOf(line), line, test: level?.test });
    this.annotations = [];
  }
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
  const text = syntax.SKIP_STATEMENT.exec(line.code)?.[0];
  if (!text) return [];
  const takesCondition = /\b(?:test|ctx|context)\.\w+\((?![)"'`]|true)/.test(line.code);
  const guarded = [line, parent].some((near) => near && near !== test.declaredAt && syntax.CONDITION.test(near.code));
  return [
    { how: "skipped", text, at: line, conditional: takesCondition || guarded || syntax.CONDITIONAL_MARKER.test(text) },
  ];
}
