import type { HookCall } from "./call.js";
import type { Review } from "./review.js";

/** Answers one call of the hook. */
export async function answerHook(call: HookCall): Promise<Review | undefined> {
  if (call.isBorrowed && (await (await import("./duplicates.js")).isAnsweredElsewhere(call))) return undefined;
  if (call.client === "cursor") return (await import("./cursor.js")).answerCursor(call);
  return call.moment === "stop"
    ? (await import("./stop.js")).reviewStop(call)
    : (await import("./subagent.js")).reviewSubagent(call);
}
