import { posix, win32 } from "node:path";
import type { Citation, Finding, NextCheck, Report, ReportedClaim } from "../../model/report.js";
import { oneLine } from "../../text/inert.js";
import { clipped, sentence } from "../../text/phrases.js";
import { claimsIn, groupOf, NOT_VERIFIED } from "../groups.js";
import { findingsWorstFirst } from "./marks.js";
import { assertionOf, GRADES, shortPlaceOf, statusLabel } from "./phrases.js";

/** A claim that is not simply verified, or a finding, as a code host shows it. */
export interface Alert {
  code: string;
  level: Finding["severity"];
  title: string;
  lines: string[];
  /** The evidence that stands in a file of the repository; any with a line comes first. */
  places: Citation[];
  claim?: ReportedClaim;
}

const CLAIM_LENGTH = 300;
const PLACES_SHOWN = 5;

export function alertsOf(report: Report): Alert[] {
  const inRepository = repositoryFileTest(report);
  const placed = (evidence: Citation[]): Citation[] =>
    evidence.filter(inRepository).sort((a, b) => Number(b.line !== undefined) - Number(a.line !== undefined));
  const cited = (evidence: Citation[]): string[] => {
    const places = [...new Set(evidence.map((citation) => shortPlaceOf(report, citation)))];
    return places.length > 0 ? [`Evidence: ${places.slice(0, PLACES_SHOWN).join(", ")}`] : [];
  };

  const claims = claimsIn(report, NOT_VERIFIED).map((claim) => ({
    code: claim.reason,
    level: levelOf(claim),
    title: `${statusLabel(claim)}: ${claim.reason}`,
    lines: [
      `“${clipped(assertionOf(claim), CLAIM_LENGTH)}”`,
      claim.explanation,
      ...cited(claim.evidence),
      ...(claim.next_check ? [nextCheckLine(claim.next_check)] : []),
    ].map(oneLine),
    places: placed(claim.evidence),
    claim,
  }));
  const findings = findingsWorstFirst(report).map(({ code, severity, fails_gate, message, evidence }) => ({
    code,
    level: fails_gate ? "error" : severity,
    title: code,
    lines: [message, ...cited(evidence)].map(oneLine),
    places: placed(evidence),
  }));
  return [...claims, ...findings];
}

export function nextCheckLine({ grade, description }: NextCheck): string {
  return `Next check (${GRADES[grade]}): ${sentence(description)}`;
}

/** What the evidence could not decide is never an error: nothing shows it to be wrong. */
function levelOf(claim: ReportedClaim): Alert["level"] {
  const group = groupOf(claim);
  if (group === "contradicted") return "error";
  if (group === "failing") return claim.status === "unverified" ? "warning" : "error";
  // The wording of a change is rarely shown in full, and that is no cause for a warning on the diff.
  const isWording = claim.kind === "change" && claim.status === "partial" && claim.reason !== "some_changes_missing";
  return (group === "partial" || group === "not_found") && !isWording ? "warning" : "note";
}

export function isAbsolute(file: string): boolean {
  return posix.isAbsolute(file) || win32.isAbsolute(file);
}

function repositoryFileTest({ inputs, changes, summary }: Report): (citation: Citation) => boolean {
  const elsewhere = new Set([
    "git",
    summary.source,
    inputs.diff,
    ...inputs.sessions.map(({ file }) => file),
    ...inputs.artifacts.map(({ path }) => path),
  ]);
  const changed = new Set(changes.map(({ path }) => path));
  return ({ file, command }) => {
    if (isAbsolute(file) || file.split(/[\\/]/).includes("..")) return false;
    return changed.has(file) || (!elsewhere.has(file) && command === undefined);
  };
}
