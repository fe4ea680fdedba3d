import { maskSecrets } from "../text/secrets.js";

/** A copy of JSON data with the secrets in every string masked. */
export function masked<T>(value: T): T {
  if (typeof value === "string") return maskSecrets(value) as T;
  if (Array.isArray(value)) return value.map(masked) as T;
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, item]) => (item === undefined ? [] : [[key, masked(item)]])),
  ) as T;
}
