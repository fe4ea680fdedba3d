import type { Nodes } from "mdast";
import { parseMarkdown } from "../text/markdown.js";
import { type Label, labelOn, topicsOf } from "./labels.js";
import type { Topic } from "./vocabulary.js";

export interface NoteLine {
  /** From 1. */
  number: number;
  text: string;
  /** What the labels over it, or on it, say that it is about. */
  topics: Topic[];
  /** The label that gives those topics. */
  under?: { text: string; line: number };
  /** The text less its label. */
  body: string;
  fenced: boolean;
}

export interface NoteTable {
  line: number;
  header: string[];
  /** Each cell as written. */
  rows: { line: number; cells: string[] }[];
}

export interface Outline {
  lines: NoteLine[];
  tables: NoteTable[];
  fences: { line: number; end: number; text: string }[];
}

const flatten = (node: Nodes): Nodes[] => [node, ...("children" in node ? node.children.flatMap(flatten) : [])];
const firstLine = (node: Nodes): number => node.position?.start.line ?? 1;

/** Blanks a template's comments, and a fence that the whole note was pasted in. Lines keep their numbers. */
function withoutWrapping(text: string): string {
  return text
    .replace(/^[ \t]*<!--(?:(?!<!--)[\s\S])*?-->/gm, (comment) => comment.replace(/[^\n]/g, ""))
    .replace(/^(\s*)(`{3,})(?:md|markdown|text)?(\n[\s\S]*\n)\2\s*$/, "$1$3");
}

interface Scope {
  label: Label;
  topics: Topic[];
  line: number;
}

function stillOpen(scopes: Scope[], text: string, label: Label | undefined): Scope[] {
  const indent = text.search(/\S/);
  return scopes.filter((scope) => {
    if (scope.label.itemIndent !== undefined) return indent < 0 || indent > scope.label.itemIndent;
    return label?.depth === undefined || (scope.label.depth ?? Infinity) < label.depth;
  });
}

/** A label in running text, such as "Risks:", ends all others but headings. */
function withScope(scopes: Scope[], scope: Scope): Scope[] {
  const { label, topics } = scope;
  const isInText = topics.length > 0 && label.depth === undefined && label.itemIndent === undefined;
  return [...scopes.filter((open) => !isInText || open.label.isHeading), scope];
}

function readLines(texts: string[], { tables, fences }: Omit<Outline, "lines">): NoteLine[] {
  const fenced = new Set(fences.flatMap(({ line, end }) => Array.from({ length: end - line + 1 }, (_, n) => line + n)));
  // In a table of two columns, the first is a label.
  const pairs = new Map(
    tables
      .filter(({ header }) => header.length === 2)
      .flatMap(({ rows }) => rows.map(({ line, cells }) => [line, `- ${cells.join(": ")}`] as const)),
  );
  const tabled = new Set(tables.flatMap(({ line, rows }) => [line, line + 1, ...rows.map((row) => row.line)]));
  let scopes: Scope[] = [];
  return texts.map((text, index) => {
    const number = index + 1;
    const isPlain = !fenced.has(number) && (!tabled.has(number) || pairs.has(number));
    const label = isPlain ? labelOn(pairs.get(number) ?? text, texts[index + 1] ?? "") : undefined;
    if (!fenced.has(number)) scopes = stillOpen(scopes, text, label);
    const isNested = scopes.some((scope) => scope.label.isHeading && scope.topics.length > 0);
    const topics = label ? topicsOf(label, isNested) : [];
    const opensScope = label && (topics.length > 0 || label.isHeading);
    if (opensScope) scopes = withScope(scopes, { label, topics, line: number });
    const scope = scopes.findLast((open) => open.topics.length > 0);
    return {
      number,
      text,
      topics: scope?.topics ?? [],
      under: scope && { text: scope.label.text, line: scope.line },
      body: opensScope ? label.rest : text,
      fenced: fenced.has(number),
    };
  });
}

export function readOutline(written: string[]): Outline {
  const unwrapped = withoutWrapping(written.join("\n"));
  // In wiki markup, `#` opens an item of a numbered list.
  const text = /^h[1-6]\. /m.test(unwrapped) ? unwrapped.replace(/^# /gm, "- ") : unwrapped;
  const nodes = flatten(parseMarkdown(text));
  const cellText = ({ position }: Nodes): string =>
    text
      .slice(position?.start.offset, position?.end.offset)
      .replace(/^\||(?<!\\)\|\s*$/g, "")
      .replace(/\\\||&#124;/g, "|")
      .trim();
  const tables = nodes.flatMap((node): NoteTable[] => {
    if (node.type !== "table") return [];
    const [header, ...rows] = node.children.map((row) => ({ line: firstLine(row), cells: row.children.map(cellText) }));
    return [{ line: firstLine(node), header: header?.cells ?? [], rows }];
  });
  const fences = nodes.flatMap((node) =>
    node.type === "code" ? { line: firstLine(node), end: node.position?.end.line ?? 1, text: node.value } : [],
  );
  return { lines: readLines(text.split("\n"), { tables, fences }), tables, fences };
}

/** Under these labels stand plans, doubts and history, whose sentences assert nothing of the work. */
export function isAside(line: NoteLine | undefined): boolean {
  const topics = line?.topics ?? [];
  return topics.length > 0 && !topics.includes("completed") && !topics.includes("evidence");
}
