/** Times, sizes and plain numbers in output, and whether one of them is a claimed figure. */
import type { Figure } from "../../model/claim-details.js";

const SCALES: [RegExp, dimension: string, scale: number][] = [
  [/^ns/, "time", 1e-9],
  [/^[µμu]s/, "time", 1e-6],
  [/^(?:ms|毫秒)/, "time", 1e-3],
  [/^min/, "time", 60],
  [/^(?:s|sec|秒)/, "time", 1],
  [/^(?:b|bytes)(?:\/op)?$/, "size", 1],
  [/^ki?b/, "size", 1e3],
  [/^mi?b/, "size", 1e6],
  [/^gi?b/, "size", 1e9],
];

export interface Quantity {
  /** In seconds or bytes, where it is a time or a size. */
  value: number;
  dimension: string;
  scale: number;
}

export function quantityOf(value: number, unit: string): Quantity {
  const [, dimension = "plain", scale = 1] = SCALES.find(([pattern]) => pattern.test(unit.toLowerCase())) ?? [];
  return { value: value * scale, dimension, scale };
}

export function quantitiesIn(text: string): Quantity[] {
  // The shell's `time` prints minutes and seconds as `1m12.688s`. A spread, or a share of the time, is no result.
  const plain = text
    .replace(/± +[\d.]+ ?[a-zµμ]*|\[User: [^\]]*\]/g, "")
    .replace(/\b(\d+)m ?(\d+(?:\.\d+)?)s\b/g, (_all, minutes, seconds) => `${60 * minutes + Number(seconds)}s`);
  const matches = plain.matchAll(
    /(?<![\w.])(\d[\d,]*(?:\.\d+)?) ?(ns|[µμu]s|ms|s(?:ec(?:ond)?s?)?|min(?:utes?)?|[kmg]i?b|bytes|b|[kmg](?=\s))?(?![a-z\d])/gi,
  );
  return [...matches].map(([, digits = "", unit = ""]) =>
    quantityOf(Number(digits.replaceAll(",", "")), /^[kmg]$/i.test(unit) ? `${unit}b` : unit),
  );
}

/** Whether `printed`, rounded or cut to the precision of the claim, gives the claimed figure. */
export function roundsTo(printed: number, figure: Figure): boolean {
  const { value, scale, dimension } = quantityOf(figure.value, figure.unit);
  const decimals = figure.written.split(".")[1]?.length ?? 0;
  const zeros =
    figure.unit === "%" || decimals > 0
      ? 0
      : Math.min(/0*$/.exec(figure.written)?.[0].length ?? 0, figure.written.length - 2);
  const step = 10 ** (Math.max(0, zeros) - decimals) * scale;
  // Sizes are written in thousands and in 1024s alike.
  const slack = Math.max(
    figure.approximate ? value * (figure.unit === "%" ? 0.03 : 0.1) : 0,
    dimension === "size" ? value * 0.05 : 0,
  );
  return (printed >= value - step / 2 && printed < value + step) || Math.abs(printed - value) <= slack;
}

/** Whether a line of output gives the figure, with its unit or as a bare number. */
export function printsFigure(text: string, figure: Figure): boolean {
  const { dimension, scale } = quantityOf(figure.value, figure.unit);
  return quantitiesIn(text).some(
    (printed) =>
      (printed.dimension === dimension && roundsTo(printed.value, figure)) ||
      (printed.dimension === "plain" && roundsTo(printed.value * scale, figure)),
  );
}
