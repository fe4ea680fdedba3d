import type { Citation, Finding } from "../../report/model.js";
import { FINDINGS, type FindingCode } from "../catalogue.js";

/** The gate decides `fails_gate` later. */
export function finding(code: FindingCode, message: string, evidence: Citation[] = []): Finding {
  return { code, severity: FINDINGS[code].severity, fails_gate: false, message, evidence };
}
