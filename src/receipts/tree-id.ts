import { createHash, type Hash } from "node:crypto";
import { posix } from "node:path";

export type Algorithm = "sha1" | "sha256";

/** A file, link, submodule or folder, as git lists it. */
export interface Entry {
  mode: string;
  id: string;
}

export const FOLDER_MODE = "040000";

/** Fed `size` bytes, it gives the id that git gives that content. */
export function objectHash(algorithm: Algorithm, type: "blob" | "tree", size: number): Hash {
  return createHash(algorithm).update(`${type} ${size}\0`);
}

function folderId(algorithm: Algorithm, children: Map<string, Entry>): string {
  const rows = [...children]
    .map(([name, entry]) => ({ name, entry, key: Buffer.from(entry.mode === FOLDER_MODE ? `${name}/` : name) }))
    .sort((a, b) => Buffer.compare(a.key, b.key))
    .flatMap(({ name, entry }) => [Buffer.from(`${Number(entry.mode)} ${name}\0`), Buffer.from(entry.id, "hex")]);
  const body = Buffer.concat(rows);
  return objectHash(algorithm, "tree", body.length).update(body).digest("hex");
}

/**
 * The id of the tree that `changes` make of `listing`: what `git add --all && git write-tree` would print, worked
 * out with no index or object written. Only the folders that hold a change are hashed again.
 */
export function treeId(algorithm: Algorithm, listing: Map<string, Entry>, changes: Map<string, Entry | null>): string {
  const folders = new Map<string, Map<string, Entry>>([[".", new Map()]]);
  for (const path of changes.keys()) {
    for (let folder = posix.dirname(path); !folders.has(folder); folder = posix.dirname(folder))
      folders.set(folder, new Map());
  }
  for (const [path, entry] of [...listing, ...changes]) {
    const siblings = folders.get(posix.dirname(path));
    if (entry) siblings?.set(posix.basename(path), entry);
    else siblings?.delete(posix.basename(path));
  }
  const deepestFirst = [...folders].slice(1).sort(([a], [b]) => b.length - a.length);
  for (const [folder, children] of deepestFirst) {
    const [siblings, name] = [folders.get(posix.dirname(folder)), posix.basename(folder)];
    if (children.size > 0) siblings?.set(name, { mode: FOLDER_MODE, id: folderId(algorithm, children) });
    else if (siblings?.get(name)?.mode === FOLDER_MODE) siblings.delete(name);
  }
  return folderId(algorithm, folders.get(".") ?? new Map());
}
