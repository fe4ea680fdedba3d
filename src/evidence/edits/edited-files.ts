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

interface EditedFile {
  file: ChangedFile;
  edits: Edit[];
}

function applyTo({ file, edits }: EditedFile, edit: Edit, oldPath: string | undefined): void {
  edits.push(edit);
  if (edit.operation === "delete") file.status = "deleted";
  else if (oldPath) Object.assign(file, { status: "renamed", oldPath });
  else if (file.status === "deleted") file.status = "modified";
  // Where one edit's text is missing, what the file now holds is not known.
  file.opaque ||= edit.added === undefined && edit.removed === undefined;
}

/** Its hunks are made when they are first asked for, since a long session edits many files that no claim is about. */
function fileOf(path: string, first: Edit): EditedFile {
  const edits: Edit[] = [];
  let hunks: ChangedFile["hunks"] | undefined;
  const file: ChangedFile = {
    path,
    status: first.operation === "add" ? "added" : "modified",
    opaque: false,
    get hunks() {
      hunks ??= edits.flatMap(stretchesOf).map((lines) => ({ heading: "", lines }));
      return hunks;
    },
  };
  return { file, edits };
}

/** A log's edits in the form of a diff, with the hunks of the oldest edit first. */
export function editedFiles(edits: Edit[], root: string): ChangedFile[] {
  const files = new Map<string, EditedFile>();
  for (const edit of edits) {
    if (!edit.ok || edit.filesUnknown) continue;
    const path = relativeTo(root, edit.path);
    const oldPath = edit.operation === "move" && edit.movedFrom ? relativeTo(root, edit.movedFrom) : undefined;
    const edited = files.get(path) ?? files.get(oldPath ?? "") ?? fileOf(path, edit);
    if (oldPath) files.delete(oldPath);
    applyTo(edited, edit, oldPath);
    Object.assign(edited.file, { path, origin: edit.origin });
    files.set(path, edited);
  }
  return [...files.values()].map(({ file }) => file);
}
