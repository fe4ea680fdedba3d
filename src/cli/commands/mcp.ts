import { statSync } from "node:fs";
import { createRequire } from "node:module";
import type { Command } from "commander";
import { InputError } from "../../input-error.js";

const EXAMPLES = `
Examples:
  claude mcp add claim-audit -- claim-audit mcp
  codex mcp add claim-audit -- claim-audit mcp

Its tools are audit, explain and card. They run nothing and change nothing.`;

async function mcp({ repo = "." }: { repo?: string }): Promise<void> {
  if (!statSync(repo, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`--repo ${repo}`, "no such folder", "check the path");
  if (process.stdin.isTTY) process.stderr.write("Waiting for an MCP client on standard input. Press Ctrl+C to stop.\n");
  // The SDK stays out of dist/cli.cjs, which every command reads whole.
  const loader: { importServer(): Promise<typeof import("../../mcp/server.js")> } = createRequire(import.meta.url)(
    "../bin/load.js",
  );
  (await loader.importServer()).serve(repo);
}

export function addMcp(program: Command): void {
  program
    .command("mcp")
    .summary("serve audits to an agent over MCP")
    .description(
      "Run a Model Context Protocol server on standard input and output, so that an agent can audit a draft.",
    )
    .option("--repo <dir>", "the repository (default: the current one)")
    .addHelpText("after", EXAMPLES)
    .action(mcp);
}
