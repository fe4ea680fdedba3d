import { type Action, hasEffect, wentWrong } from "../evidence/actions/index.js";
import type { Evidence } from "../evidence/index.js";
import { REASONS } from "../model/catalogue.js";
import type { Chain as ReportedChain } from "../model/report.js";
import type { Verdict } from "../verdicts/verdict.js";
import { breaks, type Chain } from "./chain.js";
import { backgroundChain, commandChain, isBackground } from "./chains/command.js";
import { delegateChain } from "./chains/delegate.js";
import { toolChain } from "./chains/tool.js";
import { reported } from "./delivery.js";
import { type Scene, sceneOf } from "./scene.js";

/** The chain that fits an attempt, unless another is `asked` for. */
export function fittingChain(attempt: Action, scene: Scene, asked?: string): Chain {
  const { event } = attempt;
  if (event.type === "delegate" && asked !== "tool") return delegateChain(attempt, event, scene);
  if (event.type !== "command" || asked === "tool") return toolChain(scene, attempt.name, attempt);
  if (asked === "command" || !isBackground(attempt)) return commandChain(attempt, scene);
  const background = backgroundChain(attempt, event);
  // A background command whose failure was duly reported has failed as any command does.
  return asked || (breaks(background) && attempt.outcome !== "failed") ? background : commandChain(attempt, scene);
}

/** The chain of the action that a blocked or unconfirmed claim rests on. */
export function chainOfVerdict(verdict: Verdict, evidence: Evidence): ReportedChain | undefined {
  const isBlocked = REASONS[verdict.reason].outcome === "blocked";
  if (!isBlocked && verdict.reason !== "no_read_back" && verdict.reason !== "state_unchanged") return undefined;
  const [cited] = verdict.evidence ?? [];
  const scene = sceneOf(evidence);
  const attempt = scene.attempts.find(
    (own) =>
      own.event.origin.file === cited?.file &&
      own.event.origin.line === cited.line &&
      (isBlocked ? wentWrong(own) : hasEffect(own)),
  );
  if (!attempt) return undefined;
  const { name, stages: filled } = fittingChain(attempt, scene);
  const stages = filled.map(({ stage, status, text }) => ({ stage, status, observation: text }));
  // The judge knows which effect was claimed, so its reading of the last stage stands.
  const effect = stages.at(-1);
  const status = verdict.reason === "state_unchanged" ? "failed" : "not_observed";
  if (!isBlocked && effect && effect.status !== status)
    Object.assign(effect, { status, observation: verdict.explanation });
  return reported(name, stages);
}
