import { InputError } from "./input-error.js";
import { REASONS } from "./model/catalogue.js";
import { FINDINGS } from "./model/findings.js";
import { GLOSSARY } from "./model/glossary.js";
import { HANDOFF_FINDINGS } from "./model/handoff-findings.js";
import { nearest } from "./text/nearest.js";

interface Entry {
  words: string[];
  sort: string;
  meaning: string;
  settle?: string;
}

const ENTRIES: Entry[] = [
  ...GLOSSARY,
  ...Object.entries(REASONS).map(([code, { outcome, ...own }]) => ({
    words: [code],
    sort: `reason, ${outcome}`,
    ...own,
  })),
  ...Object.entries({ ...FINDINGS, ...HANDOFF_FINDINGS }).map(([code, { severity, ...own }]) => ({
    words: [code],
    sort: `finding, ${severity}`,
    ...own,
  })),
];

/** A word may be copied from a report with its brackets or its mark, and spelt with spaces or hyphens. */
function keyOf(word: string): string {
  return (word.toLowerCase().match(/[a-z\d]+/g) ?? [word.trim()]).join("_");
}

function written({ words: [word], sort, meaning, settle }: Entry): string {
  return `${word} (${sort})\n  ${meaning}\n${settle ? `  What to do: ${settle}\n` : ""}`;
}

function entriesFor(word: string): Entry[] {
  const wanted = keyOf(word);
  return ENTRIES.filter(
    ({ words, sort }) => words.some((own) => keyOf(own) === wanted) || sort === `reason, ${wanted}`,
  );
}

/** What a word or code in a report means. A status comes with all of its reasons. With no word, the list of them all. */
export function explanation(word: string | undefined): string {
  if (word === undefined)
    return ENTRIES.map(({ words: [first = ""], sort }) => `${first.padEnd(26)}${sort}\n`).join("");
  const entries = entriesFor(word);
  if (entries.length > 0) return entries.map(written).join("\n");
  // Words that are not one term, as "not checked" is, are explained one by one.
  const each = word.trim().split(/\s+/);
  if (each.length > 1) return each.map(explanation).join("\n");
  const known = ENTRIES.flatMap(({ words }) => words).filter((own) => own.length > 2);
  const fix = `the closest is "${nearest(word, known)}", and \`claim-audit explain\` lists them all`;
  throw new InputError(word, "claim-audit does not use this word", fix);
}
