/** Where each client reads hooks from, and what is registered there. */

import { existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { orAbsent } from "../../sources/git/disk.js";
import { readTextFile } from "../../sources/text-file.js";
import { agentHome } from "../../sources/transcripts/homes.js";
import { parseJson } from "../../text/json.js";
import type { Agent } from "../agents.js";
import { commandRegistration } from "./command-registration.js";
import type { Installation } from "./installation.js";
import { openCodeRegistration } from "./opencode-registration.js";
import { piRegistration } from "./pi-registration.js";
import type { ClientFile, Registered, Registration } from "./registration.js";

export interface Project {
  root: string;
  installation: Installation;
}

/** What a project has once someone has set this agent up for it. Several agents read AGENTS.md, so that tells nothing. */
const MARKERS: Record<Agent, string[]> = {
  "claude-code": [".claude", "CLAUDE.md"],
  codex: [".codex"],
  "gemini-cli": [".gemini", "GEMINI.md"],
  copilot: [".github/copilot-instructions.md", ".github/copilot", ".github/hooks", ".github/instructions"],
  cursor: [".cursor", ".cursorrules"],
  opencode: [".opencode", "opencode.json", "opencode.jsonc"],
  pi: [".pi"],
};

export function markerOf(agent: Agent, root: string): string | undefined {
  return MARKERS[agent].find((name) => existsSync(join(root, name)));
}

export function registrationOf(agent: Agent): Registration {
  return agent === "pi" ? piRegistration : agent === "opencode" ? openCodeRegistration : commandRegistration(agent);
}

function jsonFilesIn(folder: string): string[] {
  const names = orAbsent(() => readdirSync(folder)) ?? [];
  return names.filter((name) => name.endsWith(".json")).map((name) => join(folder, name));
}

function otherFiles(agent: Agent, root: string): string[] {
  const { env } = process;
  const home = homedir();
  switch (agent) {
    case "claude-code":
      return [join(root, ".claude/settings.local.json"), join(agentHome(agent, env, home), "settings.json")];
    case "codex":
      return [join(agentHome(agent, env, home), "hooks.json")];
    case "gemini-cli":
      return [join(agentHome(agent, env, home), "settings.json")];
    case "copilot":
      return [join(root, ".github/hooks"), join(agentHome(agent, env, home), "hooks")].flatMap(jsonFilesIn);
    case "cursor":
      return [join(home, ".cursor/hooks.json")];
    case "opencode":
      return [join(env.XDG_CONFIG_HOME || join(home, ".config"), "opencode/plugins/claim-audit.js")];
    case "pi":
      return [join(agentHome(agent, env, home), "settings.json")];
  }
}

/** The files that exist, the project's first. */
export function settingsFiles(agent: Agent, root: string): string[] {
  const files = [join(root, registrationOf(agent).file), ...otherFiles(agent, root)].filter(existsSync);
  return files.filter(
    (file, index) => files.findIndex((other) => realpathSync(other) === realpathSync(file)) === index,
  );
}

/** Why the client will not load a file that claim-audit can read. */
export function refusalOf(agent: Agent, text: string, name: string): string | undefined {
  if (agent !== "claude-code" || text.trim() === "" || parseJson(text) !== undefined) return undefined;
  return `Remove the comments and trailing commas from ${name}. Claude Code loads nothing from a file that has them.`;
}

export async function readClientFile(path: string): Promise<ClientFile> {
  return { path, text: existsSync(path) ? await readTextFile(path) : "" };
}

export async function registeredIn(path: string, agent: Agent, project: Project): Promise<Registered | undefined> {
  return registrationOf(agent).find(await readClientFile(path), project.installation);
}

/** What all of the client's files register. One that can't be read registers nothing. */
export async function registrations(agent: Agent, project: Project): Promise<Registered[]> {
  const files = settingsFiles(agent, project.root);
  const found = await Promise.all(files.map((path) => registeredIn(path, agent, project).catch(() => undefined)));
  return found.filter((registered) => registered !== undefined);
}
