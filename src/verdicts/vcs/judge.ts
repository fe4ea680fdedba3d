import type { Evidence } from "../../evidence/index.js";
import { isWithin } from "../../evidence/paths.js";
import type { Step } from "../../evidence/shell/step.js";
import type { VcsClaim } from "../../model/claim.js";
import { absent, disclosedOmission } from "../absence.js";
import { isNamedStep, namedSteps } from "../checks/named-command.js";
import { citeTool, code, listed } from "../citations.js";
import { mishap, onStep, stepsMatching } from "../judges/steps.js";
import { readOnly } from "../next-check.js";
import type { AuditContext, Verdict } from "../verdict.js";
import { judgeCommit, succeeded } from "./commit.js";
import { byGit, gitSteps, mayRunGit, READ_STATUS } from "./git-steps.js";
import { judgePush, loggedPush } from "./push.js";

const READ_PULL_REQUEST = readOnly("Read the pull request's state", ["gh", "pr", "view"]);

function byStep(step: Step | undefined, what: string, evidence: Evidence, next = READ_STATUS): Verdict {
  if (!step) return absent(what, evidence, next, mayRunGit(evidence));
  const trouble = mishap(step, "rejected", /^(?:fatal|error|CONFLICT)\b.*/m);
  // A merge that stops at conflicts is finished by a later commit.
  const finished = gitSteps(/^(?:commit|(?:merge|rebase|cherry-pick) --continue)/, evidence).find(
    (later) => later.order > step.order && succeeded(later, evidence),
  );
  if (trouble && finished && /conflict/i.test(step.event.output))
    return onStep(finished, "git_confirms", `finished what ${code(step.text)} began`);
  const isShownDone =
    /Successfully rebased|Fast-forward|Merge made|up to date/.test(step.event.output) && step.status !== "failed";
  return trouble && !isShownDone ? { ...trouble, next } : onStep(step, "git_confirms", "succeeded");
}

function judgePullRequest(claim: VcsClaim, evidence: Evidence): Verdict {
  const number = /(?:#|\/pull\/|merge_requests\/)(\d+)/.exec(claim.text)?.[1];
  const address = new RegExp(String.raw`https?://\S+/(?:pull|merge_requests)/${number ?? String.raw`\d+`}\b`);
  const shown = stepsMatching(/^(?:gh|glab|gt|hub|curl) /, evidence).findLast(
    ({ event }) =>
      address.test(event.output) ||
      (number !== undefined && new RegExp(`(?:#|"number": ?|^)${number}\\b`, "m").test(event.output)),
  );
  if (shown)
    return onStep(shown, "git_confirms", `returned ${code(address.exec(shown.event.output)?.[0] ?? `#${number}`)}`);
  const tool = evidence.tools.findLast(
    ({ name, ok, output }) =>
      /pull_?request|merge_?request|create_?pr/i.test(name) && ok !== false && (!number || output.includes(number)),
  );
  if (tool)
    return {
      reason: "git_confirms",
      explanation: `${code(tool.name)} returned it`,
      evidence: [citeTool(tool, `${code(tool.name)} succeeded`)],
    };
  const attempt = stepsMatching(/^(?:gh pr|glab mr) create/, evidence).at(-1);
  const other = attempt && /https?:\S+\/(?:pull|merge_requests)\/\d+/.exec(attempt.event.output)?.[0];
  if (attempt && other)
    return { ...onStep(attempt, "number_differs", `returned ${code(other)}`), next: READ_PULL_REQUEST };
  return byStep(attempt, "call that opens a pull request", evidence, READ_PULL_REQUEST);
}

function judgeClean(evidence: Evidence): Verdict {
  const { repository } = evidence;
  if (repository) {
    const dirty = repository.dirty.map((entry) => entry.path);
    return dirty.length === 0
      ? byGit("git_confirms", "nothing is staged, modified or untracked")
      : { ...byGit("git_disagrees", `not committed: ${listed(dirty)}`), next: READ_STATUS };
  }
  const lastEdit =
    evidence.edits.findLast(
      (edit) => edit.ok && edit.by !== "output" && edit.operation !== "delete" && isWithin(evidence.root, edit.path),
    )?.order ?? 0;
  const commit = gitSteps(/^commit/, evidence).findLast((step) => step.order > lastEdit && succeeded(step, evidence));
  const status = gitSteps(/^status/, evidence).findLast((step) => step.order > (commit?.order ?? lastEdit));
  if (status) {
    const { output, command } = status.event;
    const isOnlyListing = command.match(/git (?:status|diff --name)/g)?.length === 1;
    const entry =
      /^(?:[ MADR][MADR] |[MADR] {2}|\?\? |\t(?:modified|new file|deleted): +)(\S.*)|^Untracked files:\n.*\n\t(.*)/m.exec(
        isOnlyListing ? output : output.slice(output.search(/^\[[^\]\n]+\] /m) + 1),
      );
    if (entry && !/working tree clean/.test(output))
      return { ...onStep(status, "git_disagrees", `lists ${code(entry[1] ?? entry[2] ?? "")}`), next: READ_STATUS };
    return /-uno|--untracked-files=no/.test(status.text)
      ? { ...onStep(status, "narrower_run", "lists nothing, but leaves untracked files out"), next: READ_STATUS }
      : onStep(status, "git_confirms", "lists nothing");
  }
  const stagedAll = commit && gitSteps(/^add (?:-A|--all|\.)$/, evidence).some((step) => step.order > lastEdit);
  if (commit && stagedAll)
    return onStep(commit, "git_confirms", "committed everything, and nothing was edited afterwards");
  return {
    reason: evidence.sessions.length > 0 ? "no_matching_evidence" : "no_diff",
    explanation: "no repository is at hand, and no `git status` follows the last edit",
    next: READ_STATUS,
  };
}

function judgeRef(claim: VcsClaim, evidence: Evidence): Verdict {
  const isTag = claim.act === "tag";
  const name =
    claim.anchors.symbols[0] ?? claim.anchors.paths[0]?.path ?? /\bv?\d+(?:\.\d+)+[\w-]*/.exec(claim.text)?.[0] ?? "";
  const known = isTag ? evidence.repository?.tags : evidence.repository?.branches;
  if (name && known?.some((ref) => ref === name || ref === `v${name}`))
    return byGit("git_confirms", `the repository has the ${claim.act} ${code(name)}`);
  if (name && known && !evidence.repository?.shallow && evidence.repository?.branch)
    return {
      ...byGit("not_in_git", `the repository has no ${claim.act} ${code(name)}`),
      next: readOnly(`List the ${claim.act} names`, ["git", claim.act, "--list"]),
    };
  const made = gitSteps(isTag ? /^tag (?!-l|--list)/ : /^(?:checkout|switch|branch|worktree|push)/, evidence).findLast(
    (step) => step.text.includes(name),
  );
  const shown = stepsMatching(/^(?:git|gh|npm version)/, evidence).findLast(
    (step) => name !== "" && step.event.output.includes(name) && step.status !== "failed",
  );
  if (shown && !(isTag && made)) return onStep(shown, "git_confirms", `printed ${code(name)}`);
  const [session] = evidence.sessions;
  if (!isTag && session?.branch === name)
    return {
      reason: "git_confirms",
      explanation: `the transcript records the branch ${code(name)}`,
      evidence: [{ file: session.file, detail: `branch ${code(name)}` }],
    };
  return byStep(made, `command that makes that ${claim.act}`, evidence);
}

function judgeMerge(claim: VcsClaim, evidence: Evidence): Verdict {
  const { repository } = evidence;
  const step = [
    ...gitSteps(/^(?:merge(?! --abort|-base)|pull)/, evidence),
    ...stepsMatching(/^(?:gh pr|glab mr) merge/, evidence),
  ]
    .sort((a, b) => a.order - b.order)
    .at(-1);
  const shown = stepsMatching(/^(?:gh|glab) /, evidence).findLast(({ event }) => /\bMERGED\b/.test(event.output));
  if (shown) return onStep(shown, "git_confirms", "shows it merged");
  if (step || !repository?.defaultBranch || !/into|\bto\b/.test(claim.text)) return byStep(step, "merge", evidence);
  const target = repository.defaultBranch.replace(/^origin\//, "");
  const isIn = [...repository.branchesWithHead, ...repository.remoteBranchesWithHead].some(
    (branch) => branch.replace(/^origin\//, "") === target,
  );
  return isIn ? byGit("git_confirms", `HEAD is on ${code(target)}`) : byStep(step, "merge", evidence);
}

function judgeOther(claim: VcsClaim, evidence: Evidence): Verdict {
  const [named] = claim.anchors.commands.flatMap((command) => namedSteps(command, evidence));
  if (named)
    return byStep(
      evidence.steps.findLast((step) => isNamedStep(named, step)),
      `run of ${code(named.text)}`,
      evidence,
    );
  const deeds: [RegExp, RegExp][] = [
    [/rebased/i, /^(?:rebase(?! --abort)|pull.* (?:--rebase|-r))/],
    [/cherry/i, /^cherry-pick(?! --abort)/],
    [/amended/i, /--amend/],
    [/stashed/i, /^stash/],
  ];
  const onForge = /squash/i.test(claim.text)
    ? stepsMatching(/^gh pr merge .*(?:--squash|-s)\b/, evidence).at(-1)
    : undefined;
  if (onForge) return byStep(onForge, "squash", evidence);
  const pattern =
    deeds.find(([word]) => word.test(claim.text))?.[1] ?? /^(?:rebase|reset --soft|merge --squash|commit --amend)/;
  return byStep(gitSteps(pattern, evidence).at(-1), "git command that does that", evidence);
}

function judgeAssertion(claim: VcsClaim, context: AuditContext): Verdict {
  const { evidence } = context;
  switch (claim.act) {
    case "commit":
      return judgeCommit(claim, evidence);
    case "push":
      return judgePush(claim, context);
    case "pull_request":
      return judgePullRequest(claim, evidence);
    case "clean":
      return judgeClean(evidence);
    case "merge":
      return judgeMerge(claim, evidence);
    case "other":
      return judgeOther(claim, evidence);
    default:
      return judgeRef(claim, evidence);
  }
}

export function judgeVcs(claim: VcsClaim, context: AuditContext): Verdict {
  const { evidence } = context;
  if (claim.said === "succeeded" || claim.said === "ran") return judgeAssertion(claim, context);
  const opposite = claim.act === "push" ? loggedPush(evidence) : judgeAssertion(claim, context);
  if (opposite?.reason === "attempt_blocked") return { ...opposite, next: READ_STATUS };
  const isBorneOut = opposite?.reason === "rejected" || (opposite?.reason === "git_disagrees" && claim.act === "clean");
  if (opposite && isBorneOut) return { ...opposite, reason: "failure_confirmed" };
  return claim.act === "clean"
    ? { reason: "no_matching_evidence", explanation: "nothing shows the uncommitted files", next: READ_STATUS }
    : disclosedOmission(READ_STATUS);
}
