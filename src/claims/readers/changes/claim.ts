/** What one act of change says, as data. */
import type { ChangeClaim, PathMention } from "../../../model/claim.js";
import type { Statement } from "../../statement.js";
import type { Fragment } from "../../text/sentences.js";
import { NUMBER_WORDS, terms } from "../../text/words.js";
import { phrases } from "../../vocabulary/phrases.js";
import { backgroundOf, isCommitMessage } from "./commit-message.js";
import { deedOf, openingWord } from "./deeds.js";
import { addedSymbolIn, namesIn, valuesIn } from "./names.js";
import { isLonePath, isTestPath, operationOf, pathsOf } from "./paths.js";
import { shapesOf, topicOf } from "./topic.js";
import { verbOf } from "./verbs.js";

const ADDED_TESTS = new RegExp(
  `(?:\\b(?:add(?:s|ed)?|wrote|created) (?:ⓢ (?:with )?)?|^(?=\\w+ new ))(\\d+|${NUMBER_WORDS.join("|")}) (?:(?:new|more|unit|regression|additional) )*(?:tests|test cases|test functions|specs)(?! (?:files|suites))`,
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
const CLAUSE = terms("^ *ed, ^ *ly, it/they/is/are/now/ran/test/tests/docs");

export const textOf = (act: Fragment[]): string => act.map((fragment) => fragment.text).join(" ");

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
