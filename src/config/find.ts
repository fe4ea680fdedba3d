import { existsSync, lstatSync } from "node:fs";
import { join, relative } from "node:path";
import type { ConfigOrigin, ProjectRules } from "../evidence/project-rules.js";
import { InputError } from "../input-error.js";
import type { ChangeSet } from "../model/changes.js";
import { CONFIG_FILE } from "../model/config-file.js";
import type { RepositoryState } from "../model/repository-state.js";
import { readTextFile } from "../sources/text-file.js";
import { refuseMisplacedConfig } from "./misplaced.js";

export interface ConfigPlaces {
  /** From `--config`. */
  file?: string;
  repository?: RepositoryState;
  /** Where the work is, outside any repository. */
  folder?: string;
  diff?: ChangeSet;
}

type Found = Omit<ConfigOrigin, "isChanged"> & { text: string };

async function atBase({ root, base }: RepositoryState): Promise<Found | undefined> {
  if (base.commit === null) return undefined;
  const text = await (await import("../sources/git/index.js")).readAtCommit(root, base.commit, CONFIG_FILE);
  return text === undefined ? undefined : { text, file: `${base.commit.slice(0, 7)}:${CONFIG_FILE}`, source: "base" };
}

async function onDisk(folder: string): Promise<Found | undefined> {
  const file = relative(".", join(folder, CONFIG_FILE));
  if (!existsSync(file)) return undefined;
  if (lstatSync(file).isSymbolicLink())
    throw new InputError(file, "it is a link, which is not followed", "make it a file, or name it with --config");
  return { text: await readTextFile(file), file, source: "new" };
}

/** The rules to judge by. The change under audit can't loosen them: those of its base commit hold. */
export async function findRules(places: ConfigPlaces): Promise<ProjectRules | undefined> {
  const { file, repository, diff } = places;
  const folder = repository?.root ?? places.folder;
  const isChanged = [diff, repository?.changes].some((changes) =>
    changes?.files.some(({ path, oldPath }) => path === CONFIG_FILE || oldPath === CONFIG_FILE),
  );
  const mayBeInBase = repository && (isChanged || existsSync(join(repository.root, CONFIG_FILE)));
  const found: Found | undefined =
    file !== undefined
      ? { text: await readTextFile(file), file, source: "given" }
      : ((mayBeInBase ? await atBase(repository) : undefined) ??
        (folder === undefined ? undefined : await onDisk(folder)));
  if (file === undefined && folder !== undefined) refuseMisplacedConfig(folder, repository?.configFiles);
  if (!found) return undefined;
  const [{ parseConfig }, { rulesOf }] = await Promise.all([import("./parse.js"), import("./rules.js")]);
  const { text, ...origin } = found;
  return rulesOf(parseConfig(text, origin.file, origin.source === "base"), { ...origin, isChanged });
}
