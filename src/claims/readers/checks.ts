import { kindOfTool } from "../../evidence/runners/index.js";
import type { CheckClaim, Claim, Said } from "../../model/claim.js";
import type { Statement } from "../statement.js";
import type { Fragment } from "../text/sentences.js";
import { find, has, starts } from "../vocabulary/index.js";
import { type CheckGroup, checkGroups } from "./check-groups.js";
import { readCounts } from "./counts.js";

const NO_QUALIFIER: Parameters<typeof starts>[0][] = [
  "filler",
  "success",
  "failure",
  "ranVerb",
  "testNoun",
  "checkNoun",
  "buildNoun",
  "lintNoun",
  "typecheckNoun",
  "formatNoun",
  "trouble",
  "everywhere",
  "ownWork",
  "negation",
  "omission",
];

function qualifiersOf({ head, mention }: CheckGroup): string[] {
  const after = head.text.slice(mention.end);
  const verdict = find("success", after) ?? find("failure", after);
  const place = /\b(?:in|for|of|on) (?:the )?[\w-]+(?: [\w-]+)?/.exec(after.slice(verdict?.end ?? 0))?.[0] ?? "";
  const lead =
    head.text
      .slice(0, mention.index)
      .split(/\b(?:the|all|every|ran|run|with|\d+)\b/)
      .at(-1) ?? "";
  const words =
    `${lead.split(" ").slice(-4).join(" ")} ${after.slice(0, verdict?.index ?? 0)} ${place}`.match(/[a-z][\w-]*/g) ??
    [];
  const own = /e2e|unit/.exec(head.text.slice(mention.index, mention.end)) ?? [];
  const isQualifier = (word: string): boolean =>
    word.length > 1 && !kindOfTool(word) && !NO_QUALIFIER.some((term) => starts(term, word));
  return [...own, ...words.filter(isQualifier)].map((word) => (word === "end-to-end" ? "e2e" : word));
}

/** What a name with no result of its own says, going by its heading or its tick. */
function saidByContext(group: CheckGroup, statement: Statement): Said | undefined {
  const { context, passage, fragments } = statement;
  if (!group.bare || passage.role === "heading" || context.section === "aside") return undefined;
  const isNamed = group.mention.by !== "noun";
  const isLabel =
    group.head === fragments[0] &&
    (statement.sentence.text.endsWith(":") || (passage.role === "prose" && fragments.length === 1));
  if (isLabel && !(isNamed && context.section === "checks" && fragments.length === 1)) return undefined;
  const clause = fragments.slice(
    fragments.findLastIndex(
      ({ joint, phrase }) => joint === "clause" && phrase.span.start <= group.head.phrase.span.start,
    ),
  );
  if (isNamed && group.head.joint === "list" && has("verifiedVerb", clause[0]?.text ?? "")) return "succeeded";
  if (statement.sentence.text.includes("✗")) return "failed";
  if (statement.sentence.text.includes("○")) return "omitted";
  const isWhole =
    isNamed ||
    context.said === "omitted" ||
    fragments.every(
      (fragment) => group.fragments.includes(fragment) || fragment.joint === "list" || fragment.inParentheses,
    );
  if (!isWhole || group.fragments.some(({ text }) => text.includes("ⓟ") && !isNamed)) return undefined;
  if (statement.isTicked && (isNamed || (context.section !== "changes" && qualifiersOf(group).length <= 1)))
    return "succeeded";
  if (context.section !== "checks" || (statement.reading.foreign && !statement.isTicked)) return undefined;
  if (isNamed) return context.said;
  // Under "Testing", "12 unit tests for the parser" describes what was written.
  const isOwnLabel = group.head === fragments[0] && fragments.length > 1 && fragments[1]?.joiner === ":";
  return !isOwnLabel &&
    (context.said !== "succeeded" || (qualifiersOf(group).length <= 1 && !/\d|\bnew\b|\bfor\b/.test(group.head.text)))
    ? context.said
    : undefined;
}

/** A failure told in the past tense, outside a list of results, is the story of how the work went. */
function isNarrated(group: CheckGroup, statement: Statement): boolean {
  const text = group.fragments.map((fragment) => fragment.text).join(" ");
  const sentence = statement.sentence.text;
  if (has("present", text) || has("preExisting", sentence) || statement.context.section === "checks") return false;
  const isExplained =
    /\bbecause\b|\buntil\b|\bso i\b|\bfixed\b|\bbefore\b/.test(sentence) && group.mention.by !== "command";
  return (
    statement.context.section === "aside" ||
    (/\b(?:failed|broke|crashed)\b/.test(text) && (isExplained || !/\d|ⓒ/.test(text)) && isExplained)
  );
}

function toClaim(group: CheckGroup, given: Said, statement: Statement): CheckClaim {
  const { mention, head, fragments } = group;
  const text = fragments.map((fragment) => fragment.text).join(" | ");
  const sentence = statement.sentence.text;
  const counts = readCounts(text, mention.kind === "test", given === "failed");
  const isStopped = (given === "omitted" || given === "failed") && has("obstacle", sentence);
  const said = isStopped
    ? "blocked"
    : given === "succeeded" &&
        mention.kind === "test" &&
        ((counts.failed ?? 0) > 0 ||
          ((counts.total ?? 0) > (counts.passed ?? Infinity) + (counts.skipped ?? 0) &&
            /\d ?(?:\/|of|out of)/.test(text)))
      ? "failed"
      : given;
  const base = statement.describe(fragments, said);
  if (mention.by === "command" && base.anchors.commands.length === 0)
    base.anchors.commands = base.anchors.symbols.splice(0, 1);
  // In "`a.test.ts`: 12 tests pass" the label is what was tested.
  const label = statement.fragments[0];
  if (label && label !== head && head.joint === "detail" && label.text === "ⓟ")
    base.anchors.paths.push(...statement.describe([label], said).anchors.paths);
  const ownWork = has("ownWork", head.text) || (mention.weak === true && mention.end === 0);
  const introducesList =
    sentence.endsWith(":") && !/\bhere|summary|chang/.test(sentence) && statement.fragments.at(-1) === fragments.at(-1);
  const isWhole = has("whole", group.bare ? text : head.text) && !ownWork && !introducesList && mention.end > 0;
  return {
    ...base,
    kind: mention.kind,
    extent:
      has("everywhere", text) && !ownWork
        ? "everything"
        : isWhole || /\b(?:no|zero) regressions/.test(head.text)
          ? "suite"
          : "some",
    tool: mention.tool,
    qualifiers: mention.by === "command" || mention.end === 0 ? [] : qualifiersOf(group),
    counts,
    ownWork,
    formatting: mention.formatting === true,
    remote: has("remote", text) || (starts("remote", statement.context.label) && !/local/.test(text)),
    excepts: has("exception", sentence),
    earlier: has("earlierRun", text) && !/before (?:the )?commit/.test(text),
  };
}

/** A result that is said of tests which an earlier sentence named. */
export function impliedTests(fragment: Fragment, said: Said, statement: Statement): CheckClaim {
  const mention = { kind: "test", index: 0, end: 0, by: "noun", weak: true } as const;
  return toClaim({ head: fragment, fragments: [fragment], mention, bare: false }, said, statement);
}

/** In prose that can't be read, a figure beside a word that most languages borrow is still an anchor. */
function foreignCount(group: CheckGroup, statement: Statement): boolean {
  return statement.reading.foreign && group.mention.kind === "test" && /\d/.test(group.head.text);
}

/** "ci: drop Python 3.8" names a sort of commit, and no check. */
function isCommitSubject({ head }: CheckGroup, { sentence }: Statement): boolean {
  const subject = /^(?:ci|test|build): ([a-z]+(?<!s) .*)/.exec(sentence.text)?.[1];
  return (
    subject !== undefined && head.phrase.span.start === sentence.span.start && starts("changeVerbPresent", subject)
  );
}

export function readChecks(statement: Statement): Claim[] {
  return checkGroups(statement).flatMap((group) => {
    if (isCommitSubject(group, statement)) return [];
    const stated = group.result?.said ?? saidByContext(group, statement);
    if (
      !stated &&
      (foreignCount(group, statement) ||
        (group.mention.by === "command" && group.mention.index === 0 && /^ⓒ \w+ed\b/.test(group.head.text)))
    ) {
      return [{ ...toClaim(group, "succeeded", statement), doubtful: true, unread: statement.reading.foreign }];
    }
    const said = stated;
    if (!said || (said === "failed" && isNarrated(group, statement))) return [];
    if (group.head.joiner === "which" && said === "succeeded" && !/^(?:all|now)\b/.test(group.head.text)) return [];
    const claim = toClaim(group, said, statement);
    // A heading such as "Passing tests" only names what is listed under it.
    const isTitle =
      statement.passage.role === "heading" &&
      !/\d|\ball\b|\bpass(?:es|ed)?\b|succe|clean|green/.test(statement.sentence.text);
    if (isTitle) return [];
    claim.doubtful =
      /\bto (?:ensure|make|keep|get)\b|\bkeeping\b/.test(group.head.text) ||
      (group.head.inParentheses && said === "succeeded" && !/\d|ⓒ/.test(group.head.text));
    const isPurpose = /\bto (?:ensure|make|keep|get)\b/.test(group.head.text);
    // "The nil check passes" is about the code, not about one of the project's checks.
    const isOtherCheck =
      claim.kind === "check" &&
      group.mention.by === "noun" &&
      !claim.remote &&
      claim.qualifiers.some(
        (word) =>
          !/^(?:quality|static|required|repo|pre-\w+|standard|usual|two|three|four|five|tox|nox|make|turbo|nx|mise|pr)$/.test(
            word,
          ),
      );
    if (isOtherCheck) return [];
    const { start, end } = claim.span;
    // "15 tests in `cart.test.ts`, all green" also reports that file's change.
    const alsoChange =
      group.bare &&
      group.head.phrase.anchorsOf("path").some(({ text }) => statement.reading.hints.isChangedPath(text)) &&
      /\d|new/.test(group.head.text)
        ? group.head
        : undefined;
    if (!isPurpose)
      statement.take(
        statement.open.filter(
          (fragment) => fragment !== alsoChange && fragment.phrase.span.start < end && fragment.phrase.span.end > start,
        ),
      );
    return [claim];
  });
}
