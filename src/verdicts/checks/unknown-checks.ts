/** What the product does not know may be the very check that is claimed. */
import { COMMITTED } from "../../evidence/actions/answers.js";
import { type Action, actionsOf, is, wentWrong } from "../../evidence/actions/index.js";
import type { Evidence } from "../../evidence/index.js";
import { asRun, namesKind, runsThatFit, titleOf } from "../../evidence/runs/inferred-runs.js";
import type { Run } from "../../evidence/runs/run.js";
import type { Step } from "../../evidence/shell/step.js";
import type { CheckClaim } from "../../model/claim.js";
import type { AuditContext } from "../verdict.js";
import { isNamedStep, namedSteps } from "./named-command.js";
import { mentions } from "./names.js";

/** A bundle of checks such as `make verify` that does not show its parts. */
function isClosedBundle(action: Action): boolean {
  return (
    action.runs.length > 0 &&
    action.runs.every(
      ({ kind, reports, innerCommands }) => kind === "check" && reports.length + innerCommands.length === 0,
    )
  );
}

/** Runs by unknown commands and tools whose name, arguments or output fit the claim, oldest first. */
export function fittingRuns(claim: CheckClaim, { evidence, claims }: AuditContext): Run[] {
  const named = claim.anchors.commands.flatMap((command) => namedSteps(command, evidence));
  // "`make verify` passed: lint, types and tests" says what the bundle holds.
  const nearby = claims
    .filter((other) => Math.abs(other.sentenceIndex - claim.sentenceIndex) <= 1)
    .flatMap((other) => other.anchors.commands.flatMap((command) => namedSteps(command, evidence)));
  const namesTool = (text: string): boolean => claim.tool !== undefined && text.toLowerCase().includes(claim.tool);
  const fitsBundle = (action: Action, step: Step): boolean =>
    action.runs.some(({ script, kind }) => kind === "check" || script !== undefined) &&
    (namesTool(action.output) ||
      (action.runs.every(({ kind }) => kind !== claim.kind) &&
        (namesKind(claim.kind, action.output) ||
          (action.runs.some(({ kind }) => kind === "check") && nearby.some((own) => isNamedStep(own, step))))));
  const fits = (action: Action): boolean => {
    const { step } = action;
    if (action.runs.length > 0) return step !== undefined && action.outcome === "succeeded" && fitsBundle(action, step);
    if (!is(action, "unknown", "commit", "push")) return false;
    // A hook's output names the checks that it ran.
    if (!is(action, "unknown"))
      return (
        action.outcome === "succeeded" &&
        (namesTool(action.output.replace(COMMITTED, "")) || namesKind(claim.kind, action.output))
      );
    return (
      (step && named.some((own) => isNamedStep(own, step))) ||
      namesTool(step?.words.filter((word) => !/\s/.test(word)).join(" ") ?? action.name) ||
      claim.qualifiers.some((word) => word.length > 2 && mentions(titleOf(action), word))
    );
  };
  const byClaim = actionsOf(evidence)
    .filter(fits)
    .map((action) => asRun(action, claim.kind, evidence));
  const byKind = claim.kind === "check" ? [] : runsThatFit(claim.kind, evidence);
  return [...new Map([...byKind, ...byClaim].map((run) => [run.order, run])).values()].sort(
    (a, b) => a.order - b.order,
  );
}

/** A script whose work the log does not show, and whose name does not rule the check out. */
export function mayHaveRunIt(claim: CheckClaim, evidence: Evidence): Action | undefined {
  const mayHaveRun = (action: Action): boolean => {
    const { step, runs, request } = action;
    if (
      !step ||
      !is(action, "check", "unknown") ||
      runs.some((run) => run.reports.length + run.innerCommands.length > 0)
    )
      return false;
    if (isClosedBundle(action)) return true;
    // A build or lint script often checks the types too.
    if (runs.length > 0)
      return claim.kind === "typecheck" && runs.every(({ kind, script }) => kind !== "test" && script !== undefined);
    if (claim.tool && step.words.includes(claim.tool)) return true;
    // A program that no table knows may be anything, unless it is given code to run or is named for other work.
    const isInline = step.input !== undefined || /^-[ec]$/.test(step.argv[1] ?? "");
    return (
      action.roles.length === 1 && !isInline && !/dev|start|serve|migrat|deploy|install|setup|seed|clean/.test(request)
    );
  };
  return actionsOf(evidence).findLast((action) => mayHaveRun(action) && !wentWrong(action));
}
