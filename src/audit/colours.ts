/** A summary that was captured from a terminal is read without its colour codes, but is reported as it was given. */
import type { Excerpt } from "../model/claim.js";
import type { Report } from "../model/report.js";
import { COLOUR_CODE } from "../text/plain.js";

/** Puts the colour codes of `given` back into a report on the text without them, and moves every span to match. */
export function withColoursOf(given: string, report: Report): Report {
  const plain = report.summary.text;
  if (plain.length === given.length) return report;
  // The report's own text is used, since its secrets are masked. Masking keeps lengths, so `text` stays in step with `given`.
  let text = "";
  const places: number[] = [];
  const copy = (length: number): void => {
    const start = places.length;
    for (let offset = 0; offset < length; offset += 1) places.push(text.length + offset);
    text += plain.slice(start, start + length);
  };
  for (const { 0: code, index } of given.matchAll(COLOUR_CODE)) {
    copy(index - text.length);
    text += code;
  }
  copy(given.length - text.length);
  const moved = <Item extends Excerpt>(item: Item): Item => {
    const start = places[item.span.start] ?? text.length;
    const end = Math.max(start, (places[item.span.end - 1] ?? -1) + 1);
    // A stated claim that is not in the summary has an empty span, and keeps its own text.
    return { ...item, span: { start, end }, text: text.slice(start, end) || item.text };
  };
  return {
    ...report,
    summary: { ...report.summary, text },
    claims: report.claims.map(moved),
    not_checked: report.not_checked?.map(moved),
    open_items: report.open_items?.map(moved),
  };
}
