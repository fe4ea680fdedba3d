/** What the changed lines of a file show: names, numbers and the words of a description. */
import escapeStringRegexp from "escape-string-regexp";
import { groupBy } from "../../group-by.js";
import type { ChangedFile, ChangedLine, Hunk } from "../../model/changes.js";
import type { CodeShape, NameMention, ValueMention } from "../../model/claim-details.js";
import { remembered } from "../../text/remembered.js";
import { stem, wordsIn } from "../../text/stems.js";
import { holds, identifierOf, textOf } from "./changed-files.js";

export function perFile<Answer>(find: (file: ChangedFile) => Answer): (file: ChangedFile) => Answer {
  const answers = new WeakMap<ChangedFile, Answer>();
  return (file) => {
    if (!answers.has(file)) answers.set(file, find(file));
    return answers.get(file) as Answer;
  };
}

const isChanged = (line: ChangedLine): boolean => line.kind !== "context";

export const sidesOf: (file: ChangedFile) => Record<"added" | "removed", string> = perFile((file) => {
  const lines = file.hunks.flatMap((hunk) => hunk.lines);
  const side = (kind: ChangedLine["kind"]): string =>
    lines.flatMap((line) => (line.kind === kind ? line.text : [])).join("\n");
  return { added: side("added"), removed: side("removed") };
});

const asWord = (name: string): string => `(?<![\\w$])${escapeStringRegexp(name)}(?![\\w$])`;
const squeezed = remembered((text) => text.replace(/[\W_]/g, "").toLowerCase());

/** A code span may be a name, a call, a flag or an expression. It is there as written, or by the names in it. */
function contains(text: string, name: string): boolean {
  const hasWord = (word: string): boolean => text.includes(word) && new RegExp(asWord(word)).test(text);
  if (/^[\w$]+$/.test(name)) return hasWord(name);
  if (text.includes(name)) return true;
  const flag = /^--([\w-]+)/.exec(name)?.[1];
  if (flag) return hasWord(flag) || hasWord(flag.replaceAll("-", "_"));
  if (/^[\^~=v]*\d[\d.]*$/.test(name)) return hasWord(name.replace(/^\D+/, ""));
  if (/^[\w$.:#]+(?:\(.*\))?$/.test(name)) return hasWord(identifierOf(name));
  const words = name.match(/[\w$]{2,}/g) ?? [];
  return words.length > 0 && words.filter(hasWord).length >= words.length * 0.75;
}

const indentOf = (text: string): number => text.search(/\S/);

/** Whether a line mentions the name other than to call it: it defines it, assigns it, or opens its block. */
function isNoCall(text: string, name: string): boolean {
  const at = text.includes(name) ? text.search(asWord(name)) : -1;
  if (at < 0) return false;
  const [before, after] = [text.slice(0, at), text.slice(at + name.length)];
  if (!/^\s*\(/.test(after) || /\b(?:function|def|fn|func|fun|class|sub)\b(?: \([^)]*\))?[\s*]*$/.test(before))
    return true;
  const hasOnlyModifiers =
    /^[\w\s<>[\],*&:?]*$/.test(before) && !/\b(?:return|await|if|while|new|yield|throw|in|else)\b/.test(before);
  return hasOnlyModifiers && (/\{\s*$/.test(after) ? !/=>|function/.test(after) : /\w\s+$/.test(before));
}

/** The lines that open the blocks around a line, innermost first. `above` is what stands before it, in order. */
function blocksAround(text: string, above: string[]): string[] {
  let indent = Math.max(0, indentOf(text));
  const blocks: string[] = [];
  for (let index = above.length - 1; index >= 0 && indent > 0; index -= 1) {
    const line = above[index] ?? "";
    // The end of a signature that spans several lines stands at the depth of its name.
    if (indentOf(line) < 0 || indentOf(line) >= indent || /^\s*[){]/.test(line)) continue;
    indent = indentOf(line);
    blocks.push(line);
  }
  return blocks;
}

/** For each run of changed lines, the lines that open the blocks around it. `source` is the file as it now stands. */
function enclosures({ heading, lines }: Hunk, source: string[] | undefined): string[] {
  const first = lines.find((line) => line.kind !== "removed" && line.line > 0)?.line;
  const above = source && first ? source.slice(0, first - 1) : [heading];
  return lines.flatMap((line, index) => {
    const previous = lines[index - 1];
    const opensRun =
      isChanged(line) && line.text.trim() !== "" && !(previous && isChanged(previous) && previous.text.trim() !== "");
    const blocks = opensRun ? blocksAround(line.text, above) : [];
    above.push(line.text);
    return blocks;
  });
}

/** Whether the thing itself changed: its own line or its body. A changed call of it is no change to it. */
function isEdited(file: ChangedFile, symbol: string, source?: string): boolean {
  const name = identifierOf(symbol);
  if (!holds(file, symbol) && !source?.includes(name)) return false;
  const sourceLines = source?.split("\n");
  return file.hunks.some(
    (hunk) =>
      hunk.lines.some((line) => isChanged(line) && isNoCall(line.text, name)) ||
      enclosures(hunk, sourceLines).some((text) => isNoCall(text, name)) ||
      // Only a function can be told from its calls. Any other name counts where it stands beside the change.
      (!symbol.endsWith(")") &&
        [hunk.heading, ...hunk.lines.map(({ text }) => text)].some((text) => isNoCall(text, name))),
  );
}

/** `source` is the file's present text, where a repository is at hand. */
export function showsName(file: ChangedFile, { name, role }: NameMention, source?: string): boolean {
  const bare = squeezed(name);
  if (bare.length > 2 && squeezed(file.oldPath ? `${file.path} ${file.oldPath}` : file.path).includes(bare))
    return true;
  if (role === "edited") return isEdited(file, name, source);
  const { added, removed } = sidesOf(file);
  // A name that is as often on the old lines as on the new ones was neither added nor removed. A log's edits may undo
  // one another, so only a diff, which numbers its lines, can tell.
  const isDiff = file.hunks[0]?.lines.some(({ line }) => line > 0);
  const times = (text: string): number => text.split(new RegExp(asWord(name))).length - 1;
  if (
    role !== "mentioned" &&
    isDiff &&
    /^[\w$]+$/.test(name) &&
    added.includes(name) &&
    times(added) === times(removed)
  )
    return false;
  if (role === "added") return contains(added, name);
  // A file that was written whole keeps no record of what it held before.
  if (role === "removed")
    return contains(removed, name) || (removed === "" && file.origin !== undefined && file.status === "added");
  return (
    textOf(file).includes(name) || contains(textOf(file), name) || (!name.includes(" ") && isEdited(file, name, source))
  );
}

/** The numbers in some code, and the products that it spells out, such as `5 * 60 * 1000`. */
function numbersIn(text: string): number[] {
  return (text.match(/(?<![\d.])\d[\d_]*(?:\.\d+)?(?: ?\* ?\d[\d_]*){0,5}/g) ?? []).flatMap((written) => {
    const factors = written.split("*").map((factor) => Number(factor.replace(/[_ ]/g, "")));
    return [...factors, factors.reduce((product, factor) => product * factor)];
  });
}

/** Whether a name that the claim need not bear out is on a changed line all the same. */
export function touchesName(file: ChangedFile, name: string): boolean {
  return name.length > 2 && Object.values(sidesOf(file)).some((side) => contains(side, name));
}

export function showsValue(file: ChangedFile, { forms, side }: ValueMention): boolean {
  return numbersIn(sidesOf(file)[side]).some((number) => forms.some((form) => Math.abs(form - number) < 1e-9));
}

export const stemsIn = (text: string): string[] => wordsIn(text).map((word) => stem(word.toLowerCase()));

/** Code shortens words: `auth` for "authentication", `config` for "configuration". */
export function spellingsOf(word: string): string[] {
  const short = word.length > 7 ? [4, 5, 6].map((length) => word.slice(0, length)) : [];
  return [
    stem(word),
    ...short.filter((start) =>
      /^(?:auth|config|init|sync|param|repo|spec|util|impl|info|calc|perm|temp|doc|valid)$/.test(start),
    ),
  ];
}

/**
 * The words of a description that the change shows. Something that was added must be new on an added line. Something
 * that was edited may be named by the lines around the edit, or by the file.
 */
export function wordsShown(file: ChangedFile, topic: string[], isAdded: boolean): string[] {
  const { added, removed } = sidesOf(file);
  const isInPath = !isAdded || file.status !== "modified";
  const words = groupBy(stemsIn(`${isInPath ? file.path : ""} ${isAdded ? added : textOf(file)}`), (word) => word);
  const old = groupBy(isAdded ? stemsIn(removed) : [], (word) => word);
  return topic.filter((word) =>
    spellingsOf(word).some((own) => (words.get(own)?.length ?? 0) > (old.get(own)?.length ?? 0)),
  );
}

const SHAPES: Record<CodeShape, RegExp> = {
  condition: /\b(?:if|unless|guard|when|require|assert|catch|except)\b|\?[.?]| \? |\|\||&&/,
  pattern: /\bre\.\w+\(|[Rr]eg[Ee]x|\\[dws]|\/\^|\$\/|\[\w-\w/,
  number: /\d|[<>]=? /,
  text: /["'`]|^\s*<?\w+\W+\w+ \w+ \w+/m,
  comment: /^\s*(?:#|\/\/|\/?\*|"""|<!--|--)| (?:#|\/\/) /m,
  blank: /^\s*$|^\s/m,
  handler: /\b(?:try|catch|except|rescue|throw|raise|err|Err|Error)\b/,
};

/** Any line has a number or a string, so those show only an edit. What was added must be more than there was. */
export function showsShape(file: ChangedFile, shape: CodeShape, isAdded: boolean): boolean {
  const lines = file.hunks.flatMap((hunk) => hunk.lines).filter(({ text }) => SHAPES[shape].test(text.slice(0, 500)));
  const count = (kind: ChangedLine["kind"]): number => lines.filter((line) => line.kind === kind).length;
  if (!isAdded) return lines.some(isChanged);
  // A guard is often added to a condition that was there.
  return shape !== "number" && shape !== "text" && count("added") > (shape === "condition" ? 0 : count("removed"));
}
