import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { InputError } from "../input-error.js";
import { CONFIG_FILE } from "../model/config-file.js";
import { starterConfig, suggestChecks } from "./starter.js";

export const AGENT_INSTRUCTIONS = `## Before you say that the work is done

- Run \`claim-audit recheck\`. It runs the checks that your change calls for, and records them.
- Run any other check as \`claim-audit run -- COMMAND\`, so that it leaves a receipt.
- Say what you changed, what you ran, and what failed or was not run.
`;

/** Writes a starter config in `root` unless one is there, and says what it did. */
export async function writeStarterConfig(root: string): Promise<string> {
  const file = join(root, CONFIG_FILE);
  const shown = relative(".", file);
  if (existsSync(file)) return `${shown} is already there, and was left as it is.`;
  const misspelt = shown.replace(/yaml$/, "yml");
  if (existsSync(misspelt)) return `${misspelt} is there, and is not read: rename it to ${CONFIG_FILE}.`;
  const checks = await suggestChecks(root);
  try {
    await writeFile(file, starterConfig(checks), { flag: "wx" });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new InputError(shown, `it can't be written (${code})`, "check the folder and the free space");
  }
  return checks.length === 0
    ? `Wrote ${shown}. No check was found in this project: add yours, then commit it.`
    : `Wrote ${shown}, requiring ${checks.map(({ run }) => `\`${run}\``).join(", ")}. Review it, then commit it.`;
}
