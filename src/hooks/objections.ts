import { roleOf } from "../evidence/file-roles.js";
import { leavesUndecided } from "../model/findings.js";
import type { Finding, Report, ReportedClaim } from "../model/report.js";
import { MUST_BE_VERIFIED } from "../verdicts/gate.js";

/** The part of a failed gate that is worth an interruption. */
export interface Objections {
  claims: ReportedClaim[];
  findings: Finding[];
}

/** It fails the gate, and not just because the evidence can't decide. */
export function isUnbacked(claim: ReportedClaim): boolean {
  return claim.fails_gate && (claim.contradicted || claim.status !== "unverified");
}

function claimObjections({ claims }: Report, changed: string[]): ReportedClaim[] {
  const failing = claims.filter(isUnbacked);
  // A turn that changed nothing explains and recounts: "x was added in a.ts" is then history, not a claim of work.
  const own = changed.length > 0 ? failing : failing.filter((claim) => MUST_BE_VERIFIED.has(claim.kind));
  return own.toSorted((a, b) => Number(b.contradicted) - Number(a.contradicted));
}

function findingObjections({ findings }: Report, changed: string[]): Finding[] {
  const changedCode = changed.some((path) => roleOf(path) !== "docs");
  return findings.filter(({ code, fails_gate, evidence }) => {
    if (!fails_gate || leavesUndecided(code)) return false;
    return code === "secret_added" ? evidence.some(({ file }) => changed.includes(file)) : changedCode;
  });
}

/** `changed` holds the paths that this turn changed, so that older work is not raised again at every turn. */
export function objectionsTo(report: Report, changed: string[]): Objections | undefined {
  const claims = claimObjections(report, changed);
  const findings = findingObjections(report, changed);
  return claims.length + findings.length > 0 ? { claims, findings } : undefined;
}
