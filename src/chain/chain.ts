import { effectOf } from "../evidence/actions/effect.js";
import { describeFailure } from "../evidence/actions/error-line.js";
import { type Action, wentWrong } from "../evidence/actions/index.js";
import type { Stage } from "../model/card.js";
import type { Origin } from "../model/events.js";
import type { Symptom } from "../model/symptoms.js";
import { code } from "../text/quoting.js";
import type { ChainContext } from "./context.js";

export interface Observation {
  status: Stage["status"];
  text: string;
  origin?: Origin;
  symptom?: Symptom;
  /** The action that was observed. */
  attempt?: Action;
}

export interface ObservedChain {
  name: string;
  stages: (Observation & { stage: string })[];
}

export const NOT_REACHED: Observation = { status: "not_observed", text: "not reached" };

/** A stage that does not apply is undefined. */
export function chainOf(name: string, stages: Record<string, Observation | undefined>): ObservedChain {
  return { name, stages: Object.entries(stages).flatMap(([stage, seen]) => (seen ? { stage, ...seen } : [])) };
}

/** For stages that each need the one before: those after the first that did not pass were not reached. */
export function upToBreak(stages: Record<string, Observation>): Record<string, Observation> {
  const entries = Object.entries(stages);
  const broken = entries.findIndex(([, { status }]) => status !== "passed");
  return Object.fromEntries(
    entries.map(([stage, seen], at) => [stage, broken >= 0 && at > broken ? NOT_REACHED : seen]),
  );
}

export const breaks = ({ stages }: ObservedChain): boolean => stages.some(({ status }) => status !== "passed");

export const passed = (text: string, origin?: Origin): Observation => ({ status: "passed", text, origin });

export function failed(symptom: Symptom, text: string, origin?: Origin): Observation {
  return { status: "failed", symptom, text, origin };
}

export function unseen(symptom: Symptom, text: string, origin?: Origin): Observation {
  return { status: "not_observed", symptom, text, origin };
}

/** An attempt's own result, as a stage's observation. */
export function resultOf(attempt: Action): Observation {
  const { outcome, event, name, detail } = attempt;
  const text = `${code(name)} ${wentWrong(attempt) ? describeFailure(attempt) : detail}`;
  const seen = { text, origin: event.origin, attempt };
  if (outcome === "succeeded") return { ...seen, status: "passed" };
  if (outcome === "unknown") return { ...seen, status: "not_observed", symptom: "exit_hidden" };
  if (outcome === "never_ended") return { ...seen, status: "not_observed", symptom: "unended" };
  return { ...seen, status: "failed", symptom: outcome === "denied" || outcome === "failed" ? outcome : "unended" };
}

/** Whether an action took effect, as a stage's observation. */
export function seenEffect(attempt: Action, { evidence }: ChainContext): Observation {
  const effect = effectOf(attempt, evidence);
  if (!effect) return NOT_REACHED;
  const origin = effect.shownBy?.event.origin;
  if (effect.state === "confirmed") return passed(effect.text, origin);
  return effect.state === "refuted"
    ? failed("state_unchanged", effect.text, origin)
    : unseen("unconfirmed", effect.text, origin);
}
