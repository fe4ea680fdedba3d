import type { Command } from "commander";

export function addProve(program: Command): void {
  program.command("prove", { hidden: true }).summary("run the changed tests on the old code and on the new");
}
