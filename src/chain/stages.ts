import type { ClaimKind } from "../model/claim.js";

export const DELIVERY_STAGES = [
  "source changed",
  "checks passed",
  "works at runtime",
  "looks right",
  "shipped",
] as const;
export type DeliveryStage = (typeof DELIVERY_STAGES)[number];

/** A kind that speaks of no stage is undefined. */
const STAGE_OF: Record<ClaimKind, DeliveryStage | undefined> = {
  change: "source changed",
  no_change: "source changed",
  artifact: "source changed",
  test: "checks passed",
  build: "checks passed",
  lint: "checks passed",
  typecheck: "checks passed",
  check: "checks passed",
  runtime: "works at runtime",
  behavior: "works at runtime",
  measurement: "works at runtime",
  command: "works at runtime",
  visual: "looks right",
  vcs: "shipped",
  deploy: "shipped",
  action: "shipped",
  source: undefined,
  security: undefined,
  user_value: undefined,
  readiness: undefined,
};

export const stageOf = (kind: ClaimKind): DeliveryStage | undefined => STAGE_OF[kind];
