import { type Action, actionsOf, is } from "../../evidence/actions/index.js";
import type { Evidence } from "../../evidence/index.js";
import { type Claim, isPlainDisclosure } from "../../model/claim.js";
import type { NextCheck } from "../../model/report.js";
import type { Answer } from "../decide.js";
import { readOnly } from "../next-check.js";
import type { Verdict } from "../verdict.js";

export const READ_STATUS: NextCheck = readOnly("Read the state of the branch and the working tree", [
  "git",
  "status",
  "-sb",
]);

/** The summary owns up to work that is not committed. */
export function admitsUncommitted(claims: Claim[]): boolean {
  return claims.some(
    (claim) => claim.kind === "vcs" && /^(?:commit|clean)$/.test(claim.act) && isPlainDisclosure(claim),
  );
}

/** An answer from the repository as it is now. */
export function byGit(reason: Verdict["reason"], explanation: string): Answer {
  return { reason, explanation, evidence: [{ file: "git", detail: explanation }] };
}

/** A script or another version-control tool that may have done git's work. */
export function mayRunGit({ request }: Action): boolean {
  return /^(?:jj|gt|hg|sl) |commit|push|merge|release|ship|publish|sync|land/.test(request.split(" ", 3).join(" "));
}

/** The latest answer that shows a text, from git, a code host or a script. A file's or delegate's words don't count. */
export function lastShowing(shows: (text: string) => boolean, evidence: Evidence): Action | undefined {
  const isAnswer = (action: Action): boolean =>
    action.request.startsWith("git ") || !is(action, "read", "edit", "delegate");
  return actionsOf(evidence).findLast((action) => shows(action.output) && isAnswer(action));
}
