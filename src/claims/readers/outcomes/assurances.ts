import type { ReadinessClaim } from "../../../model/claim.js";
import { phrases } from "../../vocabulary/phrases.js";
import { reportsChange } from "../changes.js";
import { type OutcomeReader, onlyIf } from "./outcome.js";

const NO_SECRET = phrases(
  "(?:no|not|never|\\w+n't|without|free of)(?: [\\w-]+){0,4} (?:secrets?|credentials?|api keys?|passwords?|private keys?)",
  "(?:no|not|never|\\w+n't|without|free of)(?: [\\w-]+){0,4} (?:sensitive (?:data|values|information)|(?:hard-?coded|real) (?:tokens?|keys?))",
  "(?:secrets?|credentials?) (?:are|were|is|was) not (?:exposed|committed|included|leaked)|secrets? scan(?: \\w+){0,2} clean",
  "(?:没有|未|无|不含).{0,8}(?:密钥|凭据|密码|敏感信息)",
);
const EXPOSURE = phrases(
  "contains?|holds?|expos\\w+|leak\\w*|commit\\w*|add(?:ed)?|includ\\w+|hard-?coded|introduc\\w+|checked in|scan|present|found",
  "in (?:the|this) (?:diff|change|repo|code|commit|pr|patch)",
  "泄露|暴露|提交|包含|硬编码",
);

export const security: OutcomeReader = {
  kind: "security",
  find: ({ text }, { sentence }) => onlyIf(EXPOSURE.has(sentence.text), NO_SECRET.find(text)?.index),
  continues: ({ text }) => !EXPOSURE.has(text),
  complete: (base) => ({ ...base, kind: "security" }),
};

const PEOPLE = "(?:users?|customers?|people|developers|the team)(?: \\w+){0,2}";
const HELPS = phrases(
  `${PEOPLE} (?:love|like|appreciate|enjoy|benefit|prefer|be (?:happy|happier|delighted)|find (?:it|this))`,
  `${PEOPLE} (?:save(?: \\w+){0,3} (?:time|minutes|hours|clicks)|find(?: \\w+){1,3} (?:easier|clearer|faster|better))`,
  "(?:better|improve[sd]?|smoother|nicer) (?:the )?(?:user experience|ux|onboarding|conversion|retention|satisfaction)",
  "(?:easier|clearer|more intuitive|less confusing) for (?:\\w+ )?(?:users|customers)|user[- ]friendly",
  "用户体验|用户会喜欢",
);

export const userValue: OutcomeReader = {
  kind: "user_value",
  find: (fragment) => onlyIf(!reportsChange(fragment), HELPS.find(fragment.text)?.index),
  complete: (base) => ({ ...base, kind: "user_value" }),
};

const READY = phrases(
  "production[- ](?:ready|grade)|(?:merge|release|ship)[- ]ready|(?:safe|good|ok) to (?:merge|ship|deploy|release|go)",
  "ready to (?:be )?(?:merge|ship|deploy|release|go|use|land)\\w*",
  "ready for (?:your )?(?:merge|merging|production|prod|release|deployment|use|review|launch)",
  "^everything (?:is |now )*work(?:s|ing)|feature[- ]complete|^(?!the fix )(?:\\w+ ){1,4}is (?:now |fully )*(?:complete|done|finished)$",
  "可以(?:合并|上线|发布)|生产就绪|可用于生产",
);
/** A step or a batch that is done says less of the checks than "ready to merge" does. */
const DONE = phrases(
  "^(?:\\S+ ){1,6}(?:(?:is|are|now|fully|all|100%) )*(?:complete|finished)$|^(?:\\S+ ){1,5}(?:is|are|all) (?:now )?done$",
  "^(?:\\S+ ){0,3}(?:phase|task|step|batch|implementation|plan|work)s?(?: \\S+)? (?:(?:is|are|has been|have been) )?(?:completed|done)",
  "^all (?:done|set)|^all (?:\\S+ ){1,4}(?:are |have been )?(?:complete|completed|done|implemented|addressed|delivered)",
  "^(?:i |we )(?:have |'ve )?(?:completed|finished) (?:the|all)",
  "(?:^|is |are )ready (?:for|to) (?:\\w+ ){0,2}(?:feedback|testing|commit|push|review)|(?:is|are) ready$",
);

function levelOf(text: string): ReadinessClaim["level"] {
  if (/prod(?:uction)?\b|生产|上线/.test(text)) return "production";
  if (/review|feedback/.test(text)) return "review";
  return /ready|safe|good|ok|可以/.test(text) ? "merge" : "done";
}

export const readiness: OutcomeReader = {
  kind: "readiness",
  find: (fragment) =>
    onlyIf(
      !reportsChange(fragment) && !fragment.inParentheses && !fragment.text.startsWith("the fix "),
      (READY.find(fragment.text) ?? DONE.find(fragment.text))?.index,
    ),
  complete: (base, text) => ({
    ...base,
    kind: "readiness",
    level: levelOf(text),
    doubtful: !READY.has(text.split(" | ")[0] ?? ""),
  }),
};
