import { type Action, actionsOf, actionsWith, is } from "../../evidence/actions/index.js";
import type { Evidence } from "../../evidence/index.js";
import { does, mayWrite, showsDone } from "../../evidence/printed/signs.js";
import { findObstacle } from "../../evidence/runs/obstacles.js";
import { type ActionClaim, isDisclosure } from "../../model/claim.js";
import { code } from "../../text/quoting.js";
import { asAdmitted, effectAnswer, failureOf, onAction } from "../action-verdicts.js";
import { type Answer, decide, disclosedOmission } from "../decide.js";
import { readOnly } from "../next-check.js";
import { type AuditContext, but, isVerified, type Verdict } from "../verdict.js";
import { withStated } from "./observed.js";

const READ_BACK = readOnly("Look at its current state, without repeating the call");

const namesOne = ({ ids }: ActionClaim, action: Action): boolean =>
  ids.some((id) => action.request.includes(id) || action.output.includes(id));

/** The latest write that fits the claim best. One that names its subject outranks one that only has its verb. */
function writeFor(claim: ActionClaim, writes: Action[]): Action | undefined {
  return writes.findLast((write) => namesOne(claim, write)) ?? (claim.doubtful ? undefined : writes.at(-1));
}

/** A call that took effect backs only what it names, and only as many things as there were calls. */
function answerOf(
  { ids, target, service, count = 1 }: ActionClaim,
  write: Action,
  alike: Action[],
  evidence: Evidence,
): Answer {
  const stated = [...ids.filter((id) => /\d/.test(id)), ...[target, service].filter((own) => own !== undefined)];
  const answer = withStated(effectAnswer(write, evidence), stated, actionsWith("write", evidence));
  const isShort = isVerified(answer) && alike.length < count;
  return isShort ? but(answer, "particular_missing", `the log shows ${alike.length} of the ${count} calls`) : answer;
}

/** "#12 is closed" is settled by the last look at it, whoever closed it. */
function stateRead({ isState, deed, ids }: ActionClaim, evidence: Evidence): Answer | undefined {
  if (!isState || !deed) return undefined;
  const read = actionsOf(evidence).findLast(
    (action) => ids.some((id) => action.request.includes(id)) && showsDone(action, deed) !== undefined,
  );
  return read && onAction(read, showsDone(read, deed) ? "read_back" : "state_unchanged", `showed ${code(read.output)}`);
}

/** A request that is refused may still exit 0. */
function stopOf(action: Action): Answer | undefined {
  const obstacle = is(action, "request", "forge") ? findObstacle(action.output) : undefined;
  return obstacle
    ? onAction(action, "attempt_blocked", `was stopped: ${code(obstacle.line)}`)
    : failureOf(action, "rejected");
}

function judgeAdmission(claim: ActionClaim, write: Action | undefined, evidence: Evidence): Verdict {
  const failure = write && claim.said !== "omitted" ? asAdmitted(failureOf(write, "rejected")) : undefined;
  const stops = claim.said === "blocked" ? actionsOf(evidence).map(stopOf) : [];
  const answer = failure ?? stops.findLast((stop) => stop?.reason === "attempt_blocked");
  return answer ? { ...answer, next: READ_BACK } : disclosedOmission();
}

export function judgeAction(claim: ActionClaim, { evidence }: AuditContext): Verdict {
  const { deed } = claim;
  const alike = actionsWith("write", evidence).filter((own) => (deed ? does(own, deed) : !claim.doubtful));
  const write = writeFor(claim, alike);
  if (isDisclosure(claim)) return judgeAdmission(claim, write, evidence);
  return decide(
    {
      what: "call that does that",
      answers: [write ? answerOf(claim, write, alike, evidence) : stateRead(claim, evidence)],
      mightFit: (action) => namesOne(claim, action) || (deed !== undefined && does(action, deed)),
      candidate: write ? undefined : actionsOf(evidence).findLast((action) => is(action, "write") || mayWrite(action)),
      // A commit's message can close an issue, and clients start and stop agents in ways that no log shows.
      isOutOfSight: claim.isState || claim.doubtful,
      next: READ_BACK,
    },
    evidence,
  );
}
