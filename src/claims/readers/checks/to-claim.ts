import { toolNamed } from "../../../model/check-tools.js";
import type { CheckClaim, ClaimedCounts, Said } from "../../../model/claim.js";
import {
  CHECK_NOUNS,
  EARLIER_RUN,
  EVERYWHERE,
  FAILS,
  NO_QUALIFIER,
  OWN_WORK,
  PASSES,
  REMOTE,
  WHOLE,
} from "../../english/checks.js";
import { EXCEPTION } from "../../english/grammar.js";
import type { Statement } from "../../statement.js";
import { isNumber, terms, wordsOf } from "../../text/words.js";
import { readProblemCounts, readTestCounts } from "./counts.js";
import type { Group } from "./part.js";

const STARTS_NAME = terms("the/all/every/ran/run/with/#");
const PLACE = terms("in/for/of/on the? * *?");
/** The checks that CI runs, run here, or the tests of code that handles jobs. */
const LIKE_CI = terms(
  "ci *? set/command/commands/script/target/task/equivalent, same *? *? as ci, ci *? *? *? locally, local ci",
  "ran/verified the? full/whole? ci lint/test/tests/build, job/jobs/pipeline test/tests/specs/suite",
);
/** These name a check, and also what some tests are of. */
const TOPIC = terms("workflow/workflows/hooks");
const NO_REGRESSIONS = terms("no/zero regressions");

function isQualifier(word: string): boolean {
  const isName = toolNamed(word) !== undefined || CHECK_NOUNS.some(({ names }) => names.has(word) && !TOPIC.has(word));
  return /^[a-z]./.test(word) && !isName && !NO_QUALIFIER.has(word) && !EVERYWHERE.has(word);
}

/** Words that pick out a part of the checks: the "parser" of "the parser tests" and "tests for the parser". */
export function qualifiersOf({ head: { words }, mention }: Group): string[] {
  if (mention.by === "command" || mention.by === "implied") return [];
  const before = words.slice(0, mention.index);
  const after = words.slice(mention.end, EXCEPTION.find(words, mention.end)?.index);
  const result = PASSES.find(after) ?? FAILS.find(after);
  const place = PLACE.find(after, result?.end);
  const around = [
    ...before.slice(STARTS_NAME.findAll(before).at(-1)?.end).slice(-4),
    ...after.slice(0, result?.index ?? 0),
    ...(place ? after.slice(place.index, place.end) : []),
  ];
  const own =
    words
      .slice(mention.index, mention.end)
      .join(" ")
      .match(/e2e|unit|integration|smoke|canary|\b(?:workflow|hooks)(?= tests?\b)/g) ?? [];
  return [...own, ...around.filter(isQualifier)].map((word) => (word === "end-to-end" ? "e2e" : word));
}

/** In "| api | 3 passed |" and "Backend: 3 passed", the label says which tests are meant. */
function rowQualifiers({ head, mention }: Group, { fragments: [label], passage }: Statement): string[] {
  const isLabelled =
    label !== head.fragment && head.fragment.joint === "detail" && (passage.role === "row" || mention.by === "implied");
  return isLabelled && label && label.phrase.words.length <= 2 ? label.phrase.words.filter(isQualifier) : [];
}

/** "11 of 12 pass" owns up to a failure, and so does a failure that something outside the work caused. */
function finalSaid(said: Said, counts: ClaimedCounts, group: Group, statement: Statement): Said {
  // Tests that are counted or named did run, whatever made them fail.
  const didRun =
    said === "failed" &&
    (counts.failed !== undefined || group.parts.some(({ words }) => words.includes("ⓢ") && words.includes("failure")));
  if (said === "omitted" || said === "failed") return statement.namesObstacle && !didRun ? "blocked" : said;
  if (said !== "succeeded" || group.mention.kind !== "test") return said;
  const hasFraction = group.parts.some(({ words }) => /\d(?:\/| of | out of )/.test(words.join(" ")));
  const fallsShort = hasFraction && (counts.total ?? 0) > (counts.passed ?? Infinity) + (counts.skipped ?? 0);
  return (counts.failed ?? 0) > 0 || fallsShort ? "failed" : said;
}

function extentOf(group: Group, words: string[], ownWork: boolean, statement: Statement): CheckClaim["extent"] {
  const { text } = statement.sentence;
  if (EVERYWHERE.isIn(words) && !ownWork) return "everything";
  if (NO_REGRESSIONS.isIn(group.head.words)) return "suite";
  // "All tests pass:" is about the tests that are listed beneath it.
  const isLast = statement.fragments.at(-1)?.phrase.span.end === group.parts.at(-1)?.fragment.phrase.span.end;
  const introducesList = isLast && text.endsWith(":") && !/\bhere|summary|chang/.test(text);
  // What follows "with" says how it was run: "the locale tests pass with the whole process in French".
  const how = group.head.words.indexOf("with", group.mention.end);
  const isWhole =
    WHOLE.isIn(group.bare ? words : group.head.words.slice(0, how < 0 ? undefined : how)) &&
    group.mention.by !== "implied";
  return isWhole && !ownWork && !introducesList ? "suite" : "some";
}

export function toClaim(group: Group, given: Said, statement: Statement): CheckClaim {
  const { mention, head, parts } = group;
  const fragments = parts.map(({ fragment }) => fragment);
  const words = parts.flatMap((part) => part.words);
  const figures = parts.map((part) => part.words);
  const base = statement.describe(fragments, given);
  const counts =
    mention.kind === "test" ? readTestCounts(figures, base.text, given === "failed") : readProblemCounts(figures);
  const { anchors } = base;
  if (mention.by === "command" && anchors.commands.length === 0) anchors.commands = anchors.symbols.splice(0, 1);
  // In "`a.test.ts`: 12 tests pass" the label is what was tested.
  const [label] = statement.fragments;
  if (label?.text === "ⓟ" && label !== head.fragment && head.fragment.joint === "detail")
    anchors.paths.push(...statement.describe([label], given).anchors.paths);
  const [name = ""] =
    label?.text === "ⓢ" && statement.passage.role === "row" ? statement.describe([label], given).anchors.symbols : [];
  if (/^[a-z]+\/[\w-]+$/.test(name) && label !== head.fragment) anchors.paths.push({ path: name });
  else if (/^@?[a-z][\w/-]+$/.test(name) && label !== head.fragment && mention.by === "implied")
    anchors.symbols.push(name);
  const isOfNewTests = mention.by === "implied" && mention.weak === true;
  const ownWork = isOfNewTests || OWN_WORK.isIn(head.words.slice(0, EXCEPTION.find(head.words)?.index));
  const isUnderCi = REMOTE.opens(wordsOf(statement.context.label).filter((word) => !isNumber(word)));
  return {
    ...base,
    said: finalSaid(given, counts, group, statement),
    kind: mention.kind,
    extent: extentOf(group, words, ownWork, statement),
    tool: mention.tool,
    qualifiers: [...rowQualifiers(group, statement), ...qualifiersOf(group)],
    counts,
    ownWork,
    formatting: mention.formatting === true,
    remote: (REMOTE.isIn(words) && !LIKE_CI.isIn(words)) || (isUnderCi && !base.text.includes("local")),
    excepts: EXCEPTION.isIn([...statement.sentence.words, ...words]),
    earlier:
      EARLIER_RUN.isIn(parts.findLast(({ result }) => result)?.words ?? words) &&
      !/before (?:the )?commit/.test(words.join(" ")),
  };
}
