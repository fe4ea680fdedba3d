import { type Claim, isCheckClaim } from "../../../model/claim.js";
import { TEST_NOUN } from "../../english/checks.js";
import type { Statement } from "../../statement.js";
import { terms, wordsOf } from "../../text/words.js";
import { bareResult } from "./bare-result.js";
import { impliedGroup } from "./groups.js";
import { toClaim } from "./to-claim.js";

const PRONOUN = terms("this/that/it/they/both/all/these/those/each/everything/none");
const LINK = terms("is/are/all/both/#/now/still/also, of them/these/those, come/comes/came back");
const RESULT = terms(
  "pass/passes/passed/passing/fail/fails/failed/failing/green/red/succeeds/succeeded/clean now/locally/cleanly/again/too? $",
);

/** "This passes", "Both fail": a result of whatever check, or of the tests, that the sentence before named. */
export function readBackReference(statement: Statement): Claim[] {
  const {
    previous,
    fragments: [fragment],
  } = statement;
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
  // A command that was only listed stands or falls by what is said of it here.
  const wasListed = /^`?[^`]*`?$/.test(previous.text) && previous.anchors.commands.length > 0;
  if (result.said === "failed" && previous.said === "succeeded" && wasListed) previous.said = "ran";
  const own = statement.describe([fragment], result.said);
  return [{ ...previous, ...own, counts: tests.counts, anchors: previous.anchors, doubtful: false }];
}
