/** The delivery chain from the evidence alone. With a summary, `../claims.ts` fills it from the claims. */

import { httpStatus } from "../../evidence/actions/answers.js";
import { type Action, is, wentWrong } from "../../evidence/actions/index.js";
import { editsSince, observationAt } from "../../evidence/freshness.js";
import { LOOPBACK } from "../../evidence/loopback.js";
import { lastRuns, redRuns } from "../../evidence/runs/last-runs.js";
import { code, listed } from "../../text/quoting.js";
import { describeRun, editedName } from "../../verdicts/citations.js";
import {
  chainOf,
  failed,
  type Observation,
  type ObservedChain,
  passed,
  resultOf,
  seenEffect,
  unseen,
} from "../chain.js";
import type { ChainContext } from "../context.js";
import type { DeliveryStage } from "../stages.js";

function changed({ evidence }: ChainContext): Observation {
  const paths = evidence.changed.map(({ path }) => path);
  return paths.length > 0
    ? passed(`${listed(paths)} changed`, evidence.changed[0]?.origin)
    : unseen("never_tried", "neither the diff nor the log shows a changed file");
}

function checked({ evidence, attempts }: ChainContext): Observation {
  const runs = lastRuns(evidence);
  const hasPassed = (kind: string, after: number): boolean =>
    runs.some((run) => run.kind === kind && run.order > after && run.result === "passed");
  const open =
    redRuns(evidence).at(-1) ??
    runs.findLast((run) => run.result !== "passed" && run.result !== "failed" && !hasPassed(run.kind, run.order));
  if (open) {
    const attempt = attempts.find(({ step }) => step !== undefined && step === open.step);
    return attempt ? resultOf(attempt) : failed("failed", describeRun(open), open.origin);
  }
  const latest = [...new Map(runs.filter((run) => run.result === "passed").map((run) => [run.kind, run])).values()];
  for (const run of latest) {
    const [edit] = editsSince(run, evidence);
    if (!edit) continue;
    const text = `${describeRun(run)}; ${editedName(edit, evidence)} was edited after that`;
    return { ...unseen("stale", text, edit.origin), attempt: attempts.find(({ step }) => step === run.step) };
  }
  return latest.length > 0
    ? passed(latest.map(describeRun).join("; "), latest.at(-1)?.origin)
    : unseen("never_tried", "no test, build, lint or type check ran");
}

function whileFresh(attempt: Action, { evidence }: ChainContext): Observation {
  const [edit] = editsSince(observationAt(attempt.order, evidence), evidence);
  if (!edit || wentWrong(attempt)) return resultOf(attempt);
  return unseen("stale", `${code(attempt.name)} ran; ${editedName(edit, evidence)} was edited after that`, edit.origin);
}

function tried(context: ChainContext): Observation {
  // A request to any other host may be for documentation.
  const request = context.attempts.findLast((own) => is(own, "request") && LOOPBACK.test(own.request));
  if (!request) return unseen("never_tried", "no request to a locally running program is recorded");
  const status = httpStatus(request.output) ?? 0;
  if (status < 400) return whileFresh(request, context);
  return {
    ...failed("failed", `${code(request.name)} was answered with HTTP ${status}`, request.event.origin),
    attempt: request,
  };
}

function rendered(context: ChainContext): Observation | undefined {
  const shot = context.attempts.findLast((own) => !is(own, "read") && /screenshot|screencapture/i.test(own.name));
  return shot && whileFresh(shot, context);
}

function shipped(context: ChainContext): Observation {
  const last = context.attempts.findLast((own) => is(own, "push", "deploy"));
  if (!last) return unseen("never_tried", "no push or release is recorded");
  if (wentWrong(last)) return resultOf(last);
  const effect = seenEffect(last, context);
  return { ...effect, text: `${code(last.name)} ran, and ${effect.text}`, attempt: last };
}

export function deliveryChain(context: ChainContext): ObservedChain {
  return chainOf("delivery", {
    "source changed": changed(context),
    "checks passed": checked(context),
    "works at runtime": tried(context),
    "looks right": rendered(context),
    shipped: shipped(context),
  } satisfies Record<DeliveryStage, Observation | undefined>);
}
