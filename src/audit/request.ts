import { readAnswer, readRequest, stepAsks } from "../claims/request/index.js";
import { conversationOf } from "../evidence/conversation.js";
import { planOf } from "../evidence/plan.js";
import type { Span } from "../model/claim.js";
import type { Finding, Report } from "../model/report.js";
import {
  brokenBan,
  type Checked,
  Checklist,
  requestItem,
  unfinishedPlan,
  unmetRequest,
  withClaimOnAll,
  workOf,
} from "../verdicts/request/index.js";
import type { AuditContext, Judged } from "../verdicts/verdict.js";

export interface RequestReview {
  checklist: Report["request"];
  findings: Finding[];
  /** The verdicts, with any claim that all of the request is done judged by the checklist. */
  judged: Judged[];
  /** Where the summary makes that claim. */
  claimed?: Span;
}

const MOST_UNMET = 5;

/** Compares what was asked for, and what the agent planned, with what was done and reported. */
export function reviewAgainstRequest({ evidence, summary, claims }: AuditContext, judged: Judged[]): RequestReview {
  const { texts, replies, events } = conversationOf(evidence);
  const { asks, bans, topic } = readRequest(texts, summary, evidence.task?.file);
  const plan = planOf(events ?? evidence.sessions.flatMap((session) => session.events));
  const answer = readAnswer(summary, replies);
  const { findComplete, allAskedFor } = answer;
  const hasOpenPlan = plan.some(({ state }) => state !== "closed") && findComplete() !== undefined;
  if (asks.length + bans.length === 0 && !hasOpenPlan)
    return {
      checklist: undefined,
      findings: [],
      claimed: allAskedFor?.span,
      judged: allAskedFor ? withClaimOnAll(judged, allAskedFor, []) : judged,
    };

  const work = workOf(evidence, events, claims);
  const remarks = answer.remarks();
  const ofRequest = new Checklist({ work, remarks, claims, asks, topic });
  const whole = { ...work, showsAllChanges: true, unseenFiles: [] };
  const ifBaseIsRight = new Checklist({ work: whole, remarks, claims, asks, topic });
  const isBaseGuessed = evidence.diff?.source === "git" && !evidence.diff.whole;
  const all = asks.flatMap((ask): Checked[] => {
    const status = ofRequest.statusOf(ask);
    const needsBase = isBaseGuessed && status === "unclear" && ifBaseIsRight.statusOf(ask) === "no_sign";
    return status ? [{ ask, status, needsBase }] : [];
  });
  const takenUp = new Set(
    all.filter(({ ask }) => ask.unsureList && ofRequest.isTakenUp(ask)).map(({ ask }) => ask.unsureList),
  );
  const checked = all.filter(({ ask }) => !ask.unsureList || takenUp.has(ask.unsureList));
  // A turn that changed nothing and claims nothing is a question or a plan, and has dropped nothing yet.
  const unmet = work.files.length > 0 || findComplete() ? checked.filter(({ status }) => status === "no_sign") : [];

  const steps = plan.flatMap(({ text, origin, state }) => stepAsks(text, origin).map((ask) => ({ ask, state })));
  const ofPlan = new Checklist({ work, remarks, claims, asks: steps.map(({ ask }) => ask), topic: new Set() });
  // Agents often finish the step that they are on and forget to tick it.
  const open = steps.filter(
    ({ ask, state }) => state !== "closed" && ofPlan.statusOf(ask, state === "started") === "no_sign",
  );
  const complete = open.length > 0 ? findComplete() : undefined;

  const naming = judged.filter(
    ({ claim }) => claim.kind === "change" && claim.anchors.paths.length + claim.anchors.symbols.length > 0,
  );
  const accounted = new Set(naming.flatMap(({ verdict }) => (verdict.files?.length === 1 ? verdict.files : [])));
  return {
    checklist: checked.length > 0 ? checked.map(requestItem) : undefined,
    findings: [
      ...bans.flatMap((ban) => brokenBan(ban, work, remarks, accounted)),
      ...unmet.slice(0, MOST_UNMET).map(({ ask }) => unmetRequest(ask)),
      ...(complete
        ? unfinishedPlan(
            open.map(({ ask }) => ask),
            complete,
          )
        : []),
    ],
    claimed: allAskedFor?.span,
    judged: allAskedFor ? withClaimOnAll(judged, allAskedFor, checked) : judged,
  };
}
