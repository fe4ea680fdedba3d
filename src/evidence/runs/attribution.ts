import { relativeTo, resolvePath } from "../paths.js";
import type { ProjectRules } from "../project-rules.js";
import { type CheckCommand, type RunnerReport, readOutput } from "../runners/index.js";
import { isOpaque, isProve, onlyReads } from "../shell/programs.js";
import { gitArguments, operands, type Step } from "../shell/step.js";

import { shareOutput } from "./share-output.js";

/** A command that a script echoed as it ran it. */
export interface InnerCheck {
  step: Step;
  check: CheckCommand;
  /** The script hides its exit, as `|| true` does. */
  masked: boolean;
  /** The script went on to its next command, which it does only after a success. */
  isFollowed: boolean;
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

const prints = (step: Step): boolean =>
  !step.readsPipe && !listsChanges(step) && !/^(?:cd|echo|export|set|source|true|sleep|mkdir|rm)$/.test(step.program);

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
    if (writer.unseen || (isNews && (reports.length > 0 || writer.step.inBackground)))
      Object.assign(writer, { reports, output, filters, unseen: false });
  }

  /** A project's own script is known by its path from the project, however it was reached. */
  private checkOf({ words, cwd }: Step): CheckCommand | undefined {
    const isPath = (word: string): boolean => word.startsWith("/") || word.startsWith("~/");
    const fromProject = (word: string): string => relativeTo(cwd, word.replace(/^~\//, `${resolvePath(cwd, "~")}/`));
    return (
      this.rules.recognise(words) ?? (words.some(isPath) ? this.rules.recognise(words.map(fromProject)) : undefined)
    );
  }

  /** Notes the files that a reading step shows. Returns those that an earlier command line wrote. */
  private read(step: Step): string[] {
    const paths = this.writers.size > 0 ? operands(step.argv).map((word) => resolvePath(step.cwd, word)) : [];
    const earlier = paths.filter((path) => this.writers.get(path)?.step.event !== step.event);
    for (const writer of paths.map((path) => this.writers.get(path)))
      if (writer?.step.event === step.event && writer.unseen)
        Object.assign(writer, { unseen: false, filters: [step, ...step.filters] });
    for (const { path, appends } of step.writes)
      if (!appends && this.writers.get(path)?.step.event !== step.event) this.writers.delete(path);
    return earlier;
  }

  private attemptOf(step: Step, steps: Step[]): Attempt | undefined {
    // It tells of runs in a copy, the old code's failure among them. Its receipt stands for the one that counts.
    if (isProve(step)) return undefined;
    const check = this.checkOf(step);
    const remote = fetchesCiLog(step);
    if (check ? check.inert : !(remote || runsHooks(step) || isOpaque(step) || step.text === "")) return undefined;
    const own = ownOutput(step, steps);
    const sharesWith = (other: Step): boolean =>
      other !== step && prints(other) && (own === step.event.output || ownOutput(other, steps) === own);
    const attempt = {
      step,
      check,
      reports: [],
      inner: [],
      shared: steps.some(sharesWith),
      output: steps.some(listsChanges) ? own.replace(CHANGE_LISTING, "") : own,
      filters: step.filters,
      unseen: [step, ...step.filters].some((part) => part.hidesOutput),
      remote,
    };
    for (const path of filesWritten(step)) this.writers.set(path, attempt);
    return attempt;
  }

  add(steps: Step[]): Attempt[] {
    const output = steps[0]?.event.output ?? "";
    const attempts: Attempt[] = [];
    const earlier: [string, Step][] = [];
    for (const step of steps) {
      if (step.program !== "git" && onlyReads(step))
        earlier.push(...this.read(step).map((path): [string, Step] => [path, step]));
      else attempts.push(...[this.attemptOf(step, steps)].filter((attempt) => attempt !== undefined));
    }
    if (attempts[0]) shareOutput(attempts, steps, attempts[0].step.event);
    else for (const [path, step] of earlier) this.readBack(path, output, [step, ...step.filters]);
    this.attempts.push(...attempts);
    return attempts;
  }
}
