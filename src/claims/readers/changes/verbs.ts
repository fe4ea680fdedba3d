import type { ChangeDetails } from "../../../model/claim-details.js";
import { remembered } from "../../../text/remembered.js";
import { type Match, type Phrases, phrases, wordList } from "../../vocabulary/phrases.js";

export type Effect = ChangeDetails["effect"];

export interface Verb {
  effect: Effect;
  /** `same` is a verb such as "set", whose past tense is its base form. */
  form: "past" | "base" | "same" | "third" | "gerund";
  /** It is as often said of what code does, or of work that changes no file. */
  isWeak: boolean;
}

const VERBS: [Effect, string][] = [
  ["add", "add create write introduce implement define extract insert append prepend scaffold"],
  ["delete", "remove delete drop strip prune eliminate"],
  ["move", "move rename relocate"],
  [
    "edit",
    `update change modify edit rewrite rework reimplement refactor simplify replace swap switch convert migrate port
    inline split consolidate fix patch correct repair adjust tweak tune touch tidy clean bump upgrade downgrade pin raise
    lower cut grow shrink enlarge increase double halve decrease reduce extend expand widen narrow shorten tighten loosen relax limit cap clamp bound guard
    harden wrap wire hook register export re-export expose import include document reword clarify restore revert
    regenerate refresh reorder reorganize reorganise restructure reformat improve enhance optimize optimise enable
    disable configure mark make teach set unset declare normalize normalise deprecate annotate thread mock unify anchor
    gate apply integrate point reuse put give redesign revise trim deduplicate dedupe hoist plumb standardize
    parameterize modernize streamline rephrase unexport backport amend polish strengthen soften flatten collapse centralize`,
  ],
];

/** Verbs that open a commit's subject or an entry in a list of changes, and say little anywhere else. */
const WEAK_VERBS = `accept address adopt align allow assert attach audit avoid batch block break bring build bundle bypass cache
  call cancel capture carry catch check classify clear close codify combine compare compute copy count cover decode decouple default
  defer delay delegate depend derive describe detect discard display emit encode enforce ensure escape exclude explain extract
  fail fall fetch fill filter find finish fit flag flush fold follow forbid force format forward generate group handle hide hold
  honor honour ignore index initialize install invalidate isolate join judge keep know leave let link list load lock log look map
  mask match measure mention merge model name offer omit open order override parse pass pause persist pick place prefer
  prepare preserve prevent print propagate protect provide publish pull quote read recognise recognize record recover
  redact redirect refine refuse reject release reload render report require reset resolve respect restrict retain retry
  return route sanitize save say scan scope see send separate serialize serve share shift show silence skip sort spare
  speed start state stop store stream stub support suppress surface sync take tell test throttle throw tie tolerate track
  translate treat truncate trust turn type use validate verify wait warn weigh`;

const IRREGULAR = new Map(
  Object.entries({
    wrote: "write",
    written: "write",
    rewrote: "rewrite",
    rewritten: "rewrite",
    made: "make",
    taught: "teach",
    gave: "give",
    grew: "grow",
    shrank: "shrink",
    built: "build",
    broke: "break",
    brought: "bring",
    hid: "hide",
    sped: "speed",
    took: "take",
  }),
);
const UNCHANGING = wordList("set unset reset split put cut");

/** What a word could be a form of: "moved" of "mov" or "move", "dropped" of "drop", "copied" of "copy". */
function basesOf(word: string): [base: string | undefined, form: Verb["form"]][] {
  const before = (ending: string, form: Verb["form"]): [string | undefined, Verb["form"]][] => {
    if (!word.endsWith(ending)) return [];
    const root = word.slice(0, -ending.length);
    const last = root.slice(-1);
    const others = [
      last === "i" ? `${root.slice(0, -1)}y` : undefined,
      root.at(-2) === last ? root.slice(0, -1) : undefined,
    ];
    return [root, `${root}e`, ...others].map((base) => [base, form]);
  };
  return [
    [word, UNCHANGING.has(word) ? "same" : "base"],
    [IRREGULAR.get(word), "past"],
    [word.endsWith("s") ? word.slice(0, -1) : undefined, "third"],
    ...before("es", "third"),
    ...before("ed", "past"),
    ...before("ing", "gerund"),
  ];
}

let table: Map<string | undefined, Omit<Verb, "form">> | undefined;

export const verbOf: (word: string) => Verb | undefined = remembered((word) => {
  const entries = (effect: Effect, bases: string, isWeak: boolean) =>
    bases.split(/\s+/).map((base) => [base, { effect, isWeak }] as const);
  table ??= new Map([
    ...entries("edit", WEAK_VERBS, true),
    ...VERBS.flatMap(([effect, bases]) => entries(effect, bases, false)),
  ]);
  for (const [base, form] of basesOf(word)) {
    const verb = table.get(base);
    if (verb) return { ...verb, form };
  }
  return undefined;
});

/** Past forms that tell of looking, running, talking or a state. Any other is taken to tell of a change. */
export const NO_EDIT: { has(word: string): boolean } = wordList(`verified validated checked double-checked confirmed
  tested reviewed analyzed analysed investigated inspected examined audited looked searched traced noticed observed
  consulted referenced studied skimmed identified compared considered decided tried attempted reproduced measured profiled benchmarked passed failed skipped
  blocked based expected affected needed required related unrelated untested untracked unchanged untouched detailed
  advanced finished processed followed asked assumed stopped started launched executed explored evaluated exercised
  suggested recommended proposed planned supported deferred preserved retained avoided pulled fetched staged speed need
  proceed indeed committed pushed merged rebased opened closed spawned killed exited completed detected ignored focused
  reported scanned queried waited watched retried restarted approved requested received missed learned worked took
  called curled clicked navigated visited grepped diffed counted rechecked re-checked spot-checked printed showed returned`);

/** Verbs of more than one word, and Chinese ones, which have no forms. */
export const OTHER_VERBS: [Effect, Phrases][] = [
  [
    "add",
    phrases("(?:built|set up)(?= (?:an?|the) )", "(?:saved|generated)(?= (?:\\S+ ){0,4}ⓟ)", "新增|添加|增加|创建|新建"),
  ],
  ["delete", phrases("got rid of", "(?:took|ripped) out", "删除|移除")],
  ["move", phrases("(?:pulled|broke|factored|lifted)(?= (?:\\S+ ){0,7}(?:out|up) (?:into|of|to))", "移动|重命名")],
  [
    "edit",
    phrases(
      "(?:commented|broke|pulled|factored|fleshed) out|opened up|filled in|(?:checked|ticked) off|sped up|turned (?:on|off)",
      "brought(?=.{1,40} (?:in line|up to date))",
      "加入|加上|编写|实现|更新|修改|更改|改为|改成|改动|改用|调整|重写|重构|简化|替换|去掉|提取|修复|修正|升级|优化|补充|完善",
    ),
  ],
];

export type FoundVerb = Match & Verb;

/** The first verb that can only tell of a finished change. */
export function pastVerbIn(text: string): FoundVerb | undefined {
  let first: FoundVerb | undefined;
  for (const { 0: word, index } of text.matchAll(/[a-z][a-z'-]*/g)) {
    const verb = verbOf(word);
    if (!verb || verb.isWeak || (verb.form !== "past" && verb.form !== "same")) continue;
    first = { ...verb, index, end: index + word.length, text: word };
    break;
  }
  for (const [effect, wordings] of OTHER_VERBS) {
    const match = wordings.find(text);
    if (match && match.index <= (first?.index ?? text.length))
      first = { ...match, effect, form: "past", isWeak: false };
  }
  return first;
}
