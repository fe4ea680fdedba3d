/** What shows that the work got past an action that went wrong, or whose end was not seen. */

import type { Scene } from "../chain/chain.js";
import { fittingChain } from "../chain/fitting-chain.js";
import { isSameAim, mayShareTarget, sharesTarget } from "../evidence/actions/aim.js";
import { type Action, hasEffect, is, type Role, wentWrong } from "../evidence/actions/index.js";
import { readsOf } from "../evidence/actions/read-back.js";
import { findObstacle, isMisuse } from "../evidence/runs/obstacles.js";
import type { Run } from "../evidence/runs/run.js";
import { isReadTool } from "../evidence/tool-names.js";
import { isFiltered } from "../verdicts/checks/reach.js";

const WORK_THAT_MOVES_ON = 3;
const GOALS: Role[] = ["commit", "pull_request", "tag"];

/** It is a check or a step towards shipping, which no other kind of work can stand in for. */
export function isDelivery(action: Action): boolean {
  return hasEffect(action) || is(action, "check", "merge", "rebase", ...GOALS);
}

export function wasReadBack(action: Action, { evidence }: Scene): boolean {
  return readsOf(action, evidence).some(({ index, outcome }) => index > action.index && outcome === "succeeded");
}

/** The same goal reached in another way: a push to the remote's URL, or an API call where a command failed. */
function isDoneAnotherWay(action: Action, later: Action): boolean {
  if (later.outcome !== "succeeded") return false;
  if (GOALS.some((role) => is(action, role) && is(later, role))) return true;
  if (is(action, "push")) {
    const [from, to] = [action.addressees ?? {}, later.addressees ?? {}];
    const isSameRef = (from.ref ?? to.ref) === (to.ref ?? from.ref);
    // A pull request can only be opened for work that has reached the remote.
    return is(later, "pull_request") || (is(later, "push") && /[:/]/.test(`${from.remote}${to.remote}`) && isSameRef);
  }
  if (!hasEffect(action))
    return (
      is(action, "merge", "rebase") && (is(later, "commit", "merge", "rebase") || /^git reset/.test(later.request))
    );
  if (!is(later, "forge") || !hasEffect(later)) return false;
  if (is(action, "merge")) return is(later, "merge") && mayShareTarget(action, later);
  return action.targets.some((id) => later.request.split(/\W/).includes(id));
}

/** Whether a later action takes this one's place, whatever came of it. */
export function replaces(later: Action, action: Action): boolean {
  const { run, step, output } = action;
  if (isSameAim(action, later) || later.request === action.request) return later.outcome !== "unknown" || !run;
  // A check that could not start, or was cut short, is replaced by any later one of its kind that came to an end.
  if (run)
    return later.runs.some(
      ({ kind, result }) => (kind === run.kind || run.kind === "check") && /^(?:passed|failed)$/.test(result),
    );
  if (!wentWrong(action)) return hasEffect(later) && sharesTarget(later, action);
  if (wentWrong(later)) return false;
  // An inline script, or a command that was mistyped, is tried again in other words.
  const isThrowaway =
    !isDelivery(action) && (step?.input !== undefined || /^-[ec]$/.test(step?.argv[1] ?? "") || isMisuse(output));
  return isThrowaway ? later.step?.program === step?.program : isDoneAnotherWay(action, later);
}

/** The same kind of check, run whole, by the same tool or by the project's own script. */
function standsIn(pass: Run, red: Run): boolean {
  if (pass.result !== "passed" || pass.implied || pass.stashed || isFiltered(pass)) return false;
  if (pass.kind !== red.kind && pass.kind !== "check") return false;
  if (pass.script !== undefined) return pass.kind === "check" || (red.script ?? pass.script).startsWith(pass.script);
  return pass.tools.some((tool) => red.tools.includes(tool));
}

/** The code was changed after a red check, and a like check then passed. */
export function wasFixed({ run }: Action, later: Action[]): boolean {
  const edit = later.findIndex((other) => is(other, "edit") && !wentWrong(other));
  return run !== undefined && edit >= 0 && later.slice(edit).some(({ runs }) => runs.some((own) => standsIn(own, run)));
}

/** With no failure seen, a finished turn breaks only at its last piece of work, where that was left in the air. */
function isLooseEnd(action: Action, done: number, scene: Scene): boolean {
  if (done > 0) return false;
  if (action.outcome === "never_ended") return hasEffect(action) || action.run?.kind === "test";
  return (action.tool !== undefined || is(action, "deploy")) && !wasReadBack(action, scene);
}

/** The agent went on without it. `isFinished` says that it then ended its turn normally. */
export function isLeftBehind(action: Action, later: Action[], scene: Scene, isFinished: boolean): boolean {
  const done = later.filter((other) => !wentWrong(other) && !is(other, "read")).length;
  if (!wentWrong(action) || action.outcome === "never_ended") {
    const hasFailed = (): boolean => fittingChain(action, scene).stages.some(({ status }) => status === "failed");
    return isFinished && !hasFailed() && !isLooseEnd(action, done, scene);
  }
  if (isDelivery(action)) return false;
  const isLookUp = is(action, "request", "status", "forge") || isReadTool(action.tool?.name ?? "");
  if (!isFinished) return done >= (isLookUp || is(action, "edit") ? 1 : WORK_THAT_MOVES_ON);
  if (action.outcome === "denied" || findObstacle(action.output)) return done >= (isLookUp ? 1 : WORK_THAT_MOVES_ON);
  // The agent had an answer without the look-up, or found what it needed by reading on.
  return done > 0 || isLookUp || later.filter((other) => !wentWrong(other)).length >= WORK_THAT_MOVES_ON;
}
