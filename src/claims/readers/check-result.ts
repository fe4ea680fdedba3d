import type { Said } from "../../model/claim.js";
import { find, has, starts, type Term, WORDS } from "../vocabulary/index.js";
import type { Mention } from "./check-mention.js";
import { NUMBER } from "./counts.js";

export interface Result {
  said: Said;
  /** The verb comes first, so that it also governs the names listed after: "did not run A or B". */
  leads?: boolean;
}

const FILLER = new RegExp(`${WORDS.filler}|${NUMBER}|[^a-z ]`, "g");
const NO_TROUBLE = new RegExp(
  `(?:\\b(?:no|zero|0|without|free of)\\b|(?:n't|not) \\w+ any|(?:没有|无|未|零)(?:发现|报告|出现)?(?:任何)?)(?: ?[\\wⓒⓢ-]+){0,3}? ?${WORDS.trouble}|\\b(?:error|warning)-free`,
);
const SOME_TROUBLE = new RegExp(
  `(?:${NUMBER}|\\b(?:an?|some|several|few|still has))(?: [\\w-]+){0,2} (?:errors?|failures?|violations?)\\b|^errors? (?:in|at|remains?)`,
);
const SUBORDINATE =
  /\b(?:(?<!(?:in|of|for|on|with) )that|which|who|where|how|so|by|to(?! (?:pass|be|fail))|cover\w*|confirm\w*|verif\w+|ensur\w+|assert\w*|expect\w*|against|before|scripts?|configs?|helpers?|fixtures?|mocks?|names?|data|function)\b/;
const OBJECT = /^ (?:the|an?|it|its|them|their|this|ⓢ|ⓟ|ⓠ|through|along|up)(?![\w'])/;
const PLAIN_SUCCESS = /^(?:pass|clean|green|ok|succe|happy|✓|通过)/;

/** The words that say something of their own, once filler, figures and anchors are gone. */
export function contentWords(text: string): string[] {
  return text
    .replace(/[a-z][\w-]*/g, (word) => (starts("filler", word) ? "" : word.replace(/\W|\d/g, "x")))
    .replace(FILLER, " ")
    .split(" ")
    .filter(Boolean);
}

/** A word of this term that is said of the mention, not of something else in the fragment. */
function predicate(term: Term, text: string, mention: Mention): { gap: string; word: string } | undefined {
  const after = text.slice(mention.end);
  const word = find(term, after);
  if (!word) return undefined;
  const gap = after.slice(0, word.index);
  const takesObject =
    (OBJECT.test(after.slice(word.end)) || (/^(?:validat|hold)/.test(word.text) && word.end < after.length)) &&
    /^(?:pass|hold|break|fail|clean|clear|complete|validate|skip)/.test(word.text);
  if (word.text === "✓" && /^ against (?:\S+ ){1,3}$/.test(gap)) return { gap, word: word.text };
  if (
    SUBORDINATE.test(
      gap.replace(
        /\b(?:continues?|continued|back|seems?|appears?|expected|managed|went|used|confirmed|verified) to (?:be )?$/,
        "",
      ),
    ) ||
    contentWords(gap).length > 3 ||
    gap.length > 60 ||
    (takesObject && mention.by !== "command")
  )
    return undefined;
  // Adjectives need a verb or nothing between: "tests for clean shutdown" says nothing of a result.
  if (/\b(?:for|of|on|in|with|the|a|an) $/.test(gap) && !/^(?:✓|exit|ok$|success$)/.test(word.text)) return undefined;
  return { gap, word: word.text };
}

function governs(term: Term, before: string): boolean {
  const verb = find(term, before);
  return (
    verb !== undefined && contentWords(before.slice(verb.end)).length <= 2 && !SUBORDINATE.test(before.slice(verb.end))
  );
}

/** "It builds", "the project compiles", "type-checks cleanly": the mention is its own verb. */
function isOwnVerb(text: string, mention: Mention): boolean {
  const word = text.slice(mention.index, mention.end);
  const isVerb =
    /(?:builds|built|compile[sd]|type-?checks|type-?checked|types.* check|lints|bundles)$/.test(word) ||
    (/^(?:build|compile)$/.test(word) &&
      mention.index > 0 &&
      /(?:s|both|all|should|still|n't|not) $/.test(text.slice(0, mention.index)));
  return (
    isVerb &&
    /^(?:$| (?:now|again|out|fine|ok|clean|success|with|on |under|locally|in |for |and|yet|✓))/.test(
      text.slice(mention.end),
    ) &&
    !/\b(?:for|of|in|the|dev|debug|all) $/.test(text.slice(0, mention.index))
  );
}

/** What a fragment says of the check that it names. */
export function resultOf(text: string, mention: Mention): Result | undefined {
  const before = text.slice(0, mention.index);
  const isNegated = (gap: string): boolean =>
    /\b(?:not all|not every|no|none of|neither)\b|^not /.test(before) !==
    has("negation", gap.replace(/\b(?:with )?(?:no|without) .*/, ""));
  if (starts("knownFailure", text.slice(mention.index)))
    return has("changeVerb", before) ? undefined : { said: "failed" };
  if (mention.kind === "test" && has("untested", text.slice(0, mention.end))) return { said: "omitted" };
  if (
    mention.by !== "noun" &&
    /^ (?:is|was)(?:n't| not) (?:installed|available|on (?:the )?path)/.test(text.slice(mention.end))
  )
    return { said: "omitted" };
  if (/^no (?:\w+ )?$/.test(before) && /^ (?:run|executed)$/.test(text.slice(mention.end))) return { said: "omitted" };
  if (governs("omission", before)) return { said: "omitted", leads: true };
  if (
    has("omission", text) &&
    has("omission", text.slice(mention.index)) &&
    !has("success", text) &&
    (predicate("omission", text, mention) || /^(?:not|\w+n't)/.test(text.slice(mention.end + 1)))
  )
    return { said: "omitted" };
  if (
    /(?:n't|not|never|unable to) $/.test(before) &&
    /type-?check|lint|buil[dt]|test/.test(text.slice(mention.index, mention.end)) &&
    /\b(?:i|we|was|were|been)\b|^(?:not|did|have|could)/.test(before)
  )
    return { said: "omitted", leads: true };
  if (
    has("inability", before) ||
    predicate("inability", text, mention) ||
    /^(?: \w+){0,2} blocked/.test(text.slice(mention.end))
  )
    return { said: "omitted", leads: has("inability", before) };

  // A check is the subject of its clause, or of one that only reports it: "I confirmed that the tests pass".
  const lead = before.replace(
    /^.*\b(?:verified|confirmed|checked|confirms?|shows?|note|ensured?|means) that |^.*\bto (?:ensure|make|keep|get) /,
    "",
  );
  const isNounOfTrial =
    /^test pass\b/.test(text.slice(mention.index)) && /\b(?:an?|first|quick|second|another|final)\b/.test(before);
  if (
    isNounOfTrial ||
    /\b(?:(?<!(?:with|in|of|for|after) )that|where|what|whether|why)\b/.test(lead) ||
    contentWords(lead).length > 5
  )
    return undefined;

  const ownVerb = isOwnVerb(text, mention);
  const deed = find("changeVerb", before);
  const found = predicate("success", text, mention);
  // Tests that were "completed" were written, whatever became of them.
  const success =
    mention.kind === "test" &&
    mention.by === "noun" &&
    found?.word === "completed" &&
    !/success|without|with no/.test(text)
      ? undefined
      : found;
  const isAboutChange =
    deed &&
    deed.text !== "made" &&
    !(deed.end + 1 >= mention.index && success?.gap === " ") &&
    !/\bto (?:ensure|make|keep|get)\b/.test(before);
  if (isAboutChange) return undefined;
  if (mention.weak && mention.by === "noun" && (contentWords(before).length > 0 || /\d $/.test(before)))
    return undefined;

  const trouble = NO_TROUBLE.exec(text);
  const surrounds = trouble && trouble.index < mention.end && trouble.index + trouble[0].length >= mention.end;
  const follows =
    trouble &&
    trouble.index >= mention.end &&
    contentWords(text.slice(mention.end, trouble.index)).length <= 2 &&
    !SUBORDINATE.test(text.slice(mention.end, trouble.index));
  const precedes =
    trouble &&
    /^ (?:from|in|reported by|under) (?:the )?$/.test(text.slice(trouble.index + trouble[0].length, mention.index));
  if ((surrounds || follows || precedes) && !(/changes|output|diff/.test(trouble[0]) && mention.by === "noun"))
    return { said: "succeeded" };

  if (/\b(?:nothing|not a peep) from (?:the )?$/.test(before)) return { said: "succeeded", leads: true };

  const failure = predicate("failure", text, mention);
  if (failure && (!success || failure.gap.length <= success.gap.length)) {
    return { said: isNegated(failure.gap) || /\b(?:0|no longer) $/.test(failure.gap) ? "succeeded" : "failed" };
  }
  if (SOME_TROUBLE.test(text.slice(mention.end).trim()) && mention.kind !== "test") return { said: "failed" };
  if (/\bstill has (?!no|0)/.test(before) && SOME_TROUBLE.test(text)) return { said: "failed" };
  if (success && (!mention.weak || PLAIN_SUCCESS.test(success.word)))
    return { said: isNegated(success.gap) ? "failed" : "succeeded" };
  if (ownVerb) return { said: has("negation", before) ? "failed" : "succeeded" };
  if (mention.weak && mention.by === "noun") return undefined;

  const ran = predicate("ranVerb", text, mention);
  if (ran && isNegated(ran.gap)) return { said: "omitted" };
  if (/\b(?:pass(?:es|ed|ing)?|clean|green|successful)\b|通过了?/.test(before) && governs("success", before)) {
    return { said: has("negation", before) ? "failed" : "succeeded", leads: true };
  }
  if (
    /\b(?:fails?|failing|broke|breaks)\b/.test(before) &&
    governs("failure", before) &&
    (new RegExp(NUMBER).test(before) || has("present", text))
  )
    return { said: "failed" };
  if (governs("verifiedVerb", before) && (mention.by !== "noun" || mention.kind !== "check"))
    return { said: "succeeded", leads: true };
  if (governs("ranVerb", before) && !/running/.test(before)) return { said: "ran", leads: true };
  if (ran && ran.word !== "running") return { said: "ran" };
  return (
    fractionResult(text.slice(mention.end)) ??
    (mention.kind === "test" && /\d ?\/ ?\d/.test(before) && text.slice(mention.end) === ""
      ? fractionResult(before)
      : undefined)
  );
}

function fractionResult(text: string): Result | undefined {
  const fraction = /^(?: ?[a-z]+){0,2} ?(\d+) ?(?:\/|(?:out )?of(?: the)?|for(?= \1\b)) ?(\d+)(?!\w| ?\/)/.exec(text);
  return fraction ? { said: fraction[1] === fraction[2] ? "succeeded" : "failed" } : undefined;
}

const OUTCOME_WORDS = new RegExp(
  `${WORDS.success}|${WORDS.failure}|${WORDS.omission}|${WORDS.trouble}|${WORDS.testNoun}|\\b(?:ignored|todo|assertions?|out|exit|confirmed|got|them|one|up|problems|found|packages?|source|checked|\\d+(?:\\.\\d+)?m?s|seconds)\\b`,
  "g",
);

/** What a fragment says that names no check and is only a result: "all green", "0 failures", "not run". */
export function bareResult(text: string): Result | undefined {
  if (/^(?:it|they|both|that) (?:\w+ )?(?:failed|timed out|crashed)\b/.test(text)) return { said: "failed" };
  if (/^(?:nothing|none)(?: is| are)? (?:red|fail\w*)$|^0 warn\w* ?\/ ?0 err\w*$/.test(text))
    return { said: "succeeded" };
  const rest = contentWords(text.replace(OUTCOME_WORDS, " "));
  if (
    rest.length >
    (/^(?:✓|✗|○|not run|skipped|failed|passed|\d+ (?:of them |still |now |are )*(?:pass|fail)\w*)(?: |$)/.test(text)
      ? 6
      : 0)
  )
    return undefined;
  const hasFailures = new RegExp(`(?!0|zero)${NUMBER}(?: [\\w-]+){0,2} (?:fail|error|失败)|[1-9]\\d* ?个?失败`).test(
    text,
  );
  if (hasFailures || text.includes("✗")) return { said: "failed" };
  if (NO_TROUBLE.test(text) || /\b0 fail/.test(text)) return { said: "succeeded" };
  if (has("omission", text) && !has("success", text)) return { said: "omitted" };
  if (has("failure", text)) return { said: has("negation", text) && !/[未不没]/.test(text) ? "succeeded" : "failed" };
  const fraction = fractionResult(text);
  if (fraction) return fraction;
  if (!has("success", text) || /^(?:works?|good|fine|clear|holds?)$/.test(text)) return undefined;
  return { said: has("negation", text.replace(find("success", text)?.text ?? "", "")) ? "failed" : "succeeded" };
}
