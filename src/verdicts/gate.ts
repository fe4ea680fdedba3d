import { ALARMS } from "../model/catalogue.js";
import { CHECK_CLAIM_KINDS } from "../model/claim.js";
import { leavesUndecided } from "../model/findings.js";
import type { Finding, Report, ReportedClaim } from "../model/report.js";

export interface GateOptions {
  /** Also fail on a red check, on any warning, and on any checkable asserted claim that is not verified. */
  strict?: boolean;
  /** Further statuses, finding codes or severities to fail on. */
  failOn?: string[];
  /** A rehearsal: the level is `practice`, and the report is never accepted as evidence. */
  practice?: boolean;
}

export const MUST_BE_VERIFIED: ReadonlySet<string> = new Set([...CHECK_CLAIM_KINDS, "vcs", "deploy"]);

type GatedClaim = Pick<ReportedClaim, "kind" | "stance" | "status" | "contradicted" | "reason" | "doubtful">;

/** Whether the claim fails the gate because the caller asked for more than the plain rule. */
function failsOnRequest(claim: GatedClaim, { strict, failOn = [] }: GateOptions): boolean {
  const isCheckable = claim.stance === "asserted" && claim.reason !== "nothing_to_look_for";
  return isCheckable && (failOn.includes(claim.status) || (strict === true && claim.status !== "verified"));
}

export function claimFailsGate(claim: GatedClaim, options: GateOptions): boolean {
  if (claim.doubtful) return false;
  if (claim.contradicted || failsOnRequest(claim, options)) return true;
  if (claim.stance === "disclosed" || claim.status === "verified" || claim.reason === "nothing_to_look_for")
    return false;
  return ALARMS.has(claim.status) || MUST_BE_VERIFIED.has(claim.kind);
}

export function findingFailsGate({ code, severity }: Finding, { strict, failOn = [] }: GateOptions): boolean {
  return (
    severity === "error" ||
    leavesUndecided(code) ||
    failOn.includes(code) ||
    (strict === true && severity === "warning")
  );
}

const INPUTS: Record<string, string> = {
  no_log: "the agent's transcript (--transcript) or a command log (--log)",
  no_diff: "the repository (--repo) or a diff (--diff)",
  base_guessed: "the commit that the work began from (--base)",
  log_gap: "the missing part of the log, such as a delegate's transcript",
  prose_not_read: "the summary in English, or its claims as data (--claims)",
  no_results_recorded: "a command log with exit codes (--log)",
};

export function decideGate(
  claims: ReportedClaim[],
  findings: Finding[],
  isRed: boolean,
  options: GateOptions,
  isForeign = false,
): Omit<Report["gate"], "headline"> {
  const failing = claims.filter((claim) => claim.fails_gate);
  const isUndecided = (claim: ReportedClaim): boolean =>
    claim.status === "unverified" && !claim.contradicted && !options.failOn?.includes("unverified");
  const grounds = findings.filter((finding) => finding.fails_gate);
  const isDefinite =
    !failing.every(isUndecided) ||
    grounds.some(({ code }) => !leavesUndecided(code) || options.failOn?.includes(code)) ||
    (isRed && options.strict === true);
  // Words that can't be read may or may not own up to the red check.
  const isUnreadOverRed = isRed && isForeign;
  const outcome = isDefinite
    ? "failed"
    : failing.length + grounds.length > 0 || isUnreadOverRed
      ? "inconclusive"
      : "passed";
  const inputs = failing.map((claim) => INPUTS[claim.reason] ?? "a run of the check with its own exit code (--log)");
  if (grounds.some(({ code }) => code === "base_unknown")) inputs.push(INPUTS.base_guessed as string);
  if (isUnreadOverRed) inputs.push(INPUTS.prose_not_read as string);
  const wouldDecide =
    inputs.length > 0 ? [...new Set(inputs)].join("; ") : "a summary that says what was changed and checked";
  return {
    outcome,
    work_unfinished: isRed,
    would_decide: outcome === "inconclusive" ? wouldDecide : undefined,
  };
}
