import type { Run } from "../../evidence/runs/run.js";
import { type CheckClaim, isDisclosure } from "../../model/claim.js";
import type { AuditContext, Verdict } from "../verdict.js";
import { mockedOnly } from "./run-verdicts.js";

/** Keeps the runs that the config sets apart, known findings and mocked services, from standing in for others. */
export function judgeAmongConfigured(
  claim: CheckClaim,
  context: AuditContext,
  judge: (claim: CheckClaim, context: AuditContext) => Verdict,
): Verdict {
  const { evidence } = context;
  if (isDisclosure(claim) || evidence.rules.checks.length === 0) return judge(claim, context);
  const isAboutReal = claim.particulars.realServices === true;
  const hasReal = isAboutReal && evidence.runs.some(({ services }) => services === "real");
  // Where the known finding is in the only run of its kind, "the tests pass" is still untrue.
  const hasOthers = ({ kind }: Run): boolean => evidence.runs.some((run) => run.kind === kind && !run.expectedToFail);
  const isApart = (run: Run): boolean =>
    (run.expectedToFail === true && run.result === "failed" && claim.anchors.commands.length === 0 && hasOthers(run)) ||
    (hasReal && run.services === "mocked");
  const runs = evidence.runs.filter((run) => !isApart(run));
  const verdict = judge(claim, { ...context, evidence: { ...evidence, runs } });
  const mocked = verdict.runs?.find(({ services }) => services === "mocked");
  return isAboutReal && mocked && verdict.reason === "run_passed" ? mockedOnly(mocked) : verdict;
}
