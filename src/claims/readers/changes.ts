import type { ChangeClaim, Claim, PathMention } from "../../model/claim.js";
import type { Statement } from "../statement.js";
import { type Fragment, splitFragments } from "../text/sentences.js";
import { NUMBER_WORDS, terms } from "../text/words.js";
import { phrases } from "../vocabulary/phrases.js";
import { DENIAL } from "../vocabulary/results.js";
import {
  backgroundOf,
  isCommitMessage,
  isImperative,
  isSubjectLine,
  prefixOf,
  TYPE_PREFIX,
} from "./changes/commit-message.js";
import { deedOf, openingWord } from "./changes/deeds.js";
import { addedSymbolIn, namesIn, valuesIn } from "./changes/names.js";
import { isLonePath, isTestPath, operationOf, pathsOf } from "./changes/paths.js";
import { shapesOf, topicOf } from "./changes/topic.js";
import { verbOf } from "./changes/verbs.js";

export { reportsChange } from "./changes/deeds.js";

const ADDED_TESTS = new RegExp(
  `\\b(?:add(?:s|ed)?|wrote|created) (\\d+|${NUMBER_WORDS.join("|")}) (?:(?:new|more|unit|regression|additional) )*(?:tests|test cases|specs)(?! (?:files|suites))`,
);
const OF_PROSE = phrases(
  "docs?|document\\w*|readme|changelog|guides?|manual|plans?|specs?|sections?|pages?|notes?|examples?|wording|typos?",
  "describ\\w+|explain\\w*|clarif\\w+|mention\\w*|reword\\w*|state[sd]?|figures?|tables?|links?|words|skills?|instructions|ⓟ",
);
const SWITCHED_OFF = phrases(
  "skipped|disabled|commented out|marked(?=.* (?:skip|xfail|ignor|pending|quarantin))",
  "跳过",
);

const QUALIFIER = terms("for/with/to/in/on/of/that/when/so/via/using/covering/across/between/from");
const TESTS_FOR = terms("* *? *? *? test/tests for/covering the? ⓢ/ⓟ");
/** What was put back, or taken out again, need not show in the change. */
const UNDONE = terms(
  "reverted/restored/temporary/temporarily/scratch/throwaway, deleted/removed it/them again/afterwards/$",
);
const CLAUSE = terms("^ *ed, ^ *ly, it/they/is/are/now/ran/test/tests/docs");
/** Before a verb of change, these make it the deed of an earlier commit or of someone else. */
const OTHER_AUTHOR = terms("^ the? pr/commit? ⓗ/#n *ed, ⓗ/#n which, ^ they/he/she, ^ the/that pr/author/reporter *ed");

const textOf = (act: Fragment[]): string => act.map((fragment) => fragment.text).join(" ");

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

/** Whether the act plainly reports a change. What is less plain is left to `readDescriptions`. */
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

/** Beneath a file's name, other paths are what the change to that file is about. */
function placed(act: Fragment[], statement: Statement, heading: PathMention[]): PathMention[] {
  const own = pathsOf(act, statement);
  const isHeaded = isLonePath(act[0]);
  const keepsRole = (mention: PathMention, index: number): boolean =>
    heading.length > 0 ? isHeaded && mention.role === "subject" : !isHeaded || index === 0 || act[1]?.joint === "list";
  return [
    ...heading.map(({ path }) => ({ path })),
    ...own.map((mention, index) => (keepsRole(mention, index) ? mention : { ...mention, role: undefined })),
  ];
}

function areaOf(text: string, label: string): ChangeClaim["area"] {
  if (
    /^(?:\S+ ){0,4}(?:tests?|specs?)\b/.test(text) &&
    !/\btest (?:reports?|runners?|commands?|output|results?|runs?)\b|^test and /.test(text) &&
    !/^(?:\S+ ){0,2}fix|^test (?:them|it)|\btests? (?:\w+ )?(?:pass|fail)/.test(text)
  )
    return "test";
  if (/^(?:\S+ ){0,3}(?:docs|documentation)\b|^document\w* (?!them|it)/.test(text)) return "docs";
  return OF_PROSE.has(`${label} ${text}`) ? undefined : "code";
}

/** The part that says what was done, without the label before its verb or the explanation after it. */
function coreOf(act: Fragment[], statement: Statement): Fragment[] {
  const plain = act.filter((fragment) => !fragment.inParentheses);
  const start = Math.max(
    0,
    plain.findIndex((fragment) => deedOf(fragment, statement)),
  );
  const isLabelled = !plain.some((fragment) => deedOf(fragment, statement));
  const explains = ({ joint, joiner, text }: Fragment, index: number): boolean =>
    index > start + Number(isLabelled) &&
    joiner !== "→" &&
    (joint === "detail" ? joiner !== ":" : text.split(" ").length > 3);
  const end = plain.findIndex(explains);
  return plain.slice(start, end < 0 ? undefined : end);
}

/** In "edited `a.ts` to silence the warning", the end says why, and the changed lines need not show it. */
function withoutPurpose(fragment: Fragment): Fragment {
  const purpose = /(?<=ⓟ) (?:to (?:get|deal|silence|satisfy|avoid|fix|address|resolve|keep|clear|match)|as|per)\b/.exec(
    fragment.text,
  );
  return purpose ? { ...fragment, phrase: fragment.phrase.slice(0, purpose.index) } : fragment;
}

/** The things of "added a cache and a retry". After a word such as "for", a list is of something else. */
function itemsIn(act: Fragment[], verbs: string[]): string[][] {
  const items = act.filter(({ inParentheses }) => !inParentheses);
  const isList = items.at(-1)?.joiner === "and" && items.slice(1).every(({ joint }) => joint === "list");
  if (!isList || items.slice(0, -1).some(({ phrase }) => QUALIFIER.isIn(phrase.words))) return [];
  const plain = items.filter(
    ({ text, phrase }, index) =>
      !/[ⓢⓠⓒ]|^ⓟ/.test(text) && shapesOf(text).length === 0 && (index === 0 || !CLAUSE.isIn(phrase.words)),
  );
  return plain.map((fragment) => topicOf([fragment], verbs)).filter((words) => words.length > 0);
}

function directionOf(text: string): ChangeClaim["direction"] {
  const verb = text.includes(" by ") ? "" : openingWord(text).text;
  if (/^(?:rais|increas|doubl|bump|upgrad)/.test(verb)) return "up";
  return /^(?:lower|reduc|decreas|halv|shorten)/.test(verb) ? "down" : undefined;
}

/** A claim of change from one act. `heading` is the file that it stands beneath. */
export function changeClaim(act: Fragment[], statement: Statement, heading = statement.context.paths): ChangeClaim {
  const text = textOf(act);
  const deeds = act.flatMap((fragment) => deedOf(fragment, statement) ?? []);
  const isUnsure = statement.passage.role === "heading" || (deeds.length > 0 && deeds.every((deed) => deed.isUnsure));
  const paths = placed(act, statement, heading).map((mention) =>
    isUnsure ? { ...mention, role: undefined } : mention,
  );
  const isOfTests =
    /\b(?:tests?|specs?|examples?|cases?)\b|[ⓢⓠⓟ] as|测试/.test(text) || paths.some(({ path }) => isTestPath(path));
  // The `docs:` of a conventional commit says where the change is.
  const isDocsCommit = /^docs?[(:]/.test(statement.reading.summary);
  const base = statement.describe(act, isOfTests && SWITCHED_OFF.has(text) ? "omitted" : "succeeded");
  const core = coreOf(act, statement);
  const testCount = ADDED_TESTS.exec(text)?.[1];
  const verbs = act
    .map((fragment) => openingWord(fragment.text).text)
    .filter((word) => verbOf(word) && (!verbOf(word)?.isWeak || isCommitMessage(statement.reading.summary)));
  const ownWords = [...verbs, ...deeds.flatMap((deed) => deed.text.split(" "))];
  const area = isDocsCommit ? undefined : areaOf(text, statement.context.label);
  const addsTestsFor =
    area === "test" && TESTS_FOR.opens(core[0]?.phrase.words ?? []) && !paths.some(({ role }) => role);
  return {
    ...base,
    kind: "change",
    anchors: { ...base.anchors, paths },
    operation: operationOf(act, statement, paths),
    addedSymbols: isUnsure ? [] : act.flatMap((fragment) => addedSymbolIn(fragment, deedOf(fragment, statement)) ?? []),
    addedTests: testCount === undefined ? undefined : Number(testCount) || NUMBER_WORDS.indexOf(testCount),
    names: addsTestsFor
      ? base.anchors.symbols.slice(0, 1).map((name) => ({ name, role: "mentioned" }))
      : namesIn(core, statement),
    values: valuesIn(act.filter((part) => core.includes(part) || part.text.startsWith("default"))),
    topic: topicOf(act.map(withoutPurpose), ownWords),
    items: deeds[0]?.effect === "add" && !isUnsure ? itemsIn(act, ownWords) : [],
    background: backgroundOf(statement.reading.summary),
    direction: directionOf(text),
    area,
    addsTestsFor,
    shapes: shapesOf(text),
    fixes:
      deeds.some((deed) => /\bfix(?:e[ds])?\b|修复/.test(deed.text)) &&
      !/typo|comment|lint|format|docs|readme/.test(text),
    effect: deeds[0]?.effect ?? "edit",
  };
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
