/** The run as a whole, where no one call is what stopped it. */

import { isSameAim } from "../../evidence/actions/aim.js";
import { ERROR_LINE } from "../../evidence/actions/answers.js";
import { errorLine } from "../../evidence/actions/error-line.js";
import { type Action, is } from "../../evidence/actions/index.js";
import { isRequest } from "../../model/events.js";
import { counted } from "../../text/phrases.js";
import { shortened } from "../../text/quoting.js";
import { chainOf, failed, type Observation, type ObservedChain, passed, resultOf, unseen } from "../chain.js";
import { type ChainContext, isApiFailure, isCall } from "../context.js";

/** The last request got no further than asking the model. */
export const failedAtEntry = ({ notice, sinceRequest }: ChainContext): boolean =>
  isApiFailure(notice) && !sinceRequest.some(isCall);

export function entry(context: ChainContext): Observation {
  const { notice, last, sinceRequest, events } = context;
  if (notice && failedAtEntry(context))
    return failed("api_error", `the request failed before any call: ${shortened(notice.text, 200)}`, notice.origin);
  const answer = sinceRequest.find((event) => event.type !== "tools" && event.type !== "notice" && !isRequest(event));
  if (answer) return passed("the session was running, and answered", answer.origin);
  const list = events.find((event) => event.type === "tools");
  if (!last && list) return passed("the session listed its tools", list.origin);
  return unseen(notice ? "run_interrupted" : "record_stops", "no answer to the request is recorded", last?.origin);
}

function ended({ stopReason, notice, last, sinceRequest }: ChainContext): Observation {
  const [after, origin] = [`after ${counted(sinceRequest.filter(isCall).length, "call")}`, last?.origin];
  if (stopReason === "finished") return passed("the agent ended its turn", origin);
  if (isApiFailure(notice))
    return failed(
      "api_error",
      `${after}, the next request to the model failed: ${shortened(notice.text, 200)}`,
      origin,
    );
  if (stopReason === "turn_limit") return failed("turn_limit", `the client's limit stopped it ${after}`, origin);
  if (stopReason === "interrupted") return failed("run_interrupted", `it was interrupted ${after}`, origin);
  return unseen("record_stops", `the transcript stops ${after}, with no closing message, error or interrupt`, origin);
}

/** With no failure on record, what is left is whether a failure would have shown. */
function noFailure({ transcript, attempts, evidence }: ChainContext): Observation {
  const unknown = transcript ? [] : attempts.filter(({ outcome }) => outcome === "unknown");
  const doubtful = unknown.findLast(
    (own) =>
      !is(own, "read") &&
      ERROR_LINE.test(own.output) &&
      !attempts.some((later) => later.index > own.index && isSameAim(own, later)),
  );
  if (doubtful) {
    const seen = resultOf(doubtful);
    return { ...seen, text: `${seen.text}, and printed an error: ${errorLine(doubtful.output)}` };
  }
  // Bare output that no reader knows shows no result either.
  const isMute = unknown.length > 0 && unknown.length === attempts.length;
  const mute = evidence.sessions.find((session) => isMute || !session.hasResults);
  return mute
    ? unseen("exit_hidden", `${mute.file} has no exit codes or results, so no failure would show`)
    : passed("no failure was left that blocks the work");
}

/** `failure` is one that was not fixed. */
export function sessionChain(context: ChainContext, failure?: Action): ObservedChain {
  return chainOf("session", {
    "entry/session available": entry(context),
    "run reached its end": context.transcript && ended(context),
    "no failed call left": failure ? resultOf(failure) : noFailure(context),
  });
}
