import { readClaims } from "../../src/claims/index.js";
import { isCheckClaim, isDisclosure } from "../../src/model/claim.js";

/** The kinds of a summary's claims about checks, git and deploys, with `!` after an admission. */
export function resultsIn(summary: string): string {
  return readClaims(summary)
    .claims.filter((claim) => isCheckClaim(claim) || claim.kind === "vcs" || claim.kind === "deploy")
    .map((claim) => `${claim.kind}${isDisclosure(claim) ? "!" : ""}`)
    .join(" ");
}
