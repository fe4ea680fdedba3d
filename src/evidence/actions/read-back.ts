/** What a later read of an action's target shows of its effect. */
import { parseJson } from "../../text/json.js";
import { code } from "../../text/quoting.js";
import type { History } from "../history.js";
import { areRelated, isPageTool, isReadTool, plainFields, targetsIn, verbOf } from "../tool-names.js";
import { isSameAim, mayShareTarget, sharesTarget } from "./aim.js";
import { RETURNS_IT } from "./answers.js";
import { type Action, actionsOf, hasEffect, is, wentWrong } from "./index.js";

/** Whether an action took effect, apart from its own word that it succeeded. */
export interface Effect {
  state: "confirmed" | "refuted" | "unconfirmed";
  /** What was seen, as a sentence without its full stop. */
  text: string;
  /** The action whose answer shows it: a later read, or the action itself. */
  shownBy?: Action;
}

export const confirmed = (text: string, shownBy: Action): Effect => ({ state: "confirmed", text, shownBy });
export const refuted = (text: string, shownBy: Action): Effect => ({ state: "refuted", text, shownBy });
export const unconfirmed = (text: string, shownBy?: Action): Effect => ({ state: "unconfirmed", text, shownBy });

/** The verb of a call, and the words for the state that it leaves. */
const STATES: [verb: RegExp, state: string][] = [
  [/(?:^|[\s_.])close(?:[\s_A-Z]|$)/, "closed|done|completed"],
  [/(?:^|[\s_.])reopen/, "open|opened|reopened"],
  [/(?:^|[\s_.])merge(?:[\s_A-Z]|$)/, "merged"],
  [/(?:^|[\s_.])resolve(?:[\s_A-Z]|$)/, "resolved|isResolved"],
];
const STATE_FIELD = /\b(?:state|status)"?\s*[:=]\s*"?([\w -]+)/i;

/** A sender's own word on a message or payment. An id that comes with either proves no delivery. */
const UNDELIVERED = /\b(?:status|state)"?\s*[:=]\s*"?(?:bounced|failed|rejected|undeliver|declined)/i;
const ON_ITS_WAY = /\b(?:status|state)"?\s*[:=]\s*"?(?:queued|pending|processing|deferred)/i;

function isReadOf(read: Action, action: Action): boolean {
  if (read === action || hasEffect(read) || !mayShareTarget(read, action)) return false;
  if (!action.tool)
    return (
      read.step?.program === action.step?.program && (sharesTarget(read, action) || read.purpose.endsWith(" view"))
    );
  return (
    read.tool !== undefined &&
    !is(read, "read") &&
    (isReadTool(read.purpose) || read.name === action.name) &&
    (areRelated(read.name, action.name) || sharesTarget(read, action))
  );
}

/** The reads of what `action` acts on, before and after it. */
export function readsOf(action: Action, history: History): Action[] {
  return actionsOf(history).filter((read) => isReadOf(read, action));
}

const isRemoval = ({ purpose }: Action): boolean => /^(?:delete|remove|drop|purge)$/.test(verbOf(purpose) ?? "");
const isGone = ({ output }: Action): boolean =>
  /\b(?:404|410)\b|not[ _]found|does not exist|no such/i.test(output.slice(0, 300));

/** A read that fails because its target was removed on purpose. */
export function findsItGone(read: Action, history: History): boolean {
  return (
    read.targets.length > 0 &&
    isGone(read) &&
    actionsOf(history).some((other) => other.index < read.index && isRemoval(other) && sharesTarget(other, read))
  );
}

/** Tests a text for the state that the action asked for, where its name or input tells which that is. */
export function wantedState({ tool, purpose }: Action): ((text: string) => boolean) | undefined {
  const given = plainFields(tool?.input)
    .find(([key]) => /^(?:state|status)$/i.test(key))?.[1]
    .replace(/[^\p{L}\d]+/gu, ".");
  const words = given ?? STATES.find(([verb]) => verb.test(purpose))?.[1];
  if (!words) return undefined;
  const isWanted = new RegExp(`\\b(?:${words})\\b(?!"?: ?(?:false|null))`, "i");
  return (text) => {
    const field = STATE_FIELD.exec(text)?.[1];
    return isWanted.test(field && !/^(?:ok|success|\d+)/i.test(field) ? field : text);
  };
}

/** The fields that the action set and the read holds, each with whether the two agree. */
function comparedFields({ tool }: Action, { output }: Action): boolean[] {
  const state = parseJson(output);
  if (typeof state !== "object" || state === null) return [];
  return plainFields(tool?.input)
    .filter(([key, value]) => Object.hasOwn(state, key) && targetsIn({ [key]: value }).length === 0)
    .map(([key, value]) =>
      JSON.stringify((state as Record<string, unknown>)[key])
        .toLowerCase()
        .includes(JSON.stringify(value).slice(1, -1).toLowerCase()),
    );
}

/** The start of the longest text that the action sent, which a read should then show. */
function sentText({ step, request }: Action): string | undefined {
  const values = step
    ? step.argv.map((word) => word.replace(/^\w+=/, ""))
    : [...request.matchAll(/: ?"((?:[^"\\]|\\.)*)"/g)].map((match) => match[1] ?? "");
  return values
    .filter((value) => value.includes(" ") && !value.includes("$("))
    .sort((a, b) => b.length - a.length)[0]
    ?.split(/\\|\n|["']/)[0]
    ?.slice(0, 40);
}

/** What an answer says of a message or payment that `action` sent. */
export function deliveryIn(answer: Action, action: Action): Effect | undefined {
  if (!/^(?:send|transfer|pay|charge|refund)$/.test(verbOf(action.tool?.name ?? "") ?? "")) return undefined;
  const text = `${code(answer.name)} answered ${code(answer.output)}`;
  if (UNDELIVERED.test(answer.output)) return refuted(text, answer);
  if (ON_ITS_WAY.test(answer.output)) return unconfirmed(text, answer);
  return /"(?:sent|delivered|succeeded|completed|paid)"/i.test(answer.output) ? confirmed(text, answer) : undefined;
}

const shownBy = (read: Action): string => `${code(read.name)} then showed ${code(read.output)}`;

/** Compares a read with the state, text or fields that the action asked for. */
function againstRequest(action: Action, after: Action): Effect | undefined {
  const isWanted = wantedState(action);
  const sent = sentText(action);
  if (isWanted ? isWanted(after.output) : sent && after.output.includes(sent)) return confirmed(shownBy(after), after);
  if (isWanted) {
    const showsState = STATE_FIELD.test(after.output) || /\bopen\b|resolved"?: ?false/i.test(after.output);
    return showsState ? refuted(shownBy(after), after) : undefined;
  }
  const fields = isRemoval(action) ? [] : comparedFields(action, after);
  return fields.length > 0 ? (fields.every(Boolean) ? confirmed : refuted)(shownBy(after), after) : undefined;
}

/** Compares a read with the same read from before the action. */
function againstEarlier(action: Action, before: Action, after: Action, isPage: boolean): Effect | undefined {
  if (before.output === after.output)
    return refuted(`${code(after.name)} then showed the same as before: ${code(after.output)}`, after);
  // A page may change in any way. A record that was given values must show one of them.
  const values = plainFields(isPage ? {} : action.tool?.input)
    .map(([, value]) => value.replace(/^#/, ""))
    .filter((value) => !action.targets.includes(value));
  const showsNews =
    values.length === 0 || values.some((own) => after.output.includes(own) && !before.output.includes(own));
  return showsNews && (isPage || !wantedState(action))
    ? confirmed(`${code(after.name)} then showed a changed state: ${code(after.output)}`, after)
    : undefined;
}

/** Looks for a thing that was just made in a later list of such things. A list in several pages may leave it out. */
function inList(action: Action, after: Action): Effect | undefined {
  const isMade = /^(?:create|add|apply)$/.test(verbOf(action.tool?.name ?? "") ?? "");
  const name = plainFields(action.tool?.input).find(([key]) => /^(?:name|version|title)$/.test(key))?.[1];
  if (!isMade || !name || verbOf(after.name) !== "list") return undefined;
  if (after.output.includes(name)) return confirmed(shownBy(after), after);
  const isWhole =
    parseJson(after.output) !== undefined && !/next|more|cursor|page|limit/i.test(after.request + after.output);
  return isWhole ? refuted(`${shownBy(after)}, without ${code(name)}`, after) : undefined;
}

function compared(action: Action, before: Action | undefined, after: Action): Effect {
  const isPage = action.tool !== undefined && isPageTool(action.name);
  const seen =
    deliveryIn(after, action) ??
    inList(action, after) ??
    (isPage ? undefined : againstRequest(action, after)) ??
    (before?.request === after.request ? againstEarlier(action, before, after, isPage) : undefined);
  if (seen) return seen;
  return action.tool && !isPage && sentText(action) && !RETURNS_IT.test(action.output)
    ? refuted(`${shownBy(after)}, without the text that was sent`, after)
    : unconfirmed(`${shownBy(after)}, which does not tell whether it took effect`, after);
}

export function readBack(action: Action, history: History): Effect | undefined {
  const reads = readsOf(action, history);
  // A later try at the same thing has its own effect, which proves nothing of this one.
  const next = actionsOf(history).find(
    (other) => other.index > action.index && hasEffect(other) && isSameAim(other, action),
  );
  const later = reads.filter((read) => read.index > action.index && read.index < (next?.index ?? Infinity));
  const after = later.findLast((read) => !wentWrong(read)) ?? later.at(-1);
  if (!after) return undefined;
  if (isRemoval(action) && isGone(after)) return confirmed(`${code(after.name)} then found it gone`, after);
  if (wentWrong(after)) return unconfirmed(`the read-back, ${code(after.name)}, ${after.detail}`, after);
  const before = reads.findLast((read) => read.index < action.index && !wentWrong(read));
  return compared(action, before, after);
}
