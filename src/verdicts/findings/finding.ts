import { FINDINGS, type FindingCode } from "../../model/findings.js";
import type { Remarks } from "../../model/remarks.js";
import type { Citation, Finding } from "../../model/report.js";
import type { AuditContext } from "../verdict.js";

/** The gate decides `fails_gate` later. */
export function finding(code: FindingCode, message: string, evidence: Citation[] = []): Finding {
  return { code, severity: FINDINGS[code].severity, fails_gate: false, message, evidence };
}

export const MOST_OF_A_KIND = 10;

/** What the finders consult. */
export interface FindingContext extends AuditContext {
  remarks: Remarks;
}
