import { chainOfClaims } from "../chain/claims.js";
import { chainOfVerdict } from "../chain/fitting-chain.js";
import { nextSafeCheck } from "../chain/next-check.js";
import { readRemarks } from "../claims/remarks.js";
import { isFreshnessKnown } from "../evidence/freshness.js";
import type { Evidence } from "../evidence/index.js";
import { redRuns } from "../evidence/runs/last-runs.js";
import type { Run } from "../evidence/runs/run.js";
import type { ReadSummary } from "../model/claim.js";
import type { NextCheck, Report, ReportedClaim } from "../model/report.js";
import { isUnchecked } from "../model/unchecked.js";
import { headline } from "../report/headline.js";
import { masked } from "../text/masked.js";
import { describeRun } from "../verdicts/citations.js";
import { collectFindings } from "../verdicts/findings/index.js";
import { decideGate, findingFailsGate, type GateOptions } from "../verdicts/gate.js";
import { judgeClaims } from "../verdicts/index.js";
import { completionLevel } from "../verdicts/level.js";
import { rerun } from "../verdicts/next-check.js";
import { nextForRequirement, requiredChecks, uncoveredPaths } from "../verdicts/requirements/index.js";
import type { AuditContext } from "../verdicts/verdict.js";
import { claimEntry } from "./claim-entry.js";
import { inputsOf, limitsOfLogs, recordOfWork } from "./record.js";
import { reviewAgainstRequest } from "./request.js";
import { weakeningsLeftOut } from "./weakenings.js";

export interface Case {
  summary: Report["summary"];
  read: ReadSummary;
  evidence: Evidence;
  /** The files that were found rather than named. */
  discovered: string[];
  notes: string[];
}

const isChangeUnseen = ({ diff, changed }: Evidence): boolean => diff?.whole === false && changed.length === 0;

function limits({ read, evidence }: Case): string[] {
  const notes = limitsOfLogs(evidence);
  if (read.foreign)
    notes.push(
      "The summary is in a language that claim-audit can't read. Its prose was not read, only its commands, paths, counts and check marks.",
    );
  if (evidence.task?.text.trim() === "")
    notes.push(`${evidence.task.file} is empty, so the work was not compared with a request.`);
  const emptyReport = evidence.artifacts.find(
    ({ path, size }) => size === 0 && /\.(?:xml|tap|lcov|info|json)$/i.test(path),
  );
  if (emptyReport) notes.push(`${emptyReport.path} is empty, so no results were read from it.`);
  if (evidence.sessions.some(({ practiceRuns }) => practiceRuns))
    notes.push("Practice receipts were ignored, because they never count as evidence.");
  if (evidence.runs.some((run) => !isFreshnessKnown(run, evidence)))
    notes.push("The log shows no edit, so the freshness of its runs is unknown.");
  if (isChangeUnseen(evidence) && evidence.rules.checks.length > 0)
    notes.push("Nothing differs from the guessed base, so no required check applies. For committed work, pass --base.");
  return notes;
}

function nextCheck(
  claims: ReportedClaim[],
  red: Run | undefined,
  { required, evidence }: AuditContext,
): NextCheck | null {
  const open = required.filter(({ status, production }) => status === "unmet" && !production);
  const unmet = open.find(({ level }) => level === "block") ?? open[0];
  const failing = claims.filter((claim) => claim.fails_gate);
  // Running the required checks also settles a claim that only lacks a fresh run.
  const lacksRun = ({ kind, reason }: ReportedClaim): boolean =>
    /^(?:test|build|lint|typecheck|check)$/.test(kind) && /^(?:stale_run|no_log|never_ran)$/.test(reason);
  if (!failing.every((claim) => unmet && lacksRun(claim))) return nextSafeCheck(claims);
  if (red) return rerun(red, "Run the failing check again");
  return unmet ? nextForRequirement(unmet, evidence) : nextSafeCheck(claims);
}

export async function buildReport(audited: Case, options: GateOptions): Promise<Report> {
  const { summary, evidence } = audited;
  const context: AuditContext = {
    evidence,
    summary: summary.text,
    claims: audited.read.claims,
    ...(await weakeningsLeftOut(evidence, summary.text)),
    required: requiredChecks(evidence),
  };
  const { judged, ...request } = reviewAgainstRequest(context, judgeClaims(context));
  const claims = judged.map((item) => ({
    ...claimEntry(item, options),
    chain: chainOfVerdict(item.verdict, evidence),
  }));
  const findings = collectFindings({ ...context, remarks: readRemarks(summary.text) }, judged, request.findings).map(
    (finding) => ({
      ...finding,
      fails_gate: findingFailsGate(finding, options),
    }),
  );
  const red = redRuns(evidence).at(-1);
  // The request's review may have found a claim in words that no other reader did.
  const notChecked = audited.read.unread.filter(
    ({ span }) => !request.claimed || span.end <= request.claimed.start || request.claimed.end <= span.start,
  );
  const checked = claims.filter((claim) => !isUnchecked(claim));
  const { outcome, ...gate } = decideGate(claims, findings, red !== undefined, options, audited.read.foreign);
  const told = { claims, findings, not_checked: notChecked, request: request.checklist };
  const result = {
    gate: { outcome, headline: headline({ outcome, ...gate, ...told }), ...gate },
    claims,
    required_checks: context.required,
  };
  return masked({
    version: 1,
    summary,
    gate: result.gate,
    level: completionLevel(result, options, isChangeUnseen(evidence)),
    claims,
    not_checked: notChecked,
    open_items: audited.read.openItems,
    request: request.checklist,
    findings,
    required_checks: context.required,
    uncovered_paths: uncoveredPaths(evidence),
    chain: chainOfClaims(checked, red && describeRun(red)),
    next_check: nextCheck(checked, red, context),
    ...recordOfWork(evidence),
    inputs: inputsOf(evidence, audited.discovered),
    notes: [...audited.notes, ...limits(audited)],
  });
}
