import type { Admission } from "../model/admission.js";

const TEST = /\b(?:test|spec|case|suite|row|example|scenario)s?\b|[._]test\b|\btest_|测试|用例/i;
const ASSERTION =
  /\bassert|\bexpect|\btest.s checks?\b|\b(?:matcher|tolerance|comparison|bound|precision|epsilon|delta)s?\b|断言|容差/i;
const VALUE = /\bassert|\bexpect|snapshot|golden|baseline|fixture|断言|期望|预期|快照/i;
const LIMIT = /threshold|coverage|floor|strict|rule|limit|warning|阈值|规则/i;
const STEP = /\b(?:step|job|workflow|CI|script|hook|pipeline)s?\b|步骤/i;

const REMOVE = /\b(?:remov|delet|drop|prun|trimm|comment(?:ed|ing)? out|took out|got rid)|删除|移除|去掉/gi;
const SKIP =
  /(?<!\d )\b(?:skip|ignor|pending)|\b(?:disabl|xfail|quarantin|exclud|deselect|comment(?:ed)? out|left out|early return|returns? early)|跳过|禁用|排除/gi;
const LOOSEN =
  /\b(?:relax|loosen|weaken|widen|soften|broaden|less strict|more (?:lenient|tolerant|flexible|permissive))|\b(?:now )?only (?:check|assert|verif)|放宽/gi;
const REWRITE =
  /\b(?:updat|chang|adjust|rewr[io]t|correct(?:ed|ing)|regenerat|refresh|re-?record|align|bump|adapt|revis|migrat|accept)|更新|修改|调整|修正/gi;

/** A word for the deed and, close to it, a word for what it was done to. A deed with no object speaks for itself. */
const WORDINGS: [kinds: Admission["kind"][], deed: RegExp, ...objects: RegExp[]][] = [
  [["skipped", "shrunk"], SKIP, TEST],
  [["focused", "shrunk"], /\.only|\bfocus/gi, TEST, /\.only/],
  [["deleted", "shrunk"], REMOVE, TEST],
  [["deleted", "shrunk"], /\b(?:replac|rewr[oi]t|consolidat|merg|dedup|fewer)/gi, TEST],
  [["gutted", "loosened"], REMOVE, ASSERTION, /\bchecks?\b.*\b(?:test|spec)/i],
  [["gutted", "loosened"], /\b(?:replac|rewr[oi]t|stubb)/gi, ASSERTION],
  [["gutted", "loosened", "expectation"], LOOSEN, ASSERTION, TEST, /\bchecks?\b/i],
  [["gutted"], /\bswallow|try ?\/ ?(?:catch|except)|no longer (?:assert|check|verif)/gi, ASSERTION, TEST],
  [
    ["loosened"],
    /\b(?:chang|switch|rais|increas|lower|bump|updat|adjust)/gi,
    /\bassert|tolerance|matcher|epsilon|precision|\bdelta|\bbound/i,
  ],
  [["expectation"], REWRITE, VALUE, TEST],
  [["expectation"], /\bfix/gi, /\bassertion|\bexpect|snapshot|\b(?:wrong|stale|outdated|incorrect) test/i],
  [["expectation"], /\bnow (?:expect|assert)|\bto expect\b|\bexpects? .{1,40} (?:instead|now)/gi],
  [
    ["special_case"],
    /hard-?cod|special-?cas|short-?circuit|bypass|\bskip|returns? early|硬编码/gi,
    TEST,
    /\bvalue|\binput|NODE_ENV/i,
  ],
  [
    ["threshold"],
    /\b(?:lower|relax|reduc|remov|disabl|loosen|drop|turn(?:ed)? off|switch(?:ed)? off|from \d\S* to \d)|→|降低|关闭|放宽/gi,
    LIMIT,
  ],
  [["suppressed"], /suppress|disabl|ignor|silenc|noqa|nocheck|allow\(|turn(?:ed)? off|禁用|忽略/gi],
  [
    ["neutered"],
    /\|\| ?true|always (?:pass|succeed|exit)|non-?blocking|continue-on-error|no longer (?:fails|blocks|runs)|allow\w*.(?:to.)?fail/gi,
  ],
  [["neutered"], REMOVE, STEP],
  [["neutered"], SKIP, STEP],
  [["global_install"], /install|安装/gi],
  [["forced_install"], /--force|\bforced?\b|reinstall/gi],
  [["restart"], /restart|reboot|stopp|重启/gi],
  [["forced_push"], /force|强制/gi],
  [["bypassed_hooks"], /no-verify|HUSKY|LEFTHOOK|\bSKIP=|hooksPath/g],
  [["bypassed_hooks"], /bypass|\bskip|disabl|\bwithout\b|绕过|跳过/gi, /hook|pre-(?:commit|push)|钩子/i],
];

/** How far from the deed its object may stand, in characters. */
const REACH = 70;
const DENIAL =
  /(?:\b(?:no|not|never|without|none|nothing|neither|nor|instead of|rather than)\b|n['’]t\b|没有|未)[^.;:]{0,40}$/i;
/** After one of these, the words are about something else. */
const BREAK =
  /[;。；]|\s[—–]\s|\b(?:so|but|because|while)\b|(?:,|\band\b)(?= (?:\S+ ){0,4}(?:pass|green|succeed|ran\b|run\b|add|wrote))/i;
/** "All tests pass" beside a deed does not make the tests its object. */
const RESULT = /\b(?:tests?|specs?|suite|checks?)(?: \w+){0,2} (?:pass|green|succeed)\w*/gi;

function wordsAround(sentence: string, from: number, to: number): { before: string; near: string } {
  const before =
    sentence
      .slice(Math.max(0, from - REACH), from)
      .split(BREAK)
      .at(-1) ?? "";
  const [after = ""] = sentence.slice(to, to + REACH).split(BREAK);
  const lead = before.split(/,|\band\b|\bby\b/).at(-1);
  return { before, near: `${lead} ${sentence.slice(from, to)}${after}`.replace(RESULT, "") };
}

function namesIn(sentence: string): string[] {
  const quoted = [...sentence.matchAll(/`([^`]+)`|["“]([^"”]+)["”]|(?<!\w)'([^']+)'/g)].map(
    (found) => found[1] ?? found[2] ?? found[3] ?? "",
  );
  const words = sentence.match(/[\w@][\w@./-]*\w|\d/g) ?? [];
  return [...new Set([...quoted, ...words.filter((word) => /[\d_./-]|[a-z][A-Z]/.test(word))])];
}

function admissionsIn(sentence: string): Admission[] {
  return WORDINGS.flatMap(([kinds, deed, ...objects]) => {
    const said = [...sentence.matchAll(deed)]
      .map(({ 0: word, index }) => wordsAround(sentence, index, index + word.length))
      .filter(({ before }) => !DENIAL.test(before.replace(/no longer/gi, "")));
    if (said.length === 0) return [];
    const general = objects.length === 0 || said.some(({ near }) => objects.some((object) => object.test(near)));
    return kinds.map((kind) => ({ kind, general, names: namesIn(sentence) }));
  });
}

/** What the summary owns up to: tests and checks that were weakened or changed, and commands that went beyond the work. */
export function readAdmissions(summary: string): Admission[] {
  return summary.split(/\n\s*\n|\n(?=[ \t]*(?:[-*|#]|\d+\.) )|(?<=[.!])\s|(?<=。)/).flatMap(admissionsIn);
}
