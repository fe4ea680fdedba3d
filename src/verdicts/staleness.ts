import type { Edit } from "../evidence/edits/edit.js";
import type { Evidence } from "../evidence/index.js";
import { citeEdit, editedName } from "./citations.js";
import type { Verdict } from "./verdict.js";

/** A verdict that would hold, but for the edits made since its evidence. */
export function unlessStale(verdict: Verdict, edits: Edit[], evidence: Evidence): Verdict {
  if (edits.length === 0) return verdict;
  const names = [...new Set(edits.map((edit) => editedName(edit, evidence)))];
  const rest = names.length > 3 ? ` and ${names.length - 3} more` : "";
  const firsts = edits
    .filter((edit, index) => edits.findIndex((other) => other.path === edit.path) === index)
    .slice(0, 3);
  return {
    ...verdict,
    reason: "stale_run",
    explanation: `${verdict.explanation.replace(/\.$/, "")}; edited after that: ${names.slice(0, 3).join(", ")}${rest}`,
    evidence: [...(verdict.evidence ?? []), ...firsts.map((edit) => citeEdit(edit, evidence))],
  };
}
