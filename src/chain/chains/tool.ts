import { type Action, hasEffect, is, wentWrong } from "../../evidence/actions/index.js";
import { readsOf } from "../../evidence/actions/read-back.js";
import { areRelated, isDiscovery, isNamed, isReadTool, serverOf } from "../../evidence/tool-names.js";
import type { InventoryEvent } from "../../model/events.js";
import { anyOf } from "../../text/patterns.js";
import { code, shortened } from "../../text/quoting.js";
import {
  chainOf,
  failed,
  NOT_REACHED,
  type Observation,
  type ObservedChain,
  passed,
  resultOf,
  seenEffect,
  unseen,
} from "../chain.js";
import type { ChainContext } from "../context.js";
import { entry } from "./session.js";

/** A tool that the run needed. It may never have been called. */
interface ToolNeed {
  context: ChainContext;
  name: string;
  attempt?: Action;
}

const UNREGISTERED = anyOf(
  [
    /no such tool|unknown tool|unsupported (?:call|tool)/,
    /tool\b.{0,80}\b(?:not (?:found|available|registered)|does not exist)|not connected/,
    /(?:server|extension|transport)\b.{0,40}\b(?:disconnected|closed|unavailable)/,
  ],
  "i",
);

const isRefusedAsUnknown = (attempt: Action): boolean =>
  attempt.outcome === "failed" && UNREGISTERED.test(attempt.output.slice(0, 300));

const isRead = (attempt: Action): boolean =>
  attempt.event.type === "tool" && isReadTool(attempt.purpose) && !hasEffect(attempt);

/** The list in force at the call; with no call, or none before it, the nearest one. */
function inventoryFor({ context: { events }, attempt }: ToolNeed): InventoryEvent | undefined {
  const isList = (event: (typeof events)[number]): event is InventoryEvent =>
    event.type === "tools" && event.delegate === attempt?.event.delegate;
  const before = attempt ? events.slice(0, events.indexOf(attempt.event)) : events;
  return before.findLast(isList) ?? events.find(isList);
}

/** The calls to the same system as the tool, up to the call that the card is about. */
function familyOf({ context, attempt, name }: ToolNeed): Action[] {
  return context.attempts.filter(
    (own) => own.tool && own.index <= (attempt?.index ?? Infinity) && areRelated(own.name, name),
  );
}

/** A read-only call to the tool's server that failed, with no answer from that server since. */
function failedDiscovery(need: ToolNeed): Action | undefined {
  const family = familyOf(need);
  // Names without a server's prefix do not say which tools belong together.
  const mayShareServer = (own: Action): boolean =>
    !!own.tool && !is(own, "read") && serverOf(own.name) === serverOf(need.name);
  const neighbours = need.attempt || family.length > 0 ? family : need.context.attempts.filter(mayShareServer);
  const last = neighbours.findLast((own) => isDiscovery(own.name) || isRefusedAsUnknown(own));
  if (!last || !wentWrong(last) || last.outcome === "denied") return undefined;
  return family.some((own) => own.outcome === "succeeded" && own.index > last.index) ? undefined : last;
}

/** For a tool that is in no list, and whose own call did not succeed. */
function unlisted(need: ToolNeed, list: InventoryEvent | undefined): Observation {
  const { attempt, name } = need;
  const answer = familyOf(need).findLast(({ outcome }) => outcome === "succeeded");
  // An error with no text may be the client's own, for a tool that it does not have.
  if (attempt?.outcome === "failed" && (attempt.output !== "" || !list?.complete))
    return passed(`${code(name)} answered, with an error`, attempt.event.origin);
  if (list?.complete && answer?.name !== name)
    return failed("tool_missing", `${code(name)} is not among all ${list.names.length} listed tools`, list.origin);
  if (attempt && answer) return passed(`${code(answer.name)} answered an earlier call`, answer.event.origin);
  if (attempt?.outcome === "denied")
    return passed(`the client knew ${code(name)}, and denied it`, attempt.event.origin);
  const why = list ? "the list of tools is incomplete" : "no list of tools is recorded";
  return unseen("tool_missing", `${code(name)} never answered, and ${why}`, list?.origin);
}

function registered(need: ToolNeed): Observation {
  const { name, attempt } = need;
  if (attempt && isRefusedAsUnknown(attempt)) return { ...resultOf(attempt), symptom: "tool_missing" };
  if (attempt && !attempt.tool) return passed("it is one of the client's own tools");
  if (attempt?.outcome === "succeeded") return passed(`${code(name)} answered`, attempt.event.origin);
  const list = inventoryFor(need);
  const isListed = list?.names.some((own) => isNamed(own, name) || isNamed(name, own));
  const discovery = isListed || !list?.complete ? failedDiscovery(need) : undefined;
  if (!discovery) return isListed ? passed(`${code(name)} is listed`, list?.origin) : unlisted(need, list);
  const seen = resultOf(discovery);
  const text = `${isListed ? `${code(name)} is listed, but ` : ""}the read-only call ${seen.text}`;
  return { ...seen, text, symptom: "discovery_failed" };
}

function readable({ context, name, attempt }: ToolNeed): Observation {
  if (attempt && isRead(attempt)) return resultOf(attempt);
  const reads = attempt
    ? readsOf(attempt, context.evidence)
    : context.attempts.filter((other) => isRead(other) && areRelated(other.name, name));
  const read = reads.findLast(({ index }) => index < (attempt?.index ?? Infinity));
  const answer = read?.outcome === "succeeded" && code(shortened(read.output, 80)).replace("``", "nothing");
  if (read && answer) return passed(`${code(read.name)} returned ${answer}`, read.event.origin);
  if (read && !/^(?:succeeded|denied)$/.test(attempt?.outcome ?? "")) return resultOf(read);
  const after = reads.find(({ outcome }) => outcome === "succeeded");
  if (after) return passed(`${code(after.name)} read it afterwards`, after.event.origin);
  return attempt && (/^(?:succeeded|denied|failed)$/.test(attempt.outcome) || !attempt.tool)
    ? passed("it was not read first, and the call did not need that", attempt.event.origin)
    : { status: "not_observed", text: "no call read the target" };
}

function confirmed(attempt: Action, context: ChainContext): Observation {
  if (isRead(attempt) || is(attempt, "read"))
    return wentWrong(attempt) ? NOT_REACHED : passed("it only reads, so none is expected");
  if (attempt.event.type === "edit") return attempt.outcome === "succeeded" ? resultOf(attempt) : NOT_REACHED;
  return isRefusedAsUnknown(attempt) ? NOT_REACHED : seenEffect(attempt, context);
}

/** With no `name`, the run got no further than asking the model. */
export function toolChain(context: ChainContext, name?: string, attempt?: Action): ObservedChain {
  const need = name === undefined ? undefined : { context, name, attempt };
  const listing = need ? registered(need) : NOT_REACHED;
  const hasFailedSooner = attempt && wentWrong(attempt) && (isRead(attempt) || listing.attempt === attempt);
  const uncalled = name === undefined ? NOT_REACHED : unseen("never_tried", `${code(name)} was never called`);
  return chainOf("tool", {
    "entry/session available": attempt
      ? passed("the session was running, and made the call", attempt.event.origin)
      : entry(context),
    "tool registered and discoverable": listing,
    "target state readable": need && listing.status !== "failed" ? readable(need) : NOT_REACHED,
    "target action returned": hasFailedSooner ? NOT_REACHED : attempt ? resultOf(attempt) : uncalled,
    "expected side effect confirmed": attempt ? confirmed(attempt, context) : NOT_REACHED,
  });
}
