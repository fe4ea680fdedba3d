import type { ReportedClaim } from "./report.js";

/** It names nothing to look for, or it is unbacked and may not have been meant as a claim at all. */
export function isUnchecked({ reason, doubtful, status, fails_gate }: ReportedClaim): boolean {
  return !fails_gate && (reason === "nothing_to_look_for" || (doubtful === true && status !== "verified"));
}
