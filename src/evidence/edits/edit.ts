import type { EditEvent, Origin } from "../../model/events.js";

/** A file being changed, by a tool or through the shell. */
export interface Edit
  extends Pick<EditEvent, "operation" | "movedFrom" | "added" | "removed" | "context" | "layout" | "error" | "denied"> {
  order: number;
  origin: Origin;
  at?: number;
  /** Absolute, and perhaps a pattern. Where the files are not known, the directory that the command ran in. */
  path: string;
  filesUnknown?: boolean;
  ok: boolean;
  /** `output` is a command's output sent to a file; `git` is a checkout, pull or stash. */
  by: "tool" | "shell" | "output" | "git" | "install";
  command?: string;
  /** It puts the file back as it was at that order. */
  restoresTo?: number;
}
