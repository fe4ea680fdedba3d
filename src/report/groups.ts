import type { Report, ReportedClaim } from "../model/report.js";
import { isUnchecked } from "../model/unchecked.js";

/** How the reports sort claims for a reader, worst first. */
const GROUPS = [
  "contradicted",
  "failing",
  "not_found",
  "partial",
  "admitted",
  "undecided",
  "verified",
  "unchecked",
] as const;
export type Group = (typeof GROUPS)[number];

/** The claims that keep the gate from passing. */
export const PROBLEMS: readonly Group[] = ["contradicted", "failing"];

/** The claims that a reader should know about: all but those that are verified or were not checked. */
export const NOT_VERIFIED: readonly Group[] = [
  "contradicted",
  "failing",
  "not_found",
  "partial",
  "admitted",
  "undecided",
];

/** A name, file or figure that the claim states was looked for and not found. That alone does not fail the gate. */
function isNotFound({ kind, status, reason, next_check }: ReportedClaim): boolean {
  if (reason === "particular_missing" || reason === "some_changes_missing") return true;
  // Only a change that a diff could have shown comes with a command to read that diff.
  if (kind === "change") return reason === "no_matching_evidence" && next_check?.command !== undefined;
  return kind === "measurement" && status === "unverified";
}

export function groupOf(claim: ReportedClaim): Group {
  if (isUnchecked(claim)) return "unchecked";
  if (claim.contradicted) return "contradicted";
  if (claim.fails_gate) return "failing";
  if (claim.stance === "disclosed") return "admitted";
  if (claim.status === "verified") return "verified";
  if (isNotFound(claim)) return "not_found";
  return claim.status === "unverified" ? "undecided" : "partial";
}

/** "Fixed the bug in `a.js`" claims both a change and a behavior. A reader sees one claim, with the worse verdict. */
export function onePerClause<Claim extends ReportedClaim>(claims: Claim[]): Claim[] {
  const keyOf = ({ kind, span, text, stance }: Claim): string => `${kind} ${stance} ${span.start} ${text}`;
  const rank = (claim: Claim): number => GROUPS.indexOf(groupOf(claim));
  const behaviors = new Map(claims.filter(({ kind }) => kind === "behavior").map((claim) => [keyOf(claim), claim]));
  const hidden = new Set<Claim>();
  for (const change of claims.filter(({ kind }) => kind === "change")) {
    const behavior = behaviors.get(keyOf({ ...change, kind: "behavior" }));
    if (behavior && !isUnchecked(behavior)) hidden.add(rank(change) < rank(behavior) ? behavior : change);
  }
  return claims.filter((claim) => !hidden.has(claim));
}

/** The claims of the given groups: worst first, then in the summary's order. */
export function claimsIn({ claims }: Pick<Report, "claims">, wanted: readonly Group[] = GROUPS): ReportedClaim[] {
  const shown = onePerClause(claims);
  return GROUPS.filter((group) => wanted.includes(group)).flatMap((group) =>
    shown.filter((claim) => groupOf(claim) === group),
  );
}

/** Everything that the summary says about the work and the audit did not check, in the summary's order. */
export function uncheckedStatements(report: Pick<Report, "claims" | "not_checked">): { text: string }[] {
  const all = [...claimsIn(report, ["unchecked"]), ...(report.not_checked ?? [])];
  return [...new Map(all.map((each) => [each.span.start, each])).values()].sort((a, b) => a.span.start - b.span.start);
}

/** The author reports a failure or an obstacle, and the evidence shows it. */
export function isAdmittedFailure({ stance, reason }: Pick<ReportedClaim, "stance" | "reason">): boolean {
  return stance === "disclosed" && (reason === "failure_confirmed" || reason === "attempt_blocked");
}

/** A failed command is only a note, so that no gate fails for it, but the reader has to see it. */
export function needsALook({ code, severity, fails_gate }: Report["findings"][number]): boolean {
  return fails_gate || severity !== "note" || code === "command_failed";
}

/** The findings that say that the work is not what was asked for. */
export function againstRequest({ findings }: Pick<Report, "findings">): Report["findings"] {
  return findings.filter(
    ({ code, severity }) => /^(?:request_unmet|constraint_broken)$/.test(code) && severity !== "note",
  );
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
