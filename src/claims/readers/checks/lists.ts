import { FILLER } from "../../english/checks.js";
import { AUXILIARY } from "../../english/grammar.js";
import { terms } from "../../text/words.js";
import { isEcho } from "./english-parts.js";
import type { Group, Part, Result } from "./part.js";

const LIKEWISE = terms("too/likewise $, as well $");

/** Whether two checks are items of one list, which may hold short items that are no checks. */
function areListed(earlier: Group, later: Group, parts: Part[]): boolean {
  const between = parts.slice(
    parts.findIndex(({ words }) => words === earlier.parts.at(-1)?.words) + 1,
    parts.indexOf(later.head),
  );
  const { joint } = later.head.fragment;
  const isItem = ({ fragment, words }: Part): boolean =>
    fragment.inParentheses ||
    (fragment.joint !== "clause" && FILLER.remove(words).length <= 3 && !AUXILIARY.isIn(words));
  const isJoined =
    joint === "list" || joint === "close" || joint === "open" || (joint === "detail" && earlier.result !== undefined);
  return isJoined && between.every(isItem);
}

/** "Verified with A, B and C", "all checks pass: A, B", "A passes, and so does B". */
function shareForwards(previous: Group, group: Group): void {
  if (!previous.result) return;
  const { fragment, words } = group.head;
  const isIntroduced = previous.mention.kind === "check" && (fragment.joint === "detail" || fragment.joint === "open");
  const isEchoed = fragment.joiner === "with" || isEcho(group.head) || LIKEWISE.isIn(words);
  if (fragment.joint === "open" && !isIntroduced) return;
  if (previous.result.leads || isIntroduced || isEchoed)
    group.result = { ...previous.result, leads: true, doubtful: previous.result.doubtful && !isIntroduced };
  else group.result = previous.lead;
}

/** The verb that opens the list in which a name stands. */
function leadBefore(group: Group, parts: Part[]): Result | undefined {
  for (let index = parts.indexOf(group.head); index > 0; index -= 1) {
    const [before, own] = [parts[index - 1], parts[index]];
    if (!own || own.result || !/^(?:list|close|open)$/.test(own.fragment.joint) || group.head.fragment.inParentheses)
      return undefined;
    if (before?.lead) return before.lead;
  }
  return undefined;
}

/** "Tests, lint and `tsc` pass" says one thing of several checks. */
export function shareResults(groups: Group[], parts: Part[]): Group[] {
  for (const [index, group] of groups.entries()) {
    const previous = groups[index - 1];
    if (group.result || !group.bare) continue;
    if (previous && areListed(previous, group, parts)) shareForwards(previous, group);
    group.result ??= leadBefore(group, parts);
  }
  for (const [index, group] of [...groups.entries()].reverse()) {
    const next = groups[index + 1];
    const isOpen = group.bare && !group.result;
    // In "ran A and B; both passed" the result is of each.
    const isOfBoth =
      group.result?.said === "ran" &&
      next?.lead?.said === "ran" &&
      /^(?:both|all|they)$/.test(next.parts.at(-1)?.words[0] ?? "");
    if (next?.result && (isOfBoth || (isOpen && !next.result.leads)) && areListed(group, next, parts))
      group.result = next.result;
  }
  return groups;
}
