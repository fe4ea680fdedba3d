import { type Claim, isCheckClaim } from "../../model/claim.js";
import type { Statement } from "../statement.js";
import { has } from "../vocabulary/index.js";
import { bareResult } from "./check-result.js";
import { impliedTests } from "./checks.js";
import { NUMBER } from "./counts.js";

const PRONOUN_WITH_RESULT = new RegExp(
  `^(?:this|that|it|they|both|all|these|those|each|everything|none)(?:'s|'re| all| both| of (?:them|these|those)| ${NUMBER}| now| still| also| is| are)* ` +
    "(?:pass(?:es|ed|ing)?|fail(?:s|ed|ing)?|green|red|succeed(?:s|ed)|(?:c[ao]mes? back )?clean)(?: now| locally| cleanly| again| too)?$",
);

/** "This passes", "Both fail": a result of whatever check, or of the tests, that the sentence before named. */
export function readBackReference(statement: Statement, previous: Claim | undefined): Claim[] {
  const [first] = statement.fragments;
  if (!first || !previous || statement.index - previous.sentenceIndex > 1) return [];
  const said = PRONOUN_WITH_RESULT.test(first.text) ? bareResult(first.text)?.said : undefined;
  if (!said) return [];
  if (!isCheckClaim(previous)) {
    if (!has("testNoun", previous.sentence.toLowerCase()) || !/pass|fail|green/.test(first.text)) return [];
    statement.take([first]);
    return [impliedTests(first, said, statement)];
  }
  if (first.text.startsWith("everything")) return [];
  statement.take([first]);
  // A command that was only listed stands or falls by what is said of it here.
  if (
    said === "failed" &&
    previous.said === "succeeded" &&
    /^`?[^`]*`?$/.test(previous.text) &&
    previous.anchors.commands.length > 0
  )
    previous.said = "ran";
  const { counts } = impliedTests(first, said, statement);
  return [{ ...previous, ...statement.describe([first], said), counts, anchors: previous.anchors, doubtful: false }];
}
