import type { Command } from "commander";

export function addMcp(program: Command): void {
  program.command("mcp", { hidden: true }).summary("serve audits to an agent over the Model Context Protocol");
}
