import { closeSync, existsSync, lstatSync, openSync, readlinkSync, readSync, type Stats } from "node:fs";
import { join } from "node:path";
import type { Fingerprint } from "../model/log-line.js";
import { orAbsent, ownFileTest } from "../sources/git/disk.js";
import { type Git, openHistory, openWorkingTree, records } from "../sources/git/safe-git.js";
import { readStatus } from "../sources/git/working-tree.js";
import { type Algorithm, type Entry, FOLDER_MODE, objectHash, treeId } from "./tree-id.js";

/** The working tree at one moment. */
export interface Snapshot {
  head: string | null;
  branch: string | null;
  /** The git tree id of its content. */
  tree: string;
  /** HEAD's tree. */
  base: string;
  /** How it differs from `base`; null for a deleted file. */
  changes: Map<string, Entry | null>;
}

/** Past this many, as with a dependency folder that nothing ignores, a receipt keeps only the tree's id. */
const MOST_LISTED_CHANGES = 2000;

export function fingerprintOf({ tree, base, changes }: Snapshot): Fingerprint {
  if (changes.size === 0 || changes.size > MOST_LISTED_CHANGES) return { tree };
  return { tree, base, changes: Object.fromEntries([...changes].map(([path, entry]) => [path, entry?.id ?? null])) };
}

const SUBMODULE_MODE = "160000";
const chunk = Buffer.allocUnsafe(1 << 20);

function blobId(algorithm: Algorithm, file: string, size: number): string {
  const hash = objectHash(algorithm, "blob", size);
  const descriptor = openSync(file, "r");
  try {
    for (let read = readSync(descriptor, chunk); read > 0; read = readSync(descriptor, chunk))
      hash.update(chunk.subarray(0, read));
  } finally {
    closeSync(descriptor);
  }
  return hash.digest("hex");
}

/** Fingerprints a working tree, and compares it with earlier fingerprints. It writes nothing. */
export class WorkingTree {
  private readonly listings = new Map<string, Promise<Map<string, Entry>>>();
  private readonly diffs = new Map<string, Promise<string | undefined>>();

  private constructor(
    private readonly root: string,
    private readonly git: Git,
    private readonly algorithm: Algorithm,
    private readonly isOwn: (path: string, untracked: boolean) => boolean,
  ) {}

  /** `ownFiles` are the log and other files that are no part of the work. */
  static async open(root: string, ownFiles: string[]): Promise<WorkingTree> {
    const [git, format] = await Promise.all([
      openWorkingTree(root),
      openHistory(root).then((history) => history.attempt("rev-parse", "--show-object-format")),
    ]);
    return new WorkingTree(root, git, format?.trim() === "sha256" ? "sha256" : "sha1", ownFileTest(root, ownFiles));
  }

  listing(tree: string): Promise<Map<string, Entry>> {
    const read = async (): Promise<Map<string, Entry>> => {
      const listing = new Map<string, Entry>();
      for (const row of records(await this.git.read("ls-tree", "-r", "-t", "-z", tree), "\0")) {
        const tab = row.indexOf("\t");
        listing.set(row.slice(tab + 1), { mode: row.slice(0, 6), id: row.slice(tab - tree.length, tab) });
      }
      return listing;
    };
    const listing = this.listings.get(tree) ?? read();
    this.listings.set(tree, listing);
    return listing;
  }

  private textId(text: Buffer): string {
    return objectHash(this.algorithm, "blob", text.length).update(text).digest("hex");
  }

  private fileEntry(file: string, { size, mode, mtimeMs }: Stats): Entry {
    // Of a file that can't be read, the size and time still show that it changed.
    const id = orAbsent(() => blobId(this.algorithm, file, size)) ?? this.textId(Buffer.from(`${size} ${mtimeMs}`));
    return { mode: mode & 0o100 ? "100755" : "100644", id };
  }

  private async onDisk(path: string): Promise<Entry | null> {
    const file = join(this.root, path);
    const stats = orAbsent(() => lstatSync(file));
    if (stats?.isFile()) return this.fileEntry(file, stats);
    if (stats?.isSymbolicLink()) return { mode: "120000", id: this.textId(readlinkSync(file, "buffer")) };
    if (!existsSync(join(file, ".git"))) return null;
    // A submodule stands for its commit, or for its own content where that differs.
    const inner = await (await WorkingTree.open(file, [])).snapshot();
    const id = inner.changes.size > 0 ? inner.tree : inner.head;
    return id ? { mode: SUBMODULE_MODE, id } : null;
  }

  /** Those that are checked out. `git status` is not asked to look inside them, where another config holds. */
  private async submodules(tree: string): Promise<string[]> {
    if (!existsSync(join(this.root, ".gitmodules"))) return [];
    return [...(await this.listing(tree))].flatMap(([path, { mode }]) =>
      mode === SUBMODULE_MODE && existsSync(join(this.root, path, ".git")) ? path : [],
    );
  }

  /** Files that `git status` has been told not to look at. One that a sparse checkout leaves out is not deleted. */
  private async unwatched(): Promise<string[]> {
    const flagged = (await this.git.read("ls-files", "-v", "-z")).matchAll(/(?:^|\0)([a-zS]) ([^\0]+)/g);
    return [...flagged].flatMap(([, flag = "", path = ""]) =>
      flag.toUpperCase() !== "S" || existsSync(join(this.root, path)) ? [path] : [],
    );
  }

  async snapshot(): Promise<Snapshot> {
    const [revisions, status, unwatched] = await Promise.all([
      this.git.attempt("rev-parse", "HEAD", "HEAD^{tree}", "--"),
      readStatus(this.git),
      this.unwatched(),
    ]);
    const [head = null, base = treeId(this.algorithm, new Map(), new Map())] = records(revisions);
    const dirty = status.dirty.filter(({ path, untracked }) => !this.isOwn(path, untracked)).map(({ path }) => path);
    const suspects = new Set([...dirty, ...unwatched, ...(await this.submodules(base))]);
    const listing = suspects.size > 0 ? await this.listing(base) : new Map<string, Entry>();
    const changes = new Map<string, Entry | null>();
    for (const path of suspects) {
      const [now, committed] = [await this.onDisk(path), listing.get(path)];
      if (now?.id !== committed?.id || now?.mode !== committed?.mode) changes.set(path, now);
    }
    const tree = changes.size === 0 ? base : treeId(this.algorithm, listing, changes);
    return { head, branch: status.branch, tree, base, changes };
  }

  /** The ids in `tree` of the files in which it differs from `other`; undefined where git lacks the tree. */
  private async formerIds(tree: string, other: string): Promise<Map<string, string | null> | undefined> {
    if (tree === other) return new Map();
    const key = `${tree} ${other}`;
    if (!this.diffs.has(key))
      this.diffs.set(key, this.git.attempt("diff-tree", "-r", "-z", "--no-renames", tree, other, "--"));
    const rows = (await this.diffs.get(key))?.matchAll(/:\d+ \d+ (\w+) \w+ \w\0([^\0]+)\0/g);
    return rows && new Map([...rows].map(([, id = "", path = ""]) => [path, /^0+$/.test(id) ? null : id]));
  }

  /** The files whose content differs, with their ids then; undefined where some do and this clone lacks what it takes to name them. */
  async differences(then: Fingerprint, now: Snapshot): Promise<Map<string, string | null> | undefined> {
    if (then.tree === now.tree) return new Map();
    const ofBase = then.base && then.changes ? await this.formerIds(then.base, now.base) : undefined;
    const uncommitted = new Map(ofBase ? Object.entries(then.changes ?? {}) : []);
    const committed = ofBase ?? (await this.formerIds(then.tree, now.base));
    if (!committed) return undefined;
    const former = new Map([...committed, ...uncommitted]);
    const listing = await this.listing(now.base);
    const inHead = (path: string): string | null => {
      const entry = listing.get(path);
      return entry && entry.mode !== FOLDER_MODE ? entry.id : null;
    };
    const differing = new Map<string, string | null>();
    for (const path of [...new Set([...former.keys(), ...now.changes.keys()])].sort()) {
      const before = former.has(path) ? former.get(path) : inHead(path);
      const after = now.changes.has(path) ? (now.changes.get(path)?.id ?? null) : inHead(path);
      if (before === after || this.isOwn(path, true)) continue;
      // Committing may convert line ends or swap a large file for a pointer, and leave the file itself as it was.
      const isConverted = before && after && uncommitted.has(path) && (await this.onDisk(path))?.id === before;
      if (!isConverted) differing.set(path, before ?? null);
    }
    return differing;
  }
}
