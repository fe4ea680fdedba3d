import type { ChangedFile, ChangedLine } from "../../model/changes.js";
import { rememberedFor } from "../../text/remembered.js";
import { type ScannedLine, scanLines } from "./scan.js";

export interface ViewLine extends ScannedLine {
  text: string;
  line: number;
  /** Added in a view of the new file, removed in a view of the old one. */
  changed: boolean;
}

/** One hunk, as the file read before and after it. */
export interface HunkView {
  heading: string;
  before: ViewLine[];
  after: ViewLine[];
}

export type Side = "before" | "after";

/** Longer lines are minified or data. Cutting them bounds the time of every pattern that reads a view. */
const LONGEST_LINE = 600;

export const viewsOf: (file: ChangedFile) => HunkView[] = rememberedFor((file) =>
  file.hunks.map(({ heading, lines }) => ({
    heading: heading.slice(0, LONGEST_LINE),
    before: view(file.path, lines, "added"),
    after: view(file.path, lines, "removed"),
  })),
);

function view(path: string, all: ChangedLine[], without: ChangedLine["kind"]): ViewLine[] {
  const lines = all.filter(({ kind }) => kind !== without);
  const scanned = scanLines(
    path,
    lines.map(({ text }) => text),
    lines[0]?.line === 1,
  );
  const cut = (text: string): string => text.slice(0, LONGEST_LINE);
  return lines.map(({ kind, text, line }, index) => {
    const { bare = text, code = text, comment = "", inString = false } = scanned?.[index] ?? {};
    return {
      text: cut(text),
      bare: cut(bare),
      code: cut(code),
      comment: cut(comment),
      inString,
      line,
      changed: kind !== "context",
    };
  });
}

/** A quick look at the raw lines, which spares most files from being taken apart. */
export function changesMention(file: ChangedFile, hint: RegExp): boolean {
  return file.hunks.some(({ lines }) => lines.some(({ kind, text }) => kind !== "context" && hint.test(text)));
}

export function changedLines(file: ChangedFile, side: Side): ViewLine[] {
  return viewsOf(file).flatMap((hunk) => hunk[side].filter((line) => line.changed));
}

/** The items that none of `others` cancels. Each cancels one, the earliest, so that later edits are what is left. */
export function subtract<T>(items: T[], others: T[], keyOf: (item: T) => string): T[] {
  if (items.length === 0 || others.length === 0) return items;
  const counts = new Map<string, number>();
  for (const other of others) counts.set(keyOf(other), (counts.get(keyOf(other)) ?? 0) + 1);
  return items.filter((item) => {
    const count = counts.get(keyOf(item));
    if (count) counts.set(keyOf(item), count - 1);
    return !count;
  });
}

/** The lines that only this side has, once lines that moved or were put back are set aside. */
export function netLines(file: ChangedFile, side: Side): ViewLine[] {
  const other = side === "after" ? "before" : "after";
  return subtract(changedLines(file, side), changedLines(file, other), (line) => line.bare.trim() || line.text.trim());
}

export function indentOf(line: ViewLine): number {
  return line.text.length - line.text.trimStart().length;
}
