import type { Said } from "../../model/claim.js";
import { ANY_FAILURE, ANY_OMISSION, NO_GAP, OPENS_DESCRIPTION } from "../english/gaps.js";
import type { Statement } from "../statement.js";

/** What any word of trouble among these says. Use it only where they are known to be about one check. */
export function troubleAmong(words: readonly string[], statement: Statement): Said | undefined {
  const wrong = ANY_FAILURE.find(words);
  const trouble = wrong ?? ANY_OMISSION.find(words);
  if (!trouble || NO_GAP.isIn(words) || OPENS_DESCRIPTION.isIn(words.slice(0, trouble.index))) return undefined;
  return statement.namesObstacle ? "blocked" : wrong ? "failed" : "omitted";
}
