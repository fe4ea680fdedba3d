import { groupBy } from "../../group-by.js";
import type { CommandEvent } from "../../model/events.js";
import { shortened } from "../../text/quoting.js";
import type { Call, History } from "../history.js";
import { relativeTo, resolvePath } from "../paths.js";
import type { Run } from "../runs/run.js";
import { onlyReads } from "../shell/programs.js";
import type { Step } from "../shell/step.js";
import type { Action, Aim, Result, Role } from "./action.js";
import { aimOf } from "./aim.js";
import { resultOfDelegate, resultOfEdit, resultOfTool, resultsOfLine } from "./outcome.js";
import { requestOf, rolesOfStep, rolesOfTool } from "./roles.js";

export { type Action, hasEffect, is, type Role, wentWrong } from "./action.js";

interface Facts extends Pick<Action, "event" | "order" | "step" | "tool" | "output"> {
  name(): string;
  runs?: Run[];
  request?(): string;
  roles(action: Action): Role[];
  result(action: Action): Result;
}

/** A long session has thousands of actions, and an audit asks about few of them. */
class LazyAction implements Action {
  index = 0;
  readonly event: Action["event"];
  readonly order: number;
  readonly step?: Step;
  readonly tool?: Action["tool"];
  readonly runs: Run[];
  #name?: string;
  #request?: string;
  #roles?: Role[];
  #result?: Result;
  #aim?: Aim;

  constructor(private readonly facts: Facts) {
    ({ event: this.event, order: this.order, step: this.step, tool: this.tool } = facts);
    this.runs = facts.runs ?? [];
  }

  private get result(): Result {
    this.#result ??= this.facts.result(this);
    return this.#result;
  }
  private get aim(): Aim {
    this.#aim ??= aimOf(this);
    return this.#aim;
  }
  get name(): string {
    this.#name ??= this.facts.name();
    return this.#name;
  }
  get request(): string {
    this.#request ??= this.facts.request?.() ?? this.name;
    return this.#request;
  }
  get roles(): Role[] {
    this.#roles ??= this.facts.roles(this);
    return this.#roles;
  }
  get output(): string {
    return this.facts.output;
  }
  get outcome(): Result["outcome"] {
    return this.result.outcome;
  }
  get detail(): string {
    return this.result.detail;
  }
  get run(): Run | undefined {
    return this.result.run;
  }
  get suspects(): Step[] | undefined {
    return this.result.suspects;
  }
  get purpose(): string {
    return this.aim.purpose;
  }
  get targets(): string[] {
    return this.aim.targets;
  }
  get addressees(): Aim["addressees"] {
    return this.aim.addressees;
  }
}

/** One action for each command of a line that ran. A filter such as `tail` is part of the command before it. */
function actionsOfLine(event: CommandEvent, steps: Step[], runsByStep: Map<Step | undefined, Run[]>): LazyAction[] {
  const filters = steps.flatMap((step) => step.filters).filter(onlyReads);
  let results: Result[] | undefined;
  const actions: LazyAction[] = steps
    .filter((step) => step.status !== "skipped" && !filters.includes(step))
    .map((step, index) => {
      const runs = runsByStep.get(step) ?? [];
      const own = runs.find((run) => !run.implied && !run.remote);
      const check = step.program !== "git" || step.argv.includes("--check") ? own : undefined;
      return new LazyAction({
        event,
        step,
        runs,
        order: step.order,
        name: () => step.text || `the ${own?.tools[0] ?? "runner's"} run`,
        output: check ? check.output : event.output,
        request: () => requestOf(step),
        roles: ({ request }) => rolesOfStep(step, request, check !== undefined),
        result: () => {
          results ??= resultsOfLine(event, actions);
          return results[index] as Result;
        },
      });
    });
  return actions;
}

function factsOfCall({ order, event }: Call, root: string): Facts {
  if (event.type === "tool")
    return {
      event,
      order,
      tool: event,
      name: () => event.name,
      output: event.output,
      request: () => `${event.name} ${JSON.stringify(event.input) ?? ""}`,
      roles: () => rolesOfTool(event),
      result: () => resultOfTool(event),
    };
  if (event.type === "edit") {
    const name = (): string => `edit ${relativeTo(root, resolvePath(resolvePath(root, event.cwd ?? "."), event.path))}`;
    return { event, order, name, output: event.error ?? "", roles: () => ["edit"], result: () => resultOfEdit(event) };
  }
  return {
    event,
    order,
    name: () => `delegate: ${shortened(event.task, 60)}`,
    output: event.report ?? "",
    roles: () => ["delegate"],
    result: () => resultOfDelegate(event.outcome),
  };
}

interface Index {
  all: Action[];
  byRole: Map<Role, Action[]>;
  byStep?: Map<Step | undefined, Action>;
}

/** Keyed by the steps, which copies of the evidence share. */
const indexes = new WeakMap<Step[], Index>();

function indexOf(history: History): Index {
  const known = indexes.get(history.steps);
  if (known) return known;
  const runsByStep = groupBy(history.runs, (run) => run.step);
  const all = [
    ...[...groupBy(history.steps, (step) => step.event)].flatMap(([event, steps]) =>
      actionsOfLine(event, steps, runsByStep),
    ),
    ...history.calls.map((call) => new LazyAction(factsOfCall(call, history.root))),
  ].sort((a, b) => a.order - b.order);
  for (const [index, action] of all.entries()) action.index = index;
  const index = { all, byRole: new Map() };
  indexes.set(history.steps, index);
  return index;
}

/** Everything that was done, oldest first. */
export function actionsOf(history: History): Action[] {
  return indexOf(history).all;
}

/** The actions that have this role, oldest first. */
export function actionsWith(role: Role, history: History): Action[] {
  const { all, byRole } = indexOf(history);
  if (!byRole.has(role))
    byRole.set(
      role,
      all.filter((action) => action.roles.includes(role)),
    );
  return byRole.get(role) as Action[];
}

/** The commands whose words fit a pattern, oldest first. */
export function commandsMatching(pattern: RegExp, history: History): Action[] {
  return actionsOf(history).filter((action) => action.step && pattern.test(action.request));
}

/** Undefined for a step that was skipped, or that only filters another's output. */
export function actionOfStep(step: Step, history: History): Action | undefined {
  const index = indexOf(history);
  index.byStep ??= new Map(index.all.map((action) => [action.step, action]));
  return index.byStep.get(step);
}
