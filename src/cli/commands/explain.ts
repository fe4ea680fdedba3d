import type { Command } from "commander";
import { HANDOFF_FINDINGS } from "../../handoff/catalogue.js";
import { InputError } from "../../input-error.js";
import { FINDINGS, REASONS } from "../../model/catalogue.js";

const ENTRIES = [
  ...Object.entries(REASONS).map(([code, { outcome, ...words }]) => ({ code, sort: `reason, ${outcome}`, ...words })),
  ...Object.entries({ ...FINDINGS, ...HANDOFF_FINDINGS }).map(([code, { severity, ...words }]) => ({
    code,
    sort: `finding, ${severity}`,
    ...words,
  })),
];

function explanation(code: string | undefined): string {
  if (code === undefined) return ENTRIES.map((entry) => `${entry.code.padEnd(26)}${entry.sort}\n`).join("");
  const wanted = code.toLowerCase().replaceAll("-", "_");
  const entries = ENTRIES.filter((entry) => entry.code === wanted || entry.sort === `reason, ${wanted}`);
  if (entries.length === 0)
    throw new InputError(code, "it is no reason, status or finding", "`claim-audit explain` lists them");
  return entries
    .map((entry) => `${entry.code} (${entry.sort})\n  ${entry.meaning}\n  To settle it: ${entry.settle}\n`)
    .join("\n");
}

export function addExplain(program: Command): void {
  program
    .command("explain")
    .summary("say what a reason or finding means")
    .description("Say what a reason or finding means, and how to settle it. With no code, list them all.")
    .argument("[code]", "a reason, a finding, or a status for all of its reasons")
    .addHelpText("after", "\nExamples:\n  claim-audit explain stale_run\n  claim-audit explain partial")
    .action((code: string | undefined) => {
      process.stdout.write(explanation(code));
    });
}
