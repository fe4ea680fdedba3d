import { errorLine } from "../../evidence/actions/answers.js";
import type { Action } from "../../evidence/actions/index.js";
import type { JobStep } from "../../evidence/jobs/index.js";
import { shortened } from "../../text/quoting.js";
import { type FilledChain, NOT_REACHED, type Observation, passed, resultOf } from "../chain.js";

function observe({ status, place = "it", output, origin, isAmbiguous }: JobStep, attempt: Action): Observation {
  if (status === "not_reached") return NOT_REACHED;
  if (status === "done") return passed(`${place} finished`, origin);
  const subject = isAmbiguous ? "one of these commands" : place;
  // A runner's own count says more than any one line of what its tests printed.
  const isOfRunner =
    attempt.run?.kind === "test" && attempt.run.result === "failed" && output === attempt.step?.event.output;
  const error = isOfRunner ? attempt.detail : errorLine(output) || errorLine(attempt.output);
  const what = attempt.outcome === "failed" ? `failed${error && `: ${error}`}` : attempt.detail;
  return { ...resultOf(attempt), text: `${subject} ${what}` };
}

/** The steps of a job are its stages. */
export function jobChain(job: JobStep[], attempt: Action): FilledChain {
  return { name: "job", stages: job.map((step) => ({ stage: shortened(step.name, 100), ...observe(step, attempt) })) };
}
