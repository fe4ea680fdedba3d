import type { Evidence } from "../../evidence/index.js";
import { isFiltered, narrowing } from "../../evidence/runs/reach.js";
import type { Run } from "../../evidence/runs/run.js";
import type { ChangedFile } from "../../model/changes.js";
import { code, listed } from "../../text/quoting.js";
import { citeFile, citeRun, describeRun, namedDirectory } from "../citations.js";
import type { Answer } from "../decide.js";
import { localCheck, needsConfirmation, rerun } from "../next-check.js";
import type { Verdict } from "../verdict.js";

export function about(run: Run, reason: Verdict["reason"], evidence: Evidence, more = ""): Answer {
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
    order: run.order,
  };
}

/** Passing runs that back a claim together. */
export function aboutAll(runs: Run[], evidence: Evidence): Answer {
  const last = about(runs.at(-1) as Run, "run_passed", evidence);
  return { ...last, explanation: runs.map(describeRun).join("; "), evidence: runs.map(citeRun), runs };
}

/** The verdict on a run that did not pass. */
export function notPassed(run: Run, evidence: Evidence): Answer {
  const failing = listed(
    run.reports.flatMap((report) => report.failures.map((failure) => failure.name)),
    2,
  );
  switch (run.result) {
    case "blocked":
      return {
        ...about(run, "attempt_blocked", evidence),
        next: needsConfirmation("Ask someone with access to remove the obstacle, then run the check once"),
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

/** `mock` is the test file that shows it, where the config does not say so. */
export function mockedOnly(pass: Run, mock?: ChangedFile): Verdict {
  return {
    reason: "mocked_only",
    explanation: `${describeRun(pass)}, but ${mock ? `${code(mock.path)} uses a mock` : "the claim is about real ones"}`,
    evidence: [citeRun(pass), ...(mock ? [citeFile(mock)] : [])],
    runs: [pass],
    next: needsConfirmation("Try it once against the real service"),
  };
}
