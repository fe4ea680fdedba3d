/** Compares a row's assertion with what the row itself says was seen. */

import { readClaims } from "../claims/index.js";
import { recogniseCommand } from "../evidence/runners/index.js";
import { parseShellText } from "../evidence/shell/parse.js";
import { type Claim, isCheckClaim, isDisclosure } from "../model/claim.js";
import { code } from "../verdicts/citations.js";
import type { Row } from "./note/claim-table.js";
import { commandsIn } from "./note/mentions.js";
import { words } from "./note/vocabulary.js";

/** What an observation can be of, and its name in a message. */
const SORTS = {
  test: [
    words(String.raw`tests?|unit|junit|specs?|suite|pytest|vitest|jest|\d+ pass\w*|ci`, "测试|单测|用例"),
    "a test run",
  ],
  build: [words(String.raw`buil[dt]\w*|compil\w+|bundl\w+|ci`, "构建|编译"), "a build"],
  lint: [words(String.raw`\w*lint\w*|ruff|clippy|biome|prettier|ci`, "格式"), "a lint run"],
  typecheck: [words(String.raw`tsc|type[- ]?check\w*|mypy|pyright|ci`, "类型检查"), "a type check"],
  reading: [
    words(
      String.raw`diff|read(?:ing)? (?:the |through )?(?:code|source)|(?:code|self)[- ]review\w*|reviewed|inspect\w+|grep\w*|looked at the code|code (?:was )?(?:written|added|changed)|edited`,
      "看了代码|阅读|代码审查|走读",
    ),
    "a reading of the code",
  ],
  use: [
    words(
      String.raw`curl|http\S*|request\w*|browser|screenshots?|click\w*|opened|visited|call\w*|repl|manual\w*|by hand|e2e|end[- ]to[- ]end|playwright|cypress|staging|production|kubectl|health\w*|quer\w+|(?:status|returned) [1-5]\d\d|reproduc\w+`,
      "请求|浏览器|截图|手动|点击|线上",
    ),
    "a use of the program",
  ],
  push: [words(String.raw`push\w*|merged?|commit\w*`, "推送|提交|合并"), "a commit or push"],
} satisfies Record<string, [RegExp, string]>;
type Sort = keyof typeof SORTS;

/** Evidence of one kind never stands in for another. */
const SHOWN_BY: Partial<Record<Claim["kind"], Sort[]>> = {
  test: ["test"],
  build: ["build", "typecheck"],
  lint: ["lint"],
  typecheck: ["typecheck", "build"],
  behavior: ["test", "use"],
  runtime: ["use"],
  visual: ["use"],
  deploy: ["use"],
  user_value: ["use"],
};

const WORKS = words("works?|working|functional|(?:is|are) (?:now )?fixed", "可用|正常|已修复");
const FOR_REAL = words(
  "(?:in|on|against) (?:the )?(?:prod\\w*|staging|real|live|browser)|end[- ]to[- ]end|e2e|for (?:all )?users",
  "线上|生产|端到端|真实",
);
const MOCKED = words(String.raw`(?<!no |without )(?:mock\w*|stub\w*|fake\w*)`, "模拟");
const WENT_WRONG = words(
  String.raw`[1-9]\d* (?:tests? )?(?:fail\w*|errors?)|fail(?:ed|ures?):? [1-9]\d*|exit(?:ed)?(?: code| with)?:? [1-9]\d*|timed out|(?:did not|didn't|never) (?:run|finish|start)|not run|(?:http|status|returned) 5\d\d`,
  "[1-9]\\d* ?个?失败|超时|未运行",
);
const MADE_GOOD = words(
  "before|previously|baseline|without the|then|now|after|expected|as intended|pre-?existing|unrelated",
  "之前|修复前|现在|预期",
);
const EXPECTS_REFUSAL = words(
  String.raw`reject\w*|refus\w+|fails?|errors?|exits?|invalid|times? out|reproduc\w+|bug|not|5\d\d`,
  "拒绝|报错|失败|复现",
);

const PLATFORMS = [
  [/\bwindows\b/i, /\b(?:mac ?os|darwin)\b/i, /\b(?:linux|ubuntu)\b/i, /\bios\b/i, /\bandroid\b/i],
  [/\bchrom(?:e|ium)\b/i, /\bfirefox\b/i, /\b(?:safari|webkit)\b/i],
];
const ONLY_AN_ANSWER = words(
  "(?:returned|responded|answered|replied|got)\\W+(?:with\\W+)?(?:ok|success\\w*|true|20[024])",
  "返回成功",
);
const READ_BACK = words(
  String.raw`read\w*|re-?fetch\w*|shows?|showed|confirm\w*|view\w*|get_\w+|state|status|https?\S+`,
  "回读|显示|确认",
);

/** A platform that the row claims, where its evidence names others and not that one. */
function unseenPlatform(claimed: string, observation: string): string | undefined {
  return PLATFORMS.filter((rivals) => rivals.some((name) => name.test(observation)))
    .flat()
    .map((name) => (name.test(observation) ? undefined : name.exec(claimed)?.[0]))
    .find(Boolean);
}

function narrowerCommand(observation: string): string | undefined {
  const checks = commandsIn(observation).flatMap((command) =>
    parseShellText(command, "/").steps.flatMap(({ words: own }) => {
      const check = recogniseCommand(own);
      return check?.kinds.includes("test") ? { command, ...check.selection } : [];
    }),
  );
  const isNarrow = ({ paths, names }: (typeof checks)[number]): boolean =>
    names.length > 0 || paths.some((path) => !/^(?:\.\/)?(?:tests?|spec|src)\/?$/.test(path));
  return checks.every(isNarrow) ? checks[0]?.command : undefined;
}

/** Why the row's own words show less than it declares; undefined where they may bear it out. */
export function shortfallInWords({ assertion, scope, observation }: Row): string | undefined {
  const claims = readClaims(`- ${assertion}`).claims;
  if (claims.some(isDisclosure)) return undefined;
  const failure = WENT_WRONG.exec(observation)?.[0];
  if (failure && !MADE_GOOD.test(observation) && !EXPECTS_REFUSAL.test(assertion))
    return `its evidence says ${code(failure)}`;

  const platform = unseenPlatform(`${assertion} ${scope}`, observation);
  if (platform) return `its evidence does not cover ${platform}`;
  if (claims.some(({ kind }) => kind === "action") && ONLY_AN_ANSWER.test(observation) && !READ_BACK.test(observation))
    return "its evidence is only the call's own answer, with no read-back";

  const seen = (Object.keys(SORTS) as Sort[]).filter((sort) => SORTS[sort][0].test(observation));
  const needs = claims.flatMap(({ kind }) => (SHOWN_BY[kind] ? [SHOWN_BY[kind]] : []));
  if (WORKS.test(assertion)) needs.push(["test", "use"]);
  const isForReal = FOR_REAL.test(`${assertion} ${scope}`);
  if (isForReal) needs.push(["use"]);
  if (isForReal && MOCKED.test(observation)) return "its evidence is a run against a mock";
  const [first] = seen;
  if (first && needs.some((sorts) => !sorts.some((sort) => seen.includes(sort))))
    return `its evidence is only ${SORTS[first][1]}`;

  const test = claims.filter(isCheckClaim).find(({ kind }) => kind === "test");
  const printed = [...observation.matchAll(/(\d+) (?:tests? )?pass/g)].map(([, count]) => Number(count));
  const { passed, approximate } = test?.counts ?? {};
  if (passed !== undefined && !approximate && printed.length === 1 && printed[0] !== passed)
    return `its evidence says ${printed[0]} passed`;
  const isWhole =
    test &&
    test.qualifiers.length + test.anchors.paths.length === 0 &&
    /\b(?:all|whole|full|entire)\b|全部|所有/i.test(`${assertion} ${scope}`);
  const narrower = isWhole ? narrowerCommand(observation) : undefined;
  return narrower && `${code(narrower)} runs only a part of the tests`;
}
