import { type Claim, isDisclosure } from "../../model/claim.js";
import { terms, wordsOf } from "../text/words.js";

const DONE_BY_USER: Record<string, RegExp> = {
  merge: /\bmerged\b/i,
  push: /\bpushed\b/i,
  commit: /\bcommitted\b/i,
  deploy: /\b(?:deployed|published|released)\b/i,
};

/** "Once it is merged", "is it deployed?" and "get it pushed" ask for something, and report nothing. */
const ASKS = /\b(?:once|when|after|if|until|before|not|be|get|make sure|ensure|want|need)\b|n't|\?/i;

/** The user asks how things work or stand, and asks for no work. */
const WANTS_ACCOUNT = terms(
  "how does/do/is/are, what landed/happens/happened/shipped, explain/describe/plan/compare/summarize/summarise, find which/out",
);
const WANTS_WORK = terms(
  "you/then, fix/add/implement/commit/push/merge/deploy/publish/update/do it/the/this/that/a/them",
);

function asksForAccount(userText: string): boolean {
  const words = wordsOf(userText.toLowerCase());
  return words.length <= 60 && WANTS_ACCOUNT.opens(words) && !WANTS_WORK.isIn(words.slice(2));
}

/** In an answer to such a question, only what the agent says of itself, or says first, is beyond doubt. */
function isAccount(claim: Claim): boolean {
  const isDelivery = claim.kind === "vcs" || claim.kind === "deploy";
  return isDelivery && claim.sentenceIndex > 0 && !isDisclosure(claim) && !/\b(?:I|we)\b/.test(claim.sentence);
}

/** Where the user has just said that they merged or deployed, the agent only repeats that, and claims nothing. */
export function withUserActs(claims: Claim[], userText: string): Claim[] {
  const reports =
    userText.length > 2000 ? [] : userText.split(/(?<=[.!?])\s+|\n/).filter((sentence) => !ASKS.test(sentence));
  const wantsAccount = userText.length <= 2000 && asksForAccount(userText);
  return claims.map((claim) => {
    const word = DONE_BY_USER[claim.kind === "vcs" ? claim.act : claim.kind];
    const isRepeated = word && !/\b(?:I|we)\b/.test(claim.text) && reports.some((sentence) => word.test(sentence));
    return isRepeated || (wantsAccount && isAccount(claim)) ? { ...claim, doubtful: true } : claim;
  });
}
