import { HANDOFF_FINDINGS } from "./handoff/catalogue.js";
import { InputError } from "./input-error.js";
import { FINDINGS, REASONS } from "./model/catalogue.js";

const ENTRIES = [
  ...Object.entries(REASONS).map(([code, { outcome, ...words }]) => ({ code, sort: `reason, ${outcome}`, ...words })),
  ...Object.entries({ ...FINDINGS, ...HANDOFF_FINDINGS }).map(([code, { severity, ...words }]) => ({
    code,
    sort: `finding, ${severity}`,
    ...words,
  })),
];

/** What a reason, status or finding means. With no code, the list of them all. */
export function explanation(code: string | undefined): string {
  if (code === undefined) return ENTRIES.map((entry) => `${entry.code.padEnd(26)}${entry.sort}\n`).join("");
  const wanted = code.toLowerCase().replaceAll("-", "_");
  const entries = ENTRIES.filter((entry) => entry.code === wanted || entry.sort === `reason, ${wanted}`);
  if (entries.length === 0)
    throw new InputError(code, "it is no reason, status or finding", "`claim-audit explain` lists them");
  return entries
    .map((entry) => `${entry.code} (${entry.sort})\n  ${entry.meaning}\n  To settle it: ${entry.settle}\n`)
    .join("\n");
}
