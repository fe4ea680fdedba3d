import { isDryRun } from "../../evidence/actions/aim.js";
import { ERROR_LINE } from "../../evidence/actions/answers.js";
import { effectOf } from "../../evidence/actions/effect.js";
import { onlyReportsState } from "../../evidence/actions/harmless-exits.js";
import { type Action, actionsOf, is } from "../../evidence/actions/index.js";
import type { Evidence } from "../../evidence/index.js";
import { means } from "../../evidence/paths.js";
import { serves } from "../../evidence/printed/signs.js";
import { type Claim, type CommandClaim, isDisclosure } from "../../model/claim.js";
import { code } from "../../text/quoting.js";
import { asAdmitted, effectAnswer, failureOf, onAction } from "../action-verdicts.js";
import { isNamedStep, namedSteps } from "../checks/named-command.js";
import { type Answer, decide, disclosedOmission } from "../decide.js";
import { readOnly } from "../next-check.js";
import type { AuditContext, Verdict } from "../verdict.js";
import { withStated } from "./observed.js";

const READ_EFFECT = readOnly("Check that the command had its effect, without running it again");
const READ_ERROR = readOnly("Read the command's error, and find its cause before you run the command again");

/** The runs of the command or script that a claim names. */
export function runsNamedBy({ anchors }: Claim, evidence: Evidence): Action[] {
  const named = anchors.commands[0] === undefined ? undefined : namedSteps(anchors.commands[0], evidence).at(-1);
  const runsScript = ({ step }: Action): boolean =>
    !/^(?:git|chmod|rm|cp|mv)$/.test(step?.program ?? "") &&
    anchors.paths.some(({ path }) =>
      step?.argv.some((word) => means(path, word) || (means(word, path) && word.includes("."))),
    );
  return actionsOf(evidence).filter(
    (action) => action.step && (named ? isNamedStep(named, action.step) : runsScript(action) && !is(action, "read")),
  );
}

function runsFor({ purpose, ids }: CommandClaim, evidence: Evidence): Action[] {
  const alike = actionsOf(evidence).filter(
    (action) => purpose && !is(action, "read", "edit") && serves(action, purpose),
  );
  const named = alike.filter(({ request }) => ids.some((id) => request.includes(id)));
  return named.length > 0 ? named : alike;
}

function answerOf(action: Action, evidence: Evidence): Answer {
  const { step, output } = action;
  if (!step || effectOf(action, evidence)?.state === "refuted") return effectAnswer(action, evidence);
  if (onlyReportsState(action, undefined))
    return onAction(action, "command_succeeded", "ran, and exited 1 as its answer");
  const failure = failureOf(action, "run_failed");
  if (failure || action.outcome === "succeeded") return failure ?? onAction(action, "command_succeeded");
  const error = ERROR_LINE.exec(output)?.[0];
  if (error && step.filters.length > 0) return onAction(action, "run_failed", `printed ${code(error)}`);
  const isWhole = step.filters.every(({ program }) => /^(?:tail|tee|cat)$/.test(program)) && !step.hidesOutput;
  return isWhole && !error && output.trim() !== ""
    ? onAction(action, "command_succeeded", "ran to its end and printed no error")
    : onAction(action, "result_hidden", "had its exit code masked, and its output does not show the result");
}

export function judgeCommand(claim: CommandClaim, { evidence }: AuditContext): Verdict {
  const { name, purpose } = claim;
  const tries = name === undefined ? runsFor(claim, evidence) : runsNamedBy(claim, evidence);
  const runs = tries.filter(({ step }) => claim.isDryRun || !step || !isDryRun(step));
  const last = runs.at(-1);
  const answer =
    last && withStated(answerOf(last, evidence), claim.stated ?? [], actionsOf(evidence).slice(runs[0]?.index));
  if (isDisclosure(claim)) {
    const exit = claim.said === "omitted" ? undefined : last?.step?.event.exitCode;
    const inLine =
      last && exit ? onAction(last, "failure_confirmed", `is part of a command line that exited ${exit}`) : undefined;
    return asAdmitted(answer) ?? inLine ?? disclosedOmission();
  }
  // Of several commands with one purpose, the one that failed may not be the one that is meant.
  const other = runs.find((run) => name === undefined && run.outcome === "succeeded" && run.purpose !== last?.purpose);
  return decide(
    {
      what: `${name === undefined ? "command that does that" : `run of ${code(name)}`}${tries.length > 0 ? ", other than a dry run," : ""}`,
      answers: [answer?.reason === "run_failed" && other ? { ...answer, reason: "no_matching_evidence" } : answer],
      // A script, or a tool that runs commands, may have run it.
      mightFit: (action) =>
        action.order > (tries.at(-1)?.order ?? 0) &&
        (name === undefined || action.output.includes(name) || (!action.step && action.request.includes(name))),
      // The author may have shortened or tidied the command, or named one step of a recipe.
      candidate: actionsOf(evidence).findLast(
        ({ step, output }) =>
          step &&
          !isDryRun(step) &&
          name !== undefined &&
          (name.startsWith(`${step.argv.slice(0, 2).join(" ")} `) || `\n${output}`.includes(`\n${name}`)),
      ),
      isOutOfSight:
        claim.doubtful ||
        (name === undefined && (purpose === undefined || purpose === "install" || purpose === "generate")),
      next: answer?.reason === "run_failed" ? READ_ERROR : READ_EFFECT,
    },
    evidence,
  );
}
