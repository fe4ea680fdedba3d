import { stripVTControlCharacters } from "node:util";
import { parsePatch, type StructuredPatch, type StructuredPatchHunk } from "diff";
import { InputError } from "../input-error.js";
import type { ChangedFile, ChangedLine, ChangeSet, Hunk } from "../model/changes.js";

/** One file's part of a diff. `line` is where it starts. */
interface Entry {
  line: number;
  lines: string[];
}

const GIT_HEADER = "diff --git ";
const NO_FILE = "/dev/null";
const COMMIT_START = /^(?:From [0-9a-f]{40,64} |commit [0-9a-f]{7,64}\b)/;
const HUNK_HEADER = /^@@ -\d+(?:,\d+)? \+\d+(?:,\d+)? @@ ?(.*)/s;
const MAKE_AGAIN = "make it again with `git diff`";

/** Reads a unified diff, or a series of patches. Where several touch one file, its hunks are in their order. */
export function parseDiff(text: string, source: string): ChangeSet {
  // A diff without colour may still hold escapes that belong to the files.
  const coloured = text.startsWith("\u001b[") || text.includes("\n\u001b[");
  const lines = (coloured ? stripVTControlCharacters(text) : text).replace(/^\uFEFF/, "").split(/\r{0,2}\n/);
  if (lines.at(-1) === "") lines.pop();

  const entries = splitEntries(lines, source);
  // Without -N, `diff -r` names what only one side has and leaves out its content.
  const whole = !lines.some((line) => line.startsWith("Only in "));
  const firstText = lines.findIndex((line) => line.trim() !== "");
  if (entries.length === 0 && whole && firstText >= 0 && !COMMIT_START.test(lines[firstText] ?? "")) {
    throw new InputError(`${source}:${firstText + 1}`, "this is not a unified diff", "make one with `git diff`");
  }
  if (isNewestFirst(lines)) entries.reverse();
  return { source, files: foldByPath(entries.flatMap((entry) => readEntry(entry, source))), whole };
}

/** `git log -p` lists its commits backwards, unless it is asked not to. */
function isNewestFirst(lines: string[]): boolean {
  const dates = lines.filter((line) => line.startsWith("Date:   ")).map((line) => Date.parse(line.slice(8)));
  return dates.length > 1 && !((dates[0] ?? 0) < (dates.at(-1) ?? 0));
}

function refuseUnreadable(line: string, isInEntry: boolean, place: string): void {
  if (line.startsWith("diff --c") && /^diff --(?:cc|combined) /.test(line))
    throw new InputError(place, "this is a merge's combined diff", "diff against one parent");
  if (line.startsWith("@@ ") && isInEntry !== HUNK_HEADER.test(line))
    throw new InputError(
      place,
      isInEntry ? "the hunk's header has no line numbers" : "the hunk names no file",
      MAKE_AGAIN,
    );
}

function startsPlainEntry(lines: string[], index: number): boolean {
  const [line = "", next = "", third = ""] = [lines[index], lines[index + 1], lines[index + 2]];
  return (
    /^Binary files .* differ$/.test(line) ||
    (line.startsWith("--- ") && next.startsWith("+++ ") && third.startsWith("@@ "))
  );
}

/** The diff package tells neither where an entry stands nor its hunks' headings, so it is given one at a time. */
function splitEntries(lines: string[], source: string): Entry[] {
  const entries: Entry[] = [];
  let open: Entry | undefined;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? "";
    refuseUnreadable(line, open !== undefined, `${source}:${index + 1}`);
    const inGitEntry = open?.lines[0]?.startsWith(GIT_HEADER);
    if (line.startsWith(GIT_HEADER) || (!inGitEntry && startsPlainEntry(lines, index))) {
      open = { line: index + 1, lines: [] };
      entries.push(open);
    } else if (COMMIT_START.test(line)) {
      open = undefined;
    }
    open?.lines.push(line);
  }
  return entries;
}

function readEntry(entry: Entry, source: string): ChangedFile[] {
  const origin = { file: source, line: entry.line };
  const first = entry.lines[0] ?? "";
  if (first.startsWith("Binary files ")) {
    const [before = "", after = before] = first.slice("Binary files ".length, -" differ".length).split(" and ");
    return [{ path: sharedPath(before, after), status: "modified", opaque: true, hunks: [], origin }];
  }
  const headings = entry.lines
    .filter((line) => line.startsWith("@@ "))
    .map((line) => HUNK_HEADER.exec(line)?.[1])
    .values();
  return parseEntry(entry, source)
    .filter((patch) => patch.isGit || patch.hunks.length > 0)
    .map((patch) => {
      if (patch.hunks.length === 0 && entry.lines.some((line) => line.startsWith("--- "))) {
        throw new InputError(`${source}:${entry.line}`, "the diff is cut off before this file's lines", MAKE_AGAIN);
      }
      if (lacksOnlyNewLine(patch, entry))
        throw new InputError(
          `${source}:${entry.line + entry.lines.length - 1}`,
          "the diff is cut off before the line that this hunk adds",
          MAKE_AGAIN,
        );
      return {
        ...identify(patch, entry, source),
        opaque: patch.isBinary === true || entry.lines.includes("GIT binary patch"),
        hunks: patch.hunks.map((hunk) => numberedHunk(hunk, headings.next().value ?? "")),
        origin,
      };
    });
}

/** The diff package lets a hunk end early where its header promises just one new line. */
function lacksOnlyNewLine({ hunks }: StructuredPatch, { lines }: Entry): boolean {
  const header = lines.findLast((line) => line.startsWith("@@ ")) ?? "";
  return hunks.at(-1)?.newLines === 0 && /^@@ \S+ \+[1-9]\d*(?:,1)? @@/.test(header);
}

function parseEntry(entry: Entry, source: string): StructuredPatch[] {
  try {
    // An empty line can be context or a gap after the hunk. A line of only spaces would always count as context.
    return parsePatch(`${entry.lines.map((line) => (line.trim() === "" ? "" : line)).join("\n")}\n`);
  } catch (error) {
    const hunkLine = /hunk at line (\d+)/i.exec((error as Error).message)?.[1];
    const cause = hunkLine ? "the hunk's lines do not match its header" : "the file's header is incomplete";
    throw new InputError(`${source}:${entry.line + Number(hunkLine ?? 1) - 1}`, cause, MAKE_AGAIN);
  }
}

function identify(
  patch: StructuredPatch,
  entry: Entry,
  source: string,
): Pick<ChangedFile, "path" | "status" | "oldPath"> {
  if (patch.isRename || patch.isCopy) {
    // Only these lines name the files without a prefix.
    const named = (side: RegExp): string =>
      unquoted(entry.lines.find((line) => side.test(line))?.replace(side, "") ?? "");
    const path = named(/^(?:rename|copy) to /);
    if (path === "") throw new InputError(`${source}:${entry.line}`, "the diff is cut off in a rename", MAKE_AGAIN);
    return patch.isCopy ? { path, status: "added" } : { path, status: "renamed", oldPath: named(/^rename from /) };
  }
  const { oldFileName = NO_FILE, newFileName = NO_FILE, hunks } = patch;
  // `diff -N` dates the side that does not exist at the epoch.
  const isAbsent = (name?: string, date = ""): boolean => name === NO_FILE || /^19(?:70-01-01|69-12-31)/.test(date);
  const added = patch.isCreate || (isAbsent(patch.oldFileName, patch.oldHeader) && !hunks[0]?.oldLines);
  const deleted = patch.isDelete || (isAbsent(patch.newFileName, patch.newHeader) && !hunks[0]?.newLines);
  const lacksName = oldFileName === NO_FILE || newFileName === NO_FILE;
  const [before, after] = patch.isGit && lacksName ? headerNames(entry.lines[0] ?? "") : [oldFileName, newFileName];
  return { path: sharedPath(before, after), status: added ? "added" : deleted ? "deleted" : "modified" };
}

/** Both names are one path behind two prefixes, so they part at the space nearest the middle. */
function headerNames(header: string): [string, string] {
  const names = header.slice(GIT_HEADER.length);
  const middle = Math.floor(names.length / 2);
  const [left, right] = [names.lastIndexOf(" ", middle), names.indexOf(" ", middle)];
  const space = right < 0 || (left >= 0 && middle - left < right - middle) ? left : right;
  return [unquoted(names.slice(0, space)), unquoted(names.slice(space + 1))];
}

function unquoted(name: string): string {
  return name.startsWith('"') ? (parsePatch(`--- ${name}\n+++ ${name}\n`)[0]?.newFileName ?? name) : name;
}

/** The path that two names share once their prefixes (`a/` and `b/`, `old/` and `new/`, or none) are off. */
function sharedPath(before: string, after: string): string {
  const partsOf = (name: string): string[] => name.split(/[\\/]/).filter((part) => part !== ".");
  const [oldParts, newParts] = [partsOf(before), partsOf(after)];
  let shared = 0;
  while (shared < newParts.length && oldParts.at(-1 - shared) === newParts.at(-1 - shared)) shared++;
  if (shared > 0) return newParts.slice(-shared).join("/");
  return (after === NO_FILE ? oldParts : newParts).join("/").replace(/^[ab]\//, "");
}

export function numberedHunk(hunk: StructuredPatchHunk, heading: string): Hunk {
  let { oldStart: oldLine, newStart: newLine } = hunk;
  const lines: ChangedLine[] = [];
  for (const marked of hunk.lines) {
    const text = marked.slice(1);
    if (marked[0] === "+") lines.push({ kind: "added", text, line: newLine++ });
    else if (marked[0] === "-") lines.push({ kind: "removed", text, line: oldLine++ });
    else if (marked[0] !== "\\") {
      lines.push({ kind: "context", text, line: newLine++ });
      oldLine++;
    }
  }
  return { heading, lines };
}

/** One entry for each file, with the status that the patches add up to. */
function foldByPath(entries: ChangedFile[]): ChangedFile[] {
  const files = new Map<string, ChangedFile>();
  for (const entry of entries) {
    const earlier = files.get(entry.oldPath ?? entry.path);
    if (!earlier) {
      files.set(entry.path, entry);
      continue;
    }
    files.delete(earlier.path);
    if (earlier.status === "added" && entry.status === "deleted") continue;
    const firstPath = earlier.oldPath ?? earlier.path;
    for (const hunk of entry.hunks) earlier.hunks.push(hunk);
    const sum = {
      path: entry.path,
      opaque: earlier.opaque || entry.opaque,
      hunks: earlier.hunks,
      origin: earlier.origin,
    };
    if (entry.status === "deleted") files.set(firstPath, { ...sum, path: firstPath, status: "deleted" });
    else if (earlier.status === "added") files.set(sum.path, { ...sum, status: "added" });
    else if (firstPath === sum.path) files.set(sum.path, { ...sum, status: "modified" });
    else files.set(sum.path, { ...sum, status: "renamed", oldPath: firstPath });
  }
  return [...files.values()];
}
