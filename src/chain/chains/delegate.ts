import type { Action } from "../../evidence/actions/index.js";
import type { DelegateEvent, SessionEvent } from "../../model/events.js";
import { counted } from "../../text/phrases.js";
import { code } from "../../text/quoting.js";
import {
  chainOf,
  NOT_REACHED,
  type Observation,
  type ObservedChain,
  passed,
  resultOf,
  unseen,
  upToBreak,
} from "../chain.js";
import { type ChainContext, isCall } from "../context.js";

function arrived({ task, report, outcome, origin }: DelegateEvent, [first]: SessionEvent[]): Observation {
  // Some streams leave the task's text out.
  const named = task.trim() === "" ? "its task" : code(task);
  if (first) return passed(`it began work on ${named}`, first.origin);
  if (report && outcome === "exited") return passed(`it answered ${named}`, origin);
  return unseen("delegate_silent", `it has not reported back, and nothing shows that it received ${named}`, origin);
}

function executed({ recorded, origin }: DelegateEvent, calls: SessionEvent[]): Observation {
  if (calls.length > 0)
    return passed(`the transcript has ${counted(calls.length, "call")} of its own`, calls.at(-1)?.origin);
  const why = recorded ? "its own record has no call" : "its calls are not recorded, and its report is not evidence";
  return unseen("delegate_silent", why, origin);
}

function returned(attempt: Action, { outcome, report, origin }: DelegateEvent): Observation {
  if (outcome === "denied") return NOT_REACHED;
  if (outcome !== "exited") return { ...resultOf(attempt), symptom: "delegate_silent" };
  return report
    ? passed(`it reported ${code(report)}`, origin)
    : unseen("delegate_silent", "it ended, and no report is recorded", origin);
}

export function delegateChain(attempt: Action, delegate: DelegateEvent, { events }: ChainContext): ObservedChain {
  const own = events.filter((event) => event.delegate === delegate.id && event.type !== "tools");
  const asked = passed("the delegate was asked for, and not refused", delegate.origin);
  const stages = upToBreak({
    created: delegate.outcome === "denied" ? resultOf(attempt) : asked,
    "task arrived": arrived(delegate, own),
    executed: executed(delegate, own.filter(isCall)),
  });
  return chainOf("delegate", { ...stages, "result returned": returned(attempt, delegate) });
}
