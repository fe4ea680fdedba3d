import stringWidth from "string-width";

const NARROW = /^[ -~·“”‘’…→–—✓✗◐○]*$/;
let graphemes: Intl.Segmenter | undefined;

function characters(text: string): string[] {
  if (NARROW.test(text)) return [...text];
  graphemes ??= new Intl.Segmenter();
  // The segmenter takes quadratic time on a long string.
  return (text.match(/.{1,500}/gsu) ?? []).flatMap((part) =>
    Array.from(graphemes?.segment(part) ?? [], ({ segment }) => segment),
  );
}

function columns(text: string): number {
  return NARROW.test(text) ? text.length : stringWidth(text);
}

/** A word that no line can hold breaks after a slash, else between characters. */
function breakable(word: string, width: number): string[] {
  if (columns(word) <= width) return [word];
  return word.split(/(?<=\/)/).flatMap((part) => (columns(part) <= width ? part : characters(part)));
}

/** Breaks one line of text into lines of at most `width` terminal columns. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  let line = "";
  let used = 0;
  for (const part of text.split(/( )/).flatMap((word) => breakable(word, width))) {
    const needed = columns(part);
    if (used > 0 && used + needed > width) {
      lines.push(line.trimEnd());
      line = "";
      used = 0;
      if (part === " ") continue;
    }
    line += part;
    used += needed;
  }
  return line === "" ? lines : [...lines, line];
}
