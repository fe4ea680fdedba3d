/** Which attempts stand in the run's way, as against those that it got past. */
import { type Attempt, isSameAim, sharesTarget, wentWrong } from "../chain/attempt.js";
import { hasEffect, type Scene } from "../chain/attempts.js";
import { isBackground } from "../chain/chains/background.js";
import { breaks, fittingChain } from "../chain/fitting-chain.js";
import { findsItGone } from "../chain/read-back.js";
import { baseName, isWithin } from "../evidence/paths.js";
import { isMisuse } from "../evidence/runs/obstacles.js";
import type { Run } from "../evidence/runs/run.js";
import { isNamed, isPageTool } from "../evidence/tool-names.js";
import { redRuns } from "../verdicts/last-runs.js";

/** Meant to stay up, so that having no end is no fault. */
const SERVER = /\b(?:dev|serve|server|start|watch|preview|runserver|uvicorn|gunicorn|tail|up|port-forward)\b/;

function isRunMadeGood(run: Run, later: Attempt[], scene: Scene): boolean {
  if (run.stashed || run.expectedToFail) return true;
  if (run.result === "failed" && !isMisuse(run.output))
    return !redRuns(scene.evidence).some(({ step }) => step === run.step);
  // A check that could not start, or was cut short, is made good by any later one of its kind that came to an end.
  return later.some(
    (other) =>
      (other.run?.kind === run.kind || run.kind === "check") && /^(?:passed|failed)$/.test(other.run?.result ?? ""),
  );
}

/** A later attempt at the same thing takes an earlier one's place, whatever came of it. */
function isSuperseded(attempt: Attempt, scene: Scene): boolean {
  const { event, run, step, index, order } = attempt;
  const later = scene.attempts.slice(index + 1);
  if (later.some((other) => isSameAim(attempt, other) && (other.outcome !== "unknown" || !run))) return true;
  if (run) return isRunMadeGood(run, later, scene);
  if (!wentWrong(attempt)) return later.some((other) => hasEffect(other) && sharesTarget(other, attempt));
  if (/^CONFLICT /m.test(attempt.output))
    return later.some(
      (other) => !wentWrong(other) && /^git (?:commit|\w[\w-]* --continue)/.test(other.step?.argv.join(" ") ?? ""),
    );
  if (step?.argv.slice(0, 3).some((word) => word.startsWith("/tmp/") && !isWithin(scene.evidence.root, word)))
    return later.some((other) => !other.looks && !wentWrong(other));
  if (event.type === "edit")
    return scene.evidence.edits.some(
      (edit) => edit.order > order && edit.ok && baseName(edit.path) === baseName(event.path),
    );
  // An inline script, or a call that was put wrongly, is tried again in other words.
  const isThrowaway =
    step && (step.input !== undefined || /^-[ec]$/.test(step.argv[1] ?? "") || isMisuse(attempt.output));
  return isThrowaway === true && later.some((other) => other.step?.program === step.program && !wentWrong(other));
}

function isTrouble(attempt: Attempt, scene: Scene): boolean {
  const { event, outcome, looks, action } = attempt;
  const isLast = attempt === scene.attempts.at(-1);
  if (event.type === "command" && event.byUser) return false;
  // A search that finds nothing is an answer, and a delegate's dead ends are its own.
  if (looks) return isLast && wentWrong(attempt) && outcome !== "failed";
  if (event.delegate !== undefined && !attempt.run && !hasEffect(attempt)) return false;
  if (isBackground(attempt) && !attempt.run && outcome !== "failed" && SERVER.test(action)) return false;
  if (wentWrong(attempt)) return !findsItGone(attempt, scene);
  if (event.type === "delegate") return outcome === "succeeded" && !event.report && !event.recorded;
  const isOneOfMany =
    isPageTool(action) && scene.attempts.some((other) => other.index > attempt.index && hasEffect(other));
  if (outcome === "unknown" && "outcome" in event && event.outcome === "unknown") return false;
  return (hasEffect(attempt) || isBackground(attempt)) && !isOneOfMany && breaks(fittingChain(attempt, scene));
}

/** Enough for any run that a person will read about, and it bounds the work on a huge one. */
const LATEST_ATTEMPTS = 2000;
const MOST_LISTED = 6;

/** The latest attempts that failed, never ended or were never confirmed, and that nothing made good; newest first. */
export function standingTrouble(scene: Scene): Attempt[] {
  const standing: Attempt[] = [];
  for (const attempt of scene.attempts.slice(-LATEST_ATTEMPTS).reverse()) {
    if (standing.length < MOST_LISTED && isTrouble(attempt, scene) && !isSuperseded(attempt, scene))
      standing.push(attempt);
  }
  return standing;
}

/** Whether the attempt used that tool or program, or a command that opens with those words. */
export function uses({ event, action, step, run }: Attempt, name: string): boolean {
  if (event.type === "edit") return /^(?:edit|write|apply_patch)$/i.test(name);
  if (event.type === "delegate") return /^(?:agent|task|spawn_agent|delegate)$/i.test(name);
  if (!step) return isNamed(action, name);
  const lines = [step.argv, step.words].map((words) => `${[baseName(words[0] ?? ""), ...words.slice(1)].join(" ")} `);
  return (
    /^(?:bash|shell|exec_command|run_shell_command)$/i.test(name) ||
    lines.some((line) => line.startsWith(`${name.replace(/^\S*\//, "")} `)) ||
    run?.tools.includes(name) === true
  );
}
