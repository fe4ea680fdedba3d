import { InputError } from "../../input-error.js";
import { CONFIG_FILE } from "../../model/config-file.js";
import type { Base, Commit, RepositoryState } from "../../model/repository-state.js";
import { listCommits, type Refs, resolveCommit, USUAL_DEFAULTS, withoutRemote } from "./history.js";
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

export type Checkout = Pick<RepositoryState, "head" | "shallow" | "upstream" | "dirty"> & { refs: Refs };

export async function chooseBase(git: Git, checkout: Checkout, options: BaseOptions): Promise<Choice> {
  const { head } = checkout;
  if (options.base !== undefined) return givenBase(git, options.base, checkout);
  if (!head) return { base: { commit: null, how: "empty", description: "an empty repository" }, known: true };
  return (
    (await transcriptBase(git, options.began ?? {})) ??
    (await branchBase(git, head, checkout)) ?? {
      base: { commit: head.hash, how: "head", description: "HEAD", mayHideWork: await mayHideWork(git, checkout) },
      known: false,
    }
  );
}

async function mergeBase(git: Git, ...others: string[]): Promise<string | undefined> {
  return (await git.attempt("merge-base", "HEAD", ...others))?.trim();
}

async function givenBase(git: Git, name: string, { shallow }: Checkout): Promise<Choice> {
  const named = await resolveCommit(git, name);
  if (!named) {
    throw new InputError(`--base ${name}`, "the repository has no such commit", "check the name, or fetch it");
  }
  // What the named branch gained after the work left it is not part of the work.
  const shared = await mergeBase(git, named);
  if (!shared && shallow)
    throw new InputError(
      `--base ${name}`,
      "this shallow clone has no merge base with it, so its changes would be counted as part of the work",
      "run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`",
    );
  const commit = shared ?? named;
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

/** Work that was done in this checkout began no earlier than the oldest entry of its reflog. */
export async function changedBefore(git: Git, base: string): Promise<string[] | undefined> {
  const first = records(await git.attempt("log", "--walk-reflogs", "--format=%H", "HEAD", "--")).at(-1);
  const paths = first && (await git.attempt("diff-tree", "-r", "-z", "--name-only", "--no-renames", first, base));
  return paths === undefined ? undefined : records(paths, "\0");
}

/** The branch that the work will be merged into, with the refs that stand for it. */
function targetBranch({ refs, upstream }: Checkout): { name: string; refs: string[] } | undefined {
  const { branch, branches, remoteBranches, defaultBranch, remoteDefault } = refs;
  const others = [...new Set([...branches, ...remoteBranches.map(withoutRemote)])].filter((name) => name !== branch);
  const followed = others.find((name) => upstream && [upstream.name, withoutRemote(upstream.name)].includes(name));
  const name = defaultBranch ?? followed ?? (others.length === 1 ? others[0] : undefined);
  if (name === undefined) return undefined;
  const remote = remoteDefault ?? remoteBranches.find((own) => withoutRemote(own) === name);
  const local = name !== branch && branches.includes(name) ? [`refs/heads/${name}`] : [];
  return {
    name: local.length > 0 ? name : (remote ?? name),
    refs: remote ? [`refs/remotes/${remote}`, ...local] : local,
  };
}

async function branchBase(git: Git, head: Commit, checkout: Checkout): Promise<Choice | undefined> {
  const { branch, defaultBranch } = checkout.refs;
  const target = targetBranch(checkout);
  const commit = target?.refs.length ? await mergeBase(git, ...target.refs) : undefined;
  const onDefault = branch !== null && branch === defaultBranch;
  // A branch with no commits of its own is new if it has uncommitted work. Otherwise it may have been merged.
  const isNewBranch = branch !== null && !onDefault && checkout.dirty.length > 0;
  if (!commit || (commit === head.hash && !isNewBranch)) return undefined;
  // On the default branch, some of the work may already have been pushed.
  return { base: { commit, how: "merge_base", description: `the merge base with ${target?.name}` }, known: !onDefault };
}

/** HEAD is a fair base only for uncommitted work on the default branch, under a config that the work did not write. */
async function mayHideWork(git: Git, { refs, shallow, dirty }: Checkout): Promise<boolean> {
  const { branch, defaultBranch, remoteDefault, branches, remoteBranches } = refs;
  const isOnlyBranch = branches.length === 1 && remoteBranches.length === 0 && !shallow;
  // A clone of one branch may be told that this branch is the remote's default.
  const isDefault = branch === defaultBranch && (!shallow || USUAL_DEFAULTS.includes(branch ?? ""));
  if (branch === null || !(isDefault || isOnlyBranch)) return true;
  if (remoteDefault !== null) return false;
  const [last, earlier] = records(await git.attempt("rev-list", "--max-count=2", "HEAD", "--", CONFIG_FILE));
  if (last === undefined) return false;
  return earlier !== undefined || (dirty.length === 0 && (await resolveCommit(git, `${last}^`)) !== undefined);
}
