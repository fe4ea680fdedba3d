import type { Action } from "../../evidence/actions/index.js";
import { counted } from "../../text/phrases.js";
import { shortened } from "../../text/quoting.js";
import { type ChainDefinition, failed, type Observation, passed, resultOf, type Scene, unseen } from "../chain.js";
import { isApiFailure, isCall, isRequest, stopOf } from "../stop.js";

export const ENTRY = "entry/session available";

/** The run as a whole, where no one call is what stopped it. */
export interface WholeRun {
  scene: Scene;
  /** The last failure that was not fixed. */
  standing?: Action;
}

function callsInLastRequest(scene: Scene): number {
  return scene.events.slice(stopOf(scene).requestAt).filter(isCall).length;
}

/** The last request got no further than asking the model. */
export function failedAtEntry(scene: Scene): boolean {
  return isApiFailure(stopOf(scene).notice) && callsInLastRequest(scene) === 0;
}

export function entry(scene: Scene, attempt?: Action): Observation {
  if (attempt) return passed("the session was running, and made the call", attempt.event.origin);
  const { notice, last, requestAt } = stopOf(scene);
  if (notice && failedAtEntry(scene))
    return failed(
      "api_error",
      `the request failed before any tool was called: ${shortened(notice.text, 200)}`,
      notice.origin,
    );
  const answer = scene.events
    .slice(requestAt)
    .find((event) => event.type !== "tools" && event.type !== "notice" && !isRequest(event));
  if (answer) return passed("the session was running, and answered", answer.origin);
  const list = scene.events.find((event) => event.type === "tools");
  if (!last && list) return passed("the session listed its tools", list.origin);
  return unseen(notice ? "run_interrupted" : "no_answer", "no answer to the request is recorded", last?.origin);
}

function ended({ scene }: WholeRun): Observation | undefined {
  const { reason, notice, last, isTranscript } = stopOf(scene);
  if (!isTranscript) return undefined;
  if (reason === "finished") return passed("the agent ended its turn", last?.origin);
  const after = `after ${counted(callsInLastRequest(scene), "call")}`;
  if (isApiFailure(notice))
    return failed(
      "api_error",
      `${after}, the next request to the model failed: ${shortened(notice.text, 200)}`,
      notice.origin,
    );
  if (reason === "turn_limit") return failed("turn_limit", `the client's limit stopped it ${after}`, last?.origin);
  if (reason === "interrupted") return failed("run_interrupted", `it was interrupted ${after}`, last?.origin);
  return unseen(
    "record_stops",
    `the transcript stops ${after}, with no closing message, error or interrupt`,
    last?.origin,
  );
}

function nothingStanding({ scene, standing }: WholeRun): Observation {
  if (standing) return resultOf(standing);
  const mute = scene.evidence.sessions.find((session) => !session.hasResults);
  if (mute) return unseen("no_results", `the ${mute.format} format records no results, so no failure would show`);
  return passed("no failure was left that blocks the work");
}

export const SESSION_CHAIN: ChainDefinition<WholeRun> = {
  name: "session",
  stages: [
    [ENTRY, ({ scene }) => entry(scene)],
    ["run reached its end", ended],
    ["no failed call left", nothingStanding],
  ],
};
