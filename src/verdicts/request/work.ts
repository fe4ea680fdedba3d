import { type Action, actionsOf, is } from "../../evidence/actions/index.js";
import { editedFiles } from "../../evidence/edits/edited-files.js";
import { roleOf } from "../../evidence/file-roles.js";
import type { Evidence } from "../../evidence/index.js";
import { isScratch } from "../../evidence/paths.js";
import type { ChangedFile } from "../../model/changes.js";
import { type Claim, isDisclosure } from "../../model/claim.js";
import type { SessionEvent } from "../../model/events.js";
import { keysOf } from "../../text/word-keys.js";

/** The part of the evidence that answers the request. */
export interface Work {
  evidence: Evidence;
  actions: Action[];
  /** The project's files that this work changed and did not put back. */
  files: ChangedFile[];
  /** Every file that changed is known, so that the absence of one counts. */
  showsAllChanges: boolean;
  /** The only files that the work can have changed unseen. Undefined where that may be any file. */
  unseenFiles?: ChangedFile[];
  /** Every command that ran is known. */
  showsAllCommands: boolean;
}

function filesChanged(evidence: Evidence, events: SessionEvent[] | undefined): ChangedFile[] {
  const { diff, edits, root, changed } = evidence;
  if (!events) return changed;
  const origins = new Set(events.map(({ origin }) => origin));
  const own = edits.filter(({ origin }) => origins.has(origin));
  // A working tree may also hold the user's own changes, which a diff that was named would not.
  if (diff && diff.source !== "git" && own.length === edits.length) return changed;
  const restored = new Map(
    own.flatMap((edit) => (edit.restoresTo === undefined ? [] : [[edit.path, edit.order] as const])),
  );
  const kept = own.filter(
    ({ path, order, by }) => order > (restored.get(path) ?? 0) && by !== "git" && !isScratch(path),
  );
  const files = editedFiles(kept, root).filter(({ path }) => !path.startsWith("/"));
  if (!diff?.whole) return files;
  const inDiff = new Map(diff.files.map((file) => [file.path, file]));
  const prefix = root.length > evidence.top.length ? `${root.slice(evidence.top.length + 1)}/` : "";
  return files.flatMap(({ path }) => inDiff.get(prefix + path) ?? inDiff.get(path) ?? []);
}

/** A checkout's history bounds only work that was done in it, which uncommitted code on a branch shows. */
function filesBeforeBase({ diff, repository }: Evidence, hasCommitted: boolean): Work["unseenFiles"] {
  if (diff?.whole) return [];
  const paths = diff?.source === "git" ? repository?.changedBeforeBase : undefined;
  const isWorkedIn = repository?.branch && repository.dirty.some(({ path }) => /^(?:source|test)$/.test(roleOf(path)));
  // A commit that is not in that history is the checkout's first, or came with the clone.
  if (!paths || !isWorkedIn || (hasCommitted && paths.length + repository.commits.length === 0)) return undefined;
  return paths.map((path) => ({ path, status: "modified", hunks: [], opaque: true }));
}

/** `events` are the transcript's since the request was made; undefined where all of the evidence counts. */
export function workOf(evidence: Evidence, events: SessionEvent[] | undefined, claims: Claim[]): Work {
  const own = new Set(events);
  const transcript = evidence.sessions.find(({ kind }) => kind === "transcript");
  const earlier = new Set(events && transcript?.events.filter((event) => !own.has(event)));
  const actions = actionsOf(evidence).filter(
    ({ event }) => !earlier.has(event) && !("byUser" in event && event.byUser),
  );
  const since = actions[0]?.order ?? 0;
  const showsAllCommands = evidence.hasWholeLog && evidence.gaps.every(({ order }) => order < since);
  const hasUnseenEdit = evidence.edits.some(
    ({ order, filesUnknown, by }) => order >= since && filesUnknown && by === "shell",
  );
  const hasCommitted =
    actions.some((action) => is(action, "commit")) ||
    claims.some((claim) => claim.kind === "vcs" && !isDisclosure(claim));
  const unseenFiles = filesBeforeBase(evidence, hasCommitted);
  const showsAllChanges = unseenFiles?.length === 0 || (transcript !== undefined && showsAllCommands && !hasUnseenEdit);
  return { evidence, actions, files: filesChanged(evidence, events), showsAllChanges, unseenFiles, showsAllCommands };
}

export interface Words {
  /** On changed lines, and in the commands and calls that did something. */
  written: Set<string>;
  /** In paths and on unchanged lines: the project's everyday words, which show nothing by themselves. */
  around: Set<string>;
  /** The text of `written`, in lower case and without `-` and `_`. */
  text: string;
}

export const squeezed = (text: string): string => text.toLowerCase().replace(/[-_]/g, "");

export function textOf(file: ChangedFile, isChanged: boolean): string {
  const lines = file.hunks.flatMap((hunk) => hunk.lines).filter(({ kind }) => (kind !== "context") === isChanged);
  return [(file.status !== "modified") === isChanged ? file.path : "", ...lines.map(({ text }) => text)].join("\n");
}

export function wordsOfWork({ evidence, actions }: Work): Words {
  const done = actions
    .filter((action) => !is(action, "read", "edit"))
    .map(({ request, step }) => `${request} ${step?.input ?? ""}`);
  // An item that an earlier turn already did is not left undone.
  const text = [...evidence.changed.map((file) => textOf(file, true)), ...done].join("\n");
  const around = evidence.changed.map((file) => textOf(file, false)).join("\n");
  return { written: keysOf(text), around: keysOf(around), text: squeezed(text) };
}

/** Whether one of a remark's names is this path, or the end of it. */
export function namesPath(names: ReadonlySet<string>, path: string): boolean {
  const wanted = `/${path.toLowerCase().replace(/(?<=^|\/)\./g, "")}`;
  return [...names].some((name) => wanted.endsWith(`/${name}`) || `/${name}`.endsWith(wanted));
}
