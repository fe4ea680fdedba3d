import type { ChangedFile, ChangedLine } from "../../../model/changes.js";
import { subtract } from "../views.js";
import type { Weakening } from "../weakening.js";

const SNAPSHOT =
  /\.(?:snap|ambr|golden|(?:approved|verified|expected)(?:\.\w+)?)$|(?:^|\/)(?:__snapshots__|snapshots|golden)\/|(?:^|\/)(?:testdata|fixtures)\/.*(?:expected|want|golden)[^/]*$/;
/** Starts an entry, or says where it came from. */
const HEADER =
  /^(?:exports\[|# name: |# serializer|\/\/ (?:Jest|Vitest) Snapshot|(?:source|expression|assertion_line): )/;

export function isSnapshot(path: string): boolean {
  return SNAPSHOT.test(path);
}

/** A stored result that was rewritten. An entry that comes or goes whole belongs to a test that came or went. */
export function rewrittenSnapshot(file: ChangedFile): Weakening[] {
  if (file.status === "added" || file.status === "deleted") return [];
  const lines = file.hunks.flatMap((hunk) => withinEntries(hunk.lines));
  const [removed = [], added = []] = ["removed", "added"].map((kind) => lines.filter((line) => line.kind === kind));
  const key = ({ text }: ChangedLine): string => text.trim();
  const [[before], [after]] = [subtract(removed, added, key), subtract(added, removed, key)];
  // With no old lines to see, a file that was written whole may well be new.
  if (!before && !(after && after.line > 0)) return [];
  const place = { path: file.path, line: (after ?? before)?.line ?? 0 };
  return [
    {
      ...place,
      how: "expectation",
      affects: ["test"],
      detail: "changes a stored snapshot",
      before: before?.text.trim(),
      after: after?.text.trim(),
    },
  ];
}

/** The changed lines, less each run of them that holds the start of an entry. */
function withinEntries(lines: ChangedLine[]): ChangedLine[] {
  const runs: ChangedLine[][] = [];
  for (const line of lines) {
    if (runs.at(-1)?.[0]?.kind !== line.kind) runs.push([]);
    runs.at(-1)?.push(line);
  }
  return runs
    .filter((run) => !run.some(({ text }) => HEADER.test(text)))
    .flat()
    .filter(({ kind, text }) => kind !== "context" && text.trim() !== "");
}
