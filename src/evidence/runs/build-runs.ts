import type { Artifact } from "../../model/artifact.js";
import { COMMITTED, PUSHED } from "../actions/answers.js";
import { baseName, resolvePath } from "../paths.js";
import {
  type CheckCommand,
  type CheckKind,
  type RunnerReport,
  recogniseCommand,
  type Selection,
} from "../runners/index.js";
import { gitArguments, skipsHooks } from "../shell/step.js";
import type { Attempt } from "./attribution.js";
import { outcomeOf } from "./result.js";
import { describeCounts, EVERYTHING, type Run } from "./run.js";

const BUILD_OUTPUT = /^(?:\.\/)?(?:dist|out)\//;

const unique = <T>(items: T[]): T[] => [...new Set(items)];

/** A folder that holds all the tests, or all the source, selects everything. */
function withoutWholeFolders(selection: Selection, kind: Run["kind"]): Selection {
  const whole =
    kind === "test"
      ? /^(?:\.\/)?(?:tests?|specs?|__tests__|src)\/?(?:\*[^/]*|\*\*\/\*[^/]*)?$/
      : /^(?:\.\/)?(?:src|lib|app)\/?(?:\*.*)?$/;
  return selection.paths.some((path) => whole.test(path) || /\.slnx?$/.test(path))
    ? { ...selection, paths: [] }
    : selection;
}

/** In `gradle :core:test lint`, only the tests are narrowed to that project. */
function selectionOf({ check, step }: Attempt, kind: Run["kind"]): Selection {
  const selection = check?.selection ?? EVERYTHING;
  // The arguments of `npm test` narrow its tests, and not the linter that its `pretest` script runs.
  if (check?.kinds[0] === "test" && kind !== "check" && ![...check.kinds, ...check.includes].includes(kind))
    return { ...EVERYTHING, packages: selection.packages };
  if (check?.tool !== "gradle" || selection.packages.length === 0) return selection;
  const isForAll = (task: string): boolean =>
    /^[a-z]\w*$/.test(task) && recogniseCommand([step.program, task])?.kinds[0] === kind;
  return step.argv.slice(1).some(isForAll) ? { ...selection, packages: [] } : selection;
}

/** A script that is not named for a check, such as a release, and whose checks passed before something else failed. */
function failsAfterItsChecks({ check, step, reports }: Attempt): boolean {
  const isScript = !check?.kinds.length && step.program !== "git";
  return (
    isScript && step.status === "failed" && reports.length > 0 && reports.every(({ result }) => result === "passed")
  );
}

function runOf(attempt: Attempt, kind: Run["kind"], own: CheckKind[]): Run | undefined {
  const { step, check } = attempt;
  const implied = kind !== "check" && !own.includes(kind);
  const isMain = check?.kinds[0] === kind || (own.length === 1 && !failsAfterItsChecks(attempt));
  const otherFailed = attempt.reports.some((report) => report.result === "failed" && report.kind !== kind);
  const outcome = outcomeOf(attempt, kind, isMain && !implied && !otherFailed);
  const reports = attempt.reports.filter((report) => kind === "check" || report.kind === kind);
  const serves = (command: CheckCommand): boolean =>
    kind === "check" || [...command.kinds, ...command.includes].includes(kind);
  const inner = attempt.inner.filter((item) => serves(item.check));
  // Tests that ran, even failing ones, were compiled first.
  const compiled =
    implied &&
    reports.length === 0 &&
    attempt.reports.some(
      (report) => report.kind === "test" && (report.counts.passed || report.parts.some((part) => part.passed)),
    );
  const decided = compiled ? { result: "passed" as const, detail: "compiled and ran its tests" } : outcome;
  if (!decided || (implied && decided.result !== "passed" && reports.length === 0)) return undefined;
  const commands = [...(check && serves(check) ? [check] : []), ...inner.map((item) => item.check)];
  const direct = commands.filter((command) => command.script === undefined);
  const formatters = [...direct, ...(direct.length === 0 ? commands : [])];
  return {
    order: step.order,
    origin: step.event.origin,
    step,
    command: step.text,
    cwd: check?.directory ? resolvePath(step.cwd, check.directory) : step.cwd,
    kind,
    implied,
    tools: unique([...direct.map((command) => command.tool), ...reports.map((report) => report.tool)]),
    innerCommands: inner.map((item) => item.step.argv.join(" ")),
    script: check?.script,
    formats: kind === "lint" && formatters.length > 0 && formatters.every((command) => command.formats),
    selection: withoutWholeFolders(selectionOf(attempt, kind), kind),
    languages: unique([
      ...commands.flatMap((command) => command.languages),
      ...reports.flatMap((report) => report.languages),
    ]),
    ...decided,
    reports,
    output: attempt.unseen ? "" : attempt.output,
    remote: attempt.remote,
    stashed: false,
  };
}

function runsOf(attempt: Attempt): Run[] {
  const { check, step, inner, reports } = attempt;
  if (step.status === "skipped") return [];
  const commands = [...(check ? [check] : []), ...inner.map((item) => item.check)];
  const own = unique([...commands.flatMap((command) => command.kinds), ...reports.map((report) => report.kind)]).filter(
    (kind) => !check?.skips?.includes(kind),
  );
  const kinds: Run["kind"][] = unique([...own, ...commands.flatMap((command) => command.includes)]);
  const isBundle =
    check?.composite || failsAfterItsChecks(attempt) || (!check?.kinds.length && own.length > 1 && !attempt.remote);
  return (isBundle ? [...kinds, "check" as const] : kinds).flatMap((kind) => runOf(attempt, kind, own) ?? []);
}

/** When the binaries were last built. Unknown until a build is seen, and an unknown command may be one. */
function builtAfter({ step, check }: Attempt, runs: Run[], before: number | undefined): number | undefined {
  const build = runs.find(({ kind }) => kind === "build");
  if (build?.result === "failed" || (check?.kinds.includes("build") && step.status === "failed")) return before ?? 0;
  return build || (!check && before !== undefined) ? step.order : before;
}

/** The passes that a hook showed itself to include when it stopped git, now that git has gone through. */
function passedHook({ step, output }: Attempt, shown: Run[], runs: Run[]): Run[] {
  const wentThrough = step.status === "passed" || (step.argv.includes("commit") ? COMMITTED : PUSHED).test(output);
  if (!wentThrough || skipsHooks(step)) return [];
  const own = { order: step.order, origin: step.event.origin, step, command: step.text, output, reports: [] };
  return shown
    .filter(({ kind, result }) => result === "failed" && !runs.some((run) => run.kind === kind))
    .map((run) => ({ ...run, ...own, result: "passed", detail: "went through the hook that had stopped it" }));
}

/** What a script showed of itself once also holds where it passes with its output cut. */
function unseenParts(attempt: Attempt, shown: Run[], runs: Run[]): Run[] {
  const [first] = runs;
  if (!first || attempt.reports.length + attempt.inner.length > 0) return [];
  return shown
    .filter(({ kind, implied }) => !implied && !runs.some((run) => run.kind === kind))
    .filter(({ kind }) => outcomeOf(attempt, kind, false)?.result === "passed")
    .map(({ kind, tools, formats, languages }) => ({ ...first, kind, tools, formats, languages }));
}

export function runsOfAll(attempts: Attempt[]): Run[] {
  const shownBefore = new Map<string, Run[]>();
  let lastBuild: number | undefined;
  return attempts.flatMap((attempt) => {
    const { step, check, reports, inner } = attempt;
    const runs = runsOf(attempt);
    const runsOutput = check?.kinds[0] === "test" && check.selection.paths.some((path) => BUILD_OUTPUT.test(path));
    if (check?.prebuilt || runsOutput) for (const run of runs) run.builtAt = lastBuild;
    else lastBuild = builtAfter(attempt, runs, lastBuild);
    const hook = check ? undefined : gitArguments(step)?.[0];
    if ((hook ?? runs[0]?.script) === undefined || step.status === "skipped") return runs;
    const key = hook ? `git ${hook}` : `${runs[0]?.cwd} ${runs[0]?.script}`;
    const shown = shownBefore.get(key) ?? [];
    if (reports.length + inner.length > 0) shownBefore.set(key, runs);
    return [...(hook ? passedHook : unseenParts)(attempt, shown, runs), ...runs];
  });
}

/** A result file stands for the run that wrote it. */
export function runOfArtifact(artifact: Artifact, logged: Run[], end: number, root: string): Run[] {
  const { content } = artifact;
  if (!("passed" in content)) return [];
  const counts = { passed: content.passed, failed: content.failed, skipped: content.skipped };
  const result =
    content.failed > 0 ? "failed" : !content.complete ? "unfinished" : content.passed === 0 ? "no_tests" : "passed";
  const detail = `records ${describeCounts(counts) || "no test"}${content.complete ? "" : ", and is cut off"}`;
  const report: RunnerReport = {
    tool: content.type,
    kind: "test",
    result,
    counts,
    parts: [],
    failures: content.failures.map((name) => ({ name })),
    passes: content.passes,
    closingLine: detail,
    lineIndex: 0,
    languages: [],
  };
  const tests = logged.filter((run) => run.kind === "test");
  const writer = tests.findLast((run) => run.step?.event.command.includes(baseName(artifact.path))) ?? tests.at(-1);
  if (writer && writer.reports.length > 0 && writer.result !== "unknown") return [];
  const unlogged = {
    order: end,
    // A report that was copied or downloaded is newer than its run.
    reportedAt: Math.min(artifact.modifiedAt, content.ranAt ?? Infinity),
    command: "",
    cwd: root,
    tools: [],
    innerCommands: [],
    selection: EVERYTHING,
    languages: [],
  };
  const base = writer ? { ...writer, order: writer.order + 0.5 } : unlogged;
  return [
    {
      ...base,
      origin: { file: artifact.path, line: 1 },
      kind: "test",
      implied: false,
      formats: false,
      result,
      detail,
      reports: [report],
      output: "",
      remote: false,
      stashed: false,
    },
  ];
}
