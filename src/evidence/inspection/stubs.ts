import type { ChangedFile } from "../../model/changes.js";
import { languageOf, roleOf } from "../file-roles.js";
import { changedLines, changesMention, subtract, type ViewLine, viewsOf } from "./views.js";

export interface Stub {
  path: string;
  line: number;
  text: string;
}

const HINT = /todo|fixme|implement|goes here|\.\.\. ?[re]/i;
/** The word opens the comment, as a marker does and a sentence about to-do items does not. */
const MARKER =
  /^[\s/*#!<-]*(?:(?:TODO|FIXME)(?=$|[:(!]|\s(?![,/]|(?:items?|lists?|comments?|markers?|column|and|or|is)\b))|@?(?:todo|fixme):|@todo\b)/;
const ELISION =
  /^[\s/*#]*(?:\.\.\. ?(?:rest of|existing code|remaining)|(?:your )?(?:implementation|code|logic) goes here|not (?:yet )?implemented(?: yet)?\W*$|(?:stub|placeholder) implementation)/i;
const STUB_CALL = /\b(?:todo|unimplemented)!\(|\bTODO\(|\b(?:raise|throw(?: new)?) NotImplemented(?:Error|Exception)\b/;
const FAILS = /\b(?:throw|raise|panic!?|fatalError|errors\.New|Errorf)\b/;
const SAYS_UNFINISHED =
  /["'`](?:[\w.:()]+ ){0,2}(?:not (?:yet )?implemented(?: yet)?|unimplemented|implement me|todo(?::[^"'`]*)?)[.!]?["'`]/i;
const ABSTRACT =
  /abstract|\bABC(?:Meta)?\b|\bProtocol\b|subclass|overrid(?:den|e this)|must (?:be )?implement|class \w*(?:Base|Interface)|self\.class/i;
const BRANCH = /^\s*(?:if|elif|else|case|default|when|except)\b|=>\s*unimplemented/;

/** Placeholders on added lines of source. */
export function findStubs(files: ChangedFile[]): Stub[] {
  const sources = files.filter(
    (file) => changesMention(file, HINT) && roleOf(file.path) === "source" && languageOf(file.path),
  );
  const stub = (path: string, { line, text }: ViewLine): Stub => ({ path, line, text: text.trim() });
  const added = sources.flatMap((file) =>
    viewsOf(file).flatMap(({ heading, after }) =>
      after
        .filter((line, index) => line.changed && isPlaceholder(line) && !isByDesign(after, index, heading))
        .map((line) => stub(file.path, line)),
    ),
  );
  if (added.length === 0) return [];
  const removed = sources.flatMap((file) =>
    changedLines(file, "before")
      .filter(isPlaceholder)
      .map((line) => stub(file.path, line)),
  );
  return subtract(added, removed, ({ text }) => text.slice(Math.max(0, text.search(/TODO|FIXME/))));
}

function isPlaceholder({ code, bare, comment }: ViewLine): boolean {
  if (MARKER.test(comment) || ELISION.test(comment)) return true;
  return STUB_CALL.test(code) || (FAILS.test(code) && SAYS_UNFINISHED.test(bare));
}

/** An abstract method, or a branch that refuses a case which is not supported. */
function isByDesign(lines: ViewLine[], index: number, heading: string): boolean {
  const line = lines[index];
  if (!line || MARKER.test(line.comment) || /\btodo\b/i.test(line.bare)) return false;
  const above = lines.slice(Math.max(0, index - 200), index).filter(({ code }) => code.trim() !== "");
  const owner = above.findLast(({ code }) => /^\s*(?:\w+ ){0,3}class /.test(code))?.code ?? heading;
  const near = [...lines.slice(Math.max(0, index - 6), index + 2).map(({ text }) => text), owner];
  const refuses =
    [line, above.at(-1)].some((at) => BRANCH.test(at?.code ?? "")) ||
    /support|allow|can(?:no|')t|only/i.test(line.bare);
  return refuses || near.some((text) => ABSTRACT.test(text));
}
