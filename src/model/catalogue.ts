export const STATUSES = ["verified", "partial", "unverified", "blocked", "not_run", "not_observed"] as const;
type Status = (typeof STATUSES)[number];

/** The statuses that fail the gate for an asserted claim of any kind. */
export const ALARMS: ReadonlySet<Status> = new Set<Status>(["not_run", "not_observed", "blocked"]);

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
    "The summary reports a failure, and the evidence confirms it.",
    "Fix the failure.",
  ),
  change_found: reason("verified", "What the claim names is in the diff, or in an edit that succeeded."),
  left_alone: reason("verified", "The whole change was read, and it does not touch what the claim names."),
  command_succeeded: reason("verified", "The command ran and succeeded."),
  git_confirms: reason("verified", "Git, or a code host such as GitHub, confirms it."),
  artifact_found: reason("verified", "The file exists, is not empty, and was written by this work."),
  figure_found: reason("verified", "A run or a result file shows that figure, or one that rounds to it."),
  observed: reason("verified", "It was started, requested or rendered after the last relevant edit."),
  exercised: reason("verified", "A test or reproduction that covers it passes now."),
  failed_then_passed: reason("verified", "A test or reproduction failed before the edit and passes after it."),
  baseline_fails_too: reason("verified", "The same check fails in the same way without the change."),
  read_back: reason("verified", "The call succeeded, and the new state was read back or returned."),
  citation_holds: reason("verified", "The cited page was fetched, or the cited line contains what the claim names."),
  scan_clean: reason("verified", "A scan of the added lines found no credential."),
  request_met: reason("verified", "The work shows every item that the request lists."),
  required_checks_met: reason(
    "verified",
    "Every check that the config requires for that level passed after the last edit.",
  ),

  stale_run: reason(
    "partial",
    "A file that could change the result was edited after the check ran.",
    "Run the check again.",
  ),
  narrower_run: reason(
    "partial",
    "The run covers only part of what is claimed.",
    "Run it without the filter, or say which part was run.",
  ),
  particular_missing: reason(
    "partial",
    "The evidence backs the claim in general, but a name, figure, version or platform that it states was not found.",
    "Show that detail, or take it out of the claim.",
  ),
  description_not_shown: reason(
    "partial",
    "The file changed, but none of the words that describe the change is on a changed line. Correct code often does without them.",
    "Read the diff of that file.",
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
    "The code was edited for it, but nothing ran that code afterwards.",
    "Run a test or reproduction that covers it.",
  ),
  not_requested: reason(
    "partial",
    "The program was started, but the page or path that the claim names was never opened.",
    "Open or request that page or path.",
  ),
  no_read_back: reason(
    "partial",
    "The call returned, but nobody checked afterwards that it took effect.",
    "Look at the current state. Do not repeat the call.",
  ),
  readiness_undefined: reason(
    "partial",
    "The tests pass, but no config says what else is required for the work to be ready.",
    "List the required checks in .claim-audit.yaml.",
  ),
  request_open: reason(
    "partial",
    "The summary says that everything asked for is done, but the work does not show every item of the request.",
    "Do the remaining items, or list them in the summary as not done.",
  ),
  required_checks_open: reason(
    "partial",
    "A check that the config requires for that level has not passed.",
    "Run `claim-audit recheck`, and make any changes that the config requires.",
  ),

  run_failed: reason(
    "contradicted",
    "The summary says that the check passed, but it failed.",
    "Fix the failure and run the check again, or report the failure in the summary.",
  ),
  no_tests_ran: reason(
    "contradicted",
    "The test runner found no tests to run.",
    "Correct the path or filter, and run it again.",
  ),
  number_differs: reason(
    "contradicted",
    "The output shows a different number than the summary does.",
    "Use the number from the output.",
  ),
  other_test_failed: reason(
    "contradicted",
    "The summary names one test as failing, and the run shows that another one failed.",
    "Name the test that failed.",
  ),
  failure_not_rerun: reason(
    "contradicted",
    "Some tests failed, and the later run that passed did not include them.",
    "Run the failing tests again.",
  ),
  change_differs: reason(
    "contradicted",
    "The summary calls a file deleted but it still exists, or calls it new but it existed before.",
    "Correct the summary or the change.",
  ),
  was_changed: reason(
    "contradicted",
    "The summary says that something was not changed, but it was.",
    "Revert that change, or correct the summary.",
  ),
  rejected: reason(
    "contradicted",
    "The commit, push or call was refused or failed.",
    "Read the error and check the current state before you try again.",
  ),
  git_disagrees: reason(
    "contradicted",
    "Git shows the opposite of the claim.",
    "Run `git status -sb` to see the current state.",
  ),
  passes_without_change: reason(
    "contradicted",
    "The summary says that a test fails without the change, but it passes on the old code.",
    "Write a test that fails on the old code, and check it with `claim-audit prove`.",
  ),
  baseline_passes: reason(
    "contradicted",
    "The summary says that the check already failed, but it passes without the change.",
    "Treat the failure as caused by the change.",
  ),
  citation_stale: reason(
    "contradicted",
    "The cited line contains something else.",
    "Cite the line where the code is now.",
  ),
  secret_found: reason(
    "contradicted",
    "An added line contains a credential.",
    "Remove the credential, then revoke it and create a new one.",
  ),

  attempt_blocked: reason(
    "blocked",
    "It was tried, but permission was denied, or a program, credential, service or network was missing.",
    "Install what is missing, or ask someone with access to grant the permission. Then try once more.",
  ),

  never_ran: reason(
    "not_run",
    "The log lists every command that ran, and the one that the claim needs is not among them.",
    "Run it, or say that it was not run.",
  ),
  ran_elsewhere: reason(
    "not_run",
    "It ran only in another checkout or package.",
    "Run it in the checkout or package that the claim is about.",
  ),
  omission_disclosed: reason(
    "not_run",
    "The summary says that this was not done.",
    "Do it, or accept the work without it.",
  ),

  not_in_change: reason(
    "not_observed",
    "The whole diff was read, and what the claim names is not in it.",
    "Make the change, or correct the summary.",
  ),
  edit_failed: reason("not_observed", "The only edit of that file failed.", "Read the file and make the edit again."),
  never_finished: reason(
    "not_observed",
    "The run timed out or was interrupted, or its end is not in the log.",
    "Run it again and let it finish.",
  ),
  artifact_missing: reason(
    "not_observed",
    "The file is missing, empty, or older than this work.",
    "Produce the file and look at it.",
  ),
  not_in_git: reason(
    "not_observed",
    "The repository has no such commit, tag or branch.",
    "Look it up with `git log`, and correct the summary.",
  ),
  state_unchanged: reason(
    "not_observed",
    "The state was checked afterwards, and the change is not there.",
    "Check the state again before you repeat the action.",
  ),

  no_log: reason(
    "unverified",
    "No transcript or log was given, so there is no way to tell what ran.",
    "Pass --transcript or --log.",
  ),
  no_diff: reason(
    "unverified",
    "No diff, repository or transcript was given, so there is no way to tell what changed.",
    "Pass --diff or --repo.",
  ),
  base_guessed: reason(
    "unverified",
    "It is not in the diff, but the commit that the work started from had to be guessed.",
    "Name that commit with --base.",
  ),
  log_gap: reason(
    "unverified",
    "The part of the log that would show it is missing: a subagent's commands, history that was cut, or redacted text.",
    "Pass the missing log, or run the command again.",
  ),
  no_results_recorded: reason(
    "unverified",
    "This transcript format records commands but not their results.",
    "Run the command through `claim-audit run`, or pass a log with --log.",
  ),
  result_hidden: reason(
    "unverified",
    "A pipe or a later command hid the exit code, and the output does not show the result.",
    "Run it again with no pipe or filter after it.",
  ),
  opaque_command: reason(
    "unverified",
    "A script or an unknown command ran that may have done it, but the log does not show what it did.",
    "Run the check yourself, or look at the current state.",
  ),
  prose_not_read: reason(
    "unverified",
    "The run failed, and the summary describes it in a language that claim-audit can't read.",
    "Write the result in English, or mark it with ✓ or ✗.",
  ),
  no_baseline: reason(
    "unverified",
    "The check was never run without the change.",
    "Run the same check on the base commit.",
  ),
  no_matching_evidence: reason(
    "unverified",
    "None of the evidence is of a kind that could confirm or disprove it.",
    "Pass the evidence that the report asks for, or check it yourself.",
  ),
  nothing_to_look_for: reason(
    "unverified",
    "The statement names no file, symbol, command or figure, so it was not checked.",
    "Check it yourself, or reword it to name one.",
  ),
};

export type Reason = keyof typeof reasons;
export const REASONS: Record<Reason, ReasonEntry> = reasons;

/** The stop condition of a check that only reads. It needs no line in a short report. */
export const AFTER_READING = "Stop after this step, which changes nothing.";
