import { FINDINGS, type FindingCode } from "../../model/catalogue.js";
import type { Citation, Finding } from "../../model/report.js";

/** The gate decides `fails_gate` later. */
export function finding(code: FindingCode, message: string, evidence: Citation[] = []): Finding {
  return { code, severity: FINDINGS[code].severity, fails_gate: false, message, evidence };
}
