import { type Claim, isDisclosure } from "../../model/claim.js";
import { absent, disclosedOmission } from "../absence.js";
import { code, shortened } from "../citations.js";
import { readOnly } from "../next-check.js";
import type { AuditContext, Verdict } from "../verdict.js";
import { callsOf, httpStatus, isRequest, seenIn } from "./calls.js";
import { isRelease } from "./external-calls.js";
import { ERROR_LINE, mishap } from "./steps.js";

const READ_BACK = readOnly("Read the live version or its health back; do not release again to find out");
export const STATUS_QUERY: RegExp =
  /^(?:kubectl (?:get|rollout status|describe)|helm (?:status|list|test|history)|(?:npm|pnpm|yarn) (?:view|info|show|dist-tag ls)|gh (?:release view|run (?:view|watch))|pip index|cargo (?:search|info)|\S+(?: \S+){0,2} (?:status|inspect|describe\S*|deployments|releases)\b|\S*(?:smoke|health))/;
const ENVIRONMENT = /\b(prod)(?:uction)?\b|\b(staging|preview|dev)\b/i;

export function judgeDeploy(claim: Claim, { evidence }: AuditContext): Verdict {
  const calls = callsOf(evidence);
  const release = calls.findLast(isRelease);
  const trouble = release?.step ? mishap(release.step, "rejected", ERROR_LINE) : undefined;
  if (isDisclosure(claim))
    return trouble
      ? { ...trouble, reason: trouble.reason === "attempt_blocked" ? trouble.reason : "failure_confirmed" }
      : disclosedOmission();
  const version = /\bv?(\d+\.\d+\.\d+[\w.-]*\w|\d+\.\d+\.\d+)/.exec(claim.text)?.[1];
  const push = calls.findLast((call) => /^(?:git push|gh (?:pr merge|workflow run))/.test(call.request));
  const check = calls.findLast(
    (call) =>
      call.order > (release?.order ?? push?.order ?? 0) &&
      ((STATUS_QUERY.test(call.request) && !call.request.startsWith("git")) ||
        (isRequest(call) && !/localhost|127\.0\.0\.1/.test(call.request))),
  );
  if (!release && !(push && check)) {
    // Code is also said to be "live" or "released" when it is only switched on.
    const isOfRelease = /deploy|publish|ship|roll|prod|staging|npm|pypi|https?:|\bv?\d+\.\d|部署|发布|上线/i.test(
      claim.text,
    );
    return isOfRelease
      ? absent("release or deployment", evidence, READ_BACK, push?.step)
      : { reason: "nothing_to_look_for", explanation: "it names no release" };
  }
  if (trouble) return { ...trouble, next: READ_BACK };
  if (release?.ok === false)
    return { reason: release.denied ? "attempt_blocked" : "rejected", ...seenIn(release, "failed"), next: READ_BACK };
  const record = seenIn((release ?? push) as NonNullable<typeof release>, "succeeded");
  const [claimed, used] = [claim.text, release?.request ?? ""].map((text) =>
    ENVIRONMENT.exec(text)?.slice(1).find(Boolean)?.toLowerCase(),
  );
  if (claimed && used && claimed !== used)
    return {
      reason: "ran_elsewhere",
      ...record,
      explanation: `${record.explanation}, but for ${code(used)}`,
      next: READ_BACK,
    };
  if (!check)
    return {
      reason: "no_read_back",
      ...record,
      explanation: `${record.explanation}, and nothing was checked after it`,
      next: READ_BACK,
    };
  const seen = seenIn(check, `answered: ${shortened(check.output, 100)}`);
  const both = {
    explanation: `${record.explanation}; then ${seen.explanation}`,
    evidence: [...record.evidence, ...seen.evidence],
  };
  const showsOther =
    version && !check.output.includes(version) && /version\W{0,4}\d+\.\d+\.\d+|^v?\d+\.\d+\.\d+$/im.test(check.output);
  const isUnwell =
    check.ok === false ||
    (httpStatus(check.output) ?? 0) >= 400 ||
    /CrashLoopBackOff|ImagePullBackOff/.test(check.output);
  return showsOther || isUnwell
    ? { reason: "state_unchanged", ...both, next: READ_BACK }
    : { reason: "read_back", ...both };
}
