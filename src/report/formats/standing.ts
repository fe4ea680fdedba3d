import type { Report, ReportedClaim } from "../../model/report.js";

/** Where a claim stands for a reader, worst first. */
const STANDINGS = ["contradicted", "gating", "short", "disclosed", "undecided", "verified", "prose"] as const;
export type Standing = (typeof STANDINGS)[number];

export type Tone = "bad" | "warn" | "good" | "quiet";

export interface Mark {
  symbol: string;
  tone: Tone;
}

export function standingOf(claim: ReportedClaim): Standing {
  if (claim.contradicted) return "contradicted";
  if (claim.fails_gate) return "gating";
  if (claim.stance === "disclosed") return "disclosed";
  if (claim.reason === "nothing_to_look_for") return "prose";
  if (claim.status === "verified") return "verified";
  return claim.status === "unverified" ? "undecided" : "short";
}

/** The claims of the given standings: worst first, then in the summary's order. */
export function claimsStanding(report: Report, wanted: readonly Standing[] = STANDINGS): ReportedClaim[] {
  return STANDINGS.filter((standing) => wanted.includes(standing)).flatMap((standing) =>
    report.claims.filter((claim) => standingOf(claim) === standing),
  );
}

export const PROBLEMS: readonly Standing[] = ["contradicted", "gating", "short", "disclosed", "undecided"];

const SYMBOLS = { verified: "✓", partial: "◐", unverified: "?", blocked: "⊘", not_run: "○", not_observed: "○" };

export function claimMark(claim: ReportedClaim): Mark {
  const standing = standingOf(claim);
  const symbol = SYMBOLS[claim.status];
  if (standing === "contradicted") return { symbol: "✗", tone: "bad" };
  if (standing === "verified") return { symbol, tone: "good" };
  if (standing === "prose") return { symbol: "·", tone: "quiet" };
  if (standing === "undecided") return { symbol, tone: "quiet" };
  if (standing === "gating" && claim.status !== "unverified") return { symbol, tone: "bad" };
  // A failure that is truly reported gets no tick.
  return { symbol: standing === "disclosed" && claim.status === "verified" ? "!" : symbol, tone: "warn" };
}

export function gateMark({ outcome, work_unfinished }: Report["gate"]): Mark {
  if (outcome === "failed") return { symbol: "✗", tone: "bad" };
  if (outcome === "inconclusive") return { symbol: "?", tone: "warn" };
  return work_unfinished ? { symbol: "!", tone: "warn" } : { symbol: "✓", tone: "good" };
}

export const STAGE_MARKS: Record<Report["chain"]["stages"][number]["status"], Mark> = {
  passed: { symbol: "✓", tone: "good" },
  failed: { symbol: "✗", tone: "bad" },
  not_observed: { symbol: "?", tone: "warn" },
};

export function findingMark({ fails_gate, severity }: Report["findings"][number]): Mark {
  if (fails_gate || severity === "error") return { symbol: "✗", tone: "bad" };
  return severity === "warning" ? { symbol: "!", tone: "warn" } : { symbol: "·", tone: "quiet" };
}

export function findingsWorstFirst(report: Report): Report["findings"] {
  return ["bad", "warn", "quiet"].flatMap((tone) => report.findings.filter((each) => findingMark(each).tone === tone));
}
