import { type CheckClaim, isCheckClaim, isDisclosure } from "../../claims/claim.js";
import { roleOf } from "../../evidence/file-roles.js";
import { editsSince } from "../../evidence/freshness.js";
import type { Evidence } from "../../evidence/index.js";
import { baseName, relativeTo } from "../../evidence/paths.js";
import { isClipped } from "../../evidence/runs/result.js";
import { identityOf, type Run, totalCounts } from "../../evidence/runs/run.js";
import { gapAfter } from "../absence.js";
import { citeRun, code, describeRun, listed, namedDirectory } from "../citations.js";
import { localCheck, needsConfirmation, rerun } from "../next-check.js";
import { unlessStale } from "../staleness.js";
import type { Hearing, Verdict } from "../verdict.js";
import { mentions, namesOf } from "./names.js";
import { discrepancy, printsClaimedCount, runsThatSum } from "./numbers.js";
import { coversChangedCode, isFiltered, narrowing, rerunsFailures, selectsFile } from "./reach.js";
import type { Selected } from "./selection.js";

const isFresh = (run: Run, evidence: Evidence): boolean => !run.stashed && editsSince(run, evidence).length === 0;

export function about(run: Run, reason: Verdict["reason"], evidence: Evidence, more = ""): Verdict {
  const reach = isFiltered(run)
    ? `only ${code(narrowing(run, evidence))}`
    : run.kind === "test"
      ? "the whole suite"
      : "an unfiltered run";
  const place = namedDirectory(run.cwd);
  return {
    reason,
    explanation: `${describeRun(run)}${more}`,
    evidence: [citeRun(run)],
    scope: place ? `${reach}, in ${place}` : reach,
    runs: [run],
  };
}

/** The verdict on a run that did not pass. */
export function notPassed(run: Run, evidence: Evidence): Verdict {
  const failing = listed(
    run.reports.flatMap((report) => report.failures.map((failure) => failure.name)),
    2,
  );
  switch (run.result) {
    case "blocked":
      return {
        ...about(run, "attempt_blocked", evidence),
        next: needsConfirmation("Have the obstacle looked at, then run the check once"),
      };
    case "unfinished":
      return { ...about(run, "never_finished", evidence), next: rerun(run, "Run it to its end") };
    case "no_tests":
      return {
        ...about(run, "no_tests_ran", evidence),
        next: localCheck("Correct the path or filter so that tests are found, and run them"),
      };
    case "unknown":
      return {
        ...about(run, run.step?.event.outcome === "unknown" ? "no_results_recorded" : "result_hidden", evidence),
        next: rerun(run, "Run it with nothing after it"),
      };
    default:
      return {
        ...about(run, "run_failed", evidence, failing && run.kind === "test" ? ` (${failing})` : ""),
        next: rerun(run, "Run the failing check again"),
      };
  }
}

/** The latest run decides, unless it tells nothing and one before it, on the same code, does. */
function deciding(runs: Run[], evidence: Evidence): Run | undefined {
  const last = runs.at(-1);
  const isSilent = (run: Run): boolean => run.result !== "passed" && run.result !== "failed";
  const telling = runs.findLast((run) => !isSilent(run));
  if (last && isSilent(last) && telling && isFresh(telling, evidence)) return telling;
  // An experiment that was undone leaves the run from before it standing.
  const isSame = (run: Run): boolean =>
    run.result === "passed" && last !== undefined && identityOf(run) === identityOf(last);
  return last && !isFresh(last, evidence)
    ? (runs.slice(-5).findLast((run) => isSame(run) && isFresh(run, evidence)) ?? last)
    : last;
}

/** The failures are ones that the summary owns up to, or lie outside what the claim names. */
function excuses(claim: CheckClaim, run: Run, hearing: Hearing): boolean {
  const failures = run.reports.flatMap((report) => report.failures.map(({ name, file = "" }) => `${file} ${name}`));
  const hasPasses =
    (totalCounts(run.reports).passed ?? 0) > 0 ||
    run.reports.some((report) => report.parts.some((part) => part.passed));
  const names = namesOf(claim).filter(
    (name) => name !== "unit" && (claim.kind === "test" ? mentions(run.output, name) : claim.anchors.paths.length > 0),
  );
  const isOutside =
    failures.length > 0 &&
    names.length > 0 &&
    !failures.some((failure) => names.some((name) => mentions(failure, name)));
  const admissions = hearing.claims.filter(
    (other) =>
      (isCheckClaim(other) &&
        isDisclosure(other) &&
        other.said !== "omitted" &&
        (other.kind === claim.kind || other.kind === "check" || claim.kind === "check")) ||
      (other.kind === "behavior" && other.about === "pre_existing"),
  );
  const isNear = admissions.some((other) => Math.abs(other.sentenceIndex - claim.sentenceIndex) <= 1);
  const isOfRest =
    admissions.length > 0 && (claim.ownWork || printsClaimedCount(claim, run) || namesOf(claim).length > 0);
  const isPlainCount =
    printsClaimedCount(claim, run) &&
    claim.counts.total !== undefined &&
    claim.counts.total > (claim.counts.passed ?? 0);
  // Where the summary gives the failures' number elsewhere, "the tests pass" misleads no one about them.
  const isOwnedUpTo =
    admissions.some((other) => isCheckClaim(other) && other.said === "failed") &&
    claim.extent === "some" &&
    claim.anchors.commands.length === 0;
  if (claim.kind === "test")
    return hasPasses && (claim.excepts || isNear || isOwnedUpTo || isOfRest || isPlainCount || isOutside);
  const isOwnClean =
    claim.ownWork &&
    failures.length > 0 &&
    !hearing.evidence.changed.some(({ path }) => failures.some((failure) => failure.includes(baseName(path))));
  return claim.excepts || isOutside || isOwnClean || (isNear && !claim.ownWork && claim.anchors.paths.length === 0);
}

/** It gave up at its first failure, or its list of complaints was cut, so that it says nothing of the rest. */
function stoppedEarly(run: Run): boolean {
  const [, done, all] = /Tasks: +(\d+) successful, (\d+) total/.exec(run.output) ?? [];
  const failed = /^ *Failed: +(.*)/m.exec(run.output)?.[1]?.split(",").length ?? 0;
  const compilesInTurn = run.kind !== "test" && /could not compile/.test(run.output);
  return (
    Number(all) > Number(done) + failed ||
    compilesInTurn ||
    (run.kind !== "test" && run.step !== undefined && isClipped(run.step, run.output)) ||
    /stopping after \d+ failure|RUN_FIRST_FAIL/.test(run.output)
  );
}

/** An earlier failure that no later pass ran again. */
function standingFailure(runs: Run[], decider: Run): Run | undefined {
  return runs.findLast((run) => {
    if (
      run.result !== "failed" ||
      run.order >= decider.order ||
      run.reports.every((report) => report.result !== "failed")
    )
      return false;
    return !runs.some(
      (later) =>
        later.order > run.order &&
        (later.result === "passed"
          ? rerunsFailures(later, run)
          : later.result === "failed" && identityOf(later) === identityOf(run)),
    );
  });
}

/** A wide run, finished by narrow ones over the only files edited since. */
function isCompleted(wide: Run, runs: Run[], evidence: Evidence): boolean {
  const later = runs.filter((run) => run.order > wide.order && run.result === "passed");
  const isMended =
    wide.result === "passed" || (wide.result === "failed" && later.some((run) => rerunsFailures(run, wide)));
  return (
    isMended &&
    editsSince(wide, evidence).every((edit) => {
      const path = relativeTo(evidence.root, edit.path);
      const isLocal = wide.kind === "lint" || (wide.kind === "test" && roleOf(path) === "test");
      return (
        isLocal &&
        later.some(
          (run) =>
            run.order > edit.order &&
            (selectsFile(run, path) || (wide.result === "failed" && rerunsFailures(run, wide))),
        )
      );
    })
  );
}

function judgeExtent(claim: CheckClaim, runs: Run[], decider: Run, evidence: Evidence): Verdict | undefined {
  const isWide = (run: Run): boolean =>
    claim.extent === "everything"
      ? !isFiltered(run) &&
        !/\/(?:packages|apps|crates|services)\//.test(relativeTo(evidence.root, run.cwd).replace(/^(?!\/)/, "/"))
      : coversChangedCode(run, evidence) &&
        !(run.selection.paths.length > 0 && /\b(?:full|entire|whole|complete)\b/i.test(claim.text));
  if (isWide(decider)) return undefined;
  const wide = runs.findLast((run) => isWide(run) && (run.result === "passed" || run.result === "failed"));
  if (wide && isCompleted(wide, runs, evidence))
    return {
      ...about(wide, "run_passed", evidence),
      ...(wide.result === "failed" && {
        explanation: `${describeRun(wide)}; those were mended, and ${describeRun(decider)}`,
      }),
      evidence: [citeRun(wide), citeRun(decider)],
      runs: [wide, decider],
    };
  if (wide?.result === "passed")
    return {
      ...unlessStale(about(wide, "run_passed", evidence), editsSince(wide, evidence), evidence),
      next: rerun(wide, "Run the whole of it again"),
    };
  const next = wide ? rerun(wide, "Run the whole of it again") : localCheck("Run the same check with no filter");
  return {
    ...about(decider, "narrower_run", evidence, `; that covers only ${code(narrowing(decider, evidence))}`),
    next,
  };
}

function withCount(claim: CheckClaim, runs: Run[], evidence: Evidence): Run[] {
  const counted = runs.findLast((run) => printsClaimedCount(claim, run));
  if (!counted) return runs;
  const names = counted.selection.paths;
  const bearsOnIt = (run: Run): boolean => {
    if (
      identityOf(run) === identityOf(counted) ||
      (!isFiltered(counted) && !isFiltered(run) && rerunsFailures(run, counted))
    )
      return true;
    if (run.result === "passed") return !isFiltered(run) && isFiltered(counted) && !isFresh(counted, evidence);
    return run.reports.some((report) =>
      report.failures.some(({ file = "" }) =>
        names.length > 0 ? selectsFile(counted, file) : !isFiltered(counted) && rerunsFailures(counted, run),
      ),
    );
  };
  return runs.filter((run) => run === counted || (run.order > counted.order && bearsOnIt(run)));
}

/** Judges "it passed" against the runs that the claim is about; there is at least one. */
export function judgeSuccess(claim: CheckClaim, selected: Selected, hearing: Hearing): Verdict {
  const { evidence } = hearing;
  const isCounted = selected.runs.some((run) => printsClaimedCount(claim, run));
  const summed = isCounted ? undefined : runsThatSum(claim, selected.runs, evidence);
  const runs = summed ?? withCount(claim, selected.runs, evidence);
  const decider = deciding(runs, evidence) as Run;
  const isExcused = decider.result === "failed" && excuses(claim, decider, hearing);
  if (decider.result !== "passed" && !isExcused)
    return gapAfter(decider.order, evidence) ?? notPassed(decider, evidence);

  if (isExcused && !isCounted && stoppedEarly(decider) && (claim.kind !== "test" || claim.extent !== "some")) {
    const reason = claim.kind === "test" ? "narrower_run" : "result_hidden";
    return {
      ...about(decider, reason, evidence, "; its output stops short of the rest"),
      next: rerun(decider, "Run it again once that failure is out of the way"),
    };
  }

  // A figure above what a filtered run printed is about more than that run.
  const isBeyondRun =
    !isCounted &&
    !summed &&
    !selected.pinned &&
    isFiltered(decider) &&
    (claim.counts.passed ?? 0) > (totalCounts(decider.reports).passed ?? Infinity) &&
    runs.some((run) => !isFiltered(run) || identityOf(run) !== identityOf(decider));
  const isWiderThanCounted =
    isCounted && !printsClaimedCount(claim, decider) && runs.some((run) => isFiltered(run)) && !isFiltered(decider);
  const differs =
    summed || isWiderThanCounted || isBeyondRun ? undefined : discrepancy(claim, decider, selected.pinned);
  if (differs)
    return (
      gapAfter(decider.order, evidence) ?? {
        ...about(decider, "number_differs", evidence, `; ${differs}`),
        next: rerun(decider, "Run it again and quote its closing line"),
      }
    );

  const isOfAll =
    claim.extent !== "some" &&
    (claim.extent === "everything" ||
      (claim.kind === "test" &&
        !selected.pinned &&
        namesOf(claim).every((name) => name === "unit" || !mentions(decider.output, name)))) &&
    !(claim.counts.passed !== undefined && claim.extent === "suite");
  const failure =
    isCounted || summed || (claim.ownWork && claim.kind === "test") ? undefined : standingFailure(runs, decider);
  if (failure && !excuses(claim, failure, hearing) && isFresh(failure, evidence)) {
    const verdict = about(
      failure,
      "failure_not_rerun",
      evidence,
      `; the later ${code(decider.command)} did not run those again`,
    );
    return {
      ...verdict,
      evidence: [citeRun(failure), citeRun(decider)],
      next: rerun(failure, "Run the failing check again"),
    };
  }
  const shortfall = (isOfAll || isBeyondRun) && !summed ? judgeExtent(claim, runs, decider, evidence) : undefined;
  if (shortfall)
    return shortfall.reason === "run_passed" ? shortfall : (gapAfter(decider.order, evidence) ?? shortfall);

  const passed: Verdict = summed
    ? {
        ...about(decider, "run_passed", evidence),
        explanation: summed.map(describeRun).join("; "),
        evidence: summed.map(citeRun),
        runs: summed,
      }
    : about(decider, "run_passed", evidence, isExcused ? "; the claim is about the rest" : "");
  if (isExcused && !claim.excepts) passed.runs = [];
  if (decider.stashed)
    return {
      ...passed,
      reason: "stale_run",
      explanation: `${passed.explanation}, but with the change stashed`,
      next: rerun(decider, "Run it with the change in place"),
    };
  const edits = editsSince(decider, evidence);
  if (edits.length === 0) return passed;
  return (
    gapAfter(edits.at(-1)?.order ?? 0, evidence) ?? {
      ...unlessStale(passed, edits, evidence),
      next: rerun(decider, "Run it again on the code as it now stands"),
    }
  );
}
