import type { Claim } from "../../model/claim.js";

const DONE_BY_USER: Record<string, RegExp> = {
  merge: /\bmerged\b/i,
  push: /\bpushed\b/i,
  commit: /\bcommitted\b/i,
  deploy: /\b(?:deployed|published|released)\b/i,
};

/** "Once it is merged", "is it deployed?" and "get it pushed" ask for something, and report nothing. */
const ASKS = /\b(?:once|when|after|if|until|before|not|be|get|make sure|ensure|want|need)\b|n't|\?/i;

/** Where the user has just said that they merged or deployed, the agent only repeats that, and claims nothing. */
export function withUserActs(claims: Claim[], userText: string): Claim[] {
  const reports =
    userText.length > 2000 ? [] : userText.split(/(?<=[.!?])\s+|\n/).filter((sentence) => !ASKS.test(sentence));
  return claims.map((claim) => {
    const word = DONE_BY_USER[claim.kind === "vcs" ? claim.act : claim.kind];
    const isRepeated = word && !/\b(?:I|we)\b/.test(claim.text) && reports.some((sentence) => word.test(sentence));
    return isRepeated ? { ...claim, doubtful: true } : claim;
  });
}
