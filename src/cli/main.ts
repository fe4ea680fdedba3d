import { Command, CommanderError } from "commander";
import packageJson from "../../package.json" with { type: "json" };
import { InputError } from "../input-error.js";
import { addCard } from "./commands/card.js";
import { addCheck } from "./commands/check.js";
import { addCommitMessage } from "./commands/commit-msg.js";
import { addDoctor } from "./commands/doctor.js";
import { addExplain } from "./commands/explain.js";
import { addHandoff } from "./commands/handoff.js";
import { addHook } from "./commands/hook.js";
import { addInit } from "./commands/init.js";
import { addMcp } from "./commands/mcp.js";
import { addProve } from "./commands/prove.js";
import { addRecheck } from "./commands/recheck.js";
import { addRun } from "./commands/run.js";
import { addScan } from "./commands/scan.js";
import { EXIT_CODES } from "./exit-codes.js";

export { known } from "../text/needed-text.js";
export { answerHook } from "./commands/hook.js";

const COMMANDS = [
  addCheck,
  addCard,
  addHandoff,
  addRun,
  addRecheck,
  addProve,
  addInit,
  addDoctor,
  addHook,
  addCommitMessage,
  addMcp,
  addScan,
  addExplain,
];

const EXAMPLES = `
Examples:
  cat summary.md | claim-audit        check a summary against git and the logs
  claim-audit --transcript latest     check the agent's last message
  claim-audit check --help            list the options of an audit`;

function messageOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  return `internal error: ${error instanceof Error ? error.message : error}; please report it`;
}

function onOutputError(error: NodeJS.ErrnoException): void {
  // A reader that has seen enough, such as `head`, does not change the outcome.
  if (error.code === "EPIPE") return;
  process.stderr.write(`claim-audit: standard output can't be written (${error.code})\n`);
  process.exit(EXIT_CODES.unusable);
}

/** Runs the command line, and sets the process's exit code. */
export async function main(argv: string[]): Promise<void> {
  const program = new Command("claim-audit")
    .description(packageJson.description)
    .version(packageJson.version)
    .enablePositionalOptions()
    .exitOverride()
    .addHelpText("after", EXAMPLES);
  for (const add of COMMANDS) add(program);
  process.stdout.on("error", onOutputError);
  process.stderr.on("error", () => {});
  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (!(error instanceof CommanderError)) (await import("./complain.js")).complain(messageOf(error));
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_CODES.unusable;
  }
}
