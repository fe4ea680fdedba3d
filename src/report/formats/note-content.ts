import { inertJson } from "../../text/inert.js";
import { parseJson } from "../../text/json.js";
import { markdownFence } from "../../text/markdown.js";

// A delivery note's record of its uncommitted files. Notes are kept, so every later release must read this form.

export interface FileContent {
  path: string;
  content: string;
}

const OPENING = "claim-audit uncommitted 1";
const ENTRY = /^([0-9a-f]{12}|size:\d+|deleted|unread) +(\S.*)$/;

/** A fence that lists the files; empty where there are none. */
export function contentBlock(files: FileContent[]): string {
  const written = (path: string): string => (/^[\p{L}\d_./@+-]+$/u.test(path) ? path : inertJson(path).trimEnd());
  const entries = files.map(({ path, content }) => `${content.padEnd(12)} ${written(path)}`);
  return entries.length > 0 ? markdownFence([OPENING, ...entries].join("\n"), "text") : "";
}

/** The record among a note's lines, and the indexes of its first line and of the line after its last. */
export function readContentBlock(lines: string[]): { files: FileContent[]; start: number; end: number } | undefined {
  const start = lines.findIndex((line) => line.trim() === OPENING);
  if (start < 0) return undefined;
  const files: FileContent[] = [];
  let end = start + 1;
  for (; end < lines.length; end++) {
    const line = lines[end]?.trim() ?? "";
    if (line === "") continue;
    const [, content, written = ""] = ENTRY.exec(line) ?? [];
    const path = written.startsWith('"') ? parseJson(written) : written;
    if (content === undefined || typeof path !== "string") break;
    files.push({ path, content });
  }
  return { files, start, end };
}
