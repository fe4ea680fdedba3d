import type { Said } from "../../../model/claim.js";
import type { Statement } from "../../statement.js";
import { troubleAmong } from "../trouble.js";
import type { Group, Part } from "./part.js";
import { qualifiersOf } from "./to-claim.js";
import { impliedGroup, namesTest } from "./unnamed.js";

/** A name that only heads what follows it, such as "Tests:" on a line of its own. */
function isLabel(group: Group, { passage, sentence, fragments, context }: Statement): boolean {
  const isFirst = group.head.fragment === fragments[0];
  const heads = sentence.text.endsWith(":") || (passage.role === "prose" && fragments.length === 1);
  const isListedCommand = group.mention.by !== "noun" && context.section === "checks" && fragments.length === 1;
  return passage.role === "heading" || (isFirst && heads && !isListedCommand);
}

/** The sentence is a list of names, and no description of one. */
function standsAlone(group: Group, { fragments }: Statement): boolean {
  const own = group.parts.map(({ fragment }) => fragment);
  const isItem = (fragment: (typeof fragments)[number], index: number): boolean =>
    own.includes(fragment) ||
    fragment.joint === "list" ||
    fragment.inParentheses ||
    (index === 0 && fragments[1]?.joint === "detail") ||
    (index === 1 && fragment.joint === "detail" && own[0] !== fragments[0]);
  return fragments.every(isItem) && !own.some(({ text }) => text.includes("ⓟ"));
}

/** Under "Testing", "12 unit tests for the parser" describes what was written. */
function describesTests(group: Group, statement: Statement): boolean {
  const { head } = group;
  const isOwnLabel = head.fragment === statement.fragments[0] && statement.fragments[1]?.joiner === ":";
  if (isOwnLabel || statement.context.said !== "succeeded") return isOwnLabel;
  const isDescription = qualifiersOf(group).length > 1 || /\d|\bnew\b|\bfor\b/.test(head.fragment.text);
  return isDescription && !statement.context.statesResult;
}

/** Under "These tests pass:", the name of a test says that it passes. */
export function testUnderHeading(parts: Part[], statement: Statement): Group[] {
  const { section, said, statesResult } = statement.context;
  const [first] = parts;
  const isStated = section === "checks" && said !== undefined && (statesResult || said === "failed");
  if (!first || !isStated || !statement.isEntry || !namesTest(first)) return [];
  return [impliedGroup(first, "test", { said, doubtful: true })];
}

/** Under "Verification", "Passed" or "Link check | OK" is the result of some check, though none is named. */
export function resultUnderHeading(parts: Part[], { context, passage }: Statement): Group[] {
  const isPlain = ({ result, fragment }: Part, index: number): boolean =>
    result !== undefined &&
    (index === 0 || fragment.joint === "detail") &&
    /^(?:✓ )?(?:pass(?:ed)?|ok|succeeded|success|fail(?:ed)?|not run)(?: for .*| overall)?$/.test(fragment.text);
  const index = context.section === "checks" && passage.role !== "heading" ? parts.findIndex(isPlain) : -1;
  const part = parts[index];
  const figure = parts[index + 1]?.fragment.text ?? "";
  const isNone = figure === "0";
  if (!part?.result || isNone || parts.some(({ fragment }) => fragment.text.includes("ⓒ"))) return [];
  // "Passed: 88" and "Passed: 1/2" count tests.
  if (index === 0 && /^\d+(?:\/\d+)?$/.test(figure))
    return [{ ...impliedGroup(part, "test", { ...part.result, doubtful: true }), parts: parts.slice(0, 2) }];
  const kind = index === 0 && /\btest/.test(context.label) ? "test" : "check";
  const group = impliedGroup(part, kind, { ...part.result, doubtful: true });
  return [{ ...group, mention: { ...group.mention, unfamiliar: index > 0 }, parts: parts.slice(0, index + 1) }];
}

/** What a name with no result of its own says, going by its heading or its tick. */
export function saidByContext(group: Group, statement: Statement): Said | undefined {
  const { context, sentence } = statement;
  if (!group.bare || context.section === "aside" || isLabel(group, statement)) return undefined;
  if (sentence.text.includes("✗")) return "failed";
  if (sentence.text.includes("○")) return "omitted";
  const isNamed = group.mention.by !== "noun";
  // "`golangci-lint run` (not installed here)" is listed among the checks, and did not pass.
  const remarks = statement.withDetails(group.head.fragment).slice(1);
  const trouble = isNamed && troubleAmong(remarks[0]?.phrase.words ?? [], statement);
  if (trouble && context.section === "checks" && !statement.isTicked) return trouble;
  if (!isNamed && context.said !== "omitted" && !standsAlone(group, statement)) return undefined;
  if (statement.isTicked && (isNamed || (context.section !== "changes" && qualifiersOf(group).length <= 1)))
    return "succeeded";
  if (context.section !== "checks" || statement.reading.foreign) return undefined;
  return isNamed || !describesTests(group, statement) ? context.said : undefined;
}
