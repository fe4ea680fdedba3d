/** The index of the first item after this place in the history, in a list that is oldest first. */
export function firstAfter(items: { order: number }[], order: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((items[middle]?.order ?? 0) > order) high = middle;
    else low = middle + 1;
  }
  return low;
}
