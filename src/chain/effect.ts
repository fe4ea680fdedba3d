/** Whether an action's effect was seen, apart from the action's own word that it succeeded. */
import { gitArguments } from "../evidence/shell/step.js";
import { areRelated, isPageTool, isReadTool, plainFields, targetsIn, verbOf } from "../evidence/tool-names.js";
import { parseJson } from "../sources/transcripts/json.js";
import { code, shortened } from "../verdicts/citations.js";
import { isDispatch, ON_ITS_WAY, RETURNS_IT, sentText, UNDELIVERED } from "../verdicts/judges/action.js";
import { STATUS_QUERY } from "../verdicts/judges/deploy.js";
import { isExternalWrite, isOperation, isRelease } from "../verdicts/judges/external-calls.js";
import { httpStatus, isRequest } from "../verdicts/judges/observations.js";
import { LANDED } from "../verdicts/vcs/push.js";
import { type Attempt, isSameAim, mayShareTarget, sharesTarget, wentWrong } from "./attempt.js";
import type { Scene } from "./attempts.js";
import { failed, NOT_REACHED, type Observation, passed, unseen } from "./chain.js";
import { isPush } from "./command-attempts.js";

/** The verb of a call, and the words for the state that it leaves. */
const STATES: [verb: RegExp, state: string][] = [
  [/(?:^|[\s_.])close(?:[\s_A-Z]|$)/, "closed|done|completed"],
  [/(?:^|[\s_.])reopen/, "open|opened|reopened"],
  [/(?:^|[\s_.])merge(?:[\s_A-Z]|$)/, "merged"],
  [/(?:^|[\s_.])resolve(?:[\s_A-Z]|$)/, "resolved|isResolved"],
];
const STATE_FIELD = /\b(?:state|status)"?\s*[:=]\s*"?([\w -]+)/i;

/** It changes something outside the working tree. */
export function hasEffect({ call, step, looks }: Attempt): boolean {
  if (looks || !call) return false;
  return isPush(step) || isRelease(call) || isExternalWrite(call) || isOperation(call);
}

/** The reads of what `action` acts on. */
export function readsOf(action: Attempt, { attempts }: Scene): Attempt[] {
  return attempts.filter((read) => {
    if (read === action || hasEffect(read) || !mayShareTarget(read, action)) return false;
    if (action.event.type === "tool")
      return (
        read.event.type === "tool" &&
        !read.looks &&
        (isReadTool(read.purpose) || read.action === action.action) &&
        (areRelated(read.action, action.action) || sharesTarget(read, action))
      );
    return (
      read.step?.program === action.step?.program && (sharesTarget(read, action) || read.purpose.endsWith(" view"))
    );
  });
}

const isRemoval = ({ purpose }: Attempt): boolean => /^(?:delete|remove|drop|purge)$/.test(verbOf(purpose) ?? "");
const isGone = ({ output }: Attempt): boolean =>
  /\b(?:404|410)\b|not[ _]found|does not exist|no such/i.test(output.slice(0, 300));

/** A read that fails because its target was removed on purpose. */
export function findsItGone(read: Attempt, scene: Scene): boolean {
  return (
    isGone(read) &&
    scene.attempts.some((other) => other.index < read.index && isRemoval(other) && sharesTarget(other, read))
  );
}

/** Tests a text for the state that the action asked for, where its name or input tells which that is. */
function wantedState({ event, purpose }: Attempt): ((text: string) => boolean) | undefined {
  const fields = event.type === "tool" ? plainFields(event.input) : [];
  const given = fields.find(([key]) => /^(?:state|status)$/i.test(key))?.[1].replace(/[^\p{L}\d]+/gu, ".");
  const words = given ?? STATES.find(([verb]) => verb.test(purpose))?.[1];
  if (!words) return undefined;
  const isWanted = new RegExp(`\\b(?:${words})\\b(?!"?: ?(?:false|null))`, "i");
  return (text) => {
    const field = STATE_FIELD.exec(text)?.[1];
    return isWanted.test(field && !/^(?:ok|success|\d+)/i.test(field) ? field : text);
  };
}

/** The fields that the action set and the read-back holds, each with whether the two agree. */
function comparedFields({ event }: Attempt, { output }: Attempt): boolean[] {
  const given = event.type === "tool" ? plainFields(event.input) : [];
  const state = parseJson(output);
  if (typeof state !== "object" || state === null) return [];
  return given
    .filter(([key, value]) => Object.hasOwn(state, key) && targetsIn({ [key]: value }).length === 0)
    .map(([key, value]) =>
      JSON.stringify((state as Record<string, unknown>)[key])
        .toLowerCase()
        .includes(JSON.stringify(value).slice(1, -1).toLowerCase()),
    );
}

function valuesSent(input: unknown): string[] {
  const targets = targetsIn(input);
  return plainFields(input).flatMap(([, value]) => (targets.includes(value) ? [] : value));
}

function ofDispatch(action: Attempt, { output, action: name, event }: Attempt): Observation | undefined {
  if (!action.call || !isDispatch(action.call)) return undefined;
  const text = `${code(name)} answered ${code(output)}`;
  if (UNDELIVERED.test(output)) return failed("state_unchanged", text, event.origin);
  if (ON_ITS_WAY.test(output)) return unseen("unconfirmed", text, event.origin);
  return /"(?:sent|delivered|succeeded|completed|paid)"/i.test(output) ? passed(text, event.origin) : undefined;
}

function readBack(action: Attempt, scene: Scene): Observation | undefined {
  const reads = readsOf(action, scene);
  const before = reads.findLast((read) => read.index < action.index && !wentWrong(read));
  // A later try at the same thing has its own effect, which proves nothing of this one.
  const next = scene.attempts.find(
    (other) => other.index > action.index && hasEffect(other) && isSameAim(other, action),
  );
  const later = reads.filter((read) => read.index > action.index && read.index < (next?.index ?? Infinity));
  const after = later.findLast((read) => !wentWrong(read)) ?? later.at(-1);
  if (!after) return undefined;
  const { origin } = after.event;
  const name = code(after.action);
  if (isRemoval(action) && isGone(after)) return passed(`${name} then found it gone`, origin);
  if (wentWrong(after)) return unseen("unconfirmed", `the read-back, ${name}, ${after.detail}`, origin);
  const shown = `${name} then showed ${code(after.output)}`;
  const delivery = ofDispatch(action, after);
  if (delivery) return delivery;
  const isPage = isPageTool(action.action) && !action.step;
  const isWanted = isPage ? undefined : wantedState(action);
  const sent = isPage ? undefined : action.call && sentText(action.call);
  if (isWanted ? isWanted(after.output) : sent && after.output.includes(sent)) return passed(shown, origin);
  const fields = isPage || isWanted || isRemoval(action) ? [] : comparedFields(action, after);
  if (fields.length > 0)
    return fields.every(Boolean) ? passed(shown, origin) : failed("state_unchanged", shown, origin);
  const isComparable = before !== undefined && before.call?.request === after.call?.request;
  if (isComparable && before.output === after.output)
    return failed("state_unchanged", `${name} then showed the same as before: ${code(after.output)}`, origin);
  if (isWanted && (STATE_FIELD.test(after.output) || /\bopen\b|resolved"?: ?false/i.test(after.output)))
    return failed("state_unchanged", shown, origin);
  // A page may change in any way. A record that was given values must show one of them.
  const values = action.event.type === "tool" && !isPage ? valuesSent(action.event.input) : [];
  const showsNews =
    values.length === 0 || values.some((own) => after.output.includes(own) && !before?.output.includes(own));
  if (isComparable && !isWanted && showsNews)
    return passed(`${name} then showed a changed state: ${code(after.output)}`, origin);
  if (sent && !action.step && !RETURNS_IT.test(action.output))
    return failed("state_unchanged", `${shown}, without the text that was sent`, origin);
  return unseen("unconfirmed", `${shown}, which does not tell whether it took effect`, origin);
}

function ofPush(push: Attempt, { attempts }: Scene): Observation {
  const landed = wentWrong(push) ? undefined : LANDED.exec(push.output)?.[0];
  if (landed) return passed(`the remote answered ${code(landed)}`, push.event.origin);
  const status = attempts.findLast(
    ({ index, step }) => index > push.index && step && gitArguments(step)?.[0] === "status",
  );
  if (status && /branch is ahead of|^## .*\[ahead \d/m.test(status.output))
    return failed(
      "state_unchanged",
      `${code(status.action)} then showed the branch ahead of its remote`,
      status.event.origin,
    );
  if (wentWrong(push)) return NOT_REACHED;
  if (status && /is up to date with|^## \S+\.\.\.\S+$/m.test(status.output))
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
