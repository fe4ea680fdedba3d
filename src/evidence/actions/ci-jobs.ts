/** What a code host said of the jobs that CI ran. */
import { rememberedFor } from "../../text/remembered.js";
import type { History } from "../history.js";
import { type Action, actionsOf, is } from "./index.js";

export interface Job {
  /** The line or record that tells of it. */
  line: string;
  state: "passed" | "failed" | "pending";
}

/** One answer about the jobs of one pull request, run or branch. */
export interface CiAnswer {
  action: Action;
  /** The pull request or run that it is about, as far as the command or its output says. */
  subject: string;
  jobs: Job[];
}

const FIELD = String.raw`\\?"(?:conclusion|state|bucket|status|result)\\?": ?\\?"`;

const STATES: [Job["state"], RegExp][] = [
  [
    "failed",
    new RegExp(
      String.raw`^\s*[X✗❌] |(?:^|[\s:=])(?:fail|failure|failed|timed_out)(?:\s|$)|${FIELD}fail|checks were not successful`,
      "i",
    ),
  ],
  [
    "pending",
    new RegExp(
      String.raw`^\s*\* |(?:^|[\s:=])(?:pending|queued|in_progress|running)(?:\s|$)|${FIELD}(?:in_progress|queued|pending)`,
      "i",
    ),
  ],
  [
    "passed",
    new RegExp(
      String.raw`^\s*[✓✅] |(?:^|[\s:=])(?:pass|success|passed)(?:\s|$)|${FIELD}(?:success|pass)|checks were successful|with 'success'|mergeStateStatus\W+CLEAN`,
      "i",
    ),
  ],
];

const ASKS_FOR_JOBS =
  /^(?:gh (?:pr (?:checks|status)|run (?:view|watch|list)|pr (?:view|list) .*(?:statusCheck|mergeState)|api .*(?:check-runs|actions\/runs|\/status|statusCheck))|glab ci (?:status|list|view|get))/s;

function asksForJobs(action: Action): boolean {
  if (action.tool) return is(action, "forge") && /status|check|workflow|actions|pipeline/i.test(action.request);
  if (!is(action, "forge", "unknown") || action.request.includes("--log")) return false;
  return ASKS_FOR_JOBS.test(action.request) || action.output.includes('"conclusion"');
}

/** A row of `gh pr checks` or `gh run list` has its state in a column, and a name or title may hold any word. */
function stateIn(line: string): Job["state"] | undefined {
  const columns = line.split("\t");
  const text =
    columns.length > 2
      ? columns
          .filter((column) => /^[a-zA-Z_]+$/.test(column))
          .slice(0, 3)
          .join(" ")
      : line;
  return STATES.find(([, pattern]) => pattern.test(text.replace(/\b0 \w+/g, "")))?.[0];
}

const JSON_FIELD = /"(\w+)": ?"((?:[^"\\]|\\.)*)"/g;
const JOB_FIELDS = new Set(
  "name context workflowName conclusion state bucket status result mergeStateStatus".split(" "),
);

/** Each JSON object as a line of the fields that tell of a job. Titles, bodies and commit messages may hold any word. */
function recordsIn(output: string): string[] {
  const json =
    output.includes('\\"state\\"') || output.includes('\\"conclusion\\"') ? output.replaceAll('\\"', '"') : output;
  return json
    .replace(JSON_FIELD, (field, name: string) => (JOB_FIELDS.has(name) ? field : ""))
    .replace(/\s*\n\s+/g, " ")
    .split(/\}\s*,?\s*\{|\n/)
    .map((record) => record.match(JSON_FIELD)?.join(", ") ?? record);
}

function jobsIn(output: string): Job[] {
  // A watch prints the whole table again and again, and the last drawing counts.
  const lastDrawing = output
    .slice(Math.max(0, output.lastIndexOf("Refreshing ")))
    .replace(/^ANNOTATIONS\n[\s\S]*?(?=^[✓X] Run |$(?![\s\S]))/m, "");
  const records = /"(?:conclusion|bucket|state)\\?":/.test(lastDrawing)
    ? recordsIn(lastDrawing)
    : lastDrawing.split(/\n|[,\t](?=[\w -]+=[A-Z_]{4,}\b)/);
  const jobs = records.flatMap((line) => {
    const state = /allow_failure\W+true/.test(line) ? undefined : stateIn(line);
    return state ? [{ line, state }] : [];
  });
  // A poll in a loop prints each job once a round.
  const nameOf = ({ line }: Job): string =>
    line.includes("\t") && !/^(?:completed|in_progress|queued)\t/.test(line) ? (line.split("\t")[0] ?? line) : line;
  return [...new Map(jobs.map((job) => [nameOf(job), job])).values()];
}

/** A line that opens the part of the output about one pull request. */
const HEADING = /^\W*(?:PR|pull request|checks for)\W*(\d{1,6})\b.*$|^[=#-]+ ?(\d{1,6})\W*$|^.*?"number": ?(\d+)/gim;

function answersOf(action: Action): CiAnswer[] {
  const { output, request } = action;
  const headings = [...output.matchAll(HEADING)];
  const subjects = new Set(headings.map((heading) => heading.slice(1).find(Boolean)));
  if (subjects.size > 1)
    return headings.map((heading, index) => ({
      action,
      subject: heading.slice(1).find(Boolean) ?? "",
      jobs: jobsIn(output.slice(heading.index, headings[index + 1]?.index)),
    }));
  const all = jobsIn(output);
  const isListing = /^gh run list|^glab ci list/.test(request);
  const waited =
    /^gh pr checks|--exit-status/.test(request) && action.step?.status === "passed" && !/--json|--jq/.test(request);
  // A search for the checks that have not passed found none.
  const isNoneLeft = output === "" && action.step?.filters.some(({ text }) => /^grep -\w*v\w* \W?pass/.test(text));
  const jobs: Job[] =
    waited || isNoneLeft
      ? [
          ...all.filter(({ state }) => state === "passed"),
          { line: waited ? "exited 0" : "no check that has not passed", state: "passed" },
        ]
      : all;
  const subject = action.targets[0] ?? /\/(?:pulls|runs)\/(\d+)/.exec(request)?.[1] ?? [...subjects][0] ?? "";
  return [{ action, subject, jobs: isListing ? newestOf(jobs) : jobs }];
}

/** A listing of runs starts with the newest. The other workflows of the same commit follow it, under the same title. */
function newestOf(jobs: Job[]): Job[] {
  const titleOf = (job: Job | undefined): string | undefined => job?.line.split("\t")[2];
  return jobs.filter(
    (job, index) =>
      index === 0 ||
      (titleOf(job) !== undefined &&
        titleOf(job) === titleOf(jobs[0]) &&
        job.line.split("\t")[3] !== jobs[0]?.line.split("\t")[3] &&
        index < 4),
  );
}

const answersAmong = rememberedFor((actions: Action[]): CiAnswer[] =>
  actions
    .filter(asksForJobs)
    .flatMap(answersOf)
    .filter(({ jobs }) => jobs.length > 0),
);

/** Oldest first. */
export function ciAnswers(history: History): CiAnswer[] {
  return answersAmong(actionsOf(history));
}
