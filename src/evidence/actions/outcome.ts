/** The one place that says how an action ended. */
import type { CommandEvent, EditEvent, Outcome, ToolEvent } from "../../model/events.js";
import { shortened } from "../../text/quoting.js";
import { findObstacle } from "../runs/obstacles.js";
import type { Run } from "../runs/run.js";
import { SCRIPT_FAILED } from "../runs/silence.js";
import type { Step } from "../shell/step.js";
import { type Action, is, type Result, type Role, wentWrong } from "./action.js";
import {
  COMMIT_REFUSED,
  COMMITTED,
  ERROR_LINE,
  GIT_FAILED,
  httpStatus,
  MERGED,
  PUSH_REFUSED,
  PUSHED,
} from "./answers.js";
import { errorLine } from "./error-line.js";

/** The result of a call that did not come to its own end. */
const UNENDED: Record<Exclude<Outcome, "exited">, Result> = {
  denied: { outcome: "denied", detail: "was denied" },
  timed_out: { outcome: "timed_out", detail: "timed out" },
  interrupted: { outcome: "interrupted", detail: "was interrupted" },
  running: { outcome: "never_ended", detail: "never reported its end" },
  unknown: { outcome: "unknown", detail: "has no recorded result" },
};

const SIGNALLED: Record<number, Result["outcome"]> = {
  124: "timed_out",
  130: "interrupted",
  137: "interrupted",
  143: "interrupted",
};

/** The lines that tell how a command went when its exit code is hidden. */
const OWN_WORDS: [Role, { good: RegExp; bad: RegExp }][] = [
  ["commit", { good: new RegExp(`${COMMITTED.source}|^ \\d+ files? changed.*`, "m"), bad: COMMIT_REFUSED }],
  ["push", { good: PUSHED, bad: PUSH_REFUSED }],
  ["pull_request", { good: /^https?:\S+\/(?:pull|merge_requests)\/\d+$/m, bad: /^pull request create failed.*/m }],
  ["merge", { good: MERGED, bad: GIT_FAILED }],
  ["rebase", { good: MERGED, bad: GIT_FAILED }],
];

/** Only a program's last words, since other output may quote an error. */
const FATAL = /^(?:fatal: |panic: |Traceback \(most recent call last\)|npm (?:ERR!|error) ).*/m;

/** Where no exit code was recorded at all, an error on the last line is how the program ended. */
const ENDS_IN_ERROR = /(?:^|\n)(?:g?make: \*\*\* |[\w.]*(?:Error|ERROR|error): ).*\s*$/;

const told = (what: string, line: string): string => [what, line].filter(Boolean).join(": ");

function exited(code: number | null, output: string): Result {
  const signalled = SIGNALLED[code ?? 0];
  if (signalled) return { outcome: signalled, detail: `was killed (exit ${code})` };
  return { outcome: "failed", detail: told(code ? `exited ${code}` : "failed", errorLine(output)) };
}

function ofRun(run: Run, step: Step): Result {
  const { outcome } = step.event;
  if (run.result === "passed") return { outcome: "succeeded", detail: run.detail, run };
  if (run.result === "unknown") return { outcome: "unknown", detail: run.detail, run };
  if (outcome !== "exited") return { ...UNENDED[outcome], run };
  const unfinished = SIGNALLED[step.exitCode ?? 0] ?? "never_ended";
  return { outcome: run.result === "unfinished" ? unfinished : "failed", detail: run.detail, run };
}

function ofOwnWords(action: Action, output: string): Result | undefined {
  const words = OWN_WORDS.find(([role]) => is(action, role))?.[1];
  const [good, bad] = [words?.good.exec(output)?.[0], words?.bad.exec(output)?.[0]];
  // A push of several refs may be refused in part.
  if (bad && (!good || is(action, "push"))) return { outcome: "failed", detail: told("printed", shortened(bad, 160)) };
  return good ? { outcome: "succeeded", detail: told("printed", shortened(good, 100)) } : undefined;
}

/** Git starts its complaints with one of these, in whatever language it speaks. */
const GIT_COMPLAINT =
  /^(?:error|fatal|hint|CONFLICT|Aborting|Fehler|Hinweis|erreur|astuce|erro|ayuda|ошибка|подсказка|错误|致命错误|提示|错誤)(?![a-z])|^ ! \[|\bhook\b.*\bfail|\bFailed$/im;

/** Git says so in its last lines when it fails, so that it has succeeded where those lines can be read and don't. */
function endsQuietly({ event, filters, hidesErrors, hidesOutput, inBackground }: Step): boolean {
  const keepsEnd = ({ program, argv }: Step): boolean =>
    /^(?:tail|cat|tee|sed)$/.test(program) ||
    (program === "grep" && /^-\w*v/.test(argv[1] ?? "")) ||
    (program === "head" && event.output.split("\n").length < 5);
  const isSeen =
    filters.every(keepsEnd) &&
    !hidesErrors &&
    !hidesOutput &&
    !inBackground &&
    !/^(?:tail|all)$/.test(event.lost ?? "");
  return (
    isSeen &&
    !GIT_COMPLAINT.test(event.output) &&
    !(event.exitCode && ERROR_LINE.test(event.output)) &&
    !SCRIPT_FAILED.test(event.output)
  );
}

function ofHiddenExit(action: Action, step: Step, isAlone: boolean): Result {
  const { output, outcome, exitCode } = step.event;
  const said = ofOwnWords(action, output);
  if (said) return said;
  if (outcome !== "exited") return UNENDED[outcome === "denied" ? outcome : "unknown"];
  const obstacle = findObstacle(output);
  const isMissing = obstacle?.boundary === "program" && obstacle.line.split(/[\s:]+/).includes(step.words[0] ?? "");
  if (isMissing || (isAlone && (FATAL.test(output) || (exitCode === null && ENDS_IN_ERROR.test(output.slice(-2000))))))
    return { outcome: "failed", detail: told("printed an error", errorLine(output)) };
  if (is(action, "commit", "push", "merge", "rebase", "tag") && endsQuietly(step))
    return { outcome: "succeeded", detail: "printed no error" };
  return { outcome: "unknown", detail: exitCode === null ? "has no recorded exit code" : "had its exit code masked" };
}

function ofStep(action: Action, isAlone: boolean): Result {
  const step = action.step as Step;
  const results = action.runs.filter((run) => !run.implied && !run.remote).map((run) => ofRun(run, step));
  const red = results.filter(wentWrong);
  const decisive = red.find(({ run }) => run?.kind !== "check") ?? red[0] ?? results[0];
  // A commit's hooks are runs too, and count only where they stopped it.
  if (decisive && (is(action, "check") || (red.length > 0 && step.status === "failed"))) return decisive;
  if (step.status === "failed") return exited(step.exitCode, step.event.output);
  const status = step.program === "curl" && is(action, "write") ? (httpStatus(step.event.output) ?? 0) : 0;
  if (status >= 400) return { outcome: "failed", detail: `was answered with HTTP ${status}` };
  if (step.status === "passed") return { outcome: "succeeded", detail: "exited 0" };
  const hidden = ofHiddenExit(action, step, isAlone);
  return hidden.outcome === "succeeded" ? hidden : (red[0] ?? hidden);
}

function ofWholeLine(event: CommandEvent): Result | undefined {
  if (event.outcome !== "exited") return UNENDED[event.outcome];
  return event.exitCode || event.failed ? exited(event.exitCode, event.output) : undefined;
}

/** The results of the commands of one line, in their order. */
export function resultsOfLine(event: CommandEvent, actions: Action[]): Result[] {
  const isAlone = actions.filter(({ step }) => step?.program !== "cd").length === 1;
  const results = actions.map((action) => ofStep(action, isAlone));
  const whole = ofWholeLine(event);
  const hasFailedFilter = actions.some(({ step }) => step?.filters.some((filter) => filter.status === "failed"));
  if (!whole || !wentWrong(whole) || results.some(wentWrong) || hasFailedFilter) return results;

  // The line went wrong and no command in it is shown to have. That counts against its last piece of work.
  const open = actions.filter((_action, index) => results[index]?.outcome === "unknown");
  const working = open.filter((action) => !is(action, "read"));
  const mayBeLookUp =
    event.outcome === "exited" &&
    working.at(-1) !== open.at(-1) &&
    !ERROR_LINE.test(event.output) &&
    !findObstacle(event.output);
  const blamed = (mayBeLookUp ? undefined : working.at(-1)) ?? open.at(-1);
  const suspects = working.length > 1 ? working.flatMap(({ step }) => step ?? []) : undefined;
  return results.map((result, index) => (actions[index] === blamed ? { ...result, ...whole, suspects } : result));
}

export function resultOfTool({ outcome, ok, output }: ToolEvent): Result {
  if (outcome !== "exited") return UNENDED[outcome];
  if (ok !== false && !/^\s*\{[^{[]*"(?:ok|success)": ?false|^(?:### )?Error\b|^[Ff]ailed to /.test(output))
    return { outcome: "succeeded", detail: "returned" };
  return /\btimed? ?out\b|TimeoutError/i.test(output.slice(0, 300))
    ? { outcome: "timed_out", detail: told("timed out", errorLine(output)) }
    : { outcome: "failed", detail: told("failed", shortened(output.trim().split("\n\n")[0] ?? "", 160)) };
}

export function resultOfEdit({ ok, denied, error = "" }: EditEvent): Result {
  if (denied) return UNENDED.denied;
  if (ok === null) return UNENDED.unknown;
  return ok
    ? { outcome: "succeeded", detail: "was applied" }
    : { outcome: "failed", detail: told("failed", shortened(error, 160)) };
}

export function resultOfDelegate(outcome: Outcome): Result {
  return outcome === "exited" ? { outcome: "succeeded", detail: "returned" } : UNENDED[outcome];
}
