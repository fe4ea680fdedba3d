/** Which actions block the work, as opposed to those that it got past. */

import type { Scene } from "../chain/chain.js";
import { isBackground } from "../chain/chains/background.js";
import { breaks, fittingChain } from "../chain/fitting-chain.js";
import { stopOf } from "../chain/stop.js";
import { isSameAim, sharesTarget } from "../evidence/actions/aim.js";
import { ERROR_LINE } from "../evidence/actions/answers.js";
import { type Action, hasEffect, is, wentWrong } from "../evidence/actions/index.js";
import { findsItGone } from "../evidence/actions/read-back.js";
import { baseName } from "../evidence/paths.js";
import { isMisuse } from "../evidence/runs/obstacles.js";
import { isNamed, isPageTool, isReadTool } from "../evidence/tool-names.js";
import { redRuns } from "../verdicts/last-runs.js";

const SERVER = /\b(?:dev|serve|start|watch|preview|runserver|uvicorn|gunicorn|tail|up|port-forward|PORT|http)\b|server/;
/** Enough for any run that a person will read about, and they bound the work on a huge one. */
const LATEST_ACTIONS = 1000;
const LATEST_UNCONFIRMED = 100;
const MOST_LISTED = 6;
const WORK_THAT_MOVES_ON = 3;

const isLookUp = (action: Action): boolean => !isDelivery(action) && is(action, "request", "status", "forge");

/** It is a check or a step towards shipping, which no other kind of work can stand in for. */
function isDelivery(action: Action): boolean {
  return hasEffect(action) || is(action, "check", "commit", "pull_request", "merge", "rebase", "tag");
}

/** The same change made in another way: a push to the remote's URL, or an API call where a command failed. */
function isDoneAnotherWay(action: Action, later: Action): boolean {
  if (later.outcome !== "succeeded") return false;
  if (is(action, "pull_request")) return is(later, "pull_request");
  if (!is(action, "push"))
    return (
      hasEffect(action) &&
      hasEffect(later) &&
      is(later, "forge") &&
      action.targets.some((id) => later.request.split(/\W/).includes(id))
    );
  const [from, to] = [action.addressees ?? {}, later.addressees ?? {}];
  return (
    is(later, "push") && /[:/]/.test(`${from.remote}${to.remote}`) && (from.ref ?? to.ref) === (to.ref ?? from.ref)
  );
}

/** Whether a later action takes this one's place, whatever came of it. */
function replaces(later: Action, action: Action): boolean {
  const { run, step, output } = action;
  if (isSameAim(action, later)) return later.outcome !== "unknown" || !run;
  // A check that could not start, or was cut short, is replaced by any later one of its kind that came to an end.
  if (run)
    return (
      (later.run?.kind === run.kind || run.kind === "check") && /^(?:passed|failed)$/.test(later.run?.result ?? "")
    );
  if (!wentWrong(action)) return hasEffect(later) && sharesTarget(later, action);
  if (wentWrong(later)) return false;
  if (is(action, "merge", "rebase")) return is(later, "commit", "merge", "rebase") || /^git reset/.test(later.request);
  // An inline script, or a command that was mistyped, is tried again in other words.
  const isThrowaway =
    !isDelivery(action) && (step?.input !== undefined || /^-[ec]$/.test(step?.argv[1] ?? "") || isMisuse(output));
  return isThrowaway ? later.step?.program === step?.program : isDoneAnotherWay(action, later);
}

/** It has not failed, but its end or its effect is not shown. */
function isUnconfirmed(action: Action, later: Action[], scene: Scene): boolean {
  const { event, outcome } = action;
  if (event.type === "delegate") return outcome === "succeeded" && !event.report && !event.recorded;
  if (!(hasEffect(action) || isBackground(action)) || ("outcome" in event && event.outcome === "unknown")) return false;
  const isOneOfMany = isPageTool(action.name) && later.some(hasEffect);
  return !isOneOfMany && later.length < LATEST_UNCONFIRMED && breaks(fittingChain(action, scene));
}

function isGrepWithNoMatch({ event, step, output }: Action): boolean {
  const isLast = /^(?:e?grep|rg)$/.test(step?.filters.at(-1)?.program ?? "");
  return isLast && event.type === "command" && event.exitCode === 1 && !ERROR_LINE.test(output);
}

function isOpen(action: Action, later: Action[], scene: Scene): boolean {
  const { event, outcome } = action;
  if (event.type === "command" && event.byUser) return false;
  // A search that finds nothing is an answer, and a delegate's dead ends are its own.
  if (is(action, "read")) return later.length === 0 && wentWrong(action) && outcome !== "failed";
  if (isGrepWithNoMatch(action)) return false;
  if (event.delegate !== undefined && !isDelivery(action)) return false;
  // A server is meant to stay up until it is stopped.
  if (isBackground(action) && !isDelivery(action) && outcome !== "failed" && SERVER.test(action.name)) return false;
  if (later.some((other) => replaces(other, action))) return false;
  return wentWrong(action) ? !findsItGone(action, scene.evidence) : isUnconfirmed(action, later, scene);
}

/** The agent went on to do other work, so this was a try that it did not need. */
function isLeftBehind(action: Action, later: Action[], requestIndex: number): boolean {
  const isFailure = wentWrong(action) && action.outcome !== "never_ended";
  if (action.index < requestIndex) return !(isFailure && isDelivery(action));
  if (isDelivery(action) || !isFailure) return false;
  const done = later.filter((other) => !wentWrong(other) && !is(other, "read"));
  return (
    done.length >=
    (isLookUp(action) || is(action, "edit") || isReadTool(action.tool?.name ?? "") ? 1 : WORK_THAT_MOVES_ON)
  );
}

export interface Trouble {
  /** What blocks the work. Failures come before what is only unconfirmed, and of each the newest comes first. */
  blocking: Action[];
  /** Failures that were never fixed, and that the work went on without. */
  leftBehind: Action[];
}

/** For a check that ran and failed, `check` decides whether the failure still stands, so that the two agree. */
export function troubleIn(scene: Scene): Trouble {
  const { attempts, events, evidence } = scene;
  const red = new Set(redRuns(evidence).map(({ step }) => step));
  const current = new Set(events.slice(stopOf(scene).requestAt));
  const requestIndex = attempts.findIndex(({ event }) => current.has(event));
  const trouble: Trouble = { blocking: [], leftBehind: [] };
  for (const action of attempts.toReversed()) {
    const { run, step, index } = action;
    if (trouble.blocking.length >= MOST_LISTED) break;
    if (step && red.has(step)) trouble.blocking.push(action);
    else if (index >= attempts.length - LATEST_ACTIONS && !(run?.result === "failed" || run?.stashed)) {
      const later = attempts.slice(index + 1);
      const isBehind = (): boolean => isLeftBehind(action, later, requestIndex < 0 ? Infinity : requestIndex);
      if (isOpen(action, later, scene)) trouble[isBehind() ? "leftBehind" : "blocking"].push(action);
    }
  }
  const isSeenToFail = (action: Action): number =>
    Number(current.has(action.event) && wentWrong(action) && action.outcome !== "never_ended");
  trouble.blocking.sort((a, b) => isSeenToFail(b) - isSeenToFail(a));
  return { ...trouble, leftBehind: trouble.leftBehind.filter(wentWrong).slice(0, MOST_LISTED) };
}

/** Whether the attempt used that tool or program, or a command that opens with those words. */
export function uses({ event, name: action, step, run }: Action, name: string): boolean {
  if (event.type === "edit") return /^(?:edit|write|apply_patch)$/i.test(name);
  if (event.type === "delegate") return /^(?:agent|task|spawn_agent|delegate)$/i.test(name);
  if (!step) return isNamed(action, name);
  const lines = [step.argv, step.words].map((words) => `${[baseName(words[0] ?? ""), ...words.slice(1)].join(" ")} `);
  return (
    /^(?:bash|shell|exec_command|run_shell_command)$/i.test(name) ||
    lines.some((line) => line.startsWith(`${name.replace(/^\S*\//, "")} `)) ||
    run?.tools.includes(name) === true
  );
}
