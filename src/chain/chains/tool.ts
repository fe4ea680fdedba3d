import { areRelated, isDiscovery, isNamed, isReadTool, serverOf } from "../../evidence/tool-names.js";
import type { InventoryEvent } from "../../model/events.js";
import { code, shortened } from "../../verdicts/citations.js";
import { type Attempt, wentWrong } from "../attempt.js";
import { hasEffect, type Scene } from "../attempts.js";
import { type ChainDefinition, failed, NOT_REACHED, type Observation, passed, resultOf, unseen } from "../chain.js";
import { effectOf } from "../effect.js";
import { readsOf } from "../read-back.js";
import { ENTRY, entry } from "./session.js";

/** A tool that the run needed. It may never have been called, or even named. */
export interface ToolNeed {
  scene: Scene;
  name?: string;
  attempt?: Attempt;
}

const UNREGISTERED =
  /no such tool|unknown tool|unsupported (?:call|tool)|tool\b.{0,80}\b(?:not (?:found|available|registered)|does not exist)|not connected|(?:server|extension|transport)\b.{0,40}\b(?:disconnected|closed|unavailable)/i;

const isRefusedAsUnknown = (attempt: Attempt): boolean =>
  attempt.outcome === "failed" && UNREGISTERED.test(attempt.output.slice(0, 300));

const isRead = (attempt: Attempt): boolean =>
  attempt.event.type === "tool" && isReadTool(attempt.purpose) && !hasEffect(attempt);

const mayShareServer = ({ event, action, looks }: Attempt, name: string): boolean =>
  event.type === "tool" && !looks && isDiscovery(action) && serverOf(action) === serverOf(name);

/** The list in force at the call; with no call, or none before it, the nearest one. */
function inventoryFor({ scene: { events }, attempt }: ToolNeed): InventoryEvent | undefined {
  const isList = (event: (typeof events)[number]): event is InventoryEvent =>
    event.type === "tools" && event.delegate === attempt?.event.delegate;
  const before = attempt ? events.slice(0, events.indexOf(attempt.event)) : events;
  return before.findLast(isList) ?? events.find(isList);
}

function registered(need: ToolNeed): Observation {
  const { scene, name, attempt } = need;
  if (name === undefined) return NOT_REACHED;
  if (attempt && isRefusedAsUnknown(attempt)) return { ...resultOf(attempt), symptom: "tool_missing" };
  if (attempt && attempt.event.type !== "tool") return passed("it is one of the client's own tools");
  if (attempt && !wentWrong(attempt) && attempt.outcome !== "unknown")
    return passed(`${code(name)} answered`, attempt.event.origin);
  const list = inventoryFor(need);
  const isListed = list?.names.some((own) => isNamed(own, name) || isNamed(name, own));
  const family = scene.attempts.filter(
    (other) =>
      other.event.type === "tool" && other.index <= (attempt?.index ?? Infinity) && areRelated(other.action, name),
  );
  const answer = family.findLast((other) => other.outcome === "succeeded");
  // Names without a server's prefix do not say which tools belong together.
  const neighbours =
    attempt || family.length > 0 ? family : scene.attempts.filter((other) => mayShareServer(other, name));
  const discovery = neighbours.findLast((other) => isDiscovery(other.action) || isRefusedAsUnknown(other));
  if (
    discovery &&
    wentWrong(discovery) &&
    discovery.outcome !== "denied" &&
    !(answer && answer.index > discovery.index)
  ) {
    const seen = resultOf(discovery);
    const text = `${isListed ? `${code(name)} is listed, but ` : ""}the read-only call ${seen.text}`;
    if (isListed || !list?.complete) return { ...seen, text, symptom: "discovery_failed" };
  }
  const own = family.findLast((other) => other.action === name && other.outcome === "succeeded");
  if (own) return passed(`${code(name)} answered an earlier call`, own.event.origin);
  if (isListed)
    return passed(`${code(name)} is listed${answer ? `, and ${code(answer.action)} answered` : ""}`, list?.origin);
  // An error with no text may be the client's own, for a tool that it does not have.
  if (attempt?.outcome === "failed" && (attempt.output !== "" || !list?.complete))
    return passed(`${code(name)} answered, with an error`, attempt.event.origin);
  if (list?.complete)
    return failed(
      "tool_missing",
      `${code(name)} is not in the complete list of ${list.names.length} tools`,
      list.origin,
    );
  if (attempt && answer) return passed(`${code(answer.action)}, of the same system, answered`, answer.event.origin);
  if (attempt?.outcome === "denied")
    return passed(`the client took the call to ${code(name)} and ruled on it`, attempt.event.origin);
  return unseen(
    "tool_unlisted",
    list
      ? `${code(name)} is not in the list, which is partial and so proves no absence`
      : `no list of tools is recorded, and ${code(name)} never answered`,
    list?.origin,
  );
}

function readable(need: ToolNeed): Observation {
  const { scene, name, attempt } = need;
  if (name === undefined || registered(need).status === "failed") return NOT_REACHED;
  if (attempt && isRead(attempt)) return resultOf(attempt);
  const reads = attempt
    ? readsOf(attempt, scene).filter((read) => read.index < attempt.index)
    : scene.attempts.filter((other) => isRead(other) && areRelated(other.action, name));
  const read = reads.at(-1);
  if (read?.outcome === "succeeded")
    return passed(
      `${code(read.action)} returned ${code(shortened(read.output, 80)).replace("``", "nothing")}`,
      read.event.origin,
    );
  if (attempt?.outcome === "succeeded")
    return passed("it was not read first, but the action reached it", attempt.event.origin);
  if (read) return resultOf(read);
  const after = attempt && readsOf(attempt, scene).find((other) => other.outcome === "succeeded");
  if (after) return passed(`${code(after.action)} read it afterwards`, after.event.origin);
  if (attempt?.event.type === "edit") return passed("an edit reads its file itself");
  return { status: "not_observed", text: "no call read the target" };
}

function returned(need: ToolNeed): Observation {
  const { name, attempt } = need;
  if (!attempt) return name === undefined ? NOT_REACHED : unseen("never_tried", `${code(name)} was never called`);
  return wentWrong(attempt) && (isRead(attempt) || registered(need).attempt === attempt)
    ? NOT_REACHED
    : resultOf(attempt);
}

function confirmed({ scene, attempt }: ToolNeed): Observation {
  if (!attempt || isRefusedAsUnknown(attempt)) return NOT_REACHED;
  if (isRead(attempt) || attempt.looks)
    return wentWrong(attempt) ? NOT_REACHED : passed("it only reads, so none is expected");
  if (attempt.event.type === "edit") return attempt.outcome === "succeeded" ? resultOf(attempt) : NOT_REACHED;
  return effectOf(attempt, scene);
}

export const TOOL_CHAIN: ChainDefinition<ToolNeed> = {
  name: "tool",
  stages: [
    [ENTRY, ({ scene, attempt }) => entry(scene, attempt)],
    ["tool registered and discoverable", registered],
    ["target state readable", readable],
    ["target action returned", returned],
    ["expected side effect confirmed", confirmed],
  ],
};
