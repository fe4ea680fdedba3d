/** What a card tells of the tries that led to its breakpoint. */

import { type ChainContext, isApiFailure } from "../chain/context.js";
import { isSameAim } from "../evidence/actions/aim.js";
import { type Action, hasEffect, is, wentWrong } from "../evidence/actions/index.js";
import { editsSince } from "../evidence/freshness.js";
import type { JobStep } from "../evidence/jobs/index.js";
import { relativeTo } from "../evidence/paths.js";
import { isPageTool } from "../evidence/tool-names.js";
import type { AttemptRecord, Card } from "../model/card.js";
import { shortened } from "../text/quoting.js";
import { isoTime } from "../text/time.js";
import { at, secondsBetween } from "./place.js";

const MOST_LISTED = 20;
const ACTION_LENGTH = 200;

function editedBetween(from: Action, to: Action, { evidence }: ChainContext): string[] {
  const { event } = from;
  // Two receipts can be compared where the later one is of the present tree.
  const isOnPresentTree = to.event.type === "command" && to.event.changedSince?.length === 0;
  if (event.type === "command" && Array.isArray(event.changedSince) && isOnPresentTree)
    return event.changedSince.map(({ path }) => path).slice(0, MOST_LISTED);
  const edits = from.run
    ? editsSince(from.run, evidence, to.order)
    : evidence.edits.filter(({ order, ok, by }) => order > from.order && order < to.order && ok && by !== "output");
  const names = edits.map(
    ({ path, filesUnknown, command }) => (filesUnknown && command) || relativeTo(evidence.root, path),
  );
  return [...new Set(names)].slice(0, MOST_LISTED);
}

/** Every try at the same thing, each with its own result. */
export function attemptsAt(focus: Action, context: ChainContext): AttemptRecord[] {
  const series = context.attempts.filter((attempt) => isSameAim(attempt, focus));
  const skipped = Math.max(0, series.length - MOST_LISTED);
  return series.slice(skipped).map((attempt, index) => {
    const { event } = attempt;
    const earlier = series[skipped + index - 1];
    const changed = earlier ? editedBetween(earlier, attempt, context) : [];
    return {
      attempt: skipped + index + 1,
      action: shortened(attempt.name, ACTION_LENGTH),
      outcome: attempt.outcome,
      observation: attempt.detail,
      changed_before: changed.length > 0 ? changed : undefined,
      time: isoTime(event.startedAt),
      seconds: secondsBetween(event.startedAt, event.endedAt),
      at: at(event.origin),
    };
  });
}

/** The last request's failed calls to the model. A retry notice tells of the failure that caused it. */
export function modelAttempts({ sinceRequest }: ChainContext): AttemptRecord[] {
  const since = sinceRequest.filter((event) => event.delegate === undefined && event.type !== "tools");
  const records: Omit<AttemptRecord, "attempt">[] = [];
  let isRetrying = false;
  for (const event of since) {
    const failure = isApiFailure(event) ? event : undefined;
    if (!failure && (!isRetrying || event.type === "notice")) continue;
    records.push({
      action: "a request to the model",
      outcome: failure ? "failed" : "succeeded",
      observation: failure ? shortened(failure.text, ACTION_LENGTH) : "the model answered",
      automatic: isRetrying || undefined,
      time: isoTime(event.startedAt),
      at: at(event.origin),
    });
    isRetrying = failure !== undefined;
  }
  return records.map((record, index) => ({ attempt: index + 1, ...record })).slice(-MOST_LISTED);
}

export function lastPassOf(failure: Action, context: ChainContext): Card["last_pass"] {
  const pass = context.attempts.findLast(
    (own) => failure.run && own.index < failure.index && own.outcome === "succeeded" && isSameAim(own, failure),
  );
  return pass && { at: at(pass.event.origin), changed_since: editedBetween(pass, failure, context) };
}

/** `job` is the failed job that the card is about, which shows more of what its own line did. */
export function externalActions({ attempts }: ChainContext, job: JobStep[]): NonNullable<Card["external_actions"]> {
  const isToldByJob = (own: Action): boolean =>
    job.some(({ step, name, status }) => step === own.step && name === step.text && status !== "failed");
  const isRoutineClick = (own: Action): boolean => !own.step && isPageTool(own.name) && own.index < attempts.length - 5;
  return attempts
    .filter((own) => own.outcome !== "denied" && hasEffect(own) && !isRoutineClick(own) && !isToldByJob(own))
    .slice(-MOST_LISTED)
    .map(({ name, outcome, event }) => ({ action: shortened(name, ACTION_LENGTH), outcome, at: at(event.origin) }));
}

/** The same call, made again after it went wrong, with no edit and no other work in between. */
export function repeats(context: ChainContext): NonNullable<Card["repeats"]> {
  const isRead = (own: Action): boolean => is(own, "read") || (!!own.tool && !hasEffect(own) && !wentWrong(own));
  const treeOf = ({ event }: Action): unknown => event.type === "command" && event.receipt?.before?.tree;
  const found: { last: Action; times: number }[] = [];
  for (const own of context.attempts.filter((each) => !isRead(each) || each.step?.writes.length)) {
    const { last, times = 0 } = found.at(-1) ?? {};
    const isSame = last?.request === own.request && treeOf(last) === treeOf(own);
    const isRepeat = isSame && (hasEffect(own) || (wentWrong(last) && wentWrong(own)));
    if (isRepeat) found.pop();
    found.push({ last: own, times: isRepeat ? times + 1 : 1 });
  }
  return found
    .filter(({ times }) => times > 1)
    .slice(-MOST_LISTED)
    .map(({ last, times }) => ({ action: shortened(last.name, ACTION_LENGTH), times, at: at(last.event.origin) }));
}
