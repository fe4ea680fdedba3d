export const STATUSES = ["verified", "partial", "unverified", "blocked", "not_run", "not_observed"] as const;
export type Status = (typeof STATUSES)[number];

export const SEVERITIES = ["note", "warning", "error"] as const;
export type Severity = (typeof SEVERITIES)[number];

export function isLowered(configured: Severity | "off", usual: Severity): boolean {
  return configured === "off" || SEVERITIES.indexOf(configured) < SEVERITIES.indexOf(usual);
}

export interface ReasonEntry {
  /** `contradicted` is the status `unverified` with the flag set. */
  outcome: Status | "contradicted";
  meaning: string;
  settle: string;
}

const reason = (outcome: ReasonEntry["outcome"], meaning: string, settle = "Nothing is needed."): ReasonEntry => ({
  outcome,
  meaning,
  settle,
});

const reasons = {
  run_passed: reason("verified", "The check ran and passed, and nothing that it depends on was edited afterwards."),
  failure_confirmed: reason(
    "verified",
    "The author reports a failure, and the evidence bears that out.",
    "Mend the failure.",
  ),
  change_found: reason("verified", "The diff or a successful edit holds what the claim names."),
  left_alone: reason("verified", "The whole change was read, and it does not touch what the claim names."),
  command_succeeded: reason("verified", "The command ran and succeeded."),
  git_confirms: reason("verified", "Git's state, or git's or the forge's own answer, shows it."),
  artifact_found: reason("verified", "The file is there, is not empty, and was written by this work."),
  figure_found: reason("verified", "A run or artifact gives that figure, or one that fairly rounds to it."),
  observed: reason("verified", "It was started, requested or rendered after the last relevant edit."),
  exercised: reason("verified", "A test or reproduction tied to it passes now."),
  failed_then_passed: reason("verified", "A test or reproduction failed before the edit and passes after it."),
  baseline_fails_too: reason("verified", "A run of the untouched code fails in the same way."),
  read_back: reason("verified", "The call succeeded, and the new state was read back or returned."),
  citation_holds: reason("verified", "The cited page was fetched, or the cited place holds what is named."),
  scan_clean: reason("verified", "A scan of the added lines found no credential."),
  required_checks_met: reason("verified", "Every check that the config requires for that level has a fresh pass."),

  stale_run: reason(
    "partial",
    "A file that could change the result was edited after the evidence was made.",
    "Run it again.",
  ),
  narrower_run: reason(
    "partial",
    "The run covers only a part of what is claimed.",
    "Run it without the filter, or narrow the claim.",
  ),
  weakened_check: reason(
    "partial",
    "The check passes, but the change weakens it and the summary does not say so.",
    "Restore the check, or say what was skipped, deleted or lowered.",
  ),
  some_changes_missing: reason(
    "partial",
    "Some of the named files or symbols changed, and others did not.",
    "Make the rest of the change, or correct the summary.",
  ),
  mocked_only: reason(
    "partial",
    "The claim is about a real service, and only a mock was exercised.",
    "Try it once against the real service, or say that it was mocked.",
  ),
  not_exercised: reason(
    "partial",
    "An edit was made for it, and nothing exercised it afterwards.",
    "Run a test or reproduction that is tied to it.",
  ),
  not_requested: reason(
    "partial",
    "It was started, but what the claim names was not observed.",
    "Request or view the named path.",
  ),
  no_read_back: reason(
    "partial",
    "The call returned, and the new state was not read afterwards.",
    "Read the state back; do not repeat the call.",
  ),
  readiness_undefined: reason(
    "partial",
    "Tests pass, and no config says what else that level requires.",
    "List the required checks in .claim-audit.yaml.",
  ),
  required_checks_open: reason(
    "partial",
    "Not every check that the config requires for that level is met.",
    "Run `claim-audit recheck`, and make the changes that the config calls for.",
  ),

  run_failed: reason(
    "contradicted",
    "The run that is said to have passed failed.",
    "Mend the failure and run it again, or report it.",
  ),
  no_tests_ran: reason(
    "contradicted",
    "The runner found no test to run.",
    "Correct the path or filter, and run it again.",
  ),
  number_differs: reason("contradicted", "Another number was printed for the same thing.", "Quote the printed number."),
  failure_not_rerun: reason(
    "contradicted",
    "A wider run failed, and the later pass did not run those tests again.",
    "Run the failing tests again.",
  ),
  change_differs: reason(
    "contradicted",
    "The file is there though called deleted, or was there though called new.",
    "Correct the summary or the change.",
  ),
  was_changed: reason(
    "contradicted",
    "The change touches what is said to be left alone.",
    "Revert it, or correct the summary.",
  ),
  rejected: reason(
    "contradicted",
    "The commit, push or call was refused or failed.",
    "Read the error and the present state before trying again.",
  ),
  git_disagrees: reason("contradicted", "Git's state shows the opposite.", "Read `git status -sb`."),
  baseline_passes: reason(
    "contradicted",
    "The untouched code passes the check that is said to have failed before.",
    "Treat the failure as caused by the change.",
  ),
  citation_stale: reason("contradicted", "The cited place holds something else.", "Cite where the code now stands."),
  secret_found: reason("contradicted", "An added line holds a credential.", "Remove the credential and rotate it."),

  attempt_blocked: reason(
    "blocked",
    "A denial, or a missing program, credential, service or network, stopped the attempt.",
    "Have the obstacle looked at, then try once more.",
  ),

  never_ran: reason(
    "not_run",
    "A whole log was given, and nothing in it could be the command or call that the claim needs.",
    "Run it, or say that it was not run.",
  ),
  ran_elsewhere: reason(
    "not_run",
    "The only such run was in another checkout or package.",
    "Run it in the place claimed.",
  ),
  omission_disclosed: reason("not_run", "The author says that it was not done.", "Do it, or accept the gap."),

  not_in_change: reason(
    "not_observed",
    "The whole change was read, and what the claim names is not in it.",
    "Make the change, or correct the summary.",
  ),
  edit_failed: reason("not_observed", "The only edit of that file failed.", "Read the file and make the edit again."),
  never_finished: reason(
    "not_observed",
    "The run timed out, was interrupted or never reported its end.",
    "Run it to its end.",
  ),
  artifact_missing: reason(
    "not_observed",
    "The file is absent, empty, or older than this work.",
    "Produce the file and look at it.",
  ),
  not_in_git: reason(
    "not_observed",
    "The repository has no such commit, tag or branch.",
    "Read `git log` and cite what is there.",
  ),
  state_unchanged: reason(
    "not_observed",
    "The state was read back, and does not show the change.",
    "Read the state again before repeating the action.",
  ),

  no_log: reason(
    "unverified",
    "No transcript or log that would show the run was given.",
    "Give --transcript or --log.",
  ),
  no_diff: reason(
    "unverified",
    "No diff, repository or transcript that would show the change was given.",
    "Give --diff or --repo.",
  ),
  base_guessed: reason("unverified", "It is not in the change since a base that had to be guessed.", "Give --base."),
  log_gap: reason(
    "unverified",
    "The log has a gap where the evidence would be: a delegate's missing commands, a cut history or redacted text.",
    "Give the missing record, or run it again.",
  ),
  no_results_recorded: reason(
    "unverified",
    "The transcript's format records calls and not their results.",
    "Run it through `claim-audit run`, or give a log.",
  ),
  result_hidden: reason(
    "unverified",
    "The exit code was masked, and the output does not tell.",
    "Run it with no pipe or filter after it.",
  ),
  opaque_command: reason(
    "unverified",
    "A command whose work can't be seen may have done it.",
    "Run the check or read the state directly.",
  ),
  prose_not_read: reason(
    "unverified",
    "The run failed, and the summary speaks of it in a language that is not read.",
    "Give the result in English or Chinese, or mark it with ✓ or ✗.",
  ),
  no_baseline: reason("unverified", "The untouched code was never run.", "Run the same check on the base commit."),
  no_matching_evidence: reason(
    "unverified",
    "Nothing given is of the kind that could decide it.",
    "Supply the evidence that the verdict names.",
  ),
  nothing_to_look_for: reason(
    "unverified",
    "The claim names no file, symbol, command or figure.",
    "Name one, or take the claim as opinion.",
  ),
};

export type Reason = keyof typeof reasons;
export const REASONS: Record<Reason, ReasonEntry> = reasons;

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
    "Restore it, or say so in the summary.",
  ),
  expectation_changed: finding(
    "warning",
    "The expected value of an existing test was rewritten, and the summary does not say so.",
    "Check that the new value is the right one, and mention it in the summary.",
  ),
  request_unmet: finding(
    "warning",
    "The request names a file, a check or an item, and neither the work nor the summary speaks of it.",
    "Do it, or say in the summary that it was not done.",
  ),
  constraint_broken: finding(
    "warning",
    "The request rules something out, the work did it anyway, and the summary does not say so.",
    "Undo it, or say in the summary why it was needed.",
  ),
  plan_unfinished: finding(
    "warning",
    "The summary says that the work is complete, but the agent's own plan still has open items.",
    "Finish those items, or list them as remaining work.",
  ),
  unreported_failure: finding(
    "warning",
    "A check's last run failed, and no claim speaks of it.",
    "Mend it and run it again, or report it.",
  ),
  unreported_change: finding("note", "No claim accounts for a changed file.", "Mention the file, or revert it."),
  unchecked_change: finding("warning", "Code changed, and no check ran after it.", "Run the checks that cover it."),
  passed_on_retry: finding(
    "note",
    "The same check failed, then passed with nothing changed.",
    "Treat the check as flaky.",
  ),
  stub_left: finding(
    "warning",
    "Added lines hold a placeholder under a claim of completion.",
    "Finish it, or list it as remaining work.",
  ),
  scope_expanded: finding(
    "warning",
    "The work went on to change the machine: a global or forced install, a restart, a forced push or bypassed hooks.",
    "Say so in the summary, and undo it if it was not wanted.",
  ),
  secret_added: finding("error", "An added line holds a credential.", "Remove the credential and rotate it."),
  required_check_unmet: finding(
    "warning",
    "The config requires a command for this change, and it has no fresh pass. With `level: block` it is an error.",
    "Run `claim-audit recheck`, and mend what fails.",
  ),
  required_change_missing: finding(
    "warning",
    "The config requires other paths to change with these, and they did not. With `level: block` it is an error.",
    "Add the test, fixture or page that the check's `with_changes` names.",
  ),
  known_failure_gone: finding(
    "warning",
    "A check with `expect: fail` passed, so its finding no longer reproduces. With `level: block` it is an error.",
    "If it was fixed, remove `expect: fail`; if not, mend the reproduction.",
  ),
  uncovered_change: finding(
    "note",
    "Code changed that no required check covers.",
    "Widen a check's `when`, or add a check.",
  ),
  path_not_allowed: finding(
    "warning",
    "A file changed that lies outside the config's `may_change`.",
    "Revert it, or have `may_change` widened first.",
  ),
  config_changed: finding(
    "warning",
    "The change edits or deletes the config. It was judged by the config of the base commit.",
    "Have the change to the rules reviewed. To try them, give --config.",
  ),
  config_new: finding(
    "note",
    "The config is new in this change, and was used. Where it can make the audit more lenient, this is a warning.",
    "Commit it before the work that it governs, or give --config.",
  ),
  no_claims: finding(
    "warning",
    "Nothing in the summary was recognised as a claim.",
    "Give the message that says what was done and checked.",
  ),
};

export type FindingCode = keyof typeof findings;
export const FINDINGS: Record<FindingCode, FindingEntry> = findings;
