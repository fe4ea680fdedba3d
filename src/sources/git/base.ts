import { InputError } from "../../input-error.js";
import type { Base, Commit } from "../../model/repository-state.js";
import { listCommits, type Refs, resolveCommit } from "./history.js";
import { type Git, records } from "./safe-git.js";

export interface BaseOptions {
  base?: string;
  /** What a transcript tells of its start: HEAD then, and the time in epoch milliseconds. */
  began?: { commit?: string; at?: number };
}

/** `known` is false where some of the work may lie before the base. */
interface Choice {
  base: Base;
  known: boolean;
}

export async function chooseBase(git: Git, head: Commit | null, refs: Refs, options: BaseOptions): Promise<Choice> {
  if (options.base !== undefined) return givenBase(git, options.base);
  if (!head) return { base: { commit: null, how: "empty", description: "an empty repository" }, known: true };
  return (
    (await transcriptBase(git, options.began ?? {})) ??
    (await branchBase(git, head, refs)) ?? {
      base: { commit: head.hash, how: "head", description: "HEAD" },
      known: false,
    }
  );
}

async function mergeBase(git: Git, ...others: string[]): Promise<string | undefined> {
  return (await git.attempt("merge-base", "HEAD", ...others))?.trim();
}

async function givenBase(git: Git, name: string): Promise<Choice> {
  const named = await resolveCommit(git, name);
  if (!named) {
    throw new InputError(`--base ${name}`, "the repository has no such commit", "check the name, or fetch it");
  }
  // What the named branch gained after the work left it is not part of the work.
  const commit = (await mergeBase(git, named)) ?? named;
  const description = commit === named ? name : `the merge base with ${name}`;
  return { base: { commit, how: "given", description }, known: true };
}

async function transcriptBase(git: Git, began: NonNullable<BaseOptions["began"]>): Promise<Choice | undefined> {
  const { commit: recorded = "", at } = began;
  let start = /^[0-9a-f]{7,64}$/i.test(recorded) ? await resolveCommit(git, recorded) : undefined;
  if (at !== undefined) start ??= await headInReflog(git, at);
  const wasRecorded = start !== undefined;
  if (at !== undefined && !start) {
    const before = `--min-age=${Math.floor(at / 1000)}`;
    start = (await listCommits(git, "--max-count=1", "--first-parent", before, "HEAD"))[0]?.hash;
  }
  const commit = start && (await mergeBase(git, start));
  if (!commit) return undefined;
  const known = wasRecorded && commit === start;
  const description = known ? "where the transcript began" : "the last commit before the transcript began";
  return { base: { commit, how: "transcript", description }, known };
}

async function headInReflog(git: Git, at: number): Promise<string | undefined> {
  const reflog = await git.attempt("log", "--walk-reflogs", "--date=unix", "--format=%H %gd", "HEAD", "--");
  const entry = records(reflog).find((line) => Number(/\{(\d+)\}/.exec(line)?.[1]) * 1000 <= at);
  return entry?.split(" ")[0];
}

async function branchBase(git: Git, head: Commit, refs: Refs): Promise<Choice | undefined> {
  const { branch, branches, defaultBranch, remoteDefault } = refs;
  const onDefault = branch === defaultBranch;
  const candidates = [
    ...(remoteDefault ? [`refs/remotes/${remoteDefault}`] : []),
    ...(defaultBranch && !onDefault && branches.includes(defaultBranch) ? [`refs/heads/${defaultBranch}`] : []),
  ];
  const commit = candidates.length > 0 ? await mergeBase(git, ...candidates) : undefined;
  if (!commit || commit === head.hash) return undefined;
  const description = `the merge base with ${onDefault ? remoteDefault : defaultBranch}`;
  // On the default branch, some of the work may already have been pushed.
  return { base: { commit, how: "merge_base", description }, known: !onDefault };
}
