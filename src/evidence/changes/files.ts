/** Which files changed, by the diff and by the log. */
import type { ChangedFile, ChangedLine } from "../../model/changes.js";
import { rememberedFor } from "../../text/remembered.js";
import { type Action, actionsOf, is, wentWrong } from "../actions/index.js";
import { filesCovering } from "../file-index.js";
import { roleOf } from "../file-roles.js";
import type { Evidence } from "../index.js";
import { baseName, slashed } from "../paths.js";

/** The changed files that a written path means. Git outranks the log, except for files that git does not watch. */
export function changedAt(written: string, evidence: Evidence): ChangedFile[] {
  const found = filesCovering(written, evidence.changed);
  if (found.length > 0) return found;
  if (!evidence.diff?.whole)
    return [...filesCovering(written, evidence.edited), ...filesCovering(written, evidence.shownByGit)].slice(-50);
  const isUnwatched = evidence.lookups.files.get(written)?.some((file) => !file.inBase) ?? false;
  return filesCovering(written, evidence.edited).filter((file) => isUnwatched || file.path.startsWith("/"));
}

/** Every account of the change that is at hand. A whole diff outranks the log. */
export function accountsOf({ diff, changed, edited, shownByGit }: Evidence): ChangedFile[] {
  return diff?.whole ? changed : [...new Set([...changed, ...edited, ...shownByGit])];
}

/** It is in a home folder or elsewhere on the machine, where no diff of the repository would show it. */
export function isOutside(path: string, { root }: Evidence): boolean {
  return /^(?:[/~]|\.\.\/|\$\{?HOME|%\w+%|[A-Z]:\/)/.test(path) && !slashed(path).startsWith(root);
}

export const linesOf = (file: ChangedFile): ChangedLine[] => file.hunks.flatMap((hunk) => hunk.lines);

/** A log's edits may undo one another, so only a diff, which numbers its lines, shows what was gained or lost in all. */
export const isFromDiff = (file: ChangedFile): boolean => file.hunks[0]?.lines.some(({ line }) => line > 0) === true;

export const isChanged = (line: ChangedLine): boolean => line.kind !== "context";

/** The changed lines of a file, and those around them. */
export const textOf: (file: ChangedFile) => string = rememberedFor((file) =>
  file.hunks.map((hunk) => [hunk.heading, ...hunk.lines.map((line) => line.text)].join("\n")).join("\n"),
);

export const sidesOf: (file: ChangedFile) => Record<"added" | "removed", string> = rememberedFor((file) => {
  const side = (kind: ChangedLine["kind"]): string =>
    linesOf(file)
      .flatMap((line) => (line.kind === kind ? line.text : []))
      .join("\n");
  return { added: side("added"), removed: side("removed") };
});

const INSTALL =
  /^(?:npm|pnpm|yarn|bun|uv|poetry|cargo|go|bundle|composer) (?:i|install|add|remove|update|lock|sync|get|mod|build|check|test)\b/;
const WROTE = /generat|wrote|writ(?:ten|ing)|creat|updat|saved|format|fixed/i;

/** A command that writes this file without naming it: a generator that says so, or an install for a lock file. */
export function generatorOf(path: string, evidence: Evidence): Action | undefined {
  const name = baseName(path);
  const saysSo = (action: Action): boolean =>
    action.output.includes(name) &&
    is(action, "unknown") &&
    action.output.split("\n").some((line) => line.includes(name) && WROTE.test(line));
  return actionsOf(evidence).findLast(
    (action) => (roleOf(path) === "lockfile" ? INSTALL.test(action.request) : saysSo(action)) && !wentWrong(action),
  );
}

/** Whether something ran that could have changed files without the log saying which. */
export function mayHideEdits(evidence: Evidence): boolean {
  const writes = (action: Action): boolean =>
    is(action, "unknown", "merge", "rebase") || action.request.startsWith("git cherry-pick");
  return (
    evidence.edits.some((edit) => edit.ok && edit.filesUnknown) ||
    actionsOf(evidence).some((action) => action.step && writes(action))
  );
}
