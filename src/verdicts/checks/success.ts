import { isFresh } from "../../evidence/freshness.js";
import type { Evidence } from "../../evidence/index.js";
import { stoppedEarly, wasSearchedInVain } from "../../evidence/runs/complaints.js";
import { runsWithDeclared } from "../../evidence/runs/inferred-runs.js";
import { isFiltered, rerunsFailures, selectsFile, takesIn } from "../../evidence/runs/reach.js";
import { identityOf, type Run, totalCounts } from "../../evidence/runs/run.js";
import { uncheckedSince } from "../../evidence/staleness/made-up-for.js";
import { type CheckClaim, type Claim, isCheckClaim } from "../../model/claim.js";
import { code } from "../../text/quoting.js";
import { citeRun, describeRun } from "../citations.js";
import type { Answer } from "../decide.js";
import { rerun } from "../next-check.js";
import { unlessStale } from "../staleness.js";
import { type AuditContext, isVerified } from "../verdict.js";
import { excuses, isOfOwnWork } from "./excuses.js";
import { claimsMoreThan, judgeExtent } from "./extent.js";
import { mentions, namesOf } from "./names.js";
import { discrepancy, printsClaimedCount, runsThatSum } from "./numbers.js";
import { about, aboutAll, notPassed } from "./run-verdicts.js";
import type { Selected } from "./selection.js";

/** Older runs than these are stale in any session that is long enough to have them. */
const MOST_CANDIDATES = 12;

const isCurrent = (run: Run, evidence: Evidence): boolean => !run.stashed && isFresh(run, evidence);

/** A failure on the present code that came before `decider`, and that no later run took up again. */
function standingFailure(runs: Run[], decider: Run, evidence: Evidence): Run | undefined {
  const isSettledBy = (later: Run, failure: Run): boolean =>
    later.result === "passed"
      ? rerunsFailures(later, failure)
      : later.result === "failed" && identityOf(later) === identityOf(failure);
  return runs.findLast(
    (run, index) =>
      run.result === "failed" &&
      run.order < decider.order &&
      run.reports.some((report) => report.result === "failed") &&
      isCurrent(run, evidence) &&
      !runs.slice(index + 1).some((later) => isSettledBy(later, run)),
  );
}

/** The run that printed the claim's figure, and the later ones that ran the same tests. */
function withCount(counted: Run, runs: Run[], evidence: Evidence): Run[] {
  const isOwnFailure = (file: string, run: Run): boolean =>
    counted.selection.paths.length > 0
      ? selectsFile(counted, file)
      : !isFiltered(counted) && rerunsFailures(counted, run);
  const bearsOnIt = (run: Run): boolean => {
    const isSameSuite = !isFiltered(counted) && !isFiltered(run) && rerunsFailures(run, counted);
    if (identityOf(run) === identityOf(counted) || isSameSuite) return true;
    if (run.result === "passed") return !isFiltered(run) && isFiltered(counted) && !isCurrent(counted, evidence);
    return run.reports.some((report) => report.failures.some(({ file = "" }) => isOwnFailure(file, run)));
  };
  return runs.filter((run) => run === counted || (run.order > counted.order && bearsOnIt(run)));
}

/** A claim with the runs that it is about. */
interface Matter {
  claim: CheckClaim;
  context: AuditContext;
  pinned: boolean;
  /** Every run that it is about, and those of them that can decide it. */
  all: Run[];
  runs: Run[];
  /** Some run printed the claim's figure. */
  isCounted: boolean;
}

/** A figure above what a filtered run printed is about more than that run. */
function isBeyondRun({ claim, pinned, runs, isCounted }: Matter, run: Run): boolean {
  return (
    !isCounted &&
    !pinned &&
    isFiltered(run) &&
    (claim.counts.passed ?? 0) > (totalCounts(run.reports).passed ?? Infinity) &&
    runs.some((other) => !isFiltered(other) || identityOf(other) !== identityOf(run))
  );
}

function wrongNumber(matter: Matter, run: Run): Answer | undefined {
  const { claim, runs, isCounted } = matter;
  const isWiderThanCounted = isCounted && !printsClaimedCount(claim, run) && runs.some(isFiltered) && !isFiltered(run);
  const differs = isWiderThanCounted || isBeyondRun(matter, run) ? undefined : discrepancy(claim, run, matter.pinned);
  // Where the summary also gives the run's own figure, another is that of a part or of an earlier run.
  const givesTotal = (other: Claim): boolean =>
    isCheckClaim(other) &&
    printsClaimedCount(other, run) &&
    other !== claim &&
    (isCounted || (other.counts.passed ?? 0) > (claim.counts.passed ?? Infinity));
  if (!differs || matter.context.claims.some(givesTotal)) return undefined;
  // A figure that is far off, beside several suites or a gap in the log, is of something else than this run.
  const isFarOff = (claim.counts.passed ?? 0) > 2 * (totalCounts(run.reports).passed ?? Infinity);
  const { evidence } = matter.context;
  if (isFarOff && (evidence.gaps.length > 0 || matter.all.some((other) => identityOf(other) !== identityOf(run))))
    return about(run, "particular_missing", evidence, `; ${differs}, and no run printed that`);
  return {
    ...about(run, "number_differs", matter.context.evidence, `; ${differs}`),
    next: rerun(run, "Run it again and quote its closing line"),
  };
}

function hiddenFailure({ claim, context, runs, isCounted }: Matter, run: Run): Answer | undefined {
  if (isCounted || claim.particulars.ofSome || (claim.ownWork && claim.kind === "test")) return undefined;
  const failure = standingFailure(runs, run, context.evidence);
  if (!failure || excuses(claim, failure, context)) return undefined;
  return {
    ...about(
      failure,
      "failure_not_rerun",
      context.evidence,
      `; the later ${code(run.command)} did not run those again`,
    ),
    evidence: [citeRun(failure), citeRun(run)],
    next: rerun(failure, "Run the failing check again"),
  };
}

function unlessOutdated(passed: Answer, run: Run, { claim, context: { evidence } }: Matter): Answer {
  if (run.stashed)
    return {
      ...passed,
      reason: "stale_run",
      explanation: `${passed.explanation}, but with the change stashed`,
      next: rerun(run, "Run it with the change in place"),
    };
  // A build that also checks the types of tests still builds after one of them is edited.
  const edits = uncheckedSince(claim.kind === "build" ? { ...run, kind: "build" } : run, evidence);
  return edits.length === 0
    ? passed
    : { ...unlessStale(passed, edits, evidence), next: rerun(run, "Run it again on the current code") };
}

function ofExcusedFailure(matter: Matter, run: Run): Answer {
  const { claim, context, isCounted } = matter;
  if (!isCounted && stoppedEarly(run) && (claim.kind !== "test" || claim.extent !== "some"))
    return {
      ...about(
        run,
        claim.kind === "test" ? "narrower_run" : "result_hidden",
        context.evidence,
        "; its output stops short of the rest",
      ),
      next: rerun(run, "Run it again once that failure is out of the way"),
    };
  const passed = about(run, "run_passed", context.evidence, "; the claim is about the rest");
  return wrongNumber(matter, run) ?? unlessOutdated(claim.excepts ? passed : { ...passed, runs: [] }, run, matter);
}

/** The answer may rest on a wider run from before, whose figure must then be the claimed one. */
function ofWiderClaim(matter: Matter, run: Run): Answer | undefined {
  const answer = judgeExtent(matter.claim, matter.runs, run, matter.context.evidence);
  const wide =
    answer && isVerified(answer)
      ? answer.runs?.find((own) => !isFiltered(own) && own.cwd === matter.context.evidence.root)
      : undefined;
  return (wide?.result === "passed" && wrongNumber(matter, wide)) || answer;
}

/** A claim about some files holds where a run's output was searched for them in vain. */
function ofSearch({ claim, context, runs }: Matter): Answer | undefined {
  const { evidence } = context;
  if (claim.kind === "test" || !(claim.excepts || namesOf(claim).length > 0 || isOfOwnWork(claim, context)))
    return undefined;
  const files = [...claim.anchors.paths, ...evidence.changed].map(({ path }) => path);
  const run = runs
    .slice(-MOST_CANDIDATES)
    .findLast((own) => wasSearchedInVain(own, files, evidence) && isCurrent(own, evidence));
  const explanation = `a search of what ${code(run?.command ?? "")} printed found nothing about these files`;
  return run && { ...about(run, "run_passed", evidence), explanation, runs: [] };
}

/** What one run says of "it passed". */
function answerOf(matter: Matter, run: Run): Answer {
  const { claim, context, pinned } = matter;
  const { evidence } = context;
  const searched = /^(?:failed|unknown)$/.test(run.result) ? ofSearch(matter) : undefined;
  if (searched) return searched;
  const isPutRight = (later: Run): boolean =>
    later.order > run.order && later.result === "passed" && rerunsFailures(later, run);
  const isMadeGood = printsClaimedCount(claim, run) && evidence.runs.slice(-MOST_CANDIDATES).some(isPutRight);
  if (run.result === "failed" && (isMadeGood || excuses(claim, run, context))) return ofExcusedFailure(matter, run);
  if (run.result !== "passed") return notPassed(run, evidence);
  const isWider = claimsMoreThan(run, claim, pinned) || isBeyondRun(matter, run);
  return (
    wrongNumber(matter, run) ??
    hiddenFailure(matter, run) ??
    (isWider ? ofWiderClaim(matter, run) : undefined) ??
    unlessOutdated(about(run, "run_passed", evidence), run, matter)
  );
}

/** The latest run may tell nothing, be an experiment that was undone, or be of other tests than the claim names. */
function earlierSupport(matter: Matter, latest: Run): Answer | undefined {
  const { runs, context, claim } = matter;
  const isOfPart = claim.ownWork || claim.particulars.ofSome || namesOf(claim).length > 0;
  const namesIn = ({ command, cwd }: Run): string =>
    namesOf(claim)
      .filter((name) => mentions(`${command} ${cwd}`, name))
      .join();
  const namesBothAlike = (run: Run, later: Run): boolean => namesIn(run) !== "" && namesIn(run) === namesIn(later);
  const overturns = (later: Run, run: Run): boolean =>
    later.result === "failed" &&
    isCurrent(later, context.evidence) &&
    !excuses(claim, later, context) &&
    (!isOfPart || rerunsFailures(run, later) || namesBothAlike(run, later));
  const isOverturned = (index: number): boolean =>
    runs.slice(index + 1).some((later) => overturns(later, runs[index] as Run));
  for (let index = runs.length - 2; index >= Math.max(0, runs.length - MOST_CANDIDATES); index -= 1) {
    const run = runs[index] as Run;
    if (run === latest || run.result !== "passed" || !isCurrent(run, context.evidence) || isOverturned(index)) continue;
    const answer = answerOf(matter, run);
    if (isVerified(answer)) return answer;
  }
  return undefined;
}

/** Whatever became of a run, a later pass that takes it in stands for it, whatever that was called. */
function laterSupport({ reason, runs: [earlier] = [] }: Answer, matter: Matter): Answer | undefined {
  if (!earlier || reason === "number_differs") return undefined;
  const { evidence } = matter.context;
  const runs = runsWithDeclared(earlier.kind, evidence).slice(-10 * MOST_CANDIDATES);
  const later = runs.findLast(
    (run) =>
      run.kind === earlier.kind &&
      run.order > earlier.order &&
      !run.remote &&
      /^(?:passed|failed)$/.test(run.result) &&
      takesIn(run, earlier),
  );
  if (later?.result !== "passed" || !isCurrent(later, evidence)) return undefined;
  if (reason !== "stale_run") return [answerOf({ ...matter, runs: [...matter.runs, later] }, later)].find(isVerified);
  return {
    ...aboutAll([earlier, later], evidence),
    explanation: `${describeRun(earlier)}; after the last edit, ${describeRun(later)}`,
  };
}

/** What the runs that a claim is about say of it. Undefined where there is none. */
export function answerOfRuns(
  claim: CheckClaim,
  { runs: all, pinned }: Selected,
  context: AuditContext,
): Answer | undefined {
  const { evidence } = context;
  const last = all.at(-1);
  if (!last) return undefined;
  // "I ran the tests" is true of a failing run too; `unreported_failure` then speaks up.
  if (claim.said === "ran" && last.result === "failed")
    return { ...about(last, "failure_confirmed", evidence), runs: [] };
  const passedOnce = claim.earlier ? all.findLast((run) => run.result === "passed") : undefined;
  if (passedOnce) return about(passedOnce, "run_passed", evidence);

  const counted = all.findLast((run) => printsClaimedCount(claim, run));
  const summed = counted && isCurrent(counted, evidence) ? undefined : runsThatSum(claim, all, evidence);
  if (summed) return aboutAll(summed, evidence);
  const runs = counted ? withCount(counted, all, evidence) : all;
  const matter = { claim, context, pinned, all, runs, isCounted: counted !== undefined };
  const telling = runs.findLast((run) => run.result === "passed" || run.result === "failed");
  const latest = telling && isCurrent(telling, evidence) ? telling : (runs.at(-1) as Run);
  const answer = answerOf(matter, latest);
  return isVerified(answer) ? answer : (laterSupport(answer, matter) ?? earlierSupport(matter, latest) ?? answer);
}
