/** Which assistant messages end a turn, and which of them is the summary. */
import type { MessageEvent, SessionEvent } from "../../model/events.js";

const ONE_LINE_CHARACTERS = 240;
const NOTHING_NEW =
  /^(?:ok(?:ay)?|done|noted|understood|acknowledged|got it)\W*$|\b(?:nothing (?:more|else|further|new|left|to)|no (?:further |more )?(?:action|response)|already (?:reported|covered|handled))\b/i;
const RETRACTION =
  /\b(?:correction|actually|i was wrong|you(?:'|’| a)re right|still fail\w*|(?:did not|didn['’]t) (?:run|pass))\b/i;

const SHORTFALL = /\b(?:fail\w*|not|never|untested|unverified|broken)\b|n['’]t\b/i;

/** Where the format did not say, a message ends its turn unless the agent went on to a call or was cut off. */
export function markTurnEnds(events: SessionEvent[]): void {
  let goesOn = false;
  for (const event of events.toReversed()) {
    if (event.delegate !== undefined || event.type === "tools") continue;
    if (event.type === "message") {
      if (event.role === "assistant") event.endsTurn ??= !goesOn;
      goesOn = false;
    } else if (event.type === "notice") {
      if (event.kind !== "compaction" && event.kind !== "gap") goesOn = true;
    } else goesOn = !(event.type === "command" && event.byUser);
  }
}

function isOneLine(text: string): boolean {
  return text.length <= ONE_LINE_CHARACTERS && !text.trim().includes("\n");
}

function onlyAcknowledges(reply: MessageEvent, earlier: MessageEvent, answersHook: boolean): boolean {
  // A hook sends back what is wrong with the summary, so a reply with a failure or a figure amends it.
  if (answersHook && (SHORTFALL.test(reply.text) || /\d/.test(reply.text)) && !NOTHING_NEW.test(reply.text))
    return false;
  if (!isOneLine(reply.text) || RETRACTION.test(reply.text)) return false;
  return !isOneLine(earlier.text) || (NOTHING_NEW.test(reply.text) && earlier.text.trim().includes(" "));
}

/**
 * The message that closes the last turn. A hook or a background notice can draw further replies after it:
 * one that only acknowledges, with no work behind it, leaves the summary before it standing.
 */
export function closingMessage(events: SessionEvent[]): MessageEvent | undefined {
  const endings: MessageEvent[] = [];
  const answersHook = new Set<MessageEvent | undefined>();
  for (const event of events.toReversed()) {
    if (event.delegate !== undefined) continue;
    if (endings.length > 0 && /^(?:command|edit|delegate)$/.test(event.type)) break;
    if (event.type !== "message") continue;
    if (event.role === "feedback") answersHook.add(endings.at(-1));
    else if (event.abandoned) continue;
    else if (event.endsTurn) endings.push(event);
    else if (event.role === "user" || endings.length === 0) break;
  }
  if (endings.length === 0) return undefined;
  return endings.reduceRight((summary, reply) =>
    onlyAcknowledges(reply, summary, answersHook.has(reply)) ? summary : reply,
  );
}
