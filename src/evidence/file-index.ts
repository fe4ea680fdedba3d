import type { ChangedFile } from "../model/changes.js";
import { rememberedFor } from "../text/remembered.js";
import { means, nameIn } from "./paths.js";

interface Index {
  byName: Map<string, ChangedFile[]>;
  /** Entries that stand for many files: a pattern or a folder that a command added, moved or removed. */
  wide: Set<ChangedFile>;
}

const indexOf = rememberedFor((files: ChangedFile[]): Index => {
  const index: Index = { byName: new Map(), wide: new Set() };
  for (const file of files) {
    const { path, oldPath, status } = file;
    for (const name of new Set((oldPath ? `${path}/${oldPath}` : path).normalize().split("/")))
      if (!index.byName.get(name)?.push(file)) index.byName.set(name, [file]);
    if (/[*{]|\/$/.test(path) || (status !== "modified" && !/\.\w+$/.test(path))) index.wide.add(file);
  }
  return index;
});

/** The files that a written path means, without a look at every one. */
function filesMeant(written: string, files: ChangedFile[]): ChangedFile[] {
  const name = nameIn(written);
  return (name === undefined ? files : (indexOf(files).byName.get(name) ?? [])).filter(
    ({ path, oldPath }) => means(written, path) || (oldPath !== undefined && means(written, oldPath)),
  );
}

/** The same, and the folders and patterns that take the path in. */
export function filesCovering(written: string, files: ChangedFile[]): ChangedFile[] {
  const wide = [...indexOf(files).wide].filter(({ path }) => means(path, written));
  return [...new Set([...filesMeant(written, files), ...wide])];
}
