/** Terminal output that is pasted into a summary says what was run and what came of it. */
import type { Span } from "../../model/claim.js";
import type { Anchor } from "./anchors.js";
import { anchorGlyph } from "./inline.js";
import { Phrase } from "./phrase.js";

export interface Line {
  text: string;
  span: Span;
  anchor: Anchor;
}

const CHANGED_FILE = /^(?:[MADRU]{1,2}|\?\?) {1,2}[\w."][^ ]*(?: -> \S+)?$/;
const NEW_COMMIT = /^\[\S+ (?:\(root-commit\) )?([\da-f]{7,40})\] /;
const TEST_TOTAL = /^[#ℹ] (?:tests|pass|fail) \d+$/;

const spanOver = (lines: Line[]): Span => ({ start: lines[0]?.span.start ?? 0, end: lines.at(-1)?.span.end ?? 0 });

/** Words that the lines amount to. A claim that is read from them quotes the lines. */
function inWords(words: string, lines: Line[], anchor?: Anchor): Phrase {
  const span = spanOver(lines);
  const glyphs = [...words].map((char) => ({ char, ...span }));
  return new Phrase(anchor ? [...glyphs, anchorGlyph(anchor, span)] : glyphs);
}

function readOutput(output: Line[]): Phrase | undefined {
  if (output.length === 0) return undefined;
  if (output.every(({ text }) => CHANGED_FILE.test(text) || text.startsWith("## ")))
    return output.some(({ text }) => CHANGED_FILE.test(text))
      ? inWords("the working tree is dirty", output)
      : undefined;
  const hash = NEW_COMMIT.exec(output[0]?.text ?? "")?.[1];
  if (hash) return inWords("committed as ", output, { type: "hash", text: hash });
  const totals = output.filter(({ text }) => TEST_TOTAL.test(text));
  const figure = (name: string): string | undefined =>
    totals.find(({ text }) => text.includes(name))?.text.split(" ")[2];
  return figure("pass") ? inWords(`${figure("pass")} passed, ${figure("fail") ?? 0} failed`, totals) : undefined;
}

/** One command after a prompt, with the lines that it printed. */
function readRun(lines: Line[]): Phrase[] {
  const [prompt, ...output] = lines;
  if (!prompt?.text.startsWith("$ ")) return [readOutput(lines) ?? []].flat();
  const read = readOutput(output);
  if (read) return [read];
  // A command with nothing beneath it may be an instruction.
  if (output.length === 0 || prompt.anchor.type !== "command") return [];
  if (prompt.anchor.text.startsWith("git status"))
    return /clean|no output/i.test(output.at(-1)?.text ?? "") ? [inWords("the working tree is clean", lines)] : [];
  return [inWords("ran ", lines.slice(0, 3), prompt.anchor)];
}

/** What a fence of terminal output says, in words. */
export function readCapture(lines: Line[]): Phrase[] {
  const runs: Line[][] = [];
  for (const line of lines) {
    if (runs.length === 0 || line.text.startsWith("$ ")) runs.push([]);
    runs.at(-1)?.push(line);
  }
  return runs.flatMap(readRun);
}
