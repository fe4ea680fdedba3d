import type { Run } from "../evidence/runs/run.js";
import type { Step } from "../evidence/shell/step.js";
import type { AttemptOutcome } from "../model/card.js";
import type { CommandEvent, DelegateEvent, EditEvent, Outcome, ToolEvent } from "../model/events.js";
import type { Call } from "../verdicts/judges/calls.js";

export type Action = CommandEvent | ToolEvent | DelegateEvent | EditEvent;

/** One try at one thing. A retry is another attempt, and changes nothing in this one. */
export interface Attempt {
  event: Action;
  /** Its place among the attempts. */
  index: number;
  /** Its place in the history, among edits and runs. */
  order: number;
  /** The command, or the tool's name. Untrusted. */
  action: string;
  /** Attempts at the same thing share this, whatever their options. */
  purpose: string;
  /** The ids of what it acts on, such as an issue's number. */
  targets: string[];
  /** Whom or where an action addresses. A later one that addresses another is no retry. */
  addressees?: Record<string, string>;
  outcome: AttemptOutcome;
  /** What happened, to follow its name: "exited 1: 2 failed, 40 passed". */
  detail: string;
  output: string;
  /** It only looks, or keeps the client's own books. */
  looks: boolean;
  step?: Step;
  /** The commands of a line that failed as a whole, where the log does not tell which of them did. */
  suspects?: Step[];
  run?: Run;
  call?: Call;
}

export type Result = Pick<Attempt, "outcome" | "detail">;

/** The result of a call that did not come to its own end. */
export const UNENDED: Record<Exclude<Outcome, "exited">, Result> = {
  denied: { outcome: "denied", detail: "was denied" },
  timed_out: { outcome: "timed_out", detail: "timed out" },
  interrupted: { outcome: "interrupted", detail: "was interrupted" },
  running: { outcome: "never_ended", detail: "never reported its end" },
  unknown: { outcome: "unknown", detail: "has no recorded result" },
};

export function wentWrong({ outcome }: Result): boolean {
  return outcome !== "succeeded" && outcome !== "unknown";
}

export function sharesTarget(a: Attempt, b: Attempt): boolean {
  return a.targets.some((target) => b.targets.includes(target));
}

export function mayShareTarget(a: Attempt, b: Attempt): boolean {
  return a.targets.length === 0 || b.targets.length === 0 || sharesTarget(a, b);
}

export function isSameAim(a: Attempt, b: Attempt): boolean {
  const isElsewhere = Object.entries(a.addressees ?? {}).some(([key, own]) => (b.addressees?.[key] ?? own) !== own);
  return a.purpose === b.purpose && mayShareTarget(a, b) && !isElsewhere;
}
