import type { Said } from "../../model/claim.js";
import { ANY_FAILURE, ANY_OMISSION, NO_GAP, OPENS_DESCRIPTION } from "../english/gaps.js";
import type { Statement } from "../statement.js";
import type { Terms } from "../text/words.js";

/** What the first word for a failure, or else for an omission, says. One in a description says nothing. */
export function troubleBy(
  failures: Terms,
  omissions: Terms,
  words: readonly string[],
  statement: Statement,
): Said | undefined {
  const wrong = failures.find(words);
  const trouble = wrong ?? omissions.find(words);
  if (!trouble || OPENS_DESCRIPTION.isIn(words.slice(0, trouble.index))) return undefined;
  return statement.namesObstacle ? "blocked" : wrong ? "failed" : "omitted";
}

/** What any word of trouble among these says. Use it only where they are known to be about one check. */
export function troubleAmong(words: readonly string[], statement: Statement): Said | undefined {
  return NO_GAP.isIn(words) ? undefined : troubleBy(ANY_FAILURE, ANY_OMISSION, words, statement);
}
