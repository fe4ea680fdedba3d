import { effectOf } from "../evidence/actions/effect.js";
import { type Action, actionsOf } from "../evidence/actions/index.js";
import { mergedEvents } from "../evidence/history.js";
import type { Evidence } from "../evidence/index.js";
import type { Stage } from "../model/card.js";
import type { Origin, SessionEvent } from "../model/events.js";
import { code } from "../text/quoting.js";

/** Everything that a chain may consult. */
export interface Scene {
  evidence: Evidence;
  events: SessionEvent[];
  attempts: Action[];
}

export function sceneOf(evidence: Evidence): Scene {
  return { evidence, events: mergedEvents(evidence.sessions), attempts: actionsOf(evidence) };
}

/** Why a stage did not pass, as far as was seen. It picks the advice; it is not a root cause. */
export type Symptom =
  | "api_error"
  | "no_answer"
  | "run_interrupted"
  | "turn_limit"
  | "record_stops"
  | "no_results"
  | "tool_missing"
  | "tool_unlisted"
  | "discovery_failed"
  | "never_tried"
  | "denied"
  | "program_missing"
  | "unended"
  | "failed"
  | "exit_hidden"
  | "state_unchanged"
  | "unconfirmed"
  | "end_unheard"
  | "end_repeated"
  | "delegate_silent"
  | "stale"
  | "unmatched";

export interface Observation {
  status: Stage["status"];
  text: string;
  origin?: Origin;
  symptom?: Symptom;
  /** The action that was observed. */
  attempt?: Action;
}

/** A chain is a list of stages, each with its own way to observe it. A stage that does not apply gives undefined. */
export interface ChainDefinition<Subject> {
  name: string;
  stages: [stage: string, observe: (subject: Subject) => Observation | undefined][];
}

export interface FilledChain {
  name: string;
  stages: (Observation & { stage: string })[];
}

export function fill<Subject>({ name, stages }: ChainDefinition<Subject>, subject: Subject): FilledChain {
  return {
    name,
    stages: stages.flatMap(([stage, observe]) => {
      const observation = observe(subject);
      return observation ? [{ stage, ...observation }] : [];
    }),
  };
}

export const passed = (text: string, origin?: Origin): Observation => ({ status: "passed", text, origin });

export function failed(symptom: Symptom, text: string, origin?: Origin): Observation {
  return { status: "failed", symptom, text, origin };
}

export function unseen(symptom: Symptom, text: string, origin?: Origin): Observation {
  return { status: "not_observed", symptom, text, origin };
}

export const NOT_REACHED: Observation = { status: "not_observed", text: "not reached" };

/** An attempt's own result, as a stage's observation. */
export function resultOf(attempt: Action): Observation {
  const { outcome, event } = attempt;
  const seen = { text: `${code(attempt.name)} ${attempt.detail}`, origin: event.origin, attempt };
  if (outcome === "succeeded") return { ...seen, status: "passed" };
  if (outcome === "unknown") return { ...seen, status: "not_observed", symptom: "exit_hidden" };
  if (outcome === "never_ended") return { ...seen, status: "not_observed", symptom: "unended" };
  return { ...seen, status: "failed", symptom: outcome === "denied" || outcome === "failed" ? outcome : "unended" };
}

/** Whether an action took effect, as a stage's observation. */
export function seenEffect(attempt: Action, { evidence }: Scene): Observation {
  const effect = effectOf(attempt, evidence);
  if (!effect) return NOT_REACHED;
  const origin = effect.shownBy?.event.origin;
  if (effect.state === "confirmed") return passed(effect.text, origin);
  return effect.state === "refuted"
    ? failed("state_unchanged", effect.text, origin)
    : unseen("unconfirmed", effect.text, origin);
}
