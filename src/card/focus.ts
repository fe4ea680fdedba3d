/** Chooses what a card is about, and the chain that fits it. */

import { type FilledChain, fill, type Scene } from "../chain/chain.js";
import { BACKGROUND_CHAIN, isBackground } from "../chain/chains/background.js";
import { COMMAND_CHAIN } from "../chain/chains/command.js";
import { DELEGATE_CHAIN } from "../chain/chains/delegate.js";
import { DELIVERY_CHAIN } from "../chain/chains/delivery.js";
import { jobChain } from "../chain/chains/job.js";
import { failedAtEntry, SESSION_CHAIN } from "../chain/chains/session.js";
import { TOOL_CHAIN } from "../chain/chains/tool.js";
import { breaks, fittingChain } from "../chain/fitting-chain.js";
import { stopOf } from "../chain/stop.js";
import { isSameAim } from "../evidence/actions/aim.js";
import { type Action, hasEffect, is, wentWrong } from "../evidence/actions/index.js";
import { type JobStep, jobOf } from "../evidence/jobs/index.js";
import { InputError } from "../input-error.js";
import { code, shortened } from "../text/quoting.js";
import { uses } from "./trouble.js";

export interface Focus {
  chain: FilledChain;
  capability: string;
  attempt?: Action;
  /** The steps of the job that the attempt failed in. */
  job?: JobStep[];
}

const FITS: Record<string, [fits: (attempt: Action) => boolean, what: string]> = {
  tool: [(own) => own.tool !== undefined && !is(own, "read"), "tool call"],
  command: [({ event }) => event.type === "command", "command"],
  background: [isBackground, "background command"],
  delegate: [({ event }) => event.type === "delegate", "delegate"],
};

export const CHAIN_NAMES: string[] = [...Object.keys(FITS), "delivery", "session"];

function capabilityOf({ event, name: action, targets }: Action): string {
  if (event.type === "command") return `run ${code(action)}`;
  if (event.type === "delegate") return `have a delegate do ${code(event.task)}`;
  if (event.type === "edit") return shortened(action, 120);
  return `call ${code(action)}${targets.length > 0 ? ` on ${shortened(targets.join(", "), 60)}` : ""}`;
}

function chainFor(attempt: Action, scene: Scene, name?: string): FilledChain {
  const { event } = attempt;
  if (name === "command") return fill(COMMAND_CHAIN, { scene, attempt });
  if (name === "background") return fill(BACKGROUND_CHAIN, { scene, attempt });
  if (name === "delegate" && event.type === "delegate")
    return fill(DELEGATE_CHAIN, { scene, attempt, delegate: event });
  if (name === "tool") return fill(TOOL_CHAIN, { scene, attempt, name: attempt.name });
  return fittingChain(attempt, scene);
}

function onAttempt(attempt: Action, scene: Scene, name?: string): Focus {
  const isStillRunning = attempt.outcome === "never_ended" && isBackground(attempt);
  const job = name === undefined && !isStillRunning ? jobOf(attempt, scene.evidence) : [];
  if (job.length === 0) return { chain: chainFor(attempt, scene, name), attempt, capability: capabilityOf(attempt) };
  const commands = [...new Set(job.map(({ step }) => step.text || "the job"))].join(" && ");
  return { chain: jobChain(job, attempt), attempt, job, capability: `run ${code(commands)}` };
}

function onUncalledTool(scene: Scene, tool?: string): Focus {
  const capability = tool === undefined ? "get an answer from the model" : `call ${code(tool)}`;
  return { chain: fill(TOOL_CHAIN, { scene, name: tool }), capability };
}

function onSession(scene: Scene, standing?: Action): Focus {
  return { chain: fill(SESSION_CHAIN, { scene, standing }), capability: "carry the request through to its end" };
}

/** With nothing in the way, the action most worth showing: one that was retried, or that changed something outside. */
function notableSuccess(scene: Scene): Focus | undefined {
  const latest = scene.attempts.slice(-200).filter((own) => !is(own, "read"));
  const wasRetried = (attempt: Action): boolean =>
    latest.some((other) => other.index < attempt.index && wentWrong(other) && isSameAim(other, attempt));
  const attempt = latest.findLast((own) => own.outcome === "succeeded" && (hasEffect(own) || wasRetried(own)));
  const focus = attempt && onAttempt(attempt, scene);
  return focus && !breaks(focus.chain) ? focus : undefined;
}

function unaided(scene: Scene, trouble: Action[]): Focus {
  if (failedAtEntry(scene)) return onUncalledTool(scene);
  const { reason, requestAt, notice } = stopOf(scene);
  const [last] = trouble;
  const session = onSession(scene, last);
  const hasEndedBadly = session.chain.stages.slice(0, -1).some(({ status }) => status !== "passed");
  const isCurrent = last !== undefined && scene.events.indexOf(last.event) >= requestAt;
  if (hasEndedBadly && (!isCurrent || reason === "error" || notice?.kind === "retry")) return session;
  if (last) return onAttempt(last, scene);
  return (breaks(session.chain) ? undefined : notableSuccess(scene)) ?? session;
}

/** `trouble` is newest first. `chain` is one of `CHAIN_NAMES`. */
export function chooseFocus(
  scene: Scene,
  trouble: Action[],
  { tool, chain }: { tool?: string; chain?: string },
): Focus {
  if (chain === "delivery") return { chain: fill(DELIVERY_CHAIN, scene), capability: "deliver a checked change" };
  if (chain === "session") return onSession(scene, trouble[0]);
  if (tool === undefined && chain === undefined) return unaided(scene, trouble);
  const [fits, what] = FITS[chain ?? ""] ?? [() => true, ""];
  const isWanted = (attempt: Action): boolean =>
    (tool === undefined || uses(attempt, tool)) && (fits(attempt) || (chain === "tool" && tool !== undefined));
  const attempt = trouble.find(isWanted) ?? scene.attempts.findLast(isWanted);
  if (attempt) return onAttempt(attempt, scene, chain);
  if (chain === undefined || chain === "tool") return onUncalledTool(scene, tool);
  throw new InputError(
    `--chain ${chain}`,
    `the run has no ${what}${tool ? ` of ${tool}` : ""}`,
    "leave the option out",
  );
}
