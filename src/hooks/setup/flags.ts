import { type Command, Option } from "commander";
import { InputError } from "../../input-error.js";
import { AGENTS, type Agent } from "../agents.js";

export interface HookFlags {
  hook?: Agent | "auto";
  block?: boolean;
  remove?: boolean;
}

export function withHookOptions(command: Command): Command {
  const hook = "register the end-of-turn hook, and write no config; auto: for each agent that the project uses";
  return command
    .addOption(new Option("--hook <agent>", hook).choices([...AGENTS, "auto"]))
    .addOption(new Option("--block", "with --hook: send the agent back, not just warn").conflicts("remove"))
    .option("--remove", "with --hook: take the hook out again");
}

/** Does what the hook flags of `init` ask for. False where none was given. */
export async function runHookFlags({ hook, block, remove, repo }: HookFlags & { repo?: string }): Promise<boolean> {
  if (hook === undefined) {
    if (!block && !remove) return false;
    throw new InputError(block ? "--block" : "--remove", "it needs --hook", `add --hook ${AGENTS.join("|")}`);
  }
  const [{ setUpHook }, { visible }] = await Promise.all([import("./index.js"), import("../../text/inert.js")]);
  const agents = hook === "auto" ? await (await import("./offer.js")).usedAgents(repo) : [hook];
  if (agents.length === 0)
    throw new InputError("--hook auto", "no sign of an agent was found here", `name one of ${AGENTS.join(", ")}`);
  for (const [index, agent] of agents.entries()) {
    const lines = await setUpHook({ agent, block, remove, repo });
    process.stdout.write(`${index > 0 ? "\n" : ""}${visible(lines.join("\n"))}\n`);
  }
  return true;
}
