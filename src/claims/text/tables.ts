import type { Table } from "mdast";
import { ASIDE_COLUMN } from "../english/labels.js";
import { type Context, under } from "./context.js";
import { readInline, type Source } from "./inline.js";
import { joinPhrases, unwritten } from "./lines.js";
import type { Passage } from "./passages.js";
import type { Phrase } from "./phrase.js";

/** A figure under "Passed" reads as "12 passed", and a number under "PR" as "PR #12". */
function withTitle(cell: Phrase, title: string): Phrase {
  const { start, end } = cell.span;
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
      cell.text === "" || isLeftOut[column] ? [] : [withTitle(cell, header[column]?.text ?? "")],
    );
    return { phrase: joinPhrases(filled, " | "), role: "row", ticked: false, context };
  });
}
