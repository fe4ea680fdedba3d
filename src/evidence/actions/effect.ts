/** The one place that says whether an action outside the working tree took effect. */

import { code, shortened } from "../../text/quoting.js";
import type { History } from "../history.js";
import { LOOPBACK } from "../loopback.js";
import { AHEAD_OF_REMOTE, httpStatus, LEVEL_WITH_REMOTE, PUSHED, RETURNS_IT } from "./answers.js";
import { type Action, actionsOf, commandsMatching, is, wentWrong } from "./index.js";
import { confirmed, deliveryIn, type Effect, readBack, refuted, unconfirmed, wantedState } from "./read-back.js";

export type { Effect };

/** A registry's own record of a package, image or release that it has taken. A running service has no such thing. */
const PUBLISHED =
  /^\+ @?[\w./-]+@\d\S+$|^\S+: digest: sha256:\w+|https:\S+\/releases\/tag\/\S+|packages published successfully|^ *Published \S+ v\d.*/m;
const UNHEALTHY =
  /CrashLoopBackOff|ImagePullBackOff|ErrImagePull|exceeded its progress deadline|^completed\t(?:failure|cancelled)|● Error/;
const UNDER_WAY = /^(?:in_progress|queued|waiting)\b|^\W*"status": ?"(?:in_progress|queued)"|● (?:Building|Queued)/;

function ofPush(push: Action, history: History): Effect | undefined {
  const answer = wentWrong(push) ? undefined : PUSHED.exec(push.output)?.[0];
  if (answer) return confirmed(`the remote answered ${code(answer)}`, push);
  const status = commandsMatching(/^git status/, history).findLast(({ index }) => index > push.index);
  if (status && AHEAD_OF_REMOTE.test(status.output) && push.outcome !== "succeeded")
    return refuted(`${code(status.name)} then showed the branch ahead of its remote`, status);
  if (status && LEVEL_WITH_REMOTE.test(status.output) && push.outcome !== "failed")
    return confirmed(`${code(status.name)} then showed the branch level with its remote`, status);
  if (wentWrong(push)) return undefined;
  return push.outcome === "succeeded"
    ? confirmed("git exits 0 only once the remote has accepted the push", push)
    : unconfirmed("the remote's answer is not in the log, and its state was not read afterwards");
}

/** It looks at something that runs or is published beyond this machine. */
export function looksAtRelease(action: Action): boolean {
  return is(action, "status") || (is(action, "request") && !LOOPBACK.test(action.request));
}

/** What a look at a released thing shows of its health. */
export function healthIn(check: Action): Effect {
  const text = `${code(check.name)} then answered: ${shortened(check.output, 100)}`;
  const status = httpStatus(check.output) ?? 0;
  // A service that asks for a login is up.
  if (wentWrong(check) || (status >= 400 && status !== 401 && status !== 403) || UNHEALTHY.test(check.output))
    return refuted(text, check);
  return UNDER_WAY.test(check.output) ? unconfirmed(text) : confirmed(text, check);
}

function ofRelease(release: Action, history: History): Effect | undefined {
  const asksSameService = (later: Action): boolean =>
    later.step?.program === release.step?.program && / (?:list|ls|get|show|info|logs?|plan|tail)\b/.test(later.request);
  const check = actionsOf(history).findLast(
    (later) => later.index > release.index && (looksAtRelease(later) || (release.step && asksSameService(later))),
  );
  const health = check && healthIn(check);
  // What answers after a failed release may well be the old version.
  return health?.state === "confirmed" && wentWrong(release) ? undefined : health;
}

function ofOwnAnswer(action: Action): Effect | undefined {
  const { output } = action;
  if (is(action, "operation") && action.outcome === "succeeded")
    return confirmed("it exits 0 only once the change is accepted", action);
  const delivery = deliveryIn(action, action);
  if (delivery) return delivery;
  if (is(action, "deploy")) {
    const record = PUBLISHED.exec(output)?.[0];
    return record === undefined ? undefined : confirmed(`the registry answered ${code(record)}`, action);
  }
  const isWanted = wantedState(action);
  const isMutationAnswer = /^\s*\{\s*"data": ?\{/.test(output) && !output.includes('"errors"');
  const returnsIt = isMutationAnswer || (isWanted ? isWanted(output) && /[{✓]/.test(output) : RETURNS_IT.test(output));
  return returnsIt ? confirmed(`its response shows the new state: ${code(output)}`, action) : undefined;
}

/** Undefined where the action was denied or refused, so that there is no effect to look for. */
export function effectOf(action: Action, history: History): Effect | undefined {
  if (action.outcome === "denied") return undefined;
  if (is(action, "push")) return ofPush(action, history);
  const read = is(action, "deploy") ? ofRelease(action, history) : readBack(action, history);
  if (read && read.state !== "unconfirmed") return read;
  if (wentWrong(action)) return read ?? unconfirmed("the state was not read afterwards, so an effect is not ruled out");
  return ofOwnAnswer(action) ?? read ?? unconfirmed("the new state was not read back");
}
