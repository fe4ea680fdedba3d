/** What programs and servers print to say how a request went. */
import { shortened } from "../../text/quoting.js";
import { findObstacle } from "../runs/obstacles.js";

export const ERROR_LINE: RegExp =
  /^[^\w\n]*(?:\w*error\b|fatal\b|Traceback|panic:|npm (?:ERR!|error)|\w+(?:Error|Exception)\b|.*\bFAILED\b).*/im;

/** Git's line for a commit that it made. The first group is the commit's id. */
export const COMMITTED: RegExp = /^\[[^\]\n]+ ([0-9a-f]{7,})\] .*/m;
export const COMMIT_REFUSED: RegExp =
  /^.*(?:nothing to commit|no changes added to commit|hook (?:failed|declined)|script failed|Please tell me who you are|failed to write commit|^fatal:|^pre-commit\b.*(?:fail|before committing)).*/im;
export const PUSHED: RegExp =
  /^ *[+*]? *(?:[0-9a-f]+\.\.\.?[0-9a-f]+|\[new (?:branch|tag)\]) +\S+ -> (?!origin\/|upstream\/)\S+.*|^Everything up-to-date|^branch '.*' set up to track.*/m;
export const PUSH_REFUSED: RegExp = /^(?: ! \[(?:remote )?rejected\]|error: failed to push|fatal: ).*/m;
export const MERGED: RegExp = /^.*(?:Successfully rebased|Fast-forward|Merge made|up[ -]to[ -]date).*/m;
export const GIT_FAILED: RegExp = /^(?:fatal|error|CONFLICT)\b.*/m;

/** What `git status` says of a branch and its remote. */
export const LEVEL_WITH_REMOTE: RegExp = /is up to date with|^## \S+\.\.\.\S+$/m;
export const AHEAD_OF_REMOTE: RegExp = /branch is ahead of|^## .*\[ahead \d/m;

/** An answer that returns the created thing, by its id or address. */
export const RETURNS_IT: RegExp =
  /https?:\/\/\S+\/\S*\d|"(?:id|number|key|ts|identifier|\w+_id|\w+Id)": ?"?[\w.-]|^\d{4,}$|\b[Cc]reated:? \S*\d/m;

/** The HTTP status that an answer shows, if it shows one. */
export function httpStatus(output: string): number | undefined {
  const statuses = [
    ...output.matchAll(/^(?:< )?HTTP\/[\d.]+ (\d{3})|returned error: (\d{3})|^(?:\D{0,20}[ =:])?([1-5]\d\d)$/gm),
  ];
  const last = statuses.at(-1)?.slice(1).find(Boolean);
  return last === undefined ? undefined : Number(last);
}

/** Lines that only say that something else failed, or that only show progress. */
const SAYS_NOTHING = [
  /^Traceback \(|^g?make(?:\[\d+\])?: (?:\*\*\* \[|Leaving)|^\s+(?:at |File ")|^Node\.js v|^[$>+] |^\s*(?:hint|warning|note):/i,
  /ELIFECYCLE|^npm (?:error|ERR!) (?:code|path|command|errno|Lifecycle|A complete log|workspace|location|$)/,
  /^error: (?:script "|could not compile|Recipe `)|^error Command failed|^info Visit|^(?:Command failed with )?exit (?:code|status):? \d+\.?$/i,
  /^\s*(?:[⠀-⣿◐◓◑◒]|[-\\|/] \w+\.\.\.)|^\s*(?:✓|✔|ok |PASS|\(pass\))/,
];

const GIT_REFUSAL = /^ ! \[.*|^CONFLICT .*/m;
const EXCEPTION = /^[\w.]*(?:\wError|Exception)(?: \[\w+\])?: .*/gm;
/** The most exact kind of line comes first. */
const STATES_ERROR = [
  /\berror(?: [A-Z]+\d+|\[\w+\])?:|^\W*(?:fatal|panic)\b|\[ERROR\]|^npm (?:error|ERR!)|^\s*\d+:\d+ +error /i,
  /^\W*(?:FAIL|not ok\b|error\b)|^\s*[✗✕✘✖❌×] |\bFAILED\b|^\(fail\)/,
  /"message": ?"|(?<!\b0 )\b(?:fail(?:ed)?|cannot|can't|could not|unable to|not found|no such|unknown|invalid|refus\w+|denied|timed out|already exists)\b/i,
];

const tellingLines = (output: string): string[] =>
  output.split("\n").filter((line) => /\p{L}/u.test(line) && !SAYS_NOTHING.some((pattern) => pattern.test(line)));

/** The first exception that a test runner printed, however it was indented or marked. */
export function statedException(output: string): string | undefined {
  return /^E? *((?:[\w.]*(?:Error|Exception)|error)(?: \[\w+\])?: .+)/m.exec(output)?.[1];
}

/** The line that states an error, if there is one. */
export function statedError(output: string): string | undefined {
  const lines = tellingLines(output);
  return (
    GIT_REFUSAL.exec(output)?.[0] ??
    findObstacle(output)?.line ??
    // Python prints the exception that ended the program last.
    output.match(EXCEPTION)?.at(output.includes("Traceback (") ? -1 : 0) ??
    STATES_ERROR.map((pattern) => lines.find((own) => pattern.test(own))).find(Boolean)
  );
}

const SOUNDS_GOOD =
  /^\W*(?:ok|done|success\w*|all \w+ pass\w*)\b|\b(?:successfully|passed|0 (?:errors|issues))\b|^\s*[✓✔✅]/i;

/** A line that ends in a colon only announces the cause, which is on the next one. */
function withCause(line: string, output: string): string {
  if (!/[:{[]\s*$/.test(line)) return line;
  const [next = ""] = tellingLines(output.slice(output.lastIndexOf(line) + line.length).slice(0, 2000));
  return `${line} ${next}`;
}

/** The line that best says what went wrong. A last line that reports a success is not it. */
export function errorLine(output: string): string {
  const last = (): string =>
    tellingLines(output).at(-1) ?? output.split("\n").findLast((own) => /\p{L}/u.test(own)) ?? "";
  const line = statedError(output) ?? [last()].find((own) => !SOUNDS_GOOD.test(own));
  return shortened(withCause(line ?? "", output).replace(/[-\\|/] \w+\.\.\.(?=\S)/g, ""), 300);
}
