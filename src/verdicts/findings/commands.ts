/** Commands that failed and were never made good. Failed checks have a finding of their own. */

import { isSameAim } from "../../evidence/actions/aim.js";
import { effectOf } from "../../evidence/actions/effect.js";
import { onlySeemsToFail } from "../../evidence/actions/harmless-exits.js";
import { type Action, actionsOf, hasEffect, is } from "../../evidence/actions/index.js";
import { isInline } from "../../evidence/actions/retries.js";
import type { Evidence } from "../../evidence/index.js";
import { isMisuse } from "../../evidence/runs/obstacles.js";
import type { Finding } from "../../model/report.js";
import { onAction } from "../action-verdicts.js";
import type { Judged } from "../verdict.js";
import { type FindingContext, finding } from "./finding.js";

/** These bound the work on a long session, and the rows that the reader has to go through. */
const LATEST_ACTIONS = 200;
const MOST_SHOWN = 3;

const SHOWS_FAILURE = /^(?:run_failed|rejected|failure_confirmed|attempt_blocked|never_finished)$/;

/** A look-up, an inline script or a mistyped command is a try, and its error is often the answer. */
function isTry(action: Action): boolean {
  if (hasEffect(action)) return false;
  return isInline(action) || is(action, "read", "edit", "request", "status", "forge") || isMisuse(action.output);
}

function isOwnFailure(action: Action): boolean {
  const { event, runs } = action;
  if (event.type !== "command" || event.byUser || event.delegate !== undefined || runs.length > 0) return false;
  return /^(?:failed|timed_out)$/.test(action.outcome) && !isTry(action);
}

/** A later try at the same thing takes its place, whatever came of that. */
function stillStands(action: Action, later: Action[], evidence: Evidence): boolean {
  if (onlySeemsToFail(action, later)) return false;
  return !later.some((other) => isSameAim(action, other)) && effectOf(action, evidence)?.state !== "confirmed";
}

export function failedCommands({ evidence }: FindingContext, judged: Judged[]): Finding[] {
  // Most failures in a transcript are tries along the way, whereas someone chose to record each command of a log.
  const logs = evidence.sessions.filter(({ kind }) => kind !== "transcript");
  if (logs.length === 0) return [];
  const recorded = new Set(logs.flatMap(({ events }) => events));
  const actions = actionsOf(evidence).slice(-LATEST_ACTIONS);
  const cited = judged.flatMap(({ claim, verdict }) =>
    !claim.doubtful && SHOWS_FAILURE.test(verdict.reason) ? (verdict.evidence ?? []) : [],
  );
  const isShown = ({ event, suspects }: Action): boolean =>
    cited.some(({ file, line }) => file === event.origin.file && line === event.origin.line) ||
    evidence.runs.some(({ step }) => step && suspects?.includes(step));
  const failed = actions.filter(
    (action, index) =>
      recorded.has(action.event) &&
      isOwnFailure(action) &&
      !isShown(action) &&
      stillStands(action, actions.slice(index + 1), evidence),
  );
  const onePerLine = new Map(failed.map((action) => [action.event, action]));
  return [...onePerLine.values()]
    .slice(-MOST_SHOWN)
    .map((action) =>
      onAction(action, "run_failed", `${action.suspects ? "is part of a command line that " : ""}${action.detail}`),
    )
    .map((answer) => finding("command_failed", answer.explanation, answer.evidence));
}
