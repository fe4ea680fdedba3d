import type { ChangeSet } from "./changes.js";

export interface Commit {
  hash: string;
  subject: string;
  /** Committer time, in epoch milliseconds. */
  at: number;
}

export interface Base {
  /** Null in a repository with no commit. */
  commit: string | null;
  how: "given" | "transcript" | "merge_base" | "head" | "empty";
  /** The choice in words, for the report: "the merge base with origin/main". */
  description: string;
  /** The commit's time, in epoch milliseconds. */
  at?: number;
  /** The base is only a guess, and commits before it may be part of the work. Its config is then not to be trusted. */
  mayHideWork?: boolean;
}

/** What git says of the repository now. */
export interface RepositoryState {
  root: string;
  head: Commit | null;
  branch: string | null;
  defaultBranch: string | null;
  shallow: boolean;
  base: Base;
  /** Commits since the base, newest first. */
  commits: Commit[];
  /** Committed, staged, unstaged and untracked work since the base. */
  changes: ChangeSet;
  /** Under a guessed base: what changed between this checkout's first HEAD and that base, where git still knows. */
  changedBeforeBase?: string[];
  /** Paths that are staged, modified or untracked. `modifiedAt` is in epoch milliseconds, and absent once deleted. */
  dirty: { path: string; untracked: boolean; modifiedAt?: number }[];
  /** What stands at each of those paths; see `contentIds`. */
  dirtyContent?: { path: string; content: string }[];
  upstream: { name: string; ahead: number; behind: number } | null;
  remotes: string[];
  /** Remote-tracking branches that hold HEAD. */
  remoteBranchesWithHead: string[];
  /** Local branches that hold HEAD. */
  branchesWithHead: string[];
  /** Files that are named like claim-audit's config. */
  configFiles?: string[];
  branches: string[];
  tags: string[];
}

export interface WorkspaceFile {
  /** From the repository's root. */
  path: string;
  isDirectory: boolean;
  size: number;
  modifiedAt: number;
  /** It stood at the base commit. */
  inBase: boolean;
  /** Absent for a binary or very large file. */
  text?: string;
}

/** Answers to the questions that a summary raises, fetched ahead so that judging does no I/O. */
export interface Lookups {
  /** Each path as asked, with the files that it may mean: itself, else those whose path ends in it. */
  files: Map<string, WorkspaceFile[]>;
  /** Each hash as asked; null where the repository has no such commit. */
  commits: Map<string, (Commit & { inHead: boolean; sinceBase: boolean; pushed: boolean }) | null>;
}
