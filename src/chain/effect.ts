import { effectOf as seenEffect } from "../evidence/actions/effect.js";
import { actionsOf } from "../evidence/actions/index.js";
import type { Attempt } from "./attempt.js";
import type { Scene } from "./attempts.js";
import { failed, NOT_REACHED, type Observation, passed, unseen } from "./chain.js";

export function effectOf({ event, step }: Attempt, { evidence }: Scene): Observation {
  const action = actionsOf(evidence).find((own) => own.event === event && own.step === step);
  const effect = action && seenEffect(action, evidence);
  if (!effect) return NOT_REACHED;
  const origin = effect.shownBy?.event.origin;
  if (effect.state === "confirmed") return passed(effect.text, origin);
  return effect.state === "refuted"
    ? failed("state_unchanged", effect.text, origin)
    : unseen("unconfirmed", effect.text, origin);
}
