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

const LINE_KINDS: Record<string, ChangedLine["kind"]> = { "+": "added", "-": "removed", " ": "context" };

class GitOutputReader {
  readonly files: ChangedFile[] = [];
  /** The lines of the hunk that is being read. */
  private hunk?: ChangedLine[];
  private inUntracked = false;

  constructor(
    private readonly origin: Origin,
    private readonly namesOnly: boolean,
  ) {}

  read(line: string): void {
    const file = this.files.at(-1);
    const kind = this.hunk && LINE_KINDS[line.charAt(0)];
    if (kind) this.hunk?.push({ kind, text: line.slice(1), line: 0 });
    else if (line.startsWith("diff --git "))
      this.add({ path: line.slice(line.lastIndexOf(" b/") + 3), status: "modified", opaque: false });
    else if (file && line.startsWith("@@ ")) {
      this.hunk = [];
      file.hunks.push({ heading: line.slice(line.indexOf("@@", 2) + 2).trim(), lines: this.hunk });
    } else if (file && /^(?:new|deleted) file mode/.test(line))
      file.status = line.startsWith("new") ? "added" : "deleted";
    else if (line.length < 400) this.readListing(line);
  }

  private add(file: Omit<ChangedFile, "hunks">): void {
    this.files.push({ ...file, hunks: [], origin: this.origin });
    this.hunk = undefined;
  }

  private readListing(line: string): void {
    if (line !== "") this.hunk = undefined;
    this.inUntracked = line.startsWith("Untracked files") || (this.inUntracked && /^\s/.test(line));
    const [status = "modified", written] = listed(line, this.inUntracked) ?? [
      undefined,
      this.namesOnly && /^[^\s:]+\.\w+$/.test(line) ? line : undefined,
    ];
    const names = written === undefined ? undefined : bothNames(written);
    if (names) this.add({ ...names, status: names.oldPath ? "renamed" : status, opaque: true });
  }
}

/** The files that `git status`, `diff`, `commit` or `pull` printed as changed, with any hunks shown. */
export function filesInGitOutput(output: string, origin: Origin, namesOnly: boolean): ChangedFile[] {
  const reader = new GitOutputReader(origin, namesOnly);
  for (const line of output.split("\n")) reader.read(line);
  return reader.files;
}
