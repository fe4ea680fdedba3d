import { remembered } from "../text/remembered.js";
import { maskSecrets } from "../text/secrets.js";
import type { History } from "./history.js";
import { baseName, resolvePath } from "./paths.js";
import type { RequiredCheck } from "./project-rules.js";
import { parseShellText } from "./shell/parse.js";
import type { Step } from "./shell/step.js";

/** A receipt holds its command with the secrets masked. */
const maskedRun = remembered(maskSecrets);

const MOST_RECIPE_LINES = 50;
const SET_UP = /^(?:cd|pushd|popd|set|export|source|\.|echo)$/;
/** Options that change only how much is printed, or how. */
const COSMETIC = /^(?:-[vq]+|-s|--(?:silent|quiet|verbose|(?:no-)?colou?r\S*|reporter=\S+|tb=\S+|))$/;

function essence({ argv: [program = "", ...words] }: Step): string {
  const kept = words.filter((word) => !COSMETIC.test(word));
  const isScript = /^(?:npm|pnpm|yarn)$/.test(program) && kept[0] === "run";
  return JSON.stringify([program, ...kept.slice(isScript ? 1 : 0)].map((word) => word.replace(/^\.\/|\/$/g, "")));
}

/** Variables that a command is given: `LIVE=1 npm test` is another check than `npm test`. */
const settingsOf = ({ text }: Step): string[] => text.match(/(?<=^|\s)[A-Z_][A-Z\d_]*=\S*/g) ?? [];

/** What a step sets for the commands after it: its variables, or the file that it reads them from. */
function setUpBy(step: Step): string[] {
  if (step.program === "export") return settingsOf(step);
  return /^(?:source|\.)$/.test(step.program) && !step.text.includes("activate") ? [baseName(step.argv[1] ?? "")] : [];
}

function isRunOf(wanted: Step, step: Step, setUp: string[]): boolean {
  return (
    step.program.replace(/^\.\//, "") === wanted.program.replace(/^\.\//, "") &&
    step.status !== "skipped" &&
    step.cwd === wanted.cwd &&
    essence(step) === essence(wanted) &&
    [...setUp, ...settingsOf(wanted)].every((setting) => maskSecrets(step.event.command).includes(setting))
  );
}

/** Whether a step's whole command line is the check's, so that the line's exit code is the check's own. */
export function isWholeLine({ run = "" }: RequiredCheck, { event }: Step, history: History): boolean {
  return (
    (event.command.trim() === run || event.command === maskedRun(run)) &&
    resolvePath(history.root, event.cwd ?? ".") === history.top
  );
}

/** `make` and `just` print each line of a recipe as they run it, and succeed only if each did. */
function recipeOf({ program, argv, status, cwd, event }: Step): Step[] {
  if (!/^(?:make|just)$/.test(program) || status !== "passed" || argv.some((word) => word.startsWith("-"))) return [];
  const lines = event.output.split("\n").filter((line) => /^[a-z.][\w./-]*(?: [^|;]{1,200})?$/.test(line));
  return lines.slice(0, MOST_RECIPE_LINES).flatMap((line) => parseShellText(line, cwd).steps);
}

/** For each command in a check's `run`, the logged steps that are that command, oldest first. */
export function stepsOfCheck(check: RequiredCheck, history: History): Step[][] {
  if (check.run === undefined) return [];
  const [all = [], masked = []] = [check.run, maskedRun(check.run)].map(
    (run) => parseShellText(run, history.top).steps,
  );
  const matcherOf = (wanted: Step): ((step: Step) => boolean) => {
    const place = all.indexOf(wanted);
    const setUp = masked.slice(0, place).flatMap(setUpBy);
    const asMasked = masked[place] ?? wanted;
    const asTyped = { ...wanted, text: asMasked.text };
    return (step) =>
      isWholeLine(check, step, history)
        ? step.text === wanted.text || step.text === asMasked.text
        : isRunOf(asMasked, step, setUp) ||
          isRunOf(asTyped, step, setUp) ||
          recipeOf(step).some((inner) => isRunOf(asTyped, inner, setUp));
  };
  const working = all.filter((step) => !SET_UP.test(step.program) && !step.readsPipe);
  const isOtherCheck = (other: RequiredCheck, step: Step): boolean =>
    other.run !== check.run && other.run?.endsWith(` ${check.run}`) === true && step.event.command.includes(other.run);
  return (working.length > 0 ? working : all).map((wanted) =>
    history.steps
      .filter(matcherOf(wanted))
      .filter((step) => !history.rules.checks.some((other) => isOtherCheck(other, step))),
  );
}

/** Marks each run with what the config says of its command. */
export function markConfiguredRuns(history: History): void {
  for (const check of history.rules.checks) {
    const steps = new Set(stepsOfCheck(check, history).flat());
    for (const run of history.runs.filter(({ step }) => step && steps.has(step))) {
      run.services ??= check.services;
      if (check.expect === "fail") run.expectedToFail = true;
    }
  }
}
