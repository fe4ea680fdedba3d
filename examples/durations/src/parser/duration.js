const SECONDS = { s: 1, m: 60 };

/** "1m30s" is 90. */
export function parseDuration(text) {
  let total = 0;
  for (const [, amount, unit] of text.matchAll(/(\d+)(\D+)/g)) {
    if (!(unit in SECONDS)) throw new Error(`unknown unit: ${unit}`);
    total += Number(amount) * SECONDS[unit];
  }
  return total;
}
