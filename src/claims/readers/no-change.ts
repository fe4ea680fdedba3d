import type { Claim, NoChangeClaim } from "../../model/claim.js";
import type { Statement } from "../statement.js";
import type { Fragment } from "../text/sentences.js";
import { find, has } from "../vocabulary/index.js";
import { reportsChange } from "./changes.js";

function aboutOf(fragment: Fragment, statement: Statement): NoChangeClaim["about"] | undefined {
  const { text } = fragment;
  if (has("noDependencies", text)) return "dependencies";
  if (has("onlyDocs", text)) return "only_docs";
  if (has("onlyTests", text)) return "only_tests";
  if (has("nothingElse", text) && !statement.sentence.text.includes("ⓟ")) return "only_reported";
  if (has("onlyChanged", text))
    return text.includes("ⓟ") || statement.withDetails(fragment).some((next) => next.text === "ⓟ")
      ? "only_named"
      : undefined;
  const unchanged = find("unchanged", text);
  if (!unchanged) {
    const isListed =
      statement.context.section === "unchanged" && statement.isEntry && fragment === statement.fragments[0];
    return isListed && text.includes("ⓟ") ? "named" : undefined;
  }
  if (
    /^(?:i |we )?(?:made no changes|(?:did not|didn't|have not|haven't) (?:modif\w+|chang\w+|edit\w*|touch\w*) (?:any files?|anything)|(?:changed|modified|edited|touched) no(?:thing| files)|no files (?:were )?(?:changed|modified|edited|touched))(?: to the (?:repo\w*|code\w*|project))?$/.test(
      text,
    )
  )
    return "only_named";
  if (reportsChange(fragment) && !/^without/.test(unchanged.text)) return undefined;
  // "No behaviour changes in `a.ts`" and "the rest of `a.ts` is unchanged" leave room for an edit of that file.
  const isOfPart =
    /\b(?:behaviou?r\w*|function\w*|logic\w*|api|breaking|semantic\w*|interface|signatures?|rest|other|else|otherwise|existing|further|more|additional|public|remaining|unrelated)\b/.test(
      text,
    );
  if (
    isOfPart ||
    /(?:[ⓢⓠ]|[a-z]{3,}(?<!changes?|edits?|files?|modifications?|anything|nothing|code|made|needed|required)) (?:in|of|inside) ⓟ|ⓟ(?:'s| (?!is|was|directory that|are|were|has|have|stay|remain|alone|un|as|did|does|file|dir|folder|itself|at|needed|in)[a-z])/.test(
      text,
    )
  )
    return "anything";
  if (text.includes("ⓟ")) return "named";
  if (/\b(?:needed|required|necessary)\b/.test(text)) return "anything";
  if (has("testsNoun", text) && !/\b(?:pass|run|that|those|these|for)\b/.test(text)) return "tests";
  return has("sourceNoun", text) &&
    !/ⓢ|\b(?:to|in|for) (?!(?:the )?(?:source|production))/.test(text) &&
    !/implementation/.test(text)
    ? "source"
    : "anything";
}

export function readNoChange(statement: Statement): Claim[] {
  return statement.open.flatMap((fragment): Claim[] => {
    const about = aboutOf(fragment, statement);
    if (!about || !statement.open.includes(fragment)) return [];
    const position = statement.fragments.indexOf(fragment);
    const isPath = (other: Fragment): boolean =>
      /^(?:the )?ⓟ(?: files?)?$/.test(other.text) && statement.open.includes(other);
    const fragments = [fragment];
    for (const next of statement.fragments.slice(position + 1)) {
      if (!isPath(next) || next.joint === "clause") break;
      fragments.push(next);
    }
    if (statement.context.section === "unchanged") statement.take(statement.withDetails(fragment));
    // "`a.ts` and `b.ts` are untouched", "`a.ts`: no edit needed".
    for (const earlier of statement.fragments.slice(0, position).reverse()) {
      if (
        !isPath(earlier) ||
        fragments[0]?.joint === "clause" ||
        (about === "anything" && fragment.text.split(" ").length > 4)
      )
        break;
      fragments.unshift(earlier);
    }
    const isOfLabel =
      about === "anything" &&
      fragments[0] !== fragment &&
      /^(?:no (?:edits?|changes?)(?: needed| required)?|unchanged|untouched|not \w+|left \w+)$/.test(fragment.text);
    if (about === "anything" && !isOfLabel) fragments.splice(0, fragments.length, fragment);
    const unchanged = find("unchanged", fragment.text);
    // In "edited `a.ts` without touching `b.ts`" only the end is this claim.
    const tail = unchanged?.text.startsWith("without") ? fragment.phrase.slice(unchanged.index) : undefined;
    const base = statement.describe(tail ? [{ ...fragment, phrase: tail }] : fragments, "succeeded");
    if (!tail) statement.take(fragments);
    return [{ ...base, kind: "no_change", about: isOfLabel ? "named" : about }];
  });
}
