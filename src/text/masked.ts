import { maskSecrets } from "./secrets.js";

/** A copy of JSON data with the secrets in every string masked. */
export function masked<T>(value: T): T {
  if (typeof value === "string") return maskSecrets(value) as T;
  if (Array.isArray(value)) return value.map(masked) as T;
  if (value === null || typeof value !== "object") return value;
  const copy: Partial<T> = {};
  for (const key in value) if (value[key] !== undefined) copy[key] = masked(value[key]);
  return copy as T;
}
