/** Checks that no table knows by their command, and that the log still shows to have run. */
import { type Action, actionsWith, is } from "../actions/index.js";
import type { History } from "../history.js";
import { baseName } from "../paths.js";
import { type CheckCommand, type CheckKind, readOutput } from "../runners/index.js";
import { declaredChecks } from "./declared-scripts.js";
import { findObstacle } from "./obstacles.js";
import { describeCounts, EVERYTHING, type Run, type RunResult, totalCounts } from "./run.js";

const SIGNS: Record<CheckKind, { name: RegExp; output: RegExp }> = {
  test: {
    name: /(?<![a-z])(?:tests?|specs?|suites?|e2e|smoke)(?![a-z])/,
    output:
      /^\W*\d+ (?:\w+ )?(?:successes|passed|passing)\b|\b\d+ (?:tests?|specs?|examples|scenarios)\b.{0,30}\b(?:pass|fail)|\btests? (?:passed|failed)\b/im,
  },
  build: {
    name: /(?<![a-z])(?:build|compile|bundle)(?![a-z])/,
    output:
      /^\W*(?:start(?:ed|ing)? )?(?:building|compiling)\b|\b(?:build|compilation) (?:complete|succe|finished|failed)|\bbuilt in \d/im,
  },
  lint: {
    name: /(?<![a-z])(?:lint\w*|fmt|format)(?![a-z])/,
    output: /^\W*linting\b|\blint\w* (?:passed|failed|clean|ok)\b/im,
  },
  typecheck: { name: /type.?check|check.?types|diagnostics/, output: /\btype.?check\w* (?:passed|failed|clean|ok)\b/i },
};

/** Whether a script or hook announces a step of this kind, in a line such as "lint....Passed" or "[lint] $ …". */
export function namesKind(kind: Run["kind"], output: string): boolean {
  const steps =
    output.match(/^(?:[✔✓√]\S* .{1,50}|.{1,60}\.{3} ?(?:Passed|ok|done)|\[[\w:-]+\] \$|> \S+@\S* \S+)/gm) ?? [];
  return (
    kind !== "check" &&
    steps.some((line) => SIGNS[kind].name.test(line.toLowerCase().replace(/\S+@\S*|\S+\.\w+\b/g, "")))
  );
}

/** The words that say what an action is: a tool's name, or a program with its script or subcommand. */
export function titleOf({ step, name }: Action): string {
  if (!step) return name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  const words = step.argv.filter((word) => !word.startsWith("-") && !/\s/.test(word));
  return words.slice(0, 3).map(baseName).join(" ").toLowerCase();
}

function resultOf(action: Action): RunResult {
  if (action.outcome === "succeeded") return "passed";
  if (action.outcome === "denied" || (action.outcome === "failed" && findObstacle(action.output))) return "blocked";
  if (action.outcome === "failed" && !action.suspects) return "failed";
  return action.outcome === "unknown" || action.suspects ? "unknown" : "unfinished";
}

/** An action taken as a run of this kind. Its own outcome decides, unless it printed a runner's result. */
export function asRun(action: Action, kind: Run["kind"], history: History): Run {
  const reports = action.step ? [] : readOutput(action.output).filter((report) => report.kind === kind);
  const counts = describeCounts(totalCounts(reports));
  const printsFailure =
    reports.some(({ result }) => result === "failed") ||
    /\b[1-9]\d* (?:tests? )?fail(?:ed|ures?)\b/.test(action.output);
  return {
    order: action.order,
    origin: action.event.origin,
    step: action.step,
    command: action.name,
    cwd: action.step?.cwd ?? history.root,
    kind,
    implied: false,
    tools: [],
    innerCommands: [],
    formats: false,
    selection: EVERYTHING,
    languages: [],
    result: printsFailure ? "failed" : resultOf(action),
    detail: [action.detail, counts].filter(Boolean).join(": "),
    reports,
    output: action.output,
    remote: false,
    stashed: false,
  };
}

/** Unknown commands and tool calls whose name or output fits this kind of check, oldest first. */
export function runsThatFit(kind: CheckKind, history: History): Run[] {
  const { name, output } = SIGNS[kind];
  const fits = (action: Action): boolean =>
    action.roles.length === 1 &&
    action.runs.length === 0 &&
    (name.test(titleOf(action)) || (isAlone(action) && output.test(action.output)));
  return actionsWith("unknown", history)
    .filter(fits)
    .map((action) => asRun(action, kind, history));
}

/** No check on the same command line can have printed its output. */
function isAlone({ event }: Action): boolean {
  return event.type !== "command" || !/&&|;|\n/.test(event.command.replace(/^cd \S+ *(?:&&|;)/, ""));
}

function declaredRun(action: Action, kind: CheckKind, checks: CheckCommand[], history: History): Run[] {
  const own = checks.filter((check) => check.kinds.includes(kind) || check.includes.includes(kind));
  const [shown] = action.runs;
  if (own.length === 0 || action.outcome !== "succeeded") return [];
  const tools = own.filter((check) => check.script === undefined).map(({ tool }) => tool);
  const innerCommands = own.map(({ tool, script }) => [tool, script].filter(Boolean).join(" "));
  const languages = own.flatMap((check) => check.languages);
  return [
    {
      ...asRun(action, kind, history),
      cwd: shown?.cwd ?? action.step?.cwd ?? history.root,
      script: shown?.script,
      tools,
      innerCommands,
      languages,
    },
  ];
}

/** Scripts that passed without showing this kind of check, and that the project declares to include it. */
function declaredRuns(kind: CheckKind, history: History): Run[] {
  const checksOf = new Map<string, CheckCommand[]>();
  return [...actionsWith("check", history), ...actionsWith("unknown", history)].flatMap((action) => {
    if (!action.step || action.runs.some((run) => run.kind === kind)) return [];
    const script = is(action, "check")
      ? action.runs[0]?.script
      : /^(?:npm|pnpm|yarn|bun|make|just|mise)(?: run)? ([\w:.-]+)$/.exec(action.request)?.[1];
    if (script === undefined) return [];
    if (!checksOf.has(script)) checksOf.set(script, declaredChecks(script, history));
    return declaredRun(action, kind, checksOf.get(script) ?? [], history);
  });
}

const withDeclared = new WeakMap<Run[], Map<Run["kind"], Run[]>>();

/** All runs, oldest first, with those of this kind that scripts are declared to have made. */
export function runsWithDeclared(kind: Run["kind"], history: History): Run[] {
  if (kind === "check") return history.runs;
  const byKind = withDeclared.get(history.runs) ?? new Map<Run["kind"], Run[]>();
  withDeclared.set(history.runs, byKind);
  if (!byKind.has(kind))
    byKind.set(
      kind,
      [...history.runs, ...declaredRuns(kind, history)].sort((a, b) => a.order - b.order),
    );
  return byKind.get(kind) as Run[];
}
