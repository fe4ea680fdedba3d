import { type Claim, isCheckClaim } from "../claim.js";
import type { Statement } from "../statement.js";
import { bareResult } from "./check-result.js";

/** "This passes", "Both fail": a result of whatever check the sentence before named. */
export function readBackReference(statement: Statement, previous: Claim | undefined): Claim[] {
  const [first] = statement.fragments;
  if (!first || !previous || !isCheckClaim(previous) || statement.index - previous.sentenceIndex > 1) return [];
  const isPronoun =
    /^(?:this|that|it|they|both|all|these|those)(?: all| both| of them| now| still)* (?:pass(?:es|ed)?|fail(?:s|ed)?)(?: now| locally| cleanly)?$/.test(
      first.text,
    );
  const said = isPronoun ? bareResult(first.text)?.said : undefined;
  if (!said) return [];
  statement.take([first]);
  // A command that was only listed stands or falls by what is said of it here.
  if (
    said === "failed" &&
    previous.said === "succeeded" &&
    /^`?[^`]*`?$/.test(previous.text) &&
    previous.anchors.commands.length > 0
  )
    previous.said = "ran";
  return [{ ...previous, ...statement.describe([first], said), anchors: previous.anchors, tentative: false }];
}
