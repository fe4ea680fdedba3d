import { type Phrases, phrases } from "./phrases.js";

export const DENIAL: Phrases = phrases(
  "not|never|no|none|nothing|neither|without|cannot|unable to|\\w+n't|yet to",
  "尚未|还没有?|没有|没|未|不|无法|无",
);

export const FAILURE: Phrases = phrases(
  "fail(?:s|ed|ing|ures?)?|broken|✗|errors? out|errored|crash(?:es|ed)|abort(?:s|ed)|time[ds] out|hangs?|hung",
  "(?:did not|didn't|does not|doesn't|never) (?:complete|finish)\\w*|exit(?:s|ed)?(?: with)?(?: code| status)? [1-9]\\d*",
  "失败|不通过|未通过|报错|超时",
);

export const NOT_RUN: Phrases = phrases(
  "(?:not|never|\\w+n't|no longer|yet to|unable to|cannot)(?: \\w+){0,3} (?:re-?)?(?:run|ran|execut\\w+|tr(?:y|ied)|verif\\w+|attempt\\w*)",
  "skipped|skipping|untested|pending|(?<=is |are )still running|○|without (?:re-?)?running|gave up on",
  "(?:尚未|还没有?|没有|没|未|无法)(?:能|来得及)?(?:重新|实际)?(?:运行|执行|跑|验证|进行|做)|跳过",
);
