import { describeFailure, errorLine } from "../../evidence/actions/error-line.js";
import type { Action } from "../../evidence/actions/index.js";
import type { JobStep } from "../../evidence/jobs/index.js";
import { shortened } from "../../text/quoting.js";
import { NOT_REACHED, type Observation, type ObservedChain, passed, resultOf } from "../chain.js";

function observe({ status, place = "it", output, origin, isAmbiguous }: JobStep, attempt: Action): Observation {
  if (status === "not_reached") return NOT_REACHED;
  if (status === "done") return passed(`${place} finished`, origin);
  // A runner's own count says more than any one line of what its tests printed.
  const isOfRunner = attempt.run?.kind === "test" && attempt.run.reports.some(({ failures }) => failures.length > 0);
  const error = errorLine(output) || errorLine(attempt.output);
  const what = isOfRunner || attempt.outcome !== "failed" ? describeFailure(attempt) : `failed${error && `: ${error}`}`;
  return { ...resultOf(attempt), text: `${isAmbiguous ? "one of these commands" : place} ${what}` };
}

/** The steps of a job are its stages. */
export function jobChain(job: JobStep[], attempt: Action): ObservedChain {
  return { name: "job", stages: job.map((step) => ({ stage: shortened(step.name, 100), ...observe(step, attempt) })) };
}
