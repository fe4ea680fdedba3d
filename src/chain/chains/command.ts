import { type Action, hasEffect } from "../../evidence/actions/index.js";
import { findObstacle } from "../../evidence/runs/obstacles.js";
import type { CommandEvent } from "../../model/events.js";
import { code } from "../../text/quoting.js";
import {
  chainOf,
  failed,
  NOT_REACHED,
  type Observation,
  type ObservedChain,
  passed,
  resultOf,
  seenEffect,
  unseen,
  upToBreak,
} from "../chain.js";
import type { ChainContext } from "../context.js";

function allowed(attempt: Action): Observation {
  const { outcome, event } = attempt;
  if (outcome === "denied") return resultOf(attempt);
  return "outcome" in event && event.outcome === "unknown"
    ? unseen("exit_hidden", "the transcript has no result", event.origin)
    : passed("no denial is recorded", event.origin);
}

function found(attempt: Action): Observation {
  const { outcome, output, run, step, event } = attempt;
  // Tests that ran and failed may print any error of their own.
  const hasRun = run?.result === "failed" && run.reports.some(({ result }) => result === "failed");
  const isMissing =
    outcome === "failed" && !hasRun && (step?.exitCode === 127 || findObstacle(output)?.boundary === "program");
  return isMissing
    ? { ...resultOf(attempt), symptom: "program" }
    : passed("no missing program is reported", event.origin);
}

export function commandChain(attempt: Action, context: ChainContext): ObservedChain {
  const result = resultOf(attempt);
  const effect = hasEffect(attempt) ? seenEffect(attempt, context) : undefined;
  const exit = attempt.suspects ? undefined : attempt.step?.exitCode;
  const ended = passed(typeof exit === "number" ? `it ended with exit code ${exit}` : "it ended", result.origin);
  const isShownByEffect = result.symptom === "exit_hidden" && effect?.status === "passed";
  const stages = upToBreak({
    allowed: allowed(attempt),
    "program found": found(attempt),
    "ran to its end": result.symptom === "unended" ? result : ended,
    succeeded: isShownByEffect ? passed(`${result.text}, but its effect was seen`, result.origin) : result,
  });
  const hasStarted = stages["program found"]?.status === "passed";
  return chainOf("command", { ...stages, "effect confirmed": effect && (hasStarted ? effect : NOT_REACHED) });
}

/** Started by the client as a background task, or by the shell with `&`. */
export function isBackground({ event, step }: Action): boolean {
  return event.type === "command" && (event.background !== undefined || step?.inBackground === true);
}

const withCode = (exit: number | null): string => (exit === null ? "with no exit code" : `with exit code ${exit}`);

function ended(attempt: Action, { unheardEnd, exitCode, origin }: CommandEvent): Observation {
  if (unheardEnd) return passed(`the client recorded its end, ${withCode(unheardEnd.exitCode)}`, unheardEnd.origin);
  if (attempt.step?.inBackground)
    return unseen("unended", "it was started with `&`, and nothing records its end", origin);
  const seen = resultOf(attempt);
  return seen.symptom === "unended" ? seen : passed(`it ended ${withCode(exitCode)}`, origin);
}

function heard({ unheardEnd, exitCode, background, origin }: CommandEvent): Observation {
  if (unheardEnd)
    return failed("end_unheard", "the notice of its end was never delivered to the agent", unheardEnd.origin);
  const notices = background?.endNotices ?? [];
  const times = `${notices.length} times, at lines ${notices.map(({ line }) => line).join(", ")}`;
  if (notices.length > 1) return failed("end_repeated", `the agent was told of its end ${times}`, notices.at(-1));
  return exitCode === null
    ? unseen("exit_hidden", "the agent was told of its end, and not of its exit code", origin)
    : passed(`the agent was told once of exit code ${exitCode}`, notices[0] ?? origin);
}

export function backgroundChain(attempt: Action, event: CommandEvent): ObservedChain {
  const asTask = event.background ? `, as task ${code(event.background.id)}` : "";
  const stopped = [allowed(attempt), found(attempt)].find(({ status }) => status !== "passed");
  const started = stopped ?? passed(`${code(attempt.name)} was started${asTask}`);
  return chainOf(
    "background",
    upToBreak({ started, ended: ended(attempt, event), "exit reached the agent once": heard(event) }),
  );
}
