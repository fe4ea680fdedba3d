import type { Command } from "commander";

export function addDoctor(program: Command): void {
  program.command("doctor", { hidden: true }).summary("check that hooks can run and transcripts are found");
}
