import { type Command, Option } from "commander";
import type { HandoffFormat } from "../../handoff/render.js";
import { SECTIONS } from "../../model/handoff-findings.js";
import { terminalStyle } from "../../report/formats/index.js";
import type { GateOptions } from "../../verdicts/gate.js";
import { EXIT_CODES } from "../exit-codes.js";
import { readSummary } from "../read-summary.js";
import {
  type EvidenceFlags,
  evidenceOptions,
  gateOptions,
  withEvidenceOptions,
  withGateOptions,
} from "../shared-options.js";

const HEADINGS = Object.values(SECTIONS).map(({ heading }) => heading);

const EXAMPLES = `
A note needs these sections, under these or similar headings. "None" is enough where there is nothing to list.
  ${HEADINGS.join(", ")}

Examples:
  claim-audit handoff HANDOFF.md
  claim-audit handoff note.md --artifact reports/ --format json

Exit codes: 0 it can be acted on, 1 it can't, 2 it could not be reviewed, 3 inconclusive.`;

async function handoff(
  file: string,
  flags: EvidenceFlags & GateOptions & { format: HandoffFormat; verbose?: boolean },
): Promise<void> {
  const note = await readSummary(file);
  const [{ reviewHandoff }, { renderHandoff }] = await Promise.all([
    import("../../handoff/index.js"),
    import("../../handoff/render.js"),
  ]);
  const review = await reviewHandoff({ ...evidenceOptions(flags), ...gateOptions(flags), ...note });
  process.stdout.write(renderHandoff(review, flags.format, terminalStyle(process.stdout, process.env), flags.verbose));
  process.exitCode = EXIT_CODES[review.gate.outcome];
}

export function addHandoff(program: Command): void {
  const command = program
    .command("handoff")
    .summary("review a handoff note")
    .description(
      "Say whether a handoff note can be acted on: what it lacks, what its evidence shows, and what has gone stale.",
    )
    .argument("<file>", "the note, in Markdown or plain text, or -")
    .addOption(new Option("--format <name>", "what to print").choices(["table", "markdown", "json"]).default("table"))
    .option("-v, --verbose", "also list each claim, table row and evidence file")
    .addHelpText("after", EXAMPLES)
    .action(handoff);
  withGateOptions(withEvidenceOptions(command));
}
