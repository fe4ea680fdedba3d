import { type Glyph, Phrase } from "./phrase.js";
import { terms } from "./words.js";

/** A line that ends in one of these can't be complete. */
const OPEN_END =
  terms(`and/or/but/the/a/an/to/in/of/for/with/on/by/from/at/as/that/is/are/was/were/all/no/not/i/via/into,
  under/against/both/full/new/ran/run/using/than/its/this/have/has`);
/** With a capital letter, these begin a statement. */
const OPENS_STATEMENT =
  /^(?:All|No|The|This|It|We|Also|Note|Tests?|Lint|Build|Types?|Typecheck|Commit|Branch|Working|Ran|Not|[A-Z][a-z]{2,}ed)(?![\w-])/;
const MARKER = /^(?:[•|]|::git-)/;
const NUMBERED = /^\d+[.)] /;
const TICK = /^[✓✗⚠○]/;
const LABEL = /^[^\s.,;:(]+(?: [^\s.,;:(]+){0,2}:(?: |$)/;
const ANCHOR = /[ⓐ-ⓩ]/;
/** How far a wrapped line may fall short of the widest, since its indent and bullet are not counted. */
const SLACK = 10;

/** A line of a paragraph, with the break before it and the text that it is written as. */
interface Line {
  phrase: Phrase;
  before: Glyph | undefined;
  written: string;
}

function opensEntry(line: Phrase, next: Phrase): boolean {
  if (NUMBERED.test(next.text)) return NUMBERED.test(line.text) || /[.:]$/.test(line.text);
  const isTicked = TICK.test(next.text) && next.text.length > 1 && /^[✓✗⚠○]|[.:]$/.test(line.text);
  return isTicked || MARKER.test(next.text) || line.text.endsWith("|");
}

/** Wrapping only moves a word to the next line where it did not fit on this one. */
function hadRoom(line: Line, next: Line, widest: number): boolean {
  const [word = ""] = /^(?:`[^`]*`|\[[^\]]*\]|\S)+/.exec(next.written) ?? [];
  return line.written.length + word.length + SLACK < widest;
}

/** "Commit: abc1234" and "Branch: main" on two lines. */
function opensField(line: Phrase, next: Phrase): boolean {
  if (!LABEL.test(next.cased)) return false;
  const isCapital = /^[A-Z]/.test(next.cased);
  return LABEL.test(line.cased) ? isCapital || line.words.length <= 4 : isCapital && ANCHOR.test(line.text.slice(-1));
}

/** Whether the break between two lines is the author's own. Wrapping a text must add no such break. */
function isOwnBreak(previous: Line, own: Line, widest: number): boolean {
  const [line, next] = [previous.phrase, own.phrase];
  if (own.before?.isHardBreak || opensEntry(line, next)) return true;
  if (/[,;:(&+—→/=.!?。-]$|^[•✓✗⚠○]$/.test(line.text) || OPEN_END.has(line.words.at(-1))) return false;
  const isTitle = /^\*\*[^*]+\*\*$/.test(previous.written) && /^[A-Z]/.test(next.cased);
  const areListed = /^[ⓟⓒ]$/.test(line.text.slice(-1)) && line.text.at(-1) === next.text[0];
  if (isTitle || areListed || OPENS_STATEMENT.test(next.cased) || opensField(line, next)) return true;
  return !/^[a-z(]/.test(next.cased) && hadRoom(previous, own, widest);
}

function linesOf(paragraph: Phrase): Omit<Line, "written">[] {
  return [...paragraph.text.matchAll(/[^\n]+/g)]
    .map(({ 0: text, index }) => ({
      phrase: paragraph.slice(index, index + text.length),
      before: paragraph.glyphs[index - 1],
    }))
    .filter(({ phrase }) => phrase.text !== "");
}

/** The line breaks of a paragraph that only wrap its text. `writtenAt` gives the summary's line at an offset. */
export function wrappingBreaks(paragraph: Phrase, writtenAt: (offset: number) => string): Set<Glyph> {
  if (!paragraph.text.includes("\n")) return new Set();
  const lines = linesOf(paragraph).map((line) => ({ ...line, written: writtenAt(line.phrase.span.end - 1) }));
  // A line of one word, or with code or a link in it, may be too wide to wrap.
  const widest = lines.reduce(
    (most, { written }) => (/^\S+$|`|\]\(|https?:/.test(written) ? most : Math.max(most, written.length)),
    0,
  );
  const isOwn = lines.map((line, index) => {
    const previous = lines[index - 1];
    return !previous || isOwnBreak(previous, { ...line, written: writtenAt(line.phrase.span.start) }, widest);
  });
  // A line that ends in a colon heads the lines beneath it, where those stand apart from each other.
  const headsList = (index: number): boolean =>
    lines[index - 1]?.phrase.text.endsWith(":") === true &&
    isOwn[index + 1] === true &&
    LABEL.test(lines[index]?.phrase.text ?? "") === LABEL.test(lines[index + 1]?.phrase.text ?? "");
  return new Set(lines.flatMap(({ before }, index) => (before && !isOwn[index] && !headsList(index) ? [before] : [])));
}

export function splitLines(paragraph: Phrase): Phrase[] {
  return linesOf(paragraph).map(({ phrase }) => phrase);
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
