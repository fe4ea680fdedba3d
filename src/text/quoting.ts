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

export function listed(items: string[], most = 3): string {
  const unique = [...new Set(items)];
  const rest = unique.length > most ? ` and ${unique.length - most} more` : "";
  return `${unique.slice(0, most).map(code).join(", ")}${rest}`;
}
