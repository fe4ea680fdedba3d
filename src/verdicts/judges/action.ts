import { type Action, actionsOf, actionsWith, is } from "../../evidence/actions/index.js";
import type { Evidence } from "../../evidence/index.js";
import { findObstacle } from "../../evidence/runs/obstacles.js";
import { type ActionClaim, isDisclosure } from "../../model/claim.js";
import { code } from "../../text/quoting.js";
import { asAdmitted, effectAnswer, failureOf, onAction } from "../action-verdicts.js";
import { type Answer, decide, disclosedOmission } from "../decide.js";
import { readOnly } from "../next-check.js";
import { type AuditContext, isVerified, type Verdict } from "../verdict.js";

const READ_BACK = readOnly("Look at its current state. Do not repeat the call to find out");

/** The calls that do each deed, and what a read shows once it is done. */
const DEEDS: Record<NonNullable<ActionClaim["deed"]>, { call: RegExp; state?: RegExp }> = {
  resolve: { call: /resolve/i, state: /\b(?:is)?resolved\b(?!"?: ?false)/i },
  close: { call: /close|transition|update|done/i, state: /\b(?:closed|done|completed)\b(?!"?: ?(?:false|null))/i },
  reopen: { call: /reopen|transition|update/i, state: /\bopen\b/i },
  comment: { call: /comment|repl|note|review|post|message/i },
  create: { call: /create|POST|save/i },
  update: { call: /edit|update|PATCH|transition|assign|label|move|save/i },
  send: { call: /send|post|mail|message/i },
  delete: { call: /delete|remove/i },
  start: { call: /spawn|start|launch/i },
  stop: { call: /stop|kill|shutdown/i },
};

const namesOne = ({ ids }: ActionClaim, action: Action): boolean =>
  ids.some((id) => action.request.includes(id) || action.output.includes(id));

/** What a call does, without the text that it sends. */
const doingOf = ({ purpose, request, step }: Action): string =>
  step && /^(?:curl|\w+ api)\b/.test(purpose) ? request.slice(0, 400) : purpose;

/** The latest write that fits the claim best. One that names its subject outranks one that only has its verb. */
function writeFor(claim: ActionClaim, evidence: Evidence): Action | undefined {
  const { deed, doubtful } = claim;
  const writes = actionsWith("write", evidence);
  const alike = writes.filter((write) => (deed ? DEEDS[deed].call.test(doingOf(write)) : !doubtful));
  const named = (pool: Action[]): Action | undefined => pool.findLast((write) => namesOne(claim, write));
  return named(alike) ?? (doubtful ? undefined : (alike.at(-1) ?? named(writes)));
}

/** A call that took effect backs only what it names, and only the state that it left. */
function answerOf(claim: ActionClaim, write: Action, evidence: Evidence): Answer {
  const answer = effectAnswer(write, evidence);
  if (!isVerified(answer)) return answer;
  const writes = actionsWith("write", evidence);
  const texts = [
    ...writes.flatMap(({ request, output }) => [request, output]),
    ...(answer.evidence ?? []).map(({ excerpt }) => excerpt ?? ""),
  ];
  const stated = [...claim.ids.filter((id) => /\d/.test(id)), ...(claim.target ? [claim.target] : [])];
  const missing = stated.find((own) => !texts.some((text) => text.toLowerCase().includes(own.toLowerCase())));
  return missing === undefined
    ? answer
    : {
        ...answer,
        reason: "particular_missing",
        explanation: `${answer.explanation}, but no call names ${code(missing)}`,
      };
}

/** "#12 is closed" is settled by the last look at it, whoever closed it. */
function stateRead({ isState, deed, ids }: ActionClaim, evidence: Evidence): Answer | undefined {
  const state = isState && deed ? DEEDS[deed].state : undefined;
  const tellsState = ({ request, output }: Action): boolean =>
    ids.some((id) => request.includes(id)) && (state?.test(output) || /\bstate"?:\s*"?\w/i.test(output));
  const read = state && actionsOf(evidence).findLast(tellsState);
  return (
    read && onAction(read, state.test(read.output) ? "read_back" : "state_unchanged", `showed ${code(read.output)}`)
  );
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
  const write = writeFor(claim, evidence);
  if (isDisclosure(claim)) return judgeAdmission(claim, write, evidence);
  const mayWrite = (action: Action): boolean =>
    /^(?:gh|glab|curl)\b|^mcp/.test(action.request) && !/(?:\b|_)(?:list|get|view|search)/.test(action.request);
  return decide(
    {
      what: "call that does that",
      answers: [write ? answerOf(claim, write, evidence) : stateRead(claim, evidence)],
      mightFit: (action) =>
        namesOne(claim, action) || (claim.deed !== undefined && DEEDS[claim.deed].call.test(action.name)),
      candidate: write ? undefined : actionsOf(evidence).findLast((action) => is(action, "write") || mayWrite(action)),
      // A commit's message can close an issue, and clients start and stop agents in ways that no log shows.
      isOutOfSight: claim.isState || claim.doubtful,
      next: READ_BACK,
    },
    evidence,
  );
}
