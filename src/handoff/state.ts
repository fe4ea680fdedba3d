/** The state of the repository that a note describes, and how the present one differs from it. */
import { resolve } from "node:path";
import { type NamedCommit, uncommittedLine } from "../claims/note/commits.js";
import type { Note } from "../claims/note/index.js";
import { roleOf } from "../evidence/file-roles.js";
import { type Handoff, type NoteFinding, noteFinding } from "../model/handoff.js";
import type { RepositoryState } from "../model/repository-state.js";
import type { FileContent } from "../report/formats/note-content.js";
import { contentIds } from "../sources/git/content-ids.js";
import { ownFileTest, pathWithin } from "../sources/git/disk.js";
import { resolveCommit } from "../sources/git/history.js";
import { type Git, openHistory, openWorkingTree } from "../sources/git/safe-git.js";
import { trackedChanges } from "../sources/git/working-tree.js";
import { code } from "../text/quoting.js";

/** `uncommitted` is a delivery note's record of its uncommitted files. */
export type RecordedNote = Note & { uncommitted?: FileContent[] };

export type Since = NonNullable<Handoff["since"]>;

export interface NoteCommits {
  base?: string;
  /** Of the work's commits that the note names and the repository has. */
  newest?: string;
  oldest?: string;
  missing?: NamedCommit;
}

const MOST_COMMITS = 20;

async function isAncestor(git: Git, older: string, newer: string): Promise<boolean> {
  return (await git.attempt("merge-base", "--is-ancestor", older, newer)) !== undefined;
}

export async function resolveNamedCommits({ commits }: Note, root: string): Promise<NoteCommits> {
  const git = await openHistory(root);
  const named = await Promise.all(
    commits.slice(0, MOST_COMMITS).map(async (commit) => ({ ...commit, full: await resolveCommit(git, commit.hash) })),
  );
  const heads = named.filter(({ role }) => role === "head");
  const work = named.filter(({ role }) => role !== "base");
  const found: NoteCommits = { base: named.find(({ role }) => role === "base")?.full };
  for (const { full, role } of work) {
    if (full === undefined) continue;
    if (!found.oldest || (await isAncestor(git, full, found.oldest))) found.oldest = full;
    if (heads.length > 0 && role !== "head") continue;
    if (!found.newest || (await isAncestor(git, found.newest, full))) found.newest = full;
  }
  return { ...found, missing: found.newest ? undefined : (heads[0] ?? work[0]) };
}

async function changesSince(
  commit: string | null,
  note: RecordedNote,
  repository: RepositoryState,
  own: string[],
): Promise<Since["changes"]> {
  const { root, dirty } = repository;
  const changes = new Map<string, Since["changes"][number]["status"]>();
  for (const { path, status, oldPath } of await trackedChanges(await openWorkingTree(root), commit)) {
    if (oldPath) changes.set(oldPath, "deleted");
    changes.set(path, status === "renamed" ? "added" : status);
  }
  for (const { path, untracked } of dirty) if (untracked) changes.set(path, changes.has(path) ? "modified" : "added");
  // The paths come from the note, so none that leads out of the repository is opened.
  const recorded = (note.uncommitted ?? []).filter(({ path }) => pathWithin(root, resolve(root, path)) === path);
  const differing = recorded.map(({ path }) => path).filter((path) => changes.has(path));
  const now = new Map(contentIds(root, differing).map(({ path, content }) => [path, content]));
  for (const { path, content } of recorded) {
    if (now.get(path) === content) changes.delete(path);
    else changes.set(path, changes.get(path) === "deleted" ? "deleted" : "modified");
  }
  const ownPaths = own.map((file) => resolve(file));
  const isOwn = ownFileTest(root, ownPaths);
  return [...changes]
    .filter(([path]) => !isOwn(path, true) && roleOf(path) !== "generated")
    .map(([path, status]) => ({ path, status }));
}

/** A note that was committed as it stands describes the commit that holds it. */
async function commitHolding(file: string, repository: RepositoryState): Promise<string | undefined> {
  const path = pathWithin(repository.root, resolve(file));
  if (path === undefined) return undefined;
  const git = await openWorkingTree(repository.root);
  const [commit, edited] = await Promise.all([
    git.attempt("rev-list", "--max-count=1", "HEAD", "--", path),
    git.attempt("status", "--porcelain", "--", path),
  ]);
  return edited === "" ? commit?.trim() || undefined : undefined;
}

/** `own` holds the note's file, then the evidence files. */
export async function stateOf(
  note: RecordedNote,
  commits: NoteCommits,
  repository: RepositoryState | undefined,
  own: string[],
): Promise<{ since: Since | null; findings: NoteFinding[] }> {
  const unknown = (why: string, line?: number) => ({
    since: null,
    findings: [noteFinding("state_unknown", `${why}, so it is not known what has changed since the note`, line)],
  });
  if (!repository) return unknown("no repository was read");
  const { missing, newest } = commits;
  if (missing) {
    const message = `this repository has no commit ${code(missing.hash)}`;
    return { since: null, findings: [noteFinding("commit_missing", message, missing.line, repository.shallow)] };
  }
  const loose = note.uncommitted || note.isDeliveryNote ? undefined : uncommittedLine(note.lines);
  if (loose) return unknown("the note leaves work uncommitted", loose.number);
  const commit = newest ?? (note.uncommitted ? null : await commitHolding(own[0] ?? "", repository));
  if (commit === undefined) return unknown("the note has no line such as `Commit: <hash>` that names its commit");
  const how = newest ? "the commit that the note names" : commit ? "the commit that contains the note" : "no commit";
  const chosen_as = note.uncommitted ? `${how}, with the uncommitted files that it records` : how;
  return { since: { commit, chosen_as, changes: await changesSince(commit, note, repository, own) }, findings: [] };
}
