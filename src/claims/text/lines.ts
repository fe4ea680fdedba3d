import { type Glyph, Phrase } from "./phrase.js";
import { terms } from "./words.js";

/** A line that ends in one of these can't be complete. */
const OPEN_END =
  terms(`and/or/but/the/a/an/to/in/of/for/with/on/by/from/at/as/that/is/are/was/were/all/no/not/i/via/into,
  under/against/both/full/new/ran/run/using/than/its/this/have/has`);
/** With a capital letter, these begin a statement. */
const OPENS_STATEMENT =
  /^(?:All|No|The|This|It|We|Also|Note|Tests?|Lint|Build|Types?|Typecheck|Commit|Branch|Working|Ran|Not|[A-Z][a-z]{2,}ed)(?![\w-])/;
const MARKER = /^(?:[•|]|::git-|\d+[.)] )/;
const TICK = /^[✓✗⚠○]/;
const LABEL = /^[^\s.,;:(]+(?: [^\s.,;:(]+){0,2}:(?: |$)/;
const ANCHOR = /[ⓐ-ⓩ]/;

/** Whether the break between two lines is the author's own. Wrapping a text must add no such break. */
function isOwnBreak(line: Phrase, next: Phrase, widest: number): boolean {
  const [last = "", first = ""] = [line.cased.at(-1), next.cased[0]];
  if (
    MARKER.test(next.cased) ||
    last === "|" ||
    (TICK.test(first) && (TICK.test(line.cased) || /[.:]/.test(last)) && next.cased.length > 1)
  )
    return true;
  if (/[,;:(&+—→/=.!?。-]/.test(last) || OPEN_END.has(line.words.at(-1))) return false;
  const isCapital = first !== first.toLowerCase();
  if (OPENS_STATEMENT.test(next.cased) || (ANCHOR.test(last) && ANCHOR.test(first) && last !== "ⓗ")) return true;
  // Wrapping only moves a word to the next line where it did not fit on this one.
  const nextWord = next.slice(0, `${next.text} `.indexOf(" ")).span;
  const hadRoom = line.span.end - line.span.start + nextWord.end - nextWord.start + 8 < widest;
  if (LABEL.test(next.cased) && (LABEL.test(line.cased) || (isCapital && hadRoom)))
    return isCapital || hadRoom || line.words.length <= 4;
  return hadRoom && !/[a-z(]/.test(first);
}

function linesOf(paragraph: Phrase): { line: Phrase; before: Glyph | undefined }[] {
  return [...paragraph.text.matchAll(/[^\n]+/g)]
    .map(({ 0: text, index }) => ({
      line: paragraph.slice(index, index + text.length),
      before: paragraph.glyphs[index - 1],
    }))
    .filter(({ line }) => line.text !== "");
}

/** The line breaks of a paragraph that only wrap its text. */
export function wrappingBreaks(paragraph: Phrase): Set<Glyph> {
  const lines = linesOf(paragraph);
  const widths = lines.map(({ line }) => (line.text.includes(" ") ? line.span.end - line.span.start : 0));
  const widest = widths.reduce((most, width) => Math.max(most, width), 0);
  const isOwn = lines.map(({ line, before }, index) => {
    const previous = lines[index - 1]?.line;
    return !previous || before?.isHardBreak === true || isOwnBreak(previous, line, widest);
  });
  // A line that ends in a colon heads the lines beneath it, where those stand apart from each other.
  const headsList = (index: number): boolean =>
    lines[index - 1]?.line.text.endsWith(":") === true && isOwn[index + 1] === true;
  return new Set(lines.flatMap(({ before }, index) => (before && !isOwn[index] && !headsList(index) ? [before] : [])));
}

export function splitLines(paragraph: Phrase): Phrase[] {
  return linesOf(paragraph).map(({ line }) => line);
}

/** Words that are not written in the summary, placed at `offset`. */
export function unwritten(text: string, offset: number): Phrase {
  return new Phrase([...text].map((char) => ({ char, start: offset, end: offset })));
}

export function joinPhrases(phrases: Phrase[], separator: string): Phrase {
  return new Phrase(
    phrases.flatMap((phrase, index) => [
      ...unwritten(index === 0 ? "" : separator, phrase.span.start).glyphs,
      ...phrase.glyphs,
    ]),
  );
}
