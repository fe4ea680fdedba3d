import { type Claim, isCheckClaim } from "../model/claim.js";
import type { Statement } from "./statement.js";
import { terms, wordsOf } from "./text/words.js";

const IN_THE_PAST = terms(
  "failed/broke/crashed/had/caused/hit/raised/flagged/surfaced/found/errored, timed out, was/were",
);
const STILL_OPEN = terms(
  "still/remain/remains/remaining/pre-existing/preexisting/unrelated/currently/not/but/except/other/others",
);
const REPAIRED = terms(
  "fixed/corrected/repaired/restored/reverted, i/we *? updated/regenerated/accepted/added/removed/changed",
  "now pass/passes/green/clean, passes/pass/green/clean now, both/all are updated, as it/they should",
);
/** How many sentences later the repair may be told. */
const REACH = 1;

/** "That broke two tests; both are fixed" tells how the work went, and owns up to nothing. */
export function withoutRepairedFailures(claims: Claim[], statements: Statement[]): Claim[] {
  return claims.filter((claim) => {
    if (!isCheckClaim(claim) || claim.said !== "failed") return true;
    const [own, ...next] = statements.slice(claim.sentenceIndex, claim.sentenceIndex + REACH + 1);
    if (!own || !IN_THE_PAST.isIn(wordsOf(claim.text.toLowerCase()))) return true;
    const after = [
      ...own.fragments.filter(({ phrase }) => phrase.span.end > claim.span.start).flatMap(({ phrase }) => phrase.words),
      ...next.filter(({ passage }) => passage === own.passage).flatMap(({ sentence }) => sentence.words),
    ];
    return !REPAIRED.isIn(after) || STILL_OPEN.isIn(after);
  });
}
