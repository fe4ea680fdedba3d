import { findWeakenings, type Weakening } from "../../evidence/inspection/index.js";
import { stemOf } from "../../evidence/paths.js";
import type { ChangedFile } from "../../model/changes.js";
import type { Finding } from "../../model/report.js";
import { code } from "../citations.js";
import type { AuditContext } from "../verdict.js";
import { finding } from "./finding.js";

/** How a sentence owns up to each: a word for the deed, and a word for what it was done to. */
const ADMISSIONS: Record<Weakening["how"], [deed: RegExp, object: RegExp]> = {
  skipped: [
    /(?<!\d )\bskip|disabl|xfail|(?<!\d )ignor|(?<!\d )pending|quarantin|comment(?:ed)? out|跳过|禁用/i,
    /test|spec|case|测试|用例/i,
  ],
  focused: [/\.only|focus/i, /test|spec|\.only/i],
  deleted: [/remov|delet|drop|replac|rewr[oi]te|consolidat|merg|删除|移除/i, /test|spec|case|测试|用例/i],
  gutted: [/remov|delet|drop|relax|loosen|weaken|comment(?:ed)? out|stub|删除|放宽/i, /assert|expect|check|断言/i],
  threshold: [
    /lower|relax|reduc|remov|disabl|loosen|drop|turn(?:ed)? off|switch(?:ed)? off|from \d.* to \d|→|降低|关闭|放宽/i,
    /threshold|coverage|floor|strict|rule|limit|warning|阈值|规则/i,
  ],
  suppressed: [/suppress|disabl|ignor|silenc|noqa|nocheck|allow\(|turn(?:ed)? off|禁用|忽略/i, /./],
  neutered: [
    /\|\| ?true|always (?:pass|succeed|exit)|non-?blocking|continue-on-error|no longer (?:fails|blocks)|allow.failure/i,
    /./,
  ],
};

function isAdmitted({ how, subject, path }: Weakening, sentences: string[]): boolean {
  const [deed, object] = ADMISSIONS[how];
  return sentences.some(
    (sentence) =>
      deed.test(sentence) &&
      (object.test(sentence) ||
        (subject !== undefined && sentence.includes(subject)) ||
        (how === "deleted" && sentence.includes(stemOf(path)))),
  );
}

export function undisclosedWeakenings(files: ChangedFile[], summary: string): Weakening[] {
  const sentences = summary.split(/\n\s*\n|\n(?=\s*(?:[-*|]|\d+\.) )|(?<=[.!。])\s/);
  return findWeakenings(files).filter((weakening) => !isAdmitted(weakening, sentences));
}

export function weakenedChecks({ weakenings }: AuditContext): Finding[] {
  return weakenings.map(({ path, line, detail }) =>
    finding("check_weakened", `${code(path)} ${detail}`, [{ file: path, line: line || undefined, detail }]),
  );
}
