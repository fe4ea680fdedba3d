import { type Command, InvalidArgumentError, Option } from "commander";
import { InputError } from "../../input-error.js";
import type { ScanOptions } from "../../scan/index.js";
import type { GateOptions } from "../../verdicts/gate.js";
import { EXIT_CODES } from "../exit-codes.js";
import { readSummary } from "../read-summary.js";
import { gateOptions, withGateOptions } from "../shared-options.js";

const EXAMPLES = `
Examples:
  claim-audit scan                          this repository's transcripts
  claim-audit scan ~/.claude/projects ~/.codex/sessions
  find runs -name '*.jsonl' | claim-audit scan - --format jsonl > scan.jsonl

Exit codes: 0 every summary passed, 1 one failed, 2 no transcript could be read,
3 none failed, but one was inconclusive, a file was unreadable or none was found.`;

function parseJobs(value: string): number {
  if (!/^[1-9]\d{0,2}$/.test(value)) throw new InvalidArgumentError("Give a whole number from 1 to 999.");
  return Number(value);
}

async function pipedPaths(): Promise<string[]> {
  const { text, source } = await readSummary("-");
  const paths = text.split(/\r?\n/).filter((line) => line.trim() !== "");
  if (paths.length === 0) throw new InputError(source, "the list is empty", "give one path on each line");
  if (/^\{"/.test(text)) throw new InputError(source, "it contains JSON, not a list of paths", "name the file instead");
  return paths;
}

async function scan(named: string[], flags: Pick<ScanOptions, "format" | "jobs"> & GateOptions): Promise<void> {
  const piped = named.includes("-") ? await pipedPaths() : [];
  const paths = named.flatMap((path) => (path === "-" ? piped : path));
  const { runScan } = await import("../../scan/index.js");
  const outcome = await runScan({ paths, format: flags.format, jobs: flags.jobs, gate: gateOptions(flags) });
  process.exitCode = EXIT_CODES[outcome];
}

export function addScan(program: Command): void {
  const command = program
    .command("scan")
    .summary("audit every summary in many transcripts")
    .description("Audit every completion summary in many transcripts, each against the evidence up to that point.")
    .argument("[path...]", "transcripts, folders, or - for a list on standard input (default: this repository's)")
    .addOption(
      new Option("--format <name>", "an overview, or a JSON line for each summary")
        .choices(["table", "jsonl"])
        .default("table"),
    )
    .option("-j, --jobs <count>", "processes to use (default: one for each core)", parseJobs)
    .addHelpText("after", EXAMPLES)
    .action(scan);
  withGateOptions(command);
}
