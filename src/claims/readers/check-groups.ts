import type { Statement } from "../statement.js";
import type { Fragment } from "../text/sentences.js";
import { has } from "../vocabulary/index.js";
import { findMention, type Mention } from "./check-mention.js";
import { bareResult, contentWords, type Result, resultOf } from "./check-result.js";
import { NUMBER } from "./counts.js";

/** The fragments that speak of one check: its name, then its command, result and figures. */
export interface CheckGroup {
  /** The fragment that holds the mention. */
  head: Fragment;
  fragments: Fragment[];
  mention: Mention;
  result?: Result;
  /** What its own verb says of the names listed after it, where a detail has since given its result. */
  lead?: Result;
  /** It is a name and no more, so that it can take its result from a neighbour or a heading. */
  bare: boolean;
}

const COUNTED_RESULT = new RegExp(
  `(?:${NUMBER}|\\d+ ?/ ?\\d+) (?:(?:of them|still|now|are|all) )*(?:pass(?:ed|es|ing)?|fail(?:ed|s|ing)?|green)\\b(?! (?:the|an?|[a-z]+s\\b))`,
);

const BARE_COUNT = /^[\d,]+ (?:examples|scenarios|cases|skipped|ignored|pending|run)$/;
const WHICH_FAILED = /^(?:still )?(?:fails?|failed|errors|errored|crashe[sd]|time[sd] out|hangs)\b/;
/** A runner's own words, after a few of the author's: "the full run gave 519 passed". */
const PRINTED_COUNT = /^(?:[a-z]+ ){0,4}\d+ passed$/;
const EVERY_PACKAGE = /^(?:every|all(?: \d+)?) (?:packages?|crates?) (?:is |are )?(?:ok|pass(?:es|ed)?|green)$/;
const ECHO = /^(?:so|as) (?:do|does|is|are|did)\b/;
const TEST_NAME = /^[Tt]est(?:[A-Z_])|::test|[._-](?:test|spec)\.\w+$|(?:^|\/)test_|[a-z]Tests?$/;
const NAME_WITH_RESULT =
  /^[ⓢⓟⓠ] (?:in [ⓢⓟ] )?(?:still |now |also )?(?:fails|passes|is (?:still |now )?(?:failing|passing))(?: now| again| locally| too| \d+ (?:times|runs).*)?$/;

/** "Tests pass with no lint errors" names two checks in one fragment. */
function splitAtWith(fragment: Fragment): Fragment[] {
  const at = fragment.text.lastIndexOf(" with ");
  if (at < 0) return [fragment];
  const [left, right] = [fragment.phrase.slice(0, at), fragment.phrase.slice(at + 6)];
  const [first, second] = [findMention(left), findMention(right)];
  if (!first || second?.by !== "noun" || second.weak || first.kind === second.kind || second.kind === "test")
    return [fragment];
  const result = resultOf(left.text, first);
  if (!result) return [fragment];
  return [
    { ...fragment, phrase: left, text: left.text },
    { ...fragment, phrase: right, text: right.text, joint: "list", joiner: "with" },
  ];
}

function isBare(text: string, mention: Mention, isLabel: boolean): boolean {
  const [before, after] = [text.slice(0, mention.index), text.slice(mention.end)];
  if (ECHO.test(before)) return contentWords(`${before.replace(ECHO, "")} ${after}`).length <= 1;
  if (
    has("changeVerb", before) ||
    has("changeVerbPresent", before) ||
    has("negation", text) ||
    /^ (?:completed|written|added|created|implemented|planned)\b/.test(after) ||
    /\b(?:is|are|was|were|has|have)\b/.test(text)
  )
    return false;
  const allowed = mention.weak && mention.by === "noun" ? 0 : 2;
  const isPlaced =
    /^ (?:in|for|on|from|across|with|via|under|run|checks?|before|after|against|at|as)\b/.test(after) || isLabel;
  return contentWords(before).length <= allowed && contentWords(after).length <= (isPlaced && allowed > 0 ? 3 : 0);
}

function merged(earlier: Result | undefined, later: Result | undefined): Result | undefined {
  if (!earlier || !later) return earlier ?? later;
  if (earlier.said === "ran" || later.said === "failed") return earlier.said === "omitted" ? earlier : later;
  return earlier;
}

/** Whether a fragment that names a check only says more of the one before: "Tests: `pytest` → 4 passed". */
function elaborates(group: CheckGroup, fragment: Fragment, mention: Mention, result: Result | undefined): boolean {
  const isDetail = fragment.joint === "detail" || fragment.inParentheses;
  const sameKind = mention.kind === group.mention.kind;
  const hasCommand = group.fragments.some(({ text }) => text.includes("ⓒ"));
  if (mention.by === "command" && hasCommand) return false;
  // An exception in words of its own is a disclosure beside the claim: "all pass (the only failure is X)".
  if (group.result?.said === "succeeded" && result?.said === "failed" && !/^\d/.test(fragment.text)) return false;
  if (isDetail && mention.by === "command")
    return sameKind || mention.kind === "check" || (group.bare && !group.result && group.mention.kind === "check");
  if (isDetail && mention.kind === "check" && mention.by === "noun") return true;
  if (isDetail)
    return (
      sameKind ||
      (group.mention.by === "command" && group.mention.kind === "check" && mention.kind === "test" && !result)
    );
  // "13 tests pass and 2 tests fail" is one report of one run.
  return (
    sameKind &&
    mention.kind === "test" &&
    mention.by === "noun" &&
    /^\d+ tests? (?:still )?(?:fail|skip|were skip|are skip)/.test(fragment.text) &&
    group.result !== undefined
  );
}

function absorb(group: CheckGroup, fragment: Fragment, mention: Mention | undefined, result: Result | undefined): void {
  group.fragments.push(fragment);
  if (group.result?.leads) group.lead ??= group.result;
  group.result = merged(group.result, result);
  if (!mention || mention.by === "noun") return;
  const { index, end } = group.mention;
  const kind = mention.kind === "check" ? group.mention.kind : mention.kind;
  group.mention = { ...group.mention, ...mention, kind, index, end, weak: false };
}

/** The verb after a parenthesis, a closing "no regressions" and "it failed" belong to the check already named. */
function isSequel({ text, joint }: Fragment, group: CheckGroup): boolean {
  const follows =
    joint === "close" ||
    (!group.result && BARE_COUNT.test(group.fragments.at(-1)?.text ?? "")) ||
    /^(?:with )?(?:no|zero|0) regressions$/.test(text) ||
    (group.result?.said === "ran" && /^(?:it|they) (?:failed|timed out|crashed)\b/.test(text));
  return follows && bareResult(text) !== undefined;
}

/** After a check's name and a colon, a vaguer word is a result too: "vet: nothing". */
function plainResult({ text, joiner }: Fragment, group: CheckGroup | undefined): Result | undefined {
  const isGood = /^(?:fine|good)$/.test(text) || (text === "nothing" && group?.mention.kind !== "test");
  return group?.bare && joiner === ":" && isGood ? { said: "succeeded" } : bareResult(text);
}

/** A result that can only be of tests, though it does not say the word. */
function reportsUnnamedTests({ text, phrase }: Fragment, last?: CheckGroup, opening?: Fragment): boolean {
  const followsTests = last?.mention.kind === "test";
  if (COUNTED_RESULT.test(text) && (bareResult(text) || PRINTED_COUNT.test(text))) return true;
  if (EVERY_PACKAGE.test(text)) return last !== undefined || /\b(?:ran|test)/.test(opening?.text ?? "");
  if (ECHO.test(text)) return followsTests && / (?:the ones|those) (?:in|for) /.test(text);
  const namesTest =
    followsTests ||
    TEST_NAME.test(phrase.anchorAt(0)?.text ?? "") ||
    /^[ⓢⓠ] (?:still fails|is (?:still )?failing)$/.test(text);
  return namesTest && NAME_WITH_RESULT.test(text);
}

function collect(fragments: Fragment[]): CheckGroup[] {
  const groups: CheckGroup[] = [];
  let current: CheckGroup | undefined;
  for (const [index, fragment] of fragments.entries()) {
    const { text } = fragment;
    const next = fragments[index + 1];
    if (current?.bare && fragment.joiner === "which" && WHICH_FAILED.test(text)) {
      absorb(current, fragment, undefined, { said: "failed" });
      continue;
    }
    const mention = current && isSequel(fragment, current) ? undefined : findMention(fragment.phrase);
    const isCount = current?.mention.kind === "test" && BARE_COUNT.test(text);
    const result = mention ? resultOf(text, mention) : isCount ? undefined : plainResult(fragment, current);
    const isLive = current !== undefined && (current.bare || current.result !== undefined);
    const isFigure = fragment.inParentheses ? /\d/.test(text) && contentWords(text).length <= 2 : isCount;
    const isOtherCheck =
      current?.mention.kind === "test"
        ? /findings?|issues?|diffs?|changes|output/.test(text) && !/fail|pass/.test(text)
        : COUNTED_RESULT.test(text) && current?.mention.kind !== "check" && fragment.joint === "list";
    const isPronounResult =
      result !== undefined && !isOtherCheck && (fragment.joint !== "clause" || /^(?:it|they|all|both|\d)/.test(text));
    const isMoreTrouble = !mention && /^n?or$/.test(fragment.joiner) && /^(?:warnings|errors|failures)$/.test(text);
    const isPlace = !mention && (fragment.joint === "detail" || fragment.inParentheses) && /^(?:in )?[ⓒⓟⓢ]$/.test(text);
    if (
      current &&
      isLive &&
      (mention
        ? elaborates(current, fragment, mention, result)
        : isPronounResult || isFigure || isPlace || isMoreTrouble)
    ) {
      absorb(current, fragment, mention, result);
    } else if (mention) {
      current = {
        head: fragment,
        fragments: [fragment],
        mention,
        result,
        bare: isBare(text, mention, next?.joint === "detail" && bareResult(next.text) !== undefined),
      };
      groups.push(current);
    } else if (reportsUnnamedTests(fragment, groups.at(-1), fragments[0])) {
      current = {
        head: fragment,
        fragments: [fragment],
        mention: { kind: "test", index: 0, end: 0, by: "noun" },
        result:
          result ??
          (ECHO.test(text) ? groups.at(-1)?.result : { said: /(?<!\b0 )fail/.test(text) ? "failed" : "succeeded" }),
        bare: false,
      };
      groups.push(current);
    } else if (
      current?.mention.kind === "test" &&
      !isLive &&
      result &&
      /^(?:all|both|they|which)\b|^(?:still )?pass$/.test(text)
    ) {
      // "Added 15 tests, all green."
      current = {
        head: fragment,
        fragments: [fragment],
        mention: { kind: "test", index: 0, end: 0, by: "noun", weak: true },
        result,
        bare: false,
      };
      groups.push(current);
    } else if (
      !fragment.inParentheses &&
      !(current && !isLive) &&
      !(fragment.joint === "detail" && current?.bare && !current.result && contentWords(text).length <= 3)
    ) {
      if (current && !current.result && fragment.joint === "detail")
        current.bare = current.mention.by === "command" && !has("printVerb", text);
      current = undefined;
    }
  }
  return groups;
}

/** "Tests, lint and `tsc` pass" and "verified with A, B and C" each say one thing of several checks. */
function shareResults(groups: CheckGroup[], fragments: Fragment[]): void {
  const follows = (earlier: CheckGroup, later: CheckGroup): boolean => {
    const between = fragments.slice(
      fragments.indexOf(earlier.fragments.at(-1) ?? earlier.head) + 1,
      fragments.indexOf(later.head),
    );
    const isListed =
      later.head.joint === "list" ||
      later.head.joint === "close" ||
      (later.head.joint === "detail" && earlier.result !== undefined);
    return (
      isListed &&
      between.every(
        (fragment) => fragment.inParentheses || (fragment.joint === "list" && contentWords(fragment.text).length <= 2),
      )
    );
  };
  for (const [index, group] of groups.entries()) {
    const previous = groups[index - 1];
    if (!previous?.result || group.result || !group.bare || !follows(previous, group)) continue;
    const isIntroduced = previous.mention.kind === "check" && group.head.joint === "detail";
    const isEchoed =
      group.head.joiner === "with" || ECHO.test(group.head.text) || /\b(?:too|as well|likewise)$/.test(group.head.text);
    if (previous.result.leads || isIntroduced || isEchoed) group.result = { ...previous.result, leads: true };
    else if (previous.lead) group.result = previous.lead;
  }
  for (const [index, group] of [...groups.entries()].reverse()) {
    const next = groups[index + 1];
    if (next?.result && !next.result.leads && !group.result && group.bare && follows(group, next))
      group.result = next.result;
  }
}

/** In "smoke and unit tests pass", the first suite borrows its noun and its result. */
function suitesListedBefore(group: CheckGroup, fragments: Fragment[]): CheckGroup[] {
  const before = fragments[fragments.indexOf(group.head) - 1];
  if (group.mention.kind !== "test" || !group.result || group.head.joint !== "list" || !before) return [];
  if (!/^(?:(?:the|all|both) )*(?:unit|integration|end-to-end|smoke)$/.test(before.text)) return [];
  const mention = { kind: "test", index: before.text.length, end: before.text.length, by: "noun" } as const;
  const own = { head: before, fragments: [before], mention, result: group.result, bare: false };
  return [...suitesListedBefore(own, fragments), own];
}

export function checkGroups(statement: Statement): CheckGroup[] {
  const fragments = statement.open.flatMap(splitAtWith);
  const groups = collect(fragments);
  shareResults(groups, fragments);
  const isTaken = ({ head }: CheckGroup): boolean => groups.some((group) => group.fragments.includes(head));
  return groups.flatMap((group) => [...suitesListedBefore(group, fragments).filter((own) => !isTaken(own)), group]);
}
