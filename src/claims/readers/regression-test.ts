import type { Claim } from "../../model/claim.js";
import type { Statement } from "../statement.js";
import { splitFragments } from "../text/sentences.js";
import { phrases } from "../vocabulary/phrases.js";
import { behaviorClaim } from "./behavior.js";

const FAILS = phrases("fail(?:s|ed|ing)?|red", "失败");
const PASSES = phrases("pass(?:es|ed|ing)?|green", "通过");
const THE_FIX = "(?:the|my|this) (?:fix|patch)";
const WITHOUT_FIX = phrases(
  `(?:without|before|prior to|reverting|reverted|removing|stashing) (?:applying )?${THE_FIX}`,
  `${THE_FIX} (?:is |was )?(?:reverted|removed|stashed|undone)|pre-fix|(?:unfixed|unpatched|buggy) code`,
  "修复前",
);
/** A failure that was there all along is said in the same words. */
const ON_OLD_CODE = phrases(
  "(?:without|before) (?:the|my|this|these) changes?|(?:on|against|with) the (?:old|previous|original) (?:code|implementation|version)",
  "(?:on|against) (?:main|master|ⓢ|the base)|fail(?:s|ed) (?:before|first)",
);
const OWN_TEST = phrases("(?:new|added|regression|updated)(?: \\S+){0,2} (?:tests?|specs?|cases?)", "新增?的?测试");
const NOT_THIS = phrases(
  "also|too|same|still|already|pre-?existing|unrelated|as well|with (?:and|or) without",
  "would|should|will|must|could|might|if|whether|please|you|to (?:confirm|check|verify|see)|make sure",
  "not|never|\\w+n't",
);

/** "The new test fails without the fix." The failure is the point, so it is no admission. */
export function readRegressionTest(statement: Statement): Claim[] {
  const { sentence, passage } = statement;
  const { text } = sentence;
  if (
    !/fail|red|失败/.test(text) ||
    !FAILS.has(text) ||
    NOT_THIS.has(text) ||
    /[?？]$/.test(text) ||
    passage.role === "unticked"
  )
    return [];
  const isOfOwnTest = OWN_TEST.has(text) || /^(?:i )?(?:confirmed|verified|checked)\b/.test(text) || PASSES.has(text);
  const isAboutTest = /\b(?:tests?|specs?|it|they|both)\b|[ⓢⓠⓟ]|测试/.test(text);
  if (
    !isAboutTest ||
    !(WITHOUT_FIX.has(text) || (ON_OLD_CODE.has(text) && isOfOwnTest && !/\d+ (?:\w+ )?pass/.test(text)))
  )
    return [];
  // The words about the past are not among the fragments that assert something.
  const all = splitFragments(sentence, statement.context.language);
  const own = all.filter(
    (part) =>
      [FAILS, WITHOUT_FIX, ON_OLD_CODE].some((words) => words.has(part.text)) ||
      /^(?:now )?(?:pass|green)/.test(part.text),
  );
  const claim = behaviorClaim(own, statement, "fails_without");
  statement.take(
    statement.open.filter(({ phrase: { span } }) => span.start >= claim.span.start && span.start < claim.span.end),
  );
  return [claim];
}
