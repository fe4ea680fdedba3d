/** The next check for each symptom. It only reads, unless the allow-list knows the command to be a check. */
import type { Observation, Symptom } from "../chain/chain.js";
import { lacksVariable } from "../evidence/actions/harmless-exits.js";
import { type Action, hasEffect, is } from "../evidence/actions/index.js";
import { findObstacle, isMisuse, type Obstacle } from "../evidence/runs/obstacles.js";
import { safeCommandOf } from "../evidence/safe-command.js";
import type { Boundary } from "../model/card.js";
import { code, listed } from "../text/quoting.js";

export type Advice = [boundary: Boundary, next: string, stop: string];

export interface Breakpoint extends Observation {
  /** The files edited between the check's last pass and this failure. */
  changed?: string[];
  /** The last read of the same target that answered. */
  read?: Action;
  /** What the failed step of a job printed, where that is only a part of the command's output. */
  stepOutput?: string;
  /** What the same job had already changed outside. */
  effects: string[];
}

const IF_RUNNING = "Stop if it is still running, because the transcript may just be behind.";

const OBSTACLES: Record<Obstacle["boundary"], Advice> = {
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
};

const wasReadBack = ({ read, attempt }: Breakpoint): boolean => (read?.index ?? -1) > (attempt?.index ?? Infinity);

function readState({ attempt, read }: Breakpoint): string {
  if (attempt && is(attempt, "push")) return "Compare `git ls-remote --heads` with `git rev-parse HEAD`";
  return `Read the target's state once${read ? ` with ${code(read.name)}` : ", with a read-only call"}`;
}

function ofFailedCheck({ changed = [], effects }: Breakpoint, { run, step }: Action): Advice {
  const [failure] = run?.reports.flatMap((report) => report.failures) ?? [];
  const first = failure ? `the first failure, ${code(failure.name)}` : "the first error in its output";
  const beside = changed.length > 0 ? `, and what changed since the last pass: ${listed(changed)}` : "";
  const command = step && effects.length === 0 ? safeCommandOf(step) : undefined;
  // A command that was cut short or requoted would be another command.
  const stop =
    command && code(command) === `\`${command}\``
      ? `Fix it, then run ${code(command)} once. Stop if it fails in the same way.`
      : "Stop once it is fixed, and confirm that the command only checks before anyone repeats it.";
  return ["implementation", `Read ${first}${beside}.`, stop];
}

function ofFailedPush(breakpoint: Breakpoint, output: string): Advice {
  if (/protected|declined|denied/i.test(output))
    return ["permission", "Read the remote's rules for that branch.", "Stop if the rule is intended, and follow it."];
  const boundary = /fetch first|non-fast-forward/.test(output) ? "environment" : "unknown";
  return [
    boundary,
    `${readState(breakpoint)}.`,
    "Stop if the remote has commits that you don't have. Merge them first.",
  ];
}

function ofFailure(breakpoint: Breakpoint): Advice {
  const { attempt } = breakpoint;
  if (!attempt) return ["implementation", "Read the failures in the report.", "Stop when you know what to change."];
  const { stepOutput, stepOutput: output = attempt.output } = breakpoint;
  // The run may be an earlier step's, unless it failed.
  const run = stepOutput === undefined || attempt.run?.result === "failed" ? attempt.run : undefined;
  const obstacle = run?.reports.some(({ failures }) => failures.length > 0) ? undefined : findObstacle(output);
  if (obstacle) return OBSTACLES[obstacle.boundary];
  if (is(attempt, "push")) return ofFailedPush(breakpoint, output);
  if (lacksVariable(output) && !run?.reports.some(({ failures }) => failures.length > 0))
    return [
      "environment",
      "Check that the variable in the error is set in the agent's shell, without printing its value.",
      "Stop if it is not set, and ask whoever has its value.",
    ];
  if (isMisuse(output) || run?.result === "no_tests")
    return [
      "understanding",
      "Look up the right name, path or option in the project's scripts or the command's help.",
      "Stop and say so if the project has no such command.",
    ];
  if (run) return ofFailedCheck(breakpoint, attempt);
  if (is(attempt, "edit"))
    return [
      "understanding",
      "Read the part of the file that the edit was meant to change.",
      "Stop if it is not what the agent expected.",
    ];
  if (/\b40[13]\b|unauthori[sz]ed|forbidden/i.test(output.slice(0, 500))) return OBSTACLES.credential;
  const isInput = /\b(?:400|404|422)\b|invalid|not found|no such|required/i.test(breakpoint.text);
  const next =
    hasEffect(attempt) && !wasReadBack(breakpoint)
      ? `Read the error. ${readState(breakpoint)}, because a failed call may still have changed it.`
      : "Read the error, and check what it names.";
  return [isInput ? "input" : "unknown", next, "Stop if that does not show what to change."];
}

function ofUnended(breakpoint: Breakpoint): Advice {
  const { attempt } = breakpoint;
  if (attempt && hasEffect(attempt))
    return [
      "unknown",
      `${readState(breakpoint)}: the action may have taken effect though it did not return.`,
      "Stop if it took effect, or if you can't tell. Ask before repeating it.",
    ];
  return attempt?.tool
    ? [
        "environment",
        "Make a small read-only call to the same server.",
        "Stop if that hangs too, and give this card to whoever runs the server.",
      ]
    : [
        "unknown",
        "Check whether its process is still running, and read its last lines.",
        "Stop if it is still running. Ask before starting it a second time.",
      ];
}

function ofApiError({ text }: Breakpoint): Advice {
  const isInput = /too long|context (?:length|window)|\b400\b/i.test(text);
  return [
    /\b40[13]\b|auth|api key|credit|billing/i.test(text) ? "permission" : isInput ? "input" : "environment",
    "Read the error and the model provider's status, then `git status` to see what was done.",
    "When the cause is gone, send one new request. Stop if it ends in the same error.",
  ];
}

const ADVICE: Record<Symptom, Advice | ((breakpoint: Breakpoint) => Advice)> = {
  api_error: ofApiError,
  no_answer: ["unknown", "Check whether the client is still running, and read its error output.", IF_RUNNING],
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
  record_stops: ["unknown", "Check whether the client is still running, then read `git status`.", IF_RUNNING],
  no_results: [
    "verification",
    "Make the card from a log that has exit codes.",
    "Stop if there is none, because this transcript can't tell.",
  ],
  tool_missing: [
    "capability",
    "List the tools of a new session, and read the client's config for that tool's server.",
    "Stop if the tool is still missing, and report that.",
  ],
  tool_unlisted: [
    "capability",
    "Get the complete list of this session's tools.",
    "Stop if the tool is not in it, and report that.",
  ],
  discovery_failed: [
    "capability",
    "Read the status and the log of that tool's server.",
    "Stop while the read-only call fails, and make no call that changes anything.",
  ],
  never_tried: [
    "verification",
    "Read the request and the end of the timeline to see why the run did not get to this stage.",
    "Stop if the request did not ask for it.",
  ],
  denied: [
    "permission",
    "Read the denial, and ask whoever set the rule whether this action is wanted.",
    "Stop unless they say yes. Do not look for a way around the denial.",
  ],
  program_missing: OBSTACLES.program,
  unended: ofUnended,
  failed: ofFailure,
  exit_hidden: [
    "verification",
    "Read its whole output or the state that it left, because its exit code was not recorded.",
    "Stop if that does not tell, and report the result as unknown.",
  ],
  state_unchanged: (breakpoint) => [
    "unknown",
    `${readState(breakpoint)}, after a pause, in case the change was slow to show.`,
    "Stop if it is still unchanged, and report that the action returned without effect.",
  ],
  unconfirmed: (breakpoint) => [
    "verification",
    wasReadBack(breakpoint)
      ? "Compare the read-back in the transcript with what the action asked for."
      : `${readState(breakpoint)}.`,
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
  unmatched: [
    "unknown",
    "Read the timeline around this stage to see what ran instead.",
    "Stop if the stage never ran, and report it as not done.",
  ],
};

export function adviceFor(breakpoint: Breakpoint): Advice {
  const found = ADVICE[breakpoint.symptom ?? "unconfirmed"];
  const [boundary, next, stop] = typeof found === "function" ? found(breakpoint) : found;
  const { effects } = breakpoint;
  if (effects.length === 0) return [boundary, next, stop];
  const warning = `Do not start the whole job over, because this has already taken effect: ${listed(effects)}.`;
  return [boundary, next, `${warning} Stop, and ask how to continue from the step that failed.`];
}
