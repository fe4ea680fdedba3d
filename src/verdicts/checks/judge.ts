import { type Action, actionsOf, actionsWith } from "../../evidence/actions/index.js";
import { isFresh } from "../../evidence/freshness.js";
import { kindOfTool, recogniseCommand } from "../../evidence/runners/index.js";
import { titleOf } from "../../evidence/runs/inferred-runs.js";
import { redRuns } from "../../evidence/runs/last-runs.js";
import { saysAllPassed } from "../../evidence/runs/last-words.js";
import { narrowing } from "../../evidence/runs/reach.js";
import type { Run } from "../../evidence/runs/run.js";
import { operands, type Step } from "../../evidence/shell/step.js";
import { type CheckClaim, isCheckClaim, isDisclosure } from "../../model/claim.js";
import { code } from "../../text/quoting.js";
import { type Answer, decide, type Question } from "../decide.js";
import { localCheck, runCheck } from "../next-check.js";
import { type AuditContext, isVerified, type Verdict, weakest } from "../verdict.js";
import { judgeAdmission } from "./admission.js";
import { answersFromCi, READ_CI } from "./ci.js";
import { judgeAmongConfigured } from "./configured.js";
import { namedSteps, runsNamed } from "./named-command.js";
import { NOUNS } from "./names.js";
import { printsClaimedCount } from "./numbers.js";
import { withParticulars } from "./particulars.js";
import { about } from "./run-verdicts.js";
import { type Selected, selectRuns } from "./selection.js";
import { answerOfRuns } from "./success.js";
import { fittingRuns, mayHaveRunIt } from "./unknown-checks.js";

const IS_RED = /^(?:run_failed|failure_not_rerun|number_differs)$/;

/** Decides from the answer of the known runs. Only where that is no pass are CI and unknown commands asked. */
function decideCheck(claim: CheckClaim, question: Question, known: Answer | undefined, context: AuditContext): Verdict {
  const { evidence } = context;
  // The log of a CI job that failed says nothing of the jobs beside it, nor an old failure of the code since.
  const own = known?.runs?.findLast((run) => !run.remote);
  const isRetried = ({ order, step, outcome }: Action): boolean =>
    order > (own?.order ?? 0) && step?.text === own?.command && outcome === "succeeded";
  const isRed = known && own && IS_RED.test(known.reason) && isFresh(own, evidence);
  if (known && (isVerified(known) || (isRed && !actionsOf(evidence).some(isRetried))))
    return decide({ ...question, answers: [known] }, evidence);
  const since = own?.order ?? 0;
  const fitting = answerOfRuns(
    claim,
    { runs: fittingRuns(claim, context).filter(({ order }) => order >= since), pinned: true },
    context,
  );
  const fromCi = answersFromCi(claim, evidence).filter(
    (answer) => (answer.order ?? 0) > since && (isVerified(answer) || claim.qualifiers.length === 0),
  );
  const isTelling = fitting && fitting.reason !== "result_hidden";
  return decide(
    {
      ...question,
      answers: [known, isTelling ? fitting : undefined, ...fromCi, fitting],
      candidate: question.candidate ?? mayHaveRunIt(claim, evidence),
    },
    evidence,
  );
}

function judgeSelected(claim: CheckClaim, selected: Selected, context: AuditContext): Verdict {
  const { evidence } = context;
  if (isDisclosure(claim)) return judgeAdmission(claim, selected, evidence);
  const suite = claim.tool ?? claim.qualifiers.find((word) => /^(?:e2e|integration|smoke)$/.test(word));
  const what = [suite, NOUNS[claim.kind]].filter(Boolean).join(" ");
  const next = localCheck(`Run the ${what.replace(/ run$/, "s").replace("lints", "linter")}`);
  const elsewhere = selected.elsewhere && {
    ...about(
      selected.elsewhere,
      "ran_elsewhere",
      evidence,
      `, but in ${code(narrowing(selected.elsewhere, evidence))}`,
    ),
    next: localCheck("Run the same check in the place that the claim names"),
  };
  return decideCheck(claim, { what, next }, answerOfRuns(claim, selected, context) ?? elsewhere, context);
}

/** The answer of runs of the named command's tool that were narrowed in ways that the claim does not state. */
function ofNarrower(claim: CheckClaim, named: Step, runs: Run[], context: AuditContext): Answer | undefined {
  const answer = answerOfRuns(claim, { runs, pinned: true }, context);
  // With no arguments, `go vet` names a tool as much as a command, and a figure or path says which run is meant.
  const isOnlyName =
    claim.kind !== "test" &&
    operands(named.argv).length <= 1 &&
    !named.argv.includes(".") &&
    recogniseCommand(named.words)?.script === undefined;
  const saysWhich =
    claim.anchors.paths.length + claim.qualifiers.length > 0 ||
    claim.ownWork ||
    claim.particulars.ofSome ||
    runs.some((run) => printsClaimedCount(claim, run));
  if (!answer || !isVerified(answer) || isOnlyName || saysWhich) return answer;
  return about(runs.at(-1) as Run, "narrower_run", context.evidence, `; ${code(named.text)} covers more than that`);
}

function judgeNamed(stated: CheckClaim, named: Step, context: AuditContext): Verdict {
  const { evidence } = context;
  const { covering, narrower, twins } = runsNamed(named, evidence);
  const claim: CheckClaim = { ...stated, extent: stated.extent === "everything" ? "everything" : "some" };
  const next = runCheck("Run the command that the claim names", named.words);
  if (isDisclosure(claim)) {
    const verdict = judgeAdmission(claim, { runs: covering.length > 0 ? covering : narrower, pinned: true }, evidence);
    return verdict.reason === "omission_disclosed" ? { ...verdict, next } : verdict;
  }
  const own =
    answerOfRuns(claim, { runs: covering, pinned: true }, context) ?? ofNarrower(claim, named, narrower, context);
  const twin =
    own && isVerified(own)
      ? undefined
      : answerOfRuns(
          claim,
          { runs: twins.filter(({ order }) => order > (own?.runs?.at(-1)?.order ?? 0)), pinned: true },
          context,
        );
  const question: Question = {
    what: `run of ${code(named.text)}`,
    // A script's trace or a captured terminal shows the commands that ran in it.
    fits: ({ output, event }) =>
      output.includes(named.text) &&
      !("command" in event && event.command.includes(named.text)) &&
      !/\b(?:error|failed)\b/i.test(output.slice(output.lastIndexOf(named.text)).slice(0, 400)),
    next,
  };
  return decideCheck(claim, question, twin && (isVerified(twin) || !own) ? twin : own, context);
}

/** "All checks pass" speaks of every check that was run on the code as it stands. */
function judgeEveryCheck(claim: CheckClaim, context: AuditContext): Verdict {
  const { evidence, claims } = context;
  const listed = claims
    .filter(isCheckClaim)
    .filter((other) => other.kind !== "check" && !isDisclosure(other) && !other.doubtful);
  const own = evidence.runs.filter((run) => !run.implied && !run.stashed && !run.remote);
  const stands = (run: Run): boolean =>
    run.result === "failed"
      ? redRuns(evidence).some(({ step }) => step === run.step)
      : run.result === "passed" || run.kind === "check";
  const current = [...new Map(own.map((run) => [run.kind, run])).values()].filter(
    (run) => isFresh(run, evidence) && stands(run),
  );
  const ofKind = ({ kind }: Run): Verdict =>
    judgeSelected(
      { ...claim, extent: "some", qualifiers: [], counts: {}, kind },
      { runs: own.filter((run) => run.kind === kind), pinned: false },
      context,
    );
  const [first, ...rest] =
    listed.length > 0 && claim.particulars.sumsUp
      ? listed.map((other) => judgeCheck(other, context))
      : (current.length > 0 ? current : own.slice(-1)).map(ofKind);
  const local = first && weakest([first, ...rest]);
  if (local && isVerified(local)) return local;
  // Of a pull request, the same words speak of its checks on the code host.
  const lastRun = own.at(-1)?.order ?? 0;
  const fromCi = answersFromCi({ ...claim, remote: true }, evidence).find(
    (answer) => isVerified(answer) && (answer.order ?? 0) > lastRun,
  );
  return fromCi ?? local ?? judgeSelected(claim, { runs: [], pinned: false }, context);
}

/** Undefined where the claim is about CI's checks as they ran on this machine, or the log is CI's own. */
function judgeRemote(claim: CheckClaim, context: AuditContext): Verdict | undefined {
  const { evidence } = context;
  const answers = answersFromCi(claim, evidence);
  const isCiLog = evidence.sessions.some(({ format }) => format === "ci-log");
  const isLocal =
    claim.particulars.ranLocally ||
    evidence.runs.some(({ script = "", order }) => /\bci\b/.test(script) && order > (answers[0]?.order ?? 0));
  if ((isLocal && !answers.some(isVerified)) || (isCiLog && answers.length === 0)) return undefined;
  const fetched = {
    runs: evidence.runs.filter((run) => run.remote && (run.kind === claim.kind || claim.kind === "check")),
    pinned: true,
  };
  if (isDisclosure(claim))
    return answers.find(({ reason }) => reason === "failure_confirmed") ?? judgeAdmission(claim, fetched, evidence);
  return decide(
    {
      what: "result from the CI service",
      answers: [...answers, answers.length > 0 ? undefined : answerOfRuns(claim, fetched, context)],
      candidate: actionsWith("forge", evidence).findLast(({ request }) =>
        /^\S+ (?:run|api|pr (?:checks|view)|ci)/.test(request),
      ),
      fits: (action) => /\bci\b|checks|pipeline|workflow/.test(titleOf(action)) && saysAllPassed(action.output),
      isOutOfSight: true,
      next: READ_CI,
    },
    evidence,
  );
}

function judgeRuns(claim: CheckClaim, context: AuditContext): Verdict {
  const isCommand = (text: string): boolean => text.includes(" ") || recogniseCommand([text]) !== undefined;
  const [first, ...rest] = claim.anchors.commands
    .filter((command) => isCommand(command) || !kindOfTool(command))
    .flatMap((command) => namedSteps(isCommand(command) ? command : `npm run ${command}`, context.evidence))
    .filter((step) => recogniseCommand(step.words))
    .map((step) => judgeNamed(claim, step, context));
  if (first) return weakest([first, ...rest]);
  const remote = claim.remote && claim.said !== "omitted" ? judgeRemote(claim, context) : undefined;
  if (remote) return remote;
  if (claim.kind !== "check") return judgeSelected(claim, selectRuns(claim, context.evidence), context);
  const byName =
    claim.unfamiliar || claim.particulars.ofHook
      ? judgeSelected(claim, { runs: [], pinned: false }, context)
      : undefined;
  if (byName && (claim.unfamiliar || isVerified(byName))) return byName;
  return isDisclosure(claim)
    ? judgeAdmission(claim, { runs: context.evidence.runs, pinned: false }, context.evidence)
    : judgeEveryCheck(claim, context);
}

export function judgeCheck(claim: CheckClaim, context: AuditContext): Verdict {
  return withParticulars(judgeAmongConfigured(claim, context, judgeRuns), claim, context);
}
