/** Narrowing for records of no fixed shape: a missing or mistyped field reads as empty. */

export type Json = Record<string, unknown>;

const NOTHING: Json = Object.freeze({});

export function isObject(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function object(value: unknown): Json {
  return isObject(value) ? value : NOTHING;
}

export function objects(value: unknown): Json[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

export function string(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function strings(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}

export function number(value: unknown): number | undefined {
  return typeof value === "number" ? value : undefined;
}

/** An id or a keyword, which clients write as a string or a number. */
export function identifier(value: unknown): string {
  return typeof value === "number" ? String(value) : (string(value) ?? "");
}

/** The `name` of each object in a list. */
export function names(value: unknown): string[] {
  return strings(objects(value).map((item) => item.name));
}

/** The text of message content: a string, or the text parts of a list. */
export function textOf(content: unknown, separator = "\n"): string {
  return string(content) ?? strings(objects(content).map((part) => part.text)).join(separator);
}

/** Epoch milliseconds, from those or from an ISO time. */
export function epoch(value: unknown): number | undefined {
  if (typeof value !== "string") return number(value);
  const time = Date.parse(value);
  return Number.isNaN(time) ? undefined : time;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** What stands between the first `<tag>` and its closing tag. */
export function tagged(text: string, tag: string): string | undefined {
  const open = text.indexOf(`<${tag}>`);
  const close = open < 0 ? -1 : text.indexOf(`</${tag}>`, open);
  return close < 0 ? undefined : text.slice(open + tag.length + 2, close);
}
