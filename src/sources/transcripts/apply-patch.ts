/** The `*** Begin Patch` format, which Codex and OpenCode edit with. */
import { hunkText } from "./edit-text.js";
import type { EditDraft } from "./recorder.js";

const OPERATIONS = { Add: "add", Update: "update", Delete: "delete" } as const;
const MOVE = "*** Move to: ";
const PATCH_END = "*** End Patch";
const SHELL_PATCH =
  /^\s*(?:cd ("[^"\n]*"|'[^'\n]*'|[^\s;&]+) ?&& ?)?(?:apply_patch|applypatch) ?(?:<<-? ?['"]?\w+['"]?\r?\n|['"])(?=\*\*\* Begin Patch)/;
const LATER_SHELL_PATCH = /(?:\n|&& |; )apply_patch ?<<-? ?['"]?\w+['"]?\r?\n(?=\*\*\* Begin Patch)/;

export function patchEdits(patch: string): EditDraft[] {
  const files: { draft: EditDraft; lines: string[] }[] = [];
  let current: (typeof files)[number] | undefined;
  for (const line of patch.split(/\r?\n/)) {
    const header = /^\*\*\* (Add|Update|Delete) File: (.+)/.exec(line);
    if (header) {
      const operation = OPERATIONS[header[1] as keyof typeof OPERATIONS];
      current = { draft: { path: (header[2] ?? "").trim(), operation }, lines: [] };
      files.push(current);
    } else if (line.startsWith(PATCH_END)) current = undefined;
    else if (current && line.startsWith(MOVE)) {
      current.draft = { path: line.slice(MOVE.length).trim(), operation: "move", movedFrom: current.draft.path };
    } else current?.lines.push(line);
  }
  return files.map(({ draft, lines }) => (draft.operation === "delete" ? draft : { ...draft, text: hunkText(lines) }));
}

export interface ShellPatch {
  edits: EditDraft[];
  /** Where the command changed to first. */
  directory?: string;
  /** The command does nothing besides. */
  alone: boolean;
}

/** The patch in a command such as `apply_patch <<'EOF'`. */
export function shellPatch(command: string): ShellPatch | undefined {
  if (!command.includes("*** Begin Patch")) return undefined;
  const leading = SHELL_PATCH.exec(command);
  const found = leading ?? LATER_SHELL_PATCH.exec(command);
  const edits = found ? patchEdits(command.slice(found.index + found[0].length)) : [];
  if (edits.length === 0) return undefined;
  const rest = command.slice(command.lastIndexOf(PATCH_END) + PATCH_END.length).trim();
  return { edits, directory: leading?.[1]?.replace(/^["']|["']$/g, ""), alone: !!leading && /^['"]?\w*$/.test(rest) };
}
