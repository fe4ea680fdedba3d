import { backticksAround, codeSpan, type Piece, splitCodeSpans } from "./code-spans.js";
import { oneLine, visible } from "./inert.js";

/** Stands for a pipe until it is known whether the line is a table row. `visible` leaves no NUL in any text. */
const PIPE = "\0";

/**
 * What GitHub or GitLab makes live after parsing, where no backslash helps and only a code span does:
 * mentions, addresses, references, commit hashes, emoji, maths and quick actions.
 */
const LIVE = /@|[#!&%~$][\w"]|:\/\/|www\.|\bGH-\d|\b(?=[a-f]{0,39}\d)[\da-f]{7,40}\b|:[\w+-]+:|\$|^\//i;

function quoteLiveWords(prose: string): Piece[] {
  return prose.split(/( )/).flatMap((word) => {
    if (!LIVE.test(word)) return { text: word, code: false };
    const start = /^[(“"']*/.exec(word)?.[0].length ?? 0;
    let end = word.length;
    while (end > start && `.,;?)”"'`.includes(word.charAt(end - 1))) end--;
    return [
      { text: word.slice(0, start), code: false },
      { text: word.slice(start, end), code: true },
      { text: word.slice(end), code: false },
    ];
  });
}

/** Two code spans that touch would read as one with a longer fence. */
function joinNeighbours(pieces: Piece[]): Piece[] {
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    if (last?.code === piece.code) last.text += piece.text;
    else if (piece.text !== "") joined.push({ ...piece });
  }
  return joined;
}

function escapeProse(prose: string): string {
  return prose.replace(/[\\`*[\]<>~&]|(?<![a-z\d])_|_(?![a-z\d])/gi, "\\$&").replaceAll("|", "&#124;");
}

/** Parsers differ on a pipe after a backslash in a table, so that one is written outside the span. */
function escapeCode(code: string): string {
  return code
    .split(/(?<=\\)\|/)
    .map((part) => codeSpan(part.replaceAll("|", PIPE)))
    .join("&#124;");
}

/** One line of Markdown that shows `text` and its code spans, and does nothing else. Finish with `settlePipes`. */
export function markdownText(text: string): string {
  const pieces = splitCodeSpans(oneLine(text)).flatMap((piece) => (piece.code ? piece : quoteLiveWords(piece.text)));
  return joinNeighbours(pieces)
    .map((piece) => (piece.code ? escapeCode(piece.text) : escapeProse(piece.text)))
    .join("")
    .replace(/^[#+=:-]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

export function markdownCode(text: string): string {
  return escapeCode(oneLine(text));
}

export function markdownFence(text: string, language: string): string {
  const fence = backticksAround(text, 3);
  return `${fence}${language}\n${visible(text)}\n${fence}`;
}

/** A pipe in a code span must be escaped in a table row, and must not be anywhere else. */
export function settlePipes(document: string): string {
  return document
    .split("\n")
    .map((line) => line.replaceAll(PIPE, /^[\s>]*\|/.test(line) ? "\\|" : "|"))
    .join("\n");
}
