/** A CI job's log, from GitHub Actions or GitLab. */
import type { CommandEvent } from "../../model/events.js";
import { epoch } from "../../text/json.js";
import type { CallResult, Recorder } from "../transcripts/recorder.js";

export interface LogRow {
  text: string;
  time?: number;
  /** `gh run view --log` names the job on every line. */
  job?: string;
}

const STAMP =
  /^(?:(?<job>[^\t]{1,200})\t[^\t]{1,300}\t)?\uFEFF?\[?(?<time>\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?)\]?(?: \d\d[OE][ +]| |$)/;
const GITHUB_STEP = "##[group]Run ";
const GITHUB_AFTERMATH = /^(?:Post job cleanup|Cleaning up orphan processes)/;
const GITLAB_RUNNER = /^(?:Running with gitlab-runner|Executing "step_script" stage)/;
const GITLAB_AFTERMATH =
  /^(?:Running after_script|Uploading artifacts for|Saving cache for|Cleaning up (?:project directory|file based)|Job succeeded|ERROR: Job failed)/;

/** Takes the timestamp off each line, where most have one. */
export function unstamped(lines: string[]): LogRow[] {
  const sample = lines.slice(0, 200).filter((line) => line.trim() !== "");
  if (sample.filter((line) => STAMP.test(line)).length < sample.length * 0.7) return lines.map((text) => ({ text }));
  return lines.map((line) => {
    const stamp = STAMP.exec(line);
    return stamp
      ? {
          text: line.slice(stamp[0].length),
          time: epoch(stamp.groups?.time?.replace(",", ".")),
          job: stamp.groups?.job,
        }
      : { text: line };
  });
}

function record(
  recorder: Recorder,
  rows: LogRow[],
  [start, end]: [number, number],
  source: string,
  result: CallResult,
): CommandEvent {
  recorder.line = start + 1;
  recorder.time = rows[start]?.time;
  const command = recorder.command(source, undefined);
  recorder.time = rows[end - 1]?.time;
  recorder.end({ command }, result);
  return command;
}

function indexFrom(rows: LogRow[], from: number, matches: (row: LogRow) => boolean, limit = rows.length): number {
  let index = from;
  while (index < limit && !matches(rows[index] as LogRow)) index += 1;
  return index;
}

function textsOf(rows: LogRow[], start: number, end: number): string[] {
  return rows.slice(start, end).map(({ text }) => text);
}

function githubResult(lines: string[], isOver: boolean): CallResult {
  const errors = lines.filter((line) => line.startsWith("##[error]")).join("\n");
  const output = lines
    .filter((line) => !/^##\[(?:endgroup\]|error\]Process completed)/.test(line))
    .map((line) => line.replace(/^##\[\w+\]/, ""))
    .join("\n");
  const code = /Process completed with exit code (\d+)/.exec(errors)?.[1];
  if (/has timed out|exceeded the maximum execution time/.test(errors))
    return { ok: false, outcome: "timed_out", output };
  if (errors.includes("The operation was canceled")) return { ok: false, outcome: "interrupted", output };
  if (code) return { ok: false, exitCode: Number(code), output };
  // GitHub prints the code of every step that fails, so a step that something follows exited 0.
  return isOver ? { ok: true, exitCode: 0, output } : { ok: null, output };
}

function readGitHub(recorder: Recorder, rows: LogRow[]): void {
  const startsStep = ({ text }: LogRow) => text.startsWith(GITHUB_STEP);
  for (let start = indexFrom(rows, 0, startsStep); start < rows.length; ) {
    const { job, text: title = "" } = rows[start] ?? {};
    const end = indexFrom(
      rows,
      start + 1,
      (row) => startsStep(row) || GITHUB_AFTERMATH.test(row.text) || (row.job ?? job) !== job,
    );
    const headerEnd = indexFrom(rows, start, ({ text }) => text.startsWith("##[endgroup]"), end);
    const header = textsOf(rows, start + 1, headerEnd);
    const scriptEnd = header.findIndex((line) => line.startsWith("shell: "));
    // A step with no shell uses an action, and is no command.
    if (scriptEnd >= 0 || !/^[\w./-]+@\S+$|^\.\/\.github\//.test(title.slice(GITHUB_STEP.length))) {
      const source = header.slice(0, Math.max(0, scriptEnd)).join("\n").trim() || title.slice(GITHUB_STEP.length);
      const isOver = end < rows.length && (rows[end]?.job ?? job) === job;
      record(
        recorder,
        rows,
        [start, end],
        source,
        githubResult(textsOf(rows, headerEnd < end ? headerEnd : start + 1, end), isOver),
      );
    }
    start = indexFrom(rows, end, startsStep);
  }
}

/** A job stops at the first command that fails, and its last lines give that command's code. */
function readGitLab(recorder: Recorder, rows: LogRow[]): void {
  const isCommand = ({ text }: LogRow) => text.startsWith("$ ");
  const first = indexFrom(rows, 0, isCommand);
  const scriptEnd = indexFrom(rows, first, ({ text }) => GITLAB_AFTERMATH.test(text));
  const verdict = rows.findLast(({ text }) => /^(?:Job succeeded|ERROR: Job failed)/.test(text))?.text ?? "";
  for (let start = first; start < scriptEnd; ) {
    let end = indexFrom(rows, start + 1, isCommand, scriptEnd);
    // Yarn shows the script that it runs with a `$` of its own.
    if (/^yarn \w+ v\d/.test(rows[end - 1]?.text ?? "")) end = indexFrom(rows, end + 1, isCommand, scriptEnd);
    end = Math.min(end, scriptEnd);
    const source = (rows[start]?.text ?? "").slice(2).replace(/ # collapsed multi-line command$/, "");
    const code = end < scriptEnd || verdict === "Job succeeded" ? "0" : /exit (?:code|status) (\d+)/.exec(verdict)?.[1];
    const stopped = /took longer than/.test(verdict) ? "timed_out" : /cancel/.test(verdict) ? "interrupted" : "exited";
    const ending = code ? { ok: code === "0", exitCode: Number(code) } : ({ ok: null, outcome: stopped } as const);
    record(recorder, rows, [start, end], source, { ...ending, output: textsOf(rows, start + 1, end).join("\n") });
    start = end;
  }
}

/** False where the rows are no CI log, or one that shows no command. */
export function readCiLog(recorder: Recorder, rows: LogRow[]): boolean {
  if (rows.some(({ text }) => text.startsWith(GITHUB_STEP))) readGitHub(recorder, rows);
  else if (rows.some(({ text }) => GITLAB_RUNNER.test(text))) readGitLab(recorder, rows);
  return recorder.session.events.length > 0;
}
