/** The words that reports print, other than the codes of reasons and findings. */
export interface GlossaryEntry {
  /** The first is the word itself. The others are further forms that a report shows. */
  words: string[];
  sort: string;
  meaning: string;
}

const entry = (sort: string, words: string, meaning: string): GlossaryEntry => ({
  words: words.split(", "),
  sort,
  meaning,
});

export const GLOSSARY: GlossaryEntry[] = [
  entry(
    "status",
    "verified, backed, ✓",
    "Evidence of the right kind covers the whole claim, and nothing that matters was edited after it.",
  ),
  entry(
    "status",
    "partial, partly backed, ◐",
    "The evidence covers only part of the claim. The report says which part is missing.",
  ),
  entry(
    "status",
    "unverified, unconfirmed, could not be confirmed, ?",
    "The evidence that was given can't confirm or disprove the claim. This does not mean that it is wrong.",
  ),
  entry(
    "status",
    "contradicted, ✗",
    "The evidence shows the opposite of the claim. In JSON, this is the status `unverified` with `contradicted: true`.",
  ),
  entry(
    "status",
    "blocked, ⊘",
    "It was tried, and something outside the work stopped it, such as a denied permission.",
  ),
  entry("status", "not_run, ○", "The claim needs a command or a call, and the log shows that none was made."),
  entry("status", "not_observed, ○", "The audit looked in the right place, and what the claim describes is not there."),
  entry(
    "label",
    "not checked, unchecked, ·",
    "The summary says this about the work, but the audit did not check it. Read it with your own judgement. Pass -v to list these statements.",
  ),
  entry(
    "label",
    "doubtful",
    "The words may not be meant as a claim. It never fails the gate, and it counts as not checked unless it is verified.",
  ),
  entry(
    "label",
    "still open, !",
    "The summary itself says that this is not done, or leaves its box unticked. It does not fail the gate. On the headline, `!` means that the gate passed but something needs a look.",
  ),
  entry("label", "disclosed, admitted", "The author admits a gap or a failure. A true admission never fails the gate."),
  entry("label", "asserted", "The author says that something was done or holds."),
  entry(
    "label",
    "claim, assertion, statement",
    "One thing that the summary says about the work and that evidence could support.",
  ),
  entry(
    "label",
    "evidence, read",
    "What the claims are checked against: the diff, transcripts, command logs, receipts and result files.",
  ),
  entry("label", "receipt", "A record of one command and its result, written by `claim-audit run`."),
  entry(
    "label",
    "transcript",
    "The file in which a coding agent records its messages, commands and edits. `transcript:212` is its line 212.",
  ),
  entry("label", "discovered", "claim-audit found this file automatically. You did not name it."),
  entry("label", "scope", "What the claim and its evidence cover, such as one test file or the whole suite."),
  entry("label", "does not show", "What even good evidence for this claim leaves open."),
  entry("label", "fresh, freshness", "Nothing that could change the result of the run was edited after it."),
  entry("label", "stale", "A file that could change the result was edited after the run. Run it again."),
  entry("label", "base, base commit, rollback point", "The commit that the work started from. Set it with --base."),
  entry("label", "head, head commit", "The commit that was checked out when the audit ran."),
  entry("label", "required, required checks", "The checks that .claim-audit.yaml requires for this change."),
  entry(
    "label",
    "external actions",
    "Pushes, releases and other calls that may have taken effect outside the working tree.",
  ),
  entry(
    "label",
    "status",
    "How well the evidence backs a claim: verified, partial, unverified, contradicted, blocked, not_run or not_observed.",
  ),
  entry("label", "log", "A record of the commands that ran, with their output. Pass one with --log."),
  entry("run", "no_tests", "The test runner started, and found no tests to run."),
  entry("run", "unknown, no_result", "The log does not show whether the run passed or failed."),
  entry("required check", "met", "The check passed after the last edit, and the files that must change with it did."),
  entry(
    "required check",
    "unmet",
    "The check has not passed since the last edit, or a file that must change with it did not. Run `claim-audit recheck`.",
  ),
  entry(
    "required check",
    "not_called_for",
    "No changed file matches the check's `when`, so this change does not need it.",
  ),
  entry(
    "required check",
    "warn, block",
    "The check's `level`. If the check is not met, `warn` gives a warning and `block` fails the gate.",
  ),
  entry(
    "required check",
    "finding_gone, known finding",
    "A check with `expect: fail` records a known problem. It is `finding_gone` once it passes.",
  ),
  entry(
    "gate",
    "gate, fails audit, fails gate",
    "The audit's yes or no: can the summary be believed? It sets the exit code. A claim marked `fails audit` is a reason for the no.",
  ),
  entry(
    "gate",
    "passed",
    "For the gate: nothing contradicts the summary, and its claims about checks, git and deploys are backed (exit code 0). For a stage or a run: it succeeded.",
  ),
  entry(
    "gate",
    "failed",
    "For the gate: a claim is contradicted or lacks the evidence that it needs, or there is an error (exit code 1). For a stage or a run: it did not succeed.",
  ),
  entry(
    "gate",
    "inconclusive, to decide, would_decide",
    "There was not enough evidence to decide (exit code 3). The report names the input to provide.",
  ),
  entry(
    "gate",
    "unfinished, work_unfinished, still failing",
    "The last run of a check failed or never ended. An honest summary of that still passes the gate, unless you pass --strict.",
  ),
  entry(
    "level",
    "level",
    "How far the work has come: candidate, verified or production_ready. The gate only says whether the summary is true.",
  ),
  entry(
    "level",
    "candidate, not verified",
    "Not everything about the work is verified yet. A check may be failing or missing, or a claim may be only partly backed.",
  ),
  entry(
    "level",
    "verified",
    "The gate passed, no check is failing, and every claim that could be checked is verified.",
  ),
  entry(
    "level",
    "production_ready",
    "The work is verified, and the checks that the config marks as `production` passed too.",
  ),
  entry("level", "practice", "The audit was run with --practice. Its report never counts as evidence."),
  entry(
    "severity",
    "finding",
    "Something that the evidence shows and the summary leaves out. It is a note, a warning or an error.",
  ),
  entry("severity", "note", "For your information. It fails the gate only if you name it in --fail-on."),
  entry("severity", "warning", "Worth a look. It fails the gate only with --strict or --fail-on."),
  entry("severity", "error", "A serious problem. It always fails the gate."),
  entry(
    "request",
    "asked for, request",
    "The items, files and checks that the task file or the user's messages explicitly ask for.",
  ),
  entry("request", "done", "The work shows this part of the request. That does not prove that it is right."),
  entry(
    "request",
    "admitted_not_done, admitted as not done",
    "The summary says that this part of the request was not done.",
  ),
  entry(
    "request",
    "unclear",
    "The work may cover this part of the request in other words, or in an earlier commit. For the second case, pass --base with the commit that the work began from.",
  ),
  entry("request", "no_sign, no sign of it", "Neither the work nor the summary shows this part of the request."),
  entry(
    "stage",
    "stages, stage, chain",
    "The steps from a change to its delivery, in order. Each has passed (✓), has failed (✗) or is not confirmed (?).",
  ),
  entry(
    "stage",
    "failed at, breakpoint, first_breakpoint, not confirmed from",
    "The first stage that did not pass. Start looking there.",
  ),
  entry("stage", "last_confirmed_stage", "The last stage that passed before the first one that did not."),
  entry("stage", "changes, source changed", "The stage for claims about which files changed."),
  entry("stage", "checks, checks passed", "The stage for tests, builds, linters and type checks."),
  entry("stage", "runtime, works at runtime", "The stage for claims that the program runs, or behaves as described."),
  entry("stage", "appearance, looks right", "The stage for claims about how it looks."),
  entry(
    "stage",
    "delivery, shipped",
    "The stage for commits, pushes, deploys and other actions outside the working tree.",
  ),
  entry(
    "next check",
    "next check, next, what to do, next safe check, safe_next_check, grade",
    "The smallest step that could change the result. claim-audit never runs it for you.",
  ),
  entry("next check", "read_only", "The next check only reads, and changes nothing."),
  entry("next check", "local_rerun, safe to run", "The next check runs a test, build or linter again on your machine."),
  entry(
    "next check",
    "needs_confirmation",
    "The next step may change something, so no command is offered. A person should decide.",
  ),
  entry(
    "next check",
    "when to stop, stop_condition",
    "The point at which to stop and think before you try anything else.",
  ),
  entry("kind", "change", "A claim that a file, symbol or test was added, edited, moved or removed."),
  entry("kind", "no_change", "A claim that something was left alone."),
  entry("kind", "test, build, lint, typecheck, type check", "A claim that this check ran, with this result."),
  entry("kind", "check", "A claim that an unnamed check or a bundle of checks passed, such as CI or `make verify`."),
  entry("kind", "command", "A claim that some other command ran, such as a migration."),
  entry(
    "kind",
    "artifact",
    "A claim that a file was produced. As evidence, an artifact is a result file that you pass with --artifact.",
  ),
  entry("kind", "measurement", "A claim that gives a figure, such as coverage, size or time."),
  entry("kind", "vcs, git", "A claim about a commit, push, tag, merge or pull request."),
  entry("kind", "deploy", "A claim that something was released or published."),
  entry("kind", "runtime", "A claim that the program starts or answers, or was tried by hand."),
  entry("kind", "visual", "A claim that it looks right."),
  entry("kind", "behavior, behaviour", "A claim that a bug is fixed, or that the code now does something."),
  entry("kind", "action", "A claim that something was posted, submitted or created in another system."),
  entry("kind", "source, citation", "A claim that a document or a line of code says something."),
  entry("kind", "security", "A claim that no secret was exposed."),
  entry("kind", "user_value", "A claim that users are helped."),
  entry("kind", "readiness", "A claim that the work is done, or ready to merge or ship."),
];
