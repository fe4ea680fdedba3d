import { Argument, type Command } from "commander";
import { COMMAND_AGENTS, type CommandAgent, TIMEOUT_SECONDS } from "../../hooks/agents.js";
import type { HookOutput } from "../../hooks/command-hook.js";
import { readSummary } from "../read-summary.js";

const EXAMPLES = `
Examples:
  claim-audit init --hook claude-code           register it, to warn you
  claim-audit init --hook codex --block         register it, to send the agent back
  claim-audit hook gemini-cli < payload.json    what the client runs

It prints one JSON object and always exits 0.`;

/** Ahead of the client's own timeout, which would be shown as a broken hook. */
const DEADLINE_SECONDS = TIMEOUT_SECONDS - 5;

/** To these clients, exit code 2 means "send the agent back". */
function alwaysExitZero(): void {
  process.on("exit", () => {
    process.exitCode = 0;
  });
}

function print(output: HookOutput, then?: () => void): void {
  process.stdout.write(`${JSON.stringify(output)}\n`, then);
}

async function giveUp(error: unknown): Promise<void> {
  const { failureNotice } = await import("../../hooks/failure.js");
  print({ systemMessage: failureNotice(error) }, () => process.exit());
}

async function hook(agent: CommandAgent, { block = false }: { block?: boolean }, command: Command): Promise<void> {
  if (process.stdin.isTTY) command.help();
  alwaysExitZero();
  const deadline = setTimeout(giveUp, DEADLINE_SECONDS * 1000, `it took over ${DEADLINE_SECONDS} seconds`);
  try {
    const [{ text }, { answerHook }] = await Promise.all([readSummary("-"), import("../../hooks/command-hook.js")]);
    print(await answerHook(agent, text, block));
  } catch (error) {
    await giveUp(error);
  } finally {
    clearTimeout(deadline);
  }
}

export function addHook(program: Command): void {
  program
    .command("hook")
    .summary("an agent's end-of-turn hook")
    .description("Audit the answer that ends an agent's turn, and speak only if the evidence does not back it.")
    .addArgument(new Argument("<agent>", "the client that runs the hook").choices(COMMAND_AGENTS))
    .option("--block", "send the agent back, at most once a turn (default: warn the user)")
    .addHelpText("after", EXAMPLES)
    .exitOverride((error) => {
      alwaysExitZero();
      if (error.exitCode !== 0) void giveUp(error.message.replace(/^error: /, ""));
      throw error;
    })
    .action(hook);
}
