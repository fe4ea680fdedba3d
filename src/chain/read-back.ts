/** What a later read of an action's target shows of its effect. */

import { RETURNS_IT } from "../evidence/actions/answers.js";
import { areRelated, isPageTool, isReadTool, plainFields, targetsIn, verbOf } from "../evidence/tool-names.js";
import { parseJson } from "../text/json.js";
import { code } from "../verdicts/citations.js";
import type { Call } from "../verdicts/judges/calls.js";
import { type Attempt, isSameAim, mayShareTarget, sharesTarget, wentWrong } from "./attempt.js";
import { hasEffect, type Scene } from "./attempts.js";
import { failed, type Observation, passed, unseen } from "./chain.js";

/** The verb of a call, and the words for the state that it leaves. */
const STATES: [verb: RegExp, state: string][] = [
  [/(?:^|[\s_.])close(?:[\s_A-Z]|$)/, "closed|done|completed"],
  [/(?:^|[\s_.])reopen/, "open|opened|reopened"],
  [/(?:^|[\s_.])merge(?:[\s_A-Z]|$)/, "merged"],
  [/(?:^|[\s_.])resolve(?:[\s_A-Z]|$)/, "resolved|isResolved"],
];
const STATE_FIELD = /\b(?:state|status)"?\s*[:=]\s*"?([\w -]+)/i;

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
export function wantedState({ event, purpose }: Attempt): ((text: string) => boolean) | undefined {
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

export function ofDispatch(action: Attempt, { output, action: name, event }: Attempt): Observation | undefined {
  if (!action.call || !isDispatch(action.call)) return undefined;
  const text = `${code(name)} answered ${code(output)}`;
  if (UNDELIVERED.test(output)) return failed("state_unchanged", text, event.origin);
  if (ON_ITS_WAY.test(output)) return unseen("unconfirmed", text, event.origin);
  return /"(?:sent|delivered|succeeded|completed|paid)"/i.test(output) ? passed(text, event.origin) : undefined;
}

export function readBack(action: Attempt, scene: Scene): Observation | undefined {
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

/** A sender's own word on a message or payment. An id that comes with either proves no delivery. */
const UNDELIVERED: RegExp = /\b(?:status|state)"?\s*[:=]\s*"?(?:bounced|failed|rejected|undeliver|declined)/i;
const ON_ITS_WAY: RegExp = /\b(?:status|state)"?\s*[:=]\s*"?(?:queued|pending|processing|deferred)/i;

const isDispatch = ({ tool }: Call): boolean =>
  /^(?:send|transfer|pay|charge|refund)$/.test(verbOf(tool?.name ?? "") ?? "");

/** The longest text that the call sent, which a read-back should show. */
function sentText(write: Call): string | undefined {
  const values = write.step
    ? write.step.argv.map((word) => word.replace(/^\w+=/, ""))
    : [...write.request.matchAll(/: ?"((?:[^"\\]|\\.)*)"/g)].map((match) => match[1] ?? "");
  return values
    .filter((value) => value.includes(" ") && !value.includes("$("))
    .sort((a, b) => b.length - a.length)[0]
    ?.split(/\\|\n|["']/)[0]
    ?.slice(0, 40);
}
