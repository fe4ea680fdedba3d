import { runAudit } from "./audit/audit.js";
import type { AuditOptions } from "./audit/options.js";
import type { Report } from "./model/report.js";

export { InputError } from "./input-error.js";
export type { StatedClaim, StatedClaims } from "./model/stated-claims.js";
export type { AuditOptions, Report };

/** Audits a completion summary. Rejects with an `InputError` where the input can't be read. */
export function audit(options: AuditOptions): Promise<Report> {
  return runAudit(options);
}
