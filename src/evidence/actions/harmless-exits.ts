/** Exit codes other than 0 that do not mean that the command failed at its job. */
import type { Step } from "../shell/step.js";
import { type Action, is } from "./action.js";
import { statedError } from "./error-line.js";
import { requestOf } from "./roles.js";

/** These answer a question with exit code 1: the files differ, nothing matches, the thing is not there. */
const ASKS =
  /^(?:[ep]?grep|rg|diff|cmp|test|\[\[?|lsof|which|git (?:diff(?!.* --check)|grep|check-ignore|merge-base)|\w+ outdated)(?: |$)/;

function answers(step: Step, exitCode: number | null): boolean {
  const request = requestOf(step.filters.at(-1) ?? step);
  return exitCode === 1 ? ASKS.test(request) : exitCode === 8 && request.startsWith("gh pr checks");
}

/** The exit code only reports a state. `last` is the last command of the action's line. */
export function onlyReportsState({ event, step, run, output, outcome }: Action, last: Step | undefined): boolean {
  if (event.type !== "command" || !step || outcome !== "failed") return false;
  // With --no-index, exit code 1 says that the files differ, and a whitespace error would be printed.
  if (/^git diff .*--no-index/.test(requestOf(step)) && output.trim() === "") return true;
  if (run?.reports.some(({ result }) => result === "failed")) return false;
  if (step.filters.length === 0 && answers(step, step.exitCode ?? event.exitCode)) return true;
  // An earlier command of the line, or of the pipe, may have failed too.
  return last !== undefined && step.status !== "failed" && answers(last, event.exitCode) && !statedError(output);
}

/** What it was meant to bring about holds: it was so already, or only the clean-up after it failed. */
function hasReachedGoal(action: Action): boolean {
  const { output } = action;
  if (is(action, "pull_request")) return /pull request .*already exists/i.test(output);
  if (is(action, "commit")) return /^nothing to commit, working tree clean/m.test(output);
  return (
    is(action, "merge") &&
    is(action, "forge") &&
    /already merged|failed to delete (?:local|remote) branch|is already (?:used by worktree|checked out) at/.test(
      output,
    )
  );
}

/** Its exit code is an answer, or it did its job first. `later` holds the rest of its command line. */
export function onlySeemsToFail(action: Action, later: Action[]): boolean {
  const lastOfLine = later.findLast(({ event }) => event === action.event) ?? action;
  return onlyReportsState(action, lastOfLine.step) || hasReachedGoal(action);
}

/** The user declined the call, and said what to do instead. */
export function wasRedirected({ outcome, output }: Action): boolean {
  return outcome === "denied" && /\bthe user (?:said|provided the following reason[^:\n]*):\s*\S/i.test(output);
}

const LACKS_VARIABLE = [
  /(?:missing|required|unset) env|env(?:ironment)? var.{0,60}(?:not set|not found|missing|required)|unbound variable/i,
  /\b[A-Z][A-Z\d]*_[A-Z\d_]+\b.{0,40}\b(?:not set|unset|must be (?:set|provided)|required|missing|is empty)\b/,
  /\b(?:[Mm]issing|[Ss]et|KeyError|resolve env\w*(?: variable)?):? (?:the )?["'`$]?[A-Z][A-Z\d]*_[A-Z\d_]+\b/,
];

export function lacksVariable(output: string): boolean {
  return LACKS_VARIABLE.some((pattern) => pattern.test(output));
}
