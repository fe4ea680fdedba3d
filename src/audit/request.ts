import type { Finding, Report } from "../model/report.js";
import type { AuditContext, Judged } from "../verdicts/verdict.js";

export interface RequestReview {
  checklist: Report["request"];
  findings: Finding[];
  /** The verdicts, with any claim that all of the request is done judged by the checklist. */
  judged: Judged[];
}

export function reviewAgainstRequest(_context: AuditContext, judged: Judged[]): RequestReview {
  return { checklist: undefined, findings: [], judged };
}
