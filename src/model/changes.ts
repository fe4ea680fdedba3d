/** A change to a set of files, whether git, a diff file or a transcript's edits told of it. */

export interface ChangedLine {
  kind: "added" | "removed" | "context";
  text: string;
  /** In the new file; for a removed line, in the old one. 0 where unknown. */
  line: number;
}

export interface Hunk {
  /** The enclosing function or section that the hunk's header names. */
  heading: string;
  lines: ChangedLine[];
}

export interface ChangedFile {
  /** From the repository's root, with forward slashes. */
  path: string;
  status: "added" | "modified" | "deleted" | "renamed";
  oldPath?: string;
  /** Binary or too large to read: it has no hunks. */
  opaque: boolean;
  hunks: Hunk[];
  /** Where its entry stands in a diff file or transcript. */
  origin?: { file: string; line: number };
}

export interface ChangeSet {
  /** `git`, or the diff file's name. */
  source: string;
  files: ChangedFile[];
  /** False where the base is a guess, so that a missing change proves nothing. */
  whole: boolean;
}
