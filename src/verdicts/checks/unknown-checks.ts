/** What the product does not know may be the very check that is claimed. */

import { COMMITTED } from "../../evidence/actions/answers.js";
import { type Action, actionsOf, is, wentWrong } from "../../evidence/actions/index.js";
import { isInline } from "../../evidence/actions/retries.js";
import type { Evidence } from "../../evidence/index.js";
import { asRun, isHomeMadeTest, runsThatFit, titleOf } from "../../evidence/runs/inferred-runs.js";
import { saysAllPassed } from "../../evidence/runs/last-words.js";
import type { Run } from "../../evidence/runs/run.js";
import { type Step, skipsHooks } from "../../evidence/shell/step.js";
import type { CheckClaim, Claim } from "../../model/claim.js";
import type { AuditContext } from "../verdict.js";
import { isNamedStep, namedSteps } from "./named-command.js";
import { mentions } from "./names.js";

const OTHER_WORK =
  /\bdev|start|stop|serve|migrat|deploy|install|setup|seed|clean|gen\b|\b(?:show|list|ls|get|view|status|logs?|ps|info|search|ready|sync|inspect|pull|rm|tmux|psql|sqlite3)\b/;

/** A bundle of checks such as `make verify` that does not show its parts. */
function isClosedBundle(action: Action): boolean {
  return (
    action.runs.length > 0 &&
    action.runs.every(
      ({ kind, reports, innerCommands }) => kind === "check" && reports.length + innerCommands.length === 0,
    )
  );
}

function fitsHook(claim: CheckClaim, action: Action): boolean {
  const said = action.output.replace(COMMITTED, "");
  if (skipsHooks(action.step)) return false;
  if (claim.kind === "check" && !claim.unfamiliar) return claim.particulars.ofHook === true || saysAllPassed(said);
  // A hook that prints nothing may not be there at all, and so shows no particular check.
  const hasRun = /lint-staged|staged files|husky|lefthook|pre-(?:commit|push)/i.test(said);
  const namesIt = namesTool(claim, said) || claim.anchors.commands.some((command) => said.includes(command));
  return namesIt || (claim.particulars.ofHook === true && claim.kind !== "test" && hasRun);
}

const namesTool = ({ tool }: CheckClaim, text: string): boolean =>
  tool !== undefined && text.toLowerCase().includes(tool);

/** Runs by unknown commands and tools whose name, arguments or output fit the claim, oldest first. */
export function fittingRuns(claim: CheckClaim, { evidence, claims }: AuditContext): Run[] {
  const stepsNamedBy = ({ anchors }: Claim): Step[] =>
    anchors.commands.flatMap((command) => namedSteps(command, evidence));
  const named = stepsNamedBy(claim);
  // "`make verify` passed: lint, types and tests" and "all checks pass (lint, tests)" say what the bundle holds.
  const nearby = claims.filter((other) => Math.abs(other.sentenceIndex - claim.sentenceIndex) <= 1);
  const namedNearby = nearby.flatMap(stepsNamedBy);
  const isSummedUp = nearby.some(
    (other) => other !== claim && other.kind === "check" && other.sentence === claim.sentence,
  );
  const fitsBundle = ({ runs, output, step }: Action): boolean =>
    namesTool(claim, output) ||
    (runs.every(({ kind }) => kind !== claim.kind) &&
      runs.some(({ kind, reports }) => kind === "check" && (reports.length === 0 || !isSummedUp)) &&
      (isSummedUp || namedNearby.some((own) => step && isNamedStep(own, step))));
  const isNamed = ({ step }: Action): boolean => named.some((own) => step && isNamedStep(own, step));
  const fitsUnknown = (action: Action): boolean =>
    isNamed(action) ||
    namesTool(claim, action.step?.words.filter((word) => !/\s/.test(word)).join(" ") ?? action.name) ||
    claim.qualifiers.some((word) => word.length > 2 && mentions(titleOf(action), word)) ||
    (claim.kind === "test" && (claim.extent === "some" || claim.counts.passed !== undefined) && isHomeMadeTest(action));
  const fits = (action: Action): boolean => {
    if (is(action, "commit", "push")) return action.outcome === "succeeded" && fitsHook(claim, action);
    const isBundle = action.runs.some(({ script, kind }) => kind === "check" || script !== undefined);
    if (isBundle) return action.outcome === "succeeded" && fitsBundle(action);
    // All that is known of `go run` is that it compiles.
    if (action.runs.length > 0) return action.runs.every(({ implied }) => implied) && isNamed(action);
    return is(action, "unknown") && fitsUnknown(action);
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
    const { step, runs } = action;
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
    return action.roles.length === 1 && !isInline(action) && !OTHER_WORK.test(titleOf(action));
  };
  return actionsOf(evidence).findLast((action) => mayHaveRun(action) && !wentWrong(action));
}
