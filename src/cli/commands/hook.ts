import { Argument, type Command, Option } from "commander";
import { DEADLINE_SECONDS, HOOK_AGENTS, type HookAgent } from "../../hooks/agents.js";
import { type HookCall, type HookOptions, readCall } from "../../hooks/call.js";
import { type Reply, replyTo } from "../../hooks/reply.js";
import type { Review } from "../../hooks/review.js";
import { readSummary } from "../read-summary.js";
import { seconds } from "../shared-options.js";

interface Flags extends HookOptions {
  timeout: number;
}

const EXAMPLES = `
Examples:
  claim-audit init --hook claude-code           register it, to warn you
  claim-audit init --hook codex --block         register it, to send the agent back
  claim-audit hook gemini-cli < payload.json    what the client runs

It prints one JSON object and exits 0. Copilot CLI takes a warning as exit code 2.`;

/** The work of the thread that bin/hook-thread.js starts. */
export async function answerHook(call: HookCall): Promise<Review | undefined> {
  return (await import("../../hooks/command-hook.js")).answerHook(call);
}

async function reviewOf(call: HookCall, timeout: number): Promise<Review | undefined> {
  if (call.moment === "other") return undefined;
  // A step is only logged, which takes less time than starting a thread.
  if (call.moment === "step") return answerHook(call);
  // This code is in dist/cli.cjs.
  const thread = new URL("../bin/hook-thread.js", import.meta.url);
  return (await import("../../hooks/deadline.js")).reviewWithin(timeout, thread, call, process.uptime());
}

/** To most clients, exit code 2 means "send the agent back", so no other part of the program may choose it. */
function exitOnlyWith(code: number): void {
  process.on("exit", () => {
    process.exitCode = code;
  });
}

function finish({ output, stderr, exitCode = 0 }: Reply): void {
  exitOnlyWith(exitCode);
  process.stderr.write(stderr ? `${stderr}\n` : "", () =>
    process.stdout.write(`${JSON.stringify(output)}\n`, () => process.exit()),
  );
}

async function giveUp(error: unknown, call?: HookCall): Promise<void> {
  const { failureNotice } = await import("../../hooks/failure.js");
  finish(replyTo(call, { action: "warn", message: failureNotice(error) }));
}

async function hook(agent: HookAgent, { timeout, ...options }: Flags, command: Command): Promise<void> {
  if (process.stdin.isTTY) command.help();
  exitOnlyWith(0);
  const waiting = setTimeout(giveUp, timeout * 1000, `its input did not end within ${timeout} seconds`);
  let call: HookCall | undefined;
  try {
    const { text } = await readSummary("-").finally(() => clearTimeout(waiting));
    call = readCall(agent, text, options);
    finish(replyTo(call, await reviewOf(call, timeout)));
  } catch (error) {
    await giveUp(error, call);
  }
}

export function addHook(program: Command): void {
  program
    .command("hook")
    .summary("audit an agent's answer when its turn ends (run by the agent)")
    .description("Audit the answer that ends an agent's turn, and speak only if the evidence does not back it.")
    .addArgument(new Argument("<agent>", "the client that runs the hook").choices(HOOK_AGENTS))
    .option("--block", "send the agent back, at most once a turn (default: warn the user)")
    .option("--timeout <seconds>", "give up with a warning after this long", seconds, DEADLINE_SECONDS)
    .addOption(new Option("--plugin").hideHelp())
    .addHelpText("after", EXAMPLES)
    .exitOverride((error) => {
      exitOnlyWith(0);
      if (error.exitCode !== 0) void giveUp(error.message.replace(/^error: /, ""));
      throw error;
    })
    .action(hook);
}
