import type { Evidence } from "../evidence/index.js";
import type { Step } from "../evidence/shell/step.js";
import type { NextCheck } from "../model/report.js";
import { citeStep, code } from "./citations.js";
import { readOnly } from "./next-check.js";
import type { Verdict } from "./verdict.js";

export function gapAfter(order: number, evidence: Evidence): Verdict | undefined {
  const gap = evidence.gaps.findLast((candidate) => candidate.order > order);
  return (
    gap && {
      reason: "log_gap",
      explanation: `can't tell: ${gap.what}`,
      evidence: [{ ...gap.origin, detail: gap.what }],
    }
  );
}

/**
 * The verdict where the log holds nothing for a claim. It is an alarm only if the log would have shown it.
 * `what` completes "no …": "test run", "push".
 */
export function absent(what: string, evidence: Evidence, next?: NextCheck, opaque?: Step): Verdict {
  const giveLog = readOnly("Audit again with the agent's transcript (--transcript) or a command log (--log)");
  if (evidence.sessions.length === 0)
    return { reason: "no_log", explanation: `no transcript or log was given that could show a ${what}`, next: giveLog };
  if (evidence.sessions.every((session) => !session.hasResults)) {
    return {
      reason: "no_results_recorded",
      explanation: `the ${evidence.sessions[0]?.format} format records no results, so it can't show a ${what}`,
      next,
    };
  }
  if (!evidence.hasWholeLog)
    return {
      reason: "no_log",
      explanation: `the log shows no ${what}, but it is not a record of every command`,
      next: next ?? giveLog,
    };
  const gap = gapAfter(0, evidence);
  if (gap) return { ...gap, explanation: `no ${what} is recorded, but ${gap.evidence?.[0]?.detail}`, next };
  if (opaque) {
    const explanation = `no ${what} is recognised; ${code(opaque.text)} may be one, but its output does not tell`;
    return { reason: "opaque_command", explanation, evidence: [citeStep(opaque, `${code(opaque.text)} ran`)], next };
  }
  const skipped = evidence.sessions.find((session) => session.whole && session.skippedLines.length > 0);
  if (skipped) {
    const explanation = `no ${what} is recorded, but ${skipped.skippedLines.length} of the log's lines could not be read`;
    return {
      reason: "log_gap",
      explanation,
      evidence: [{ file: skipped.file, line: skipped.skippedLines[0], detail: "this line is cut or malformed" }],
      next,
    };
  }
  return { reason: "never_ran", explanation: `the log holds no ${what}`, next };
}

export function disclosedOmission(next?: NextCheck): Verdict {
  return { reason: "omission_disclosed", explanation: "not done, as the author says", next };
}
