import { existsSync } from "node:fs";
import { mkdir, realpath, rename, rm, rmdir, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { InputError } from "../../input-error.js";
import { readTextFile } from "../../sources/text-file.js";
import { isObject, type Json } from "../../text/json.js";

/** A client's JSON settings. Change `settings`, then save. */
export interface SettingsFile {
  path: string;
  text: string;
  settings: Json;
}

export async function readSettings(path: string): Promise<SettingsFile> {
  const text = existsSync(path) ? await readTextFile(path) : "";
  let settings: unknown;
  try {
    settings = JSON.parse(text.trim() || "{}");
  } catch (error) {
    const mend = "mend it or, if it holds comments, edit it by hand as docs/hooks.md shows";
    throw new InputError(path, `it is not plain JSON (${(error as Error).message})`, mend);
  }
  if (!isObject(settings)) throw new InputError(path, "it is not a JSON object", "mend it, and run this again");
  return { path, text, settings };
}

/** The list under `key`, which is new where there is none. */
export function listAt(file: SettingsFile, holder: Json, key: string): unknown[] {
  const list = holder[key] ?? [];
  if (!Array.isArray(list)) throw new InputError(file.path, `"${key}" is not a list`, "mend it, and run this again");
  return list;
}

/** With the indent and line ends that the file had. */
function written({ text, settings }: SettingsFile): string {
  const json = `${JSON.stringify(settings, null, /^[ \t]+(?=")/m.exec(text)?.[0] ?? 2)}\n`;
  return text.includes("\r\n") ? json.replaceAll("\n", "\r\n") : json;
}

/** A failed write leaves the old file whole. A link stays a link. */
async function replace(path: string, text: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const target = await realpath(path).catch(() => path);
  const mode = (await stat(target).catch(() => undefined))?.mode;
  const draft = `${target}.${process.pid}.tmp`;
  try {
    await writeFile(draft, text, { mode });
    await rename(draft, target);
  } finally {
    await rm(draft, { force: true });
  }
}

/** A file with nothing left in it is removed, and its folder too if that is then empty. */
export async function saveSettings(file: SettingsFile): Promise<void> {
  const { path, settings } = file;
  try {
    if (Object.keys(settings).length > 0 || (await realpath(path)) !== path) return await replace(path, written(file));
    await rm(path);
    await rmdir(dirname(path)).catch(() => {});
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new InputError(path, `it can't be written (${code})`, "check its permissions and the free space");
  }
}
