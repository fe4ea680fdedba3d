import { isWholeLine, stepsOfCheck } from "../../evidence/configured-runs.js";
import { editsSince, isFreshnessKnown, type Observation, observationAt } from "../../evidence/freshness.js";
import type { Evidence } from "../../evidence/index.js";
import type { RequiredCheck } from "../../evidence/project-rules.js";
import { isMisuse } from "../../evidence/runs/obstacles.js";
import { resultOfRequiredCheck } from "../../evidence/runs/required-check.js";
import type { RunResult } from "../../evidence/runs/run.js";
import type { Step } from "../../evidence/shell/step.js";
import type { Citation, RequiredCheckEntry } from "../../model/report.js";
import { code, firstFew } from "../../text/quoting.js";
import { citeStep, describeRun, editedName } from "../citations.js";
import { damageAfter } from "../damaged-log.js";

export interface CommandState {
  state: NonNullable<RequiredCheckEntry["run_state"]>;
  detail: string;
  evidence: Citation[];
}

const FILE_GONE =
  /^Could not find '|can't open file|file or directory not found|^Error: Cannot find module .*\n(?!Require stack)/m;

const onOneLine = (command: string): string => code(command.replace(/(?<![\\|&])\n/g, "; "));

function resultOf(check: RequiredCheck, step: Step, evidence: Evidence): { result: RunResult; detail: string } {
  const isWhole = isWholeLine(check, step, evidence);
  const ended = resultOfRequiredCheck(
    step,
    evidence.runs,
    isWhole,
    onOneLine(isWhole ? step.event.command : step.text),
  );
  return "run" in ended ? { result: ended.result, detail: describeRun(ended.run) } : ended;
}

/** Words to add to the result of a run that no longer holds. */
function whyStale(check: RequiredCheck, step: Step, seen: Observation, evidence: Evidence): string | undefined {
  const run = evidence.runs.find((own) => own.step === step);
  if (run?.stashed) return ", but with the change stashed";
  const isOwnPath = (path: string): boolean => [check.when, ...check.withChanges].some((own) => own?.matches(path));
  const edits = editsSince(run ?? seen, evidence, evidence.end, isOwnPath);
  const edited = [...new Set(edits.map((edit) => editedName(edit, evidence)))];
  if (edited.length === 0) return undefined;
  const { receipt } = step.event;
  const wrote = receipt?.after && receipt.after.tree !== receipt.before?.tree;
  const doubt = wrote ? " (or while it ran: a file that the check itself writes belongs in `never_stale`)" : "";
  return `; edited after that: ${firstFew(edited)}${doubt}`;
}

function stateOf(check: RequiredCheck, step: Step, evidence: Evidence): CommandState {
  const { result: ended, detail } = resultOf(check, step, evidence);
  const { output, receipt, exitCode } = step.event;
  const isPrinted = check.prints !== undefined && output.includes(check.prints);
  // A known finding may itself be a refused connection.
  const result = ended === "blocked" && check.expect === "fail" && isPrinted && exitCode ? "failed" : ended;
  const inState = (state: CommandState["state"], more = ""): CommandState => ({
    state,
    detail: `${detail}${more}`,
    evidence: [citeStep(step, detail)],
  });
  if (result !== "passed" && result !== "failed") return inState("no_result");
  if (result === "failed" && check.expect === "fail" && !isPrinted && (isMisuse(output) || FILE_GONE.test(output)))
    return inState("no_result", ", but what it runs was not found");
  if (result === "failed" && check.expect === "pass") return inState("failed");
  const seen: Observation = { ...observationAt(step.order, evidence), kind: "test", cwd: step.cwd, step };
  const outdated = whyStale(check, step, seen, evidence);
  if (outdated) return inState("stale", outdated);
  if (result === "passed" && check.expect === "fail") return inState("finding_gone", ", so the known finding is gone");
  if (check.prints !== undefined && !isPrinted)
    return receipt?.output_cut
      ? inState("no_result", `, and the kept part of its output lacks ${code(check.prints)}`)
      : inState("failed", `, and did not print ${code(check.prints)}`);
  const known = check.expect === "fail" ? ", as the config expects" : "";
  return inState("met", `${known}${isFreshnessKnown(seen, evidence) ? "" : "; its freshness is unknown"}`);
}

/** An experiment that was undone leaves the receipt from before it standing. */
function latestState(check: RequiredCheck, steps: Step[], evidence: Evidence): CommandState | undefined {
  const onThisTree = steps.findLast((step) => step.event.changedSince?.length === 0);
  const step = steps.at(-1)?.event.changedSince ? (onThisTree ?? steps.at(-1)) : steps.at(-1);
  const latest = step && stateOf(check, step, evidence);
  const damage = latest?.state === "met" && damageAfter(latest.evidence, evidence);
  if (!damage) return latest;
  return { ...latest, state: "no_result", detail: `${latest.detail}, but a later line of the log can't be read` };
}

/** How the `run` of a required check stands. Of a line of several commands, each must have passed. */
export function commandState(check: RequiredCheck, evidence: Evidence): CommandState | undefined {
  if (check.run === undefined) return undefined;
  const parts = stepsOfCheck(check, evidence).map((steps) => latestState(check, steps, evidence));
  const ran = parts.filter((part) => part !== undefined);
  // One failing part reproduces a finding, and leaves the parts after it unrun.
  const reproduced = check.expect === "fail" ? ran.find(({ state }) => state === "met") : undefined;
  const shortfall = ran.find(({ state }) => state !== "met");
  const last = ran.length === parts.length ? ran.at(-1) : undefined;
  return (
    reproduced ??
    shortfall ??
    last ?? { state: "not_run", detail: `no run of ${onOneLine(check.run)} is recorded`, evidence: [] }
  );
}
