function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (const [at, letter] of [...a].entries()) {
    const next = [at + 1];
    for (const [index, other] of [...b].entries()) {
      const [diagonal = 0, above = 0] = row.slice(index, index + 2);
      next.push(Math.min(above + 1, (next[index] ?? 0) + 1, diagonal + (letter === other ? 0 : 1)));
    }
    row = next;
  }
  return row.at(-1) ?? 0;
}

/** The name that a mistyped word most likely means. */
export function nearest(word: string, names: string[]): string | undefined {
  const typed = word.slice(0, 60).toLowerCase();
  const distance = (name: string): number =>
    editDistance(typed, name) - (name.includes(typed) || typed.includes(name) ? name.length : 0);
  return names.toSorted((a, b) => distance(a) - distance(b))[0];
}
