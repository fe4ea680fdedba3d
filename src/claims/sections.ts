import { type Claim, isCheckClaim, isDisclosure } from "../model/claim.js";
import { OWN_DEED } from "./english/mood.js";
import { isResultClaim } from "./readers/doubts.js";
import type { Statement } from "./statement.js";
import { type Context, under } from "./text/context.js";
import type { Fragment } from "./text/sentences.js";

/** A sentence may open with a label of its own: "Verification: …", "Root cause: …". */
export function labelled(fragments: Fragment[], outer: Context): Context {
  const [label, next] = fragments;
  // In a list of commits, "docs:" opens a subject.
  if (outer.section === "commits" && label?.phrase.cased === label?.text) return outer;
  if (!label || next?.joiner !== ":" || label.text.split(" ").length > 4 || /[ⓐ-ⓩ]/.test(label.text)) return outer;
  const inner = under(label.phrase, { ...outer, section: undefined });
  const isTopic =
    outer.section === "changes" &&
    inner.section === "aside" &&
    !/^(?:before|expect|next|todo|root cause|problem|usage|follow)/.test(label.text);
  const isReport = outer.section !== "aside" || /^(?:verifi|validat)/.test(label.text);
  return inner.section && !isTopic && isReport ? { ...inner, paths: outer.paths } : outer;
}

/** Among plans, usage and history, only an admission or a plain report in a sentence of its own is a claim. */
function standsInAside(claim: Claim, { passage, sentence }: Statement, isLabelled: boolean): boolean {
  if (isDisclosure(claim)) return claim.kind !== "behavior" && claim.kind !== "change";
  if (claim.kind === "behavior" && claim.about === "pre_existing") return true;
  if (isResultClaim(claim) && OWN_DEED.opens(sentence.words) && !sentence.words.includes("should")) return true;
  if (passage.role !== "prose" || isLabelled || ["should", "because"].some((word) => sentence.words.includes(word)))
    return false;
  return isCheckClaim(claim) || claim.kind === "vcs" || claim.kind === "no_change" || OWN_DEED.isIn(sentence.words);
}

/** A count of tests or a hash shows that a result is one that was seen. */
const isCounted = (claim: Claim): boolean =>
  isCheckClaim(claim) ? claim.counts.passed !== undefined : claim.anchors.hashes.length > 0;

/** A bullet in the past tense, or with a count, may report this work even under a heading such as "Why". */
function isToldAsDone(claim: Claim): boolean {
  if (claim.doubtful) return false;
  if (claim.kind === "vcs") return /^\W*(?:I |I've )?(?:committed|pushed|rebased|opened)\b/i.test(claim.text);
  return isCheckClaim(claim) && (/\bpassed\b/i.test(claim.text) || isCounted(claim));
}

/** The claims of a sentence as its section leaves them. */
export function inSection(claims: Claim[], statement: Statement, isLabelled: boolean): Claim[] {
  const { context, passage, sentence } = statement;
  if (passage.ticked) return claims;
  if (context.pasted) return claims.map((claim) => ({ ...claim, doubtful: true }));
  if (context.section === "aside")
    return claims.flatMap((claim) => {
      if (standsInAside(claim, statement, isLabelled)) return [claim];
      return !isLabelled && isToldAsDone(claim) ? [{ ...claim, doubtful: true }] : [];
    });
  if (!context.explains || passage.role === "prose" || statement.isTicked || OWN_DEED.isIn(sentence.words))
    return claims;
  // In a list of steps or findings, "tests pass" and "merged" need not be about this work.
  return claims.filter((claim) => !isResultClaim(claim) || isDisclosure(claim) || isCounted(claim));
}
