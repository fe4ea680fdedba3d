import { ALARMS } from "../../model/catalogue.js";
import { CHECK_CLAIM_KINDS } from "../../model/claim.js";
import type { Citation, NextCheck, Report, ReportedClaim } from "../../model/report.js";
import { isUnchecked } from "../../model/unchecked.js";
import { markdownCode, markdownFence, markdownText } from "../../text/markdown.js";
import { clipped, counted, sentence } from "../../text/phrases.js";
import { claimsIn, NOT_VERIFIED, onePerClause, uncheckedStatements } from "../groups.js";
import { relativeIn } from "./local-paths.js";
import { findingsWorstFirst, headlineMark, REQUEST_MARKS } from "./marks.js";
import { contentBlock } from "./note-content.js";
import type { NoteCheck, NoteClaim, NoteView } from "./note-fields.js";
import { inShort, reworded } from "./note-wording.js";
import {
  adviceOnFindings,
  assertionOf,
  GRADES,
  openItems,
  requestState,
  requiredInShort,
  shortPlaceOf,
  stagesInShort,
  statusLabel,
  whereItStopped,
} from "./phrases.js";

const COMMAND_LENGTH = 160;
const ITEMS_SHOWN = 10;

const IS_SAFE: Record<NextCheck["grade"], string> = {
  read_only: "yes, it only reads",
  local_rerun: "yes, it runs a check on your machine",
  needs_confirmation: "ask first, as it may change something",
};

export function noteView(report: Report, verbose: boolean): NoteView {
  const { gate, chain, next_check: next } = report;
  const repository = report.inputs.repository;
  const numbered = onePerClause(report.claims).filter((claim) => !isUnchecked(claim));
  const numbers = new Map(numbered.map((claim, index) => [claim, index + 1]));
  const claims = (list: ReportedClaim[]): NoteClaim[] =>
    list.map((claim) => noteClaim(report, claim, numbers.get(claim) ?? 0));
  const problems = claimsIn(report, NOT_VERIFIED);
  const verified = claimsIn(report, ["verified"]);
  const prose = claimsIn(report, ["unchecked"]);
  const unknowns = problems.filter(isUnknown);
  const limits = [...new Set(verified.flatMap((claim) => claim.does_not_show ?? []))];
  const incomplete = problems.filter((claim) => !isUnknown(claim));
  const unchecked = uncheckedStatements(report).map((each) => markdownText(assertionOf(each)));
  const listed = verbose ? unchecked : unchecked.slice(0, ITEMS_SHOWN);
  const open = openItems(report).map((item) => markdownText(assertionOf(item)));
  const isDropped = report.findings.some(({ code }) => code === "request_unmet");
  const failing = report.checks.filter(({ result }) => result === "failed");
  const cited = incomplete.flatMap(({ evidence }) => evidence);
  const otherFailing = failing.filter(({ file, line }) => !cited.some((own) => own.file === file && own.line === line));

  return {
    headline: `${headlineMark(report).symbol} ${markdownText(gate.headline)}`,
    in_short: markdownText(inShort([...verified, ...problems])),
    outcome: gate.outcome,
    level: report.level,
    required_checks: markdownText(requiredInShort(report)),
    would_decide: markdownText(gate.would_decide ?? ""),
    verbose,
    base: markdownCode(repository?.base ?? ""),
    base_chosen_as: markdownText(repository?.base_chosen_as ?? ""),
    head: markdownCode(repository?.head ?? ""),
    branch: markdownCode(repository?.branch ?? ""),
    uncommitted: shortList((repository?.uncommitted ?? []).map(markdownCode), ", "),
    uncommitted_block: contentBlock(repository?.uncommitted_content ?? []),
    claims: claims([...problems, ...verified]),
    completed: claims(verified),
    numbered_claims: claims(numbered),
    request: (report.request ?? []).map((item) => ({
      text: markdownText(item.text),
      status: requestState(item),
      mark: REQUEST_MARKS[item.status].symbol,
    })),
    incomplete: claims(incomplete),
    open_items: open,
    request_dropped: isDropped,
    other_failing_checks: otherFailing.map((check) => noteCheck(report, check)),
    nothing_incomplete: incomplete.length + open.length + failing.length === 0 && !isDropped,
    not_checked: listed,
    more_not_checked:
      unchecked.length > listed.length ? counted(unchecked.length - listed.length, "more statement") : "",
    limits_in_short: markdownText(
      sentence(
        limits.filter((limit) => !limits.some((other) => other !== limit && other.startsWith(limit))).join("; "),
      ),
    ),
    stopped_at: markdownText(sentence(whereItStopped(chain)?.words ?? "No stage failed")),
    advice: markdownText(adviceOnFindings(report) ?? ""),
    stages_in_short: markdownText(stagesInShort(chain)),
    unknowns: claims(unknowns),
    prose: claims(prose),
    prose_count: prose.length > 0 ? `${counted(prose.length, "statement")} could not be checked` : "",
    nothing_unknown:
      !gate.would_decide && [unknowns, limits, report.notes, unchecked].every((list) => list.length === 0),
    unrun_checks: claims(problems.filter(isUnrunCheck)),
    checks: report.checks.map((check) => noteCheck(report, check)),
    failing_checks: failing.map((check) => noteCheck(report, check)),
    findings: findingsWorstFirst(report).map(({ code, severity, message, evidence }) => ({
      code: markdownCode(code),
      severity,
      message: markdownText(sentence(message)),
      evidence: cite(report, evidence),
    })),
    limits: limits.map((limit) => markdownText(sentence(limit))),
    notes: report.notes.map(markdownText),
    changes: report.changes.map(({ path, status }) => ({ path: markdownCode(path), status })),
    external_actions: report.external_actions.map((action) => ({
      detail: markdownText(action.detail),
      evidence: cite(report, [action]),
      place: markdownCode(shortPlaceOf(report, action)),
    })),
    evidence_paths: evidencePaths(report),
    stages: chain.stages.map(({ stage, status, observation }) => ({
      stage: markdownText(stage),
      status,
      observation: markdownText(observation),
    })),
    breakpoint: markdownText(chain.first_breakpoint ?? ""),
    next_check: next && {
      description: markdownText(sentence(next.description)),
      command_block: next.command ? markdownFence(next.command, "sh") : "",
      directory: markdownCode(inRepository(report, next.cwd ?? "")),
      grade: GRADES[next.grade],
      is_safe: IS_SAFE[next.grade],
      stop_condition: markdownText(next.stop_condition),
    },
  };
}

/** A note is read in other checkouts, where this one's path means nothing. */
const inRepository = ({ inputs }: Report, path: string): string => relativeIn(path, inputs.repository?.root);

function isUnknown({ status, contradicted, stance }: ReportedClaim): boolean {
  return status === "unverified" && !contradicted && stance === "asserted";
}

function isUnrunCheck({ kind, status }: ReportedClaim): boolean {
  return CHECK_CLAIM_KINDS.includes(kind) && ALARMS.has(status);
}

function shortList(items: string[], separator: string): string {
  const more = items.length > ITEMS_SHOWN ? ` and ${items.length - ITEMS_SHOWN} more` : "";
  return items.slice(0, ITEMS_SHOWN).join(separator) + more;
}

function cite(report: Report, evidence: Citation[]): string {
  const cited = evidence.map((citation) => {
    const place = markdownCode(shortPlaceOf(report, citation));
    if (citation.command === undefined) return place;
    const exit = citation.exit_code ?? "unknown";
    return `${place}: ${markdownCode(clipped(citation.command, COMMAND_LENGTH))}, exit code ${exit}`;
  });
  return shortList([...new Set(cited)], "; ");
}

function noteClaim(report: Report, claim: ReportedClaim, number: number): NoteClaim {
  const next = claim.next_check?.description.replace(/, for ".*"$/, "") ?? "none";
  const isTheNext = claim.next_check && claim.next_check.description === report.next_check?.description;
  return {
    number,
    own_next_step: markdownText(isTheNext ? "see above" : next),
    assertion: markdownText(assertionOf(claim)),
    reworded: markdownText(reworded(claim)),
    kind: claim.kind,
    scope: markdownText(inRepository(report, claim.scope).replace(/^as worded$|, in \.$/, "")),
    status: statusLabel(claim),
    reason: markdownCode(claim.reason),
    explanation: markdownText(sentence(claim.explanation)),
    evidence: cite(report, claim.evidence),
    does_not_show: markdownText(claim.does_not_show ?? ""),
    next_step: markdownText(claim.next_check?.description ?? ""),
  };
}

function noteCheck(report: Report, check: Report["checks"][number]): NoteCheck {
  return {
    command: markdownCode(check.command ?? check.kind),
    directory: markdownCode(inRepository(report, check.cwd ?? "")),
    result: check.result,
    freshness: check.fresh === null ? "unknown" : check.fresh ? "fresh" : "stale",
    place: markdownCode(shortPlaceOf(report, check)),
  };
}

function evidencePaths(report: Report): NoteView["evidence_paths"] {
  const { sessions, diff, artifacts } = report.inputs;
  const entry = (file: string, description: string): NoteView["evidence_paths"][number] => ({
    path: markdownCode(inRepository(report, file)),
    description: markdownText(description),
  });
  return [
    ...sessions.map(({ file, kind, format }) => entry(file, `${kind}, ${format}`)),
    ...(diff === null ? [] : [entry(diff, "diff")]),
    ...artifacts.map(({ path, type, size, sha256 }) =>
      entry(path, `artifact, ${type}, ${size} bytes, SHA-256 \`${sha256}\``),
    ),
  ];
}
