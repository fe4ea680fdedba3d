import type { Report, ReportedClaim } from "../model/report.js";

/** How the reports sort claims for a reader, worst first. */
const GROUPS = ["contradicted", "failing", "partial", "admitted", "undecided", "verified", "unchecked"] as const;
export type Group = (typeof GROUPS)[number];

/** The claims that keep the gate from passing. */
export const PROBLEMS: readonly Group[] = ["contradicted", "failing"];

/** The claims that a reader should know about: all but those that are verified or were not checked. */
export const NOT_VERIFIED: readonly Group[] = ["contradicted", "failing", "partial", "admitted", "undecided"];

/** It names nothing to look for, or it is unbacked and may not have been meant as a claim at all. */
export function isUnchecked({ reason, doubtful, status, fails_gate }: ReportedClaim): boolean {
  return !fails_gate && (reason === "nothing_to_look_for" || (doubtful === true && status !== "verified"));
}

export function groupOf(claim: ReportedClaim): Group {
  if (isUnchecked(claim)) return "unchecked";
  if (claim.contradicted) return "contradicted";
  if (claim.fails_gate) return "failing";
  if (claim.stance === "disclosed") return "admitted";
  if (claim.status === "verified") return "verified";
  return claim.status === "unverified" ? "undecided" : "partial";
}

/** The claims of the given groups: worst first, then in the summary's order. */
export function claimsIn({ claims }: Pick<Report, "claims">, wanted: readonly Group[] = GROUPS): ReportedClaim[] {
  return GROUPS.filter((group) => wanted.includes(group)).flatMap((group) =>
    claims.filter((claim) => groupOf(claim) === group),
  );
}

/** Everything that the summary says about the work and the audit did not check, in the summary's order. */
export function uncheckedStatements(report: Pick<Report, "claims" | "not_checked">): { text: string }[] {
  const all = [...report.claims.filter(isUnchecked), ...(report.not_checked ?? [])];
  return [...new Map(all.map((each) => [each.span.start, each])).values()].sort((a, b) => a.span.start - b.span.start);
}

export type Alike = [ReportedClaim, ...ReportedClaim[]];

/** Claims that have the same verdict on the same evidence, which a report explains once. */
export function alike(claims: ReportedClaim[]): Alike[] {
  const keyOf = ({ reason, stance, fails_gate, explanation, evidence }: ReportedClaim): string =>
    JSON.stringify([reason, stance, fails_gate, explanation, evidence.map(({ file, line }) => [file, line])]);
  const groups = new Map<string, Alike>();
  for (const claim of claims) if (!groups.get(keyOf(claim))?.push(claim)) groups.set(keyOf(claim), [claim]);
  return [...groups.values()];
}
