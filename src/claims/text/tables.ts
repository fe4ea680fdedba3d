import type { Table } from "mdast";
import { checkOfCommand } from "../../model/check-tools.js";
import { CHECK_NOUNS } from "../english/checks.js";
import { ASIDE_COLUMN } from "../english/labels.js";
import { type Context, under } from "./context.js";
import { readInline, type Source } from "./inline.js";
import { joinPhrases, unwritten } from "./lines.js";
import type { Passage } from "./passages.js";
import type { Phrase } from "./phrase.js";

const RESULT = /^(?:[✓✗] ?)?(?:[✓✗]|pass(?:ed|es|ing)?|fail(?:ed|s|ing)?|ok|clean|green|skipped|not run)(?: \(\d+\))?$/;

/** The check that a column is about, as a word that names it. */
function checkOfColumn({ text, words }: Phrase, command: string | undefined): string | undefined {
  if (text === "ⓒ") return checkOfCommand(command ?? "")?.kind;
  return words.length <= 2 && CHECK_NOUNS.some(({ names }) => names.closes(words)) ? text : undefined;
}

/** A figure under "Passed" reads as "12 passed", a tick under "Lint" as "lint ✓", and a number under "PR" as "PR #12". */
function withTitle(cell: Phrase, header: Phrase | undefined): Phrase {
  const { start, end } = cell.span;
  const title = header?.text ?? "";
  const check = header && RESULT.test(cell.text) && checkOfColumn(header, header.anchorAt(0)?.text);
  if (check) return joinPhrases([unwritten(check, start), cell], " ");
  if (/^\d+(?:\/\d+)?$/.test(cell.text) && /^(?:pass|fail|skip|test|error|warning)\w*$/.test(title))
    return joinPhrases([cell, unwritten(title, end)], " ");
  return /^#\d+/.test(cell.text) && /^(?:prs?|pull requests?)$/.test(title)
    ? joinPhrases([unwritten("PR", start), cell], " ")
    : cell;
}

/** Each row as one passage, without the columns that tell of the past or the future. */
export function readTable(table: Table, source: Source, outer: Context): Passage[] {
  const [header = [], ...rows] = table.children.map((row) =>
    row.children.map((cell) => readInline(cell.children, source)),
  );
  const context = under(joinPhrases(header, " | "), outer, true);
  const isLeftOut = header.map(({ text, words }) => text === "#" || ASIDE_COLUMN.is(words));
  return rows.map((cells) => {
    const filled = cells.flatMap((cell, column) =>
      cell.text === "" || isLeftOut[column] ? [] : [withTitle(cell, header[column])],
    );
    return { phrase: joinPhrases(filled, " | "), role: "row", ticked: false, context };
  });
}
