import { maskSecrets } from "./secrets.js";

/** A copy of JSON data with every string rewritten. `key` names the field that holds it. */
export function withStrings<T>(value: T, rewrite: (text: string, key: string) => string, key = ""): T {
  if (typeof value === "string") return rewrite(value, key) as T;
  if (Array.isArray(value)) return value.map((item) => withStrings(item, rewrite, key)) as T;
  if (value === null || typeof value !== "object") return value;
  const copy: Partial<T> = {};
  for (const name in value) if (value[name] !== undefined) copy[name] = withStrings(value[name], rewrite, name);
  return copy as T;
}

/** A copy of JSON data with the secrets in every string masked. */
export const masked = <T>(value: T): T => withStrings(value, (text) => maskSecrets(text));
