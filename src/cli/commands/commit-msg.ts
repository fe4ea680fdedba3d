import type { Command } from "commander";
import { render, terminalStyle } from "../../report/formats/index.js";
import { EXIT_CODES } from "../exit-codes.js";

const EXAMPLES = `
Examples:
  claim-audit commit-msg "$1"     in .git/hooks/commit-msg

Exit codes: 0 the commit may go ahead, 1 the gate failed, 2 the audit could not be made.`;

async function commitMessage(file: string): Promise<void> {
  const report = await (await import("../../hooks/commit-message.js")).auditCommitMessage(file);
  // Most commit messages claim nothing that can be checked, so an inconclusive audit stops nothing.
  if (report?.gate.outcome !== "failed") return;
  process.stdout.write(await render(report, "table", terminalStyle(process.stdout, process.env)));
  process.exitCode = EXIT_CODES.failed;
}

export function addCommitMessage(program: Command): void {
  program
    .command("commit-msg")
    .summary("git's hook for a commit message")
    .description("Audit the message of the commit that is being made, and speak only if the gate fails.")
    .argument("<file>", "the file that git passes to its commit-msg hook")
    .addHelpText("after", EXAMPLES)
    .action(commitMessage);
}
