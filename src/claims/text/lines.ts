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

/** The lines since the author's last own break, as one. Judging by this, and not by the last line, keeps wrapping out of it. */
interface Run {
  text: string;
  cased: string;
  words: number;
}

/** Lines that stand apart with no mark between them are short. */
const LONGEST_UNMARKED = 10;

function opensEntry(run: Run, next: Phrase): boolean {
  if (NUMBERED.test(next.text)) return NUMBERED.test(run.text) || /[.:]$/.test(run.text);
  const isTicked = TICK.test(next.text) && next.text.length > 1 && /^[✓✗⚠○]|[.:]$/.test(run.text);
  return isTicked || MARKER.test(next.text) || /^\|.*\|$/.test(run.text);
}

/** Wrapping only moves a word to the next line where it did not fit on this one. */
function hadRoom(line: Line, next: Line, widest: number): boolean {
  const [word = ""] = /^(?:`[^`]*`|\[[^\]]*\]|\S)+/.exec(next.written) ?? [];
  return line.written.length + word.length + SLACK < widest;
}

/** "Commit: abc1234" and "Branch: main" on two lines. */
function opensField(run: Run, next: Phrase): boolean {
  if (!LABEL.test(next.cased)) return false;
  const isCapital = /^[A-Z]/.test(next.cased);
  return LABEL.test(run.cased) ? isCapital || run.words <= 4 : isCapital && ANCHOR.test(run.text.slice(-1));
}

/** The line ends in a way that says by itself whether more follows. */
function needsNoBreak(line: Phrase): boolean {
  const last = line.anchorAt(line.text.length - 1);
  const end = last?.type === "quote" && /[.!?]$/.test(last.text) ? last.text : line.text;
  return /[,;:(&+—→/=|.!?。-]$|^[•✓✗⚠○]$/.test(end) || OPEN_END.has(line.words.at(-1));
}

/** Whether the break between two lines is the author's own. Wrapping a text must add no such break. */
function isOwnBreak(run: Run, previous: Line, own: Line, widest: number): boolean {
  const [line, next] = [previous.phrase, own.phrase];
  if (own.before?.isHardBreak || opensEntry(run, next)) return true;
  if (needsNoBreak(line)) return false;
  const isTitle = /^[A-Z]/.test(next.cased) && /^\*\*[^*]+\*\*$/.test(previous.written);
  const areListed = /^[ⓟⓒ]$/.test(line.text.slice(-1)) && line.text.at(-1) === next.text[0];
  if (isTitle || areListed || OPENS_STATEMENT.test(next.cased) || opensField(run, next)) return true;
  return !/^[a-z(]/.test(next.cased) && run.words <= LONGEST_UNMARKED && hadRoom(previous, own, widest);
}

/** Only the two ends of a run matter, so a long one is kept short. */
function extended(run: Run | undefined, { text, cased, words }: Phrase): Run {
  if (!run) return { text, cased, words: words.length };
  return {
    text: `${run.text.slice(0, 60)} ${text}`,
    cased: `${run.cased.slice(0, 60)} ${cased}`,
    words: run.words + words.length,
  };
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
  let run: Run | undefined;
  const isOwn = lines.map((line, index) => {
    const previous = lines[index - 1];
    const isApart =
      !run || !previous || isOwnBreak(run, previous, { ...line, written: writtenAt(line.phrase.span.start) }, widest);
    run = extended(isApart ? undefined : run, line.phrase);
    return isApart;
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
