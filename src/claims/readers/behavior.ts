import type { BehaviorClaim, Claim, Said } from "../../model/claim.js";
import type { Statement } from "../statement.js";
import type { Fragment } from "../text/sentences.js";
import { terms } from "../text/words.js";
import { type Phrases, phrases } from "../vocabulary/phrases.js";
import { topicOf } from "./changes/topic.js";
import { reportsChange } from "./changes.js";

const COMPLAINT =
  /fail|errors?|warnings?|issues?|problems?|diagnostics?|hints?|flak|broken|\bred\b|reproduc|失败|错误|问题/;
const FAILS = "(?:also )?fail(?:s|ed|ing)?(?: \\w+){0,3}";
const OWN = "(?:my|the|this|these)";

export const PRE_EXISTING: Phrases = phrases(
  "pre-?existing|predates?|(?:existed|present|(?:was|were) (?:already )?there) before|reproduces? (?:identically )?on",
  "already (?:failing|failed|fails?|broken|red|there|present) (?:before|on)|(?:was|were) already (?:failing|broken|red)",
  `(?:failing|broken|red) before (?:i|my|this)|not (?:caused|introduced) by (?:my|this|these)`,
  `${FAILS} (?:with ${OWN} (?:changes?|fix|work|patch) stashed|without ${OWN} \\w+|before (?:my|this|these) \\w+)`,
  `${FAILS} on (?:a )?(?:clean )?(?:main|master|ⓢ|the base|the untouched)`,
  "unrelated (?:\\S+ ){0,3}(?:failures?|flakes?|errors?|warnings?)|(?:is|are|appears?|looks?|seems?) unrelated",
  "(?:原本|本来|之前)就(?:存在|失败|有)|已有的?(?:失败|问题)|历史遗留",
);
const FIX = phrases(
  "(?:is|are|was|were|been|be|now|all(?: \\S+){1,3}) (?:fixed|resolved|solved)",
  "(?:bug|crash|error|warning|leak|race|problem|issue|failure)s? (?:is|are) (?:now )?gone",
  "(?:fixe[ds]|resolve[ds]|solve[ds])(?: \\S+){0,6} (?:bugs?|issues?|crash\\w*|race|regression|leak|problems?)",
  "(?:fixe[ds]|resolve[ds]|solve[ds])(?: \\S+){0,6} (?:deadlock|hang|off-by-one|flakiness|#\\d+)",
  "^fixed (?:the|an?) (?:[a-z-]+ ){0,3}(?:overflow|panic|timeout|underflow|loop)(?= (?:in|on|when|for) |$)",
  "^the fix is (?:complete|in place|done)|^fixed by|(?:squashed|fixed) (?:\\w+ )?bugs?|the fix \\w+s",
  "fail(?:s|ed) (?:before|without) (?:the|my|this) (?:fix|change)",
  "(?:问题|缺陷|bug|崩溃) ?已经?(?:修复|解决)|(?:修复|解决)了.{0,30}(?:问题|缺陷|bug|崩溃)",
);
const WORKS = phrases(
  "(?<!\\b(?:the|this|your|my|of|remaining|not|to|additional|more|\\w+'s) )works?(?=$| (?:as|now|again|fine|correctly|properly|with|for|on|in|when|end)\\b)(?! on branch)",
  "(?:is|are) (?:now )?(?:working(?! on)|functioning)|fully (?:implemented|functional|working|supported)",
  "(?:correctly|properly|gracefully) \\w+s|\\w+s (?:correctly|properly|gracefully)|\\w+ (?:correctly|properly) now",
  "正常工作",
);
const DOES_NOW = phrases(
  "now (?:\\w+ly )?(?!have|has|on|at|in|running|complete|ready|that|the|let|i|we|you)\\w+|no longer|(?:is|are) \\w+ed now$",
  "should (?:\\w+ ){1,5}now|should (?:fix|resolve|prevent|stop|work)|^(?:this|that) should (?:make|help|let)",
  "现在(?:可以|能|会|支持)|不再",
);
/** What these open tells of people or of git, and not of what the code does. */
const NOT_OF_CODE = terms(
  "we/i/you/there/here/ready, now we/i/you/that/let/for/to/on/*ing, the/this/your/local? branch/pr/#n",
);
const REFUSALS = "throw raise reject refuse error fail invalid deny block not cannot forbid panic".split(" ");
const REAL = phrases("real|live|production|staging|actual|end[- ]to[- ]end", "真实|线上|生产环境");

function kindsBlamed(sentence: string): BehaviorClaim["blames"] {
  if (/lint|warning|clippy|hint|diagnostic/i.test(sentence)) return ["lint", "build", "typecheck"];
  if (/\btype|\bts\b/i.test(sentence)) return ["typecheck"];
  return /test|spec/i.test(sentence) ? ["test"] : [];
}

export function behaviorClaim(
  fragments: Fragment[],
  statement: Statement,
  about: BehaviorClaim["about"] = "function",
  said: Said = "succeeded",
): BehaviorClaim {
  const base = statement.describe(fragments, said);
  return {
    ...base,
    kind: "behavior",
    about,
    real: about !== "pre_existing" && REAL.has(fragments[0]?.text ?? ""),
    topic: topicOf(fragments),
    outcomes: /\bnow (?:throw|raise|reject|refuse)s?\b/.test(fragments[0]?.text ?? "") ? REFUSALS : undefined,
    several: /\ball\b|\b\d/i.test(base.text),
    blames: kindsBlamed(base.sentence),
    namesFailure: /fail|error|失败/i.test(base.sentence),
  };
}

/** That a failure was there before. It shares its words with the disclosure of that failure, so it takes none. */
export function readPreExisting(statement: Statement): Claim[] {
  const { text } = statement.sentence;
  const fragment = statement.open.find((part) => PRE_EXISTING.has(part.text) && !reportsChange(part));
  if (!fragment || /\b(?:not|n't) pre-?existing/.test(fragment.text)) return [];
  const isAboutFailure =
    COMPLAINT.test(text) ||
    /^(?:the same \w+|those|these) were/.test(text) ||
    (/\b(?:is|are|were|was|both|all) (?:\w+ )?pre-?existing/.test(text) && !/untracked|uncommitted|dirty/.test(text));
  if (!isAboutFailure || fragment.text.includes("no longer fail")) return [];
  if (/^(?:\S+ ){0,3}pre-?existing(?: \w+){0,3}$/.test(fragment.text) && !/\d/.test(fragment.text))
    statement.take([fragment]);
  // A failure can be unrelated to the change and still be new, as a flaky one is.
  const doubtful = PRE_EXISTING.find(fragment.text)?.text.includes("unrelated") && !/existing/.test(fragment.text);
  return [{ ...behaviorClaim([fragment], statement, "pre_existing"), doubtful }];
}

function aboutOf(fragment: Fragment, statement: Statement): BehaviorClaim["about"] | undefined {
  const { text } = fragment;
  const [label, first] = statement.fragments;
  if (fragment === first && first.joiner === ":" && /^(?:after|now|new behaviou?r)$/.test(label?.text ?? ""))
    return "function";
  if (FIX.has(text)) return /^fix\w+ .*ⓟ/.test(text) && !/bug|crash|race|leak/.test(text) ? undefined : "fix";
  if (reportsChange(fragment) || NOT_OF_CODE.opens(fragment.phrase.words)) return undefined;
  if (WORKS.has(text)) return "function";
  // Beside a file's name, or in a list of changes, "now takes a flag" describes the edit.
  const describesEdit =
    statement.sentence.text.includes("ⓟ") ||
    statement.context.paths.length > 0 ||
    (statement.isEntry && statement.context.section === "changes" && text.includes("ⓢ"));
  return DOES_NOW.has(text) && !describesEdit ? "function" : undefined;
}

export function readBehavior(statement: Statement): Claim[] {
  if (statement.passage.role === "heading" || /^here|^this is /.test(statement.sentence.text)) return [];
  return statement.open.flatMap((fragment): Claim[] => {
    const about = aboutOf(fragment, statement);
    if (!about) return [];
    const fragments = statement
      .withDetails(fragment)
      .filter((part) => part === fragment || (part.inParentheses && statement.open.includes(part)));
    const isDenied = /(?:not|n't|never)(?: \w+){0,2} (?:work|fix|resolved|fully|function)|[未没]/.test(fragment.text);
    // "Fixed the crash by guarding `parse`" also reports an edit.
    if (!(about === "fix" && /[ⓟⓢ]|\bby\b/.test(fragment.text))) statement.take(fragments);
    return [behaviorClaim(fragments, statement, about, isDenied ? "failed" : "succeeded")];
  });
}
