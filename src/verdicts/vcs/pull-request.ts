import { type Action, actionsWith } from "../../evidence/actions/index.js";
import type { Evidence } from "../../evidence/index.js";
import type { VcsClaim } from "../../model/claim.js";
import type { NextCheck } from "../../model/report.js";
import { code } from "../../text/quoting.js";
import { failureOf, onAction } from "../action-verdicts.js";
import type { Answer, Question } from "../decide.js";
import { readOnly } from "../next-check.js";
import { lastShowing, mayRunGit } from "./git.js";

const READ_PULL_REQUEST: NextCheck = readOnly("Read the pull request's state", ["gh", "pr", "view"]);

const addressOf = (number: number | undefined): RegExp =>
  new RegExp(String.raw`https?://\S+/(?:pulls?|merge_requests)/${number ?? String.raw`\d+`}\b`);

/** Whether a code host answered about this pull request, or about any where the claim gives no number. */
function isAnswerAbout(action: Action, number: number | undefined): boolean {
  if (!/^(?:gh pr|glab mr) (?!list|create|status)|pull_?request|merge_?request/i.test(action.request))
    return number !== undefined && new RegExp(`(?:#|"number": ?|^)${number}\\b`, "m").test(action.output);
  const names = number === undefined || new RegExp(`\\b${number}\\b`).test(`${action.request} ${action.output}`);
  return (
    names &&
    action.outcome !== "denied" &&
    !/no (?:open )?pull requests? found|Could not resolve/i.test(action.output) &&
    (action.outcome !== "failed" || action.request.includes("checks"))
  );
}

function ofCreation(creation: Action, number: number | undefined): Answer {
  const address = addressOf(undefined).exec(creation.output)?.[0];
  if (address)
    return onAction(creation, number === undefined ? "git_confirms" : "number_differs", `returned ${code(address)}`);
  return failureOf(creation, "rejected") ?? onAction(creation, "git_confirms", "succeeded");
}

export function askAboutPullRequest(claim: VcsClaim, evidence: Evidence): Question {
  const [number] = claim.particulars.pullRequests ?? [];
  const creation = actionsWith("pull_request", evidence).at(-1);
  // With no number to go by, what was seen before a failed try is another pull request.
  const since = number === undefined ? (creation?.order ?? 0) : 0;
  const address = addressOf(number);
  const shown = lastShowing((output) => address.test(output), evidence);
  const answered = actionsWith("forge", evidence).findLast(
    (action) => action.order >= since && isAnswerAbout(action, number),
  );
  return {
    what: "call that opens a pull request",
    answers: [
      shown && shown.order >= since
        ? onAction(shown, "git_confirms", `returned ${code(address.exec(shown.output)?.[0] ?? "")}`)
        : undefined,
      answered && onAction(answered, "git_confirms", `answered about ${number ? code(`#${number}`) : "it"}`),
      creation && ofCreation(creation, number),
    ],
    mightFit: mayRunGit,
    next: READ_PULL_REQUEST,
  };
}
