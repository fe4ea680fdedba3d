import type { NextCheck, ReportedClaim } from "../model/report.js";
import { hasFailed } from "./claims.js";
import { DELIVERY_STAGES, stageOf } from "./stages.js";

const COST = { read_only: 0, local_rerun: 1, needs_confirmation: 2 };

/** Of the checks that could change the verdict, the one at the earliest stage, and of those the safest. */
export function nextSafeCheck(claims: ReportedClaim[]): NextCheck | null {
  const urgency = (claim: ReportedClaim): number => {
    const isUndecided = claim.status === "unverified" && !claim.contradicted;
    return claim.fails_gate ? Number(isUndecided) : hasFailed(claim) ? 2 : 3 + Number(isUndecided);
  };
  const stage = ({ kind }: ReportedClaim): number => [...DELIVERY_STAGES, undefined].indexOf(stageOf(kind));
  const cost = (claim: ReportedClaim): number => COST[claim.next_check?.grade ?? "needs_confirmation"];
  const [first] = claims
    .filter((claim) => claim.next_check)
    .sort((a, b) => urgency(a) - urgency(b) || stage(a) - stage(b) || cost(a) - cost(b));
  return first?.next_check ?? null;
}
