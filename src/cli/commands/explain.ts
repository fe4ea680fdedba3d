import type { Command } from "commander";

export function addExplain(program: Command): void {
  program
    .command("explain")
    .summary("say what a reason or finding means")
    .description("Say what a reason or finding means, and how to settle it. With no code, list them all.")
    .argument("[code]", "a reason, a finding, or a status for all of its reasons")
    .addHelpText("after", "\nExamples:\n  claim-audit explain stale_run\n  claim-audit explain partial")
    .action(async (code: string | undefined) => {
      const { explanation } = await import("../../explain.js");
      process.stdout.write(explanation(code));
    });
}
