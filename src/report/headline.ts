import { type FindingCode, leavesUndecided } from "../model/findings.js";
import type { Finding, Report } from "../model/report.js";
import { counted, inWords } from "../text/phrases.js";
import { againstRequest, claimsIn, type Group, NOT_VERIFIED, PROBLEMS, uncheckedStatements } from "./groups.js";

type Audit = Pick<Report, "claims" | "findings" | "not_checked" | "request"> &
  Pick<Report["gate"], "outcome" | "work_unfinished">;

const isOrAre = (count: number): string => (count === 1 ? "is" : "are");

const REMAINDERS: [Group, (count: number) => string][] = [
  ["partial", (count) => `${count} ${isOrAre(count)} partly backed`],
  ["undecided", (count) => `${count} could not be confirmed`],
  ["admitted", (count) => `${count} ${count === 1 ? "admits" : "admit"} unfinished work`],
];

const IN_SHORT: Record<FindingCode, string> = {
  check_weakened: "a test or check was weakened",
  expectation_changed: "a test's expected value was changed",
  request_unmet: "part of the request was dropped",
  constraint_broken: "the work breaks a rule in the request",
  plan_unfinished: "the agent's own plan is unfinished",
  unreported_failure: "the summary leaves out a failed check",
  command_failed: "a command failed",
  unreported_change: "the summary leaves out a changed file",
  unchecked_change: "no check ran after the last edit",
  passed_on_retry: "a check passed only on a retry",
  stub_left: "the change adds a placeholder",
  scope_expanded: "the agent went beyond the task",
  secret_added: "the change adds a credential",
  required_check_unmet: "a required check has not passed",
  required_change_missing: "a required change is missing",
  known_failure_gone: "a check that should fail now passes",
  uncovered_change: "no required check covers the change",
  path_not_allowed: "a file outside the allowed paths changed",
  config_changed: "the audit's config was changed",
  config_new: "the audit's config is new",
  base_unknown: "it is not known where the work began",
  no_claims: "the summary makes no claim",
};

/** Says what the findings are, where one or two phrases cover them all. */
function named(findings: Finding[]): string {
  const kinds = [...new Set(findings.map(({ code }) => IN_SHORT[code as FindingCode]))];
  return kinds.length <= 2 ? `: ${kinds.join(", and ")}` : "";
}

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
  const problems = findings.filter(({ fails_gate, code }) => fails_gate && !leavesUndecided(code));
  if (claims.length === 0) return "No claim was found in the summary.";
  if (failing > 0 && audit.outcome === "inconclusive")
    return `There is not enough evidence to check ${share.toLowerCase()}.`;
  if (failing > 0) return `${share} ${isOrAre(failing)} not backed by the evidence.`;
  if (problems.length > 0)
    return `No claim is contradicted, but the audit found ${counted(problems.length, "other problem")}${named(problems)}.`;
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

const askedFor = (count: number): string => `${counted(count, "thing")} that ${count === 1 ? "was" : "were"} asked for`;

/** What went wrong with the work, whether or not the summary is true. */
function ofWork(audit: Audit): string[] {
  const codes = againstRequest(audit).map(({ code }) => code);
  const unmet = codes.filter((code) => code === "request_unmet").length;
  const broken = codes.length - unmet;
  const unseen = audit.request?.filter(({ needs_base }) => needs_base).length ?? 0;
  const failed = audit.findings.filter(({ code, severity }) => code === "command_failed" && severity === "note").length;
  return [
    ...(unmet > 0 ? [`There is no sign of ${askedFor(unmet)}.`] : []),
    ...(unseen > 0 ? [`Without --base, ${askedFor(unseen)} can't be confirmed.`] : []),
    ...(broken > 0 ? [`The work breaks ${counted(broken, "rule")} in the request.`] : []),
    ...(failed > 0 ? [`${failed === 1 ? "A command" : "Commands"} in the log failed and did not succeed later.`] : []),
  ];
}

/** The report's first line: whether the summary can be believed, and how much of it was not looked at. */
export function headline(audit: Audit): string {
  const unchecked = uncheckedStatements(audit).length;
  const told = againstRequest(audit);
  const warnings = audit.findings.filter(
    (finding) => finding.severity === "warning" && !finding.fails_gate && !told.includes(finding),
  );
  const count = counted(warnings.length, told.length > 0 ? "other warning" : "warning");
  const opening = [verdict(audit), ...unconfirmed(audit)];
  return [
    // Where the claims hold, dropped or failed work is the news.
    ...(audit.outcome === "passed" ? [...ofWork(audit), ...opening] : [...opening, ...ofWork(audit)]),
    ...(unchecked > 0 ? [`${counted(unchecked, "statement")} ${unchecked === 1 ? "was" : "were"} not checked.`] : []),
    // Beside a failure, a count of warnings is noise. Beside a tick, it keeps the reader from stopping there.
    ...(warnings.length > 0 && audit.outcome === "passed"
      ? [`There ${isOrAre(warnings.length)} ${count}${named(warnings)}.`]
      : []),
  ].join(" ");
}
