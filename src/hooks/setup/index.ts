import { mkdir, realpath, rm, rmdir } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { InputError } from "../../input-error.js";
import { findRepository } from "../../sources/git/index.js";
import { replaceFile } from "../../text/replace-file.js";
import { type Agent, CLIENT_NAMES } from "../agents.js";
import { findInstallation } from "./installation.js";
import { type Project, readClientFile, refusalOf, registrationOf } from "./places.js";
import type { ClientFile } from "./registration.js";

export interface HookSetup {
  agent: Agent;
  block?: boolean;
  remove?: boolean;
  /** A directory in the project. */
  repo?: string;
}

export async function findProject(repo = "."): Promise<Project> {
  const checkout = await findRepository(repo);
  const directory = await realpath(repo);
  const root = checkout?.root ?? directory;
  return { root, installation: findInstallation(root, directory) };
}

/** A file with nothing left in it is removed, with the folders that this leaves empty. A link stays a link. */
async function save({ path, text }: ClientFile, root: string): Promise<void> {
  try {
    if (!/^(?:\{\})?$/.test(text.trim()) || (await realpath(path)) !== path) {
      await mkdir(dirname(path), { recursive: true });
      return await replaceFile(path, text);
    }
    await rm(path);
    for (let folder = dirname(path); folder !== root; folder = dirname(folder)) await rmdir(folder).catch(() => {});
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new InputError(path, `it can't be written (${code})`, "check its permissions and the free space");
  }
}

/** Registers the hook in the project's settings, or takes it out. Returns the lines to tell the user. */
export async function setUpHook({ agent, block = false, remove = false, repo }: HookSetup): Promise<string[]> {
  const { root, installation } = await findProject(repo);
  const registration = registrationOf(agent);
  const file = await readClientFile(join(root, registration.file));
  const text = remove ? registration.remove(file, installation) : registration.add(file, installation, block);
  const isChanged = text !== file.text;
  if (isChanged) await save({ ...file, text }, join(root));

  const name = relative(".", file.path);
  const hook = `the ${CLIENT_NAMES[agent]} hook`;
  if (remove) return [isChanged ? `Removed ${hook} from ${name}.` : `Nothing to remove: ${hook} is not in ${name}.`];
  return [
    isChanged ? `Registered ${hook} in ${name}.` : `Nothing to change: ${hook} is in ${name}.`,
    block
      ? "When the evidence does not back an answer, it sends the agent back, at most once a turn."
      : "When the evidence does not back an answer, it warns you. Add --block to send the agent back instead.",
    "",
    "Left to you:",
    ...[refusalOf(agent, text, name) ?? [], registration.steps(installation, block)].flat().map((step) => `- ${step}`),
  ];
}
