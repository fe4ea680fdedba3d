import { join, relative, resolve } from "node:path";
import { slashed } from "../evidence/paths.js";
import type { CommandEvent, Session } from "../model/events.js";
import type { Fingerprint } from "../model/log-line.js";
import type { RepositoryState } from "../model/repository-state.js";
import { pathWithin } from "../sources/git/disk.js";
import { type Snapshot, WorkingTree } from "./fingerprint.js";
import { bearsOnWork, isReceipt, readStore } from "./stored.js";

async function changedSince(
  tree: WorkingTree,
  now: Snapshot,
  before: Fingerprint,
  after: Fingerprint = before,
): Promise<CommandEvent["changedSince"]> {
  const differing = await tree.differences(before, now);
  if (!differing) return "unnamed";
  const sinceEnd = after.tree === before.tree ? differing : await tree.differences(after, now);
  const committed = differing.size > 0 ? await tree.listing(now.base) : undefined;
  return [...differing].map(([path, id]) => ({
    path,
    isCommitted: committed?.has(path) === true,
    wasInput: id !== null && (sinceEnd === undefined || sinceEnd.get(path) === id),
  }));
}

/**
 * Compares the receipts in `logs` and in the checkout's `store` with the working tree, and returns the store as a log
 * where any of it bears on the work. `ownFiles` are no part of the work.
 */
export async function compareReceipts(
  repository: RepositoryState,
  logs: Session[],
  store: string | undefined,
  ownFiles: string[],
): Promise<Session[]> {
  const { root } = repository;
  const isNamed = store !== undefined && logs.some(({ file }) => resolve(file) === store);
  const shown = store && (pathWithin(resolve("."), store) ? relative(".", store) : store);
  const [tree, stored] = await Promise.all([
    WorkingTree.open(root, ownFiles),
    shown && !isNamed ? readStore(shown) : undefined,
  ]);
  const now = await tree.snapshot();
  for (const event of [...logs, ...(stored ? [stored] : [])].flatMap(({ events }) => events.filter(isReceipt))) {
    const { before, after, directory = "." } = event.receipt ?? {};
    if (!before) continue;
    // A receipt may come from another machine, or from before the checkout was moved.
    event.cwd = slashed(join(root, directory));
    event.changedSince = await changedSince(tree, now, before, after);
  }
  if (!stored) return [];
  const bearing = stored.events.filter((event) => !isReceipt(event) || bearsOnWork(event, repository));
  // A damaged line matters only to the receipts before it.
  const events = bearing.some(isReceipt) ? bearing.slice(bearing.findIndex(isReceipt)) : [];
  return events.length > 0 || stored.practiceRuns || stored.skippedLines.length > 0 ? [{ ...stored, events }] : [];
}
