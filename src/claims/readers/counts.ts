import type { ClaimedCounts } from "../../model/claim.js";
import { WORDS } from "../vocabulary/index.js";

const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

export const NUMBER: string = String.raw`(?<![\w.#:/-])(?:\d{1,3}(?:,\d{3})+|\d+|(?:${NUMBER_WORDS.join("|")})\b)(?![.:]\d|%|[a-z-])`;

export function numberValue(written: string): number {
  const index = NUMBER_WORDS.indexOf(written);
  return index >= 0 ? index : Number(written.replaceAll(",", ""));
}

const NOT_TESTS =
  "(?! ?(?:files?|suites?|packages?|crates?|modules?|assertions?|projects?|snapshots?|class|binar|workspaces?|runs?|times))";
const CASES = `(?:(?:unit[- ]?|doc[- ]?)?tests?|specs?|cases?|examples?|scenarios?|[个项条])${NOT_TESTS}`;
const BETWEEN = String.raw`\+? ?(?:(?!files?|suites?|assertions?|across|in )[a-zⓢⓟ][\w-]* ){0,3}?`;
const LINK = "(?: ?(?:are|were|is|was|all|still|now|also|that|测试|用例|全部|均|都))*";
const counted = (outcome: string): RegExp =>
  new RegExp(
    `(${NUMBER})\\+?(?: ?${BETWEEN}${CASES})?${LINK} ?(?:${outcome})|(?:^|\\| )(?:${outcome})[:|] ?(${NUMBER})`,
  );

const PATTERNS = {
  fraction: new RegExp(
    String.raw`(?<![\w./]|/ )(\d[\d,]*) ?(?:/|(?:out )?of(?: the)?) ?(\d[\d,]*)(?![\w./]| /)${NOT_TESTS}`,
  ),
  passed: counted("pass(?:ed|ing|es)?|green|ok\\b|succe\\w+|通过"),
  failed: counted("(?:(?:pre-existing|known|unrelated|test|new) )*fail\\w*|red\\b|失败"),
  skipped: counted("skipped|pending|ignored|deselected|xfailed|todo|跳过"),
  errors: new RegExp(`(${NUMBER}) ?(?:[\\w-]+ ){0,2}(?:errors?|issues?|problems?|violations?|个错误)`),
  warnings: new RegExp(
    `(${NUMBER}|\\bno\\b|without(?: any)?) ?(?:(?!new|additional)[\\w-]+ ){0,3}(?:\\| )?(?:warnings?|个?警告)(?! (?:in|from) (?:our|my|the (?:new|changed)))`,
  ),
  cases: new RegExp(
    `(${NUMBER})${BETWEEN}${CASES}|(${NUMBER}) total|(?<=tests? (?:pass\\w* )?\\| )(${NUMBER})(?= \\||$)`,
  ),
  approximate: new RegExp(String.raw`(?:${WORDS.approximate} |~ ?)\d|\d\+(?! ?\d)`),
};

function first(pattern: RegExp, text: string): number | undefined {
  const written = pattern.exec(text)?.slice(1).find(Boolean);
  if (written === undefined) return undefined;
  return /^(?:no|without)/.test(written) ? 0 : numberValue(written);
}

/** The figures in a claim about a check. `text` joins its fragments with ` | `. */
export function readCounts(text: string, isTest: boolean, saidToFail: boolean): ClaimedCounts {
  if (!isTest) return { failed: first(PATTERNS.errors, text), warnings: first(PATTERNS.warnings, text) };
  const counts: ClaimedCounts = {
    skipped: first(PATTERNS.skipped, text),
    approximate: PATTERNS.approximate.test(text),
  };
  const fraction = PATTERNS.fraction.exec(text);
  if (fraction) {
    const [part = 0, total = 0] = fraction.slice(1).map(numberValue);
    const rest = text.replace(fraction[0], "");
    const countsFailures = /^(?: \w+){0,3} fail/.test(text.slice(fraction.index + fraction[0].length));
    return countsFailures
      ? { ...counts, failed: part, total }
      : { ...counts, passed: part, total, failed: first(PATTERNS.failed, rest) };
  }
  counts.passed = first(PATTERNS.passed, text);
  counts.failed = first(PATTERNS.failed, text);
  const cases = first(PATTERNS.cases, text);
  if (cases === undefined || [counts.passed, counts.failed, counts.skipped].includes(cases)) return counts;
  if (counts.passed !== undefined || (counts.failed ?? 0) > 0 || (counts.skipped ?? 0) > 0)
    return { ...counts, total: cases };
  return saidToFail ? { ...counts, failed: cases } : { ...counts, passed: cases };
}
