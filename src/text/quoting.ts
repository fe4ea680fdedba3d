import { maskSecrets } from "./secrets.js";

const LONGEST_NAME = 100;

/** Masked before it is cut, since half a secret is no longer recognised. */
export function shortened(text: string, length: number): string {
  const line = maskSecrets(text.slice(0, length + 2000))
    .replace(/\s+/g, " ")
    .trim();
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}

/** Untrusted text as a code span. */
export function code(text: string): string {
  return `\`${shortened(text, LONGEST_NAME).replaceAll("`", "'")}\``;
}

/** "a, b, c and 2 more". Only the items that are shown are passed to `show`. */
export function firstFew(items: string[], most = 3, show = (item: string): string => item): string {
  const rest = items.length > most ? ` and ${items.length - most} more` : "";
  return `${items.slice(0, most).map(show).join(", ")}${rest}`;
}

export function listed(items: string[], most = 3): string {
  return firstFew([...new Set(items)], most, code);
}
