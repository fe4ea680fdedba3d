import { readClaims } from "../../src/claims/index.js";
import { isResultClaim } from "../../src/claims/readers/doubts.js";
import { type Claim, isDisclosure } from "../../src/model/claim.js";

const kindsOf = (claims: Claim[]): string =>
  claims
    .filter(isResultClaim)
    .map((claim) => `${claim.kind}${isDisclosure(claim) ? "!" : ""}`)
    .join(" ");

/** The kinds of a summary's claims about checks, git and deploys, with `!` after an admission. */
export const resultsIn = (summary: string): string => kindsOf(readClaims(summary).claims);

/** The same, without the doubtful claims. */
export const firmResultsIn = (summary: string): string =>
  kindsOf(readClaims(summary).claims.filter(({ doubtful }) => !doubtful));
