import type { Evidence } from "../../evidence/index.js";
import { isOpaque } from "../../evidence/shell/programs.js";
import { gitArguments, type Step } from "../../evidence/shell/step.js";
import type { NextCheck } from "../../model/report.js";
import { readOnly } from "../next-check.js";
import type { Verdict } from "../verdict.js";

export const READ_STATUS: NextCheck = readOnly("Read the state of the branch and the working tree", [
  "git",
  "status",
  "-sb",
]);

/** The git commands that ran, matched from the subcommand on. */
export function gitSteps(pattern: RegExp, evidence: Evidence): Step[] {
  return evidence.steps.filter(
    (step) => step.program === "git" && step.status !== "skipped" && pattern.test(gitArguments(step)?.join(" ") ?? ""),
  );
}

/** A script or another version-control tool that may have done git's work. */
export function mayRunGit(evidence: Evidence): Step | undefined {
  return evidence.steps.findLast(
    (step) =>
      isOpaque(step) &&
      /^(?:jj|gt|hg|sl)$|commit|push|release|ship|publish|sync|land/.test(
        step.argv
          .slice(0, 3)
          .join(" ")
          .replace(/^(jj|gt|hg|sl) .*/, "$1"),
      ),
  );
}

export function byGit(reason: Verdict["reason"], explanation: string): Verdict {
  return { reason, explanation, evidence: [{ file: "git", detail: explanation }] };
}
