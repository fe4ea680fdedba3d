import { type Command, InvalidArgumentError, Option } from "commander";
import type { EvidenceOptions } from "../audit/options.js";
import { MOST_SECONDS } from "../hooks/agents.js";
import { FORMAT_NAMES } from "../report/formats/index.js";
import type { GateOptions } from "../verdicts/gate.js";

export interface EvidenceFlags {
  transcript?: string;
  log?: string[];
  diff?: string;
  artifact?: string[];
  task?: string;
  repo?: string;
  base?: string;
  config?: string;
  git: boolean;
}

function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function seconds(value: string): number {
  const number = Number(value.replace(/s$/, ""));
  if (!(number > 0 && number <= MOST_SECONDS)) throw new InvalidArgumentError("Give a number of seconds, such as 600.");
  return number;
}

export function withEvidenceOptions(command: Command): Command {
  return command
    .optionsGroup("Evidence:")
    .option(
      "--transcript <file>",
      "an agent's transcript, FILE:LINE for an earlier turn, or `latest` for this repository's newest",
    )
    .option("--log <file>", "a command log, JSON Lines or plain text; may repeat", repeated)
    .option("--diff <file>", "a unified diff to use instead of git's")
    .option("--artifact <path>", "a file or folder of results; may repeat", repeated)
    .option("--task <file>", "what was asked for (default: the user's messages in the transcript)")
    .option("--repo <dir>", "the repository (default: the current one)")
    .option("--base <ref>", "the commit that the work started from")
    .option("--config <file>", "the rules (default: .claim-audit.yaml as of the base commit)")
    .option("--no-git", "use only the files that you name, and don't read git or look for logs");
}

export function evidenceOptions(flags: EvidenceFlags): EvidenceOptions {
  const { transcript, log, diff, artifact, task, repo, base, config, git } = flags;
  return { transcript, logs: log, diff, artifacts: artifact, task, repo, base, config, git };
}

/** The options of the commands that run checks and record receipts. */
export function withRunOptions(command: Command): Command {
  return command
    .option("--repo <dir>", "the repository (default: the current one)")
    .option("--base <ref>", "the commit that the work started from")
    .option("--config <file>", "the rules (default: .claim-audit.yaml as of the base commit)")
    .option("--log <file>", "append the receipts here (default: in the git directory)")
    .option("--timeout <seconds>", "end each run after this long", seconds)
    .addOption(new Option("--format <name>", "what to print (default: table)").choices(["table", "json"]));
}

export function withGateOptions(command: Command): Command {
  const names = (value: string, earlier: string[] = []): string[] => [
    ...earlier,
    ...value
      .split(",")
      .map((name) => name.trim())
      .filter(Boolean),
  ];
  return command
    .optionsGroup("Gate:")
    .option("--strict", "also fail on failing checks, warnings and any claim that is not verified")
    .option("--fail-on <list>", "also fail on these statuses or findings, comma-separated", names);
}

export function gateOptions({ strict, failOn, practice }: GateOptions): GateOptions {
  return { strict, failOn, practice };
}

export function withOutputOptions(command: Command): Command {
  return command
    .optionsGroup("Output:")
    .addOption(new Option("--format <name>", "what to print; table by default").choices(FORMAT_NAMES))
    .option("--output <[format=]file>", "write a report to a file; may repeat", repeated)
    .option("--force", "let --output replace a file that is not one of claim-audit's reports")
    .option("--template <file>", "a Mustache template for the markdown format")
    .option("-v, --verbose", "list every claim with its evidence, and every statement that was not checked");
}
