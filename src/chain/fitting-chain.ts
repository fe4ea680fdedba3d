import { type Action, hasEffect, wentWrong } from "../evidence/actions/index.js";
import type { Evidence } from "../evidence/index.js";
import { REASONS } from "../model/catalogue.js";
import type { Chain } from "../model/report.js";
import type { Verdict } from "../verdicts/verdict.js";
import { breaks, type ObservedChain } from "./chain.js";
import { backgroundChain, commandChain, isBackground } from "./chains/command.js";
import { delegateChain } from "./chains/delegate.js";
import { toolChain } from "./chains/tool.js";
import { reported } from "./claims.js";
import { type ChainContext, chainContextOf } from "./context.js";

/** The chain that fits an attempt, unless another is `asked` for. */
export function fittingChain(attempt: Action, context: ChainContext, asked?: string): ObservedChain {
  const { event } = attempt;
  if (event.type === "delegate" && asked !== "tool") return delegateChain(attempt, event, context);
  if (event.type !== "command" || asked === "tool") return toolChain(context, attempt.name, attempt);
  if (asked === "command" || !isBackground(attempt)) return commandChain(attempt, context);
  const background = backgroundChain(attempt, event);
  // A background command whose failure was duly reported has failed as any command does.
  return asked || (breaks(background) && attempt.outcome !== "failed") ? background : commandChain(attempt, context);
}

/** The chain of the action that a blocked or unconfirmed claim rests on. */
export function chainOfVerdict(verdict: Verdict, evidence: Evidence): Chain | undefined {
  const isBlocked = REASONS[verdict.reason].outcome === "blocked";
  if (!isBlocked && verdict.reason !== "no_read_back" && verdict.reason !== "state_unchanged") return undefined;
  const [cited] = verdict.evidence ?? [];
  const context = chainContextOf(evidence);
  const attempt = context.attempts.find(
    (own) =>
      own.event.origin.file === cited?.file &&
      own.event.origin.line === cited.line &&
      (isBlocked ? wentWrong(own) : hasEffect(own)),
  );
  if (!attempt) return undefined;
  const { name, stages: filled } = fittingChain(attempt, context);
  const stages = filled.map(({ stage, status, text }) => ({ stage, status, observation: text }));
  // The judge knows which effect was claimed, so its reading of the last stage stands.
  const effect = stages.at(-1);
  const status = verdict.reason === "state_unchanged" ? "failed" : "not_observed";
  if (!isBlocked && effect && effect.status !== status)
    Object.assign(effect, { status, observation: verdict.explanation });
  return reported(name, stages);
}
