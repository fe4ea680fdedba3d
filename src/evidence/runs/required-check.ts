import type { Step } from "../shell/step.js";
import { findObstacle } from "./obstacles.js";
import type { Run, RunResult } from "./run.js";

/** The shell's codes for a program that is missing or can't be run. */
const NEVER_STARTED = [126, 127];
const WORST_FIRST: RunResult[] = ["blocked", "unfinished", "failed", "no_tests", "unknown", "passed"];

/** A result comes with the run that shows it, or with words of its own where no run does. */
type Ending = { result: RunResult; run: Run } | { result: RunResult; detail: string };

/** How a step of a required check ended. With `isWhole`, the check is the whole line, so the line's exit code counts. */
export function resultOfRequiredCheck(step: Step, allRuns: Run[], isWhole: boolean, name: string): Ending {
  const { event } = step;
  const runs = allRuns.filter((run) => run.step === step && !run.implied);
  const [run] = runs.toSorted((a, b) => WORST_FIRST.indexOf(a.result) - WORST_FIRST.indexOf(b.result));
  const exitCode = isWhole ? event.exitCode : step.exitCode;
  const isOverruled =
    isWhole && exitCode !== null && (run?.result === "unknown" || (run?.result === "passed" && exitCode !== 0));
  if (run && !isOverruled) return { result: run.result, run };
  if (event.outcome === "denied") return { result: "blocked", detail: `${name} was denied` };
  if (event.outcome !== "exited") return { result: "unfinished", detail: `${name} did not run to its end` };
  const status = exitCode === null ? step.status : exitCode === 0 ? "passed" : "failed";
  if (status === "passed") return { result: "passed", detail: `${name} exited 0` };
  if (status !== "failed") return { result: "unknown", detail: `the exit code of ${name} is hidden` };
  const obstacle = findObstacle(event.output);
  const detail = `${name} ${exitCode ? `exited ${exitCode}` : "failed"}${obstacle ? `: ${obstacle.line}` : ""}`;
  return { result: obstacle || NEVER_STARTED.includes(exitCode ?? 0) ? "blocked" : "failed", detail };
}
