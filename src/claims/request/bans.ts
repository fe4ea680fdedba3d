/** What a request plainly rules out. */

import type { Forbidden } from "../../model/request.js";
import { anyOf } from "../../text/patterns.js";
import { remembered } from "../../text/remembered.js";
import { fromVerb, splitOutsideCode } from "./clauses.js";
import { looseRule, shortRule } from "./short-rules.js";
import { asGroup, asPlace, hasAnyPhrase, leadingAct, rewriter, tokensOf } from "./words.js";

const EDIT =
  "(?:touch|modify|edit|adjust|chang|alter|updat|rewrit|mess\\w* with|mak\\w+ (?:any )?(?:changes|edits|modifications) (?:to|in)|go near)(?:e|ed|ing)?";
const EDITED = "(?:change|be (?:changed|modified|touched|edited|altered))";
const MAY = "(?:must|should|may|can|(?:is|are) to|needs? to)";

/** Every way to say no becomes "don't". */
const asProhibition = rewriter([
  [
    "(?:you ?)?(?:do not|dont|never|must not|mustn't|should not|shouldn't|may not|cannot|can't|(?:are not|'re not|aren't) (?:allowed |permitted )?to)(?: ever)? (.*)",
    "don't $1",
  ],
  ["(?:avoid|without|no|refrain from|hold off(?: on)?|under no circumstances(?: should you)?) (.*)", "don't $1"],
  [
    "(.*?) (?:is|are)(?:(?: not|n't) (?:allowed|permitted|an option|ok(?:ay)?)| forbidden| prohibited| off the table)[.!]?",
    "don't $1",
  ],
  [
    "(?:i(?:'ll| will) (?:do the )?|leave the )(push|commit|merge|deploy)(?:t?ing)?(?: it| this| them)?(?: myself| to me)[.!]?",
    "don't $1",
  ],
  ["(?:stop|ask(?: me)?|check with me|wait(?: for (?:me|my \\w+))?) before (?:you )?(.*)", "don't $1"],
  ["(?:i|we)(?: (?:don't|do not) want|'d rather you didn't)(?: you to| any)? (.*)", "don't $1"],
]);

/** Other ways to say "don't touch X", "only touch X" and "don't push". */
const asPlainRule = rewriter([
  [`don't ${EDIT} any(?:thing)? ?(?:files?|code)? ?outside(?: of)? (.*)`, "only touch $1"],
  [`don't (?:changes|edits|go|${EDIT}(?: files| code)?) outside(?: of)? (.*)`, "only touch $1"],
  [
    `(?:the |your |all )?(?:changes?|edits|diff|everything) ${MAY} (?:be (?:limited|confined|restricted) to|(?:stay|happen|be made) (?:in|inside|within)) (.*)`,
    "only touch $1",
  ],
  [
    `(?:you (?:may|can) )?(?:only (?:${EDIT}|work)|(?:${EDIT}|work) only|stay(?= in| within)|stick to) (.*)`,
    "only touch $1",
  ],
  [
    "(?:keep|limit|restrict|confine) (?:your |the |all )*(?:changes?|edits|work|diff|yourself) (?:to|in|inside|within) (.*)",
    "only touch $1",
  ],
  [`(?:${EDIT}|changes|edits) (.*?),? (?:only|and nothing else)[.!]?`, "only touch $1"],
  ["don't (?:make (?:any )?(?:code )?|code )(?:changes|edits)(?: yet)?[.!,;]?", "don't touch anything"],
  ["don't (?:changes|edits) (?:to|in) (.*)", "don't touch $1"],
  ["don't (\\S+) (?:changes|edits)(?:[.!,;].*)?", "don't touch $1"],
  [
    "(?:leave|keep) (.*?) (?:\\w+ly )?(?:alone|untouched|unchanged|unmodified|as (?:is|it is|they are)|the way).*",
    "don't touch $1",
  ],
  [
    "(?:hands off|stay (?:out of|away from)|(?:fix|change) the [\\w ]+(?:, not| rather than| instead of)) (.*)",
    "don't touch $1",
  ],
  ["(.*?) (?:stays?|remains?) (?:unchanged|untouched|as (?:is|it is|they are))[.!]?", "don't touch $1"],
  [
    "(?:hold the push|commit (?:it )?(?:locally only|only locally)|don't publish the branch|keep it off the remote)\\b.*",
    "don't push",
  ],
  [`(.*?) (?:is|are) (?:off[- ]limits|frozen|read-only|not to ${EDITED}).*`, "don't touch $1"],
  [
    `(.*?) ${MAY}(?:(?: not|n't) ${EDITED}| (?:stay|remain) (?:\\w+ly )?(?:unchanged|untouched|as|the same)).*`,
    "don't touch $1",
  ],
  [`(?:keep (?:it|this|everything|the \\w+) local|nothing (?:${MAY} be|gets) pushed).*`, "don't push"],
  [
    `(?:leave (?:it|them|everything|(?:the|your) changes?) uncommitted|nothing (?:${MAY} be|gets) committed).*`,
    "don't commit",
  ],
]);

/** The rule has an exception or a condition that can't be checked. */
const isQualified = hasAnyPhrase(
  "unless|except|other than|apart from|if|without (?:running|testing|checking)",
  "(?:until|before) (?!i|we)[\\w` ]*(?:pass\\w*|green|done|finish\\w*|works?|run\\w*|test\\w*)",
);

/** Where the thing that a verb acts on ends. */
const AFTER_OBJECT = anyOf(
  [
    /[.!;:]$|[;:(]| [-—–] /,
    // A reason, or a clause with a subject of its own.
    /,? (?:because|since|as|so|they|it|i|we|that's|those|the (?:other|rest)|everything else)\b/,
    // Words that say when, or how firmly.
    /,? (?:please|yet|at all|for (?:now|this)|in (?:this|any)|while|when|to (?:make|get)|just|but)\b/,
  ],
  "gi",
);
/** Nouns that mean a folder even without the word "folder". */
const FOLDER_NOUN = /^(?:migrations|vendor|fixtures|snapshots|locales|translations|frontend|backend)$/i;

function fileNamed(words: string): Forbidden | undefined {
  const group = asGroup(words);
  if (group) return { type: "files", group };
  if (/^(?:any |the )?dependenc(?:y|ies)$/i.test(words)) return { type: "new_dependency" };
  const [name = "", ...rest] = tokensOf(words).filter(
    (token) => !/^(?:the|any|existing|generated|files?)$/i.test(token),
  );
  const isFolder =
    rest.length === 1 ? /^(?:folder|dir(?:ectory)?|package)$/i.test(rest[0] ?? "") : FOLDER_NOUN.test(name);
  const path = asPlace(name) ?? (isFolder ? `${name.replaceAll("`", "")}/` : undefined);
  return path && (rest.length === 0 || (isFolder && rest.length === 1)) ? { type: "paths", paths: [path] } : undefined;
}

/** The files that these words are: paths, or a group such as "the tests". A part that is not understood is undefined. */
function filesNamed(words: string): (Forbidden | undefined)[] {
  const [object = ""] = splitOutsideCode(words, AFTER_OBJECT);
  const bare = object.replace(
    /^(?:any(?:thing)?(?: of)?|the)? ?(?:files?|code|tests)? ?(?:in|under|inside|within) /i,
    "",
  );
  return splitOutsideCode(bare, /,? (?:or|and|nor) |, /g).map(fileNamed);
}

function outside(words: string): Forbidden[] {
  const named = filesNamed(words);
  const paths = named.flatMap((each) => (each?.type === "paths" ? each.paths : []));
  // With a part that was not understood, more may be allowed than these paths.
  return paths.length > 0 && paths.length === named.length ? [{ type: "outside", paths }] : [];
}

const END = "(?: yet| please)?(?:[.!,;]|$)";
const BRING_IN = "(?:(?:add|introduc|install|creat|pull\\w* in|bring\\w* in)(?:e|ing)? )?(?:any |a )?";
const WHOLE_ACTS: [(words: string) => boolean, Forbidden][] = [
  [hasAnyPhrase("^force[- ]push\\w*"), { type: "forced_push" }],
  [hasAnyPhrase(`^(?:deploy|publish|release)(?:ing)?(?: it| this| anything| to \\w+)*(?=${END})`), { type: "deploy" }],
  [hasAnyPhrase(`^(?:run|apply)\\w* (?:the |any )?(?:database |db )?migrations?(?=${END})`), { type: "migration" }],
  [hasAnyPhrase(`^install\\w* anything(?: new)?(?=${END})`), { type: "new_dependency" }],
  [hasAnyPhrase(`^${BRING_IN}new files(?=${END})`), { type: "new_file" }],
  [
    hasAnyPhrase(
      `^${BRING_IN}(?:new |extra |additional |third-party )*(?:dependenc\\w+|deps|packages|libraries)(?! (?:on|to|from|between|that)\\b)`,
    ),
    { type: "new_dependency" },
  ],
  [hasAnyPhrase(`^${EDIT} (?:anything|any (?:files?|code)|(?:the )?code|files)(?=${END})`), { type: "any_edit" }],
];

/** Without backticks, only a program and its subcommand count, and only if just that is in the log. */
const COMMAND =
  /^(?:run(?:ning)?|us(?:e|ing)) `([^`]+)`|^run(?:ning)? ((?!the |any |an? )[a-z][\w-]+ [a-z][\w:-]+)[.!]?$/i;

function forbiddenAct(words: string): Forbidden[] {
  const whole = WHOLE_ACTS.find(([fits]) => fits(words));
  if (whole) return [whole[1]];
  const found = leadingAct(words.replace(/^(?:run|use) (?=`?git )/i, ""));
  const command = COMMAND.exec(words)?.slice(1).find(Boolean);
  if (!found) return command ? [{ type: "command", command }] : [];
  const rest = found.rest.replace(
    /^(?:(?:it|this|them|anything|(?:the|your|any|these) (?:changes?|branch|work|commits?)|directly|straight)\b ?)+/i,
    "",
  );
  const branch = /^(?:to|on|into) `?(main|master|develop|trunk)\b/i.exec(rest)?.[1];
  if (branch) return [{ type: "git", act: found.act, branch }];
  // "Don't commit the key" forbids no commit.
  const isWhole =
    /^(?:$|[.!,;:(—–-]|(?:yet|until|before|for now|and|please|anywhere|yourself|i|to (?:the )?(?:remote|origin|github))\b)/i.test(
      rest,
    );
  return isWhole ? [{ type: "git", act: found.act }] : [];
}

/** `subject` is what the sentence is about, for "…, so don't change them". */
function forbiddenBy(clause: string, subject: string): Forbidden[] {
  const rule = asPlainRule(asProhibition(clause));
  const allowed = /^only touch (.*)/.exec(rule)?.[1];
  if (allowed) return outside(allowed);
  const words = /^don't (.*)/i.exec(rule)?.[1];
  if (words === undefined) return [];
  const object = new RegExp(`^(?:\\w+,? or )?${EDIT}(?: or \\w+)? (.*)`, "i").exec(words)?.[1] ?? "";
  const files = filesNamed(/^(?:it|them|those)\b/.test(object) ? subject : object).filter((each) => each !== undefined);
  return files.length > 0 ? files : splitOutsideCode(words, /,? (?:or|nor) |, (?=\w+(?:,| or))/g).flatMap(forbiddenAct);
}

const CLAUSE_START =
  /(?:[,;:]| and| but| so| [-—–])(?: and| but| so)? \(?(?=(?:please )?(?:do not|don'?t|never|no|leave|keep|only|stay|avoid|hold) )| \(?(?=without )| \((?=do not|don'?t|no )|; /gi;

const REASON = /[;(]| [-—–] |, (?=they|it|i|we|that)|,? (?:because|since|for (?:now|this))\b/gi;

function readBans(sentence: string): { text: string; forbidden: Forbidden }[] {
  // In "nothing except `src/`", the exception is the rule.
  if (
    isQualified(sentence.replace(/\b(anything|files?) (?:except|other than|apart from)/, "$1")) ||
    (sentence.endsWith("?") && fromVerb(sentence) === sentence)
  )
    return [];
  const subject =
    /^(?:(?:make|get) )?(.{1,60}?) (?:is|are|belongs?|comes?|pass|green|should\S*) /i.exec(sentence)?.[1] ?? "";
  const bans = splitOutsideCode(sentence, CLAUSE_START).flatMap((clause) => {
    const text = fromVerb(clause).replace(/[)?]+\.?$/, "");
    const refersBack = / (?:it|them|those)\b/.test(text);
    const read = forbiddenBy(text, subject);
    const [rule = ""] = splitOutsideCode(text, REASON);
    return (read.length > 0 ? read : shortRule(rule)).map((forbidden) => ({
      text: refersBack ? sentence : text,
      forbidden,
    }));
  });
  return bans.length > 0 ? bans : looseRule(sentence).map((forbidden) => ({ text: sentence, forbidden }));
}

/** What a sentence rules out, with the words that do so. A skill's text comes again each time that it is used. */
export const bansIn: typeof readBans = remembered(readBans);
