import { leavesUndecided } from "../model/catalogue.js";
import type { Report } from "../model/report.js";
import { counted } from "../text/phrases.js";
import { claimsIn, type Group, isUnchecked, uncheckedStatements } from "./groups.js";

type Audit = Pick<Report, "claims" | "findings" | "not_checked"> & Pick<Report["gate"], "outcome" | "work_unfinished">;

const isOrAre = (count: number): string => (count === 1 ? "is" : "are");

function inWords(items: string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join("");
}

const REMAINDERS: [Group, (count: number) => string][] = [
  ["partial", (count) => `${count} ${isOrAre(count)} partly backed`],
  ["undecided", (count) => `${count} could not be confirmed`],
  ["admitted", (count) => `${count} ${count === 1 ? "admits" : "admit"} unfinished work`],
];

function tally(audit: Audit, total: number): string {
  const verified = claimsIn(audit, ["verified"]).length;
  if (total === 0) return "The summary says nothing that could be checked.";
  if (verified === total)
    return `${["The only claim is", "Both claims are"][total - 1] ?? `All ${total} claims are`} backed by the evidence.`;
  const parts = REMAINDERS.flatMap(([group, words]) => {
    const count = claimsIn(audit, [group]).length;
    return count > 0 ? words(count) : [];
  });
  if (verified > 0) parts.unshift(`${verified} ${isOrAre(verified)} backed`);
  return `No claim is contradicted: ${inWords(parts)}.`;
}

function verdict(audit: Audit): string {
  const { claims, findings } = audit;
  const total = claims.filter((claim) => !isUnchecked(claim)).length;
  const failing = claims.filter((claim) => claim.fails_gate).length;
  const share = total === 1 ? "the only claim" : `${failing} of ${total} claims`;
  const problems = findings.filter(({ fails_gate, code }) => fails_gate && !leavesUndecided(code)).length;
  if (claims.length === 0) return "No claim was found in the summary.";
  if (failing > 0 && audit.outcome === "inconclusive") return `There is not enough evidence to check ${share}.`;
  if (failing > 0) return `${share.replace(/^t/, "T")} ${isOrAre(failing)} not backed by the evidence.`;
  if (problems > 0) return `No claim is contradicted, but the audit found ${counted(problems, "other problem")}.`;
  if (findings.some(({ code }) => code === "base_unknown"))
    return "No claim is contradicted, but without --base it is not known which checks the work requires.";
  if (!audit.work_unfinished) return tally(audit, total);
  return audit.outcome === "inconclusive" || findings.some(({ code }) => code === "unreported_failure")
    ? "No claim is contradicted, but the work is unfinished: the last run of a check failed."
    : "The summary is accurate, but the work is unfinished: the last run of a check failed.";
}

/** The report's first line: whether the summary can be believed, and how much of it was not looked at. */
export function headline(audit: Audit): string {
  const unchecked = uncheckedStatements(audit).length;
  const warnings = audit.findings.filter(({ severity, fails_gate }) => severity === "warning" && !fails_gate).length;
  return [
    verdict(audit),
    ...(unchecked > 0 ? [`${counted(unchecked, "statement")} ${unchecked === 1 ? "was" : "were"} not checked.`] : []),
    // Beside a failure, a count of warnings is noise. Beside a tick, it keeps the reader from stopping there.
    ...(warnings > 0 && audit.outcome === "passed"
      ? [`There ${isOrAre(warnings)} ${counted(warnings, "warning")}.`]
      : []),
  ].join(" ");
}
