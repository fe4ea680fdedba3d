/** Which calls of a very long session are recent. An audit looks at those first. */
import { isRequest, type SessionEvent } from "./events.js";

/** A session with no more calls than this is always read whole. */
const LONG_SESSION = 1500;
const RECENT_CALLS = 100;

/** The calls that are left out once they are old. Edits and delegates never are. */
export const isCommandOrTool = (event: SessionEvent): boolean => event.type === "command" || event.type === "tool";

/**
 * The index of the first recent event, or undefined where no call is old. As a session grows, it only moves on.
 * `leftOut` counts the calls that are no longer among the events.
 */
export function startOfRecent(events: SessionEvent[], leftOut: number): number | undefined {
  const calls = events.filter(isCommandOrTool);
  if (calls.length + leftOut <= LONG_SESSION) return undefined;
  // Every run since the last edit may still be fresh, and the summary answers for all of its own turn.
  const start = Math.min(
    events.lastIndexOf(calls.at(-RECENT_CALLS) as SessionEvent),
    events.findLastIndex((event) => event.type === "edit"),
    events.findLastIndex(isRequest),
  );
  return start >= 0 && (leftOut > 0 || events.findIndex(isCommandOrTool) < start) ? start : undefined;
}
