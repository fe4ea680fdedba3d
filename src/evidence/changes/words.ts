/** What the changed lines of a file show of a description. */
import { groupBy } from "../../group-by.js";
import type { ChangedFile, ChangedLine } from "../../model/changes.js";
import type { ChangeDetails, CodeShape } from "../../model/claim-details.js";
import { longWordsIn, stem } from "../../text/stems.js";
import { isChanged, isFromDiff, linesOf, sidesOf, textOf } from "./files.js";

export const stemsIn = (text: string): string[] => longWordsIn(text).map((word) => stem(word.toLowerCase()));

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

/** A note that something is still to be done does not show that it was. */
const withoutNotes = (text: string): string => text.replace(/(?:\/\/|\/?\*|#|--) ?(?:TODO|FIXME|XXX)\b.*/g, "");

/** The text that may show an effect, and the text that must have less of it. */
function textsFor(file: ChangedFile, effect: ChangeDetails["effect"]): [more: string, less: string] {
  const { added, removed } = sidesOf(file);
  if (effect === "add") return [`${file.status === "modified" ? "" : file.path} ${withoutNotes(added)}`, removed];
  // A file that was written whole keeps no record of what it held before.
  return effect === "delete" && removed !== ""
    ? [`${file.path} ${removed}`, isFromDiff(file) ? added : ""]
    : [`${file.path} ${textOf(file)}`, ""];
}

/**
 * The words of a description that the change shows. Something that was added must be new on an added line, and something
 * that was removed must have left with a removed one. An edit may be named by the lines around it, or by the file.
 */
export function wordsShown(file: ChangedFile, topic: string[], effect: ChangeDetails["effect"]): string[] {
  const [more, less] = textsFor(file, effect).map((text) => groupBy(stemsIn(text), (word) => word));
  return topic.filter((word) =>
    spellingsOf(word).some((own) => (more?.get(own)?.length ?? 0) > (less?.get(own)?.length ?? 0)),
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
  const lines = linesOf(file).filter(({ text }) => SHAPES[shape].test(text.slice(0, 500)));
  const count = (kind: ChangedLine["kind"]): number => lines.filter((line) => line.kind === kind).length;
  if (!isAdded) return lines.some(isChanged);
  // A guard is often added to a condition that was there.
  return shape !== "number" && shape !== "text" && count("added") > (shape === "condition" ? 0 : count("removed"));
}
