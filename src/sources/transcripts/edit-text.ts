/** An edit's text, from whatever the record holds: two versions, a new file or the lines of a diff. */
import { diffArrays } from "diff";
import { detached } from "./retention.js";

export interface EditText {
  added: string;
  removed: string;
  context: string;
}

/** Past this many differing lines a replacement counts as a rewrite, which keeps the comparison quick. */
const MAX_DIFFERING_LINES = 300;

export function newFileText(content: string): EditText {
  return { added: content.endsWith("\n") ? content.slice(0, -1) : content, removed: "", context: "" };
}

/** From lines that start with `+`, `-`, a space or `@@`. A hunk's heading names what encloses it. */
export function hunkText(lines: Iterable<string>, enclosing: string[] = []): EditText {
  const added: string[] = [];
  const removed: string[] = [];
  const context = [...enclosing];
  for (const line of lines) {
    if (line.startsWith("+")) added.push(line.slice(1));
    else if (line.startsWith("-")) removed.push(line.slice(1));
    else if (line.startsWith(" ")) context.push(line.slice(1));
    else if (line.startsWith("@@")) {
      const heading = line.replace(/^@@(?: -[\d,]+ \+[\d,]+ @@)?/, "").trim();
      if (heading) context.push(heading);
    }
  }
  return { added: joined(added), removed: joined(removed), context: joined(context) };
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
    return start ? [Number(start) + leadingContext(hunks, index + 1)] : [];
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
      return parts.flatMap((part) => part.value.map((line) => (part.added ? "+" : part.removed ? "-" : " ") + line));
    }),
  );
}

/** The lines that open the blocks around each of these ascending line numbers, told by indentation. */
export function enclosingLines(file: string, lineNumbers: number[]): string[] {
  const found = new Set<string>();
  const open: { indent: number; text: string }[] = [];
  const lines = file.split("\n", lineNumbers.at(-1) ?? 0);
  let wanted = 0;
  for (const [index, text] of lines.entries()) {
    const indent = text.search(/\S/);
    // `) {` and a brace on its own line go on with the declaration above them.
    if (indent >= 0 && !/^(?:[)\]{#]|\}.*[{(]\s*$)/.test(text.slice(indent, indent + 200))) {
      while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
      open.push({ indent, text });
    }
    for (; (lineNumbers[wanted] ?? Infinity) <= index + 1; wanted += 1) {
      const closesBlock = indent >= 0 && text[indent] === "}";
      for (const block of open) if (block.text !== text || closesBlock) found.add(block.text.trimEnd());
    }
  }
  return [...found];
}
