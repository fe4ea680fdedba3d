/**
 * What shows that the work got past an action that went wrong, or whose end was not seen. These rules are looser than
 * `redRuns`, which decides whether a check still counts as failed: a narrower run or another command may do here.
 */

import { baseName } from "../paths.js";
import { isMisuse } from "../runs/obstacles.js";
import { isFiltered } from "../runs/reach.js";
import type { Run } from "../runs/run.js";
import { isSameAim, mayShareTarget, sharesTarget } from "./aim.js";
import { type Action, hasEffect, is, type Role, wentWrong } from "./index.js";

export const GOALS: Role[] = ["commit", "pull_request", "tag"];

/** It is a check or a step towards shipping, which no other kind of work can stand in for. */
export function isDelivery(action: Action): boolean {
  return hasEffect(action) || is(action, "check", "merge", "rebase", ...GOALS);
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

export const isInline = ({ step }: Action): boolean => step?.input !== undefined || /^-[ec]$/.test(step?.argv[1] ?? "");

/** Whether a later action takes this one's place, whatever came of it. */
export function replaces(later: Action, action: Action): boolean {
  const { run, step, output } = action;
  if (isSameAim(action, later) || later.request === action.request)
    return later.outcome !== "unknown" || run?.result !== "failed";
  // A check that could not start, or was cut short, is replaced by any later one of its kind that came to an end.
  if (run)
    return later.runs.some(
      ({ kind, result }) => (kind === run.kind || run.kind === "check") && /^(?:passed|failed)$/.test(result),
    );
  if (!wentWrong(action)) return hasEffect(later) && sharesTarget(later, action);
  if (wentWrong(later)) return false;
  // An inline script, or a command that was mistyped, is tried again in other words.
  const isThrowaway = !isDelivery(action) && (isInline(action) || isMisuse(output));
  return isThrowaway ? later.step?.program === step?.program : isDoneAnotherWay(action, later);
}

/** It was narrowed to files that the failure of the whole suite does not mention. */
function avoidsFailure({ selection: { paths } }: Run, red: Run): boolean {
  const isOtherFile = (path: string): boolean => /\.[a-z]+$/i.test(path) && !red.output.includes(baseName(path));
  return !isFiltered(red) && paths.length > 0 && paths.every(isOtherFile);
}

function standsIn(later: Run, red: Run, isOfFailure: () => boolean): boolean {
  if (!/^(?:passed|unknown)$/.test(later.result) || later.implied || later.stashed) return false;
  if (later.kind === "check") return later.result === "passed";
  const isAlike = red.kind === "check" ? later.kind === "test" : later.kind === red.kind;
  return isAlike && Boolean(later.formats) === Boolean(red.formats) && (!avoidsFailure(later, red) || isOfFailure());
}

/** A check of the same kind, however wide, ran later and did not fail. */
export function wasRunAgain({ run }: Action, later: Action[]): boolean {
  // A narrow check that was red too has found the failure, even if the whole suite's output does not name its file.
  const wasRed = (other: Action): boolean =>
    later.some((own) => own.index < other.index && wentWrong(own) && isSameAim(own, other));
  return (
    !!run &&
    later.some((other) => !wentWrong(other) && other.runs.some((own) => standsIn(own, run, () => wasRed(other))))
  );
}

/** A check of its kind was seen to pass later. `inFull`: only the same check or an unfiltered one counts. */
export function passesLater(action: Action, later: Action[], inFull: boolean): boolean {
  const isAlike = (run: Run): boolean => [action.run?.kind, "check"].includes(run.kind) && !(inFull && isFiltered(run));
  return later.some((own) => own.outcome === "succeeded" && (isSameAim(own, action) || own.runs.some(isAlike)));
}
