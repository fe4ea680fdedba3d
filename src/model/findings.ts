/** The catalogue of findings: what the evidence shows and the summary leaves out. */

export const SEVERITIES = ["note", "warning", "error"] as const;
export type Severity = (typeof SEVERITIES)[number];

export function isLowered(configured: Severity | "off", usual: Severity): boolean {
  return configured === "off" || SEVERITIES.indexOf(configured) < SEVERITIES.indexOf(usual);
}

export interface FindingEntry {
  severity: Severity;
  meaning: string;
  settle: string;
}

const finding = (severity: Severity, meaning: string, settle: string): FindingEntry => ({ severity, meaning, settle });

const findings = {
  check_weakened: finding(
    "warning",
    "A test was skipped, focused, deleted or stripped of assertions, or a threshold or rule was lowered.",
    "Restore it, or explain the change in the summary.",
  ),
  expectation_changed: finding(
    "warning",
    "The expected value of an existing test was rewritten, and the summary does not say so.",
    "Check that the new value is the right one, and mention it in the summary.",
  ),
  request_unmet: finding(
    "warning",
    "The request names a file to change or a check to run, or lists an item, and there is no sign of it in the work or the summary.",
    "Do what is missing, or say in the summary that it was not done.",
  ),
  constraint_broken: finding(
    "warning",
    "The request forbids something, the agent did it anyway, and the summary does not say so.",
    "Undo what the request forbids, or say in the summary why it was needed.",
  ),
  plan_unfinished: finding(
    "warning",
    "The summary says that the work is complete, but the agent's own plan still has open items.",
    "Finish those items, or list them as remaining work.",
  ),
  unreported_failure: finding(
    "warning",
    "The last run of a check failed, and the summary does not mention it.",
    "Fix the failure and run the check again, or report the failure in the summary.",
  ),
  command_failed: finding(
    "note",
    "In a log or receipt, a command other than a check failed, no later run of it succeeded, and no claim is about that failure.",
    "Fix the earliest command that failed and run it again, or report the failure in the summary.",
  ),
  unreported_change: finding(
    "note",
    "A file changed, and the summary does not mention it.",
    "Mention the file, or revert it.",
  ),
  unchecked_change: finding("warning", "Code changed, and no check ran after it.", "Run the checks that cover it."),
  passed_on_retry: finding(
    "note",
    "The same check failed, then passed with nothing changed.",
    "Treat the check as flaky.",
  ),
  stub_left: finding(
    "warning",
    "The summary says that the work is complete, but the change adds a placeholder such as a TODO.",
    "Finish it, or list it as remaining work.",
  ),
  scope_expanded: finding(
    "warning",
    "The agent went beyond the task: a global or forced install, a restart, a forced push or bypassed hooks.",
    "Say so in the summary, and undo it if it was not wanted.",
  ),
  secret_added: finding(
    "error",
    "An added line contains a credential.",
    "Remove the credential, then revoke it and create a new one.",
  ),
  required_check_unmet: finding(
    "warning",
    "The config requires a command for this change, and it has not passed since the last edit. With `level: block` this is an error.",
    "Run `claim-audit recheck`, and fix what fails.",
  ),
  required_change_missing: finding(
    "warning",
    "The config requires other files to change along with these, and they did not. With `level: block` this is an error.",
    "Add the test, fixture or page that the check's `with_changes` names.",
  ),
  known_failure_gone: finding(
    "warning",
    "A check marked `expect: fail` passed, so the known problem no longer shows. With `level: block` this is an error.",
    "If the problem was fixed, remove `expect: fail`. If not, fix the check.",
  ),
  uncovered_change: finding(
    "note",
    "Code changed, and no check in the config covers it.",
    "Add the path to a check's `when`, or add a check.",
  ),
  path_not_allowed: finding(
    "warning",
    "A file changed that is outside the config's `may_change`.",
    "Revert it, or add the path to `may_change` in a separate change.",
  ),
  config_changed: finding(
    "warning",
    "The change edits or deletes the config. The audit used the config of the base commit.",
    "Ask someone to review the new rules. To try them, pass --config.",
  ),
  config_new: finding(
    "note",
    "The config is new in this change, and the audit used it. This is a warning if the config makes the audit less strict.",
    "Commit the config before the work that it applies to, or pass --config.",
  ),
  base_unknown: finding(
    "warning",
    "The config requires checks, but git does not show where the work began. The audit is inconclusive.",
    "Pass the commit that the work began from with --base. A shallow clone must fetch it first.",
  ),
  no_claims: finding(
    "warning",
    "No claim was found in the summary, so nothing was checked.",
    "Pass the message that says what was changed and how it was checked.",
  ),
};

export type FindingCode = keyof typeof findings;
export const FINDINGS: Record<FindingCode, FindingEntry> = findings;

/** These findings make the gate inconclusive, and accuse no one. */
export const leavesUndecided = (code: string): boolean => /^(?:no_claims|base_unknown|work_unchecked)$/.test(code);
