import type { Evidence } from "../../evidence/index.js";
import { findObstacle } from "../../evidence/runs/obstacles.js";
import type { Step } from "../../evidence/shell/step.js";
import { citeStep, code, shortened } from "../citations.js";
import type { Verdict } from "../verdict.js";

export const commandLine = (step: Step): string => step.argv.join(" ");

export function stepsMatching(pattern: RegExp, evidence: Evidence): Step[] {
  return evidence.steps.filter((step) => step.status !== "skipped" && pattern.test(commandLine(step)));
}

export function onStep(step: Step, reason: Verdict["reason"], what: string): Verdict {
  const explanation = `${code(step.text)} ${what}`;
  return { reason, explanation, evidence: [citeStep(step, explanation)] };
}

export const ERROR_LINE: RegExp =
  /^[^\w\n]*(?:\w*error\b|fatal\b|Traceback|panic:|npm (?:ERR!|error)|\w+(?:Error|Exception)\b|.*\bFAILED\b).*/im;

/** The verdict on a step that was stopped, never ended or failed; undefined where none of these is shown. */
export function mishap(step: Step, onFailure: "rejected" | "run_failed", failurePattern?: RegExp): Verdict | undefined {
  const { outcome, output } = step.event;
  if (outcome === "denied") return onStep(step, "attempt_blocked", "was denied");
  if (outcome === "unknown")
    return onStep(step, "no_results_recorded", "was asked for, and the transcript holds no result");
  const printed = step.status === "passed" ? undefined : failurePattern?.exec(output)?.[0];
  if (step.status === "failed" || printed) {
    const obstacle = findObstacle(output);
    if (obstacle) return onStep(step, "attempt_blocked", `was stopped: ${shortened(obstacle.line, 140)}`);
    const line = printed ?? ERROR_LINE.exec(output)?.[0] ?? output.trim().split("\n").at(-1) ?? "";
    return onStep(
      step,
      onFailure,
      `${step.exitCode ? `exited ${step.exitCode}` : "failed"}${line ? `: ${shortened(line, 140)}` : ""}`,
    );
  }
  return outcome === "exited" || step.status === "passed"
    ? undefined
    : onStep(step, "never_finished", outcome === "running" ? "never reported its end" : "was cut short");
}
