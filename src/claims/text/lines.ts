import { Phrase } from "./phrase.js";

const WRAP_WIDTH = 56;
const OPEN_END = /(?:[,(&+—-]|\b(?:and|or|but|the|an?|to|in|of|for|with|on|by|from|that|is|are|was|all|no|not|I))$/;
const OWN_LINE = /^(?:[•✓✗⚠○|]|\d+[.)] |[\p{L}ⓟⓒⓢ][\p{L} -]{0,24}:(?: |$))/u;

function continues(line: Phrase, next: Phrase): boolean {
  if (/[.!?:。|]$/.test(line.cased) || /^[•✓✗⚠○|]/.test(next.cased)) return false;
  if (OPEN_END.test(line.cased)) return true;
  if (OWN_LINE.test(next.cased)) return false;
  const isLong = line.span.end - line.span.start >= WRAP_WIDTH;
  return isLong || (/^[a-z(]/.test(next.cased) && /^[A-Z•]/.test(line.cased) && line.cased.split(" ").length > 4);
}

/** A paragraph's lines as their author meant them: those that were only wrapped are joined again. */
export function logicalLines(paragraph: Phrase): Phrase[] {
  const groups: Phrase[][] = [];
  for (const match of paragraph.text.matchAll(/[^\n]+/g)) {
    const line = paragraph.slice(match.index, match.index + match[0].length);
    if (line.text === "") continue;
    const previous = groups.at(-1)?.at(-1);
    if (previous && continues(previous, line)) groups.at(-1)?.push(line);
    else groups.push([line]);
  }
  return groups.map((lines) => joinPhrases(lines, " "));
}

export function joinPhrases(phrases: Phrase[], separator: string): Phrase {
  return new Phrase(
    phrases.flatMap((phrase, index) => {
      const { start } = phrase.span;
      const between = index === 0 ? [] : [...separator].map((char) => ({ char, start, end: start }));
      return [...between, ...phrase.glyphs];
    }),
  );
}
