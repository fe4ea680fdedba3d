import { resolve } from "node:path";
import type { Command } from "commander";
import { type HookFlags, runHookFlags, withHookOptions } from "../../hooks/setup/flags.js";

interface Flags extends HookFlags {
  repo?: string;
}

const EXAMPLES = `
Examples:
  claim-audit init
  claim-audit init >> AGENTS.md     also keep the lines that it prints for agents
  claim-audit init --hook codex     audit each of the agent's answers
  claim-audit init --hook auto      the same, for each agent that the project uses
  claim-audit init --hook codex --remove`;

async function init(flags: Flags): Promise<void> {
  if (await runHookFlags(flags)) return;
  const [{ findRepository }, { AGENT_INSTRUCTIONS, writeStarterConfig }] = await Promise.all([
    import("../../sources/git/index.js"),
    import("../../config/init.js"),
  ]);
  const root = (await findRepository(flags.repo ?? "."))?.root ?? resolve(flags.repo ?? ".");
  process.stderr.write(`${await writeStarterConfig(root)}\nLines for AGENTS.md or CLAUDE.md:\n`);
  process.stdout.write(`\n${AGENT_INSTRUCTIONS}`);
  const [{ offerHooks }, { visible }] = await Promise.all([
    import("../../hooks/setup/offer.js"),
    import("../../text/inert.js"),
  ]);
  await offerHooks(flags.repo, (lines) => process.stderr.write(`${visible(lines.join("\n"))}\n`));
}

export function addInit(program: Command): void {
  const command = program
    .command("init")
    .summary("write a starter config, or register a hook")
    .description(
      "Write a starter .claim-audit.yaml from the checks that the project has. It overwrites nothing, and offers the hooks of the agents that the project uses.",
    )
    .option("--repo <dir>", "the repository (default: the current one)")
    .addHelpText("after", EXAMPLES)
    .action(init);
  withHookOptions(command);
}
