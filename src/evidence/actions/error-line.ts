/** Finds the line of an output that says what went wrong. */
import { shortened } from "../../text/quoting.js";
import { findObstacle } from "../runs/obstacles.js";
import type { Action } from "./action.js";

/** Lines that only say that something else failed, or that show progress, code or advice. */
const SAYS_NOTHING = [
  /^Traceback \(|^g?make(?:\[\d+\])?: (?:\*\*\* \[|Leaving)|^\s+(?:at |File ")|^Node\.js v|^[$>+] |^\s*(?:hint|warning|note):/i,
  /ELIFECYCLE|^npm (?:error|ERR!) (?:code|path|command|errno|Lifecycle|A complete log|workspace|location|$)/,
  /^error: (?:script "|could not compile|Recipe `|failed to push some)|^info Visit|^\W*exit(?: code| status)?[:= ]+\d+\W*$/i,
  /Command failed|command finished with error|[Ee]xited with code \d+$|ERROR task failed|Run with --verbose|RECURSIVE_RUN|script failed \(code/,
  /Some errors were emitted|Build failed in|^ +error: '(?:test|\d+ subtests?) failed'|^Finished in |^FAIL$|━{9}|^\W*To (?:fix|re-authenticate|forget)\b|^[\s\d>]*[│|]/,
  /^\s*(?:[⠀-⣿◐◓◑◒]|[-\\|/] \w+\.\.\.)|^\s*(?:✓|✔|ok |PASS|\(pass\))/,
];

const GIT_REFUSAL = /^ ! \[.*|^CONFLICT .*/m;
const CRASH = /^.{0,40}\b(?:SIG(?:ABRT|SEGV|BUS|ILL)|Segmentation fault|Abort trap)\b.{0,80}/m;
const EXCEPTION = /^[\w.]*(?:\wError|Exception)(?: \[\w+\])?: .*/gm;
/** Biome gives the place on a line of its own. */
const PLACED_ABOVE = /^(?:at )?(\S+ [\w/]+)[ A-Z]* ━+\s+× (.*?):?$/m;
const DIAGNOSTIC = /\berror TS\d+:|(?:^|\s)[\w./-]{1,200}\.\w+:\d+:\d+: (?!warning|note)|^\s*\d+:\d+ +error /;
/** The most exact kind of line comes first. */
const STATES_ERROR = [
  DIAGNOSTIC,
  /\berror(?: [A-Z]+\d+|\[\w+\])?:|^\W*(?:fatal|panic):|\[ERROR\]|^npm (?:error|ERR!)|ERR_PNPM_/i,
  /^\W*(?:FAIL|not ok\b|error\b)|^\s*[✗✕✘✖❌×X] |\b(?:FAILED|ERROR)\b|^\(fail\)|\.{5}Failed$/,
  /^Diff in |(?:style|Format) issues found|need to be formatted|^Would reformat|are ignored by|^There is no /,
  /"message": ?"|"errors": ?\[$|\b(?:did not match|not found|no such|unknown|invalid|timed out|already exists)\b|(?<!\b0 )\b(?:fail(?:ed)?|cannot|can't|could not|unable to|refus\w+|denied)\b/i,
];

export const isTelling = (line: string): boolean =>
  /\p{L}/u.test(line) && !SAYS_NOTHING.some((pattern) => pattern.test(line));

/** The line that states an error, if there is one. */
export function statedError(output: string): string | undefined {
  const lines = output.split("\n").filter(isTelling);
  return (
    GIT_REFUSAL.exec(output)?.[0] ??
    findObstacle(lines.join("\n"))?.line ??
    CRASH.exec(output)?.[0] ??
    // Python prints the exception that ended the program last.
    output.match(EXCEPTION)?.at(output.includes("Traceback (") ? -1 : 0) ??
    PLACED_ABOVE.exec(output)?.slice(1).join(": ") ??
    STATES_ERROR.map((pattern) => lines.find((own) => pattern.test(own))).find(Boolean)
  );
}

const SOUNDS_GOOD =
  /^\W*(?:ok|done|success\w*|all \w+ pass\w*)\b|\b(?:successfully|passed|0 (?:errors|issues))\b|^\s*[✓✔✅]|\bok$/i;

/** TAP gives a message of several lines as a YAML block. */
const OPENS_BLOCK = /: [|>][-+]?\s*$/;

/** A line that ends in a colon only announces the cause, which is on the next one or in the block below. */
function withCause(line: string, output: string): string {
  const rest = output.slice(output.indexOf(line) + line.length);
  if (OPENS_BLOCK.test(line)) {
    const below = rest.split("\n", 20).filter((own) => own.trim() !== "");
    const end = below.findIndex((own) => own.search(/\S/) <= line.search(/\S/));
    return below.slice(0, end < 0 ? undefined : end).join(" ");
  }
  if (!/[:{[]\s*$/.test(line)) return line;
  const [next = ""] = rest.trimStart().split("\n", 1);
  return `${line} ${/^[\s\d>]*[│|]|^at |^\+ actual/.test(next) ? "" : next}`;
}

/** The line that best says what went wrong. A last line that reports a success is not it. */
export function errorLine(output: string): string {
  const lines = output.split("\n");
  const last = (): string => lines.findLast(isTelling) ?? lines.findLast((own) => /\p{L}/u.test(own)) ?? "";
  const line = statedError(output) ?? [last()].find((own) => !SOUNDS_GOOD.test(own));
  return shortened(withCause(line ?? "", output).replace(/[-\\|/] \w+\.\.\.(?=\S)/g, ""), 300);
}

const FAILED_TEST = /^\s*(?:\(fail\)|--- FAIL|FAIL |● |not ok |_{3,} |-{4} \S+ stdout|\d+\) )/;
const CAUSE =
  /^E {3}|^(?:# )?\s*(?:[\w.]*(?:Error|Exception)|error|panic|Failure\/Error)(?: \[\w+\])?: |^\s+\w+_test\.go:\d+: |panicked at |^\s*expect\(.*\)$/;

/** Why the first failing test failed. Passing tests may print errors too, so it is the one beside the failure. */
function causeOfFailedTest(output: string): string {
  const lines = output.split("\n");
  const at = lines.findIndex((line) => FAILED_TEST.test(line));
  const isCause = (line: string): boolean => CAUSE.test(line) && isTelling(line);
  const [before, after] = [lines.slice(0, Math.max(0, at)).findLast(isCause), lines.slice(at + 1).find(isCause)];
  // Bun, Go with -v, and Node for a file that crashed, print the cause before the test's name.
  const comesFirst = /^\(fail\)|^=== RUN/m.test(output) || /^ +exitCode: /m.test(lines.slice(at, at + 8).join("\n"));
  const cause = (comesFirst ? (before ?? after) : (after ?? before)) ?? "";
  return shortened(withCause(cause, output).replace(/^[E#] +/, ""), 200);
}

/** Why a client refused a call, without its own framing. */
const refusalIn = (output: string): string =>
  shortened(output.replace(/^.*?Rejected\(\\?"|\\+n/gs, " ").replace(/\\+"/g, '"'), 160);

/** How an action went wrong, worded to follow its name, with the line that states the error. */
export function describeFailure({ outcome, detail, run, output: whole }: Action, output = whole): string {
  if (outcome === "denied") return [detail, refusalIn(output)].filter(Boolean).join(": ");
  const failures = run?.kind === "test" ? run.reports.flatMap((report) => report.failures) : [];
  if (failures[0]) {
    const about = [shortened(failures[0].name, 160), causeOfFailedTest(output)];
    return `${detail} (first: ${about.filter(Boolean).join("; ")})`;
  }
  const error = outcome === "failed" || statedError(output) ? errorLine(output) : "";
  // The detail may hold only the start of the line.
  const start = detail.replace(/\s+/g, " ").indexOf(error.slice(0, 60));
  if (start < 0) return DIAGNOSTIC.test(detail) ? detail : `${detail} (${error})`;
  return detail.length - start < error.length ? detail.slice(0, start) + error : detail;
}
