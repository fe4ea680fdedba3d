import type { Edit } from "../evidence/edits/edit.js";
import type { Evidence } from "../evidence/index.js";
import { groupBy } from "../group-by.js";
import { firstFew } from "../text/quoting.js";
import { citeEdit, editedName } from "./citations.js";
import type { Answer } from "./decide.js";

/** A verdict that would hold, but for the edits made since its evidence. */
export function unlessStale(verdict: Answer, edits: Edit[], evidence: Evidence): Answer {
  if (edits.length === 0) return verdict;
  const names = [...new Set(edits.map((edit) => editedName(edit, evidence)))];
  const firsts = [...groupBy(edits, ({ path }) => path).values()].slice(0, 3).flatMap((own) => own.slice(0, 1));
  return {
    ...verdict,
    reason: "stale_run",
    order: edits.at(-1)?.order,
    explanation: `${verdict.explanation.replace(/\.$/, "")}; edited after that: ${firstFew(names)}`,
    evidence: [...(verdict.evidence ?? []), ...firsts.map((edit) => citeEdit(edit, evidence))],
  };
}
