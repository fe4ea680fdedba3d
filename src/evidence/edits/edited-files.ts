import type { ChangedFile, ChangedLine } from "../../model/changes.js";
import { relativeTo } from "../paths.js";
import type { Edit } from "./edit.js";

function linesOf(kind: ChangedLine["kind"], text: string | undefined): ChangedLine[] {
  return text ? text.split("\n").map((line) => ({ kind, text: line, line: 0 })) : [];
}

const KINDS: Record<string, ChangedLine["kind"]> = { "+": "added", "-": "removed" };

/** An edit's lines in the order of the file, where the record tells it. */
function stretchesOf({ added, removed, context, layout }: Edit): ChangedLine[][] {
  if (!layout || added === undefined)
    return [[...linesOf("context", context), ...linesOf("removed", removed), ...linesOf("added", added)]];
  const lines = (text = ""): Iterator<string> => text.split("\n").values();
  const texts = { added: lines(added), removed: lines(removed), context: lines(context) };
  return layout
    .replace(/^@/, "")
    .split("@")
    .map((marks) =>
      Array.from(marks, (mark) => {
        const kind = KINDS[mark] ?? "context";
        return { kind, text: texts[kind].next().value ?? "", line: 0 };
      }),
    );
}

function applyTo(file: ChangedFile, edit: Edit, oldPath: string | undefined): void {
  if (edit.operation === "delete") file.status = "deleted";
  else if (oldPath) Object.assign(file, { status: "renamed", oldPath });
  else if (file.status === "deleted") file.status = "modified";
  // Where one edit's text is missing, what the file now holds is not known.
  file.opaque ||= edit.added === undefined && edit.removed === undefined;
  for (const lines of stretchesOf(edit)) file.hunks.push({ heading: "", lines });
}

/** A log's edits in the form of a diff, with the hunks of the oldest edit first. */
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
    applyTo(file, edit, oldPath);
    files.set(path, Object.assign(file, { path, origin: edit.origin }));
  }
  return [...files.values()];
}
