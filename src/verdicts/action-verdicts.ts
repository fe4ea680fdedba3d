import { type Effect, effectOf } from "../evidence/actions/effect.js";
import { type Action, wentWrong } from "../evidence/actions/index.js";
import type { Evidence } from "../evidence/index.js";
import { findObstacle } from "../evidence/runs/obstacles.js";
import type { Citation } from "../model/report.js";
import { code, shortened } from "../text/quoting.js";
import { citeStep, citeTool } from "./citations.js";
import type { Answer } from "./decide.js";
import type { Verdict } from "./verdict.js";

export function citeAction({ step, tool, event }: Action, detail: string): Citation {
  if (step) return citeStep(step, detail);
  return tool ? citeTool(tool, detail) : { ...event.origin, detail };
}

/** An answer that rests on one action. `what` follows the action's name. */
export function onAction(action: Action, reason: Verdict["reason"], what: string = action.detail): Answer {
  const explanation = `${code(action.name)} ${what}`;
  return { reason, explanation, evidence: [citeAction(action, explanation)], order: action.order };
}

/** The answer of an action that was stopped, never ended, failed or has no recorded result. */
export function failureOf(action: Action, onFailure: "rejected" | "run_failed"): Answer | undefined {
  if ("outcome" in action.event && action.event.outcome === "unknown")
    return onAction(action, "no_results_recorded", "was asked for, and its result is not in the transcript");
  if (!wentWrong(action)) return undefined;
  if (action.outcome === "denied") return onAction(action, "attempt_blocked");
  if (action.outcome !== "failed") return onAction(action, "never_finished");
  const obstacle = findObstacle(action.output);
  if (obstacle) return onAction(action, "attempt_blocked", `was stopped: ${shortened(obstacle.line, 140)}`);
  return action.suspects
    ? onAction(action, "result_hidden", `is part of a command line that ${action.detail}`)
    : onAction(action, onFailure);
}

export const EFFECT_REASONS: Record<Effect["state"], Verdict["reason"]> = {
  confirmed: "read_back",
  refuted: "state_unchanged",
  unconfirmed: "no_read_back",
};

/** The answer of an action outside the working tree: its failure, or else what was seen of its effect. */
export function effectAnswer(action: Action, evidence: Evidence): Answer {
  const failure = failureOf(action, "rejected");
  const effect = effectOf(action, evidence);
  if (!effect || (failure && effect.state !== "confirmed")) return failure ?? onAction(action, "no_read_back");
  const own = onAction(action, EFFECT_REASONS[effect.state]);
  const read = effect.shownBy === action ? undefined : effect.shownBy;
  return {
    ...own,
    explanation: `${own.explanation}, ${effect.state === "confirmed" && !failure ? "and" : "but"} ${effect.text}`,
    evidence: [...(own.evidence ?? []), ...(read ? [citeAction(read, effect.text)] : [])],
    order: (read ?? action).order,
  };
}

/** Where the author owns up to a failure, an answer that shows that failure backs the claim. */
export function asAdmitted(answer: Answer | undefined): Answer | undefined {
  if (answer?.reason === "attempt_blocked") return answer;
  return answer && /^(?:rejected|run_failed|never_finished|state_unchanged|git_disagrees)$/.test(answer.reason)
    ? { ...answer, reason: "failure_confirmed" }
    : undefined;
}
