import { type FileResult, problemsIn } from "./file-result.js";
import type { ScanLine } from "./line.js";

const WORST_KEPT = 5;

export type Outcomes = Record<ScanLine["outcome"], number>;

export function totalOf({ passed, failed, inconclusive }: Outcomes): number {
  return passed + failed + inconclusive;
}

const noOutcomes = (): Outcomes => ({ passed: 0, failed: 0, inconclusive: 0 });

function count(counts: Map<string, number>, keys: Iterable<string>): void {
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
}

/** What the evidence refutes comes before what it only fails to show, then the newest first. */
function worseFirst(a: ScanLine, b: ScanLine): number {
  const refuted = ({ claims }: ScanLine): number => claims.filter((claim) => claim.contradicted).length;
  const grounds = ({ claims, findings }: ScanLine): number =>
    [...claims, ...findings].filter((each) => each.fails_gate).length;
  return refuted(b) - refuted(a) || grounds(b) - grounds(a) || (b.at ?? "").localeCompare(a.at ?? "", "en");
}

/** Running totals of a scan. Of the summaries themselves it keeps only the worst few. */
export class Tally {
  readonly files: Record<FileResult["read"], number> = { transcript: 0, delegate: 0, other: 0, unreadable: 0 };
  readonly outcomes: Outcomes = noOutcomes();
  readonly agents: Map<string, Outcomes> = new Map();
  /** Checkable claims. `contradicted` is counted apart from `unverified`. */
  readonly statuses: Map<string, number> = new Map();
  /** Summaries, by the reasons of their claims that fail the gate. */
  readonly reasons: Map<string, number> = new Map();
  /** Summaries, by their findings. */
  readonly findings: Map<string, number> = new Map();
  readonly worst: ScanLine[] = [];
  otherTurns = 0;
  copies = 0;
  skippedLines = 0;
  problems = 0;
  readonly #seen = new Set<string>();

  /** Returns the summaries that are no copies of earlier ones. */
  add(result: FileResult): ScanLine[] {
    this.files[result.read] += 1;
    this.otherTurns += result.turns.filter(({ summary, problem }) => !summary && !problem).length;
    this.skippedLines += result.skippedLines;
    this.problems += problemsIn(result).length;
    const summaries = result.turns.flatMap(({ summary }) => summary ?? []);
    const fresh = summaries.filter(({ id }) => !this.#seen.has(id));
    this.copies += summaries.length - fresh.length;
    for (const summary of fresh) this.#addSummary(summary);
    return fresh;
  }

  /** A scan that missed a part, or found nothing to audit, can't say that all is well. */
  get outcome(): ScanLine["outcome"] {
    const { passed, failed, inconclusive } = this.outcomes;
    if (failed > 0) return "failed";
    return inconclusive > 0 || this.problems > 0 || passed === 0 ? "inconclusive" : "passed";
  }

  #addSummary(summary: ScanLine): void {
    const { id, agent, outcome, claims, findings } = summary;
    this.#seen.add(id);
    const own = this.agents.get(agent) ?? noOutcomes();
    this.agents.set(agent, own);
    own[outcome] += 1;
    this.outcomes[outcome] += 1;
    const checkable = claims.filter(({ reason }) => reason !== "nothing_to_look_for");
    count(
      this.statuses,
      checkable.map(({ status, contradicted }) => (contradicted ? "contradicted" : status)),
    );
    count(this.reasons, new Set(claims.filter((claim) => claim.fails_gate).map(({ reason }) => reason)));
    count(this.findings, new Set(findings.map(({ code }) => code)));
    if (outcome !== "failed") return;
    this.worst.push(summary);
    this.worst.sort(worseFirst).splice(WORST_KEPT);
  }
}
