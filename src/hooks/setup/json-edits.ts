/** Edits JSON text in place. The library's own `modify` reformats nearby lines, and drops comments with a removed key. */
import { applyEdits, type Edit, type JSONPath, type Node, parseTree, visit } from "jsonc-parser";

const OPTIONS = { allowTrailingComma: true };

const endOf = ({ offset, length }: Node): number => offset + length;

/** Of two keys with one name the last counts, as it does for the clients. */
function nodeAt(text: string, path: JSONPath): Node | undefined {
  return path.reduce<Node | undefined>(
    (node, key) =>
      typeof key === "number"
        ? node?.children?.[key]
        : node?.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1],
    parseTree(text, [], OPTIONS),
  );
}

function commaBetween(text: string, start: number, end: number): number | undefined {
  const code = text.slice(start, end).replace(/\/\/.*|\/\*[\s\S]*?\*\//g, (comment) => " ".repeat(comment.length));
  return code.includes(",") ? start + code.indexOf(",") : undefined;
}

function commentsIn(text: string): string[] {
  const comments: string[] = [];
  visit(text, { onComment: (offset, length) => void comments.push(text.slice(offset, offset + length)) }, OPTIONS);
  return comments;
}

const lineEndOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");
const blankStart = (text: string, end: number): number => text.slice(0, end).trimEnd().length;

/** Adds a last entry to an object or list, with the file's indent and line ends. */
function withEntry(text: string, parent: Node, key: string | undefined, value: unknown): string {
  const close = endOf(parent) - 1;
  const last = parent.children?.at(-1);
  const hasComma = last !== undefined && commaBetween(text, endOf(last), close) !== undefined;
  const isOneLine = !text.slice(parent.offset, close).includes("\n");
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const margin = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", parent.offset) + 1))?.[0] ?? "";
  const name = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const lines = `\n${name}${JSON.stringify(value, null, unit)}`.replaceAll("\n", `\n${margin}${unit}`);
  const entry = isOneLine && last ? ` ${name}${JSON.stringify(value)}` : lines;
  const content = `${entry}${hasComma ? "," : ""}${isOneLine && !last ? `\n${margin}` : ""}`;
  const at = blankStart(text, close);
  const added = `${text.slice(0, at)}${content.replaceAll("\n", lineEndOf(text))}${text.slice(at)}`;
  return last && !hasComma ? `${added.slice(0, endOf(last))},${added.slice(endOf(last))}` : added;
}

/** Sets a value, and makes the objects and lists on the way to it. An index past a list's end appends. */
export function withValue(text: string, path: JSONPath, value: unknown): string {
  const node = nodeAt(text, path);
  if (node) return applyEdits(text, [{ offset: node.offset, length: node.length, content: JSON.stringify(value) }]);
  const [above, key] = [path.slice(0, -1), path.at(-1)];
  const parent = nodeAt(text, above);
  if (parent) return withEntry(text, parent, typeof key === "string" ? key : undefined, value);
  return withValue(text, above, typeof key === "string" ? { [key]: value } : [value]);
}

/** Removes a key or an item. Comments around it and inside it stay. */
export function withoutValue(text: string, path: JSONPath): string {
  const node = nodeAt(text, path);
  const entry = node?.parent?.type === "property" ? node.parent : node;
  const siblings = entry?.parent?.children;
  if (!entry?.parent || !siblings) return text;
  const index = siblings.indexOf(entry);
  const [before, after] = [siblings[index - 1], siblings[index + 1]];
  const comma =
    commaBetween(text, endOf(entry), after?.offset ?? endOf(entry.parent)) ??
    (before && commaBetween(text, endOf(before), entry.offset));
  const start = blankStart(text, entry.offset);
  const blank = text.slice(start, entry.offset);
  const kept = commentsIn(text.slice(entry.offset, endOf(entry))).map((comment) => `${blank}${comment}`);
  // What follows on the entry's line must not become part of a comment before it.
  const isLineShared = /^[ \t,]*[^\s,]/.test(text.slice(endOf(entry)));
  const lineEnd =
    isLineShared && (kept.length > 0 || (/\/\/.*$/.test(text.slice(0, start)) && blank.includes("\n")))
      ? lineEndOf(text)
      : "";
  const edits: Edit[] = [
    { offset: start, length: endOf(entry) - start, content: kept.join(lineEndOf(text)) + lineEnd },
  ];
  return applyEdits(text, comma === undefined ? edits : [...edits, { offset: comma, length: 1, content: "" }]);
}

/** An object or list with no entry and no comment in it. */
export function isEmptyAt(text: string, path: JSONPath): boolean {
  const node = nodeAt(text, path);
  return node !== undefined && /^[[{]\s*[\]}]$/.test(text.slice(node.offset, endOf(node)));
}
