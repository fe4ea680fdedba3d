import { type Action, hasEffect } from "../../evidence/actions/index.js";
import { findObstacle } from "../../evidence/runs/obstacles.js";
import { code, shortened } from "../../text/quoting.js";
import {
  type ChainDefinition,
  failed,
  NOT_REACHED,
  type Observation,
  passed,
  resultOf,
  type Scene,
  seenEffect,
  unseen,
} from "../chain.js";

export interface Tried {
  scene: Scene;
  attempt: Action;
}

function missingProgram({ outcome, output, run, step }: Action): string | undefined {
  // Tests that ran and failed may print any error of their own.
  if (outcome !== "failed" || run?.reports.some((report) => report.result === "failed" && run.result === "failed"))
    return undefined;
  const obstacle = findObstacle(output);
  if (obstacle?.boundary === "program") return obstacle.line;
  return step?.exitCode === 127 ? "exit 127" : undefined;
}

export function allowed({ attempt }: Tried): Observation {
  const { outcome, output, event } = attempt;
  if (outcome === "denied") {
    const seen = resultOf(attempt);
    return { ...seen, text: [seen.text, shortened(output, 160)].filter(Boolean).join(": ") };
  }
  if ("outcome" in event && event.outcome === "unknown")
    return unseen("no_results", "the transcript has no result", event.origin);
  return passed("no denial is recorded", event.origin);
}

export function found(tried: Tried): Observation {
  const { attempt } = tried;
  if (allowed(tried).status !== "passed") return NOT_REACHED;
  const missing = missingProgram(attempt);
  if (missing)
    return {
      ...failed("program_missing", `${code(attempt.name)} was stopped: ${missing}`, attempt.event.origin),
      attempt,
    };
  return passed("no missing program is reported", attempt.event.origin);
}

function ranToEnd(tried: Tried): Observation {
  const { attempt } = tried;
  if (found(tried).status !== "passed") return NOT_REACHED;
  const seen = resultOf(attempt);
  if (seen.symptom === "unended") return seen;
  const exit = attempt.suspects ? undefined : attempt.step?.exitCode;
  return passed(typeof exit === "number" ? `it ended with exit code ${exit}` : "it ended", attempt.event.origin);
}

function succeeded(tried: Tried): Observation {
  const { attempt, scene } = tried;
  if (ranToEnd(tried).status !== "passed") return NOT_REACHED;
  const seen = resultOf(attempt);
  const isShownByEffect =
    seen.symptom === "exit_hidden" && hasEffect(attempt) && seenEffect(attempt, scene).status === "passed";
  return isShownByEffect ? passed(`${seen.text}, but its effect was seen`, seen.origin) : seen;
}

export const COMMAND_CHAIN: ChainDefinition<Tried> = {
  name: "command",
  stages: [
    ["allowed", allowed],
    ["program found", found],
    ["ran to its end", ranToEnd],
    ["succeeded", succeeded],
    [
      "effect confirmed",
      (tried) => {
        if (!hasEffect(tried.attempt)) return undefined;
        return found(tried).status === "passed" ? seenEffect(tried.attempt, tried.scene) : NOT_REACHED;
      },
    ],
  ],
};
