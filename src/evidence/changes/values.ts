/** What the changed lines of a file show of a number. */
import type { ChangedFile } from "../../model/changes.js";
import type { ValueMention } from "../../model/claim-details.js";
import { isChanged, linesOf, sidesOf } from "./files.js";
import { stemsIn } from "./words.js";

/** The numbers in some code, and the products that it spells out, such as `5 * 60 * 1000`. */
function numbersIn(text: string): number[] {
  return (text.match(/(?<![\d.])\d[\d_]*(?:\.\d+)?(?: ?\* ?\d[\d_]*){0,5}/g) ?? []).flatMap((written) => {
    const factors = written.split("*").map((factor) => Number(factor.replace(/[_ ]/g, "")));
    return [...factors, factors.reduce((product, factor) => product * factor)];
  });
}

export function showsValue(file: ChangedFile, { forms, side }: ValueMention): boolean {
  return numbersIn(sidesOf(file)[side]).some((number) => forms.some((form) => Math.abs(form - number) < 1e-9));
}

const mentions = (text: string, subject: string[]): boolean => stemsIn(text).some((word) => subject.includes(word));

/** The subject has a number of its own beside the change, and no changed line names it. `subject` is its stems. */
export function keepsItsValue(file: ChangedFile, subject: string[]): boolean {
  const lines = linesOf(file).filter(({ text }) => mentions(text, subject));
  return lines.length > 0 && lines.every((line) => !isChanged(line) && /[:=] ?\W{0,3}\d[\d._]*\W*$/.test(line.text));
}

/** The old and the new number of each line about the subject in which nothing else changed. */
export function changedValues(file: ChangedFile, subject: string[]): [from: number, to: number][] {
  const valuesOf = (side: string): Map<string, number | undefined> => {
    const lines = side.split("\n").filter((text) => mentions(text, subject) && new Set(numbersIn(text)).size === 1);
    return new Map(lines.map((text) => [text.replace(/\d[\d_.]*/, ""), numbersIn(text)[0]]));
  };
  const after = valuesOf(sidesOf(file).added);
  return [...valuesOf(sidesOf(file).removed)].flatMap(([rest, from]) => {
    const to = after.get(rest);
    return from === undefined || to === undefined ? [] : [[from, to] as [number, number]];
  });
}
