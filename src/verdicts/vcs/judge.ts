import { isDisclosure, type VcsClaim } from "../../model/claim.js";
import { asAdmitted } from "../action-verdicts.js";
import { decide, disclosedOmission, type Question } from "../decide.js";
import { type AuditContext, type Verdict, weakest } from "../verdict.js";
import { askAboutCleanTree } from "./clean.js";
import { askAboutCommit, askAboutHash } from "./commit.js";
import { READ_STATUS } from "./git.js";
import { askAboutDeed, askAboutMerge, askAboutRef } from "./history.js";
import { askAboutPullRequest } from "./pull-request.js";
import { askAboutPush, deniedPush, loggedPushes, nextForPush } from "./push.js";

function questionOf(claim: VcsClaim, context: AuditContext): Question {
  const { evidence } = context;
  switch (claim.act) {
    case "commit":
      return askAboutCommit(claim, context);
    case "push":
      return askAboutPush(claim, context);
    case "pull_request":
      return askAboutPullRequest(claim, evidence);
    case "clean":
      return askAboutCleanTree(claim, context);
    case "merge":
      return askAboutMerge(claim, evidence);
    case "other":
      return askAboutDeed(claim, evidence);
    default:
      return askAboutRef(claim, evidence);
  }
}

function judgeAdmission(claim: VcsClaim, context: AuditContext): Verdict {
  const denied = claim.act === "push" && claim.said === "omitted" ? deniedPush(claim, context) : undefined;
  if (denied) return denied;
  const [answer] =
    claim.act === "push" ? loggedPushes(context) : (questionOf(claim, context).answers ?? []).filter(Boolean);
  // Work that was left undone is not a failure, though git shows it just the same.
  const admitted = answer?.reason === "git_disagrees" && claim.act !== "clean" ? undefined : asAdmitted(answer);
  if (admitted) return { ...admitted, next: claim.act === "push" ? nextForPush(context.evidence) : READ_STATUS };
  return claim.act === "clean"
    ? { reason: "no_matching_evidence", explanation: "nothing shows the uncommitted files", next: READ_STATUS }
    : disclosedOmission();
}

export function judgeVcs(claim: VcsClaim, context: AuditContext): Verdict {
  if (isDisclosure(claim)) return judgeAdmission(claim, context);
  const { evidence } = context;
  const hashes = claim.act === "commit" ? claim.anchors.hashes : [];
  const [first, ...rest] = hashes.map((hash) => decide(askAboutHash(hash, evidence), evidence));
  return first ? weakest([first, ...rest]) : decide(questionOf(claim, context), evidence);
}
