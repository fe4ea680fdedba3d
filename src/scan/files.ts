import { readdir, realpath, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { InputError } from "../input-error.js";
import { unreadable } from "../sources/text-file.js";

export interface ScanFile {
  file: string;
  /** It was named, not found in a folder, so it is a mistake if it is no transcript. */
  isNamed: boolean;
}

/** The turns of a file whose index leaves the remainder `share` when divided by `shares`. */
export interface Share extends ScanFile {
  share: number;
  shares: number;
}

export interface Listing {
  files: ScanFile[];
  /** Folders that could not be listed, and paths that a worker could not open again. */
  problems: string[];
}

/** A packed transcript can't be read, and is listed so that the user hears of it. */
const TRANSCRIPT_NAME = /\.(?:json|(?:jsonl|ndjson)(?:\.zst|\.gz)?)$/i;
const UNSEARCHED = new Set([".git", "node_modules"]);

async function search(folder: string, listing: Listing): Promise<void> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    listing.problems.push(unreadable(folder, error).message);
    return [];
  });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && !UNSEARCHED.has(entry.name)) await search(path, listing);
    else if (entry.isFile() && TRANSCRIPT_NAME.test(entry.name)) listing.files.push({ file: path, isNamed: false });
  }
}

/** The files that `paths` name or hold, each once. Links inside a folder are not followed. */
export async function listFiles(paths: string[]): Promise<Listing> {
  const listing: Listing = { files: [], problems: [] };
  for (const path of paths) {
    const found = await stat(path).catch(() => undefined);
    if (found?.isDirectory()) await search(path, listing);
    else if (found && !found.isFile()) listing.problems.push(`${path}: it is a pipe or a device; save it as a file`);
    else listing.files.push({ file: path, isNamed: true });
  }
  const distinct = new Map<string, ScanFile>();
  for (const each of listing.files) {
    const real = await realpath(each.file).catch(() => resolve(each.file));
    if (!distinct.has(real)) distinct.set(real, each);
  }
  return { ...listing, files: [...distinct.values()] };
}

/** Each turn costs a pass over all before it, so a file of this size is worth reading more than once. */
const BYTES_A_SHARE = 2 << 20;

/** A long transcript's turns are dealt out among up to `jobs` shares. */
export async function sharesOf(each: ScanFile, jobs: number): Promise<Share[]> {
  const size = (await stat(each.file).catch(() => undefined))?.size ?? 0;
  const shares = Math.max(1, Math.min(jobs, Math.ceil(size / BYTES_A_SHARE)));
  return Array.from({ length: shares }, (_, share) => ({ ...each, share, shares }));
}

/** Every transcript that began in the current repository, its other worktrees included. */
export async function ownFiles(): Promise<Listing> {
  const [{ findRepository, otherWorktrees }, { recentTranscripts }] = await Promise.all([
    import("../sources/git/index.js"),
    import("../sources/transcripts/discover.js"),
  ]);
  const checkout = await findRepository(".");
  const root = checkout?.root ?? resolve(".");
  const others = checkout ? await otherWorktrees(root) : [];
  const newestFirst = await recentTranscripts([root, ...others], process.env, Number.POSITIVE_INFINITY);
  if (newestFirst.length === 0)
    throw new InputError(
      "scan",
      `no transcript was found for ${root}`,
      "name files or folders, or - to pipe in a list",
    );
  return { files: newestFirst.reverse().map((file) => ({ file, isNamed: false })), problems: [] };
}
