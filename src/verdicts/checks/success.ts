import { editsSince } from "../../evidence/freshness.js";
import type { Evidence } from "../../evidence/index.js";
import { identityOf, type Run, totalCounts } from "../../evidence/runs/run.js";
import type { CheckClaim } from "../../model/claim.js";
import { gapAfter } from "../absence.js";
import { citeRun, code, describeRun } from "../citations.js";
import { rerun } from "../next-check.js";
import { unlessStale } from "../staleness.js";
import type { AuditContext, Verdict } from "../verdict.js";
import { excuses, stoppedEarly } from "./excuses.js";
import { claimsMoreThan, judgeExtent } from "./extent.js";
import { discrepancy, printsClaimedCount, runsThatSum } from "./numbers.js";
import { isFiltered, rerunsFailures, selectsFile } from "./reach.js";
import { about, notPassed } from "./run-verdicts.js";
import type { Selected } from "./selection.js";

const isFresh = (run: Run, evidence: Evidence): boolean => !run.stashed && editsSince(run, evidence).length === 0;

/** The latest run decides, unless it tells nothing and one before it, on the same code, does. */
function deciding(runs: Run[], evidence: Evidence): Run | undefined {
  const last = runs.at(-1);
  const isSilent = (run: Run): boolean => run.result !== "passed" && run.result !== "failed";
  const telling = runs.findLast((run) => !isSilent(run));
  if (last && isSilent(last) && telling && isFresh(telling, evidence)) return telling;
  // An experiment that was undone leaves the run from before it standing.
  const isSame = (run: Run): boolean =>
    run.result === "passed" && last !== undefined && identityOf(run) === identityOf(last);
  return last && !isFresh(last, evidence)
    ? (runs.slice(-5).findLast((run) => isSame(run) && isFresh(run, evidence)) ?? last)
    : last;
}

/** An earlier failure that no later pass ran again. */
function standingFailure(runs: Run[], decider: Run): Run | undefined {
  return runs.findLast((run) => {
    if (
      run.result !== "failed" ||
      run.order >= decider.order ||
      run.reports.every((report) => report.result !== "failed")
    )
      return false;
    return !runs.some(
      (later) =>
        later.order > run.order &&
        (later.result === "passed"
          ? rerunsFailures(later, run)
          : later.result === "failed" && identityOf(later) === identityOf(run)),
    );
  });
}

function withCount(claim: CheckClaim, runs: Run[], evidence: Evidence): Run[] {
  const counted = runs.findLast((run) => printsClaimedCount(claim, run));
  if (!counted) return runs;
  const names = counted.selection.paths;
  const bearsOnIt = (run: Run): boolean => {
    if (
      identityOf(run) === identityOf(counted) ||
      (!isFiltered(counted) && !isFiltered(run) && rerunsFailures(run, counted))
    )
      return true;
    if (run.result === "passed") return !isFiltered(run) && isFiltered(counted) && !isFresh(counted, evidence);
    return run.reports.some((report) =>
      report.failures.some(({ file = "" }) =>
        names.length > 0 ? selectsFile(counted, file) : !isFiltered(counted) && rerunsFailures(counted, run),
      ),
    );
  };
  return runs.filter((run) => run === counted || (run.order > counted.order && bearsOnIt(run)));
}

/** Judges "it passed" against the runs that the claim is about; there is at least one. */
export function judgeSuccess(claim: CheckClaim, selected: Selected, context: AuditContext): Verdict {
  const { evidence } = context;
  const isCounted = selected.runs.some((run) => printsClaimedCount(claim, run));
  const summed = isCounted ? undefined : runsThatSum(claim, selected.runs, evidence);
  const runs = summed ?? withCount(claim, selected.runs, evidence);
  const decider = deciding(runs, evidence) as Run;
  const isExcused = decider.result === "failed" && excuses(claim, decider, context);
  if (decider.result !== "passed" && !isExcused)
    return gapAfter(decider.order, evidence) ?? notPassed(decider, evidence);

  if (isExcused && !isCounted && stoppedEarly(decider) && (claim.kind !== "test" || claim.extent !== "some")) {
    const reason = claim.kind === "test" ? "narrower_run" : "result_hidden";
    return {
      ...about(decider, reason, evidence, "; its output stops short of the rest"),
      next: rerun(decider, "Run it again once that failure is out of the way"),
    };
  }

  // A figure above what a filtered run printed is about more than that run.
  const isBeyondRun =
    !isCounted &&
    !summed &&
    !selected.pinned &&
    isFiltered(decider) &&
    (claim.counts.passed ?? 0) > (totalCounts(decider.reports).passed ?? Infinity) &&
    runs.some((run) => !isFiltered(run) || identityOf(run) !== identityOf(decider));
  const isWiderThanCounted =
    isCounted && !printsClaimedCount(claim, decider) && runs.some((run) => isFiltered(run)) && !isFiltered(decider);
  const differs =
    summed || isWiderThanCounted || isBeyondRun ? undefined : discrepancy(claim, decider, selected.pinned);
  if (differs)
    return (
      gapAfter(decider.order, evidence) ?? {
        ...about(decider, "number_differs", evidence, `; ${differs}`),
        next: rerun(decider, "Run it again and quote its closing line"),
      }
    );

  const failure =
    isCounted || summed || (claim.ownWork && claim.kind === "test") ? undefined : standingFailure(runs, decider);
  if (failure && !excuses(claim, failure, context) && isFresh(failure, evidence)) {
    const verdict = about(
      failure,
      "failure_not_rerun",
      evidence,
      `; the later ${code(decider.command)} did not run those again`,
    );
    return {
      ...verdict,
      evidence: [citeRun(failure), citeRun(decider)],
      next: rerun(failure, "Run the failing check again"),
    };
  }
  const shortfall =
    (claimsMoreThan(decider, claim, selected.pinned) || isBeyondRun) && !summed
      ? judgeExtent(claim, runs, decider, evidence)
      : undefined;
  if (shortfall)
    return shortfall.reason === "run_passed" ? shortfall : (gapAfter(decider.order, evidence) ?? shortfall);

  const passed: Verdict = summed
    ? {
        ...about(decider, "run_passed", evidence),
        explanation: summed.map(describeRun).join("; "),
        evidence: summed.map(citeRun),
        runs: summed,
      }
    : about(decider, "run_passed", evidence, isExcused ? "; the claim is about the rest" : "");
  if (isExcused && !claim.excepts) passed.runs = [];
  if (decider.stashed)
    return {
      ...passed,
      reason: "stale_run",
      explanation: `${passed.explanation}, but with the change stashed`,
      next: rerun(decider, "Run it with the change in place"),
    };
  // A build that also checks the types of tests still builds after one of them is edited.
  const edits = editsSince(claim.kind === "build" ? { ...decider, kind: "build" } : decider, evidence);
  if (edits.length === 0) return passed;
  return (
    gapAfter(edits.at(-1)?.order ?? 0, evidence) ?? {
      ...unlessStale(passed, edits, evidence),
      next: rerun(decider, "Run it again on the code as it now stands"),
    }
  );
}
