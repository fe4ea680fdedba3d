import { existsSync } from "node:fs";
import { string } from "../text/json.js";
import type { HookCall } from "./call.js";
import { findProject } from "./setup/index.js";
import { registrations } from "./setup/places.js";

/**
 * A client may run the hook from Claude Code's settings, or from the plugin, as well as from its own settings.
 * Its own settings win, so that no answer is audited twice.
 */
export async function isAnsweredElsewhere({ client, cwd, payload }: HookCall): Promise<boolean> {
  const folder = [process.env.CLAUDE_PROJECT_DIR, cwd].find((path) => path && existsSync(path));
  const project = await findProject(folder);
  const event = string(payload.hook_event_name) ?? "Stop";
  const plain = (name: string): string => name.toLowerCase().replace(/^agent/, "");
  const registered = await registrations(client, project);
  return registered.some(({ events }) => events.map(plain).includes(plain(event)));
}
