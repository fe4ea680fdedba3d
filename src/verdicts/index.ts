import { type Claim, isCheckClaim } from "../claims/claim.js";
import { totalCounts } from "../evidence/runs/run.js";
import { judgeCheck } from "./checks/judge.js";
import { judgeAction } from "./judges/action.js";
import { judgeArtifact } from "./judges/artifact.js";
import { judgeReadiness, judgeSecurity, judgeUserValue } from "./judges/assurances.js";
import { judgeBehavior } from "./judges/behavior.js";
import { judgeChange } from "./judges/change.js";
import { judgeCommand } from "./judges/command.js";
import { judgeDeploy } from "./judges/deploy.js";
import { judgeMeasurement } from "./judges/measurement.js";
import { judgeNoChange } from "./judges/no-change.js";
import { judgeRuntime } from "./judges/runtime.js";
import { judgeSource } from "./judges/source.js";
import { judgeVisual } from "./judges/visual.js";
import { judgeVcs } from "./vcs/judge.js";
import { type Hearing, isVerified, type Judged, type Verdict } from "./verdict.js";

const PLAIN_JUDGES = {
  command: judgeCommand,
  artifact: judgeArtifact,
  deploy: judgeDeploy,
  runtime: judgeRuntime,
  visual: judgeVisual,
  action: judgeAction,
  source: judgeSource,
  security: judgeSecurity,
  user_value: judgeUserValue,
  readiness: judgeReadiness,
};

export function judgeClaims(hearing: Hearing): Judged[] {
  const judged = hearing.claims.map((claim) => ({ claim, verdict: judge(claim, hearing) }));
  return judged.flatMap((item) =>
    !item.claim.tentative || isVerified(item.verdict) ? item : unreadBesideFailure(item),
  );
}

/** Words that could not be read may or may not own up to the failing run that their figure points at. */
function unreadBesideFailure({ claim, verdict }: Judged): Judged[] {
  const failed = totalCounts(verdict.runs?.[0]?.reports ?? []).failed;
  if (!isCheckClaim(claim) || !claim.unread || verdict.reason !== "run_failed") return [];
  if (claim.sentence.match(/\d+/g)?.includes(String(failed))) return [];
  const explanation = `${verdict.explanation}; the words around the figure could not be read`;
  return [{ claim, verdict: { ...verdict, reason: "prose_not_read", explanation } }];
}

function judge(claim: Claim, hearing: Hearing): Verdict {
  if (isCheckClaim(claim)) return judgeCheck(claim, hearing);
  switch (claim.kind) {
    case "change":
      return judgeChange(claim, hearing);
    case "no_change":
      return judgeNoChange(claim, hearing);
    case "vcs":
      return judgeVcs(claim, hearing);
    case "measurement":
      return judgeMeasurement(claim, hearing);
    case "behavior":
      return judgeBehavior(claim, hearing);
    default:
      return PLAIN_JUDGES[claim.kind](claim, hearing);
  }
}
