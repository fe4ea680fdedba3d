import { REASONS } from "../model/catalogue.js";
import { type ClaimKind, isDisclosure } from "../model/claim.js";
import type { NextCheck, ReportedClaim } from "../model/report.js";
import { shortened } from "../text/quoting.js";
import { claimFailsGate, type GateOptions } from "../verdicts/gate.js";
import type { Judged } from "../verdicts/verdict.js";

const ANOTHER_MACHINE = "the result on another machine";

/** What even the best evidence for each kind leaves open. */
const DOES_NOT_SHOW: Record<ClaimKind, string> = {
  change: "that the code is right",
  no_change: "anything outside the change that was read",
  test: `${ANOTHER_MACHINE}, or anything that these tests do not exercise`,
  build: `${ANOTHER_MACHINE}, or that what was built works`,
  lint: ANOTHER_MACHINE,
  typecheck: ANOTHER_MACHINE,
  check: ANOTHER_MACHINE,
  command: "the command's effect",
  artifact: "the file's quality",
  measurement: "the figure on other machines",
  vcs: "review or release",
  deploy: "that it works for users",
  runtime: "anything off the path that was tried",
  visual: "other screen sizes, or that everyone can use it",
  behavior: "cases that were not tried",
  action: "that anyone has seen it",
  source: "that it applies here",
  security: "systems outside the change, or forms of credential that the scan does not know",
  user_value: "that users are helped",
  readiness: "anything that the required checks do not cover",
};

/** A step with no command has to say which claim it is about. */
function stepFor(claim: string, next: NextCheck): NextCheck {
  if (next.command) return next;
  const step = next.description.replace(/^./, (first) => first.toLowerCase());
  return { ...next, description: `For "${shortened(claim.replace(/[*✅✓]/g, ""), 60)}": ${step}` };
}

export function claimEntry({ claim, verdict }: Judged, options: GateOptions): ReportedClaim {
  const { outcome } = REASONS[verdict.reason];
  const result = {
    kind: claim.kind,
    stance: isDisclosure(claim) ? ("disclosed" as const) : ("asserted" as const),
    status: outcome === "contradicted" ? ("unverified" as const) : outcome,
    contradicted: outcome === "contradicted",
    reason: verdict.reason,
    doubtful: claim.doubtful || undefined,
  };
  const { paths, symbols, commands } = claim.anchors;
  const named = [...new Set([...commands, ...paths.map(({ path }) => path), ...symbols])].slice(0, 4).join(", ");
  return {
    text: claim.text,
    span: claim.span,
    ...result,
    fails_gate: claimFailsGate(result, options),
    explanation: verdict.explanation,
    scope: verdict.scope ?? (named || "as worded"),
    evidence: verdict.evidence ?? [],
    does_not_show: verdict.evidence?.length ? DOES_NOT_SHOW[claim.kind] : undefined,
    next_check: verdict.next ? stepFor(claim.text, verdict.next) : null,
  };
}
