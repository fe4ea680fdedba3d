/** Whether each `path:line` in a note still points at the line that it did. */

import { RESULT_FILE } from "../claims/note/evidence-names.js";
import { pathsIn } from "../claims/note/mentions.js";
import { roleOf } from "../evidence/file-roles.js";
import { means } from "../evidence/paths.js";
import { type NoteFinding, noteFinding } from "../model/handoff.js";
import type { RepositoryState } from "../model/repository-state.js";
import { lookUp, readAtCommit } from "../sources/git/index.js";
import { code } from "../text/quoting.js";
import type { RecordedNote, Since } from "./state.js";

const MOST_CITATIONS = 100;

/** What became of a line; undefined where it stands as it did. */
function fateOf(line: number, then: string[], now: string[]): string | undefined {
  const text = then[line - 1]?.trim();
  if (text === undefined || now[line - 1]?.trim() === text) return undefined;
  const places = now.flatMap((own, index) => (own.trim() === text ? index + 1 : []));
  const [nearest] = places.sort((a, b) => Math.abs(a - line) - Math.abs(b - line));
  return nearest && /\w/.test(text) ? `is now line ${nearest}` : `has changed; it was ${code(text || "an empty line")}`;
}

export async function movedCitations(
  note: RecordedNote,
  since: Since | null,
  repository: RepositoryState,
): Promise<NoteFinding[]> {
  const all = note.lines
    .filter(({ fenced, text }) => !fenced && /:\d|#L\d/.test(text))
    .flatMap(({ text, number }) =>
      pathsIn(text).flatMap(({ text: path, line }) => (line ? { path, line, number } : [])),
    );
  const cited = [...new Map(all.map((own) => [`${own.path}:${own.line}`, own])).values()]
    .filter(({ path }) => !RESULT_FILE.test(path))
    .slice(0, MOST_CITATIONS);
  const { files } = await lookUp(repository, { paths: cited.map(({ path }) => path), hashes: [] });
  const fateOfCitation = async (path: string, line: number): Promise<string | undefined> => {
    const [file, namesake] = files.get(path) ?? [];
    const change = since?.changes.find((own) => (file ? own.path === file.path : means(path, own.path)));
    if (change?.status === "deleted") return "is in a file that is gone";
    const now = namesake ? undefined : file?.text?.split(/\r?\n/);
    const wasCommitted = change && !note.uncommitted?.some((own) => own.path === change.path);
    const then =
      wasCommitted && since?.commit ? await readAtCommit(repository.root, since.commit, change.path) : undefined;
    if (now && then !== undefined) return fateOf(line, then.split(/\r?\n/), now);
    return now && line > now.length && !note.isDeliveryNote
      ? `is past the file's end, at line ${now.length}`
      : undefined;
  };
  const findings: NoteFinding[] = [];
  for (const { path, line, number } of cited) {
    const fate = await fateOfCitation(path, line);
    const message = `${code(`${path}:${line}`)} ${fate}`;
    if (fate) findings.push(noteFinding("citation_moved", message, number, roleOf(path) === "docs"));
  }
  return findings;
}
