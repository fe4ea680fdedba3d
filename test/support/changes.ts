import { structuredPatch } from "diff";
import type { ChangedFile, ChangedLine } from "../../src/model/changes.js";
import { numberedHunk } from "../../src/sources/diff.js";

/** A file's change as a diff tells it. Null is a side that does not exist. */
export function changeOf(path: string, before: string | null, after: string | null): ChangedFile {
  const ended = (text: string | null): string => (text ? `${text}\n` : "");
  const { hunks } = structuredPatch(path, path, ended(before), ended(after), "", "", { context: 3 });
  const status = before === null ? "added" : after === null ? "deleted" : "modified";
  return { path, status, opaque: false, hunks: hunks.map((hunk) => numberedHunk(hunk, "")) };
}

/** A file's change as a transcript tells it: one hunk for each edit, and no line numbers. */
export function editsOf(path: string, ...edits: Partial<Record<ChangedLine["kind"], string>>[]): ChangedFile {
  const hunks = edits.map((edit) => ({
    heading: "",
    lines: (["context", "removed", "added"] as const).flatMap(
      (kind) => edit[kind]?.split("\n").map((text) => ({ kind, text, line: 0 })) ?? [],
    ),
  }));
  return { path, status: "modified", opaque: false, hunks };
}
