import type { Citation, NextCheck, Report, ReportedClaim } from "../../model/report.js";
import { type Piece, splitCodeSpans } from "../../text/code-spans.js";
import { clipped, counted, sentence } from "../../text/phrases.js";
import { claimsIn, groupOf, NOT_VERIFIED, uncheckedStatements } from "../groups.js";
import { stretchesOf } from "./marked-summary.js";
import {
  claimMark,
  findingMark,
  findingsWorstFirst,
  headlineMark,
  type Mark,
  REQUEST_MARKS,
  STAGE_MARKS,
} from "./marks.js";
import {
  assertionOf,
  GRADES,
  openItems,
  requestState,
  requiredInShort,
  shortPlaceOf,
  sourcesRead,
  stageName,
  statusLabel,
} from "./phrases.js";

// Mustache looks in the enclosing scope for a name that is undefined, so what is absent here is null or empty.

type TimelineEntry = Report["timeline"][number];

const LABEL_LENGTH = 200;
const RUN_MARKS: Partial<Record<string, Mark>> = {
  passed: { symbol: "✓", tone: "good" },
  failed: { symbol: "✗", tone: "bad" },
};

const rich = (text: string | undefined): Piece[] => splitCodeSpans(text ?? "");

/** What templates/page/report.html is filled with. Nothing here is escaped yet. */
export function pageView(report: Report): object {
  const { gate, chain, inputs } = report;
  const views = new Map(report.claims.map((claim, index) => [claim, claimView(report, claim, index + 1)]));
  const viewsOf = (claims: ReportedClaim[]): ClaimView[] => claims.flatMap((claim) => views.get(claim) ?? []);
  return {
    gate: {
      ...headlineMark(report),
      outcome: gate.outcome,
      level: report.level,
      required: requiredInShort(report),
      title: gate.headline,
      headline: rich(gate.headline),
    },
    wouldDecide: rich(gate.would_decide),
    problems: viewsOf(claimsIn(report, NOT_VERIFIED)),
    claims: viewsOf(claimsIn(report)),
    tally: tally(report),
    request: (report.request ?? []).map((item) => ({
      ...REQUEST_MARKS[item.status],
      status: requestState(item),
      words: rich(item.text),
    })),
    open: openItems(report).map((item) => ({ words: rich(assertionOf(item)) })),
    unchecked: uncheckedStatements(report).map((item) => ({ words: rich(assertionOf(item)) })),
    summary: stretchesOf(report).map(({ text, covering, ending }) => {
      const [worst, ...others] = viewsOf(covering);
      const mark = worst && { tone: worst.tone, ids: [worst, ...others].map(({ id }) => id).join(" ") };
      return { text, mark: mark ?? null, ending: viewsOf(ending) };
    }),
    stages: chain.stages.map(({ stage, status, observation }) => ({
      ...STAGE_MARKS[status],
      stage: stageName(stage),
      status,
      observation: rich(observation),
      breakpoint: stage === chain.first_breakpoint,
    })),
    next: nextCheckView(report.next_check),
    findings: findingsWorstFirst(report).map((finding) => ({
      ...findingMark(finding),
      severity: finding.severity,
      name: finding.code,
      message: rich(finding.message),
      evidence: finding.evidence.map((citation) => citationView(report, citation)),
    })),
    timeline: groupEdits(report.timeline).map((entries) => timelineView(report, entries)),
    actions: { evidence: report.external_actions.map((citation) => citationView(report, citation)) },
    read: [`summary \`${report.summary.source}\``, ...sourcesRead(report)].map((text) => ({ pieces: rich(text) })),
    head: inputs.repository?.head ?? "",
    notes: report.notes.map((note) => ({ pieces: rich(note) })),
  };
}

interface ClaimView extends Mark {
  id: string;
  [field: string]: unknown;
}

function claimView(report: Report, claim: ReportedClaim, number: number): ClaimView {
  return {
    ...claimMark(claim),
    id: `claim-${number}`,
    status: groupOf(claim) === "unchecked" ? "not checked" : statusLabel(claim),
    plain: clipped(assertionOf(claim), LABEL_LENGTH),
    assertion: rich(assertionOf(claim)),
    kind: claim.kind,
    reason: claim.reason,
    failsGate: claim.fails_gate,
    explanation: rich(sentence(claim.explanation)),
    scope: rich(claim.scope),
    doesNotShow: rich(claim.does_not_show),
    evidence: claim.evidence.map((citation) => citationView(report, citation)),
    next: nextCheckView(claim.next_check),
  };
}

/** The count of each mark in use, which is also the legend. */
function tally(report: Report): object[] {
  const counts = new Map<string, Mark & { label: string; count: number }>();
  for (const claim of claimsIn(report)) {
    const label = groupOf(claim) === "unchecked" ? "not checked" : statusLabel(claim);
    const entry = counts.get(label) ?? { ...claimMark(claim), label, count: 0 };
    counts.set(label, { ...entry, count: entry.count + 1 });
  }
  return [...counts.values()];
}

function citationView(report: Report, citation: Citation): object {
  const { command, cwd, exit_code, excerpt = "" } = citation;
  const isHunk = command === undefined && /^@@ /m.test(excerpt);
  const lines = excerpt === "" ? [] : excerpt.trimEnd().split(/\r?\n/);
  return {
    place: shortPlaceOf(report, citation),
    detail: rich(citation.detail),
    run: command === undefined ? null : { command, cwd: cwd ?? "", exit: String(exit_code ?? "unknown") },
    excerpt: lines.map((line) => ({
      line,
      added: isHunk && line.startsWith("+"),
      removed: isHunk && line.startsWith("-"),
    })),
  };
}

function nextCheckView(check: NextCheck | null): object | null {
  return (
    check && {
      description: rich(sentence(check.description)),
      command: check.command ?? "",
      cwd: check.cwd ?? "",
      grade: GRADES[check.grade],
      stop: rich(check.stop_condition),
    }
  );
}

type Group = [TimelineEntry, ...TimelineEntry[]];

/** Edits in a row become one step, so that the runs between them stand out. */
function groupEdits(timeline: TimelineEntry[]): Group[] {
  const groups: Group[] = [];
  for (const entry of timeline) {
    const last = groups.at(-1);
    if (last?.[0].type === "edit" && entry.type === "edit") last.push(entry);
    else groups.push([entry]);
  }
  return groups;
}

function timelineView(report: Report, entries: Group): object {
  const [first] = entries;
  const { type, result = "unknown", stale = false } = first;
  const mark: Mark =
    type === "edit" ? { symbol: "✎", tone: "quiet" } : (RUN_MARKS[result] ?? { symbol: "?", tone: "warn" });
  return {
    ...(stale && result === "passed" ? { symbol: "◐", tone: "warn" } : mark),
    what: type === "edit" ? counted(entries.length, "edit") : result,
    labels: [...new Set(entries.map(({ label }) => clipped(label, LABEL_LENGTH)))],
    stale,
    place: shortPlaceOf(report, first),
    time: first.at ? `${first.at.slice(11, 19)} UTC` : "",
  };
}
