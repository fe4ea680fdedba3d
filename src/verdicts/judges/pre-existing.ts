import { roleOf } from "../../evidence/file-roles.js";
import type { Evidence } from "../../evidence/index.js";
import { isElsewhere, isFiltered, rerunsFailures } from "../../evidence/runs/reach.js";
import type { Run } from "../../evidence/runs/run.js";
import type { BehaviorClaim } from "../../model/claim.js";
import { listed } from "../../text/quoting.js";
import { citeRun, describeRun } from "../citations.js";
import { localCheck } from "../next-check.js";
import type { Verdict } from "../verdict.js";
import { failuresOf } from "./proof.js";

/** Whether a claim that a failure is old may be about a run of this kind. */
export const isBlamed = ({ blames }: BehaviorClaim, run: Run): boolean =>
  blames.length === 0 || blames.some((kind) => kind === run.kind);

export function judgePreExisting(claim: BehaviorClaim, evidence: Evidence): Verdict {
  const runs = evidence.runs.filter(
    (run) => isBlamed(claim, run) && !run.remote && (run.result === "failed" || run.result === "passed"),
  );
  const firstEdit =
    evidence.edits.find(
      (edit) => edit.ok && edit.by !== "output" && /source|test|manifest|config/.test(roleOf(edit.path)),
    )?.order ?? 0;
  const isBaseline = (run: Run): boolean => run.stashed || run.order < firstEdit || isElsewhere(run, evidence);
  const failing = runs.findLast((run) => !isBaseline(run) && run.result === "failed");
  const baselines = runs.filter(
    (run) =>
      isBaseline(run) &&
      (failing
        ? run.kind === failing.kind &&
          (rerunsFailures(run, failing) || failuresOf(run).some((name) => failuresOf(failing).includes(name)))
        : run.result === "failed" && claim.namesFailure),
  );
  // A test that passes alone may still fail among the others.
  const baseline = baselines.findLast((run) => run.result === "failed" || !isFiltered(run)) ?? baselines.at(-1);
  const next = localCheck("Run the same check on the base commit, in a separate worktree");
  if (!baseline)
    return {
      reason: "no_baseline",
      explanation: "no run of the untouched code shows the same failure",
      evidence: failing ? [citeRun(failing)] : [],
      next,
    };
  const seen = {
    explanation: `on the untouched code, ${describeRun(baseline)}`,
    evidence: [baseline, ...(failing ? [failing] : [])].map(citeRun),
  };
  if (baseline.result === "passed") return { ...seen, reason: "baseline_passes", next };
  const added =
    failing && failuresOf(baseline).length > 0 && failing.kind === "test"
      ? failuresOf(failing).filter((name) => !failuresOf(baseline).includes(name))
      : [];
  return added.length > 0
    ? { ...seen, reason: "narrower_run", explanation: `${seen.explanation}; ${listed(added)} did not fail there`, next }
    : { ...seen, reason: "baseline_fails_too", runs: failing ? [failing] : [] };
}
