import { mergedEvents } from "../evidence/history.js";
import type { Evidence } from "../evidence/index.js";
import { relativeTo } from "../evidence/paths.js";
import {
  actsOutside,
  addresseesIn,
  isBookkeeping,
  isFileSearch,
  plainFields,
  targetsIn,
} from "../evidence/tool-names.js";
import { groupBy } from "../group-by.js";
import type { DelegateEvent, EditEvent, SessionEvent, ToolEvent } from "../model/events.js";
import { shortened } from "../verdicts/citations.js";
import { callsOf } from "../verdicts/judges/calls.js";
import { isExternalWrite, isOperation, isRelease } from "../verdicts/judges/external-calls.js";
import { type Action, type Attempt, type Result, UNENDED } from "./attempt.js";
import { commandAttempts, isPush, withError } from "./command-attempts.js";

/** Everything that a chain may consult. */
export interface Scene {
  evidence: Evidence;
  events: SessionEvent[];
  attempts: Attempt[];
}

const SAYS_IT_FAILED = /^\s*\{[^{[]*"(?:ok|success)": ?false|^(?:### )?Error\b/;
const SAYS_TIMEOUT = /\btimed? ?out\b|TimeoutError/i;

function ofTool({ outcome, ok, output }: ToolEvent): Result {
  if (outcome !== "exited") return UNENDED[outcome];
  if (ok !== false && !SAYS_IT_FAILED.test(output)) return { outcome: "succeeded", detail: "returned" };
  return SAYS_TIMEOUT.test(output.slice(0, 300))
    ? { outcome: "timed_out", detail: withError("timed out", output) }
    : {
        outcome: "failed",
        detail: ["failed", shortened(output.trim().split("\n\n")[0] ?? "", 160)].filter(Boolean).join(": "),
      };
}

function ofEdit({ ok, denied, error = "" }: EditEvent): Result {
  if (denied) return UNENDED.denied;
  if (ok === null) return UNENDED.unknown;
  return ok
    ? { outcome: "succeeded", detail: "was applied" }
    : { outcome: "failed", detail: ["failed", shortened(error, 160)].filter(Boolean).join(": ") };
}

function ofDelegate({ outcome }: DelegateEvent): Result {
  return outcome === "exited" ? { outcome: "succeeded", detail: "returned" } : UNENDED[outcome];
}

function listAttempts(events: SessionEvent[], evidence: Evidence): Attempt[] {
  const steps = groupBy(evidence.steps, (step) => step.event);
  const runs = groupBy(evidence.runs, (run) => run.step);
  const calls = new Map(callsOf(evidence).map((call) => [call.order, call]));
  const tools = evidence.tools.values();
  const edits = evidence.edits.filter((edit) => edit.by === "tool").values();
  let order = 0;

  function attemptsIn(event: SessionEvent): Omit<Attempt, "index">[] {
    if (event.type === "command") {
      const own = steps.get(event) ?? [];
      order = own.at(-1)?.order ?? order;
      const read = own.map((step) => ({ step, runs: runs.get(step) ?? [], call: calls.get(step.order) }));
      return commandAttempts(event, read);
    }
    if (event.type === "tool") {
      order = tools.next().value?.order ?? order;
      const { name, input, output, readsFile } = event;
      const looks = readsFile !== undefined || isFileSearch(name) || isBookkeeping(name);
      const aim = {
        purpose: [name, ...plainFields(input).flatMap(([key, value]) => (key === "action" ? value : []))].join(" "),
        targets: targetsIn(input),
        addressees: actsOutside(name, input) ? addresseesIn(input) : undefined,
      };
      return [{ event, order, action: name, ...aim, ...ofTool(event), output, looks, call: calls.get(order) }];
    }
    const plain = (action: string, result: Result, output = ""): Omit<Attempt, "index">[] => [
      { event: event as Action, order, action, purpose: action, targets: [], ...result, output, looks: false },
    ];
    if (event.type === "edit") {
      const edit = edits.next().value;
      order = edit?.order ?? order;
      return plain(`edit ${relativeTo(evidence.root, edit?.path ?? event.path)}`, ofEdit(event), event.error);
    }
    return event.type === "delegate"
      ? plain(`delegate: ${shortened(event.task, 60)}`, ofDelegate(event), event.report)
      : [];
  }

  return events.flatMap(attemptsIn).map((attempt, index) => ({ ...attempt, index }));
}

const scenes = new WeakMap<Evidence, Scene>();

export function sceneOf(evidence: Evidence): Scene {
  const known = scenes.get(evidence);
  if (known) return known;
  const events = mergedEvents(evidence.sessions);
  const scene = { evidence, events, attempts: listAttempts(events, evidence) };
  scenes.set(evidence, scene);
  return scene;
}

/** It changes something outside the working tree. */
export function hasEffect({ call, step, looks }: Attempt): boolean {
  if (looks || !call) return false;
  return isPush(step) || isRelease(call) || isExternalWrite(call) || isOperation(call);
}
