import type { BehaviorClaim, Claim } from "../../model/claim.js";
import type { Statement } from "../statement.js";
import type { Fragment } from "../text/sentences.js";
import { has } from "../vocabulary/index.js";
import { reportsChange } from "./changes.js";

const COMPLAINT =
  /fail|errors?|warnings?|issues?|problems?|diagnostics?|hints?|flak|broken|\bred\b|reproduc|失败|错误|问题/;

/** That a failure was there before. It shares its words with the disclosure of that failure, so it takes none. */
export function readPreExisting(statement: Statement): Claim[] {
  const { text } = statement.sentence;
  const fragment = statement.fragments.find((part) => has("preExisting", part.text) && !reportsChange(part));
  const isAboutFailure =
    COMPLAINT.test(text) ||
    /^(?:the same \w+|those|these) were/.test(text) ||
    /\b(?:is|are|were|was|both|all) (?:\w+ )?pre-?existing/.test(text);
  if (!fragment || !isAboutFailure || /\b(?:not|n't) pre-?existing/.test(fragment.text)) return [];
  if (/^(?:\S+ ){0,3}pre-?existing(?: \w+){0,3}$/.test(fragment.text) && !/\d/.test(fragment.text))
    statement.take([fragment]);
  return [{ ...statement.describe([fragment], "succeeded"), kind: "behavior", about: "pre_existing", real: false }];
}

function aboutOf(fragment: Fragment, statement: Statement): BehaviorClaim["about"] | undefined {
  const { text } = fragment;
  const [label, first] = statement.fragments;
  if (fragment === first && first.joiner === ":" && has("afterLabel", label?.text ?? "")) return "function";
  if (has("fix", text)) return /^fix\w+ .*ⓟ/.test(text) && !/bug|crash|race|leak/.test(text) ? undefined : "fix";
  if (
    !has("functioning", text) ||
    reportsChange(fragment) ||
    /^(?:we|i|you|there|here|now|ready)\b|\b(?:this|the|your|my|remaining|of) work\b/.test(text)
  )
    return undefined;
  const isClaimOfWorking = /\bwork|fully |functioning|correctly|properly|正常/.test(text);
  // Beside a file's name, or in a list of changes, "now takes a flag" describes the edit.
  const describesEdit =
    statement.sentence.text.includes("ⓟ") ||
    statement.context.paths.length > 0 ||
    (statement.isEntry && statement.context.section === "changes" && text.includes("ⓢ"));
  return isClaimOfWorking || !describesEdit ? "function" : undefined;
}

export function readBehavior(statement: Statement): Claim[] {
  if (statement.passage.role === "heading" || /^here|^this is /.test(statement.sentence.text)) return [];
  return statement.open.flatMap((fragment): Claim[] => {
    const about = aboutOf(fragment, statement);
    if (!about) return [];
    const fragments = statement
      .withDetails(fragment)
      .filter((part) => part === fragment || (part.inParentheses && statement.open.includes(part)));
    const isDenied = /(?:not|n't|never)(?: \w+){0,2} (?:work|fix|resolved|fully|function)|[未没]/.test(fragment.text);
    // "Fixed the crash by guarding `parse`" also reports an edit.
    if (!(about === "fix" && /[ⓟⓢ]|\bby\b/.test(fragment.text))) statement.take(fragments);
    return [
      {
        ...statement.describe(fragments, isDenied ? "failed" : "succeeded"),
        kind: "behavior",
        about,
        real: has("realThing", fragment.text),
      },
    ];
  });
}
