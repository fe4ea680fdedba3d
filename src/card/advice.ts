/** The next check for each symptom. It is read-only wherever one exists, and changes one condition at most. */
import type { Attempt } from "../chain/attempt.js";
import { hasEffect } from "../chain/attempts.js";
import type { Observation, Symptom } from "../chain/chain.js";
import { isPush } from "../chain/command-attempts.js";
import { findObstacle, isMisuse, type Obstacle } from "../evidence/runs/obstacles.js";
import type { Boundary } from "../model/card.js";
import { code, listed } from "../verdicts/citations.js";
import { quoted, rerun } from "../verdicts/next-check.js";

export interface Advice {
  boundary: Boundary;
  next: string;
  stop: string;
}

export interface Breakpoint extends Observation {
  /** The files edited between the check's last pass and this failure. */
  changed?: string[];
  /** A read of the same target that answered before. */
  read?: string;
}

const advice = (boundary: Boundary, next: string, stop: string): Advice => ({ boundary, next, stop });
const suggested = (...words: string[]): string => code(quoted(words));

const ASK_OWNER = "Stop there, and give this card to whoever runs that service.";

const OBSTACLES: Record<Obstacle["boundary"], Advice> = {
  program: advice(
    "environment",
    "Read PATH and the project's set-up notes, in the shell that the agent uses.",
    "Stop if the program is not there, and report that.",
  ),
  permission: advice(
    "permission",
    "Read the owner and mode of the path that the error names, and the sandbox's rules for it.",
    "Stop if access is refused on purpose, and ask whoever owns it.",
  ),
  credential: advice(
    "permission",
    "Read which account the tool is signed in as, with its own status command. Print no secret.",
    "Stop if no account is set or it lacks the right, and ask whoever owns it.",
  ),
  network: advice(
    "environment",
    "Look up the host that the error names, from the same shell.",
    "Stop if it does not resolve or answer from there, and report the network as the obstacle.",
  ),
  service: advice("environment", "Read whether the service that the error names is running and listening.", ASK_OWNER),
};

function readState({ attempt, read }: Breakpoint): string {
  if (isPush(attempt?.step))
    return "Read the remote's branch with `git ls-remote --heads`, and compare it with `git rev-parse HEAD`";
  return `Read the target's state once${read ? ` with ${code(read)}` : ", with a read-only call"}`;
}

function ofFailedCheck({ changed = [] }: Breakpoint, attempt: Attempt): Advice {
  const failures = attempt.run?.reports.flatMap((report) => report.failures) ?? [];
  const first = failures[0] ? `the first failure, ${code(failures[0].name)}` : "the first error in its output";
  const beside = changed.length > 0 ? `, beside what changed since the last pass: ${listed(changed)}` : "";
  const command = attempt.run && rerun(attempt.run, "").command;
  return advice(
    "implementation",
    `Read ${first}${beside}.`,
    `Make one change for it, then run ${command ? code(command) : "the check"} once. Stop if it fails in the same way.`,
  );
}

function ofFailure(breakpoint: Breakpoint): Advice {
  const { attempt } = breakpoint;
  const output = attempt?.output ?? "";
  const obstacle = findObstacle(output);
  const hasNamedFailures = attempt?.run?.reports.some(({ failures }) => failures.length > 0);
  if (obstacle && !hasNamedFailures) return OBSTACLES[obstacle.boundary];
  if (isPush(attempt?.step))
    return /protected|hook declined|denied/i.test(output)
      ? advice(
          "permission",
          "Read the remote's rules for that branch.",
          "Stop if the rule is meant, and offer the change the way that it asks.",
        )
      : advice(
          /fetch first|non-fast-forward/.test(output) ? "environment" : "unknown",
          `${readState(breakpoint)}.`,
          "Stop if the remote has commits that you lack: they must be taken in before any other push.",
        );
  if (isMisuse(output) || attempt?.run?.result === "no_tests")
    return advice(
      "understanding",
      "Read the project's scripts and the command's help for the right name, path or option.",
      "Stop if the project has no such check, and say so.",
    );
  if (attempt?.run) return ofFailedCheck(breakpoint, attempt);
  if (attempt?.event.type === "edit")
    return advice(
      "understanding",
      "Read the file as it now stands, at the place that the edit meant to change.",
      "Stop if it is not what the agent took it for.",
    );
  if (/\b40[13]\b|unauthori[sz]ed|forbidden/i.test(output.slice(0, 500))) return OBSTACLES.credential;
  const isInput = /\b(?:400|404|422)\b|invalid|not found|no such|required/i.test(output.slice(0, 500));
  const next =
    attempt && hasEffect(attempt)
      ? `${readState(breakpoint)}, since a failed call may still have acted.`
      : "Read the preserved error beside the input that the call was given.";
  return advice(isInput ? "input" : "unknown", next, "Stop unless that shows one thing to change.");
}

function ofUnended(breakpoint: Breakpoint): Advice {
  const { attempt } = breakpoint;
  if (attempt && hasEffect(attempt))
    return advice(
      "unknown",
      `${readState(breakpoint)}: the action may have taken effect though it did not return.`,
      "Stop if it took effect, or if the state can't be read. Otherwise allow one retry, if the action is safe to repeat.",
    );
  if (attempt?.event.type === "tool")
    return advice(
      "environment",
      "Make the smallest read-only call that the same tool's server offers.",
      `If that does not return either: ${ASK_OWNER.toLowerCase()}`,
    );
  return advice(
    "unknown",
    "Read whether its process is still running, and the last lines that it wrote.",
    "Stop if it is still running. Otherwise allow one run of a smaller part of it, if that is safe to repeat.",
  );
}

const ADVICE: Record<Symptom, Advice | ((breakpoint: Breakpoint) => Advice)> = {
  api_error: ({ text }) =>
    advice(
      /\b40[13]\b|auth|api key|credit|billing/i.test(text)
        ? "permission"
        : /too long|context (?:length|window)|\b400\b/i.test(text)
          ? "input"
          : "environment",
      "Read the preserved error and the model provider's status, then `git status` for any work that was done.",
      "Once the error's cause has cleared, allow one new request. Stop if it ends in the same error.",
    ),
  no_answer: advice(
    "unknown",
    "Read whether the client's process is still running, and its own error output.",
    "Stop if it is still running: the transcript may only be behind.",
  ),
  run_interrupted: advice(
    "unknown",
    "Read `git status` and the last entries of the timeline, to see how far the work got.",
    "Stop until whoever interrupted it says that it should go on.",
  ),
  turn_limit: advice(
    "unknown",
    "Read `git status`, and this card's repeats, to see whether the run was getting anywhere.",
    "Stop if it was repeating itself: more turns would not help.",
  ),
  record_stops: advice(
    "unknown",
    "Read whether the client's process is still running, then `git status`.",
    "Stop if it is still running: the transcript may only be behind.",
  ),
  no_results: advice(
    "verification",
    "Make the card from a log that holds exit codes.",
    "Stop if there is none: this transcript can't tell.",
  ),
  tool_missing: advice(
    "capability",
    "List the tools of a new session, and read the client's config for the server that should offer it.",
    "Stop if it is still not offered, and report it as unavailable.",
  ),
  tool_unlisted: advice(
    "capability",
    "Get the complete list of this session's tools.",
    "Stop if it is not in the complete list, and report it as unavailable.",
  ),
  discovery_failed: advice(
    "capability",
    "Read the client's status of that tool's server, and the server's own log.",
    "Stop while the read-only call fails; make no call that acts.",
  ),
  never_tried: advice(
    "verification",
    "Read the request and the last entries of the timeline, to see why the run did not get to this stage.",
    "Stop if the request did not call for it.",
  ),
  denied: advice(
    "permission",
    "Read the denial, and ask whoever set the rule whether this action is wanted.",
    "Stop unless they say yes. Seek no way around the denial.",
  ),
  program_missing: ({ attempt }) => {
    const line = findObstacle(attempt?.output ?? "")?.line ?? "";
    const program = /([\w.+-]+): (?:command )?not found|not found: ([\w.+-]+)/.exec(line)?.slice(1).find(Boolean);
    return program
      ? { ...OBSTACLES.program, next: `Run ${suggested("command", "-v", program)} in the shell that the agent uses.` }
      : OBSTACLES.program;
  },
  unended: ofUnended,
  failed: ofFailure,
  exit_hidden: advice(
    "verification",
    "Read the whole output or the state that it left, since its exit code was not recorded.",
    "Stop if that does not tell, and report the result as unknown.",
  ),
  state_unchanged: (breakpoint) =>
    advice(
      "unknown",
      `${readState(breakpoint)}, after a pause, in case the change was slow to show.`,
      "Stop if it is still unchanged, and report that the action returned without effect.",
    ),
  unconfirmed: (breakpoint) =>
    advice(
      "verification",
      `${readState(breakpoint)}.`,
      "Stop once the state is read. Until then, take the action as one that may have had its effect.",
    ),
  end_unheard: advice(
    "verification",
    "Read the task's output file and its recorded exit code.",
    "Stop once you have its real exit, and correct any claim made without it.",
  ),
  end_repeated: advice(
    "verification",
    "Read what the agent did after each notice, for work that was done twice.",
    "Stop if an external action was repeated, and read its state first.",
  ),
  delegate_silent: advice(
    "verification",
    "Read the delegate's own transcript, and `git status` for anything that it changed.",
    "Stop if neither shows the work, and count the task as not done.",
  ),
  stale: advice(
    "verification",
    "Run the same check once on the code as it now stands.",
    "Stop after one run, and report its result as it is.",
  ),
  unmatched: advice(
    "unknown",
    "Read the timeline around this stage, for what ran in its place.",
    "Stop if the stage never ran, and report it as not done.",
  ),
};

export function adviceFor(breakpoint: Breakpoint): Advice {
  const found = ADVICE[breakpoint.symptom ?? "unconfirmed"];
  return typeof found === "function" ? found(breakpoint) : found;
}
