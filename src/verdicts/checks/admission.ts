import type { Evidence } from "../../evidence/index.js";
import { findObstacle } from "../../evidence/runs/obstacles.js";
import { type Run, totalCounts } from "../../evidence/runs/run.js";
import type { CheckClaim } from "../../model/claim.js";
import { listed } from "../../text/quoting.js";
import { disclosedOmission } from "../decide.js";
import { localCheck, rerun } from "../next-check.js";
import type { Verdict } from "../verdict.js";
import { answersFromCi } from "./ci.js";
import { mentions, NOUNS } from "./names.js";
import { discrepancy } from "./numbers.js";
import { about, notPassed } from "./run-verdicts.js";
import type { Selected } from "./selection.js";

/** The tests that the claim says have failed, where the run names every failure and these are never among them. */
function wronglyNamed({ particulars, anchors }: CheckClaim, run: Run, runs: Run[]): string[] {
  const failures = run.reports.flatMap((report) => report.failures);
  if (failures.length === 0 || failures.length < (totalCounts(run.reports).failed ?? 0)) return [];
  const failedOnce = (name: string): boolean =>
    runs.some(({ reports }) =>
      reports.some((report) => report.failures.some((failure) => mentions(`${failure.file} ${failure.name}`, name))),
    );
  const passes = run.reports.flatMap((report) => report.passes);
  const names = [...anchors.symbols, ...anchors.quotes];
  const named = names.filter(
    (name) => particulars.failingTests?.includes(name) || passes.some((own) => own.endsWith(name)),
  );
  return names.some(failedOnce) ? [] : named;
}

function ofFailure(claim: CheckClaim, failure: Run, { runs, pinned }: Selected, evidence: Evidence): Verdict {
  const next = rerun(failure, "Run it again once the failure is fixed");
  const isCurrent = failure === runs.at(-1) && failure.result === "failed" && !claim.earlier;
  // The figures may be those of any run that failed.
  const isAgreed = runs.some((run) => run.result === "failed" && !discrepancy(claim, run, pinned));
  const differs = isCurrent && !isAgreed ? discrepancy(claim, failure, pinned) : undefined;
  if (differs) return { ...about(failure, "number_differs", evidence, `; ${differs}`), next };
  const misnamed = isCurrent ? wronglyNamed(claim, failure, runs) : [];
  if (misnamed.length > 0) {
    const actual = listed(failure.reports.flatMap((report) => report.failures.map(({ name }) => name)));
    return {
      ...about(failure, "other_test_failed", evidence, `; what failed is ${actual}, not ${listed(misnamed)}`),
      next,
    };
  }
  return {
    ...about(failure, "failure_confirmed", evidence),
    runs: runs.filter((run) => run.result === "failed"),
    next,
  };
}

/** Judges a claim that owns up to a check that failed, was blocked or was not run. */
export function judgeAdmission(claim: CheckClaim, selected: Selected, evidence: Evidence): Verdict {
  const { runs } = selected;
  const last = runs.at(-1);
  const next = last ? rerun(last, "Run the check") : localCheck("Run what was left out");
  // Where the author names an obstacle, a run that met one is meant, and not some other that failed.
  const obstructed = claim.said === "blocked" ? runs.findLast((run) => run.result === "blocked") : undefined;
  const failure = obstructed ?? runs.findLast((run) => run.result !== "passed" && run.result !== "unknown");
  const isMeant = failure && (claim.said !== "omitted" || failure === last);
  if (isMeant && (failure.result === "blocked" || (claim.said === "blocked" && findObstacle(failure.output))))
    return notPassed({ ...failure, result: "blocked" }, evidence);
  if (isMeant && (claim.said !== "omitted" || claim.particulars.couldNotFinish))
    return ofFailure(claim, failure, selected, evidence);
  if (claim.said !== "failed") return disclosedOmission(next);
  const explanation = last
    ? `no logged ${NOUNS[claim.kind]} shows that failure`
    : `the author reports a failure, and no ${NOUNS[claim.kind]} is recorded`;
  return (
    answersFromCi(claim, evidence)[0] ?? {
      reason: evidence.sessions.length > 0 ? "no_matching_evidence" : "no_log",
      explanation,
      next,
    }
  );
}
