import type { ChangedFile, ChangedLine } from "../../model/changes.js";
import { relativeTo } from "../paths.js";
import type { Edit } from "./edit.js";

function linesOf(kind: ChangedLine["kind"], text: string | undefined): ChangedLine[] {
  return text ? text.split("\n").map((line) => ({ kind, text: line, line: 0 })) : [];
}

/** A log's edits in the form of a diff: one hunk for each edit, oldest first. */
export function editedFiles(edits: Edit[], root: string): ChangedFile[] {
  const files = new Map<string, ChangedFile>();
  for (const edit of edits) {
    if (!edit.ok || edit.filesUnknown) continue;
    const path = relativeTo(root, edit.path);
    const oldPath = edit.operation === "move" && edit.movedFrom ? relativeTo(root, edit.movedFrom) : undefined;
    const earlier = files.get(path) ?? files.get(oldPath ?? "");
    const file: ChangedFile = earlier ?? {
      path,
      status: edit.operation === "add" ? "added" : "modified",
      opaque: false,
      hunks: [],
    };
    if (oldPath) files.delete(oldPath);
    if (edit.operation === "delete") file.status = "deleted";
    else if (oldPath) Object.assign(file, { status: "renamed", oldPath });
    else if (file.status === "deleted") file.status = "modified";
    // Where one edit's text is missing, what the file now holds is not known.
    file.opaque ||= edit.added === undefined && edit.removed === undefined;
    file.hunks.push({
      heading: "",
      lines: [
        ...linesOf("context", edit.context),
        ...linesOf("removed", edit.removed),
        ...linesOf("added", edit.added),
      ],
    });
    files.set(path, Object.assign(file, { path, origin: edit.origin }));
  }
  return [...files.values()];
}
