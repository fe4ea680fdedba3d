/** Takes a failed job apart into its steps: a CI job's commands, the parts of a line, and what each announces. */
import type { Origin } from "../../model/events.js";
import { PUSHED } from "../actions/answers.js";
import { type Action, actionOfStep, hasEffect, wentWrong } from "../actions/index.js";
import type { Evidence } from "../index.js";
import { recogniseCommand } from "../runners/index.js";
import { onlyReads } from "../shell/programs.js";
import type { Step } from "../shell/step.js";
import { culprits } from "./culprits.js";
import { makeTargets } from "./make-targets.js";
import { type PrintedStep, printedSteps } from "./printed-steps.js";

export interface JobStep extends PrintedStep {
  origin: Origin;
  /** The command that it is, or that it is a part of. */
  step: Step;
  /** It stands for several commands, and the log does not show which of them failed. */
  isAmbiguous?: boolean;
}

const asJobStep = (step: Step, status: JobStep["status"]): JobStep => ({
  name: step.text,
  status,
  output: status === "failed" ? step.event.output : "",
  origin: step.event.origin,
  step,
});

/** The commands around the failure: those of its line, or those of its CI job. */
function neighbours({ event }: Action, { sessions, steps }: Evidence): { commands: Step[]; stopsAtFailure: boolean } {
  const isInCi = sessions.some(({ file, format }) => file === event.origin.file && format === "ci-log");
  const own = steps.filter((step) => (isInCi ? step.event.origin.file === event.origin.file : step.event === event));
  const joins = own.reduce((line, { text }) => line.replace(text, ""), event.type === "command" ? event.command : "");
  const filters = new Set(own.flatMap((step) => step.filters));
  return {
    commands: own.filter((step) => !filters.has(step) && !onlyReads(step) && step.text !== ""),
    stopsAtFailure:
      isInCi || own.some(({ text }) => /^set -\w*e/.test(text)) || !/;|\|\||[^&\\\s] *\n/.test(joins.trim()),
  };
}

function innerSteps(step: Step, evidence: Evidence): PrintedStep[] {
  // A test runner's headings and counters are about tests, and what a test prints is not the job's.
  const check = recogniseCommand(step.words);
  if (check?.kinds[0] === "test" && check.script === undefined) return [];
  const printed = printedSteps(step.event.output);
  const makefile = step.cwd === evidence.root ? evidence.lookups.files.get("Makefile")?.[0]?.text : undefined;
  const targets = makeTargets(step, makefile);
  // Headings that the command line itself prints are not this step's.
  const isEchoed = ({ name, place }: PrintedStep): boolean =>
    !place && step.event.command.includes(`= ${name}`) && !step.text.includes(name);
  return printed.length > 0 && !printed.some(isEchoed) ? printed : targets.length > 1 ? targets : [];
}

/** The steps of the job in which this action went wrong. Empty where it is just one command. */
export function jobOf(action: Action, evidence: Evidence): JobStep[] {
  const failing = wentWrong(action) && action.outcome !== "denied" ? culprits(action, evidence) : [];
  const [first, last = first] = [failing[0], failing.at(-1)];
  if (!first || !last) return [];
  const { commands, stopsAtFailure } = neighbours(action, evidence);
  const hasPassed = (step: Step): boolean => {
    const outcome = actionOfStep(step, evidence)?.outcome;
    return outcome === "succeeded" || (stopsAtFailure && (outcome === "unknown" || step === action.step));
  };
  const isUnreached = ({ status, event }: Step): boolean =>
    status === "skipped" ||
    (status === "unknown" && stopsAtFailure && event === action.event && last.filters.length === 0);
  const inner = innerSteps(first, evidence).map((own) => ({ ...asJobStep(first, own.status), ...own }));
  const whole = { ...asJobStep(first, "failed"), name: failing.map(({ text }) => text).join(" && ") };
  const job = [
    ...commands.filter((step) => step.order < first.order && hasPassed(step)).map((step) => asJobStep(step, "done")),
    ...(inner.length > 0 ? inner : [{ ...whole, isAmbiguous: first !== last }]),
    ...commands
      .filter((step) => step.order > last.order && isUnreached(step))
      .map((step) => asJobStep(step, "not_reached")),
  ];
  return job.length > 1 || first !== last ? job.slice(-60) : [];
}

/** The lines in which a registry or a remote says that it accepted something. */
const ACCEPTED = [
  /^\+ @?[\w./-]+@\d+\.\d+\S*$/,
  /^\S+: digest: sha256:/,
  /^Apply complete! /,
  /^\S+\/\S+ (?:created|configured)$/,
  /^\W*(?:successfully )?(?:pushed|published|uploaded|deployed|released) \S/i,
];
const ACTS_OUTSIDE = /\b(?:push|publish|upload|deploy|release|migrat|notif|announc|send|apply)/i;

/** What the steps before the failure changed outside, in their own words where they printed any. */
export function effectsOfJob(job: JobStep[], action: Action, evidence: Evidence): string[] {
  const isAccepted = (line: string): boolean =>
    ACCEPTED.some((pattern) => pattern.test(line)) ||
    (line.includes(" -> ") && !/ -> \w+\/|^From/.test(line) && PUSHED.test(line));
  // What a check prints about pushes is its tests' output.
  const isOnlyCheck = action.run !== undefined && job.length === 0;
  const printed = isOnlyCheck ? [] : action.output.split("\n").filter((line) => line.length < 300 && isAccepted(line));
  const done = job.filter(({ status, name, output, step }) => {
    if (status !== "done" || output.split("\n").some(isAccepted)) return false;
    const own = name === step.text ? actionOfStep(step, evidence) : undefined;
    return own ? hasEffect(own) : ACTS_OUTSIDE.test(name) && !/\bbuild\b/.test(name);
  });
  return [...done.map(({ name }) => name), ...printed.map((line) => line.trim().replace(/\s+/g, " "))].slice(0, 10);
}
