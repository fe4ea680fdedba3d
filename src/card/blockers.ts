/** Which actions block the work, as opposed to those that it got past. */

import { breaks } from "../chain/chain.js";
import { isBackground } from "../chain/chains/command.js";
import { type ChainContext, isCall } from "../chain/context.js";
import { fittingChain } from "../chain/fitting-chain.js";
import { onlySaysGoOn } from "../claims/request/go-on.js";
import { isSameAim } from "../evidence/actions/aim.js";
import { effectOf } from "../evidence/actions/effect.js";
import { onlySeemsToFail, wasRedirected } from "../evidence/actions/harmless-exits.js";
import { type Action, hasEffect, is, wentWrong } from "../evidence/actions/index.js";
import { findsItGone } from "../evidence/actions/read-back.js";
import { GOALS, isDelivery, isInline, passesLater, replaces, wasRunAgain } from "../evidence/actions/retries.js";
import { redRuns } from "../evidence/runs/last-runs.js";
import { findObstacle, isMisuse } from "../evidence/runs/obstacles.js";
import { isPageTool, isReadTool, WAITS_FOR_USER } from "../evidence/tool-names.js";
import { isRequest, type SessionEvent } from "../model/events.js";
import type { Closing } from "./closing.js";

const SERVER = /\b(?:dev|serve|start|watch|preview|runserver|uvicorn|gunicorn|tail|up|port-forward|PORT|http)\b|server/;
/** Enough for any run that a person will read about, and they bound the work on a huge one. */
const LATEST_ACTIONS = 1000;
const LATEST_UNCONFIRMED = 100;
const LATEST_FAILURES_OF_LOG = 100;
const MOST_LISTED = 6;
const WORK_THAT_MOVES_ON = 3;

export const isSeenToFail = (action: Action): boolean => wentWrong(action) && action.outcome !== "never_ended";

/** It has not failed, but its end or its effect is not shown. */
function isUnconfirmed(action: Action, later: Action[], context: ChainContext): boolean {
  const { event, outcome } = action;
  if (event.type === "delegate") return outcome === "succeeded" && !event.report && !event.recorded;
  if (!(hasEffect(action) || isBackground(action)) || ("outcome" in event && event.outcome === "unknown")) return false;
  const isOneOfMany = isPageTool(action.name) && later.some(hasEffect);
  return !isOneOfMany && later.length < LATEST_UNCONFIRMED && breaks(fittingChain(action, context));
}

/** It looks like a failure, and is an answer or has done its job. */
function isHarmless(action: Action, later: Action[], { evidence }: ChainContext): boolean {
  if (onlySeemsToFail(action, later) || findsItGone(action, evidence)) return true;
  return hasEffect(action) && effectOf(action, evidence)?.state === "confirmed";
}

function isOpen(action: Action, later: Action[], context: ChainContext): boolean {
  const { event, outcome } = action;
  if ((event.type === "command" && event.byUser) || WAITS_FOR_USER.test(action.name)) return false;
  // A search that finds nothing is an answer, and a delegate's dead ends are its own.
  if (is(action, "read") && action.step?.text !== "")
    return later.length === 0 && wentWrong(action) && outcome !== "failed";
  if (event.delegate !== undefined && !isDelivery(action)) return false;
  // A server is meant to stay up until it is stopped.
  if (isBackground(action) && !isDelivery(action) && outcome !== "failed" && SERVER.test(action.name)) return false;
  if (later.some((other) => replaces(other, action))) return false;
  return wentWrong(action) ? !isHarmless(action, later, context) : isUnconfirmed(action, later, context);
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

const isWork = (action: Action): boolean => !wentWrong(action) && !is(action, "read");
const isLookUp = (action: Action): boolean =>
  !hasEffect(action) && (is(action, "request", "status", "forge") || isReadTool(action.tool?.name ?? ""));

/** With no closing message, a failure stands unless the work plainly went on without it. */
function stoppedAt(action: Action, later: Action[]): boolean {
  if (!isSeenToFail(action) || isDelivery(action)) return true;
  return later.filter(isWork).length < (isLookUp(action) || is(action, "edit") ? 1 : WORK_THAT_MOVES_ON);
}

/** With no failure of its own, an action breaks a finished turn only if it came to nothing, or was left running. */
function isLooseEnd(action: Action, later: Action[], context: ChainContext, closing: Closing): boolean {
  const { stages } = fittingChain(action, context);
  // An end that was announced twice, or not at all, stops nothing where the agent went and looked.
  const isPassedOver = (symptom = ""): boolean =>
    symptom === "end_repeated" || (symptom.startsWith("end_") && later.length > 0);
  if (stages.some(({ status, symptom }) => status === "failed" && !isPassedOver(symptom))) return true;
  const isForgotten = action.outcome === "never_ended" && !closing.waitsFor(action) && !later.some(isWork);
  return isForgotten && (hasEffect(action) || action.run?.kind === "test");
}

/** An error that may well be the answer that the agent was after. */
const isTry = (action: Action, later: Action[]): boolean =>
  isLookUp(action) || isInline(action) || action.outcome === "interrupted" || later.length >= WORK_THAT_MOVES_ON;
const isRefused = ({ outcome, output }: Action): boolean => outcome === "denied" || findObstacle(output) !== undefined;

/** A failure that is a break even if the closing message does not speak of it. */
function needsNoTelling(action: Action, later: Action[]): boolean {
  const work = later.filter(isWork);
  if (is(action, "check")) return action.step?.status !== "passed";
  if (is(action, "push", "deploy", ...GOALS)) return true;
  return hasEffect(action) && (work.length === 0 || is(action, "merge") || (!action.step && !work.some(hasEffect)));
}

/** The closing message says that a check fails, and no later run shows otherwise. */
function isOwnedUpTo(action: Action, later: Action[], closing: Closing): boolean {
  return closing.admits(action) && !passesLater(action, later, closing.saysItStands(action));
}

/** The agent ended its turn normally. What it then said tells a break from an error on the way. */
function endedOn(action: Action, later: Action[], closing: Closing): boolean {
  if (wasRedirected(action) || (closing.wantsRed && action.run && action.run.kind !== "lint")) return false;
  // A filter may have hidden the tests that ran.
  if (action.run?.result === "no_tests" && action.step?.status !== "failed") return false;
  if (wasRunAgain(action, later)) return isOwnedUpTo(action, later, closing);
  const isLastWork = !later.some(isWork) && (isRefused(action) || !isTry(action, later));
  if (isLastWork && (closing.opensWithSetback || closing.isTerse)) return true;
  if (closing.admits(action) && (isDelivery(action) || isRefused(action))) return true;
  // In an answer or a review, an error is one of the things that were found.
  if (closing.isAnswer && !hasEffect(action)) return false;
  return needsNoTelling(action, later) || (isLastWork && closing.admits(action));
}

/** Of commands that failed one after another, the first, since the others may have needed what it was to make. */
function firstOfCascade(blocking: Action[], attempts: Action[]): Action | undefined {
  const [last] = blocking;
  if (!last?.step || !isSeenToFail(last)) return undefined;
  const before = attempts.slice(Math.max(0, last.index - LATEST_ACTIONS), last.index + 1);
  return before
    .slice(before.findLastIndex((own) => isWork(own) && !isLookUp(own)) + 1)
    .filter((own) => own.step && isSeenToFail(own) && !isLookUp(own) && !isInline(own) && !isMisuse(own.output))
    .flatMap((own) => blocking.find((blocker) => blocker === own || isSameAim(own, blocker)) ?? [])[0];
}

export interface Blockers {
  /** What blocks the work, starting with the one that the card is about. */
  blocking: Action[];
  /** Failures that were never fixed, and that the work went on without or that are from an earlier turn. */
  leftBehind: Action[];
}

/** `check` decides whether a check is still red, and whether the closing message is wrong, so that the two agree. */
export function findBlockers(context: ChainContext, closing?: Closing): Blockers {
  const { attempts, events, evidence, transcript } = context;
  const red = new Set(redRuns(evidence).map(({ step }) => step));
  const turn = lastTurn(events);
  const lastRed = attempts.findLast(
    (own) => turn.has(own.event) && is(own, "check") && isSeenToFail(own) && !own.run?.stashed,
  );
  const isUnfixed = (action: Action, later: () => Action[]): boolean => {
    if (action.step && red.has(action.step)) return !isHarmless(action, later(), context);
    if (action === lastRed && closing && isOwnedUpTo(action, later(), closing)) return true;
    const isOld = action.index < attempts.length - LATEST_ACTIONS;
    return !isOld && action.run?.result !== "failed" && !action.run?.stashed && isOpen(action, later(), context);
  };
  const blocks = (action: Action, later: Action[]): boolean => {
    if (closing?.disputes(action) && isSeenToFail(action)) return true;
    if (!turn.has(action.event))
      return closing?.confirms(action) === true && (isDelivery(action) || action.outcome === "denied");
    if (!closing) return !wasRedirected(action) && stoppedAt(action, later);
    return isSeenToFail(action) ? endedOn(action, later, closing) : isLooseEnd(action, later, context, closing);
  };
  const blocking: Action[] = [];
  const leftBehind: Action[] = [];
  const most = transcript ? MOST_LISTED : LATEST_FAILURES_OF_LOG;
  for (const action of attempts.toReversed()) {
    if (blocking.length >= most || (leftBehind.length >= MOST_LISTED && !turn.has(action.event))) break;
    const later = (): Action[] => attempts.slice(action.index + 1);
    if (!isUnfixed(action, later)) continue;
    if (blocks(action, later())) blocking.push(action);
    else if (isSeenToFail(action)) leftBehind.push(action);
  }
  // A run that was cut off stopped at its last failure, whatever that was.
  const weight = (action: Action): number =>
    Number(turn.has(action.event)) * (isSeenToFail(action) ? (closing && isDelivery(action) ? 3 : 2) : 1);
  blocking.sort((a, b) => weight(b) - weight(a));
  // An agent reads each error before its next call, so its early failures are mostly detours.
  const first = transcript ? undefined : firstOfCascade(blocking, attempts);
  const ordered = first ? [first, ...blocking.filter((own) => own !== first)] : blocking;
  return { blocking: ordered.slice(0, MOST_LISTED), leftBehind: leftBehind.slice(0, MOST_LISTED) };
}
