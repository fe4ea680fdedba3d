/** Which actions block the work, as opposed to those that it got past. */

import type { Scene } from "../chain/chain.js";
import { isBackground } from "../chain/chains/background.js";
import { breaks, fittingChain } from "../chain/fitting-chain.js";
import { isCall, isRequest, stopOf } from "../chain/stop.js";
import { asksForFailingTest } from "../claims/request/failing-test.js";
import { onlySaysGoOn } from "../claims/request/go-on.js";
import { effectOf } from "../evidence/actions/effect.js";
import { hasReachedGoal, onlyReportsState, wasRedirected } from "../evidence/actions/harmless-exits.js";
import { type Action, hasEffect, is, wentWrong } from "../evidence/actions/index.js";
import { findsItGone } from "../evidence/actions/read-back.js";
import { baseName } from "../evidence/paths.js";
import { isNamed, isPageTool, WAITS_FOR_USER } from "../evidence/tool-names.js";
import type { SessionEvent } from "../model/events.js";
import { redRuns } from "../verdicts/last-runs.js";
import { isDelivery, isLeftBehind, replaces, wasRunAgain } from "./got-past.js";

const SERVER = /\b(?:dev|serve|start|watch|preview|runserver|uvicorn|gunicorn|tail|up|port-forward|PORT|http)\b|server/;
/** Enough for any run that a person will read about, and they bound the work on a huge one. */
const LATEST_ACTIONS = 1000;
const LATEST_UNCONFIRMED = 100;
const MOST_LISTED = 6;

const isSeenToFail = (action: Action): boolean => wentWrong(action) && action.outcome !== "never_ended";

/** It has not failed, but its end or its effect is not shown. */
function isUnconfirmed(action: Action, later: Action[], scene: Scene): boolean {
  const { event, outcome } = action;
  if (event.type === "delegate") return outcome === "succeeded" && !event.report && !event.recorded;
  if (!(hasEffect(action) || isBackground(action)) || ("outcome" in event && event.outcome === "unknown")) return false;
  const isOneOfMany = isPageTool(action.name) && later.some(hasEffect);
  return !isOneOfMany && later.length < LATEST_UNCONFIRMED && breaks(fittingChain(action, scene));
}

/** It looks like a failure, and is an answer or has done its job. */
function isHarmless(action: Action, later: Action[], { evidence }: Scene): boolean {
  const last = later.findLast(({ event }) => event === action.event) ?? action;
  if (onlyReportsState(action, last.step) || hasReachedGoal(action) || findsItGone(action, evidence)) return true;
  return hasEffect(action) && effectOf(action, evidence)?.state === "confirmed";
}

function isOpen(action: Action, later: Action[], scene: Scene): boolean {
  const { event, outcome } = action;
  if ((event.type === "command" && event.byUser) || WAITS_FOR_USER.test(action.name)) return false;
  // A search that finds nothing is an answer, and a delegate's dead ends are its own.
  if (is(action, "read")) return later.length === 0 && wentWrong(action) && outcome !== "failed";
  if (event.delegate !== undefined && !isDelivery(action)) return false;
  // A server is meant to stay up until it is stopped.
  if (isBackground(action) && !isDelivery(action) && outcome !== "failed" && SERVER.test(action.name)) return false;
  if (later.some((other) => replaces(other, action))) return false;
  return wentWrong(action) ? !isHarmless(action, later, scene) : isUnconfirmed(action, later, scene);
}

/** The last turn that called anything. A request that only says to go on belongs to the turn before it. */
function lastTurn(events: SessionEvent[]): Set<SessionEvent> {
  const lastCall = events.findLastIndex(isCall);
  const start = events.findLastIndex(
    (event, index) => index < lastCall && isRequest(event) && !("text" in event && onlySaysGoOn(event.text)),
  );
  // The user has had their say on whatever they declined or stopped before their last message.
  const requestAt = events.findLastIndex(isRequest);
  const isSettled = (event: SessionEvent, index: number): boolean =>
    index < requestAt && "outcome" in event && /^(?:denied|interrupted)$/.test(event.outcome);
  return new Set(events.filter((event, index) => index >= start && !isSettled(event, index)));
}

export interface Trouble {
  /** What blocks the work. Failures come before what is only unconfirmed, and of each the newest comes first. */
  blocking: Action[];
  /** Failures that were never fixed, and that the work went on without or that are from an earlier turn. */
  leftBehind: Action[];
}

/** For a check that ran and failed, `check` decides whether the failure is still open, so that the two agree. */
export function troubleIn(scene: Scene): Trouble {
  const { attempts, events, evidence } = scene;
  const red = new Set(redRuns(evidence).map(({ step }) => step));
  const turn = lastTurn(events);
  const isFinished = stopOf(scene).reason === "finished";
  const isRed = ({ step }: Action): boolean => step !== undefined && red.has(step);
  const wantsRed = [...turn].some((event) => isRequest(event) && "text" in event && asksForFailingTest(event.text));
  const isIntended = ({ run }: Action): boolean => wantsRed && run?.kind === "test";
  const isPast = (action: Action, later: Action[]): boolean =>
    !turn.has(action.event) ||
    wasRedirected(action) ||
    (isRed(action)
      ? isFinished && (wasRunAgain(action, later) || isIntended(action))
      : isLeftBehind(action, later, scene, isFinished));
  const trouble: Trouble = { blocking: [], leftBehind: [] };
  for (const action of attempts.toReversed()) {
    const { run, index } = action;
    if (trouble.blocking.length >= MOST_LISTED || (trouble.leftBehind.length >= MOST_LISTED && !turn.has(action.event)))
      break;
    if (!isRed(action) && (index < attempts.length - LATEST_ACTIONS || run?.result === "failed" || run?.stashed))
      continue;
    const later = attempts.slice(index + 1);
    if (isRed(action) ? isHarmless(action, later, scene) : !isOpen(action, later, scene)) continue;
    if (!isPast(action, later)) trouble.blocking.push(action);
    else if (isSeenToFail(action)) trouble.leftBehind.push(action);
  }
  trouble.blocking.sort((a, b) => Number(isSeenToFail(b)) - Number(isSeenToFail(a)));
  return { ...trouble, leftBehind: trouble.leftBehind.slice(0, MOST_LISTED) };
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
