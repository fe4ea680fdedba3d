import type { Claim } from "../../model/claim.js";

export function withParticulars(claims: Claim[], _summary: string): Claim[] {
  return claims.map((claim) => ({ ...claim, particulars: { version: /\bv?(\d+\.\d+\.\d+)/.exec(claim.text)?.[1] } }));
}
