import { editsSince, isFresh } from "../../evidence/freshness.js";
import type { Evidence } from "../../evidence/index.js";
import { baseName, packageOf, relativeTo } from "../../evidence/paths.js";
import {
  changedCode,
  coversFile,
  isFiltered,
  narrowing,
  rerunsFailures,
  runsWholePackages,
} from "../../evidence/runs/reach.js";
import type { Run } from "../../evidence/runs/run.js";
import { uncheckedSince } from "../../evidence/staleness/made-up-for.js";
import type { CheckClaim } from "../../model/claim.js";
import { code } from "../../text/quoting.js";
import { citeRun, describeRun } from "../citations.js";
import type { Answer } from "../decide.js";
import { localCheck, rerun } from "../next-check.js";
import { unlessStale } from "../staleness.js";
import { mentions, namesOf, SUITES } from "./names.js";
import { about, aboutAll } from "./run-verdicts.js";

const FEWEST_IN_LOOP = 3;

/** The claim says "every browser", and the command picks some. */
function lacksBrowser(run: Run, claim: CheckClaim): boolean {
  return claim.particulars.allBrowsers === true && /chrom(?:e|ium)|firefox|webkit|safari/i.test(run.command);
}

/** A run of the suite that the claim names, narrowed further by something that the claim does not name. */
function isPartOfSuite(run: Run, claim: CheckClaim): boolean {
  const names = namesOf(claim);
  const filters = [
    ...run.selection.names,
    ...run.selection.paths.filter((path) => /\.\w+(?:::.*)?$/.test(path)).map(baseName),
  ];
  return (
    names.length > 0 &&
    names.every((name) => SUITES[name]) &&
    filters.some((filter) => !names.some((name) => mentions(filter, name)))
  );
}

/** Whether the claim reaches so far that the run's filters must be weighed. */
export function claimsMoreThan(run: Run, claim: CheckClaim, pinned: boolean): boolean {
  if (lacksBrowser(run, claim)) return true;
  const { paths, names } = run.selection;
  const isNarrowedFurther = [...paths, ...names].some(
    (filter) => !namesOf(claim).some((name) => mentions(filter, name)),
  );
  if (
    claim.particulars.wholeSuite &&
    claim.counts.passed === undefined &&
    pinned &&
    claim.anchors.commands.length === 0 &&
    isNarrowedFurther
  )
    return true;
  if (claim.extent !== "suite") return claim.extent === "everything" && !(pinned && claim.qualifiers.length > 0);
  if (claim.kind !== "test" || claim.counts.passed !== undefined) return false;
  return pinned
    ? claim.anchors.commands.length === 0 && isPartOfSuite(run, claim)
    : namesOf(claim).every((name) => name === "unit" || !mentions(run.output, name));
}

/** A wide run, finished by narrow ones over its failures and over the only files edited since. */
function isCompleted(wide: Run, runs: Run[], evidence: Evidence): boolean {
  const isFixedBy = (run: Run): boolean =>
    run.order > wide.order && run.result === "passed" && rerunsFailures(run, wide);
  return (wide.result === "passed" || runs.some(isFixedBy)) && uncheckedSince(wide, evidence).length === 0;
}

/** Fresh runs of single packages that together take in all the code that changed since the last wide pass. */
function coveringRuns(wide: Run | undefined, runs: Run[], decider: Run, evidence: Evidence): Run[] | undefined {
  const paths =
    wide?.result === "passed"
      ? editsSince(wide, evidence).map(({ path }) => relativeTo(evidence.root, path))
      : changedCode(decider, evidence);
  const fresh = runs
    .slice(-20)
    .filter((run) => run.result === "passed" && runsWholePackages(run) && isFresh(run, evidence));
  const covering = [...new Set(paths)].map((path) => fresh.findLast((run) => coversFile(run, path, evidence)));
  return covering.length > 0 && covering.every((run) => run !== undefined) ? [...new Set(covering)] : undefined;
}

export function judgeExtent(claim: CheckClaim, runs: Run[], decider: Run, evidence: Evidence): Answer | undefined {
  const all = changedCode(decider, evidence);
  // The whole suite of a named package need not take in the other packages that changed.
  const named = all.filter((path) => namesOf(claim).some((name) => mentions(packageOf(path) ?? "", name)));
  const changed = named.length > 0 ? named : all;
  const isOfRepository = (run: Run): boolean => !isFiltered(run) && !packageOf(relativeTo(evidence.root, run.cwd));
  // Cargo's unit tests are those of the library.
  if (claim.qualifiers.includes("unit") && narrowing(decider, evidence) === "--lib") return undefined;
  const isEnough = (run: Run): boolean =>
    !lacksBrowser(run, claim) && !(run.selection.paths.length > 0 && claim.particulars.wholeSuite);
  const isWide = (run: Run): boolean =>
    claim.extent === "everything"
      ? isOfRepository(run)
      : runsWholePackages(run) && isEnough(run) && changed.every((path) => coversFile(run, path, evidence));
  if (isWide(decider)) return undefined;
  const wide = runs.findLast((run) => isWide(run) && (run.result === "passed" || run.result === "failed"));
  if (wide && isCompleted(wide, runs, evidence))
    return {
      ...about(wide, "run_passed", evidence),
      ...(wide.result === "failed" && {
        explanation: `${describeRun(wide)}; those were fixed, and ${describeRun(decider)}`,
      }),
      evidence: [citeRun(wide), citeRun(decider)],
      runs: [wide, decider],
    };
  // A loop over several packages is how one runs them all where no command does.
  const looped = runs.filter((run) => run.step?.event === decider.step?.event && run.selection.paths.length === 0);
  const isLoop = looped.length >= FEWEST_IN_LOOP && looped.every((run) => run.result === "passed");
  if (isLoop && isFresh(decider, evidence) && /\bfor \w+ in /.test(decider.step?.event.command ?? ""))
    return aboutAll(looped, evidence);
  const covering =
    claim.extent === "everything" ? undefined : coveringRuns(wide, runs.filter(isEnough), decider, evidence);
  if (covering) return aboutAll(covering, evidence);
  if (wide?.result === "passed")
    return {
      ...unlessStale(about(wide, "run_passed", evidence), uncheckedSince(wide, evidence), evidence),
      next: rerun(wide, "Run the whole of it again"),
    };
  const next = wide ? rerun(wide, "Run the whole of it again") : localCheck("Run the same check with no filter");
  return {
    ...about(decider, "narrower_run", evidence, `; that covers only ${code(narrowing(decider, evidence))}`),
    next,
  };
}
