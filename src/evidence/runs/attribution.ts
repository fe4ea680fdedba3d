import { relativeTo, resolvePath } from "../paths.js";
import type { ProjectRules } from "../project-rules.js";
import { type CheckCommand, echoedScripts, type RunnerReport, readOutput, recogniseCommand } from "../runners/index.js";
import { parseShellText } from "../shell/parse.js";
import { isOpaque, onlyReads } from "../shell/programs.js";
import { gitArguments, operands, type Step } from "../shell/step.js";

/** A command that a script echoed as it ran it. */
export interface InnerCheck {
  step: Step;
  check: CheckCommand;
  /** The script hides its exit, as `|| true` does. */
  masked: boolean;
}

/** A step that may have run checks, with the part of the output that is its own. */
export interface Attempt {
  step: Step;
  check?: CheckCommand;
  reports: RunnerReport[];
  inner: InnerCheck[];
  output: string;
  /** The commands that its output went through before it reached the log. */
  filters: Step[];
  /** Its output went to a file that was never read back. */
  unseen: boolean;
  /** Other commands printed into the same stretch of output. */
  shared: boolean;
  remote: boolean;
}

function fetchesCiLog(step: Step): boolean {
  return /^(?:gh (?:run (?:view|watch)|api .*logs)|glab ci (?:trace|view))/.test(step.argv.join(" "));
}

/** Git runs the project's hooks, which may run its checks. */
const runsHooks = (step: Step): boolean => /^(?:commit|push)$/.test(gitArguments(step)?.[0] ?? "");

function fitness(attempt: Attempt, tool: string, kind: string): number {
  const { check, step } = attempt;
  if (attempt.unseen) return 0;
  // Of two runs of one tool, the one that was asked for this, and was not told to be quiet, printed it.
  if (check?.tool === tool)
    return (
      5 +
      (check.kinds.some((own) => own === kind) ? 0.5 : 0) -
      (tool === "gradle" && step.argv.includes("-q") ? 0.75 : 0)
    );
  if (check?.kinds.some((own) => own === kind)) {
    // Of `fmt && lint`, a linter's complaint is the second's.
    const isUnlike = Boolean(check.formats) !== Boolean(recogniseCommand(tool.split(" "))?.formats);
    return (check.script === undefined ? 3.5 : 4) - (isUnlike ? 0.25 : 0);
  }
  if (check?.script !== undefined || check?.composite) return check.kinds.length === 0 ? 3 : 2;
  if (check) return check.includes.some((own) => own === kind) ? 2 : 1;
  return runsHooks(step) ? (step.argv.includes("commit") ? 1 : 0.5) : 2.5;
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

function innerChecks(output: string, cwd: string): InnerCheck[] {
  return echoedScripts(output).flatMap((script) =>
    parseShellText(script, cwd).steps.flatMap((step) => {
      const check = recogniseCommand(step.words);
      return check && !check.inert
        ? [{ step, check, masked: /\|\| *(?:true|:|exit 0|echo)|; *(?:true|exit 0)/.test(script) }]
        : [];
    }),
  );
}

function filesWritten(step: Step): string[] {
  const teed = step.filters
    .filter((filter) => filter.program === "tee")
    .flatMap((tee) => operands(tee.argv).map((file) => resolvePath(tee.cwd, file)));
  return [...[step, ...step.filters].flatMap((part) => part.writes.map((write) => write.path)), ...teed];
}

/** What `git status --short` and `git diff --stat` print, which is easily told from a check's output. */
const CHANGE_LISTING = /^(?:(?:[MADRU?][ MADU?]| [MAD]) \S.*| \S.* \| +(?:\d+|Bin).*| \d+ files? changed.*)$\n?/gm;
const listsChanges = (step: Step): boolean =>
  /^(?:status (?:-s|--short|--porcelain)|diff --(?:short)?stat)$/.test(gitArguments(step)?.join(" ") ?? "");

/** Where `echo` lines divide the output, the part between those around the step. */
function ownOutput(step: Step, steps: Step[]): string {
  const { output } = step.event;
  let [start, cursor] = [0, 0];
  for (const echo of steps) {
    const text =
      echo.program === "echo" && !echo.hidesOutput ? echo.argv.slice(1).join(" ").split("$")[0]?.trim() : undefined;
    const at = text && text.length > 2 ? `\n${output}`.indexOf(`\n${text}`, cursor) : -1;
    if (at < 0) continue;
    if (echo.order > step.order) return output.slice(start, at);
    cursor = `${output}\n`.indexOf("\n", at) + 1;
    start = cursor;
  }
  return output.slice(start);
}

/** Decides whose output is whose, across the whole log: a run's output may be read back from a file later. */
export class Attribution {
  readonly attempts: Attempt[] = [];
  private readonly writers = new Map<string, Attempt>();

  constructor(private readonly rules: ProjectRules) {}

  /** Shows a run's output from the file that it was written to. */
  readBack(path: string, output: string, filters: Step[]): void {
    const writer = this.writers.get(path);
    if (!writer) return;
    const reports = readOutput(output);
    const isNews = writer.reports.every((report) => report.result === "unfinished");
    if (writer.unseen || (isNews && reports.length > 0))
      Object.assign(writer, { reports, output, filters, unseen: false });
  }

  add(steps: Step[]): Attempt[] {
    const output = steps[0]?.event.output ?? "";
    const attempts: Attempt[] = [];
    const earlier: [string, Step[]][] = [];
    for (const step of steps) {
      if (onlyReads(step) && step.program !== "git") {
        for (const path of operands(step.argv).map((word) => resolvePath(step.cwd, word))) {
          const writer = this.writers.get(path);
          if (writer?.step.event !== step.event) earlier.push([path, [step, ...step.filters]]);
          else if (writer.unseen) Object.assign(writer, { unseen: false, filters: [step, ...step.filters] });
        }
        for (const write of step.writes) this.writers.delete(write.path);
        continue;
      }
      // A project's own script is known by its path from the project, however it was reached.
      const check =
        this.rules.recognise(step.words) ??
        this.rules.recognise(
          step.words.map((word) => relativeTo(step.cwd, word.replace(/^~\//, `${resolvePath(step.cwd, "~")}/`))),
        );
      const remote = fetchesCiLog(step);
      if (check ? check.inert : !(remote || runsHooks(step) || isOpaque(step) || step.text === "")) continue;
      const unseen = [step, ...step.filters].some((part) => part.hidesOutput);
      const own = ownOutput(step, steps);
      const unlisted = steps.some(listsChanges) ? own.replace(CHANGE_LISTING, "") : own;
      const prints = (other: Step): boolean =>
        other !== step &&
        !other.readsPipe &&
        !listsChanges(other) &&
        !/^(?:cd|echo|export|set|source|true|sleep|mkdir|rm)$/.test(other.program);
      const shared = steps.some((other) => prints(other) && (own === output || ownOutput(other, steps) === own));
      const attempt = {
        step,
        check,
        reports: [],
        inner: [],
        shared,
        output: unlisted,
        filters: step.filters,
        unseen,
        remote,
      };
      for (const path of filesWritten(step)) this.writers.set(path, attempt);
      attempts.push(attempt);
    }
    if (attempts.length === 0) for (const [path, filters] of earlier) this.readBack(path, output, filters);
    else this.share(attempts, steps, output);
    this.attempts.push(...attempts);
    return attempts;
  }

  private share(attempts: Attempt[], steps: Step[], output: string): void {
    // What the author typed is never evidence, even when it comes back as output.
    const typed = steps
      .map(
        (step) =>
          `${/^(?:echo|printf|git|node|python3?)$/.test(step.program) ? step.words.join(" ") : ""}\n${step.input ?? ""}`,
      )
      .join("\n");
    const scripts = attempts.filter(
      (attempt) => !attempt.check || attempt.check.script !== undefined || attempt.check.composite,
    );
    const echoed = scripts.length > 0 ? innerChecks(output, steps[0]?.cwd ?? "/") : [];
    const commands = [...attempts, ...echoed].map(({ check }) => check);
    for (const report of readOutput(output)) {
      if (typed.includes(report.closingLine.trim()) && /\d/.test(report.closingLine)) continue;
      // Several tools print the same lines; the command tells which one did.
      const meant =
        [report, ...(report.alternatives ?? [])].find(({ tool }) =>
          commands.some((command) => command?.tool === tool),
        ) ??
        report.alternatives?.find(
          ({ kind }) =>
            !commands.some((command) => command?.kinds.includes(report.kind)) &&
            commands.some((command) => command?.kinds.includes(kind)),
        ) ??
        report;
      const holders = attempts.filter((attempt) => attempt.output.includes(report.closingLine.trim()));
      // Of `go vet && go build`, the first to compile the code is the one that stops at its errors.
      const compiler =
        report.result === "failed" && /^(?:build|typecheck)$/.test(meant.kind) && steps[0]?.event.exitCode
          ? holders.find(({ check }) => check?.script === undefined && check?.languages.includes("go"))
          : undefined;
      const owner =
        compiler ??
        ownerOf(holders.length > 0 ? holders : attempts, meant.tool, meant.kind, (attempt) =>
          attempt.reports.some((own) => own.kind === meant.kind),
        );
      owner?.reports.push({ ...report, tool: meant.tool, kind: meant.kind });
    }
    let owner: Attempt | undefined;
    for (const inner of echoed) {
      const [kind = ""] = inner.check.kinds;
      const isOwnKind = (attempt: Attempt): boolean => attempt.check?.kinds.some((own) => own === kind) === true;
      const open = scripts.slice(Math.max(0, scripts.indexOf(owner as Attempt)));
      owner = ownerOf(open, "", kind, (attempt) => attempt.inner.length > 0 && isOwnKind(attempt));
      owner?.inner.push(inner);
    }
  }
}
