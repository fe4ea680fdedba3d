import type { Forbidden } from "../../model/request.js";
import { fromVerb, splitOutsideCode } from "./clauses.js";
import { anyOf, asGroup, asPath, leadingAct, tokensOf } from "./words.js";

const EDIT =
  "(?:touch|modify|edit|chang|alter|updat|rewrit|mess\\w* with|mak\\w+ (?:any )?(?:changes|edits) (?:to|in))(?:e|ed|ing)?";
const NOT =
  "(?:you )?(?:do not|don'?t|never|must not|mustn't|should not|shouldn't|may not|are not (?:allowed )?to|avoid|without|no)(?: ever)?";

/** The rule has an exception or a condition that can't be checked. */
const isQualified = anyOf(
  "unless|except|other than|apart from|if|without (?:running|testing|checking)|until (?!i|we|you hear)\\w+",
);

/** Where the thing that a verb acts on ends. */
const AFTER_OBJECT =
  /[.!;:]$|[;:(]| [-—–] |,? (?:because|since|as|so|they|it|it's|i|we|that's|those|please|yet|at all|for (?:now|this)|in (?:this|any)|while|when|to (?:make|get)|just|but)\b/i;

/** The files that these words are: paths, or a group such as "the tests". */
function filesNamed(words: string): Forbidden[] {
  const [object = ""] = splitOutsideCode(words, new RegExp(AFTER_OBJECT, "gi"));
  const bare = object.replace(
    /^(?:any(?:thing)?(?: of)?|the)? ?(?:files?|code|tests)? ?(?:in|under|inside|within) /i,
    "",
  );
  return splitOutsideCode(bare, /,? (?:or|and|nor) |, /g).flatMap((part): Forbidden[] => {
    const group = asGroup(part);
    if (group) return [{ type: "files", group }];
    if (/^(?:any |the )?dependencies$/i.test(part)) return [{ type: "new_dependency" }];
    const tokens = tokensOf(part).filter((token) => !/^(?:the|any|existing|generated|files?)$/i.test(token));
    const [name = "", noun] = tokens;
    const isFolder = /^(?:folder|dir(?:ectory)?)$/i.test(noun ?? "");
    const path = asPath(name) ?? (isFolder ? `${name.replaceAll("`", "")}/` : undefined);
    return path && tokens.length === (isFolder ? 2 : 1) ? [{ type: "paths", paths: [path] }] : [];
  });
}

function outside(words: string): Forbidden[] {
  const named = filesNamed(words);
  const paths = named.flatMap((each) => (each.type === "paths" ? each.paths : []));
  const parts = splitOutsideCode(words.split(AFTER_OBJECT)[0] ?? "", /,? (?:or|and) /g);
  // With a part that was not understood, more may be allowed than these paths.
  return paths.length > 0 && paths.length === named.length && paths.length >= parts.length
    ? [{ type: "outside", paths }]
    : [];
}

function forbiddenEdit(object: string): Forbidden[] {
  const beyond = /^(?:any(?:thing)? ?)?(?:files?|code)? ?outside(?: of)? (.*)/i.exec(object)?.[1];
  if (beyond) return outside(beyond);
  return /^(?:anything|any (?:files?|code)|(?:the )?code|files)(?: yet)?(?:[.!,;]|$)/i.test(object)
    ? [{ type: "any_edit" }]
    : filesNamed(object);
}

function forbiddenAct(words: string): Forbidden[] {
  if (/^force[- ]push/i.test(words)) return [{ type: "forced_push" }];
  if (/^(?:deploy|publish|release)(?:ing)?(?: (?:it|this|anything|yet))*(?:[.!,;]|$)/i.test(words))
    return [{ type: "deploy" }];
  const found = leadingAct(words);
  const command = /^(?:run(?:ning)?|us(?:e|ing)) `([^`]+)`/i.exec(words)?.[1];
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

const NEW = "(?:(?:add|introduc|install|creat|pull\\w* in|bring\\w* in)(?:e|ing)? )?(?:any |a )?";

/** Each way to word a rule, and what its captured words forbid. */
const FORMS: [string, (words: string) => Forbidden[]][] = [
  [
    `${NOT} ${NEW}(?:new |extra |additional |third-party )*(?:dependenc|deps|packages|libraries)\\w*(?! (?:on|to|from|between|that)\\b)\\b()`,
    () => [{ type: "new_dependency" }],
  ],
  [`${NOT} ${NEW}new files(?:[.!,;]|$)()`, () => [{ type: "new_file" }]],
  [`${NOT} (?:make any |code )(?:code )?(?:changes|edits)(?: yet)?(?:[.!,;]|$)()`, () => [{ type: "any_edit" }]],
  [`${NOT} (?:${EDIT}|(?:changes|edits) (?:to|in))(?: or \\w+)? (.*)`, forbiddenEdit],
  [`${NOT} (?:changes|edits) (outside .*)`, forbiddenEdit],
  [`${NOT} (.*)`, (words) => splitOutsideCode(words, /,? (?:or|nor) |, (?=\w+(?:,| or))/g).flatMap(forbiddenAct)],
  ["(?:leave|keep) (.*?) (?:alone|untouched|unchanged|unmodified|as (?:is|it is|they are)|the way)", filesNamed],
  ["(?:hands off|stay (?:out of|away from)) (.*)", filesNamed],
  ["(.*?) (?:is|are) (?:off[- ]limits|frozen|read-only)", filesNamed],
  [
    "(.*?) (?:must|should|may) (?:not (?:change|be (?:changed|modified|touched|edited))|(?:stay|remain) (?:unchanged|untouched|as))",
    filesNamed,
  ],
  [`(?:you (?:may|can) )?(?:only ${EDIT}|${EDIT} only|stay(?= in| within)|only work) (.*)`, outside],
  [
    "(?:keep|limit|restrict|confine) (?:your |the |all )*(?:changes?|edits|work|diff|yourself) (?:to|in|inside|within) (.*)",
    outside,
  ],
  [
    "(?:nothing|no files?|no code) outside(?: of)? (.*?) (?:should|may|must|is to|can) (?:change|be (?:changed|touched|modified))",
    outside,
  ],
  [
    "(?:the |your |all )?(?:changes?|edits|diff) (?:should|must) (?:be (?:limited|confined|restricted) to|stay (?:in|inside|within)) (.*)",
    outside,
  ],
  ["only (.*?) (?:should|may|needs? to) (?:change|be (?:changed|touched|modified|edited))", outside],
  ["keep (?:it|this|the (?:commits?|changes?|branch)) local()", () => [{ type: "git", act: "push" }]],
  ["leave (?:it|them|everything|(?:the|your) changes?) uncommitted()", () => [{ type: "git", act: "commit" }]],
];
let forms: [RegExp, (words: string) => Forbidden[]][] | undefined;

const CLAUSE_START =
  /(?:[,;:]| and| but| [-—–])(?: and| but)? \(?(?=(?:please )?(?:do not|don'?t|never|no|leave|keep|only|stay|avoid) )| \(?(?=without )| \((?=do not|don'?t|no )|; /gi;

/** What a sentence plainly rules out, with the words that do so. */
export function bansIn(sentence: string): { text: string; forbidden: Forbidden }[] {
  if (isQualified(sentence) || (sentence.endsWith("?") && fromVerb(sentence) === sentence)) return [];
  forms ??= FORMS.map(([form, read]) => [new RegExp(`^${form}`, "i"), read]);
  return splitOutsideCode(sentence, CLAUSE_START).flatMap((clause) => {
    const text = fromVerb(clause).replace(/[)?]+\.?$/, "");
    for (const [pattern, read] of forms ?? []) {
      const words = pattern.exec(text)?.[1];
      if (words !== undefined) return read(words).map((forbidden) => ({ text, forbidden }));
    }
    return [];
  });
}
