import type { ChangeClaim, PathMention } from "../../../model/claim.js";
import type { Statement } from "../../statement.js";
import type { Fragment } from "../../text/sentences.js";
import { phrases } from "../../vocabulary/phrases.js";
import { type Deed, deedOf, leadOf } from "./deeds.js";

/** After one of these, a path is something that the change refers to. */
const REFERENCE = phrases(
  "like|unlike|follow(?:s|ing)|see|per|match(?:es|ing)?|mirror(?:s|ing)?|same|similar|consistent|based on|than|instead",
  "calls?|calling|uses?|using|used|imports?|importing|reads?|reading|loads?|loading|requires?|references?|referencing",
  "mentions?|links?|linking|pointers?|points?|pointing|covers?|covering|against|via|that|which|where|already|existing",
  "about|writes?|writing|outputs?|emits?|generates?|ignores?|ignoring|excludes?|copied|taken|defaults?|paths?",
  "reported|described|requested|outlined|specified|proposed|flagged|noted|(?<=^ the )(?:plan|design)(?= (?:in|from|at) )",
  "参考|参照|按照|调用|使用|类似|见|引用|依赖",
);
const FILE_OBJECT =
  /^ ?(?:(?:an?|the|new|old|unused|obsolete|legacy|stale|empty|files?|module|folder|directory|both|了|文件) ?)*ⓟ$/;
const ENDS_OBJECT = phrases(
  "^ (?:to [a-z]+(?! ⓟ)|with|so|accordingly|as|for|file|directory|folder|entirely|too|which|that|and)",
  "^ (?:covering|containing|in line|up to date)",
);
const TEST_FILE = /(?:^|[/._-])(?:tests?|specs?|docs?|examples?|bench\w*)[/._-]|Tests?\.|\.mdx?$/;

export const isTestPath = (path: string): boolean => /(?:^|[/._-])(?:tests?|specs?)[/._-]|Tests?\./.test(path);
export const isLonePath = (fragment: Fragment | undefined): boolean => /^[✓ ]*ⓟ$/.test(fragment?.text ?? "");

/** In "added `dist/` to `.gitignore`" and "removed the `docs/` paths" the first path is content. */
function isWholeObject(after: string): boolean {
  const ends = after === "" || /^\p{Script=Han}/u.test(after) || ENDS_OBJECT.has(after);
  return ends && !/^ to (?:the |its )?(?:[\w-]+ ){0,3}(?:list|ignore|paths|config|ⓢ|ⓟ)/.test(after);
}

/** Whether the words between a verb and a path say that the change is in that file. */
function isPlace(between: string, path: string, { effect }: Deed): boolean {
  if (!/\b(?:in|into|to|inside|within|under|at|across|from) (?:the |a |new |file |both )*ⓟ$|[在到] ?ⓟ$/.test(between))
    return false;
  const isValue = effect === "edit" && /\bto (?:the )?ⓟ$/.test(between);
  const isOrigin = effect !== "delete" && /\bfrom (?:the )?ⓟ$/.test(between);
  const hasPurpose = /\bto [a-z]+ .*\b(?:in|from|to|at) /.test(between.replace(/\bto (?:the|an?|\d\S*|ⓢ) /g, ""));
  // In "tests for `parse` in `parser.ts`" the path is where `parse` is.
  const placesTopic =
    /\b(?:tests?|coverage|docs?|documentation|examples?|benchmarks?|cases?) (?:for|of|around|on) .* in (?:the )?ⓟ$/.test(
      between,
    ) && !TEST_FILE.test(path);
  return !isValue && !isOrigin && !hasPurpose && !placesTopic && !REFERENCE.has(between);
}

function roleBesideVerb({ text, phrase }: Fragment, index: number, deed: Deed): PathMention["role"] {
  if (index < deed.index) {
    const before = text.slice(0, deed.index);
    return /^(?:the |in |在 ?)?ⓟ/.test(text) && !REFERENCE.has(before) && !/\b(?:with|for|by|as)\b/.test(before)
      ? "place"
      : undefined;
  }
  if (index < deed.end) return "subject";
  const between = text.slice(deed.end, index + 1);
  if (FILE_OBJECT.test(between))
    return (deed.effect === "move" && /^ (?:to|into|under|out|from) /.test(text.slice(index + 1))) ||
      isWholeObject(text.slice(index + 1))
      ? "subject"
      : undefined;
  return isPlace(between, phrase.anchorAt(index)?.text ?? "", deed) ? "place" : undefined;
}

interface Position {
  act: Fragment[];
  previous?: Fragment;
  /** The act's latest verb so far, and the role of the path just before. */
  deed?: Deed;
  carried?: PathMention["role"];
}

/** The role of a path that is a whole fragment: the head of a bullet, one of a list, or a parenthesis. */
function roleAlone(
  fragment: Fragment,
  { act, previous, deed, carried }: Position,
  statement: Statement,
): PathMention["role"] {
  if (previous?.text.endsWith("new file")) return "subject";
  if (fragment.joint === "list") return carried;
  if (!previous || /^(?:new )?files?$/.test(previous.text) || previous.text === deed?.text) {
    const isListed = statement.context.listsFiles || act.some((part) => deedOf(part, statement));
    return isListed && (statement.isEntry || act.length > 1) ? "subject" : undefined;
  }
  return fragment.inParentheses && deed && !REFERENCE.has(previous.text) ? "place" : undefined;
}

function roleOf(fragment: Fragment, index: number, position: Position, statement: Statement): PathMention["role"] {
  const deed = deedOf(fragment, statement);
  if (deed) return roleBesideVerb(fragment, index, deed);
  if (isLonePath(fragment)) return roleAlone(fragment, position, statement);
  return /^(?:ⓢ in )?ⓟ now \w+/.test(fragment.text) && index <= 5 ? "place" : undefined;
}

/** The paths of one act of change. Only those with a role are said to have changed. */
export function pathsOf(act: Fragment[], statement: Statement): PathMention[] {
  const mentions: PathMention[] = [];
  const position: Position = { act };
  for (const fragment of act) {
    for (const { text, line, index } of fragment.phrase.anchorsOf("path")) {
      position.carried = roleOf(fragment, index, position, statement);
      mentions.push({ path: text, line, role: position.carried });
    }
    if (!fragment.text.endsWith("ⓟ") && !fragment.inParentheses) position.carried = undefined;
    position.deed = deedOf(fragment, statement) ?? position.deed;
    position.previous = fragment;
  }
  return mentions;
}

const OPERATIONS: [ChangeClaim["operation"], RegExp][] = [
  [
    "delete",
    /^(?:delet|remov)e[ds]? (?:\| )?(?:the |old |unused |obsolete |legacy |files? )*ⓟ(?! (?:from|in|import|reference|entr|path))/,
  ],
  ["delete", /^ⓟ (?:\| |was |has been |directory |file )?(?:deleted|removed)$|^删除了? ?ⓟ$/],
  ["move", /^(?:mov|renam)e[ds]? (?:\| )?ⓟ (?:to|\|) ⓟ/],
  ["create", /\bnew file\b|^create[ds]? (?:\| )?ⓟ|^ⓟ \| (?:new|created)(?: \||$)|^新建了? ?ⓟ/],
];

export function operationOf(act: Fragment[], statement: Statement, paths: PathMention[]): ChangeClaim["operation"] {
  if (!paths.some(({ role }) => role === "subject")) return "edit";
  const joined = act.map((fragment) => fragment.text).join(" | ");
  const text = joined.slice(leadOf(joined));
  const isBare = text.startsWith("ⓟ") && !act.some((fragment) => deedOf(fragment, statement));
  const inherited = isBare ? statement.context.operation : undefined;
  return OPERATIONS.find(([, pattern]) => pattern.test(text))?.[0] ?? inherited ?? "edit";
}
