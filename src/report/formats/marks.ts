import type { Report, ReportedClaim, RequestItem } from "../../model/report.js";
import { claimsIn, groupOf, needsALook } from "../groups.js";

export type Tone = "bad" | "warn" | "good" | "quiet";

export interface Mark {
  symbol: string;
  tone: Tone;
}

const SYMBOLS = { verified: "✓", partial: "◐", unverified: "?", blocked: "⊘", not_run: "○", not_observed: "○" };

export function claimMark(claim: ReportedClaim): Mark {
  const group = groupOf(claim);
  const symbol = SYMBOLS[claim.status];
  if (group === "contradicted") return { symbol: "✗", tone: "bad" };
  if (group === "verified") return { symbol, tone: "good" };
  if (group === "unchecked") return { symbol: "·", tone: "quiet" };
  if (group === "undecided") return { symbol, tone: "quiet" };
  if (group === "failing" && claim.status !== "unverified") return { symbol, tone: "bad" };
  // A failure that is truly reported gets no tick.
  return { symbol: group === "admitted" && claim.status === "verified" ? "!" : symbol, tone: "warn" };
}

export function gateMark({ outcome, work_unfinished }: Report["gate"]): Mark {
  if (outcome === "failed") return { symbol: "✗", tone: "bad" };
  if (outcome === "inconclusive") return { symbol: "?", tone: "warn" };
  return work_unfinished ? { symbol: "!", tone: "warn" } : { symbol: "✓", tone: "good" };
}

/** The mark of the headline. A gate that passes gets a tick only if the reader can stop reading there. */
export function headlineMark(report: Report): Mark {
  const mark = gateMark(report.gate);
  const hasMore =
    claimsIn(report, ["not_found"]).length > 0 ||
    report.findings.some(needsALook) ||
    report.request?.some(({ needs_base }) => needs_base);
  return mark.tone === "good" && hasMore ? { symbol: "!", tone: "warn" } : mark;
}

export const STAGE_MARKS: Record<Report["chain"]["stages"][number]["status"], Mark> = {
  passed: { symbol: "✓", tone: "good" },
  failed: { symbol: "✗", tone: "bad" },
  not_observed: { symbol: "?", tone: "warn" },
};

export function findingMark(finding: Report["findings"][number]): Mark {
  const { code, fails_gate, severity } = finding;
  if (code === "no_claims") return { symbol: "?", tone: "warn" };
  if (fails_gate || severity === "error") return { symbol: "✗", tone: "bad" };
  return needsALook(finding) ? { symbol: "!", tone: "warn" } : { symbol: "·", tone: "quiet" };
}

export function findingsWorstFirst(report: Report): Report["findings"] {
  return ["bad", "warn", "quiet"].flatMap((tone) => report.findings.filter((each) => findingMark(each).tone === tone));
}

export const REQUEST_MARKS: Record<RequestItem["status"], Mark> = {
  done: { symbol: "✓", tone: "good" },
  admitted_not_done: { symbol: "!", tone: "warn" },
  unclear: { symbol: "?", tone: "quiet" },
  no_sign: { symbol: "○", tone: "warn" },
};
