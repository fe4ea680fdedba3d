import { leavesUndecided } from "../model/findings.js";
import type { Report } from "../model/report.js";
import { counted, inWords } from "../text/phrases.js";
import { againstRequest, claimsIn, type Group, NOT_VERIFIED, PROBLEMS, uncheckedStatements } from "./groups.js";

type Audit = Pick<Report, "claims" | "findings" | "not_checked"> & Pick<Report["gate"], "outcome" | "work_unfinished">;

const isOrAre = (count: number): string => (count === 1 ? "is" : "are");

const REMAINDERS: [Group, (count: number) => string][] = [
  ["partial", (count) => `${count} ${isOrAre(count)} partly backed`],
  ["undecided", (count) => `${count} could not be confirmed`],
  ["admitted", (count) => `${count} ${count === 1 ? "admits" : "admit"} unfinished work`],
];

const shareOf = (count: number, total: number): string =>
  total === 1 ? "The only claim" : `${count} of ${total} claims`;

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
  const notFound = claimsIn(audit, ["not_found"]).length;
  if (notFound > 0) {
    const rest = parts.length > 0 ? ` Of the rest, ${inWords(parts)}.` : "";
    return `${shareOf(notFound, total)} ${notFound === 1 ? "names" : "name"} something that was not found in the evidence.${rest}`;
  }
  return `No claim is contradicted: ${inWords(parts)}.`;
}

function verdict(audit: Audit): string {
  const { claims, findings } = audit;
  const total = claimsIn(audit, [...NOT_VERIFIED, "verified"]).length;
  const failing = claimsIn(audit, PROBLEMS).filter((claim) => claim.fails_gate).length;
  const share = shareOf(failing, total);
  const problems = findings.filter(({ fails_gate, code }) => fails_gate && !leavesUndecided(code)).length;
  if (claims.length === 0) return "No claim was found in the summary.";
  if (failing > 0 && audit.outcome === "inconclusive")
    return `There is not enough evidence to check ${share.toLowerCase()}.`;
  if (failing > 0) return `${share} ${isOrAre(failing)} not backed by the evidence.`;
  if (problems > 0) return `No claim is contradicted, but the audit found ${counted(problems, "other problem")}.`;
  if (findings.some(({ code }) => code === "base_unknown"))
    return "No claim is contradicted, but without --base it is not known which checks the work requires.";
  if (!audit.work_unfinished) return tally(audit, total);
  const isInDoubt = audit.outcome === "inconclusive" || claimsIn(audit, ["not_found"]).length > 0;
  return isInDoubt || findings.some(({ code }) => code === "unreported_failure")
    ? "No claim is contradicted, but the work is unfinished: the last run of a check failed."
    : "The summary is accurate, but the work is unfinished: the last run of a check failed.";
}

/** What the verdict leaves out, where it speaks only of what fails the gate or of a failing check. */
function unconfirmed(audit: Audit): string[] {
  const count = claimsIn(audit, ["not_found", "partial", "undecided"]).length;
  if (count === 0 || (audit.outcome === "passed" && !audit.work_unfinished)) return [];
  const which = claimsIn(audit, PROBLEMS).length > 0 ? `${count} more` : counted(count, "claim");
  return [`${which} could not be fully confirmed.`];
}

function ofRequest(audit: Audit): string[] {
  const codes = againstRequest(audit).map(({ code }) => code);
  const unmet = codes.filter((code) => code === "request_unmet").length;
  const broken = codes.length - unmet;
  return [
    ...(unmet > 0
      ? [`There is no sign of ${counted(unmet, "thing")} that ${unmet === 1 ? "was" : "were"} asked for.`]
      : []),
    ...(broken > 0 ? [`The work breaks ${counted(broken, "rule")} in the request.`] : []),
  ];
}

/** The report's first line: whether the summary can be believed, and how much of it was not looked at. */
export function headline(audit: Audit): string {
  const unchecked = uncheckedStatements(audit).length;
  const told = againstRequest(audit);
  const warnings = audit.findings.filter(
    (finding) => finding.severity === "warning" && !finding.fails_gate && !told.includes(finding),
  ).length;
  const opening = [verdict(audit), ...unconfirmed(audit)];
  return [
    // Where the claims hold, dropped work is the news.
    ...(audit.outcome === "passed" ? [...ofRequest(audit), ...opening] : [...opening, ...ofRequest(audit)]),
    ...(unchecked > 0 ? [`${counted(unchecked, "statement")} ${unchecked === 1 ? "was" : "were"} not checked.`] : []),
    // Beside a failure, a count of warnings is noise. Beside a tick, it keeps the reader from stopping there.
    ...(warnings > 0 && audit.outcome === "passed"
      ? [`There ${isOrAre(warnings)} ${counted(warnings, told.length > 0 ? "other warning" : "warning")}.`]
      : []),
  ].join(" ");
}
