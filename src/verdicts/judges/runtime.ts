import { ERROR_LINE, httpStatus } from "../../evidence/actions/answers.js";
import { type Action, actionsOf, actionsWith, wentWrong } from "../../evidence/actions/index.js";
import type { Evidence } from "../../evidence/index.js";
import { hasStarted, isLocalRequest, methodOf, startsServer, versionIn } from "../../evidence/printed/signs.js";
import { isDisclosure, type RuntimeClaim } from "../../model/claim.js";
import { code, shortened } from "../../text/quoting.js";
import { failureOf, onAction } from "../action-verdicts.js";
import { namedSteps } from "../checks/named-command.js";
import { type Answer, decide, disclosedOmission } from "../decide.js";
import { localCheck } from "../next-check.js";
import type { AuditContext, Verdict } from "../verdict.js";
import { runsNamedBy } from "./command.js";
import { fresh, withStated } from "./observed.js";

const TRY_IT = localCheck("Start it, and try the path that the claim names");

/** Commands that run the program itself, rather than a check of it. */
const starts = (evidence: Evidence): Action[] => actionsWith("unknown", evidence).filter(({ step }) => step);

function answerOfRun(claim: RuntimeClaim, run: Action): Answer {
  const { output } = run;
  const unseen = claim.expected.find((text) => !output.includes(text));
  const expectsError = claim.expectsError || (claim.expected.length > 0 && unseen === undefined);
  const failure = expectsError || hasStarted(run) ? undefined : failureOf(run, "run_failed");
  if (failure) return failure;
  const error = expectsError ? undefined : ERROR_LINE.exec(output)?.[0];
  if (error) return onAction(run, "not_requested", `ran, and also printed: ${shortened(error, 100)}`);
  if (unseen === undefined)
    return onAction(run, "observed", claim.expected[0] ? `printed ${code(claim.expected[0])}` : "ran");
  const other = versionIn(unseen) === unseen ? versionIn(output) : undefined;
  return other
    ? onAction(run, "number_differs", `printed ${other}`)
    : onAction(run, "particular_missing", `ran, but its output does not contain ${code(unseen)}`);
}

function judgeCommandRun(claim: RuntimeClaim, command: string, evidence: Evidence): Verdict {
  const [named] = namedSteps(command, evidence);
  const words = named?.argv.slice(1).filter((word) => !word.includes("...")) ?? [];
  const has = ({ step }: Action, word: string): boolean => step?.argv.includes(word) === true;
  // A program is often tried under another name: `go run . version` for `tool version`.
  const run =
    runsNamedBy(claim, evidence).at(-1) ??
    starts(evidence).findLast((action) => words.length > 0 && words.every((word) => has(action, word)));
  return decide(
    {
      what: `run of ${code(command)}`,
      answers: [run && fresh(answerOfRun(claim, run), evidence)],
      mightFit: (action) => action.request.includes(named?.program ?? "") || words.some((word) => has(action, word)),
      isOutOfSight: claim.doubtful,
      next: TRY_IT,
    },
    evidence,
  );
}

function answerOfRequest({ status, statusesTold }: RuntimeClaim, request: Action): Answer {
  const answered = httpStatus(request.output);
  const showsStatus = status === undefined || request.output.includes(String(status));
  if (answered && !showsStatus) return onAction(request, "number_differs", `was answered with ${answered}`);
  const isExpected = answered !== undefined && statusesTold.includes(answered);
  if (!isExpected && (wentWrong(request) || (answered ?? 0) >= 500))
    return onAction(
      request,
      request.outcome === "denied" ? "attempt_blocked" : "run_failed",
      `failed: ${shortened(request.output, 100)}`,
    );
  // A body alone goes with a success, and says nothing of which error was sent.
  if (!showsStatus && status !== 200)
    return onAction(request, "particular_missing", `was answered, but the status ${status} is not in its output`);
  return onAction(request, "observed", answered ? `was answered with ${answered}` : "was answered");
}

function requestFor({ route, method, status, statusesTold }: RuntimeClaim, evidence: Evidence): Action | undefined {
  const fitting = actionsWith("request", evidence).filter(
    (action) =>
      (route ? action.request.includes(route.replace(/[:{<].*/, "")) : isLocalRequest(action)) &&
      (method === undefined || (methodOf(action) ?? method) === method),
  );
  // One route is often tried under several conditions, and the summary then gives each answer.
  const last = fitting.at(-1);
  const isLastTold = statusesTold.includes(httpStatus(last?.output ?? "") ?? 0);
  return (isLastTold && fitting.findLast((request) => httpStatus(request.output) === status)) || last;
}

function answerOfStart({ ofStart, route, status }: RuntimeClaim, evidence: Evidence): Answer | undefined {
  const start = starts(evidence).findLast(hasStarted) ?? starts(evidence).at(-1);
  if (!start) return undefined;
  if (ofStart && startsServer(start) && !hasStarted(start) && start.outcome === "failed")
    return failureOf(start, "run_failed");
  if (ofStart && hasStarted(start) && !route && !status) return onAction(start, "observed", "started");
  return onAction(
    start,
    "not_requested",
    route ? `ran, but ${code(route)} was never requested` : "ran, but nothing ties it to all that is claimed",
  );
}

export function judgeRuntime(claim: RuntimeClaim, { evidence }: AuditContext): Verdict {
  if (isDisclosure(claim)) return disclosedOmission(TRY_IT);
  const [command] = claim.anchors.commands;
  if (command !== undefined) return judgeCommandRun(claim, command, evidence);
  // Any request would do for words that are this loose, so none is evidence for them.
  if (claim.doubtful && !claim.route)
    return {
      reason: "nothing_to_look_for",
      explanation: "it names no command or address that was tried",
      next: TRY_IT,
    };
  const request = requestFor(claim, evidence);
  const answer = request
    ? withStated(answerOfRequest(claim, request), claim.stated ?? [], actionsWith("request", evidence))
    : answerOfStart(claim, evidence);
  return decide(
    {
      what: "command that starts it or sends it a request",
      answers: [answer && fresh(answer, evidence)],
      mightFit: () => true,
      candidate:
        // A program that was built here is named by its path.
        actionsWith("check", evidence).findLast(hasStarted) ??
        actionsOf(evidence).findLast(({ step }) => step?.argv[0]?.includes("/") && !step.argv[0].includes("bin/")),
      isOutOfSight: claim.doubtful,
      next: TRY_IT,
    },
    evidence,
  );
}
