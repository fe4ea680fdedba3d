/** What an action is aimed at, and so which later action is a retry of it. */
import type { ToolEvent } from "../../model/events.js";
import { identityOf } from "../runs/run.js";
import { gitArguments, operands, type Step } from "../shell/step.js";
import { addresseesIn, plainFields, targetsIn } from "../tool-names.js";
import { type Action, type Aim, is } from "./action.js";
import { isRehearsal } from "./roles.js";

const TRACKERS = /^(?:gh|glab|bd|br|jira|linear|tea)$/;

export const isDryRun = (step: Step): boolean =>
  isRehearsal(step.argv.join(" ")) || (gitArguments(step)?.[0] === "push" && step.argv.includes("-n"));

function purposeOf(step: Step): string {
  const [subcommand] = gitArguments(step) ?? [];
  if (subcommand) return `git ${subcommand}`;
  const named = operands(step.argv).filter((word) => !/\s/.test(word));
  const depth = TRACKERS.test(step.program) || /^(?:run|compose)$/.test(named[0] ?? "") ? 2 : 1;
  return [step.program, ...named.slice(0, depth).filter((word) => !/^\d+$/.test(word))].join(" ");
}

/** The remote and the ref that a push names. */
function destinationOf(push: Step): Record<string, string> {
  const words = gitArguments(push) ?? [];
  const [remote, refspec = words.includes("--tags") ? "tags" : undefined] = operands(words);
  const ref = refspec?.replace(/^.*:|^\+/, "").replace(/^refs\/heads\//, "");
  return { ...(remote && { remote }), ...(ref && ref !== "HEAD" && !ref.includes("$") && { ref }) };
}

function aimOfStep(action: Action, step: Step): Aim {
  const run = is(action, "check") ? action.run : undefined;
  return {
    purpose: run ? identityOf(run) : `${isDryRun(step) ? "rehearse " : ""}${purposeOf(step)}`,
    addressees: is(action, "push") ? destinationOf(step) : undefined,
    targets: TRACKERS.test(step.program)
      ? step.argv.filter((word) => /^(?:\d+|[A-Za-z]+-[a-z]*\d\w*)$/.test(word))
      : [],
  };
}

function aimOfTool(action: Action, { name, input }: ToolEvent): Aim {
  return {
    purpose: [name, ...plainFields(input).flatMap(([key, value]) => (key === "action" ? value : []))].join(" "),
    targets: targetsIn(input),
    addressees: is(action, "write") ? addresseesIn(input) : undefined,
  };
}

export function aimOf(action: Action): Aim {
  if (action.step) return aimOfStep(action, action.step);
  return action.tool ? aimOfTool(action, action.tool) : { purpose: action.name, targets: [] };
}

export function sharesTarget(a: Aim, b: Aim): boolean {
  return a.targets.some((target) => b.targets.includes(target));
}

export function mayShareTarget(a: Aim, b: Aim): boolean {
  return a.targets.length === 0 || b.targets.length === 0 || sharesTarget(a, b);
}

export function isSameAim(a: Aim, b: Aim): boolean {
  if (a.purpose !== b.purpose || !mayShareTarget(a, b)) return false;
  return Object.entries(a.addressees ?? {}).every(([key, own]) => (b.addressees?.[key] ?? own) === own);
}
