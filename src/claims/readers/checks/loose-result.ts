/** Where no grammar fits, a short clause that names a check and has a word of passing still says that it passed. */
import { FAILS, PASSES } from "../../english/checks.js";
import { NEGATION, SUBORDINATOR } from "../../english/grammar.js";
import { terms } from "../../text/words.js";
import type { Mention, Result } from "./part.js";

const LONGEST = 14;
const NOTHING_WRONG = terms(
  "nothing/none fails/failed/breaks/broke, without a? complaint/complaints/error/errors/trouble",
);
const ENDS_WELL = terms("pass/passes/passed/passing/green/succeeds/succeeded again/now/too/locally/here? $");
const UNSURE = terms(
  "not/never *? *? *? *? *? confirm/confirming/verify/verifying/check/checking, whether *? *? *? *? *? *? *? unchecked/unknown/unconfirmed/unverified",
);
const NO_REPORT = terms(
  "to/make/makes/get/gets/need/needs/should/must/only/add/added/a/an/expect/expects/one/cover/covers, the passing",
);
const TOLD_THAT = terms("^ i? *ed that");

export function looseResult(words: readonly string[], mention: Mention): Result | undefined {
  if (mention.weak || words.length > LONGEST + 4) return undefined;
  if (UNSURE.isIn(words) && PASSES.isIn(words.slice(mention.end))) return { said: "omitted" };
  if (words.length > LONGEST || NO_REPORT.isIn(words) || SUBORDINATOR.isIn(words.slice(TOLD_THAT.endAt(words, 0) ?? 0)))
    return undefined;
  if (mention.by !== "noun" && NOTHING_WRONG.isIn(words)) return { said: "succeeded" };
  const isPass = ENDS_WELL.isIn(words.slice(mention.end)) && !NEGATION.isIn(words) && !FAILS.isIn(words);
  return isPass ? { said: "succeeded", doubtful: mention.by === "noun" } : undefined;
}
