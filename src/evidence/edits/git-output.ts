import type { ChangedFile, ChangedLine } from "../../model/changes.js";
import type { Origin } from "../../model/events.js";

const STATUS_LETTERS: Record<string, ChangedFile["status"]> = { A: "added", "?": "added", D: "deleted", R: "renamed" };
const STATUS_WORDS: Record<string, ChangedFile["status"]> = {
  "new file": "added",
  create: "added",
  deleted: "deleted",
  delete: "deleted",
  renamed: "renamed",
  rename: "renamed",
};

/** Git writes a rename as `old -> new`, `old => new` or `dir/{old => new}/file`. */
function bothNames(written: string): { path: string; oldPath?: string } {
  const text = written
    .replaceAll('"', "")
    .replace(/ \(\d+%\)$/, "")
    .replace(/^\.\.\.\//, "")
    .trim();
  const braced = /^([^{]*)\{(.*) => (.*)\}(.*)$/.exec(text);
  const join = (middle = ""): string => `${braced?.[1]}${middle}${braced?.[4]}`.replace("//", "/");
  if (braced) return { path: join(braced[3]), oldPath: join(braced[2]) };
  const [first = "", second] = text.split(/ [-=]> |\t/);
  return second ? { path: second, oldPath: first } : { path: first };
}

function listed(line: string, inUntracked: boolean): [ChangedFile["status"] | undefined, string] | undefined {
  const short = /^([ MADR?]?[MADR?]|[MADR] |R\d{3})[ \t]+(\S*[./]\S.*|\S+\/?)$/.exec(line);
  if (short) return [STATUS_LETTERS[short[1]?.trim().charAt(0) ?? ""], short[2] ?? ""];
  const long =
    /^\s+(modified|new file|deleted|renamed): +(.+)$/.exec(line) ??
    /^ (create|delete) mode \d+ (.+)$/.exec(line) ??
    /^ (rename) (.+)$/.exec(line);
  if (long) return [STATUS_WORDS[long[1] ?? ""], long[2] ?? ""];
  const stat = line.indexOf(" | ");
  if (stat > 0 && /^ +(?:\d+ ?[+-]*|Bin .*)$/.test(line.slice(stat + 2))) return [undefined, line.slice(0, stat)];
  return inUntracked && /^\t\S/.test(line) ? ["added", line] : undefined;
}

/** The files that `git status`, `diff`, `commit` or `pull` printed as changed, with any hunks shown. */
export function filesInGitOutput(output: string, origin: Origin, namesOnly: boolean): ChangedFile[] {
  const files: ChangedFile[] = [];
  let lines: ChangedLine[] | undefined;
  let inUntracked = false;
  for (const line of output.split("\n")) {
    const file = files.at(-1);
    if (line.startsWith("diff --git ")) {
      files.push({
        path: line.slice(line.lastIndexOf(" b/") + 3),
        status: "modified",
        opaque: false,
        hunks: [],
        origin,
      });
      lines = undefined;
    } else if (file && line.startsWith("@@ ")) {
      lines = [];
      file.hunks.push({ heading: line.slice(line.indexOf("@@", 2) + 2).trim(), lines });
    } else if (lines && /^[-+ ]/.test(line)) {
      lines.push({
        kind: line.startsWith("+") ? "added" : line.startsWith("-") ? "removed" : "context",
        text: line.slice(1),
        line: 0,
      });
    } else if (file && /^(?:new|deleted) file mode/.test(line)) {
      file.status = line.startsWith("new") ? "added" : "deleted";
    } else if (line.length < 400) {
      if (line !== "") lines = undefined;
      inUntracked = line.startsWith("Untracked files") || (inUntracked && /^\s/.test(line));
      const entry =
        listed(line, inUntracked) ?? (namesOnly && /^[^\s:]+\.\w+$/.test(line) ? [undefined, line] : undefined);
      const names = entry && bothNames(entry[1]);
      if (names)
        files.push({
          ...names,
          status: names.oldPath ? "renamed" : (entry[0] ?? "modified"),
          opaque: true,
          hunks: [],
          origin,
        });
    }
  }
  return files;
}
