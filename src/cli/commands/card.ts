import { type Command, Option } from "commander";
import type { CardFormat } from "../../card/render.js";
import { EXIT_CODES } from "../exit-codes.js";
import { type EvidenceFlags, evidenceOptions, seconds, withEvidenceOptions } from "../shared-options.js";

interface Flags extends EvidenceFlags {
  tool?: string;
  chain?: string;
  idle: number;
  format: CardFormat;
}

const EXAMPLES = `
Examples:
  claim-audit card                                  this repository's last run
  claim-audit card --transcript rollout.jsonl --tool close_issue
  claim-audit card --log ci.log --format markdown

Exit codes: 0 nothing failed, 1 the chain breaks, 2 the card could not be made.`;

async function card(file: string | undefined, flags: Flags): Promise<void> {
  const [{ makeCard }, { renderCard }] = await Promise.all([
    import("../../card/index.js"),
    import("../../card/render.js"),
  ]);
  const { tool, chain, idle: idleSeconds, log = [] } = flags;
  const made = await makeCard({
    ...evidenceOptions(flags),
    logs: file === undefined ? log : [file, ...log],
    tool,
    chain,
    idleSeconds,
  });
  process.stdout.write(await renderCard(made, flags.format));
  process.exitCode = made.first_breakpoint === null ? EXIT_CODES.passed : EXIT_CODES.failed;
}

export function addCard(program: Command): void {
  const command = program
    .command("card")
    .summary("show where a run failed, and what is safe to try next")
    .description("Record how far a run got, where it first broke, and the next safe check. It needs no summary.")
    .argument("[file]", "a transcript or log (default: this repository's newest transcript)")
    .option("--tool <name>", "the tool or program that the run needed")
    .option("--chain <name or file>", "tool, command, background, delegate, delivery, session, or a YAML file")
    .option("--idle <seconds>", "the longest silence that is not reported", seconds, 300)
    .addOption(new Option("--format <name>", "what to print").choices(["yaml", "json", "markdown"]).default("yaml"))
    .addHelpText("after", EXAMPLES)
    .action(card);
  withEvidenceOptions(command);
}
