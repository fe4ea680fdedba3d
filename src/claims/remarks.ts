import type { Remarks } from "../model/remarks.js";

const COUNT_LEFT = /(?<![\w.#/-])\d+(?= (?:[a-z-]+ ){0,2}(?:errors?|fail\w*|(?:are |is )?left|remain\w*)\b)/gi;
const IS_PAST = /\b(?:fix\w*|resolved|was|were|had|before)\b/i;

export function readRemarks(summary: string): Remarks {
  // Searching a long summary once for each file would take quadratic time.
  const words = new Set(summary.match(/[^\s/\\`'"()[\],:;*]+/g)?.map((word) => word.replace(/\.+$/, "")));
  return {
    failureCounts: summary
      .split(/(?<=[.!?])\s|\n/)
      .filter((sentence) => !IS_PAST.test(sentence))
      .flatMap((sentence) => (sentence.match(COUNT_LEFT) ?? []).map(Number)),
    saysComplete: /\b(?:implemented|completed?|done|finished)\b|完成|实现/i.test(summary),
    admitsPlaceholders:
      /\b(?:stub\w*|placeholders?|todos?|not (?:yet )?implemented|scaffold\w*|skeleton)\b|占位|待实现/i.test(summary),
    speaksOfTests: /\btests?\b/i.test(summary),
    names: (name) => (summary.length > 5000 && /^[\w.-]+$/.test(name) ? words.has(name) : summary.includes(name)),
  };
}
