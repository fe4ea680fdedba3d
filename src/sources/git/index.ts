import { existsSync, lstatSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../../input-error.js";
import { CONFIG_LOOKALIKE } from "../../model/config-file.js";
import type { RepositoryState } from "../../model/repository-state.js";
import { type BaseOptions, type Checkout, changedBefore, chooseBase } from "./base.js";
import { contentIds } from "./content-ids.js";
import { orAbsent, ownFileTest } from "./disk.js";
import { branchesHolding, listCommits, readRefs } from "./history.js";
import { refuseWrongCheckout } from "./pull-request.js";
import { type Git, GitFailure, openHistory, openWorkingTree, records } from "./safe-git.js";
import { readStatus, trackedChanges, withUntracked } from "./working-tree.js";

export { lookUp, readAtCommit } from "./look-up.js";

/** The working tree that holds `dir`, if any. */
export async function findRepository(dir: string): Promise<{ root: string } | undefined> {
  if (!orAbsent(() => statSync(dir).isDirectory())) throw new InputError(dir, "no such folder", "check the path");
  const git = await openHistory(dir);
  try {
    const answer = await git.read("rev-parse", "--is-inside-work-tree", "--show-toplevel");
    // A config can place the working tree anywhere on the machine.
    if (!answer.startsWith("true\n")) return undefined;
    return { root: resolve(answer.slice("true\n".length, -1)) };
  } catch (error) {
    if (error instanceof GitFailure && /not a git repository|in a work tree/.test(error.reason)) return undefined;
    throw error;
  }
}

/**
 * `exclude` holds the absolute paths of the audit's own inputs and outputs, files or folders. Only a task is worth
 * the cost of looking behind a guessed base.
 */
export async function readRepository(
  root: string,
  options: BaseOptions & { exclude: string[]; hasTask?: boolean },
): Promise<RepositoryState> {
  const history = await openHistory(root);
  const workingTree = openWorkingTree(root);
  const [[head = null], refs, status, holders, remotes, shallowness, configs] = await Promise.all([
    listCommits(history, "--max-count=1", "HEAD"),
    readRefs(history),
    workingTree.then(readStatus),
    branchesHolding(history, "HEAD"),
    history.read("remote"),
    history.read("rev-parse", "--is-shallow-repository"),
    history.attempt("--no-literal-pathspecs", "ls-files", "-z", "--", ":(icase)*claim*audit*"),
    refuseWrongCheckout(history, root, process.env),
  ]);
  const isOwn = ownFileTest(root, options.exclude);
  const dirty = status.dirty
    .filter(({ path, untracked }) => !isOwn(path, untracked))
    .map((entry) => ({ ...entry, modifiedAt: orAbsent(() => lstatSync(join(root, entry.path)).mtimeMs) }));
  const checkout = { head, shallow: shallowness.trim() === "true", upstream: status.upstream, dirty };
  const [work, merged] = await Promise.all([
    readWork(history, await workingTree, { ...checkout, refs }, options),
    // CI checks a pull request out as a detached merge, whose second parent is the work.
    status.branch === null ? branchesHolding(history, "HEAD^2") : undefined,
  ]);
  const tracked = work.tracked.filter(({ path }) => !isOwn(path, false));
  const untracked = dirty.filter((entry) => entry.untracked).map(({ path }) => path);
  return {
    ...checkout,
    root,
    branch: status.branch,
    defaultBranch: refs.defaultBranch,
    base: work.base,
    commits: work.commits,
    changes: { source: "git", files: withUntracked(root, tracked, untracked), whole: work.known },
    changedBeforeBase:
      options.hasTask && !work.known && work.base.commit ? await changedBefore(history, work.base.commit) : undefined,
    dirtyContent: contentIds(
      root,
      dirty.map(({ path }) => path),
    ),
    remotes: records(remotes),
    remoteBranchesWithHead: [...new Set([...holders.remoteBranches, ...(merged?.remoteBranches ?? [])])],
    branchesWithHead: holders.branches,
    configFiles: [...records(configs, "\0"), ...untracked].filter((path) => CONFIG_LOOKALIKE.test(path)),
    branches: refs.branches,
    tags: refs.tags,
  };
}

async function readWork(history: Git, workingTree: Git, checkout: Checkout, options: BaseOptions) {
  const { head } = checkout;
  const { base, known } = await chooseBase(history, checkout, options);
  const isEarlier = head !== null && base.commit !== head.hash;
  const [commits, [baseCommit], tracked] = await Promise.all([
    isEarlier ? listCommits(history, `${base.commit}..HEAD`) : [],
    isEarlier ? listCommits(history, "--max-count=1", `${base.commit}`) : [head],
    trackedChanges(workingTree, base.commit),
  ]);
  return { base: { ...base, at: baseCommit?.at }, known, commits, tracked };
}

/** The roots of the repository's working trees, other than the one at `root`. */
export async function otherWorktrees(root: string): Promise<string[]> {
  const git = await openHistory(root);
  const entries = ((await git.attempt("worktree", "list", "--porcelain")) ?? "").split("\n\n");
  return entries
    .flatMap((entry) => /^worktree (.*)/.exec(entry)?.[1] ?? [])
    .map((worktree) => resolve(worktree))
    .filter((worktree) => worktree !== root && existsSync(resolve(worktree, ".git")));
}
