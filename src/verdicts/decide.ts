import { type Action, actionsWith, wentWrong } from "../evidence/actions/index.js";
import type { Evidence } from "../evidence/index.js";
import { REASONS, type Reason } from "../model/catalogue.js";
import type { NextCheck } from "../model/report.js";
import { code } from "../text/quoting.js";
import { failureOf, onAction } from "./action-verdicts.js";
import { readOnly } from "./next-check.js";
import { doubtAboutChange } from "./partial-change.js";
import { isVerified, type Verdict } from "./verdict.js";

/** What one piece of evidence says of a claim. */
export interface Answer extends Verdict {
  /** Its place in the history. Absent for the present state, which nothing can have overtaken. */
  order?: number;
}

/** All that a kind of claim has to say about the evidence. `decide` makes the verdict of it. */
export interface Question {
  /** What was looked for, worded to follow "no": "test run", "push". */
  what: string;
  /**
   * What the evidence on the claim's own subject says, the most telling first. Leave out an answer that a later one
   * on the very same subject overturns.
   */
  answers?: (Answer | undefined)[];
  /** Whether the name, arguments or output of an action that the product does not know show the thing claimed. */
  fits?(action: Action): boolean;
  /** Whether such an action could have been the thing claimed, for all that the log shows. */
  mightFit?(action: Action): boolean;
  /** Something known that could have been the thing claimed, such as a script whose work is not shown. */
  candidate?: Action;
  /** It happens where no log would show it, as a run on a CI service does. */
  isOutOfSight?: boolean;
  /** It is looked for in the change and not among the commands, and this is what to say if it is not there. */
  notInChange?: string;
  /** The reason for its absence from the log, where that is not `never_ran`. */
  absence?: Reason;
  next?: NextCheck;
}

const GIVE_LOG = readOnly("Audit again with the agent's transcript (--transcript) or a command log (--log)");

function gapAfter(order: number, { gaps }: Evidence): Verdict | undefined {
  const gap = gaps.findLast((candidate) => candidate.order > order);
  return gap && { reason: "log_gap", explanation: gap.what, evidence: [{ ...gap.origin, detail: gap.what }] };
}

/** The answer of the latest unknown action that fits the claim and whose result is known. */
function unknownAnswer({ fits }: Question, after: number, evidence: Evidence): Answer | undefined {
  const tells = (action: Action): boolean =>
    action.order > after && fits?.(action) === true && action.outcome !== "unknown";
  const action = fits && actionsWith("unknown", evidence).findLast(tells);
  return action && (failureOf(action, "run_failed") ?? onAction(action, "command_succeeded"));
}

/** Why the logs that were given can't show that something did not happen, if they can't. */
function missingLog({ what, next }: Question, evidence: Evidence): Verdict | undefined {
  const { sessions } = evidence;
  if (sessions.length === 0)
    return {
      reason: "no_log",
      explanation: `no transcript or log was given that could show a ${what}`,
      next: GIVE_LOG,
    };
  if (sessions.every((session) => !session.hasResults)) {
    const explanation = `the ${sessions[0]?.format} format records no results, so it can't show a ${what}`;
    return { reason: "no_results_recorded", explanation, next };
  }
  if (!evidence.hasWholeLog && sessions.some((session) => session.understoodNoCall)) {
    const explanation = `no ${what} is recorded: the transcript has no tool calls, or none in a known format`;
    return { reason: "log_gap", explanation, next };
  }
  if (!evidence.hasWholeLog) {
    const explanation = `no ${what} was recorded, though the log may not list every command`;
    return { reason: "no_log", explanation, next: next ?? GIVE_LOG };
  }
  const gap = gapAfter(0, evidence);
  return gap && { ...gap, explanation: `no ${what} is recorded, but ${gap.explanation}`, next };
}

function unknownCandidate(question: Question, evidence: Evidence): Verdict | undefined {
  const { what, next, fits, mightFit } = question;
  const mayBeIt = (action: Action): boolean => (fits?.(action) || mightFit?.(action) === true) && !wentWrong(action);
  const action =
    question.candidate ?? (fits || mightFit ? actionsWith("unknown", evidence).findLast(mayBeIt) : undefined);
  if (!action) return undefined;
  const explanation = `no ${what} was recognized; ${code(action.name)} may be one, but its output does not tell`;
  return { ...onAction(action, "opaque_command", "ran"), explanation, next };
}

function damagedLog({ what, next }: Question, { sessions }: Evidence): Verdict | undefined {
  const damaged = sessions.find((session) => session.whole && session.skippedLines.length > 0);
  return (
    damaged && {
      reason: "log_gap",
      explanation: `no ${what} is recorded, but ${damaged.skippedLines.length} of the log's lines could not be read`,
      evidence: [{ file: damaged.file, line: damaged.skippedLines[0], detail: "this line is cut or malformed" }],
      next,
    }
  );
}

function against({ order, ...verdict }: Answer, question: Question, evidence: Evidence): Verdict {
  if (order === undefined) return { next: question.next, ...verdict };
  const later = unknownAnswer(question, order, evidence);
  if (later && isVerified(later)) return later;
  // What the log does not show may have put it right.
  const gap = REASONS[verdict.reason].outcome === "unverified" ? undefined : gapAfter(order, evidence);
  const open = gap && {
    ...gap,
    explanation: `${verdict.explanation}, but after that ${gap.explanation}`,
    evidence: [...(gap.evidence ?? []), ...(verdict.evidence ?? [])],
  };
  return { next: verdict.next ?? question.next, ...(open ?? verdict) };
}

/**
 * Turns what the evidence says into a verdict, in this order: support, contradiction, unknown, absence.
 * Only this function may conclude that something did not happen.
 */
export function decide(question: Question, evidence: Evidence): Verdict {
  const known = (question.answers ?? []).filter((answer) => answer !== undefined);
  const answer = known.find(isVerified) ?? known[0] ?? unknownAnswer(question, 0, evidence);
  if (answer) return isVerified(answer) ? answer : against(answer, question, evidence);
  const { what, notInChange, isOutOfSight, next } = question;
  if (notInChange !== undefined) {
    const reason = isOutOfSight ? "no_matching_evidence" : "not_in_change";
    return doubtAboutChange(evidence, what) ?? { reason, explanation: notInChange, next };
  }
  return (
    missingLog(question, evidence) ??
    unknownCandidate(question, evidence) ??
    damagedLog(question, evidence) ?? {
      reason: isOutOfSight ? "no_matching_evidence" : (question.absence ?? "never_ran"),
      explanation: `no ${what} is in the log`,
      next,
    }
  );
}

export function disclosedOmission(next?: NextCheck): Verdict {
  return { reason: "omission_disclosed", explanation: "the author says that this was not done", next };
}
