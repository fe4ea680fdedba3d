/** Whether an action's effect was seen, apart from the action's own word that it succeeded. */
import { gitArguments } from "../evidence/shell/step.js";
import { code, shortened } from "../verdicts/citations.js";
import { RETURNS_IT } from "../verdicts/judges/action.js";
import { httpStatus, isRequest } from "../verdicts/judges/calls.js";
import { STATUS_QUERY } from "../verdicts/judges/deploy.js";
import { isOperation, isRelease } from "../verdicts/judges/external-calls.js";
import { AHEAD, LANDED, LEVEL } from "../verdicts/vcs/push.js";
import { type Attempt, wentWrong } from "./attempt.js";
import type { Scene } from "./attempts.js";
import { failed, NOT_REACHED, type Observation, passed, unseen } from "./chain.js";
import { isPush } from "./command-attempts.js";
import { ofDispatch, readBack, wantedState } from "./read-back.js";

function ofPush(push: Attempt, { attempts }: Scene): Observation {
  const landed = wentWrong(push) ? undefined : LANDED.exec(push.output)?.[0];
  if (landed) return passed(`the remote answered ${code(landed)}`, push.event.origin);
  const status = attempts.findLast(
    ({ index, step }) => index > push.index && step && gitArguments(step)?.[0] === "status",
  );
  if (status && AHEAD.test(status.output))
    return failed(
      "state_unchanged",
      `${code(status.action)} then showed the branch ahead of its remote`,
      status.event.origin,
    );
  if (wentWrong(push)) return NOT_REACHED;
  if (status && LEVEL.test(status.output))
    return passed(`${code(status.action)} then showed the branch level with its remote`, status.event.origin);
  return push.outcome === "succeeded"
    ? passed("git exits 0 only once the remote has accepted the push", push.event.origin)
    : unseen("unconfirmed", "the remote's answer is not in the log, and its state was not read afterwards");
}

function ofRelease(release: Attempt, { attempts }: Scene): Observation | undefined {
  const check = attempts.findLast(
    ({ index, call }) =>
      index > release.index &&
      call &&
      ((STATUS_QUERY.test(call.request) && !call.request.startsWith("git")) ||
        (isRequest(call) && !/localhost|127\.0\.0\.1/.test(call.request))),
  );
  if (!check) return undefined;
  const text = `${code(check.action)} then answered: ${shortened(check.output, 100)}`;
  if (wentWrong(check) || (httpStatus(check.output) ?? 0) >= 400)
    return failed("state_unchanged", text, check.event.origin);
  // What answers after a failed release may well be the old version.
  return wentWrong(release) ? undefined : passed(text, check.event.origin);
}

export function effectOf(action: Attempt, scene: Scene): Observation {
  if (action.outcome === "denied") return NOT_REACHED;
  if (isPush(action.step)) return ofPush(action, scene);
  const isReleased = action.call !== undefined && isRelease(action.call);
  const read = isReleased ? ofRelease(action, scene) : readBack(action, scene);
  if (read && read.status !== "not_observed") return read;
  if (wentWrong(action))
    return read ?? unseen("unconfirmed", "the state was not read afterwards, so an effect is not ruled out");
  if (action.call && isOperation(action.call) && action.outcome === "succeeded")
    return passed("it exits 0 only once the change is accepted", action.event.origin);
  const delivery = ofDispatch(action, action);
  if (delivery) return delivery;
  const isWanted = wantedState(action);
  const isMutationAnswer = /^\s*\{\s*"data": ?\{/.test(action.output) && !action.output.includes('"errors"');
  const returnsIt =
    isMutationAnswer ||
    (isWanted ? isWanted(action.output) && /[{✓]/.test(action.output) : RETURNS_IT.test(action.output));
  if (returnsIt && !isReleased)
    return passed(`its answer holds the new state: ${code(action.output)}`, action.event.origin);
  return read ?? unseen("unconfirmed", "the new state was not read back");
}
