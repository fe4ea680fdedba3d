import type { Link, Nodes, PhrasingContent } from "mdast";
import type { Span } from "../../model/claim.js";
import { type Anchor, asPath, bareAnchors, classifyCode, classifyWord, MARKS } from "./anchors.js";
import { splitLines, wrappingBreaks } from "./lines.js";
import { type Glyph, Phrase } from "./phrase.js";

/** The text that nodes were parsed from, and where it stands in the summary. */
export interface Source {
  text: string;
  offset: number;
}

const SPELLINGS: [RegExp, string][] = [
  [/^(?:✅|✔|✓|☑|🟢|√)/u, "✓"],
  [/^(?:❌|✗|✘|✖|❎|🔴)/u, "✗"],
  [/^(?:⚠|🟡)/u, "⚠"],
  [/^(?:⏭|⏳|⬜|☐)/u, "○"],
  [/^[•●⏺◦▪‣·⎿]/u, "•"],
  [/^[‘’]/u, "'"],
  [/^[，、]/u, ","],
  [/^：/u, ":"],
  [/^；/u, ";"],
  [/^（/u, "("],
  [/^）/u, ")"],
  [/^[│┃]/u, "|"],
  [/^[–―]/u, "—"],
  [/^[➜⇒⟶➡]/u, "→"],
  [/^[\p{Extended_Pictographic}\p{Zs}\p{Cf}\p{Variation_Selector}─-╿ⓐ-ⓩ]/u, " "],
];

function spelling(char: string): string {
  if (char < "\u0080") return char === "\n" || char > " " ? char : " ";
  const found = SPELLINGS.find(([pattern]) => pattern.test(char))?.[1];
  return found ?? (char.length > 1 ? " " : char);
}

export function spanOf(node: Nodes, source: Source): Span {
  return {
    start: (node.position?.start.offset ?? 0) + source.offset,
    end: (node.position?.end.offset ?? 0) + source.offset,
  };
}

export function anchorGlyph(anchor: Anchor, span: Span): Glyph {
  return { char: MARKS[anchor.type], anchor, ...span };
}

function addText(glyphs: Glyph[], span: Span, source: Source): void {
  const written = source.text.slice(span.start - source.offset, span.end - source.offset);
  let start = span.start;
  for (const original of written) {
    const end = start + original.length;
    const char = spelling(original);
    const previous = glyphs.at(-1);
    // An accent may be saved apart from its letter.
    const composed = previous && original >= "\u0300" ? (previous.char + original).normalize() : "";
    if (previous && composed.length === 1) {
      glyphs[glyphs.length - 1] = { ...previous, char: composed, end };
      start = end;
      continue;
    }
    const isEscape = char === "\\" && /[_*[\]#|`<>]/.test(written.charAt(end - span.start));
    const isIndent = previous?.char === "\n" && (char === " " || char === ">");
    if (!isEscape && !isIndent && !(char === " " && previous?.char === " ")) glyphs.push({ char, start, end });
    // Full-width punctuation carries its own space.
    if (original !== char && /[,:;]/.test(char)) glyphs.push({ char: " ", start: end, end });
    start = end;
  }
}

function linkedPath(link: Link, label: string): Anchor | undefined {
  const named = asPath(label);
  const target = asPath(link.url.replace(/^file:\/\//, "").replaceAll("%20", " "));
  if (!target || !named) return target ?? named;
  return { ...(named.text.includes("/") ? named : target), line: named.line ?? target.line };
}

/** A runner's counts are read as words, in backticks or not. */
const QUOTED_RESULT =
  /^\d+\/\d+$|^\d+ (?:tests? )?(?:pass(?:ed|ing)?|failed)(?:(?:,| \/) \d+ [a-z]+)*(?: in [\d.]+ ?m?s)?$/;

/** The `404` of "returns `404`". */
function isAnsweredStatus(value: string, before: Glyph[]): boolean {
  if (!/^[1-5]\d\d(?: [A-Z][\w ]*)?$/.test(value)) return false;
  const said = before.slice(-14).map(({ char }) => char);
  return /(?:return|answer|respond)\w* (?:with )?$/.test(said.join(""));
}

function addLink(glyphs: Glyph[], link: Link, source: Source): void {
  const span = spanOf(link, source);
  const label = link.children.map((child) => ("value" in child ? child.value : "")).join("");
  const path = linkedPath(link, label);
  const isWeb = /^https?:/.test(link.url);
  if (!(path && asPath(label)) && !(isWeb && /^https?:/.test(label))) {
    for (const child of link.children) addNode(glyphs, child, source);
    glyphs.push({ char: " ", start: span.end, end: span.end });
  }
  if (path ?? isWeb) glyphs.push(anchorGlyph(path ?? { type: "url", text: link.url }, span));
}

function addNode(glyphs: Glyph[], node: PhrasingContent, source: Source): void {
  const span = spanOf(node, source);
  const at = (index: number, length: number): string => source.text.substr(index - source.offset, length);
  if (node.type === "inlineCode") {
    if (isAnsweredStatus(node.value, glyphs) || QUOTED_RESULT.test(node.value.replace(/\s+/g, " ")))
      addText(glyphs, { start: span.start + 1, end: span.end - 1 }, source);
    else if (!node.value.includes("───")) glyphs.push(anchorGlyph(classifyCode(node.value), span));
  } else if (node.type === "break" || (node.type === "html" && /^<br/i.test(node.value))) {
    glyphs.push({ char: "\n", isHardBreak: true, ...span });
  } else if (node.type === "link") {
    addLink(glyphs, node, source);
  } else if (
    node.type === "text" ||
    (node.type === "strong" && at(span.start, 2) === "__" && at(span.end, 3) === ".py")
  ) {
    addText(glyphs, span, source);
  } else if ("children" in node && node.type !== "delete") {
    for (const child of node.children) addNode(glyphs, child, source);
  }
}

function anchorOfMatch({ url, quote, command }: Record<string, string | undefined>, word = ""): Anchor | undefined {
  if (url) return { type: "url", text: url };
  if (quote) return { type: "quote", text: quote.slice(1, -1) };
  return command ? { type: "command", text: command } : classifyWord(word);
}

function withBareAnchors(glyphs: Glyph[]): Glyph[] {
  const text = glyphs.map((glyph) => glyph.char).join("");
  const parts: Glyph[][] = [];
  let done = 0;
  for (const match of text.matchAll(bareAnchors())) {
    const word = match.groups?.word?.replace(/[.-]+$/, "");
    const anchor = anchorOfMatch(match.groups ?? {}, word);
    if (!anchor) continue;
    const end = match.index + (word ?? match[0]).length;
    const span = { start: glyphs[match.index]?.start ?? 0, end: glyphs[end - 1]?.end ?? 0 };
    parts.push(glyphs.slice(done, match.index), [anchorGlyph(anchor, span)]);
    done = end;
  }
  return [...parts.flat(), ...glyphs.slice(done)];
}

export function readInline(nodes: PhrasingContent[], source: Source): Phrase {
  const glyphs: Glyph[] = [];
  for (const node of nodes) addNode(glyphs, node, source);
  return new Phrase(withBareAnchors(glyphs)).slice(0);
}

function lineAt(index: number, text: string): string {
  const end = text.indexOf("\n", index);
  return text.slice(text.lastIndexOf("\n", index) + 1, end < 0 ? undefined : end).trim();
}

/** A paragraph's lines as their author meant them: those that were only wrapped are joined again. */
export function readLines(nodes: PhrasingContent[], source: Source): Phrase[] {
  const glyphs: Glyph[] = [];
  for (const node of nodes) addNode(glyphs, node, source);
  const paragraph = new Phrase(withBareAnchors(glyphs));
  const breaks = wrappingBreaks(paragraph, (offset) => lineAt(offset - source.offset, source.text));
  if (breaks.size === 0) return splitLines(paragraph);
  // A command or a quotation may have been broken too, so the anchors are looked for again.
  const joined = glyphs
    .filter((glyph, index) => !(glyph.char === " " && breaks.has(glyphs[index + 1] ?? glyph)))
    .map((glyph) => (breaks.has(glyph) ? { ...glyph, char: " " } : glyph));
  return splitLines(new Phrase(withBareAnchors(joined)));
}

export function readPlainText(span: Span, source: Source): Phrase {
  const glyphs: Glyph[] = [];
  addText(glyphs, span, source);
  return new Phrase(withBareAnchors(glyphs)).slice(0);
}
