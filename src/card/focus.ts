/** Chooses what a card is about, and the chain that fits it. */

import { breaks, type ObservedChain } from "../chain/chain.js";
import { isBackground } from "../chain/chains/command.js";
import { type ChainFile, customChain } from "../chain/chains/custom.js";
import { deliveryChain } from "../chain/chains/delivery.js";
import { jobChain } from "../chain/chains/job.js";
import { failedAtEntry, sessionChain } from "../chain/chains/session.js";
import { toolChain } from "../chain/chains/tool.js";
import type { ChainContext } from "../chain/context.js";
import { fittingChain } from "../chain/fitting-chain.js";
import { isSameAim } from "../evidence/actions/aim.js";
import { type Action, hasEffect, is, wentWrong } from "../evidence/actions/index.js";
import { type JobStep, jobOf } from "../evidence/jobs/index.js";
import { baseName } from "../evidence/paths.js";
import { isNamed } from "../evidence/tool-names.js";
import { InputError } from "../input-error.js";
import { code, shortened } from "../text/quoting.js";
import type { Blockers } from "./blockers.js";

export interface Asked {
  tool?: string;
  /** One of `CHAIN_NAMES`, or a file's definition. */
  chain?: string | ChainFile;
}

export interface Focus {
  chain: ObservedChain;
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

/** Whether the attempt used that tool or program, or a command that opens with those words. */
function uses({ event, name: action, step, run }: Action, name: string): boolean {
  if (event.type === "edit") return /^(?:edit|write|apply_patch)$/i.test(name);
  if (event.type === "delegate") return /^(?:agent|task|spawn_agent|delegate)$/i.test(name);
  if (!step) return isNamed(action, name);
  const lines = [step.argv, step.words].map((words) => `${[baseName(words[0] ?? ""), ...words.slice(1)].join(" ")} `);
  return (
    /^(?:bash|shell|exec_command|run_shell_command)$/i.test(name) ||
    lines.some((line) => line.startsWith(`${name.replace(/^\S*\//, "")} `)) ||
    run?.tools.includes(name) === true
  );
}

function onAttempt(attempt: Action, context: ChainContext, name?: string): Focus {
  const isStillRunning = attempt.outcome === "never_ended" && isBackground(attempt);
  const job = name === undefined && !isStillRunning ? jobOf(attempt, context.evidence) : [];
  if (job.length === 0)
    return { chain: fittingChain(attempt, context, name), attempt, capability: capabilityOf(attempt) };
  const commands = [...new Set(job.map(({ step }) => step.text || "the job"))].join(" && ");
  return { chain: jobChain(job, attempt), attempt, job, capability: `run ${code(commands)}` };
}

function onUncalledTool(context: ChainContext, tool?: string): Focus {
  const capability = tool === undefined ? "get an answer from the model" : `call ${code(tool)}`;
  return { chain: toolChain(context, tool), capability };
}

function onSession(context: ChainContext, failure?: Action): Focus {
  return { chain: sessionChain(context, failure), capability: "carry the request through to its end" };
}

/** With nothing in the way, the action most worth showing: one that was retried, or that changed something outside. */
function notableSuccess(context: ChainContext): Focus | undefined {
  const latest = context.attempts.slice(-200).filter((own) => !is(own, "read"));
  const wasRetried = (attempt: Action): boolean =>
    latest.some((other) => other.index < attempt.index && wentWrong(other) && isSameAim(other, attempt));
  const attempt = latest.findLast((own) => own.outcome === "succeeded" && (hasEffect(own) || wasRetried(own)));
  const focus = attempt && onAttempt(attempt, context);
  return focus && !breaks(focus.chain) ? focus : undefined;
}

function unaided(context: ChainContext, candidates: Action[]): Focus {
  if (failedAtEntry(context)) return onUncalledTool(context);
  const { stopReason, sinceRequest, notice } = context;
  const [last] = candidates;
  const session = onSession(context, last);
  const hasEndedBadly = session.chain.stages.slice(0, -1).some(({ status }) => status !== "passed");
  const isCurrent = last !== undefined && sinceRequest.includes(last.event);
  if (hasEndedBadly && (!isCurrent || stopReason === "error" || notice?.kind === "retry")) return session;
  if (last) return onAttempt(last, context);
  return (breaks(session.chain) ? undefined : notableSuccess(context)) ?? session;
}

export function chooseFocus(context: ChainContext, { blocking, leftBehind }: Blockers, { tool, chain }: Asked): Focus {
  const candidates = tool === undefined ? blocking : [...blocking, ...leftBehind];
  if (typeof chain === "object")
    return { chain: customChain(chain, context), capability: chain.expected_capability ?? chain.name };
  if (chain === "delivery") return { chain: deliveryChain(context), capability: "deliver a checked change" };
  if (chain === "session") return onSession(context, candidates[0]);
  if (tool === undefined && chain === undefined) return unaided(context, candidates);
  const [fits, what] = FITS[chain ?? ""] ?? [() => true, ""];
  const isWanted = (attempt: Action): boolean =>
    (tool === undefined || uses(attempt, tool)) && (fits(attempt) || (chain === "tool" && tool !== undefined));
  const attempt = candidates.find(isWanted) ?? context.attempts.findLast(isWanted);
  if (attempt) return onAttempt(attempt, context, chain);
  if (chain === undefined || chain === "tool") return onUncalledTool(context, tool);
  throw new InputError(`--chain ${chain}`, `the run has no ${what}${tool ? ` of ${tool}` : ""}`, "leave it out");
}
