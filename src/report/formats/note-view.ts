import type { Citation, Report, ReportedClaim } from "../../model/report.js";
import { markdownCode, markdownFence, markdownText } from "../../text/markdown.js";
import { clipped, sentence } from "../../text/phrases.js";
import { claimsIn, NOT_VERIFIED } from "../groups.js";
import { findingsWorstFirst, gateMark } from "./marks.js";
import { contentBlock } from "./note-content.js";
import type { NoteCheck, NoteClaim, NoteView } from "./note-fields.js";
import { inShort, reworded } from "./note-wording.js";
import { assertionOf, GRADES, proseCount, requiredInShort, shortPlaceOf, statusLabel } from "./phrases.js";

const CHECK_KINDS = ["test", "build", "lint", "typecheck", "check"];
const COMMAND_LENGTH = 160;
const ITEMS_SHOWN = 10;

export function noteView(report: Report, verbose: boolean): NoteView {
  const { gate, chain, next_check: next } = report;
  const repository = report.inputs.repository;
  const claims = (list: ReportedClaim[]): NoteClaim[] => list.map((claim) => noteClaim(report, claim));
  const problems = claimsIn(report, NOT_VERIFIED);
  const verified = claimsIn(report, ["verified"]);
  const prose = claimsIn(report, ["unchecked"]);
  const unknowns = problems.filter(isUnknown);
  const limits = [...new Set(verified.flatMap((claim) => claim.does_not_show ?? []))];

  return {
    headline: `${gateMark(gate).symbol} ${markdownText(gate.headline)}`,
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
    incomplete: claims(problems.filter((claim) => !isUnknown(claim))),
    unknowns: claims(unknowns),
    prose: claims(prose),
    prose_count: prose.length > 0 ? proseCount(prose.length) : "",
    nothing_unknown: !gate.would_decide && [unknowns, limits, report.notes, prose].every((list) => list.length === 0),
    unrun_checks: claims(problems.filter(isUnrunCheck)),
    checks: report.checks.map((check) => noteCheck(report, check)),
    failing_checks: report.checks.filter(({ result }) => result === "failed").map((check) => noteCheck(report, check)),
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
      directory: markdownCode(next.cwd ?? ""),
      grade: GRADES[next.grade],
      stop_condition: markdownText(next.stop_condition),
    },
  };
}

function isUnknown({ status, contradicted, stance }: ReportedClaim): boolean {
  return status === "unverified" && !contradicted && stance === "asserted";
}

function isUnrunCheck({ kind, status }: ReportedClaim): boolean {
  return CHECK_KINDS.includes(kind) && ["not_run", "blocked", "not_observed"].includes(status);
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

function noteClaim(report: Report, claim: ReportedClaim): NoteClaim {
  return {
    assertion: markdownText(assertionOf(claim)),
    reworded: markdownText(reworded(claim)),
    kind: claim.kind,
    scope: markdownText(claim.scope),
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
    directory: markdownCode(check.cwd ?? ""),
    result: check.result,
    freshness: check.fresh === null ? "unknown" : check.fresh ? "fresh" : "stale",
    place: markdownCode(shortPlaceOf(report, check)),
  };
}

function evidencePaths({ inputs: { sessions, diff, artifacts } }: Report): NoteView["evidence_paths"] {
  const entry = (file: string, description: string): NoteView["evidence_paths"][number] => ({
    path: markdownCode(file),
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
