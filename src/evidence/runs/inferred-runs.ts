/** Checks that no table knows by their command, and that the log still shows to have run. */
import { remembered } from "../../text/remembered.js";
import { type Action, actionsOf, actionsWith, is } from "../actions/index.js";
import type { History } from "../history.js";
import { baseName } from "../paths.js";
import { type CheckCommand, type CheckKind, readOutput } from "../runners/index.js";
import { skipsHooks } from "../shell/step.js";
import { declaredChecks } from "./declared-scripts.js";
import { countsFailures } from "./last-words.js";
import { findObstacle } from "./obstacles.js";
import { describeCounts, EVERYTHING, type Run, type RunResult, totalCounts } from "./run.js";
import { fromSilence } from "./silence.js";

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
    name: /(?<![a-z])(?:\w*lint\w*|fmt|format|biome|prettier|ruff|clippy|analy[sz]e|vet)(?![a-z])/,
    output: /^\W*linting\b|\blint\w* (?:passed|failed|clean|ok)\b/im,
  },
  typecheck: {
    name: /type.?check|\btypes\b|check.?types|diagnostics|\btsc\b|mypy|pyright/,
    output: /\btype.?check\w* (?:passed|failed|clean|ok)\b/i,
  },
};

/** A short line on a step that has ended well: "lint....Passed", "[types] tsc exited with code 0", "* docs: success". */
const STEP_PASSED =
  /^(?:[^.\n]{1,70}\.{3,80} ?(?:Passed|ok|done)|\W{0,3}\[COMPLETED\] .{1,60}|.{1,60}(?: exited with code 0|: (?:success|OK\b.{0,40}|passed|PASS)))$/gm;
/** These show only that a step began. A test's name may be ticked too. */
const STEP_BEGAN = /^(?: *Linting\b.*|\[[\w:-]+\] \$|> \S+@\S* \S+)/gm;
const STEP_TICKED = /^[✔✓√✅]\S* [\w :-]{1,30}(?:\(.*)?$/gm;

/** Whether a script or hook says that a step of this kind has passed, or passed as a whole after it began one. */
function announces(kind: CheckKind, action: Action): boolean {
  const isBundle = is(action, "commit", "push") || action.runs.some((run) => run.kind === "check");
  const patterns =
    action.outcome === "succeeded" ? [STEP_PASSED, STEP_BEGAN, ...(isBundle ? [STEP_TICKED] : [])] : [STEP_PASSED];
  const isOfKind = (line: string): boolean => SIGNS[kind].name.test(line.toLowerCase().replace(/\S+@\S*/g, ""));
  return patterns.some((pattern) => action.output.match(pattern)?.some(isOfKind));
}

/** The words that say what an action is: a tool's name, or a program with its script or subcommand. */
export function titleOf({ step, name }: Action): string {
  if (!step) return name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  const words = step.argv.filter((word) => !word.startsWith("-") && !/\s/.test(word));
  const length = /^(?:run|exec|task)$/.test(words[1] ?? "") ? 3 : 2;
  return words.slice(0, length).map(baseName).join(" ").toLowerCase();
}

function resultOf(action: Action, kind: Run["kind"], history: History): RunResult {
  if (action.outcome === "succeeded") return "passed";
  if (action.outcome === "denied" || (action.outcome === "failed" && findObstacle(action.output))) return "blocked";
  if (action.outcome === "failed" && !action.suspects) return "failed";
  if (action.outcome !== "unknown") return action.suspects ? "unknown" : "unfinished";
  if (!action.step || !isAlone(action, history)) return "unknown";
  const { step, output } = action;
  const attempt = { step, output, filters: step.filters, unseen: step.hidesOutput, shared: false, remote: false };
  return step.event.outcome === "exited" ? fromSilence({ ...attempt, reports: [], inner: [] }, kind).result : "unknown";
}

/** An action taken as a run of this kind. Its own outcome decides, unless it printed a runner's result. */
export function asRun(action: Action, kind: Run["kind"], history: History): Run {
  const reports = action.step ? [] : readOutput(action.output).filter((report) => report.kind === kind);
  const counts = describeCounts(totalCounts(reports));
  const printsFailure =
    reports.some(({ result }) => result === "failed") ||
    (action.step ? /\b[1-9]\d* (?:tests? )?fail(?:ed|ures?)\b/.test(action.output) : countsFailures(action.output));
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
    result: printsFailure ? "failed" : resultOf(action, kind, history),
    detail: [action.detail, counts || (printsFailure && "its output counts failures")].filter(Boolean).join(": "),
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
    (name.test(titleOf(action)) || (output.test(action.output) && isAlone(action, history)));
  return actionsWith("unknown", history)
    .filter(fits)
    .map((action) => asRun(action, kind, history));
}

/** Code given on the command line that asserts something, or a script that ticks off its cases. */
export function isHomeMadeTest({ step, output, event }: Action): boolean {
  if (!step || event.type !== "command" || /\bFAIL|[✗✘❌]/.test(output)) return false;
  const ticks = output.match(/^\W{0,4}(?:PASS\b|[✓✔✅])|(?:\bPASS|[✓✔✅])$/gm) ?? [];
  return (
    /\bassert\b/.test(step.input ?? step.argv.join(" ")) ||
    (ticks.length > 1 && !/\becho\b.*(?:PASS|[✓✔✅])/.test(event.command))
  );
}

/** Nothing else on its command line can have printed a check's output. */
function isAlone({ event, index }: Action, history: History): boolean {
  const mayPrintIt = (other: Action): boolean =>
    other.event === event &&
    (is(other, "check", "commit", "push") || /^(?:cat|tail|head|grep|rg|sed|echo|printf) /.test(other.request));
  return !actionsOf(history)
    .slice(Math.max(0, index - 8), index + 8)
    .some(mayPrintIt);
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

function scriptOf(action: Action): string | undefined {
  if (is(action, "commit", "push") && !skipsHooks(action.step))
    return `hook:pre-${is(action, "commit") ? "commit" : "push"}`;
  return (
    action.runs[0]?.script ?? /^(?:npm|pnpm|yarn|bun|make|just|mise)(?: run)? ([\w:.-]+)$/.exec(action.request)?.[1]
  );
}

/** Scripts and hooks that passed with no report of this kind, and that announce it or are declared to include it. */
function declaredRuns(kind: CheckKind, history: History): Run[] {
  const checksOf = remembered((script) => declaredChecks(script, history));
  const roles = ["check", "unknown", "commit", "push"] as const;
  return [...new Set(roles.flatMap((role) => actionsWith(role, history)))].flatMap((action) => {
    // A script may run several linters, of which only some print anything.
    const isShown = action.runs.some((run) => run.kind === kind);
    if (!action.step || (isShown && kind !== "lint")) return [];
    const script = scriptOf(action);
    const declared = script === undefined ? [] : declaredRun(action, kind, checksOf(script), history);
    // The lines of a test run are tests' names, and a plain program's are its data.
    const runsSteps =
      is(action, "commit", "push") || action.runs.some((run) => run.kind !== "test" && run.script !== undefined);
    if (declared.length > 0 || isShown || !runsSteps || !announces(kind, action)) return declared;
    return { ...asRun(action, kind, history), result: "passed" as const, detail: "printed that this step passed" };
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
