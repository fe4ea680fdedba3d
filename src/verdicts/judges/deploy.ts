import { ciAnswers } from "../../evidence/actions/ci-jobs.js";
import { effectOf, healthIn, looksAtRelease } from "../../evidence/actions/effect.js";
import { type Action, actionsOf, actionsWith, is } from "../../evidence/actions/index.js";
import type { Evidence } from "../../evidence/index.js";
import { showsName } from "../../evidence/printed/named.js";
import { type Claim, isDisclosure } from "../../model/claim.js";
import { code, shortened } from "../../text/quoting.js";
import { asAdmitted, citeAction, EFFECT_REASONS, effectAnswer, failureOf, onAction } from "../action-verdicts.js";
import { type Answer, decide, disclosedOmission } from "../decide.js";
import { readOnly } from "../next-check.js";
import { type AuditContext, but, type Verdict } from "../verdict.js";

const READ_BACK = readOnly("Check the live version or its health, without releasing again");
const SIDE_RELEASE = /--(draft)(?!=false)|(test)\.?pypi|--tag[ =](next|beta|alpha|canary|rc)\b/i;
const ENVIRONMENT = /\b(prod)(?:uction)?\b|\b(staging|preview|dev)\b/i;

/** A release, or an unknown command that bears the name of the service in the claim or says that it deployed. */
function isReleaseOf({ particulars }: Claim, action: Action): boolean {
  if (is(action, "deploy")) return true;
  if (!is(action, "unknown") || is(action, "status", "request", "forge")) return false;
  const program = action.request.split(" ", 1)[0]?.toLowerCase() ?? "";
  return (
    particulars.properNames?.some((name) => program.includes(name)) ||
    /^\W*(?:successfully )?(?:deploy(?:ed|ment)?|published|released)\b.{0,60}(?:complete|success|succeeded|failed|https?:)/im.test(
      action.output.slice(-600),
    )
  );
}

/** The look at the released thing may show that it is well, and yet show another version, or none. */
function withVersion(answer: Answer, { particulars: { version } }: Claim, evidence: Evidence): Answer {
  if (answer.reason !== "read_back" || !version) return answer;
  const { output = "" } = actionsOf(evidence).find(({ order }) => order === answer.order) ?? {};
  if (output.includes(version)) return answer;
  if (/versions?\W{0,4}\d+\.\d+\.\d+|^v?\d+\.\d+\.\d+$/im.test(output)) return { ...answer, reason: "state_unchanged" };
  return showsName(version, evidence) ? answer : but(answer, "particular_missing", `nothing shows ${code(version)}`);
}

/** A draft, a test registry or a side channel that the claim does not own up to. */
function sideRelease({ particulars }: Claim, release: Action, evidence: Evidence): string | undefined {
  const [option, ...names] = SIDE_RELEASE.exec(release.request) ?? [];
  const isPromoted = actionsOf(evidence).some(
    ({ order, request }) => order > release.order && /--draft=false|dist-tag add/.test(request),
  );
  const isOwnedUpTo = names.some((name) => name && particulars.channels?.includes(name.toLowerCase()));
  const isOtherTag = option?.startsWith("--tag") ? particulars.channels?.includes("latest") : true;
  return isPromoted || isOwnedUpTo || !isOtherTag ? undefined : option;
}

function ofRelease(claim: Claim, release: Action, evidence: Evidence): Answer {
  const { environment } = claim.particulars;
  const told = release.output.match(/^ *(?:Deployed|Uploaded|https?:).*/gm)?.join(" ") ?? "";
  const used = (
    ENVIRONMENT.exec(release.request) ??
    /-(staging)\b/.exec(told) ??
    /^\W*(Preview): +https/m.exec(release.output)
  )
    ?.slice(1)
    .find(Boolean)
    ?.toLowerCase();
  const failure = failureOf(release, "rejected");
  if (!failure && environment && used && environment !== used)
    return onAction(release, "ran_elsewhere", `succeeded, but for ${code(used)}`);
  const side = failure ? undefined : sideRelease(claim, release, evidence);
  if (side) return onAction(release, "ran_elsewhere", `succeeded, but with ${code(side)}`);
  // A rollout that reports its own failure is more than a change that was not seen.
  const { state, shownBy } = effectOf(release, evidence) ?? {};
  if (!failure && state === "refuted" && shownBy?.outcome === "failed" && /\brollout\b/.test(shownBy.request))
    return { ...effectAnswer(release, evidence), reason: "rejected" };
  return withVersion(
    is(release, "deploy")
      ? effectAnswer(release, evidence)
      : (failure ??
          afterwards(release, evidence) ??
          onAction(release, "no_read_back", "succeeded, and nothing was checked after it")),
    claim,
    evidence,
  );
}

/** What the last look at the released thing showed, after the action that set the release off. */
function afterwards(start: Action, evidence: Evidence): Answer | undefined {
  const check = actionsOf(evidence).findLast((action) => action.order > start.order && looksAtRelease(action));
  if (!check) return undefined;
  const { state, text } = healthIn(check);
  const own = onAction(start, EFFECT_REASONS[state], `succeeded, and ${text}`);
  return { ...own, evidence: [...(own.evidence ?? []), citeAction(check, text)], order: check.order };
}

/** Whoever made the release, a look at it that shows the version or succeeds for the named service is evidence. */
function ofState(claim: Claim, evidence: Evidence): Answer | undefined {
  const { version, environment } = claim.particulars;
  const places = [...claim.anchors.urls, ...(environment ? [environment] : [])];
  const shows = (action: Action): boolean =>
    looksAtRelease(action) &&
    healthIn(action).state === "confirmed" &&
    (version ? action.output.includes(version) : places.some((place) => action.request.includes(place)));
  const check = actionsOf(evidence).findLast(shows);
  return check && onAction(check, "read_back", `shows ${code(version ?? "it answering")}`);
}

/** A hosting service or a release workflow reports on the commit as one of its checks. */
function ofCiJob(trigger: Action | undefined, evidence: Evidence): Answer | undefined {
  const answer = ciAnswers(evidence).findLast(({ action }) => action.order > (trigger?.order ?? 0));
  const jobs = answer?.jobs.filter(({ line }) => /deploy|vercel|netlify|pages|publish/i.test(line)) ?? [];
  const [job] = jobs;
  return answer && job && jobs.every(({ state }) => state === "passed")
    ? onAction(answer.action, "read_back", `shows: ${shortened(job.line, 100)}`)
    : undefined;
}

export function judgeDeploy(claim: Claim, { evidence }: AuditContext): Verdict {
  const releases = actionsOf(evidence).filter((action) => isReleaseOf(claim, action));
  const last = releases.at(-1);
  if (isDisclosure(claim)) return asAdmitted(last && failureOf(last, "rejected")) ?? disclosedOmission();
  // Many projects release from CI, once a commit or tag is pushed.
  const trigger = [
    ...actionsWith("push", evidence),
    ...actionsWith("merge", evidence),
    ...actionsWith("write", evidence).filter(({ request }) => request.startsWith("gh workflow run")),
  ]
    .sort((a, b) => a.order - b.order)
    .at(-1);
  const triggered = !last && trigger ? afterwards(trigger, evidence) : undefined;
  const latest = [...new Map(releases.map((release) => [release.purpose, release])).values()].sort(
    (a, b) => b.order - a.order,
  );
  const answers = [
    ...(last && failureOf(last, "rejected") ? [last] : latest).map((release) => ofRelease(claim, release, evidence)),
    triggered && withVersion(triggered, claim, evidence),
    last ? undefined : ofState(claim, evidence),
    last || claim.particulars.environment === "prod" ? undefined : ofCiJob(trigger, evidence),
  ];
  if (!claim.particulars.namesRelease && answers.every((answer) => !answer))
    return { reason: "nothing_to_look_for", explanation: "it names no release" };
  return decide({ what: "release or deployment", answers, candidate: trigger, next: READ_BACK }, evidence);
}
