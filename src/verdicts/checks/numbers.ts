import { isFresh } from "../../evidence/freshness.js";
import type { Evidence } from "../../evidence/index.js";
import type { Counts } from "../../evidence/runners/index.js";
import { isFiltered, rerunsFailures } from "../../evidence/runs/reach.js";
import { identityOf, type Run, totalCounts } from "../../evidence/runs/run.js";
import type { CheckClaim } from "../../model/claim.js";
import { namesOf } from "./names.js";

const MOST_SUMMED = 10;

function agrees(claimed: number, printed: number | undefined, claim: CheckClaim): boolean {
  if (printed === undefined) return false;
  const isRounded =
    claim.counts.approximate &&
    Math.abs(printed - claimed) <=
      Math.max(claimed * 0.1, claim.particulars.countIsMinimum && printed > claimed ? printed : 0);
  return claimed === printed || isRounded === true;
}

/** Every count of passing tests that a run printed: its total, and those of its packages and files. */
function printedPasses(run: Run): (number | undefined)[] {
  const topLevel = run.reports.map((report) => report.passes.filter((name) => !name.includes("/")).length || undefined);
  return [
    totalCounts(run.reports).passed,
    ...run.reports.flatMap((report) => [report.counts.passed, ...report.parts.map((part) => part.counts.passed)]),
    ...topLevel,
    // ExUnit counts its doctests apart.
    ...run.reports.map(
      ({ closingLine }) => Number(/doctests?, (\d+) tests, 0 failures$/.exec(closingLine)?.[1]) || undefined,
    ),
  ];
}

export function printsClaimedCount(claim: CheckClaim, run: Run): boolean {
  const { passed } = claim.counts;
  if (passed === undefined) return false;
  // "118 examples, no failures" gives the total, with those that were skipped.
  const totals = totalCounts(run.reports);
  const total =
    claim.particulars.countIsTotal && totals.passed !== undefined ? totals.passed + (totals.skipped ?? 0) : undefined;
  return [total, ...printedPasses(run)].some((printed) => agrees(passed, printed, claim));
}

/** A run of some of the tests that another has run adds no tests to it. */
const overlap = (a: Run, b: Run): boolean =>
  a !== b && isFiltered(a) && !isFiltered(b) && a.cwd === b.cwd && rerunsFailures(b, a);

/** Fresh passing runs of different tests whose counts add up to the claimed one. */
export function runsThatSum(claim: CheckClaim, runs: Run[], evidence: Evidence): Run[] | undefined {
  const { passed } = claim.counts;
  if (passed === undefined) return undefined;
  const latest = [...new Map(runs.map((run) => [identityOf(run), run])).values()].sort((a, b) => a.order - b.order);
  const terms = latest
    .slice(-3 * MOST_SUMMED)
    .filter((run) => run.result === "passed" && isFresh(run, evidence))
    .flatMap((run) =>
      run.reports
        .flatMap((report): { counts: Counts }[] =>
          report.parts.length > 1 && report.parts.length < 5 ? report.parts : [report],
        )
        .map((part) => ({ run, count: part.counts.passed ?? 0 })),
    )
    .slice(-MOST_SUMMED);
  for (let chosen = 2 ** terms.length - 1; chosen > 0; chosen -= 1) {
    const picked = terms.filter((_term, index) => chosen & (1 << index));
    const sum = picked.reduce((total, term) => total + term.count, 0);
    if (!agrees(passed, sum, claim)) continue;
    const summed = [...new Set(picked.map((term) => term.run))];
    if (!summed.some((a) => summed.some((b) => overlap(a, b)))) return summed;
  }
  return undefined;
}

/** Of output that comes package by package, a filter leaves only some of the figures. */
function isIncomplete({ reports, step, tools }: Run): boolean {
  const isPiecemeal = reports.some((report) => /^(?:go|cargo) test$/.test(report.tool) || report.label !== undefined);
  return (
    isPiecemeal && ((step?.filters.length ?? 0) > 0 || step?.event.lost !== undefined || tools.includes("go test"))
  );
}

/** The claim's figures are those of some of the run's tests. */
function isOfPart(claim: CheckClaim, run: Run, pinned: boolean): boolean {
  const namesItsFile = pinned && run.selection.paths.length === 1 && claim.anchors.paths.length === 1;
  return (
    (claim.ownWork && !claim.particulars.ofTheRest) || (namesOf(claim).some((name) => name !== "unit") && !namesItsFile)
  );
}

/** A lower figure is no error where it is plainly that of a part, or the sentence also gives the total or the rest. */
function isShare(
  { particulars: { ofTheRest, numbersNearby = [] } }: CheckClaim,
  claimed: number,
  printed: number,
): boolean {
  return (
    ofTheRest === true ||
    claimed * 2 < printed ||
    numbersNearby.includes(printed) ||
    numbersNearby.includes(printed - claimed)
  );
}

function testDiscrepancy(claim: CheckClaim, run: Run, isPart: boolean): string | undefined {
  const { passed: printed, failed: printedFailed = 0 } = totalCounts(run.reports);
  const { passed, failed, total } = claim.counts;
  if (failed !== undefined && printedFailed > failed && !isPart) return `the summary says ${failed} failed`;
  if (passed === undefined || printed === undefined) return undefined;
  if (printsClaimedCount(claim, run)) {
    const overstatesTotal = passed === total && printed === passed && printedFailed > 0 && !isPart;
    return overstatesTotal ? `the summary says that all of ${total} passed` : undefined;
  }
  return passed < printed && (isPart || isShare(claim, passed, printed))
    ? undefined
    : `the summary says ${passed} passed`;
}

/** How the figures in a claim differ from those that the run printed for the same thing, if they do. */
export function discrepancy(claim: CheckClaim, run: Run, pinned: boolean): string | undefined {
  if (claim.kind === "test")
    return isIncomplete(run) ? undefined : testDiscrepancy(claim, run, isOfPart(claim, run, pinned));
  const isOfWholeRun = (pinned && isFiltered(run)) || (namesOf(claim).length === 0 && !claim.ownWork);
  const deniesWarnings = claim.counts.warnings === 0 && isOfWholeRun;
  return deniesWarnings && (totalCounts(run.reports).warnings ?? 0) > 0
    ? "the summary says that there is no warning"
    : undefined;
}
