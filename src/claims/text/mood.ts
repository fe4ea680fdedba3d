import { find, has, starts } from "../vocabulary/index.js";
import type { Context } from "./context.js";
import type { Fragment } from "./sentences.js";

const bare = (text: string): string => text.replace(/^[✓✗⚠○•\s]+/, "");

function isInstruction(fragment: Fragment, context: Context): boolean {
  const text = bare(fragment.text);
  const verb = find("imperative", text);
  if (verb?.index !== 0) return false;
  if (verb.text === "please") return true;
  const rest = text.slice(verb.end);
  // "Build succeeds", "Run completed" and "Test results" begin with a noun.
  if (rest === "" || starts("afterNoun", rest.trim()) || /^ ⓢ \w+ed$/.test(rest)) return false;
  // "Set" and "split" are their own past tense; in a sentence that addresses no one, they report.
  if (
    starts("changeVerb", text) &&
    /[ⓟⓢ]/.test(text) &&
    context.section !== "aside" &&
    !/\byour?\b|\bto (?:enable|use|run|try|opt|turn|override|get)\b/.test(text) &&
    text.includes("ⓟ")
  )
    return false;
  // Pull requests list their changes as commit subjects do: "Add a retry".
  return !(context.section === "changes" && starts("changeVerbPresent", text)) || /\byour\b/.test(text);
}

/** Whether this fragment and all after it in the sentence are an offer, a plan, advice or a supposition. */
function endsAssertion(fragment: Fragment, context: Context, isQuestion: boolean, isUnderName: boolean): boolean {
  const text = bare(fragment.text);
  const opensClause = fragment.joint === "clause" || (fragment.joint === "detail" && !isUnderName);
  // In "saved to X if you want to see it", the offer is only in the condition.
  const main = text.replace(/(?<=[ⓟⓤ]) if you .*/, "");
  if (has("plan", main) || (isQuestion && starts("question", text))) return true;
  if (opensClause && (starts("condition", text) || starts("purpose", text))) return true;
  return (opensClause || text.startsWith("please")) && isInstruction(fragment, context);
}

/**
 * The fragments of a sentence that assert something about the work as it stands. Left out are questions, plans,
 * instructions, conditions and history.
 */
export function assertedFragments(
  fragments: Fragment[],
  context: Context,
  isQuestion: boolean,
  ticked: boolean,
): Fragment[] {
  if (isQuestion && !fragments.slice(1).some((fragment) => starts("question", fragment.text))) return [];
  const kept: Fragment[] = [];
  let muted: Fragment | undefined;
  for (const fragment of fragments) {
    // "Build images: passed" and "Run `npm test` ✓" name a step and give its result.
    const hasResult =
      fragment === fragments[0] &&
      fragments.some(({ joint, text }) => joint === "detail" && /^(?:✓|✗|passed|failed|skipped|ok$|done$)/.test(text));
    if (!ticked && !hasResult && endsAssertion(fragment, context, isQuestion, fragments[0]?.text === "ⓟ")) {
      if (!fragment.inParentheses) break;
      muted = fragment;
      continue;
    }
    const resumes =
      fragment.joint === "clause" ||
      (fragment.joiner === "and" && /^ⓟ [a-z]/.test(fragment.text) && kept.at(-1)?.text.includes("ⓟ")) ||
      (fragment.joint === "open" && /^\d+ (?:\w+ )?pass/.test(fragment.text)) ||
      (muted?.inParentheses && !fragment.inParentheses) ||
      (has("present", fragment.text) && !has("hypothetical", fragment.text)) ||
      starts("ownDeed", fragment.text);
    if (resumes) muted = undefined;
    if (muted) continue;
    const condition = find("condition", fragment.text);
    const phrase = condition ? fragment.phrase.slice(0, condition.index) : fragment.phrase;
    const isAside =
      (has("hypothetical", phrase.text) && !has("userValue", phrase.text)) ||
      (has("history", phrase.text) && !has("present", phrase.text) && !has("preExisting", phrase.text));
    if (isAside && !starts("changeVerb", bare(phrase.text).replace(/^(?:i|we)(?:'ve| have)? /, ""))) {
      muted = fragment;
      continue;
    }
    if (phrase.text !== "") kept.push({ ...fragment, phrase, text: phrase.text });
    if (condition) muted = fragment;
  }
  return kept;
}
