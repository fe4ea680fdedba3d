import type { Edit } from "../../evidence/edits/edit.js";
import { roleOf } from "../../evidence/file-roles.js";
import { couldAffect, editsSince, isFresh } from "../../evidence/freshness.js";
import type { Evidence } from "../../evidence/index.js";
import { baseName, checkoutOf, isWithin, packageOf, relativeTo } from "../../evidence/paths.js";
import type { Run } from "../../evidence/runs/run.js";
import type { CheckClaim } from "../../model/claim.js";
import { code } from "../../text/quoting.js";
import { citeRun, describeRun } from "../citations.js";
import type { Answer } from "../decide.js";
import { localCheck, rerun } from "../next-check.js";
import { unlessStale } from "../staleness.js";
import { mentions, namesOf, SUITES } from "./names.js";
import {
  changedCode,
  coversFile,
  isFiltered,
  narrowing,
  rerunsFailures,
  runsWholePackages,
  selectsFile,
} from "./reach.js";

import { about, aboutAll } from "./run-verdicts.js";

/** What makes up for an edit comes after it, and so among the last runs. */
const MOST_LATER_RUNS = 60;

/** The claim says "every browser", and the command picks some. */
function lacksBrowser(run: Run, claim: CheckClaim): boolean {
  return claim.particulars.allBrowsers === true && /chrom(?:e|ium)|firefox|webkit|safari/i.test(run.command);
}

/** A run of the suite that the claim names, narrowed further by something that the claim does not name. */
function isPartOfSuite(run: Run, claim: CheckClaim): boolean {
  const names = namesOf(claim);
  const filters = [
    ...run.selection.names,
    ...run.selection.paths.filter((path) => /\.\w+(?:::.*)?$/.test(path)).map(baseName),
  ];
  return (
    names.length > 0 &&
    names.every((name) => SUITES[name]) &&
    filters.some((filter) => !names.some((name) => mentions(filter, name)))
  );
}

/** Whether the claim reaches so far that the run's filters must be weighed. */
export function claimsMoreThan(run: Run, claim: CheckClaim, pinned: boolean): boolean {
  if (lacksBrowser(run, claim)) return true;
  if (claim.extent !== "suite") return claim.extent === "everything" && !(pinned && claim.qualifiers.length > 0);
  if (claim.kind !== "test" || claim.counts.passed !== undefined) return false;
  return pinned
    ? claim.anchors.commands.length === 0 && isPartOfSuite(run, claim)
    : namesOf(claim).every((name) => name === "unit" || !mentions(run.output, name));
}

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

/** A wide run, finished by narrow ones over its failures and over the only files edited since. */
function isCompleted(wide: Run, runs: Run[], evidence: Evidence): boolean {
  const isFixedBy = (run: Run): boolean =>
    run.order > wide.order && run.result === "passed" && rerunsFailures(run, wide);
  return (wide.result === "passed" || runs.some(isFixedBy)) && uncheckedSince(wide, evidence).length === 0;
}

/** Fresh runs of single packages that together take in all the code that changed since the last wide pass. */
function coveringRuns(wide: Run | undefined, runs: Run[], decider: Run, evidence: Evidence): Run[] | undefined {
  const paths =
    wide?.result === "passed"
      ? editsSince(wide, evidence).map(({ path }) => relativeTo(evidence.root, path))
      : changedCode(decider, evidence);
  const fresh = runs
    .slice(-20)
    .filter((run) => run.result === "passed" && runsWholePackages(run) && isFresh(run, evidence));
  const covering = [...new Set(paths)].map((path) => fresh.findLast((run) => coversFile(run, path, evidence)));
  return covering.length > 0 && covering.every((run) => run !== undefined) ? [...new Set(covering)] : undefined;
}

export function judgeExtent(claim: CheckClaim, runs: Run[], decider: Run, evidence: Evidence): Answer | undefined {
  const changed = changedCode(decider, evidence);
  const isOfRepository = (run: Run): boolean => !isFiltered(run) && !packageOf(relativeTo(evidence.root, run.cwd));
  const isEnough = (run: Run): boolean =>
    !lacksBrowser(run, claim) && !(run.selection.paths.length > 0 && claim.particulars.wholeSuite);
  const isWide = (run: Run): boolean =>
    claim.extent === "everything"
      ? isOfRepository(run)
      : runsWholePackages(run) && isEnough(run) && changed.every((path) => coversFile(run, path, evidence));
  if (isWide(decider)) return undefined;
  const wide = runs.findLast((run) => isWide(run) && (run.result === "passed" || run.result === "failed"));
  if (wide && isCompleted(wide, runs, evidence))
    return {
      ...about(wide, "run_passed", evidence),
      ...(wide.result === "failed" && {
        explanation: `${describeRun(wide)}; those were fixed, and ${describeRun(decider)}`,
      }),
      evidence: [citeRun(wide), citeRun(decider)],
      runs: [wide, decider],
    };
  const covering =
    claim.extent === "everything" ? undefined : coveringRuns(wide, runs.filter(isEnough), decider, evidence);
  if (covering) return aboutAll(covering, evidence);
  if (wide?.result === "passed")
    return {
      ...unlessStale(about(wide, "run_passed", evidence), uncheckedSince(wide, evidence), evidence),
      next: rerun(wide, "Run the whole of it again"),
    };
  const next = wide ? rerun(wide, "Run the whole of it again") : localCheck("Run the same check with no filter");
  return {
    ...about(decider, "narrower_run", evidence, `; that covers only ${code(narrowing(decider, evidence))}`),
    next,
  };
}
