import type { DelegateEvent, SessionEvent } from "../../model/events.js";
import { counted } from "../../text/phrases.js";
import { code } from "../../text/quoting.js";
import { type ChainDefinition, NOT_REACHED, type Observation, passed, resultOf, unseen } from "../chain.js";
import type { Tried } from "./command.js";

export interface Delegated extends Tried {
  delegate: DelegateEvent;
}

function ownEvents({ scene, delegate }: Delegated): SessionEvent[] {
  return scene.events.filter((event) => event.delegate === delegate.id && event.type !== "tools");
}

function created({ attempt, delegate }: Delegated): Observation {
  return delegate.outcome === "denied"
    ? resultOf(attempt)
    : passed("the delegate was asked for, and not refused", delegate.origin);
}

function arrived(delegated: Delegated): Observation {
  const { task, report, outcome, origin } = delegated.delegate;
  const [first] = ownEvents(delegated);
  if (outcome === "denied") return NOT_REACHED;
  // Some streams leave the task's text out.
  const named = task.trim() === "" ? "its task" : code(task);
  if (first) return passed(`it began work on ${named}`, first.origin);
  if (report && outcome === "exited") return passed(`it answered ${named}`, origin);
  return unseen(
    "delegate_silent",
    `the delegate has not reported back, and nothing shows that it received ${named}`,
    origin,
  );
}

function executed(delegated: Delegated): Observation {
  const { recorded, origin } = delegated.delegate;
  if (arrived(delegated).status !== "passed") return NOT_REACHED;
  const calls = ownEvents(delegated).filter((event) => event.type !== "message" && event.type !== "notice");
  if (calls.length > 0)
    return passed(`the transcript has ${counted(calls.length, "call")} of its own`, calls.at(-1)?.origin);
  return unseen(
    "delegate_silent",
    recorded ? "its own record has no call" : "its calls are not in the transcript, and its report is not evidence",
    origin,
  );
}

function returned({ attempt, delegate }: Delegated): Observation {
  if (delegate.outcome === "denied") return NOT_REACHED;
  if (delegate.outcome !== "exited") return { ...resultOf(attempt), symptom: "delegate_silent" };
  return delegate.report
    ? passed(`it reported ${code(delegate.report)}`, delegate.origin)
    : unseen("delegate_silent", "it ended, and no report is recorded", delegate.origin);
}

export const DELEGATE_CHAIN: ChainDefinition<Delegated> = {
  name: "delegate",
  stages: [
    ["created", created],
    ["task arrived", arrived],
    ["executed", executed],
    ["result returned", returned],
  ],
};
