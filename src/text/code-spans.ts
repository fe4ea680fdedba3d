export interface Piece {
  text: string;
  code: boolean;
}

/** Splits a line at its `code spans`. As in Markdown, a run of backticks is closed by the next run of its length. */
export function splitCodeSpans(line: string): Piece[] {
  const parts = line.split(/(`+)/);
  const closers = new Map<number, number>();
  const nextRun = new Map<string, number>();
  for (let index = parts.length - 2; index > 0; index -= 2) {
    const run = parts[index] ?? "";
    const closer = nextRun.get(run);
    if (closer !== undefined) closers.set(index, closer);
    nextRun.set(run, index);
  }

  const pieces: Piece[] = [];
  let prose = "";
  for (let index = 0; index < parts.length; index++) {
    const closer = closers.get(index);
    if (closer === undefined) {
      prose += parts[index];
      continue;
    }
    const code = parts.slice(index + 1, closer).join("");
    pieces.push({ text: prose, code: false }, { text: code.trim() || code, code: true });
    prose = "";
    index = closer;
  }
  return [...pieces, { text: prose, code: false }].filter((piece) => piece.text !== "");
}

/** A run of at least `shortest` backticks that `text` does not hold. */
export function backticksAround(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(shortest, longest + 1));
}

export function codeSpan(text: string): string {
  const ticks = backticksAround(text, 1);
  const padding = text.includes("`") ? " " : "";
  return text === "" ? "" : `${ticks}${padding}${text}${padding}${ticks}`;
}
