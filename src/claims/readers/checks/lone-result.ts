import { TEST_NOUN } from "../../english/checks.js";
import type { Statement } from "../../statement.js";
import { terms } from "../../text/words.js";
import type { Group, Part } from "./part.js";
import { impliedGroup } from "./unnamed.js";

const TESTED = terms("^ *? is/are/been/now/all/everything? is/now/fully/thoroughly/all? tested/fully-tested $");
const PASSES = terms(
  "^ ✓? still/now? passes clean/cleanly/again/now/locally/too? $, ^ still/now? passes under/with ⓢ/ⓒ/no/zero",
  "^ it? passes end to end, ^ passes with the fix, ^ all/both/still? still/now? passing $, ^ kept everything passing/green, ^ *? *? *? is/are now/still? ci green $",
  "^ *? *? *? *? pass/passes/passed the? validation/verification $/with/now/cleanly, ^ the? *? ⓟ/ⓢ/* still/now? validates $",
);

/** "Implemented and tested", "still passes": a result of some check that the sentence does not name. */
export function loneResults(parts: Part[], groups: Group[], { sentence, context, passage }: Statement): Group[] {
  if (context.language || passage.role === "heading") return [];
  const isFree = (part: Part): boolean => !groups.some(({ result, parts: own }) => result && own.includes(part));
  return parts.filter(isFree).flatMap((part) => {
    const { words, fragment } = part;
    if ((fragment.joint === "detail" && words[0] !== "passes") || fragment.inParentheses) return [];
    const isTold = fragment.joint === "list" || words.length > 1;
    if (isTold && TESTED.is(words)) return [impliedGroup(part, "test", { said: "ran", doubtful: true })];
    if (!isTold || !PASSES.opens(words) || words.includes("not")) return [];
    const unfamiliar = /valid|verif/.test(fragment.text);
    const isOfTests =
      !unfamiliar && (TEST_NOUN.isIn(sentence.words) || groups.some(({ mention }) => mention.kind === "build"));
    const group = impliedGroup(part, isOfTests ? "test" : "check", { said: "succeeded", doubtful: true });
    return [{ ...group, mention: { ...group.mention, unfamiliar } }];
  });
}
