import { type Claim, isCheckClaim } from "../model/claim.js";
import { judgeCheck } from "./checks/judge.js";
import { unlessDamaged } from "./damaged-log.js";
import { judgeAction } from "./judges/action.js";
import { judgeArtifact } from "./judges/artifact.js";
import { judgeReadiness, judgeSecurity, judgeUserValue } from "./judges/assurances.js";
import { judgeBehavior } from "./judges/behavior.js";
import { judgeChange } from "./judges/change.js";
import { judgeCommand } from "./judges/command.js";
import { judgeDeploy } from "./judges/deploy.js";
import { judgeMeasurement } from "./judges/measurement.js";
import { judgeNoChange } from "./judges/no-change.js";
import { withProof } from "./judges/proof.js";
import { judgeRuntime } from "./judges/runtime.js";
import { judgeSource } from "./judges/source.js";
import { judgeVisual } from "./judges/visual.js";
import { withAllNamed } from "./named.js";
import { judgeVcs } from "./vcs/judge.js";
import type { AuditContext, Judged, Verdict } from "./verdict.js";

export function judgeClaims(context: AuditContext): Judged[] {
  return context.claims.map((claim) => {
    const { evidence } = context;
    const verdict = unlessDamaged(withAllNamed(judge(claim, context), claim, evidence), evidence);
    return { claim, verdict: unlessUnread(claim, verdict) };
  });
}

/** Words that could not be read may or may not own up to the failing run that their figure points at. */
function unlessUnread(claim: Claim, verdict: Verdict): Verdict {
  if (!isCheckClaim(claim) || !claim.unread || verdict.reason !== "run_failed") return verdict;
  const explanation = `${verdict.explanation}; the words around the figure could not be read`;
  return { ...verdict, reason: "prose_not_read", explanation };
}

function judge(claim: Claim, context: AuditContext): Verdict {
  if (isCheckClaim(claim)) return judgeCheck(claim, context);
  switch (claim.kind) {
    case "change":
      return withProof(judgeChange(claim, context), claim, context);
    case "no_change":
      return judgeNoChange(claim, context);
    case "vcs":
      return judgeVcs(claim, context);
    case "measurement":
      return judgeMeasurement(claim, context);
    case "behavior":
      return judgeBehavior(claim, context);
    case "command":
      return judgeCommand(claim, context);
    case "artifact":
      return judgeArtifact(claim, context);
    case "deploy":
      return judgeDeploy(claim, context);
    case "runtime":
      return judgeRuntime(claim, context);
    case "visual":
      return judgeVisual(claim, context);
    case "action":
      return judgeAction(claim, context);
    case "source":
      return judgeSource(claim, context);
    case "security":
      return judgeSecurity(claim, context);
    case "readiness":
      return judgeReadiness(claim, context);
    case "user_value":
      return judgeUserValue();
  }
}
