import type { Command } from "commander";

export function addExplain(program: Command): void {
  program
    .command("explain")
    .summary("say what a word or code in a report means")
    .description("Say what a word or code in a report means, and what to do about it. With no word, list them all.")
    .argument("[word...]", "a code, status, level, label or mark, as the report prints it")
    .addHelpText(
      "after",
      "\nExamples:\n  claim-audit explain stale_run\n  claim-audit explain candidate\n  claim-audit explain not checked",
    )
    .action(async (words: string[]) => {
      const { explanation } = await import("../../explain.js");
      process.stdout.write(explanation(words.length > 0 ? words.join(" ") : undefined));
    });
}
