import { deliveryChain, nextSafeCheck } from "../chain/delivery.js";
import type { ReadSummary } from "../claims/index.js";
import type { Evidence } from "../evidence/index.js";
import { describeRun } from "../verdicts/citations.js";
import { collectFindings } from "../verdicts/findings/index.js";
import { undisclosedWeakenings } from "../verdicts/findings/weakenings.js";
import { decideGate, findingFailsGate, type GateOptions } from "../verdicts/gate.js";
import { judgeClaims } from "../verdicts/index.js";
import { redRuns } from "../verdicts/last-runs.js";
import { rerun } from "../verdicts/next-check.js";
import type { Hearing } from "../verdicts/verdict.js";
import { claimEntry } from "./claim-entry.js";
import { masked } from "./masked.js";
import type { Report } from "./model.js";
import { inputsOf, recordOfWork, showsWhenFilesChanged } from "./record.js";

export interface Case {
  summary: Report["summary"];
  read: ReadSummary;
  evidence: Evidence;
  /** The transcript that was found rather than named. */
  discovered?: string;
  notes: string[];
}

function limits({ read, evidence }: Case): string[] {
  const notes = evidence.sessions.flatMap(({ file, format, hasResults, skippedLines }) => [
    ...(skippedLines.length > 0
      ? [
          `${file}: ${skippedLines.length} cut or malformed ${skippedLines.length === 1 ? "line was" : "lines were"} skipped, the first at line ${skippedLines[0]}.`,
        ]
      : []),
    ...(hasResults
      ? []
      : [`${file}: the ${format} format records no tool results, so it can't show that anything passed.`]),
  ]);
  if (read.foreign)
    notes.push(
      "The summary is in neither English nor Chinese. Its prose was not read, only its commands, paths, counts and ticks.",
    );
  if (evidence.runs.length > 0 && !showsWhenFilesChanged(evidence))
    notes.push("The log shows no edit, so the freshness of its runs is unknown.");
  return notes;
}

export function buildReport(audited: Case, options: GateOptions): Report {
  const { summary, evidence } = audited;
  const hearing: Hearing = {
    evidence,
    summary: summary.text,
    claims: audited.read.claims,
    weakenings: undisclosedWeakenings(evidence.changed, summary.text),
  };
  const judged = judgeClaims(hearing);
  const claims = judged.map((item) => claimEntry(item, options));
  const findings = collectFindings(hearing, judged).map((finding) => ({
    ...finding,
    fails_gate: findingFailsGate(finding, options),
  }));
  const red = redRuns(evidence).at(-1);
  const mendRed =
    red && !claims.some((claim) => claim.fails_gate) ? rerun(red, "Run the failing check again") : undefined;
  return masked({
    version: 1,
    summary,
    gate: decideGate(claims, findings, red !== undefined, options),
    claims,
    findings,
    chain: deliveryChain(claims, red && describeRun(red)),
    next_check: mendRed ?? nextSafeCheck(claims),
    ...recordOfWork(evidence),
    inputs: inputsOf(evidence, audited.discovered),
    notes: [...audited.notes, ...limits(audited)],
  });
}
