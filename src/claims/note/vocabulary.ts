import type { Part } from "../../model/handoff-findings.js";

/** `background` is history, goals and usage: it gives no part, and what stands under it claims nothing. */
export type Topic = Part | "background";

const r = String.raw;

/** English matches whole words, and Chinese anywhere. */
export function words(english: string, chinese?: string, flags = "i"): RegExp {
  const joined = (source: string): string => source.replace(/\n\s*/g, "");
  return new RegExp(`\\b(?:${joined(english)})(?!\\w)${chinese ? `|${joined(chinese)}` : ""}`, flags);
}

const label = (english: string, chinese?: string): RegExp => words(english, chinese, "g");
const NOT = "(?:not|never|[a-z]+n'?t)(?: yet| been| fully| be)*";

/** Each takes its words out of a label in turn, so that "not done" is gone before "done" is looked for. */
export const LABELS: [topics: Topic[], pattern: RegExp][] = [
  [
    ["background"],
    label(
      `(?:didn't|did not) work|dead ends?|failed (?:approaches|attempts)|tried|definition of done|done when|acceptance criteria
      |(?:success|exit) criteria|expected (?:results?|output)|goals?|objectives?|background|root cause|lessons(?: learned)?|history`,
      "背景|目标|根因|验收标准|完成标准|尝试过|试过",
    ),
  ],
  [
    ["incomplete", "risks"],
    label(
      `(?:known|open) (?:issues?|bugs?|problems?|defects?|gaps?)|limitations?`,
      "已知(?:问题|缺陷|限制)|遗留问题|局限",
    ),
  ],
  [["incomplete", "unknowns"], label(`${NOT} (?:run|tested)|untested|loose ends`, "[未没]有?(?:运行|测试|测|跑)")],
  [
    ["unknowns"],
    label(
      `unknowns?|(?:open |unanswered |outstanding |remaining |unresolved )?questions?|uncertaint(?:y|ies)|assumptions?|assumed|doubts?
      |un(?:certain|clear|sure|verified|confirmed|proven|decided|explained)|myster(?:y|ies)|hypothes[ie]s|blind spots?|puzzl\\w+
      |${NOT} (?:know|known|sure|certain|clear|verif\\w+|confirm\\w*|check\\w*|understand|understood|tell|explain|figure out|work out|prove\\w*)
      |(?:needs?|to be|to|for|pending) (?:investigat|confirm|clarif|decid|determin)\\w*|decisions? (?:needed|pending)|(?:open|pending) decisions?`,
      "未知|不确定|不清楚|不知道|不明|疑问|疑点|存疑|假设|开放问题|未决|[待未没]有?(?:确认|验证|核实|澄清|讨论|查|定)|需要?确认|没(?:搞|弄|想)(?:懂|清楚?|明白)",
    ),
  ],
  [
    ["next_check"],
    label(
      `next(?: \\w+)? (?:steps?|checks?|actions?|moves?|tasks?|things?)|next(?: up)?|(?:to do|do|check|run|try|look at) (?:this )?(?:next|first)
      |first (?:steps?|things?|checks?|actions?|tasks?|moves?)|(?:start|begin) (?:here|with)|(?:where|how) to (?:start|begin|go)
      |(?:how )?to (?:verify|check|test|validate|confirm|proceed)|pick(?:s|ing)?(?: this| it)? up|tak(?:e|es|ing)(?: this)? over|resum\\w+|continu\\w+
      |action items?|recommend\\w*|suggest\\w*|way forward|going forward|from here|what now|tomorrow|your (?:turn|move)|over to you|sanity check`,
      "下一?步|接下来|接手|后续(?:步骤|计划|建议|行动|检查|验证)|建议|先做|第一步|如何(?:验证|继续)|怎么(?:验证|继续)|从哪",
    ),
  ],
  [
    ["incomplete"],
    label(
      `in ?complete|un(?:finished|done|resolved|implemented)|${NOT} (?:done|do|finish\\w*|complete\\w*|start\\w*|implement\\w*|deliver\\w*|includ\\w+|cover\\w*|work\\w*|get to|got to)
      |(?:partially|partly|half|to be) (?:done|complete\\w*|finished)|remain\\w*|left(?:overs?)?|outstanding|pending|to ?dos?|wip|in (?:progress|flight)|ongoing|underway
      |(?:still )?open|still (?:needs?\\w*|failing)|blocke(?:d|rs?)|blocking|deferred|postponed|parked|skipped|backlog|follow ?ups?|future work|out of scope|missing|gaps?|broken|doing`,
      "[未没待]有?(?:完成|做完?|实现|开始|解决|处理|开发)|待办|遗留|剩余|剩下|进行中|阻塞|还差|还没|尚未|后续(?:工作|事项)?",
    ),
  ],
  [
    ["risks"],
    label(
      `risks?|risky|caveats?|gotchas?|pitfalls?|hazards?|dangers?|concerns?|worr\\w+|warnings?|cautions?|careful|beware|watch(?: ?outs?)?|look out|heads ?up
      |(?:could|might|may|can|will) (?:go wrong|break|bite)|sharp edges?|rough edges?|foot ?guns?|traps?|land ?mines?|dragons|fragile|trade ?offs?|side effects?
      |blast radius|keep (?:in mind|an eye on)|be aware|red flags?`,
      "风险|注意|隐患|坑|警告|小心|当心|副作用|影响面",
    ),
  ],
  [
    ["evidence"],
    label(
      `evidence|proofs?|artifacts?|artefacts?|logs?|receipts?|attachments?|references?|links?|pointers?|screenshots?|reports?|outputs?|results?
      |verification|validation|how (?:i|we|it was|this was) (?:know|tested|checked|verified)|testing|tests? run|(?:checks|commands) run|where to (?:look|find)|paper trail|sources`,
      "证据|日志|产物|附件|凭证|依据|佐证|截图|报告|参考|验证|自测|测试(?:结果|记录|输出|情况)",
    ),
  ],
  [
    ["completed"],
    label(
      `complete[d]?|done|finished|accomplish\\w+|achieve\\w+|deliver(?:ed|ables?)|shipped|landed|merged|implemented|fixed|built|resolved|changes?|changed|modified|progress
      |did|works|working|status|state|summary|tl;? ?dr|so far|where (?:things|we|it) (?:stands?|are|is)|happened|verified|wins|actions taken|in place|recap`,
      "完成|做完|做了|已(?:做|实现|交付|解决|修复)|进展|进度|现状|状态|成果|改动|变更|总结|摘要|搞定",
    ),
  ],
];

/** Words that a label may hold beside those above, and still be a label and no subject of its own. */
export const FILLERS: RegExp = label(
  `what(?:'s)?|which|that|is|are|was|were|has|have|been|be|i(?:'m|'ve|'d)?|we(?:'re|'ve)?|you|my|our|your|it|this|the|an?|and|or|of|to|for|in|on|if|about|with|as|up
  |work|things?|stuff|items?|tasks?|steps?|points?|areas?|parts?|list|paths?|files?|notes?|tests?|checks?|safe|still|yet|already|today|now|current|key|main|known|other
  |possible|potential|biggest|important|immediate|relevant|supporting|full|raw|mitigations?|session|shift|person|owner|when|could|should|would|need`,
  "[的了和与及项点]|已经?|当前|目前|工作|事项|内容|部分|路径|文件|位置|相关|主要|潜在|已知|检查|安全|问题|情况|任务|什么|提示|计划|[后还仍尚]",
);

/** A sentence that gives a part with no label, and the labels other than none under which it counts. */
export const CUES: Record<Exclude<Part, "evidence">, { pattern: RegExp; under: Topic[] }> = {
  completed: {
    pattern: words(
      r`(?:i|we)(?:'ve| have)?(?: also| just)? (?:(?!need)\w+ed|wrote|made|built|got|did(?! not))|(?:is|are) (?:now )?(?:done|finished|fixed|implemented|in place)|(?<=^\W*)(?:added|fixed|implemented|finished|wrote)|(?<=\[)x(?=\])`,
      "已经?(?:完成|实现|修复|写完|做完)|[做写改]完了",
    ),
    under: [],
  },
  incomplete: {
    pattern: words(
      `(?:did|have|has)(?:n't| not) (?:yet )?(?:get to|got to|been|start|finish|do|done|written|implement|touch)\\w*|not (?:yet|done|finished|implemented|started)
      |still (?:needs?|to do|missing|fails?|failing|open|have to|has to)|left to do|remains? to be|ran out of time|half[- ](?:done|finished)|unfinished|nothing (?:is )?(?:left|outstanding)`,
      r`还没|尚未|未完成|没做|还差|\[ \]`,
    ),
    under: ["next_check", "completed"],
  },
  unknowns: {
    pattern: words(
      `(?:don't|do not|didn't|doesn't) (?:know|understand)|not (?:sure|clear|certain|known)|no idea|un(?:sure|clear|known)|(?:nobody|no one) knows|open questions?
      |(?:can't|couldn't|could not|cannot|never) (?:tell|say|confirm|(?:work|figure|find|found|worked|figured) out)|(?:i|we)(?:'m| am)? assum\\w+`,
      "不确定|不清楚|不知道|待确认|原因不明",
    ),
    under: ["risks", "incomplete", "completed", "next_check"],
  },
  risks: {
    pattern: words(
      `(?:the|a|one|main|biggest|no|only) (?:\\w+ )?(?:risks?|danger|catch|worry|concern)|risky|careful|beware|watch out|heads[- ]up|(?:could|might|may|will) (?:break|corrupt|lose|bite)`,
      "风险|小心|注意|可能(?:会|导致)",
    ),
    under: ["unknowns", "incomplete", "completed", "next_check"],
  },
  next_check: {
    pattern: words(
      `next(?: step| thing| check)?(?:,| is| would be)|(?:start|begin) (?:by|with)|first(?: thing|,? run|,? check)|before (?:you|doing|touching|anything)|to (?:verify|confirm|check)(?: it| this)?,? run
      |(?:i'd|i would|you should|please) (?:start|run|check|try|look)|safe_next_check`,
      "下一步|接下来|先(?:跑|运行|执行|检查|确认)|建议先",
    ),
    under: ["incomplete", "evidence", "completed", "unknowns", "risks"],
  },
};
