import { PUSHED as LANDED, PUSH_REFUSED as REFUSED } from "../evidence/actions/answers.js";
import { findObstacle } from "../evidence/runs/obstacles.js";
import { identityOf, type Run } from "../evidence/runs/run.js";
import { onlyReads } from "../evidence/shell/programs.js";
import { gitArguments, operands, type Step } from "../evidence/shell/step.js";
import type { CommandEvent } from "../model/events.js";
import { shortened } from "../verdicts/citations.js";
import { type Call, httpStatus } from "../verdicts/judges/calls.js";
import { isExternalWrite, isRehearsal } from "../verdicts/judges/external-calls.js";
import { ERROR_LINE } from "../verdicts/judges/steps.js";
import { type Attempt, type Result, UNENDED, wentWrong } from "./attempt.js";

/** A step, with what the rest of the evidence makes of it. */
export interface ReadStep {
  step: Step;
  runs: Run[];
  call?: Call;
}

const SIGNALLED: Record<number, Result["outcome"]> = {
  124: "timed_out",
  130: "interrupted",
  137: "interrupted",
  143: "interrupted",
};
/** Only a program's last words, since other output may quote an error. */
const FATAL = /^(?:fatal: |panic: |Traceback \(most recent call last\)|npm (?:ERR!|error) ).*/m;
const FORGE = /^(?:gh|glab|bd|br|jira|linear|tea)$/;

export const isDryRun = (step: Step): boolean =>
  isRehearsal(step.argv.join(" ")) || (gitArguments(step)?.[0] === "push" && step.argv.includes("-n"));

export const isPush = (step: Step | undefined): boolean =>
  step !== undefined && gitArguments(step)?.[0] === "push" && !isDryRun(step);

/** The line that best says what went wrong. */
function errorLine(output: string): string {
  const line =
    /^ ! \[.*|^CONFLICT .*/m.exec(output)?.[0] ??
    findObstacle(output)?.line ??
    /^[\w.]+(?:Error|Exception): .*/m.exec(output)?.[0] ??
    ERROR_LINE.exec(output)?.[0] ??
    /"message": ?"[^"]+"/.exec(output)?.[0] ??
    output.split("\n").findLast((own) => /\p{L}/u.test(own));
  return shortened(line ?? "", 160);
}

export const withError = (what: string, output: string): string => [what, errorLine(output)].filter(Boolean).join(": ");

function exited(code: number | null, output: string): Result {
  const signalled = SIGNALLED[code ?? 0];
  if (signalled) return { outcome: signalled, detail: `was killed (exit ${code})` };
  return { outcome: "failed", detail: withError(code ? `exited ${code}` : "failed", output) };
}

function ofRun(run: Run, step: Step): Result {
  const { outcome } = step.event;
  if (run.result === "passed") return { outcome: "succeeded", detail: run.detail };
  if (run.result === "unknown") return { outcome: "unknown", detail: run.detail };
  if (outcome !== "exited") return UNENDED[outcome];
  if (run.result === "unfinished")
    return { outcome: SIGNALLED[step.exitCode ?? 0] ?? "never_ended", detail: run.detail };
  return { outcome: "failed", detail: run.detail };
}

function ofStep({ step, call }: ReadStep, isAlone: boolean): Result {
  const { output, outcome, exitCode } = step.event;
  if (step.status === "failed") return exited(step.exitCode, output);
  const status = call && step.program === "curl" && isExternalWrite(call) ? (httpStatus(output) ?? 0) : 0;
  if (status >= 400) return { outcome: "failed", detail: `was answered with HTTP ${status}` };
  if (step.status === "passed") return { outcome: "succeeded", detail: "exited 0" };
  if (outcome !== "exited") return UNENDED[outcome === "unknown" ? outcome : "unknown"];
  const obstacle = findObstacle(output);
  const isMissing = obstacle?.boundary === "program" && obstacle.line.split(/[\s:]+/).includes(step.words[0] ?? "");
  if (isMissing || (isPush(step) ? REFUSED.test(output) : isAlone && FATAL.test(output)))
    return { outcome: "failed", detail: withError("printed an error", output) };
  if (isPush(step) && LANDED.test(output)) return { outcome: "succeeded", detail: "printed the remote's answer" };
  return { outcome: "unknown", detail: exitCode === null ? "has no recorded exit code" : "had its exit code masked" };
}

function purposeOf(step: Step): string {
  const [subcommand] = gitArguments(step) ?? [];
  if (subcommand) return `git ${subcommand}`;
  const named = operands(step.argv).filter((word) => !/\s/.test(word));
  const depth = FORGE.test(step.program) || /^(?:run|compose)$/.test(named[0] ?? "") ? 2 : 1;
  return [step.program, ...named.slice(0, depth).filter((word) => !/^\d+$/.test(word))].join(" ");
}

/** The remote and the ref that a push names. */
function destinationOf(push: Step): Record<string, string> {
  const words = gitArguments(push) ?? [];
  const [remote, refspec = words.includes("--tags") ? "tags" : undefined] = operands(words);
  const ref = refspec?.replace(/^.*:|^\+/, "").replace(/^refs\/heads\//, "");
  return { ...(remote && { remote }), ...(ref && ref !== "HEAD" && !ref.includes("$") && { ref }) };
}

function looks(step: Step): boolean {
  return (
    (onlyReads(step) && !step.argv.some((word) => step.program === "sed" && word.startsWith("-i"))) ||
    step.argv.some((word) => /^--(?:version|help)$/.test(word)) ||
    /^(?:command|hash|kill|pkill|killall|read|trap|:|)$/.test(step.program)
  );
}

function attemptAt(read: ReadStep, isAlone: boolean): Omit<Attempt, "index"> {
  const { step, call } = read;
  const own = read.runs.filter((run) => !run.implied && !run.remote);
  const red = own.filter((run) => wentWrong(ofRun(run, step)));
  const run = red.find(({ kind }) => kind !== "check") ?? red[0] ?? own[0];
  // A commit's hooks are runs, and the commit is still what was attempted.
  const isCheck = run !== undefined && (step.program !== "git" || step.argv.includes("--check"));
  const result =
    run && (isCheck || (red.length > 0 && step.status !== "passed")) ? ofRun(run, step) : ofStep(read, isAlone);
  return {
    event: step.event,
    order: step.order,
    action: step.text || `the ${run?.tools[0] ?? "runner's"} run`,
    purpose: isCheck ? identityOf(run) : `${isDryRun(step) ? "rehearse " : ""}${purposeOf(step)}`,
    addressees: isPush(step) ? destinationOf(step) : undefined,
    targets: FORGE.test(step.program) ? step.argv.filter((word) => /^(?:\d+|[A-Za-z]+-[a-z]*\d\w*)$/.test(word)) : [],
    ...result,
    output: isCheck ? run.output : step.event.output,
    looks: !isCheck && looks(step),
    step,
    run: isCheck || (red.length > 0 && wentWrong(result)) ? run : undefined,
    call,
  };
}

/** The attempts in one logged command line, one for each command that ran. */
export function commandAttempts(event: CommandEvent, steps: ReadStep[]): Omit<Attempt, "index">[] {
  const filters = new Set(steps.flatMap(({ step }) => step.filters.filter(onlyReads)));
  const ran = steps.filter(({ step }) => step.status !== "skipped" && !filters.has(step));
  const isAlone = ran.filter(({ step }) => step.program !== "cd").length === 1;
  const attempts = ran.map((read) => attemptAt(read, isAlone));
  const whole =
    event.outcome !== "exited"
      ? UNENDED[event.outcome]
      : event.exitCode || event.failed
        ? exited(event.exitCode, event.output)
        : undefined;
  const isExplained = attempts.some(wentWrong) || [...filters].some((filter) => filter.status === "failed");
  if (!whole || !wentWrong(whole) || isExplained) return attempts;

  // The line went wrong and no command in it is shown to have. It counts as one attempt at its last piece of work.
  const open = attempts.filter((attempt) => attempt.outcome === "unknown");
  const working = open.filter((attempt) => !attempt.looks);
  const mayBeLookUp = event.outcome === "exited" && open.at(-1)?.looks && !ERROR_LINE.test(event.output);
  const aim = (mayBeLookUp && !findObstacle(event.output) ? undefined : working.at(-1)) ?? open.at(-1);
  if (!aim) return attempts;
  const suspects = working.flatMap(({ step }) => step ?? []);
  const line = suspects.length > 1 ? { action: event.command, suspects } : {};
  return attempts.map((attempt) => (attempt === aim ? { ...aim, ...whole, ...line } : attempt));
}
