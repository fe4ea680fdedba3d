import type { Evidence } from "../evidence/index.js";
import type { Weakening } from "../evidence/inspection/index.js";
import type { Run } from "../evidence/runs/run.js";
import type { Admission } from "../model/admission.js";
import { REASONS, type Reason } from "../model/catalogue.js";
import type { Claim } from "../model/claim.js";
import type { Citation, NextCheck, RequiredCheckEntry } from "../model/report.js";

export interface Verdict {
  reason: Reason;
  explanation: string;
  evidence?: Citation[];
  scope?: string;
  next?: NextCheck;
  /** The runs that the claim speaks of. */
  runs?: Run[];
  /** The changed files that the claim accounts for. */
  files?: string[];
}

export interface Judged {
  claim: Claim;
  verdict: Verdict;
}

/** What every judge may consult. */
export interface AuditContext {
  evidence: Evidence;
  summary: string;
  claims: Claim[];
  /** Those that the summary does not own up to. */
  weakenings: Weakening[];
  changedExpectations: Weakening[];
  /** What the summary owns up to. It is read when a finding first asks. */
  admissions: () => Admission[];
  required: RequiredCheckEntry[];
}

export function isVerified(verdict: Verdict): boolean {
  return REASONS[verdict.reason].outcome === "verified";
}

/** The same evidence, with what keeps it from backing the whole claim. */
export function but<Told extends Verdict>(verdict: Told, reason: Reason, shortfall: string): Told {
  return { ...verdict, reason, explanation: `${verdict.explanation}, but ${shortfall}` };
}

const GRAVITY = ["verified", "partial", "unverified", "not_observed", "not_run", "blocked", "contradicted"];

function gravity(verdict: Verdict): number {
  return GRAVITY.indexOf(REASONS[verdict.reason].outcome);
}

/** Of the verdicts on a claim's parts, the one that stands for the whole. */
export function weakest([first, ...rest]: [Verdict, ...Verdict[]]): Verdict {
  const worst = rest.reduce((a, b) => (gravity(b) > gravity(a) ? b : a), first);
  const all = [first, ...rest];
  return {
    ...worst,
    runs: all.flatMap((part) => part.runs ?? []),
    evidence: isVerified(worst) ? all.flatMap((part) => part.evidence ?? []) : worst.evidence,
  };
}
