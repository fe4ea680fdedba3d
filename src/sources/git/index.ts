import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../../input-error.js";
import type { RepositoryState } from "../../model/repository-state.js";
import { type BaseOptions, chooseBase } from "./base.js";
import { contentIds } from "./content-ids.js";
import { orAbsent, ownFileTest } from "./disk.js";
import { branchesHolding, listCommits, readRefs } from "./history.js";
import { type Git, GitFailure, openHistory, openWorkingTree, records } from "./safe-git.js";
import { readStatus, trackedChanges, withUntracked } from "./working-tree.js";

export { lookUp, readAtCommit } from "./look-up.js";

/** The working tree that holds `dir`, if any. */
export async function findRepository(dir: string): Promise<{ root: string; otherWorktrees: string[] } | undefined> {
  if (!orAbsent(() => statSync(dir).isDirectory())) throw new InputError(dir, "no such folder", "check the path");
  const git = await openHistory(dir);
  try {
    const [answer, worktrees] = await Promise.all([
      git.read("rev-parse", "--is-inside-work-tree", "--show-toplevel"),
      listWorktrees(git),
    ]);
    // A config can place the working tree anywhere on the machine.
    if (!answer.startsWith("true\n")) return undefined;
    const root = resolve(answer.slice("true\n".length, -1));
    return { root, otherWorktrees: worktrees.filter((worktree) => worktree !== root) };
  } catch (error) {
    if (error instanceof GitFailure && /not a git repository|in a work tree/.test(error.reason)) return undefined;
    throw error;
  }
}

/** `exclude` holds the absolute paths of the audit's own inputs and outputs, files or folders. */
export async function readRepository(
  root: string,
  options: BaseOptions & { exclude: string[] },
): Promise<RepositoryState> {
  const history = await openHistory(root);
  const workingTree = openWorkingTree(root);
  const [work, status, holders, worktrees, remotes, shallow] = await Promise.all([
    readWork(history, workingTree, options),
    workingTree.then(readStatus),
    branchesHolding(history, "HEAD"),
    listWorktrees(history),
    history.read("remote"),
    history.read("rev-parse", "--is-shallow-repository"),
  ]);

  // CI checks a pull request out as a detached merge, whose second parent is the work.
  const merged = status.branch === null ? await branchesHolding(history, "HEAD^2") : undefined;
  const isOwn = ownFileTest(root, options.exclude);
  const dirty = status.dirty.filter(({ path, untracked }) => !isOwn(path, untracked));
  const tracked = work.tracked.filter(({ path }) => !isOwn(path, false));
  const untracked = dirty.filter((entry) => entry.untracked).map(({ path }) => path);
  return {
    root,
    otherWorktrees: worktrees.filter((worktree) => worktree !== resolve(root)),
    head: work.head,
    branch: status.branch,
    defaultBranch: work.refs.defaultBranch,
    shallow: shallow.trim() === "true",
    base: work.base,
    commits: work.commits,
    changes: { source: "git", files: withUntracked(root, tracked, untracked), whole: work.known },
    dirty,
    dirtyContent: contentIds(
      root,
      dirty.map(({ path }) => path),
    ),
    upstream: status.upstream,
    remotes: records(remotes),
    remoteBranchesWithHead: [...new Set([...holders.remoteBranches, ...(merged?.remoteBranches ?? [])])],
    branchesWithHead: holders.branches,
    branches: work.refs.branches,
    tags: work.refs.tags,
  };
}

async function readWork(history: Git, workingTree: Promise<Git>, options: BaseOptions) {
  const [[head = null], refs] = await Promise.all([listCommits(history, "--max-count=1", "HEAD"), readRefs(history)]);
  const { base, known } = await chooseBase(history, head, refs, options);
  const [commits, tracked] = await Promise.all([
    head && base.commit !== head.hash ? listCommits(history, `${base.commit}..HEAD`) : [],
    workingTree.then((git) => trackedChanges(git, base.commit)),
  ]);
  return { head, refs, base, known, commits, tracked };
}

async function listWorktrees(git: Git): Promise<string[]> {
  const entries = ((await git.attempt("worktree", "list", "--porcelain")) ?? "").split("\n\n");
  return entries
    .flatMap((entry) => /^worktree (.*)/.exec(entry)?.[1] ?? [])
    .map((worktree) => resolve(worktree))
    .filter((worktree) => existsSync(resolve(worktree, ".git")));
}
