import { realpath } from "node:fs/promises";
import { join, relative } from "node:path";
import { findRepository } from "../../sources/git/index.js";
import type { Agent } from "../agents.js";
import { commandRegistration } from "./command-registration.js";
import { findInstallation } from "./installation.js";
import { piRegistration } from "./pi-registration.js";
import { readSettings, saveSettings } from "./settings-file.js";

export interface HookSetup {
  agent: Agent;
  block?: boolean;
  remove?: boolean;
  /** A directory in the project. */
  repo?: string;
}

/** Registers the hook in the project's settings, or takes it out. Returns the lines to tell the user. */
export async function setUpHook({ agent, block = false, remove = false, repo = "." }: HookSetup): Promise<string[]> {
  const checkout = await findRepository(repo);
  const directory = await realpath(repo);
  const root = checkout?.root ?? directory;
  const registration = agent === "pi" ? piRegistration : commandRegistration(agent);
  const installation = findInstallation(root, directory);
  const file = await readSettings(join(root, registration.file));
  const before = JSON.stringify(file.settings);
  if (remove) registration.remove(file, installation);
  else registration.add(file, installation, block);
  const isChanged = JSON.stringify(file.settings) !== before;
  if (isChanged) await saveSettings(file);

  const name = relative(".", file.path);
  const hook = `the ${registration.client} hook`;
  if (remove) return [isChanged ? `Removed ${hook} from ${name}.` : `Nothing to remove: ${hook} is not in ${name}.`];
  return [
    isChanged ? `Registered ${hook} in ${name}.` : `Nothing to change: ${hook} is in ${name}.`,
    block
      ? "When the evidence does not back an answer, it sends the agent back, at most once a turn."
      : "When the evidence does not back an answer, it warns you. Add --block to send the agent back instead.",
    "",
    "Left to you:",
    ...registration.steps(installation).map((step) => `- ${step}`),
  ];
}
