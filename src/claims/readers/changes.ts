import type { ChangeClaim, Claim } from "../../model/claim.js";
import type { Statement } from "../statement.js";
import { type Fragment, splitFragments } from "../text/sentences.js";
import { terms } from "../text/words.js";
import { DENIAL } from "../vocabulary/results.js";
import { changeClaim, textOf } from "./changes/claim.js";
import { isCommitMessage, isImperative, isSubjectLine, prefixOf, TYPE_PREFIX } from "./changes/commit-message.js";
import { deedOf, openingWord } from "./changes/deeds.js";
import { isLonePath, pathsOf } from "./changes/paths.js";
import { verbOf } from "./changes/verbs.js";

export { reportsChange } from "./changes/deeds.js";

/** What was put back, or taken out again, need not show in the change. */
const UNDONE = terms(
  "reverted/restored/temporary/temporarily/scratch/throwaway, deleted/removed it/them again/afterwards/$",
);
/** Before a verb of change, these make it the deed of an earlier commit or of someone else. */
const OTHER_AUTHOR = terms("^ the? pr/commit? ⓗ/#n *ed, ⓗ/#n which, ^ they/he/she, ^ the/that pr/author/reporter *ed");

/** Each act is one verb with what it acts on. A label before the first verb belongs to it. */
function splitActs(fragments: Fragment[], statement: Statement, all: Fragment[] = statement.fragments): Fragment[][] {
  const acts: Fragment[][] = [];
  for (const fragment of fragments) {
    const act = acts.at(-1) ?? [];
    const isAdjacent = all[all.indexOf(fragment) - 1] === act.at(-1) || fragment.joint === "close";
    const restarts =
      !fragment.inParentheses &&
      fragment.joint === "list" &&
      deedOf(fragment, statement) !== undefined &&
      (fragment.joiner === "and" || fragment.joiner === "or" || act.some((part) => deedOf(part, statement))) &&
      act.some((part) => part.text.includes(" "));
    if (act.length === 0 || !isAdjacent || restarts || fragment.joint === "clause") acts.push([fragment]);
    else act.push(fragment);
  }
  return acts;
}

/** Whether the act plainly reports a change. What is less plain is left to `withDescriptions`. */
function isStated(act: Fragment[], statement: Statement): boolean {
  const { context, passage, sentence } = statement;
  const text = textOf(act);
  if (/^(?:which|because|since)$/.test(act[0]?.joiner ?? "")) return false;
  // "I have not tagged it or edited `go.mod`."
  const before = statement.fragments.slice(0, statement.fragments.indexOf(act[0] as Fragment));
  if (act[0]?.joiner === "or" && before.some((fragment) => DENIAL.has(fragment.text))) return false;
  const isLeadIn = passage.role === "heading" || sentence.text.endsWith(":");
  if (isLeadIn && !/[ⓟⓢ]/.test(text)) return false;
  const deeds = act.flatMap((fragment) => deedOf(fragment, statement) ?? []);
  if (deeds.length > 0) return text.includes(" ") || text.includes("ⓟ");
  return (
    pathsOf(act, statement).some(({ role }) => role) ||
    (statement.isEntry && act[0] === statement.fragments[0] && isLonePath(act[0]) && context.section === "changes")
  );
}

/** A bullet or a heading that is a file's name mostly says that the file changed. */
function isHeadedByFile([first, second]: Fragment[], { context, fragments, passage, sentence }: Statement): boolean {
  const isLabel =
    (passage.role === "item" &&
      /^ⓟ [a-z-]+s\b/.test(first?.text ?? "") &&
      !/^ⓟ (?:is|was|does|has)\b/.test(first?.text ?? "")) ||
    isLonePath(first) ||
    (isLonePath(second) && second?.inParentheses === true && passage.role !== "row" && fragments.length === 2);
  const opensPassage = first === fragments[0] && passage.phrase.span.start === sentence.span.start;
  return isLabel && opensPassage && context.section !== "checks" && context.section !== "unchanged";
}

/** The change is told as a fact, but may be no part of the diff. */
function mayBeElsewhere({ effect }: ChangeClaim, { sentence: { words }, context }: Statement): boolean {
  const isOfOthers = (OTHER_AUTHOR.isIn(words) && !words.includes("i")) || context.label.startsWith("what they ");
  return isOfOthers || (effect !== "delete" && UNDONE.isIn(words));
}

export function readChanges(statement: Statement): Claim[] {
  const claims: Claim[] = [];
  let heading = statement.context.paths;
  for (const act of splitActs(statement.open, statement)) {
    const isPlain = isStated(act, statement);
    if (!isPlain && !isHeadedByFile(act, statement)) continue;
    const claim = changeClaim(act, statement, heading);
    claims.push(isPlain && !mayBeElsewhere(claim, statement) ? claim : { ...claim, doubtful: true });
    if (isLonePath(act[0]) && claims.length === 1) heading = pathsOf(act, statement).slice(0, 1);
    statement.take(act);
  }
  return claims;
}

/** In a commit message the imperative is a claim: the subject line, and any sentence that opens with a verb of change. */
export function readCommitMessage(statement: Statement): Claim[] {
  const { reading, sentence, context } = statement;
  if (!isCommitMessage(reading.summary)) return [];
  const written = reading.summary.slice(sentence.span.start, sentence.span.end);
  const isSubject = statement.index === 0 || (TYPE_PREFIX.test(written) && isSubjectLine(written));
  const isOrder = context.section !== "checks" && verbOf(openingWord(sentence.text).text) && isImperative(written);
  if (!isSubject && !isOrder) return [];
  const start = sentence.span.start + (isSubject ? prefixOf(written).length : 0);
  const all = splitFragments(sentence.slice(sentence.glyphs.findIndex((glyph) => glyph.end > start)));
  // What follows a semicolon, such as "; all tests pass", is left to the other readers.
  const rest = all.findIndex((fragment) => fragment.joiner === ";");
  const own = rest > 0 ? all.slice(0, rest) : all;
  const end = own.at(-1)?.phrase.span.end ?? 0;
  statement.take(statement.fragments.filter((fragment) => fragment.phrase.span.start < end));
  return splitActs(own, statement, own)
    .filter((act, index) => index === 0 || isStated(act, statement))
    .map((act) => changeClaim(act, statement));
}
