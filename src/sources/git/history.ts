import type { Commit } from "../../model/repository-state.js";
import { type Git, records } from "./safe-git.js";

export interface Refs {
  branch: string | null;
  branches: string[];
  remoteBranches: string[];
  tags: string[];
  /** Without a remote's name. */
  defaultBranch: string | null;
  /** The default branch on its remote, such as `origin/main`. */
  remoteDefault: string | null;
}

export const USUAL_DEFAULTS = ["main", "master", "trunk", "develop", "dev", "development"];

export const withoutRemote = (name: string): string => name.slice(name.indexOf("/") + 1);

/** Newest first; empty where the revisions name nothing. */
export async function listCommits(git: Git, ...revisions: string[]): Promise<Commit[]> {
  const output = await git.attempt("rev-list", "--format=%H %ct %s", ...revisions, "--");
  return records(output).flatMap((line) => {
    const [, hash, seconds, subject = ""] = /^([0-9a-f]{40,64}) (\d+) ?(.*)/s.exec(line) ?? [];
    return hash ? [{ hash, subject, at: Number(seconds) * 1000 }] : [];
  });
}

/** The full hash of the commit that an untrusted name stands for. */
export async function resolveCommit(git: Git, name: string): Promise<string | undefined> {
  if (name.startsWith("-") || name.includes("\0")) return undefined;
  const output = await git.attempt("rev-parse", "--verify", "--quiet", `${name}^{commit}`);
  return /^[0-9a-f]+$/m.exec(output ?? "")?.[0];
}

export async function readRefs(git: Git, ...filters: string[]): Promise<Refs> {
  const output = await git.attempt("for-each-ref", "--format=%(refname)\t%(symref)\t%(HEAD)", ...filters);
  const refs = records(output).map((line) => line.split("\t"));
  const under = (prefix: string, among = refs): string[] =>
    among.flatMap(([name, target]) => (name?.startsWith(prefix) && !target ? [name.slice(prefix.length)] : []));
  const branches = under("refs/heads/");
  const remoteBranches = under("refs/remotes/");

  const remoteHeads = refs.filter(([name, target]) => target && name?.startsWith("refs/remotes/"));
  const remoteHead = remoteHeads.find(([name]) => name === "refs/remotes/origin/HEAD") ?? remoteHeads[0];
  const declared = remoteHead?.[1]?.slice("refs/remotes/".length);
  const onRemote = (name?: string): string | undefined =>
    remoteBranches.find((own) => own === `origin/${name}`) ?? remoteBranches.find((own) => withoutRemote(own) === name);
  const usual = USUAL_DEFAULTS.find((name) => branches.includes(name) || onRemote(name));
  const checkedOut = refs.filter(([, , mark]) => mark === "*");
  return {
    branch: under("refs/heads/", checkedOut)[0] ?? null,
    branches,
    remoteBranches,
    tags: under("refs/tags/"),
    defaultBranch: declared ? withoutRemote(declared) : (usual ?? null),
    remoteDefault: declared ?? onRemote(usual) ?? null,
  };
}

export function branchesHolding(git: Git, commit: string): Promise<Refs> {
  return readRefs(git, `--contains=${commit}`, "refs/heads", "refs/remotes");
}
