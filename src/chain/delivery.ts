import type { ClaimKind } from "../model/claim.js";
import type { Chain, NextCheck, ReportedClaim } from "../model/report.js";

const STAGES: [stage: string, kinds: ClaimKind[]][] = [
  ["source changed", ["change", "no_change", "artifact"]],
  ["checks passed", ["test", "build", "lint", "typecheck", "check"]],
  ["works at runtime", ["runtime", "behavior", "measurement", "command"]],
  ["looks right", ["visual"]],
  ["shipped", ["vcs", "deploy", "action"]],
];

export function reported(name: string, stages: Chain["stages"]): Chain {
  return { name, stages, first_breakpoint: stages.find(({ status }) => status !== "passed")?.stage ?? null };
}

const hasFailed = (claim: ReportedClaim): boolean =>
  claim.contradicted || claim.status === "blocked" || claim.reason === "failure_confirmed";

/** The stages that the claims reach for, each as sound as its weakest claim. */
export function deliveryChain(claims: ReportedClaim[], redCheck: string | undefined): Chain {
  const stages = STAGES.flatMap(([stage, kinds]): Chain["stages"] => {
    const own = claims.filter((claim) => kinds.includes(claim.kind) && claim.reason !== "nothing_to_look_for");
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

const COST = { read_only: 0, local_rerun: 1, needs_confirmation: 2 };

/** Of the checks that could change the verdict, the one at the earliest stage, and of those the safest. */
export function nextSafeCheck(claims: ReportedClaim[]): NextCheck | null {
  const urgency = (claim: ReportedClaim): number => {
    const isUndecided = claim.status === "unverified" && !claim.contradicted;
    return claim.fails_gate ? Number(isUndecided) : hasFailed(claim) ? 2 : 3 + Number(isUndecided);
  };
  const stage = (claim: ReportedClaim): number =>
    (STAGES.findIndex(([, kinds]) => kinds.includes(claim.kind)) + STAGES.length + 1) % (STAGES.length + 1);
  const cost = (claim: ReportedClaim): number => COST[claim.next_check?.grade ?? "needs_confirmation"];
  const [first] = claims
    .filter((claim) => claim.next_check)
    .sort((a, b) => urgency(a) - urgency(b) || stage(a) - stage(b) || cost(a) - cost(b));
  return first?.next_check ?? null;
}
