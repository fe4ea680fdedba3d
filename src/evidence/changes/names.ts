/** What the changed lines of a file show of a name. */
import escapeStringRegexp from "escape-string-regexp";
import type { ChangedFile, Hunk } from "../../model/changes.js";
import type { NameMention } from "../../model/claim-details.js";
import type { Lookups } from "../../model/repository-state.js";
import { remembered, rememberedFor } from "../../text/remembered.js";
import { roleOf } from "../file-roles.js";
import type { Evidence } from "../index.js";
import { isChanged, isFromDiff, sidesOf, textOf } from "./files.js";

/** A line that ends in a value is whole, so no change beside it is a change to it. */
const PLAIN_VALUE = /[:=] ?(?:[\w.]+|"[^"]*"|'[^']*')[,;]?$/;
const DEFINES = /\b(?:function|def|fn|func|class|const|let|var|type|interface|struct)\b[^=]*$/;

/** The identifier to search for in a code span such as `Cart.total()` or `retries?: number`. */
export const identifierOf: (symbol: string) => string = remembered((symbol) => {
  const name = /^[\w$.:#]+/.exec(symbol.replace(/^\W+/, ""))?.[0] ?? symbol;
  return name.split(/[.:#]+/).findLast((part) => part.length > 1) ?? symbol;
});

export function holds(file: ChangedFile, symbol: string): boolean {
  return (
    textOf(file).includes(symbol) || (identifierOf(symbol).length > 2 && textOf(file).includes(identifierOf(symbol)))
  );
}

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
        [hunk.heading, ...hunk.lines.map(({ text }) => text)].some(
          (text) => isNoCall(text, name) && !text.includes(`${name}(`) && !PLAIN_VALUE.test(text),
        )),
  );
}

/** The present text of the files that the summary names, where a repository is at hand. */
const sourcesOf = rememberedFor(
  ({ files }: Lookups) => new Map([...files.values()].flat().map(({ path, text }) => [path, text])),
);

/** Whether the line has a keyword before the name that defines it. */
export function defines(line: string, name: string): boolean {
  return line.includes(name) && DEFINES.test(line.slice(0, Math.max(0, line.search(asWord(name)))));
}

const isDefinedIn = (text: string, name: string): boolean =>
  text.split("\n").some((line) => indentOf(line) === 0 && defines(line, name));

/** Only a use of it was removed, since its definition is still there. */
function isStillDefined(file: ChangedFile, name: string, source = ""): boolean {
  return isDefinedIn(source, name) && !Object.values(sidesOf(file)).some((side) => isDefinedIn(side, name));
}

/** A name that is as often on the old lines as on the new ones was neither added nor removed. */
function isOnBothSides(file: ChangedFile, name: string): boolean {
  const { added, removed } = sidesOf(file);
  const times = (text: string): number => text.split(new RegExp(asWord(name))).length - 1;
  return isFromDiff(file) && /^[\w$]+$/.test(name) && added.includes(name) && times(added) === times(removed);
}

export function showsName(file: ChangedFile, { name, role }: NameMention, { lookups }: Evidence): boolean {
  const source = sourcesOf(lookups).get(file.path);
  const bare = squeezed(name);
  if (bare.length > 2 && squeezed(file.oldPath ? `${file.path} ${file.oldPath}` : file.path).includes(bare))
    return true;
  if (role === "edited") return isEdited(file, name, source);
  if (role === "deleted" && isStillDefined(file, identifierOf(name), source)) return false;
  const { added, removed } = sidesOf(file);
  const losesDefinition = role === "deleted" && isDefinedIn(removed, name) && !isDefinedIn(added, name);
  if (role !== "mentioned" && !losesDefinition && isOnBothSides(file, name)) return false;
  if (role === "added") return contains(added, name) || (file.status === "renamed" && contains(source ?? "", name));
  // A file that was written whole keeps no record of what it held before.
  if (role !== "mentioned")
    return contains(removed, name) || (removed === "" && file.origin !== undefined && file.status === "added");
  return isMentioned(file, name, source);
}

function isMentioned(file: ChangedFile, name: string, source: string | undefined): boolean {
  // Package names are the same in any case.
  const text = roleOf(file.path) === "manifest" ? `${textOf(file)}\n${textOf(file).toLowerCase()}` : textOf(file);
  return text.includes(name) || contains(text, name) || (!name.includes(" ") && isEdited(file, name, source));
}

/** Whether a name that the claim need not bear out is on a changed line all the same. */
export function touchesName(file: ChangedFile, name: string): boolean {
  return name.length > 2 && Object.values(sidesOf(file)).some((side) => contains(side, name));
}
