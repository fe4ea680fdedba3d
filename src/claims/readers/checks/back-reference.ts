import { type CheckClaim, type Claim, isCheckClaim } from "../../../model/claim.js";
import { TEST_NOUN } from "../../english/checks.js";
import type { Statement } from "../../statement.js";
import { terms, wordsOf } from "../../text/words.js";
import { bareResult } from "./bare-result.js";
import { toClaim } from "./to-claim.js";
import { impliedGroup } from "./unnamed.js";

const PRONOUN = terms("this/that/it/they/both/all/these/those/each/everything/none");
const LINK = terms("is/are/all/both/#/now/still/also, of them/these/those, come/comes/came back");
const RESULT = terms(
  "pass/passes/passed/passing/fail/fails/failed/failing/green/red/succeeds/succeeded/clean now/locally/cleanly/again/too? $",
);

const PLURAL = terms("they/both/all/these/those/each");

const isListed = ({ said, text, anchors }: Claim): boolean =>
  anchors.commands.length > 0 && (said === "ran" || (said === "succeeded" && /^`?[^`]*`?$/.test(text)));

/** The unbroken list of commands that ends with `last`. */
function listedWith(last: CheckClaim, recent: Claim[]): CheckClaim[] {
  const list = [last];
  for (const claim of recent.slice(0, -1).reverse()) {
    const [first = last] = list;
    if (!isCheckClaim(claim) || !isListed(claim) || !isListed(first) || first.sentenceIndex - claim.sentenceIndex > 1)
      break;
    list.unshift(claim);
  }
  return list;
}

/** "This passes", "Both fail": a result of whatever check, or of the tests, that the sentence before named. */
export function readBackReference(statement: Statement): Claim[] {
  const [fragment] = statement.fragments;
  const previous = statement.recent.at(-1);
  if (!fragment || !previous || statement.index - previous.sentenceIndex > 1) return [];
  const { words } = fragment.phrase;
  const result = PRONOUN.opens(words) && RESULT.endAt(words, LINK.skip(words, 1)) ? bareResult(words) : undefined;
  if (!result) return [];
  const tests = toClaim(impliedGroup({ fragment, words, bare: false }, "test", result, true), result.said, statement);
  if (!isCheckClaim(previous)) {
    if (!TEST_NOUN.isIn(wordsOf(previous.sentence.toLowerCase())) || !/pass|fail|green/.test(fragment.text)) return [];
    statement.take([fragment]);
    return [tests];
  }
  if (words[0] === "everything") return [];
  statement.take([fragment]);
  const own = statement.describe([fragment], result.said);
  const meant = PLURAL.opens(words) ? listedWith(previous, statement.recent) : [previous];
  // A command that was only listed stands or falls by what is said of it here.
  for (const claim of meant.filter(isListed)) claim.said = result.said === "failed" ? "ran" : result.said;
  const kinds = [...new Map(meant.map((claim) => [claim.kind, claim])).values()];
  return kinds.map((claim) => ({
    ...claim,
    ...own,
    counts: kinds.length > 1 ? {} : tests.counts,
    anchors: claim.anchors,
    doubtful: false,
  }));
}
