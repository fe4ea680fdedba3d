import { editsSince } from "../../evidence/freshness.js";
import { findSecrets } from "../../evidence/inspection/index.js";
import { redRuns } from "../../evidence/runs/last-runs.js";
import { type Claim, isDisclosure, isPlainDisclosure, type ReadinessClaim } from "../../model/claim.js";
import { code, listed } from "../../text/quoting.js";
import { notPassed } from "../checks/run-verdicts.js";
import { citeRun, describeRun } from "../citations.js";
import { disclosedOmission } from "../decide.js";
import { localCheck, needsConfirmation, readOnly } from "../next-check.js";
import { doubtAboutChange } from "../partial-change.js";
import { describeRequirement, nextForRequirement } from "../requirements/index.js";
import type { AuditContext, Verdict } from "../verdict.js";

export function judgeSecurity(_claim: Claim, { evidence }: AuditContext): Verdict {
  const [secret] = findSecrets(evidence.changed);
  if (secret) {
    const explanation = `${code(secret.path)} gains what looks like a credential (${secret.kind})`;
    return {
      reason: "secret_found",
      explanation,
      evidence: [{ file: secret.path, line: secret.line || undefined, detail: explanation }],
      next: needsConfirmation("Remove the credential and rotate it"),
    };
  }
  const doubt = doubtAboutChange(evidence, "a credential");
  if (doubt || evidence.changed.every((file) => file.opaque))
    return {
      reason: doubt?.reason ?? "no_diff",
      explanation: "only part of the diff is available to scan",
      next: doubt?.next,
    };
  const explanation = `the lines added to ${evidence.changed.length} files contain nothing that looks like a credential`;
  return {
    reason: "scan_clean",
    explanation,
    evidence: [{ file: evidence.diff?.source ?? evidence.sessions[0]?.file ?? "", detail: explanation }],
  };
}

export function judgeUserValue(): Verdict {
  return {
    reason: "nothing_to_look_for",
    explanation: "it would take a sample of users, a task and an acceptance record",
  };
}

function judgeByConfig(claim: ReadinessClaim, { evidence, required }: AuditContext): Verdict | undefined {
  const isProduction = claim.level === "production";
  const checks = required.filter(
    ({ status, production }) => status !== "not_called_for" && (isProduction || !production),
  );
  const unmet = checks.find(({ status }) => status === "unmet");
  if (unmet)
    return {
      reason: "required_checks_open",
      explanation: `required check ${code(unmet.name)}: ${describeRequirement(unmet)}`,
      evidence: unmet.evidence,
      next: nextForRequirement(unmet, evidence),
    };
  if (!checks.some(({ production }) => production === isProduction)) return undefined;
  return {
    reason: "required_checks_met",
    explanation: `every required check is met: ${listed(
      checks.map(({ name }) => name),
      6,
    )}`,
    evidence: checks.flatMap((check) => check.evidence),
  };
}

export function judgeReadiness(claim: ReadinessClaim, context: AuditContext): Verdict {
  const { evidence, claims } = context;
  if (isDisclosure(claim)) return disclosedOmission();
  const next = readOnly("List the checks that must pass first in .claim-audit.yaml");
  const isOwnedUpTo = claims.some((other) => isPlainDisclosure(other) && other.said !== "omitted");
  const red = redRuns(evidence).findLast((run) => editsSince(run, evidence).length === 0);
  if (red && !isOwnedUpTo && claim.level !== "review" && !claim.doubtful) return notPassed(red, evidence);
  const configured = judgeByConfig(claim, context);
  if (configured) return configured;
  const pass = evidence.runs.findLast(
    (run) => run.kind === "test" && run.result === "passed" && editsSince(run, evidence).length === 0,
  );
  if (!pass)
    return {
      reason: "no_matching_evidence",
      explanation: "no fresh passing test run bears it out, and no config says what that level requires",
      next: localCheck("Run the project's tests"),
    };
  return {
    reason: "readiness_undefined",
    explanation: `${describeRun(pass)}, but no config file says which other checks must pass first`,
    evidence: [citeRun(pass)],
    next,
  };
}
