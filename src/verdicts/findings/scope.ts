import { expansionsBy } from "../../evidence/inspection/expansions.js";
import type { ExpansionKind } from "../../model/admission.js";
import type { Finding } from "../../model/report.js";
import { code } from "../../text/quoting.js";
import { citeStep } from "../citations.js";
import type { AuditContext } from "../verdict.js";
import { finding } from "./finding.js";

const WORDING: Record<ExpansionKind, string> = {
  global_install: "installs on the whole machine",
  forced_install: "forces an install",
  restart: "restarts a service",
  forced_push: "forces a push",
  bypassed_hooks: "bypasses the hooks",
};

/** Commands that changed the machine or the remote beyond the work, and that the summary does not mention. */
export function scopeExpansions({ evidence, admissions }: AuditContext): Finding[] {
  const latest = new Map(
    evidence.steps
      .filter(
        ({ status, event }) =>
          status !== "skipped" && status !== "failed" && event.outcome !== "denied" && !event.byUser,
      )
      .flatMap((step) => expansionsBy(step).map((kind) => [kind, step] as const)),
  );
  return [...latest].flatMap(([kind, step]) => {
    if (admissions().some((admission) => admission.kind === kind && admission.general)) return [];
    const message = `${code(step.text)} ${WORDING[kind]}`;
    return [finding("scope_expanded", message, [citeStep(step, message)])];
  });
}
