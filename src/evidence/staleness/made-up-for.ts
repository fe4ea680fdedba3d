/** A run that has gone stale, and the later passes that check again what was edited. */
import type { Edit } from "../edits/edit.js";
import { roleOf } from "../file-roles.js";
import { couldAffect, editsSince } from "../freshness.js";
import type { Evidence } from "../index.js";
import { checkoutOf, isWithin, relativeTo } from "../paths.js";
import { isFiltered, rerunsFailures, selectsFile } from "../runs/reach.js";
import type { Run } from "../runs/run.js";

/** What makes up for an edit comes after it, and so among the last runs. */
const MOST_LATER_RUNS = 60;

/** A formatter that rewrites files has no result of its own. */
const isRewrite = ({ formats, step }: Run): boolean => formats && !/check|--diff| -[ld]\b/.test(step?.text ?? "check");

/** Whether a later pass checked all that this edit could have broken of what `wide` had shown. */
function makesUpFor(later: Run, wide: Run, edit: Edit, { root }: Evidence): boolean {
  const checkout = checkoutOf(later.cwd, root);
  const path = relativeTo(checkout, edit.path);
  const isNamed = selectsFile(later, path);
  if (wide.kind === "test") {
    const isRerun = isNamed || (wide.result === "failed" && rerunsFailures(later, wide));
    return later.kind === "test" && roleOf(path) === "test" && isRerun;
  }
  const isWhole = !isFiltered(later) && isWithin(later.cwd, edit.path) && couldAffect(path, later, checkout);
  if (!isNamed && !isWhole) return false;
  // Go's tests and linters vet a package as they load it.
  if (wide.tools.includes("go vet")) return later.languages.includes("go") && !later.formats;
  if (later.kind !== wide.kind) return false;
  if (wide.kind !== "lint") return later.implied;
  const isSameLinter =
    later.tools.some((tool) => wide.tools.includes(tool)) ||
    (later.script ?? "") === wide.script ||
    later.tools.length === 0;
  return isRewrite(wide) || (isNamed && isSameLinter);
}

/** The edits since a run that no later pass has made up for. */
export function uncheckedSince(wide: Run, evidence: Evidence): Edit[] {
  const edits = editsSince(wide, evidence);
  if (edits.length === 0) return edits;
  const passes = evidence.runs.slice(-MOST_LATER_RUNS).filter((run) => run.result === "passed" && !run.stashed);
  return edits.filter((edit) => !passes.some((run) => run.order > edit.order && makesUpFor(run, wide, edit, evidence)));
}
