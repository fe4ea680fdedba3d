import type { Json } from "../text/json.js";
import type { HookCall } from "./call.js";
import type { Review } from "./review.js";

export interface Reply {
  /** Codex refuses any field that it does not know. */
  output: Json;
  stderr?: string;
  exitCode?: number;
}

function warning({ client }: HookCall, message: string): Reply {
  if (client === "copilot") return { output: {}, stderr: message, exitCode: 2 };
  // Cursor has no way to warn. It shows standard error in its Hooks output channel.
  return client === "cursor" ? { output: {}, stderr: message } : { output: { systemMessage: message } };
}

/** A review in the form that the client acts on. Where the call could not be read, the commonest form is used. */
export function replyTo(call: HookCall | undefined, review: Review | undefined): Reply {
  if (!review) return { output: {} };
  const { action, message } = review;
  if (!call) return { output: { systemMessage: message }, stderr: message };
  if (action === "warn") return warning(call, message);
  if (call.agent === "cursor") return { output: { followup_message: message } };
  if (call.moment === "handback") {
    const denial = { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: message };
    return { output: { hookSpecificOutput: denial } };
  }
  return { output: { decision: "block", reason: message, systemMessage: review.warning } };
}
