/** An edit's text, from whatever the record holds: two versions, a new file or the lines of a diff. */
import { diffArrays } from "diff";
import { detached } from "../../text/shorten.js";

export interface EditText {
  added: string;
  removed: string;
  context: string;
  layout?: string;
}

/** Past this many differing lines a replacement counts as a rewrite, which keeps the comparison quick. */
const MAX_DIFFERING_LINES = 300;
/** In characters. It keeps an edit with many hunks in a huge block linear. */
const FARTHEST_OPENER = 50_000;
const SPACE = 32;
const TAB = 9;

export function newFileText(content: string): EditText {
  return { added: content.endsWith("\n") ? content.slice(0, -1) : content, removed: "", context: "" };
}

/**
 * From lines that start with `+`, `-`, a space or `@@`. What encloses a hunk comes first in it: the lines that
 * `enclosing` holds for it, else its heading.
 */
export function hunkText(lines: Iterable<string>, enclosing: string[][] = []): EditText {
  const parts = { "+": [] as string[], "-": [] as string[], " ": [] as string[] };
  const layout: string[] = [];
  let hunks = 0;
  for (const line of lines) {
    const mark = line.charAt(0);
    if (mark === "+" || mark === "-" || mark === " ") {
      parts[mark].push(line.slice(1));
      layout.push(mark);
    } else if (line.startsWith("@@")) {
      const heading = line.replace(/^@@(?: -[\d,]+ \+[\d,]+ @@)? ?/, "").trimEnd();
      const above = enclosing[hunks++] ?? (heading ? [heading] : []);
      parts[" "].push(...above);
      layout.push(`@${" ".repeat(above.length)}`);
    }
  }
  const [added, removed, context] = [joined(parts["+"]), joined(parts["-"]), joined(parts[" "])];
  return { added, removed, context, layout: layout.join("") };
}

function joined(lines: string[]): string {
  return lines.length === 1 ? detached(lines.join("")) : lines.join("\n");
}

export function unifiedDiffText(diff: string, original?: string): EditText {
  const lines = diff.split(/\r?\n/);
  const hunks = lines.slice(
    Math.max(
      0,
      lines.findIndex((line) => line.startsWith("@@")),
    ),
  );
  const changedLines = hunks.flatMap((line, index) => {
    const start = original === undefined ? undefined : /^@@ -(\d+)/.exec(line)?.[1];
    return start ? [{ start: Number(start), lead: leadingContext(hunks, index + 1) }] : [];
  });
  return hunkText(hunks, enclosingLines(original ?? "", changedLines));
}

/** How many unchanged lines open the hunk that starts at `from`. */
export function leadingContext(lines: string[], from = 0): number {
  let index = from;
  while (lines[index]?.startsWith(" ")) index += 1;
  return index - from;
}

export function replacementText(pairs: [before: string, after: string][]): EditText {
  return hunkText(
    pairs.flatMap(([before, after]) => {
      const old = before === "" ? [] : before.split(/\r?\n/);
      const fresh = after === "" ? [] : after.split(/\r?\n/);
      const parts = diffArrays(old, fresh, { maxEditLength: MAX_DIFFERING_LINES }) ?? [
        { value: old, removed: true, added: false },
        { value: fresh, removed: false, added: true },
      ];
      const lines = parts.flatMap((part) =>
        part.value.map((line) => (part.added ? "+" : part.removed ? "-" : " ") + line),
      );
      return ["@@", ...lines];
    }),
  );
}

/** `) {`, a brace on its own line and a directive or comment at the margin open no block of their own. */
const OPENS_NOTHING = /^(?:[)\]{#]|\}.*[{(]\s*$)/;

/**
 * For each hunk, the lines above it that open the blocks around its first change, told by indentation.
 * `lead` counts the unchanged lines that the hunk starts with.
 */
export function enclosingLines(file: string, hunks: { start: number; lead: number }[]): string[][] {
  let offset = 0;
  let line = 1;
  const advanceTo = (wanted: number): number => {
    for (let next = file.indexOf("\n", offset); line < wanted && next >= 0; next = file.indexOf("\n", offset)) {
      offset = next + 1;
      line += 1;
    }
    return offset;
  };
  return hunks.map(({ start, lead }) => {
    const top = advanceTo(start);
    return openersAbove(file, advanceTo(start + lead), top);
  });
}

function indentAt(file: string, start: number): number {
  let index = start;
  while (file.charCodeAt(index) === SPACE || file.charCodeAt(index) === TAB) index += 1;
  return index - start;
}

function openersAbove(file: string, offset: number, top: number): string[] {
  const openers: string[] = [];
  const floor = Math.max(0, offset - FARTHEST_OPENER);
  let depth = indentAt(file, offset);
  // A line put in before a blank one or a closing brace lies within the block above.
  if ("}\r\n".includes(file.charAt(offset + depth))) depth = Infinity;
  for (let end = offset - 1; end > floor && depth > 0; ) {
    const start = file.lastIndexOf("\n", end - 1) + 1;
    const indent = indentAt(file, start);
    const text = indent < depth ? file.slice(start + indent, Math.min(end, start + indent + 200)).trimEnd() : "";
    if (text !== "" && !OPENS_NOTHING.test(text)) {
      depth = indent;
      if (start < top && !text.startsWith("}")) openers.push(file.slice(start, start + indent) + text);
    }
    end = start - 1;
  }
  return openers.reverse();
}
