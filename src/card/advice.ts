/** The next check for a breakpoint. It only reads, unless the allow-list knows the command to be a check. */
import type { Observation } from "../chain/chain.js";
import { errorLine } from "../evidence/actions/error-line.js";
import { lacksVariable } from "../evidence/actions/harmless-exits.js";
import { type Action, hasEffect, is } from "../evidence/actions/index.js";
import { findObstacle, isMisuse } from "../evidence/runs/obstacles.js";
import { safeCommandOf } from "../evidence/safe-command.js";
import { ADVICE, type Advice, type Symptom } from "../model/symptoms.js";
import { code, listed } from "../text/quoting.js";

export interface Breakpoint extends Observation {
  /** The files edited between the check's last pass and this failure. */
  changed?: string[];
  /** The last read of the same target that answered. */
  read?: Action;
  /** What the action printed, or the step of its job that failed. */
  output: string;
  /** What the same job had already changed outside. */
  effects: string[];
}

function ofFailedCheck({ changed = [], effects }: Breakpoint, { run, step }: Action): Advice {
  const [failure] = run?.reports.flatMap((report) => report.failures) ?? [];
  const first = failure ? `the first failure, ${code(failure.name)}` : "the first error in its output";
  const beside = changed.length > 0 ? `, and what changed since the last pass: ${listed(changed)}` : "";
  const command = step && effects.length === 0 ? safeCommandOf(step) : undefined;
  const read = `Read ${first}${beside}.`;
  // A command that was cut short or requoted would be another command.
  return command && code(command) === `\`${command}\``
    ? ["implementation", `${read} Fix it, then run ${code(command)} once.`, "Stop if it fails in the same way."]
    : ["implementation", read, "Stop before repeating the command, unless you know that it only checks."];
}

/** What a failure's output shows of its cause. `check`: it is a check that ran and found something. */
function causeOf(attempt: Action, { output, read }: Breakpoint): Symptom | "check" {
  // The run of a job may be an earlier step's.
  const isOwn =
    attempt.output.trim() === output.trim() || attempt.run?.reports.some(({ result }) => result === "failed");
  const run = isOwn ? attempt.run : undefined;
  if (run?.reports.some(({ failures }) => failures.length > 0)) return "check";
  const obstacle = findObstacle(output);
  if (obstacle) return obstacle.boundary;
  if (is(attempt, "push")) return /protected|declined|denied/i.test(output) ? "push_refused" : "push_behind";
  if (lacksVariable(output)) return "variable";
  if (isMisuse(output) || run?.result === "no_tests") return "misuse";
  if (run) return "check";
  if (is(attempt, "edit")) return "edit_failed";
  if (/\b40[13]\b|unauthori[sz]ed|forbidden/i.test(output.slice(0, 500))) return "credential";
  if (/\b404\b|not found|no such|does not exist/i.test(errorLine(output))) return "not_there";
  return hasEffect(attempt) && (read?.index ?? -1) < attempt.index ? "failed_effect" : "failed";
}

function ofSymptom(breakpoint: Breakpoint): Advice {
  const { symptom = "unconfirmed", attempt, text } = breakpoint;
  const [boundary, ...steps] = ADVICE[symptom];
  if (symptom === "api_error" && /\b40[13]\b|auth|api key|credit|billing/i.test(text)) return ["permission", ...steps];
  if (symptom === "api_error" && /too long|context (?:length|window)|\b400\b/i.test(text)) return ["input", ...steps];
  if (symptom === "unended" && attempt && hasEffect(attempt)) return ADVICE.unended_effect;
  if (symptom === "unended" && attempt?.tool) return ADVICE.unended_call;
  if (symptom === "unended") return ADVICE[findObstacle(breakpoint.output)?.boundary ?? symptom];
  if (symptom !== "failed" || !attempt) return [boundary, ...steps];
  const cause = causeOf(attempt, breakpoint);
  return cause === "check" ? ofFailedCheck(breakpoint, attempt) : ADVICE[cause];
}

export function adviceFor(breakpoint: Breakpoint): Advice {
  const { attempt, read, effects } = breakpoint;
  const [boundary, next, stop] = ofSymptom(breakpoint);
  const readState =
    attempt && is(attempt, "push")
      ? "Compare `git ls-remote --heads` with `git rev-parse HEAD`"
      : `Read the target's state once${read ? ` with ${code(read.name)}` : ", with a read-only call"}`;
  const warning = `Do not start the whole job over, because this has already taken effect: ${listed(effects)}. Stop, and ask how to continue from the step that failed.`;
  return [
    boundary,
    next.replace(/^(Read the error\. )?\{read\}/, (_all, lead = "") => lead + readState),
    effects.length > 0 ? warning : stop,
  ];
}
