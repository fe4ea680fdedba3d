import type * as z from "zod";
import { InputError } from "../input-error.js";
import { type StatedClaim, statedClaimSchema, statedClaimsSchema } from "../model/stated-claims.js";
import { masked } from "../text/masked.js";
import { nearest } from "../text/nearest.js";

const EXAMPLE = 'write {"version": 1, "claims": [{"text": "12 tests pass", "kind": "test", "passed": 12}]}';
const SEE_SCHEMA = "see schemas/claims.schema.json";

function mistake(source: string, issue: z.core.$ZodIssue): InputError {
  const [top, index, key] = issue.path;
  if (top === "version") return new InputError(source, "its version is not known", "upgrade claim-audit, or write 1");
  if (typeof index !== "number") {
    const cause = issue.code === "too_big" ? `it has over ${issue.maximum} claims` : "it is not a list of claims";
    return new InputError(
      source,
      issue.code === "unrecognized_keys" ? `"${issue.keys[0]}" is not a known key` : cause,
      EXAMPLE,
    );
  }
  const place = `${source}, claim ${index + 1}`;
  if (issue.code === "unrecognized_keys") {
    const [unknown = ""] = issue.keys;
    const meant = nearest(unknown, Object.keys(statedClaimSchema.shape));
    return new InputError(place, `"${unknown}" is not a key of a claim`, `the nearest is "${meant}"`);
  }
  if (key === undefined) return new InputError(place, "it is not an object", EXAMPLE);
  const name = `"${String(key)}"`;
  const cause = issue.input === undefined && issue.code !== "custom" ? `${name} is missing` : `${name} is not valid`;
  if (issue.code === "invalid_value") return new InputError(place, cause, `write one of ${issue.values.join(", ")}`);
  return new InputError(
    place,
    issue.input === undefined && issue.code !== "custom" ? cause : `${cause} (${issue.message})`,
    SEE_SCHEMA,
  );
}

/** The claims in a document of `schemas/claims.schema.json`, or in its bare list, with secrets masked. */
export function checkStatedClaims(value: unknown, source: string): StatedClaim[] {
  const parsed = statedClaimsSchema.safeParse(Array.isArray(value) ? { claims: value } : value, { reportInput: true });
  if (parsed.success) return parsed.data.claims.map((claim) => ({ ...masked(claim), commit: claim.commit }));
  throw mistake(source, parsed.error.issues[0] as z.core.$ZodIssue);
}

export function parseStatedClaims(text: string, source: string): StatedClaim[] {
  let value: unknown;
  try {
    // Many writers put null for a key that they leave out.
    value = JSON.parse(text, (_key, item) => item ?? undefined);
  } catch (error) {
    const cause = text.trim() === "" ? "it is empty" : `it is not valid JSON (${(error as Error).message})`;
    throw new InputError(source, masked(cause), EXAMPLE);
  }
  return checkStatedClaims(value, source);
}
