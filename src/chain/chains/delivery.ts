/** The delivery chain from the evidence alone. With a summary, `../delivery.ts` fills it from the claims. */
import { editsSince, observationAt } from "../../evidence/freshness.js";
import { code, describeRun, editedName, listed } from "../../verdicts/citations.js";
import { httpStatus, isRequest } from "../../verdicts/judges/calls.js";
import { isRelease } from "../../verdicts/judges/external-calls.js";
import { lastRuns, redRuns } from "../../verdicts/last-runs.js";
import { type Attempt, wentWrong } from "../attempt.js";
import type { Scene } from "../attempts.js";
import { type ChainDefinition, failed, type Observation, passed, resultOf, unseen } from "../chain.js";
import { isPush } from "../command-attempts.js";
import { effectOf } from "../effect.js";

function changed({ evidence }: Scene): Observation {
  const paths = evidence.changed.map(({ path }) => path);
  return paths.length > 0
    ? passed(`${listed(paths)} changed`, evidence.changed[0]?.origin)
    : unseen("never_tried", "neither the diff nor the log shows a changed file");
}

function checked({ evidence, attempts }: Scene): Observation {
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

function whileFresh(attempt: Attempt, { evidence }: Scene): Observation {
  const [edit] = editsSince(observationAt(attempt.order, evidence), evidence);
  if (!edit || wentWrong(attempt)) return resultOf(attempt);
  return unseen(
    "stale",
    `${code(attempt.action)} ran; ${editedName(edit, evidence)} was edited after that`,
    edit.origin,
  );
}

function tried(scene: Scene): Observation {
  // A request to any other host may be for documentation.
  const request = scene.attempts.findLast(
    ({ call }) => call && isRequest(call) && /localhost|127\.0\.0\.1|\[::1\]/.test(call.request),
  );
  if (!request) return unseen("never_tried", "no request to a locally running program is recorded");
  const status = httpStatus(request.output) ?? 0;
  if (status < 400) return whileFresh(request, scene);
  return {
    ...failed("failed", `${code(request.action)} was answered with HTTP ${status}`, request.event.origin),
    attempt: request,
  };
}

function rendered(scene: Scene): Observation | undefined {
  const shot = scene.attempts.findLast(({ action, looks }) => !looks && /screenshot|screencapture/i.test(action));
  return shot && whileFresh(shot, scene);
}

function shipped(scene: Scene): Observation {
  const last = scene.attempts.findLast(({ step, call }) => isPush(step) || (call && isRelease(call)));
  if (!last) return unseen("never_tried", "no push or release is recorded");
  if (wentWrong(last)) return resultOf(last);
  const effect = effectOf(last, scene);
  return { ...effect, text: `${code(last.action)} ran, and ${effect.text}`, attempt: last };
}

export const DELIVERY_CHAIN: ChainDefinition<Scene> = {
  name: "delivery",
  stages: [
    ["source changed", changed],
    ["checks passed", checked],
    ["works at runtime", tried],
    ["looks right", rendered],
    ["shipped", shipped],
  ],
};
