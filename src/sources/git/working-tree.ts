import { lstatSync, readlinkSync } from "node:fs";
import { join, posix } from "node:path";
import { structuredPatch } from "diff";
import { groupBy } from "../../group-by.js";
import type { ChangedFile, Hunk } from "../../model/changes.js";
import type { RepositoryState } from "../../model/repository-state.js";
import { numberedHunk, parseDiff } from "../diff.js";
import { orAbsent, textOf } from "./disk.js";
import { type Git, records, SKIP_SUBMODULE_CONTENT } from "./safe-git.js";

/** Enough to show the start of most functions and tests that a change falls in. */
const CONTEXT_LINES = 15;
/** Past this many characters, untracked files are listed and not read: a dependency folder that nothing ignores. */
const UNTRACKED_BUDGET = 32 * 1024 * 1024;
/** Past this many pairs of deleted and untracked files, only files of one name are compared. */
const MOST_PAIRS = 2500;

export async function readStatus(git: Git): Promise<Pick<RepositoryState, "branch" | "upstream" | "dirty">> {
  const options = ["--porcelain=v2", "-z", "--branch", "--ahead-behind", "--untracked-files=all", "--no-renames"];
  const entries = records(await git.read("status", ...options, SKIP_SUBMODULE_CONTENT), "\0");
  const header = (name: string): string | undefined =>
    entries.find((entry) => entry.startsWith(`# branch.${name} `))?.slice(`# branch.${name} `.length);
  const fieldsBeforePath: Record<string, number> = { "?": 1, "1": 8, u: 10 };
  const dirty = entries.flatMap((entry) => {
    const fields = fieldsBeforePath[entry.charAt(0)];
    if (!fields) return [];
    return [{ path: entry.split(" ").slice(fields).join(" ").replace(/\/$/, ""), untracked: entry[0] === "?" }];
  });
  const [branch = null, name] = [header("head"), header("upstream")];
  const [ahead, behind] = header("ab")?.match(/\d+/g) ?? [];
  return {
    branch: branch === "(detached)" ? null : branch,
    upstream: name && ahead ? { name, ahead: Number(ahead), behind: Number(behind) } : null,
    dirty,
  };
}

/** How the tracked files on disk differ from `base`, or from nothing. */
export async function trackedChanges(git: Git, base: string | null): Promise<ChangedFile[]> {
  const tree = base ?? (await git.read("hash-object", "-t", "tree", "--no-filters", "/dev/null")).trim();
  const patchOptions = ["--patch", `--unified=${CONTEXT_LINES}`, "--find-renames", "--no-ext-diff", "--no-textconv"];
  const patch = await git.attempt("diff-index", ...patchOptions, "-l1000", SKIP_SUBMODULE_CONTENT, tree, "--");
  if (patch !== undefined) return parseDiff(patch, "git").files.map(({ origin: _, ...file }) => file);

  // A partial clone may lack the old contents, and still knows which files changed.
  const listed = await git.read("diff-index", "--name-status", "-z", SKIP_SUBMODULE_CONTENT, tree, "--");
  return [...listed.matchAll(/(\w)\0([^\0]+)\0/g)].map(([, letter, path = ""]) => ({
    path,
    status: letter === "A" ? "added" : letter === "D" ? "deleted" : "modified",
    opaque: true,
    hunks: [],
  }));
}

/** Adds the untracked files, each paired with the deleted file that it was moved from, if any. */
export function withUntracked(root: string, tracked: ChangedFile[], untrackedPaths: string[]): ChangedFile[] {
  const files = new Map(tracked.map((file) => [file.path, file]));
  const deleted = tracked.filter((file) => file.status === "deleted");
  const deletedByName = groupBy(deleted, (file) => posix.basename(file.path));
  const comparesAll = deleted.length * untrackedPaths.length <= MOST_PAIRS;

  for (const added of readUntracked(root, untrackedPaths)) {
    const candidates = comparesAll ? deleted : (deletedByName.get(posix.basename(added.path))?.slice(0, 50) ?? []);
    const unclaimed = candidates.filter((file) => files.get(file.path) === file);
    // After `git rm --cached`, one path is both deleted and untracked.
    const former = files.get(added.path) ?? likeliestSource(added, unclaimed);
    if (former) files.delete(former.path);
    files.set(added.path, former ? successor(former, added) : added);
  }
  return [...files.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

function readUntracked(root: string, paths: string[]): ChangedFile[] {
  let budget = UNTRACKED_BUDGET;
  const read = (file: string): string | undefined => {
    const stats = lstatSync(file);
    return stats.isSymbolicLink() ? readlinkSync(file) : textOf(file, stats);
  };
  // Shallow paths first, so that the budget goes to the project's own files.
  const byDepth = paths.map((path) => ({ path, depth: path.includes("node_modules/") ? 999 : path.split("/").length }));
  return byDepth
    .sort((a, b) => a.depth - b.depth)
    .map(({ path }) => {
      const text = budget > 0 ? orAbsent(() => read(join(root, path))) : undefined;
      budget -= text?.length ?? 0;
      const texts = text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : [];
      const lines = texts.map((line, index) => ({ kind: "added" as const, text: line, line: index + 1 }));
      return { path, status: "added", opaque: text === undefined, hunks: text ? [{ heading: "", lines }] : [] };
    });
}

/** The content of a file that was added or deleted whole. */
function linesOf(file: ChangedFile): string[] {
  return file.hunks.flatMap((hunk) => hunk.lines.map((line) => line.text));
}

/** As in git, a rename keeps at least half of the content. */
function likeliestSource(added: ChangedFile, deleted: ChangedFile[]): ChangedFile | undefined {
  if (deleted.length === 0) return undefined;
  const sizeOf = (lines: Iterable<string>): number => [...lines].reduce((sum, line) => sum + line.length, 0);
  const newLines = new Set(linesOf(added));
  const newSize = sizeOf(newLines);
  const likeness = (file: ChangedFile): number => {
    const sameName = posix.basename(file.path) === posix.basename(added.path);
    if (file.opaque || added.opaque) return file.opaque && added.opaque && sameName ? 0.5 : 0;
    const oldLines = [...new Set(linesOf(file))];
    return sizeOf(oldLines.filter((line) => newLines.has(line))) / Math.max(sizeOf(oldLines), newSize, 1);
  };
  const [best] = deleted.map((file) => ({ file, score: likeness(file) })).sort((a, b) => b.score - a.score);
  return best && best.score >= 0.5 ? best.file : undefined;
}

function successor(former: ChangedFile, added: ChangedFile): ChangedFile {
  const opaque = former.opaque || added.opaque;
  const hunks = opaque ? [] : hunksBetween(former, added);
  if (former.path === added.path) return { ...former, hunks, opaque };
  return { path: added.path, status: "renamed", oldPath: former.path, opaque, hunks };
}

function hunksBetween(former: ChangedFile, added: ChangedFile): Hunk[] {
  const [before, after] = [linesOf(former), linesOf(added)];
  const options = { context: CONTEXT_LINES, maxEditLength: 2000 };
  const patch = structuredPatch("", "", `${before.join("\n")}\n`, `${after.join("\n")}\n`, "", "", options);
  // Git's own rule for a heading: the last line above that starts with a letter.
  const headingAbove = (line: number): string =>
    before.slice(0, line - 1).findLast((text) => /^[a-z_$]/i.test(text)) ?? "";
  return (
    patch?.hunks.map((hunk) => numberedHunk(hunk, headingAbove(hunk.oldStart))) ?? [...former.hunks, ...added.hunks]
  );
}
