import type { Chain, ReportedClaim } from "../model/report.js";
import { DELIVERY_STAGES, stageOf } from "./stages.js";

export function reported(name: string, stages: Chain["stages"]): Chain {
  return { name, stages, first_breakpoint: stages.find(({ status }) => status !== "passed")?.stage ?? null };
}

export const hasFailed = (claim: ReportedClaim): boolean =>
  claim.contradicted || claim.status === "blocked" || claim.reason === "failure_confirmed";

/** The stages that the claims reach for, each as sound as its weakest claim. */
export function chainOfClaims(claims: ReportedClaim[], redCheck: string | undefined): Chain {
  const stages = DELIVERY_STAGES.flatMap((stage): Chain["stages"] => {
    const own = claims.filter((claim) => stageOf(claim.kind) === stage && claim.reason !== "nothing_to_look_for");
    if (own.length === 0) return [];
    const failure = own.find(hasFailed)?.explanation ?? (stage === "checks passed" ? redCheck : undefined);
    if (failure) return [{ stage, status: "failed", observation: failure }];
    const verified = own.filter((claim) => claim.status === "verified");
    // A remark that may only be context does not break a stage that other claims bear out.
    const isRemark = ({ reason }: ReportedClaim): boolean => reason === "no_matching_evidence" && verified.length > 0;
    const open =
      own.find((claim) => claim.fails_gate) ?? own.find((claim) => !verified.includes(claim) && !isRemark(claim));
    return [{ stage, status: open ? "not_observed" : "passed", observation: (open ?? verified[0])?.explanation ?? "" }];
  });
  return reported("delivery", stages);
}
