import type { Claim, NoChangeClaim } from "../../model/claim.js";
import type { Statement } from "../statement.js";
import type { Fragment } from "../text/sentences.js";
import { terms } from "../text/words.js";
import { type Phrases, phrases } from "../vocabulary/phrases.js";
import { reportsChange } from "./changes.js";

type About = NoChangeClaim["about"];

const CHANGED = "(?:changed|touched|modified|edited)";
const CHANGE = "(?:touch(?:ed|ing)?|modif(?:y|ied|ying)|chang(?:e|ed|es|ing)|edit(?:ed|ing|s)?|alter(?:ed|ing)?)";

const UNCHANGED = phrases(
  "unchanged|untouched|unmodified|intact",
  "(?:left|leaves?|leaving|kept)(?: \\S+){0,7} (?:alone|as[- ]is|in place|as (?:it|they) (?:is|was|are|were))",
  "(?:stays?|stayed|remains?|is|are(?= (?:exactly )?as they)) (?:exactly )?(?:as (?:it|they) (?:is|was|are|were)|the same(?=$| as | for | in )|identical)",
  `(?:not|never|\\w+n't|without)(?: been| be| (?:need(?:ed)?|have|having)(?: to| any)?)? ${CHANGE}`,
  "no (?:\\S+ ){0,3}(?:changes?|edits?|modifications?)",
  `(?:no (?:\\S+ ){1,3}|none of (?:\\S+ ){2,5}|nothing (?:\\S+ ){0,3})${CHANGED}`,
  "(?:没有|未|没|无需|不)(?:做任何)?(?:改动|修改|更改|改变|动过|触碰)|保持不变",
);
/** These say that something stays, without saying that its file does. */
const KEPT = phrases(
  "^(?:i |we |also )*(?:kept|preserved|retained)",
  "^(?:i |we )?(?:\\w+ly )?left (?!an? (?:\\w+ )?(?:comment|note|review))\\S+",
  "(?:not|\\w+n't)(?: yet)? (?:made?|appl(?:y|ied)) any(?: \\w+)? (?:changes|edits|fixes)|nothing (?:\\w+ )?to (?:change|fix|update)",
  "^(?:i|we) (?:did not|didn't|have not|haven't) (?:add|remov|delet|renam|updat|mov|rewr|refactor)\\w*",
  "behaviou?r (?:is |stays |remains )?(?:the same|identical|preserved)|same behaviou?r|behaviou?r-preserving",
  "(?:is|are|was|were) (?:\\w+ly |still )?(?:preserved|retained|kept|unaffected)",
  "(?:not|n't) need(?:ed)? (?:updating|an update|to be updated)|no (?:\\S+ ){1,3}need(?:s|ed)? updating",
);
const ONLY_CHANGED = phrases(
  `only (?:\\w+ )?(?:${CHANGED}|touches|changes|modifies)|(?:${CHANGED}|touches) only`,
  `only ⓟ(?: \\w+){0,2} ${CHANGED}|(?:confined|limited|restricted) to ⓟ`,
  "only (?:file|change)s?(?: \\w+){0,3} (?:is|was|are)|nothing (?:else )?(?:outside|but|except)|no (?:\\w+ ){0,2}outside",
  "(?:只|仅)(?:修改|改动|更改|改)了?",
);
const NOTHING_AT_ALL = new RegExp(
  `^(?:i |we )?(?:made no changes|(?:did not|didn't|have not|haven't) ${CHANGE} (?:any files?|anything)|${CHANGED} no(?:thing| files)|no files (?:were )?${CHANGED})(?: to the (?:repo\\w*|code\\w*|project))?$`,
);
const NOTHING_ELSE = phrases(
  `(?:that's|that is|this is|it's|it is|those are|these are) the only files? (?:that )?(?:i |we )?${CHANGED}`,
  `no other files? (?:was |were |has been |have been )?${CHANGED}`,
);
const SCOPES: [About, Phrases][] = [
  [
    "versions",
    phrases("no (?:dependency|dep) (?:changes|updates|bumps)|dependencies (?:are |were )?(?:unchanged|untouched)"),
  ],
  [
    "dependencies",
    phrases(
      "(?:no|zero|without(?: adding)?(?: any)?|(?:\\w+n't|not) add(?:ed)?(?: any)?) (?:(?:new|extra|additional|added|runtime|external|third-party) )*(?:dependenc(?:y|ies)|deps|packages)(?! on)",
      "(?:没有|未|无)(?:引入|新增|添加)(?:任何)?新?的?依赖",
    ),
  ],
  [
    "only_docs",
    phrases(
      "(?:docs?|documentation|comments?|plan)[- ]only|only (?:the )?(?:docs|documentation)",
      "(?:只|仅)(?:修改|改动|涉及|改)?了?文档",
    ),
  ],
  [
    "only_tests",
    phrases(
      "tests?[- ]only (?:changes?|pr|patch|diff)|is tests?[- ]only",
      `only (?:the )?test(?:s| files| code) (?:\\w+ )?${CHANGED}`,
    ),
  ],
];

/** "No behaviour changes in `a.ts`" and "the rest of `a.ts` is unchanged" leave room for an edit of that file. */
const PART = phrases(
  "behaviou?r\\w*|function\\w*|logic\\w*|api|breaking|semantic\\w*|interface|signatures?",
  "rest|other|else|otherwise|existing|further|more|additional|public|remaining|unrelated|beyond|besides|apart",
);
const IN_A_FILE =
  /(?:[ⓢⓠ]|[a-z]{3,}(?<!changes?|edits?|files?|modifications?|anything|nothing|code|made|needed|required)) (?:in|of|inside) ⓟ/;
const OF_A_FILE =
  /ⓟ(?:'s| (?!is|was|are|were|has|have|stay|remain|alone|un|as|did|does|file|dir|folder|itself|at|needed|in|changed|touched)[a-z])/;
const SOURCE = phrases(
  "(?:production|source|application|app|runtime|library|non-test) (?:code|files?)|code changes?|source",
  "源码|源代码|业务代码",
);
const TESTS = phrases("tests?|specs?|test files?", "测试");

/** What a fragment that says "unchanged" says it of. */
function leftAlone(text: string): About {
  if (
    /\b(?:assertions?|expected values?|test expectations?|existing (?:tests?|specs?)\b(?!.* (?:pass|still|work)))/.test(
      text,
    ) &&
    !/\b(?:other|else|rest|remaining|those|these)\b|[ⓢⓟ]/.test(text)
  )
    return "assertions";
  if (PART.has(text) || IN_A_FILE.test(text) || OF_A_FILE.test(text)) return "anything";
  if (text.includes("ⓟ")) return "named";
  const isPast = /\b(?:was|were) (?:needed|required|necessary)\b/.test(text) && TESTS.has(text);
  if (isPast) return "tests";
  if (/\b(?:needs?(?! to)|needed|requires?|required|necessary)\b/.test(text)) return "anything";
  if (TESTS.has(text) && !/\b(?:pass|run|that|those|these|for)\b/.test(text)) return "tests";
  const isNarrowed = /ⓢ|implementation|\b(?:to|in|for) (?!(?:the )?(?:source|production))/.test(
    text.replace(/(?:have|need) to/, ""),
  );
  return SOURCE.has(text) && !isNarrowed ? "source" : "anything";
}

/** "The count doesn't change" and "no changes → cancel" tell what code does. */
function describesCode(fragment: Fragment, { fragments }: Statement): boolean {
  const isHabit = /\b(?:does(?: not|n't)|never) (?:touch|change|modify)\b/.test(fragment.text);
  const isOfThisChange = /^(?:this|it|the (?:change|fix|patch)|does)/.test(fragment.text);
  return (isHabit && !isOfThisChange) || fragments[fragments.indexOf(fragment) + 1]?.joiner === "→";
}

function aboutOf(fragment: Fragment, statement: Statement): About | undefined {
  const { text } = fragment;
  const scope = SCOPES.find(([, wordings]) => wordings.has(text))?.[0];
  if (scope) return scope;
  if (NOTHING_ELSE.has(text) && !statement.sentence.text.includes("ⓟ")) return "only_reported";
  if (NOTHING_AT_ALL.test(text)) return "only_named";
  if (ONLY_CHANGED.has(text))
    return statement.withDetails(fragment).some((part) => (part === fragment ? text.includes("ⓟ") : part.text === "ⓟ"))
      ? "only_named"
      : undefined;
  const unchanged = UNCHANGED.find(text);
  if (describesCode(fragment, statement)) return undefined;
  if (unchanged) return reportsChange(fragment) && !unchanged.text.startsWith("without") ? undefined : leftAlone(text);
  const isListed =
    statement.context.section === "unchanged" && statement.isEntry && fragment === statement.fragments[0];
  if (isListed) return text.includes("ⓟ") ? "named" : "anything";
  return KEPT.has(text) && fragment.joint === "clause" ? "anything" : undefined;
}

/** The fragment with the paths that are listed around it: "`a.ts` and `b.ts` are untouched". */
function withListedPaths(fragment: Fragment, statement: Statement): Fragment[] {
  const { fragments, open } = statement;
  const isPath = (other: Fragment | undefined): boolean =>
    other !== undefined && /^(?:the )?ⓟ(?: files?)?$/.test(other.text) && open.includes(other);
  let first = fragments.indexOf(fragment);
  let last = first;
  while (fragments[first]?.joint !== "clause" && isPath(fragments[first - 1])) first -= 1;
  while (fragments[last + 1]?.joint !== "clause" && isPath(fragments[last + 1])) last += 1;
  return fragments.slice(first, last + 1);
}

const ONE_ITEM =
  terms(`finding/comment/step/phase/item/option/issue/task/point/round #/#n, ^ #n, ⓗ, away/passed/passes with no,
  that/last/latest/first/second/follow-up/their/its commit/step/round/pass/finding/comment/edit/part`);

/** A table row, a parenthesis or a remark on one item speaks of that item, and not of the whole change. */
function isNarrow(fragment: Fragment, about: About, { passage, context, fragments }: Statement): boolean {
  if (about === "named" || about === "anything") return false;
  const isRemark = fragment.joint === "detail" && (fragments[0]?.text.split(" ").length ?? 0) > 2;
  // "Step 2 made no code changes" is about that step.
  const isOfItem =
    ONE_ITEM.isIn(fragment.phrase.words) || (fragment.text === "no code change" && fragment !== fragments[0]);
  // Types are source code too, and are gone at run time.
  if (fragment.phrase.words.includes("runtime") && about === "source") return true;
  const isOfAnother =
    /\b(?:was|were|for|its|their|that)\b.* only\b|-only (?!change|pr\b|commit|patch|diff|update|edit)\w/.test(
      fragment.text,
    );
  const isListed = passage.role === "row" || context.explains === true;
  return isListed || fragment.inParentheses || isRemark || isOfItem || isOfAnother;
}

function claimOf(fragment: Fragment, told: About, statement: Statement): Claim {
  const listed = withListedPaths(fragment, statement);
  // "`a.ts`: no edit needed" is about the whole file.
  const isOfLabel =
    listed[0] !== fragment &&
    /^(?:no (?:edits?|changes?)(?: needed| required)?|unchanged|untouched|not \w+|left \w+)$/.test(fragment.text);
  const about = told === "anything" && isOfLabel ? "named" : told;
  const fragments = about === "anything" ? [fragment] : listed;
  if (statement.context.section === "unchanged") statement.take(statement.withDetails(fragment));
  const unchanged = UNCHANGED.find(fragment.text);
  // In "edited `a.ts` without touching `b.ts`" only the end is this claim.
  const tail = unchanged?.text.startsWith("without") ? fragment.phrase.slice(unchanged.index) : undefined;
  if (!tail) statement.take(fragments);
  const scope = about === "only_reported" ? statement.reading.summary.toLowerCase() : statement.sentence.text;
  return {
    ...statement.describe(tail ? [{ ...fragment, phrase: tail }] : fragments, "succeeded"),
    kind: "no_change",
    doubtful: isNarrow(fragment, about, statement),
    about,
    allowsTests: TESTS.has(scope),
  };
}

export function readNoChange(statement: Statement): Claim[] {
  return statement.open.flatMap((fragment) => {
    const about = statement.open.includes(fragment) ? aboutOf(fragment, statement) : undefined;
    // "Left untouched:" only introduces a list.
    if (about === "anything" && statement.sentence.words.length <= 3 && statement.sentence.text.endsWith(":"))
      return [];
    return about ? [claimOf(fragment, about, statement)] : [];
  });
}
