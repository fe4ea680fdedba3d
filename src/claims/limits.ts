import { InputError } from "../input-error.js";

/** Each is far above any real summary, and low enough that a log given by mistake is refused at once. */
const LONGEST_SUMMARY = 500_000;
const LONGEST_LINE = 10_000;
const DEEPEST_NESTING = 30;

const OPENING_MARKS = /^(?:[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])(?=[ \t])))+/;
const OWN_REPORT = /^\s*\{\s*"version": ?\d+,\s*"(?:summary|note)": ?\{/;
const NOT_A_SUMMARY = "give a transcript with --transcript and a log with --log";

/** Refuses what is no summary, or would take the Markdown parser time out of all proportion. */
export function checkSummary(text: string, source: string): void {
  if (text.trim() === "") throw new InputError(source, "the summary is empty", "give the text that says what was done");
  if (OWN_REPORT.test(text))
    throw new InputError(
      source,
      "it is a JSON report of claim-audit's, not a summary or a note",
      "give the author's own text, or a delivery note (--format markdown)",
    );
  if (text.length > LONGEST_SUMMARY)
    throw new InputError(source, `the summary is over ${LONGEST_SUMMARY} characters long`, NOT_A_SUMMARY);
  for (const [index, line] of text.split("\n").entries()) {
    if (line.length > LONGEST_LINE)
      throw new InputError(
        source,
        `line ${index + 1} is over ${LONGEST_LINE} characters long`,
        "break it, or leave it out",
      );
    const marks = OPENING_MARKS.exec(line)?.[0] ?? "";
    const depth = (marks.match(/[>*+.)-]/g)?.length ?? 0) + Math.max(0, marks.search(/\S/)) / 4;
    // A rule such as `- - - -` nests nothing.
    if (depth > DEEPEST_NESTING && !/^[\s*-]*$/.test(line))
      throw new InputError(
        source,
        `line ${index + 1} is nested over ${DEEPEST_NESTING} deep`,
        "flatten the list or quotation",
      );
  }
}
