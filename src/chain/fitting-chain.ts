import { type Action, hasEffect, wentWrong } from "../evidence/actions/index.js";
import type { Evidence } from "../evidence/index.js";
import { REASONS } from "../model/catalogue.js";
import type { Chain, Citation } from "../model/report.js";
import type { Verdict } from "../verdicts/verdict.js";
import { type FilledChain, fill, type Scene, sceneOf } from "./chain.js";
import { BACKGROUND_CHAIN, isBackground } from "./chains/background.js";
import { COMMAND_CHAIN } from "./chains/command.js";
import { DELEGATE_CHAIN } from "./chains/delegate.js";
import { TOOL_CHAIN } from "./chains/tool.js";

export const breaks = (chain: FilledChain): boolean => chain.stages.some(({ status }) => status !== "passed");

/** The chain that fits an attempt, filled in. */
export function fittingChain(attempt: Action, scene: Scene): FilledChain {
  const { event } = attempt;
  if (event.type === "delegate") return fill(DELEGATE_CHAIN, { scene, attempt, delegate: event });
  if (event.type !== "command") return fill(TOOL_CHAIN, { scene, attempt, name: attempt.name });
  const background = isBackground(attempt) ? fill(BACKGROUND_CHAIN, { scene, attempt }) : undefined;
  // A background command whose failure was duly reported has failed as any command does.
  return background && breaks(background) && attempt.outcome !== "failed"
    ? background
    : fill(COMMAND_CHAIN, { scene, attempt });
}

/** The chain of the action that a blocked or unconfirmed claim rests on. */
export function chainOfVerdict(verdict: Verdict, evidence: Evidence): Chain | undefined {
  const isBlocked = REASONS[verdict.reason].outcome === "blocked";
  if (!isBlocked && verdict.reason !== "no_read_back" && verdict.reason !== "state_unchanged") return undefined;
  const cited: Partial<Citation> = verdict.evidence?.[0] ?? {};
  const scene = sceneOf(evidence);
  const attempt = scene.attempts.find(
    (own) =>
      own.event.origin.file === cited.file &&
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
  return { name, stages, first_breakpoint: stages.find((stage) => stage.status !== "passed")?.stage ?? null };
}
