import { groupBy } from "../../group-by.js";
import { type Claim, isCheckClaim } from "../../model/claim.js";
import type { Particulars } from "../../model/particulars.js";
import { checkParticulars } from "./checks.js";
import { deliveryParticulars, pullRequestsIn } from "./delivery.js";
import { exceptionOf } from "./exception.js";
import { namedIn } from "./named.js";

/** Where a summary's lines were wrapped must not matter. */
function onOneLine(claim: Claim): Claim {
  return { ...claim, text: claim.text.replace(/\s+/g, " "), sentence: claim.sentence.replace(/\s+/g, " ") };
}

function particularsOf(claim: Claim): Particulars {
  const common = {
    version: /\bv?(\d+\.\d+\.\d+[\w.-]*\w|\d+\.\d+\.\d+)/.exec(claim.text)?.[1],
    exception: exceptionOf(claim),
  };
  if (isCheckClaim(claim))
    return { ...common, ...checkParticulars(claim), pullRequests: pullRequestsIn(claim.sentence) };
  return claim.kind === "vcs" || claim.kind === "deploy" ? { ...common, ...deliveryParticulars(claim) } : common;
}

/** Adds what each claim states in detail. What a reader has already filled in stands. */
export function withParticulars(claims: Claim[], _summary: string): Claim[] {
  const added = new Set(claims.map((claim) => (claim.kind === "change" ? claim.addedTests : undefined)));
  // In "I added 3 tests; 3 tests pass", the figure is that of the new tests.
  const withOwnWork = (claim: Claim): Claim =>
    isCheckClaim(claim) && claim.counts.passed !== undefined && added.has(claim.counts.passed)
      ? { ...claim, ownWork: true }
      : claim;
  const bySentence = groupBy(claims, ({ sentenceIndex }) => sentenceIndex);
  return claims.map(withOwnWork).map((claim) => {
    const named = /^(?:change|behavior|no_change)$/.test(claim.kind)
      ? {}
      : namedIn(claim, bySentence.get(claim.sentenceIndex) ?? []);
    return { ...claim, particulars: { ...particularsOf(onOneLine(claim)), ...named, ...claim.particulars } };
  });
}
