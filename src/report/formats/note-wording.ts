import type { ClaimKind } from "../../model/claim.js";
import { CHECK_CLAIM_KINDS } from "../../model/claim.js";
import type { ReportedClaim } from "../../model/report.js";

const SUBJECTS: Record<ClaimKind, string> = {
  change: "change",
  no_change: "what was left alone",
  test: "tests",
  build: "build",
  lint: "lint",
  typecheck: "type check",
  check: "checks",
  command: "command",
  artifact: "artifact",
  measurement: "figure",
  vcs: "git step",
  deploy: "deployment",
  runtime: "manual test",
  visual: "appearance",
  behavior: "behavior",
  action: "external action",
  source: "citation",
  security: "absence of secrets",
  user_value: "value to users",
  readiness: "readiness",
};

const SUITES: [name: string, words: RegExp][] = [
  ["end-to-end", /\be2e\b|end[- ]to[- ]end|端到端/i],
  ["integration", /\bintegration\b|集成/i],
  ["smoke", /\bsmoke\b|冒烟/i],
  ["unit", /\bunit\b|单元|单测/i],
];

const WORDS_FOR_REASON: Record<string, string> = {
  failure_confirmed: "failing",
  stale_run: "verified only before later edits",
  weakened_check: "passing, but a check was weakened",
  mocked_only: "verified only against a mock",
  not_exercised: "written but not tested",
  no_read_back: "done but not confirmed",
};

const WORDS_FOR_STATUS: Record<ReportedClaim["status"], string> = {
  verified: "verified",
  partial: "only partly confirmed",
  unverified: "not confirmed",
  blocked: "blocked",
  not_run: "not run",
  not_observed: "not found",
};

const RUNNABLE: ClaimKind[] = [...CHECK_CLAIM_KINDS, "command"];

function subjectOf({ kind, text, scope, status }: ReportedClaim): string {
  if (kind !== "test") return SUBJECTS[kind];
  const suites = SUITES.flatMap(([name, words]) => (words.test(text) ? name : []));
  if (suites.length > 0) return `${suites.join(" and ")} tests`;
  return status === "verified" && scope.startsWith("only ") ? "selected tests" : SUBJECTS.test;
}

/** What may be said of a claim on its evidence: "unit tests verified", "end-to-end tests not run". */
export function reworded(claim: ReportedClaim): string {
  const isUndone = claim.status === "not_run" && !RUNNABLE.includes(claim.kind);
  if (isUndone) return `${subjectOf(claim)} not done`;
  const standing = claim.contradicted
    ? "contradicted"
    : (WORDS_FOR_REASON[claim.reason] ?? WORDS_FOR_STATUS[claim.status]);
  return `${subjectOf(claim)} ${standing}`;
}

/** All of them in a line, each once. */
export function inShort(claims: ReportedClaim[]): string {
  const counts = new Map<string, number>();
  for (const words of claims.map(reworded)) counts.set(words, (counts.get(words) ?? 0) + 1);
  return [...counts].map(([words, count]) => (count > 1 ? `${words} (${count} claims)` : words)).join("; ");
}
