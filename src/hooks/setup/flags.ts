import { type Command, Option } from "commander";
import { InputError } from "../../input-error.js";
import { AGENTS, type Agent } from "../agents.js";

export interface HookFlags {
  hook?: Agent;
  block?: boolean;
  remove?: boolean;
}

export function withHookOptions(command: Command): Command {
  return command
    .addOption(new Option("--hook <agent>", "register the end-of-turn hook, and write no config").choices(AGENTS))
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
  process.stdout.write(`${visible((await setUpHook({ agent: hook, block, remove, repo })).join("\n"))}\n`);
  return true;
}
