import { doneItems, saysNone, shareShown } from "../claims/note/done-items.js";
import type { Note } from "../claims/note/index.js";
import { pathsIn } from "../claims/note/mentions.js";
import { tellsOfDoneWork } from "../claims/note/sections.js";
import { means } from "../evidence/paths.js";
import type { ChangedFile } from "../model/changes.js";
import { type Handoff, type NoteClaim, type NoteFinding, noteFinding } from "../model/handoff.js";
import { onePerClause } from "../report/groups.js";
import { keysOf } from "../text/word-keys.js";
import { textOf } from "../verdicts/request/work.js";
import { quote, spanned } from "./problems.js";

export interface Statement {
  text: string;
  line: number;
  /** What the evidence shows of it, if it was looked for. */
  explanation?: string;
}

/**
 * Completed work that no evidence confirms. The reader would otherwise build on the author's word alone.
 * `unread` are statements with no claim in them; one that names a changed file only describes that change.
 */
export function uncheckedWork(
  note: Note,
  { claims, rows }: Pick<Handoff, "claims" | "rows">,
  unread: Statement[],
  changed: ChangedFile[],
): NoteFinding[] {
  const isRow = ({ line }: Statement): boolean => rows.some((row) => row.line === line);
  const describesChange = ({ text }: Statement): boolean =>
    pathsIn(text).some((named) => changed.some(({ path }) => means(named.text, path)));
  const isConfirmed = ({ status, reason }: NoteClaim): boolean =>
    status === "verified" || reason === "failure_confirmed";
  const areTestsShown = claims.some((claim) => claim.kind === "test" && claim.status === "verified");
  const words = keysOf(changed.map((file) => `${file.path} ${textOf(file, true)}`).join("\n"));
  // A change whose words are in the diff, beside passing tests, is as far as a note can show it.
  const isInDiff = ({ text }: Statement, share: number): boolean => areTestsShown && shareShown(text, words) > share;
  const isShown = (claim: NoteClaim): boolean =>
    isConfirmed(claim) ||
    (claim.reason === "not_exercised" && (isInDiff(claim, 0) || (areTestsShown && describesChange(claim)))) ||
    (claim.reason === "nothing_to_look_for" && /^(?:change|behavior)$/.test(claim.kind) && isInDiff(claim, 0.5)) ||
    (claim.kind === "runtime" &&
      claims.some((other) => other.line === claim.line && other.kind === "test" && isConfirmed(other)));
  const isFailing = ({ line, text }: NoteClaim): boolean =>
    claims.some((own) => own.fails_gate && own.line === line && own.text === text);
  const open = claims.filter(
    (claim) => claim.stance === "asserted" && !isFailing(claim) && !claim.stale && !isShown(claim),
  );
  const isRowShown = (line: number): boolean =>
    claims.some((own) => own.line === line) && !open.some((own) => own.line === line);
  const isRead = ({ text, line }: Statement): boolean =>
    [...claims, ...unread].some(
      (own) => own.line === line && (own.text.includes(text.slice(0, 20)) || text.includes(own.text.slice(0, 20))),
    );
  const plain: Statement[] = [...unread, ...doneItems(note).filter((item) => !isRead(item))].filter(
    (own) => !describesChange(own) && !saysNone(own.text) && !isInDiff(own, 0.5),
  );
  const statements = [...onePerClause(spanned(open)), ...plain].filter(
    (own) => !isRow(own) && tellsOfDoneWork(own.text, note.lines[own.line - 1]),
  );
  const undecided: Statement[] = rows
    .filter(({ standing, declared, line }) => standing === "undecided" && declared === "verified" && !isRowShown(line))
    .map(({ assertion: text, line }) => ({ text, line }));
  return [...statements, ...undecided]
    .sort((a, b) => a.line - b.line)
    .map(({ text, line, explanation }) =>
      noteFinding(
        "work_unchecked",
        `${quote(text)} could not be confirmed${explanation ? `: ${explanation}` : ""}`,
        line,
      ),
    );
}
