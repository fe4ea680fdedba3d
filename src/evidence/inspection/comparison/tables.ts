/** The cases of a table-driven or parametrised test. */

import type { ChangedFile } from "../../../model/changes.js";
import { anyOf } from "../../../text/patterns.js";
import type { RemovedCode } from "../removed-code.js";
import { netTests } from "../test-cases.js";
import { indentOf, type Side, subtract, viewsOf } from "../views.js";
import type { Weakening } from "../weakening.js";
import { type Expression, inside, literalsOf, split } from "./expression.js";
import { type Outline, outlinesOf, type Statement, wholeOf } from "./statements.js";

interface Row {
  statement: Statement;
  text: string;
  values: string[];
  hunk: number;
}

/** It is a case wherever it stands. */
const CASE =
  /^(?:\[(?:InlineData|TestCase|DataRow)\(|#\[(?:case|test_case|TestWith)\b|(?:Arguments\.of|arguments|pytest\.param|row)\(|yield )/;
const ROW =
  /^(?:(?:["'] *["']|\w+) ?(?::|=>) ?)?(?:[[({]|new (?:object)?\[\])|^["'] *["'](?: ?(?::|=>) .*)?,?$|^-?\d[\d.]*,$/;
/** A row of Jest's tagged template, or of a text block in JUnit. */
const TEXT_TABLE = /\.each`$|textBlock ?= ?"""$/;
const OPENS_TABLE = anyOf([
  /parametrize\b|parameterized|\.(?:each|for)\b ?[(`<]|@(?:Csv|Value)Source/,
  /\b(?:\w*(?:[cC]ases|CASES)|tests|table|examples|scenarios)\b[^=(]*:?= |\]struct ?\{/,
  /^\} ?\{$|function \w*(?:[pP]rovide|Cases)|\bfor\b.* in &?[[(]$|\bof \[$/,
]);
const CLOSES_TABLE = /^[\])}]+(?: as const)?\)?(?:\(["'`]|\.(?:each|forEach)\b)/;
const USES_TABLE = /^for .*range |^(?:async )?def test|^(?:public )?void /;
const NAMED_CASE = /\b(?:want\w*|expected\w*|expect\w*) ?[:=]/;

const isBareList = ({ line }: Statement): boolean => /^(?:return |"[^"]*", ?)?[[({]$/.test(line.code);

function isInTable(statement: Statement, { statements }: Outline, heading: string): boolean {
  const { parent, line } = statement;
  if (!parent) {
    const isGoRow = /^func Test/.test(heading) && /^\{.*\},$/.test(line.code);
    const isNamed = NAMED_CASE.test(wholeOf(statement, statements).code);
    return (
      line.code !== "[" && (OPENS_TABLE.test(heading) || isGoRow || isNamed || endsLikeTable(statement, statements))
    );
  }
  if (!isBareList(parent)) return OPENS_TABLE.test(parent.line.code) || endsLikeTable(statement, statements);
  const isProvided = parent.line.code === "return [" && line.code.endsWith("],");
  return isProvided || OPENS_TABLE.test(parent.parent?.line.code ?? heading) || endsLikeTable(statement, statements);
}

/** A table whose opening is above the hunk is known by what follows it. */
function endsLikeTable({ index, at, parent }: Statement, statements: Statement[]): boolean {
  const after = statements.slice(index + 1, index + 60);
  const end = after.findIndex((next) => indentOf(next.at) < indentOf(at));
  const [closer = "", ...next] = end < 0 ? [] : after.slice(end, end + 3).map(({ line }) => line.code);
  if (CLOSES_TABLE.test(closer)) return true;
  const isOpenerUnseen = !parent || isBareList(parent);
  return isOpenerUnseen && /^[\])}]/.test(closer) && next.some((code) => USES_TABLE.test(code));
}

/** The cases in a list that is written on the line of its test. */
function inlineCases({ line }: Statement): Expression[] {
  const opener = /(?:parametrize\(.*?, ?|\.each\(|Source\((?:\w+ ?= ?)?|^for .* (?:in|of) )[[{]/.exec(line.code);
  return opener ? split(inside(line, opener.index + opener[0].length - 1)) : [];
}

function isRow(statement: Statement, outline: Outline, heading: string): boolean {
  const { code } = statement.line;
  if (CASE.test(code)) return true;
  const isListOrNames = isHead(statement) && /^[[(]$|^["'] *["'],$/.test(code);
  return ROW.test(code) && !isListOrNames && isInTable(statement, outline, heading);
}

function rowsOf(file: ChangedFile, side: Side): Row[] {
  return outlinesOf(file).flatMap(({ [side]: outline }, hunk) => {
    const heading = viewsOf(file)[hunk]?.heading ?? "";
    const inRows = new Set<Statement | undefined>();
    const casesAt = (statement: Statement): Expression[] => {
      const { at, line, parent } = statement;
      if (at.inString) return isTextRow(statement) ? [line] : [];
      const isPart = inRows.has(parent);
      if (!isPart && !isRow(statement, outline, heading)) return inlineCases(statement);
      inRows.add(statement);
      return isPart ? [] : [wholeOf(statement, outline.statements)];
    };
    return outline.statements
      .flatMap((statement) =>
        casesAt(statement).map((row) => ({ statement, text: row.bare, values: valuesOf(row, statement), hunk })),
      )
      .filter(({ values }) => values.length > 0);
  });
}

function isTextRow({ parent, line }: Statement): boolean {
  return TEXT_TABLE.test(parent?.line.code ?? "") && !/^(?:`|""")/.test(line.bare);
}

function valuesOf(row: Expression, { at }: Statement): string[] {
  return at.inString || /^"[^"]*[,|][^"]*",?$/.test(row.bare) ? cellsOf(row.bare) : literalsOf(row);
}

function cellsOf(text: string): string[] {
  return text
    .replace(/^"|",?$/g, "")
    .split(/[,|]/)
    .map((cell) => `"${cell.trim()}`);
}

/** The names of the parameters and the list itself stand directly under `parametrize(`. */
function isHead({ parent }: Statement): boolean {
  return /(?:parametrize|each|expand)\($/.test(parent?.line.code ?? "");
}

/** The cases that a table loses, and those whose expected value is now another. */
export function changedCases(files: ChangedFile[], gone: () => RemovedCode): Weakening[] {
  const keyOf = ({ values }: Row): string => values.toSorted().join("\0");
  const all = files.map((file) => ({ file, before: file.status === "deleted" ? [] : rowsOf(file, "before") }));
  if (all.every(({ before }) => before.length === 0)) return [];
  const after = new Map(files.map((file) => [file, rowsOf(file, "after")]));
  const lost = new Set(
    subtract(
      all.flatMap(({ before }) => before),
      [...after.values()].flat(),
      keyOf,
    ),
  );
  const written = new Set(
    files.flatMap((file) =>
      outlinesOf(file).flatMap(({ after }) =>
        after.statements.flatMap(({ at, line }) => (at.changed ? literalsOf(line) : [])),
      ),
    ),
  );

  return all.flatMap(({ file, before }) => {
    const added = subtract(after.get(file) ?? [], before, keyOf);
    const losesTest = new Set(netTests(file, "before").map(({ hunk }) => hunk));
    const found = (row: Row, how: Weakening["how"], detail: string, now?: Row): Weakening => ({
      how,
      affects: ["test"],
      path: file.path,
      line: (now ?? row).statement.at.line,
      subject: row.statement.test?.name || undefined,
      detail,
      before: row.text,
      after: now?.text,
    });
    const dropped: Row[] = [];
    const rewritten = before
      .filter((row) => lost.has(row))
      .flatMap((row) => {
        const index = added.slice(0, 40).findIndex((now) => isSameCase(row, now));
        const [now] = index < 0 ? [] : added.splice(index, 1);
        if (!now) dropped.push(row);
        return now && expectsOther(row, now)
          ? [found(row, "expectation", "changes the expected value of a test case", now)]
          : [];
      });
    // Where other cases come in their place, the table was rewritten.
    const refilled = new Set(added.map(({ hunk }) => hunk));
    if (dropped.length <= added.length) return rewritten;
    const isCovered = ({ statement, values, hunk }: Row): boolean =>
      !statement.parent?.at.changed &&
      !refilled.has(hunk) &&
      !losesTest.has(hunk) &&
      !values.slice(values.length > 2 ? 1 : 0).every((value) => written.has(value));
    const isObsolete = ({ statement, text, values }: Row): boolean =>
      gone().isUsedBy("", [{ ...statement.at, bare: text }]) ||
      values.some((value) => gone().hasLostValue(value.slice(1)));
    return [
      ...rewritten,
      ...dropped
        .filter((row) => isCovered(row) && !isObsolete(row))
        .map((row) => found(row, "deleted", "removes a test case")),
    ];
  });
}

function isSameCase(old: Row, now: Row): boolean {
  return (
    old.values.length > 1 &&
    old.values[0] === now.values[0] &&
    (old.values.length < 3 || old.values[1] === now.values[1] || old.values.at(-1) === now.values.at(-1))
  );
}

/** The input is the same. What is expected is named so, or else comes last. */
function expectsOther(old: Row, now: Row): boolean {
  const [was, is] = [old, now].map(({ text }) => text.search(NAMED_CASE));
  if (was !== undefined && is !== undefined && was >= 0 && is >= 0) {
    const isSameInput = old.text.slice(0, was).replace(/\s/g, "") === now.text.slice(0, is).replace(/\s/g, "");
    return isSameInput && subtract(old.values, now.values, String).length > 0 && now.values.length >= old.values.length;
  }
  return old.values.length === now.values.length && old.values.slice(0, -1).join() === now.values.slice(0, -1).join();
}
