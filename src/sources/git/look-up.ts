import { realpathSync, statSync } from "node:fs";
import { isAbsolute, join, posix } from "node:path";
import { groupBy } from "../../group-by.js";
import type { Lookups, RepositoryState, WorkspaceFile } from "../../model/repository-state.js";
import { orAbsent, pathWithin, textOf } from "./disk.js";
import { branchesHolding, listCommits } from "./history.js";
import { type Git, openHistory, records } from "./safe-git.js";

/** A name such as `index.ts` may fit thousands of files; changed ones come first. */
const MOST_MATCHES = 20;

/** Answers for paths and hashes from an untrusted summary. Nothing outside the root or inside .git is read. */
export async function lookUp(
  repository: RepositoryState,
  wanted: { paths: string[]; hashes: string[] },
): Promise<Lookups> {
  const git = await openHistory(repository.root);
  const [files, commits] = await Promise.all([
    findFiles(git, repository, [...new Set(wanted.paths)]),
    Promise.all(
      [...new Set(wanted.hashes)].map(async (hash) => [hash, await findCommit(git, repository, hash)] as const),
    ),
  ]);
  return { files, commits: new Map(commits) };
}

/** Undefined where the commit has no such file. */
export async function readAtCommit(root: string, commit: string, path: string): Promise<string | undefined> {
  if (commit.startsWith("-") || `${commit}${path}`.includes("\0")) return undefined;
  const text = await (await openHistory(root)).attempt("cat-file", "blob", `${commit}:${path}`);
  return text?.replace(/^\uFEFF/, "");
}

async function findFiles(git: Git, repository: RepositoryState, asked: string[]): Promise<Lookups["files"]> {
  if (asked.length === 0) return new Map();
  const root = realpathSync(repository.root);
  const { commit } = repository.base;
  const listing = commit ? await git.attempt("ls-tree", "-r", "-t", "-z", "--name-only", commit) : "";
  const inBase = new Set(records(listing, "\0"));
  const changed = repository.changes.files.flatMap((file) => withFolders(file.path));
  const byName = groupBy(new Set([...changed, ...inBase]), (path) => posix.basename(path));

  const described = new Map<string, WorkspaceFile[]>();
  const describe = (path: string): WorkspaceFile[] => {
    const file = described.get(path) ?? orAbsent(() => readInside(root, path, inBase.has(path))) ?? [];
    described.set(path, file);
    return file;
  };
  const find = (written: string): WorkspaceFile[] => {
    const path = fromRoot([root, repository.root], written);
    if (path === undefined) return [];
    const exact = describe(path);
    if (exact.length > 0 || isAbsolute(written)) return exact;
    const endingInIt = byName.get(posix.basename(path))?.filter((known) => known.endsWith(`/${path}`)) ?? [];
    return endingInIt.slice(0, MOST_MATCHES).flatMap(describe);
  };
  return new Map(asked.map((written) => [written, find(written)]));
}

function withFolders(path: string): string[] {
  return path.split("/").map((_, index, parts) => parts.slice(0, index + 1).join("/"));
}

function fromRoot(roots: string[], written: string): string | undefined {
  const slashed = written.replaceAll("\\", "/");
  return roots.map((root) => pathWithin(root, isAbsolute(slashed) ? slashed : join(root, slashed))).find(Boolean);
}

function readInside(root: string, path: string, inBase: boolean): WorkspaceFile[] {
  const target = realpathSync.native(join(root, path));
  const real = pathWithin(root, target);
  if (real === undefined || /(?:^|\/)\.git(?:\/|$)/i.test(real)) return [];
  const stats = statSync(target);
  const text = textOf(target, stats);
  const file = { path, isDirectory: stats.isDirectory(), size: stats.size, modifiedAt: stats.mtimeMs, inBase };
  return [text === undefined ? file : { ...file, text }];
}

type FoundCommit = NonNullable<ReturnType<Lookups["commits"]["get"]>>;

async function findCommit(git: Git, repository: RepositoryState, hash: string): Promise<FoundCommit | null> {
  if (!/^[0-9a-f]{4,64}$/i.test(hash)) return null;
  const [commit] = await listCommits(git, "--max-count=1", `${hash}^{commit}`);
  if (!commit) return null;
  const sinceBase = repository.commits.some((since) => since.hash === commit.hash);
  const [holders, inHead] = await Promise.all([
    branchesHolding(git, commit.hash),
    sinceBase || git.attempt("merge-base", "--is-ancestor", commit.hash, "HEAD").then((answer) => answer !== undefined),
  ]);
  return { ...commit, inHead, sinceBase, pushed: holders.remoteBranches.length > 0 };
}
