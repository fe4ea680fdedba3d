import { rememberedFor } from "../../text/remembered.js";
import { actionOfStep } from "../actions/index.js";
import type { Evidence } from "../index.js";
import { firstAfter } from "../order.js";
import { isElsewhere, isFiltered, rerunsFailures } from "./reach.js";
import { identityOf, type Run, totalCounts } from "./run.js";

/** The last run of each check on this work, oldest first. */
export const lastRuns: (evidence: Evidence) => Run[] = rememberedFor((evidence) => {
  const own = (run: Run): boolean => !run.implied && !run.stashed && !run.remote;
  return [...new Map(evidence.runs.filter(own).map((run) => [identityOf(run), run])).values()]
    .filter((run) => !isElsewhere(run, evidence))
    .sort((a, b) => a.order - b.order);
});

/** A bundle that passes as a whole need not print each of its parts again. */
function isSameCommand(later: Run, failed: Run, evidence: Evidence): boolean {
  const words = ({ step, command }: Run): string => step?.argv.join(" ") ?? command;
  const isSameTask = later.script !== undefined && later.script === failed.script && !isFiltered(later);
  if (later.cwd !== failed.cwd || (words(later) !== words(failed) && !isSameTask)) return false;
  const parts = (later.step && actionOfStep(later.step, evidence)?.runs) ?? [later];
  return later.kind === "check" || parts.every(({ result }) => result === "passed");
}

/** In a compiled language, whatever passes later has built the code, unless it ran on earlier binaries. */
function compilesIt(later: Run, failed: Run): boolean {
  if (later.builtAt !== undefined) return false;
  const { passed, failed: failures, errors } = totalCounts(failed.reports);
  const isCompileError = failed.kind === "test" && errors !== undefined && !passed && !failures;
  return (
    (failed.kind === "build" || failed.kind === "typecheck" || (isCompileError && later.kind === "test")) &&
    (later.kind === "build" || later.kind === "typecheck" || (later.kind === "test" && !isFiltered(later))) &&
    failed.languages.some(
      (language) => /^(?:go|rust|jvm|dotnet|swift)$/.test(language) && later.languages.includes(language),
    )
  );
}

function doesSameJob(later: Run, failed: Run): boolean {
  if (later.kind !== failed.kind && failed.kind !== "check") return false;
  if (failed.reports.length === 0 || (later.step?.program === "git" && failed.step?.program === "git")) return true;
  const isSideEffect = later.implied || (later.kind === "typecheck" && later.script === "build");
  return (failed.kind !== "test" && later.formats === failed.formats && !isSideEffect) || rerunsFailures(later, failed);
}

/** A long session passes thousands of times. What settles a failure comes soon after it, or is among the last. */
const MOST_PASSES_TRIED = 100;

function findRedRuns(evidence: Evidence): Run[] {
  const passes = evidence.runs.filter((run) => run.result === "passed" && !run.stashed);
  const isMadeGood = (run: Run): boolean => {
    const first = firstAfter(passes, run.order);
    const tried = [
      ...passes.slice(first, first + MOST_PASSES_TRIED),
      ...passes.slice(Math.max(first + MOST_PASSES_TRIED, passes.length - MOST_PASSES_TRIED)),
    ];
    return tried.some(
      (later) => isSameCommand(later, run, evidence) || compilesIt(later, run) || doesSameJob(later, run),
    );
  };
  const red = lastRuns(evidence).filter((run) => run.result === "failed" && !run.expectedToFail && !isMadeGood(run));
  const redParts = new Set(red.filter((run) => run.kind !== "check").map((run) => run.step));
  return red.filter((run) => run.kind !== "check" || !redParts.has(run.step));
}

/** Failures that no later run has put right, oldest first. */
export const redRuns: (evidence: Evidence) => Run[] = rememberedFor(findRedRuns);
