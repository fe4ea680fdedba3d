/** Gives each runner's report, and each command that a script echoed, to the step of the line that printed it. */
import type { CommandEvent } from "../../model/events.js";
import { rememberedFor } from "../../text/remembered.js";
import { type CheckCommand, echoedScripts, type RunnerReport, readOutput, recogniseCommand } from "../runners/index.js";
import { parseShellText } from "../shell/parse.js";
import type { Step } from "../shell/step.js";
import type { Attempt, InnerCheck } from "./attribution.js";

const has = (kinds: string[], kind: string): boolean => kinds.includes(kind);

function fitnessOfCheck(check: CheckCommand, step: Step, tool: string, kind: string): number {
  // Of two runs of one tool, the one that was asked for this, and was not told to be quiet, printed it.
  if (check.tool === tool)
    return 5 + (has(check.kinds, kind) ? 0.5 : 0) - (tool === "gradle" && step.argv.includes("-q") ? 0.75 : 0);
  if (has(check.kinds, kind)) {
    // Of `fmt && lint`, a linter's complaint is the second's.
    const isUnlike = Boolean(check.formats) !== Boolean(recogniseCommand(tool.split(" "))?.formats);
    return (check.script === undefined ? 3.5 : 4) - (isUnlike ? 0.25 : 0);
  }
  // Of `test && build`, the compiler's errors are the build's.
  if (check.script !== undefined && kind === "typecheck" && has(check.kinds, "build")) return 2.75;
  if (check.script !== undefined || check.composite) return check.kinds.length === 0 ? 3 : 2;
  return has(check.includes, kind) ? 2 : 1;
}

/** How likely a step is to have printed a report of this tool and kind. Git prints one only from a hook. */
function fitness({ check, step, unseen }: Attempt, tool: string, kind: string): number {
  if (unseen) return 0;
  if (check) return fitnessOfCheck(check, step, tool, kind);
  if (step.program !== "git") return 2.5;
  return step.argv.includes("commit") ? 1 : 0.5;
}

/** The best owner; among equals, the first that has none of this kind yet, since output comes in order. */
function ownerOf(
  attempts: Attempt[],
  tool: string,
  kind: string,
  isServed: (attempt: Attempt) => boolean,
): Attempt | undefined {
  const best = Math.max(...attempts.map((attempt) => fitness(attempt, tool, kind)));
  const equals = attempts.filter((attempt) => best > 0 && fitness(attempt, tool, kind) === best);
  return equals.find((attempt) => !isServed(attempt)) ?? equals.at(-1);
}

/** These print each command of a recipe as it is, and stop at the first that fails. */
const printsRecipes = ({ check, step }: Attempt): boolean =>
  /^(?:make|just)$/.test(check?.tool ?? "") && !step.argv.some((word) => /^-[jki]/.test(word));

function innerChecks(output: string, cwd: string, scripts: Attempt[]): InnerCheck[] {
  const isCommand = (line: string): boolean =>
    /^[a-z.][\w./-]*(?: [^:]{1,200})?$/.test(line) &&
    recogniseCommand(line.replace(/^cd \S+ && /, "").split(" ")) !== undefined;
  const marked = echoedScripts(output);
  const bare = marked.length === 0 && scripts.some(printsRecipes) ? output.split("\n").filter(isCommand) : [];
  return [...marked, ...bare].flatMap((script, index) =>
    parseShellText(script, cwd).steps.flatMap((step) => {
      const check = recogniseCommand(step.words);
      const masked = /\|\| *(?:true|:|exit 0|echo)|; *(?:true|exit 0)/.test(script);
      return check && !check.inert ? [{ step, check, masked, isFollowed: index < bare.length - 1 }] : [];
    }),
  );
}

/** Several tools print the same lines; the command tells which one did. */
function toolMeant(report: RunnerReport, commands: (CheckCommand | undefined)[]): Pick<RunnerReport, "tool" | "kind"> {
  const isRun = (kind: string): boolean => commands.some((command) => command && has(command.kinds, kind));
  // "BUILD FAILED" with no compiler error is the failure of whatever task was asked for.
  const isBare = report.result === "failed" && report.failures.length === 0 && !isRun(report.kind);
  const { tool, kind } =
    (isBare ? report.alternatives?.find((own) => own.tool === report.tool && isRun(own.kind)) : undefined) ??
    [report, ...(report.alternatives ?? [])].find((own) => commands.some((command) => command?.tool === own.tool)) ??
    report.alternatives?.find((own) => !isRun(report.kind) && isRun(own.kind)) ??
    report;
  return { tool, kind };
}

/** `go test` says so when it could not compile. */
function mayStopAtGoErrors({ check, output }: Attempt): boolean {
  if (!check || check.script !== undefined || !check.languages.includes("go")) return false;
  return !has(check.kinds, "test") || /\[(?:build|setup) failed\]/.test(output);
}

function ownerOfReport(report: RunnerReport, attempts: Attempt[]): Attempt | undefined {
  const holders =
    attempts.length > 1 ? attempts.filter(({ output }) => output.includes(report.closingLine.trim())) : attempts;
  // Of `go vet && go build`, the first to compile the code is the one that stops at its errors.
  const isCompileError =
    report.result === "failed" && /^(?:build|typecheck)$/.test(report.kind) && attempts[0]?.step.event.exitCode;
  const compiler = isCompileError ? holders.find(mayStopAtGoErrors) : undefined;
  const isServed = (attempt: Attempt): boolean => attempt.reports.some((own) => own.kind === report.kind);
  return compiler ?? ownerOf(holders.length > 0 ? holders : attempts, report.tool, report.kind, isServed);
}

/** Go and Cargo print no line that ends a run, so the runs of a loop share their reports. If all passed, each did. */
function shareJoinedReport(attempts: Attempt[]): void {
  const alike = attempts.filter(({ check, unseen }) => /^(?:go|cargo) test$/.test(check?.tool ?? "") && !unseen);
  const all = alike.flatMap(({ reports }) => reports);
  const report = all.find(({ kind }) => kind === "test");
  const ends = alike.length > 1 ? (alike[0]?.step.event.output.match(/^(?:ok |test result: ok)/gm)?.length ?? 0) : 0;
  if (!report || ends < alike.length || all.some(({ result }) => result !== "passed")) return;
  for (const { reports } of alike)
    if (!reports.some(({ kind }) => kind === "test")) reports.push({ ...report, counts: {}, parts: [] });
}

function shareEchoes(echoed: InnerCheck[], scripts: Attempt[]): void {
  let owner: Attempt | undefined;
  for (const inner of echoed) {
    const [kind = ""] = inner.check.kinds;
    const open = scripts.slice(Math.max(0, scripts.indexOf(owner as Attempt)));
    owner = ownerOf(open, "", kind, ({ inner: own, check }) => own.length > 0 && has(check?.kinds ?? [], kind));
    owner?.inner.push(inner);
  }
}

/** What the author typed is never evidence, even when it comes back as output. */
function wasTyped({ closingLine }: RunnerReport, steps: Step[]): boolean {
  const typed = ({ program, words, input = "" }: Step): string =>
    `${/^(?:echo|printf|git|node|python3?)$/.test(program) ? words.join(" ") : ""}\n${input}`;
  return /\d/.test(closingLine) && steps.some((step) => typed(step).includes(closingLine.trim()));
}

/** A scan audits each turn of a session, with all the commands before it. */
const reportsOf = rememberedFor((event: CommandEvent) => readOutput(event.output));

export function shareOutput(attempts: Attempt[], steps: Step[], event: CommandEvent): void {
  const { output } = event;
  const scripts = attempts.filter(({ check }) => !check || check.script !== undefined || check.composite);
  const echoed = scripts.length > 0 ? innerChecks(output, steps[0]?.cwd ?? "/", scripts) : [];
  const commands = [...attempts, ...echoed].map(({ check }) => check);
  for (const printed of reportsOf(event)) {
    if (wasTyped(printed, steps)) continue;
    const report = { ...printed, ...toolMeant(printed, commands) };
    ownerOfReport(report, attempts)?.reports.push(report);
  }
  shareJoinedReport(attempts);
  shareEchoes(echoed, scripts);
}
