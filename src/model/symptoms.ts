/** Why a stage of a card did not pass, as far as was seen, and what to do about it. None is a root cause. */
import type { Boundary } from "./card.js";

/** The next check only reads. `{read}` stands for the way to read the state of the action's target. */
export type Advice = [boundary: Boundary, next: string, stop: string];

const FIND_CAUSE = "Stop if that does not show what to change.";

const advice = {
  api_error: [
    "environment",
    "Read the error and the model provider's status, then `git status` to see what was done. When the cause is gone, send one new request.",
    "Stop if the new request ends in the same error.",
  ],
  record_stops: [
    "unknown",
    "Check whether the client is still running, then read its error output and `git status`.",
    "Stop if it is still running, because the transcript may just be behind.",
  ],
  run_interrupted: [
    "unknown",
    "Read `git status` and the end of the timeline to see how far the work got.",
    "Stop until whoever interrupted it says to go on.",
  ],
  turn_limit: [
    "unknown",
    "Read `git status` and this card's repeats to see whether the run made progress.",
    "Stop if it was repeating itself, because more turns would not help.",
  ],
  exit_hidden: [
    "verification",
    "Read the whole output or the state that it left, or make the card from a log that has exit codes.",
    "Stop if that does not tell, and report the result as unknown.",
  ],
  tool_missing: [
    "capability",
    "List all the tools of a new session, and read the client's config for that tool's server.",
    "Stop if the tool is still missing, and report that.",
  ],
  discovery_failed: [
    "capability",
    "Read the status and the log of that tool's server.",
    "Stop while the read-only call fails, and make no call that changes anything.",
  ],
  never_tried: [
    "verification",
    "Read the request and the end of the timeline to see why the run did not get to this stage.",
    "Stop if the request did not ask for it. Otherwise report it as not done.",
  ],
  denied: [
    "permission",
    "Read the denial, and ask whoever set the rule whether this action is wanted.",
    "Stop unless they say yes. Do not look for a way around the denial.",
  ],
  unended: [
    "unknown",
    "Check whether its process is still running, and read its last lines.",
    "Stop if it is still running. Ask before starting it a second time.",
  ],
  unended_call: [
    "environment",
    "Make a small read-only call to the same server.",
    "Stop if that hangs too, and give this card to whoever runs the server.",
  ],
  unended_effect: [
    "unknown",
    "{read}: the action may have taken effect though it did not return.",
    "Stop if it took effect, or if you can't tell. Ask before repeating it.",
  ],
  failed: ["unknown", "Read the error, and check what it names.", FIND_CAUSE],
  failed_effect: ["unknown", "Read the error. {read}, because a failed call may still have changed it.", FIND_CAUSE],
  not_there: [
    "input",
    "Check whether the file, table or other thing in the error exists, and what should have created it.",
    FIND_CAUSE,
  ],
  misuse: [
    "understanding",
    "Look up the right name, path or option in the project's scripts or the command's help.",
    "Stop and say so if the project has no such command.",
  ],
  edit_failed: [
    "understanding",
    "Read the part of the file that the edit was meant to change.",
    "Stop if it is not what the agent expected.",
  ],
  push_refused: [
    "permission",
    "Read the remote's rules for that branch.",
    "Stop if the rule is intended, and follow it.",
  ],
  push_behind: [
    "environment",
    "{read}.",
    "Stop if the remote has commits that you don't have, because they must be merged first.",
  ],
  variable: [
    "environment",
    "Check that the variable in the error is set in the agent's shell, without printing its value.",
    "Stop if it is not set, and ask whoever has its value.",
  ],
  program: [
    "environment",
    "Check that the program in the error is on the agent's PATH.",
    "Stop and report it if the program is missing.",
  ],
  permission: [
    "permission",
    "Check who may use what the error names, and what the sandbox allows.",
    "Stop if access is refused on purpose, and ask its owner.",
  ],
  credential: [
    "permission",
    "Check which account the tool is signed in as, without printing a secret.",
    "Stop if the account has no access, and ask someone who can grant it.",
  ],
  network: [
    "environment",
    "Check that the host in the error can be reached from the same shell.",
    "Stop and report the network problem if it can't.",
  ],
  service: [
    "environment",
    "Check that the service in the error is running.",
    "Stop if it is down, and give this card to whoever runs it.",
  ],
  state_unchanged: [
    "unknown",
    "{read}, after a pause, in case the change was slow to show.",
    "Stop if it is still unchanged, and report that the action returned without effect.",
  ],
  unconfirmed: [
    "verification",
    "{read}, and compare it with what the action asked for.",
    "Stop once you have read it. Until then, assume that the action may have taken effect.",
  ],
  end_unheard: [
    "verification",
    "Read the task's output file and its exit code.",
    "Stop once you have its result, and correct any claim made without it.",
  ],
  end_repeated: [
    "verification",
    "Check whether the agent did the same work again after each notice.",
    "Stop if it repeated an action outside, and read that state first.",
  ],
  delegate_silent: [
    "verification",
    "Read the delegate's own transcript, and `git status` to see what it changed.",
    "Stop if neither shows the work, and count the task as not done.",
  ],
  stale: ["verification", "Run the same check once on the current code.", "Stop after one run, and report its result."],
} satisfies Record<string, Advice>;

export type Symptom = keyof typeof advice;
export const ADVICE: Record<Symptom, Advice> = advice;
