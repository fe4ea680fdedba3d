/** What a check's output says of its result when its exit code is hidden and it printed no closing line. */
import type { Step } from "../shell/step.js";
import type { Attempt } from "./attribution.js";
import { lastWords, withoutZeroCounts } from "./last-words.js";
import { lineAround } from "./obstacles.js";
import type { Run } from "./run.js";

export type Outcome = Pick<Run, "result" | "detail">;

const COMPLAINT =
  /(?:\berror\b(?![-_./]\w)|\bERR!|ELIFECYCLE|\bfailed\b|\bFAIL\b|\bpanic\b|Traceback|[✖✗✕]|exit (?:code|status) [1-9])/im;
export const SCRIPT_FAILED: RegExp =
  /ELIFECYCLE|^npm (?:ERR!|error) |error: script "[^"\n]+" exited with code|Command failed with exit code|ERROR task failed|^make(?:\[\d+\])?: \*\*\* /m;
/** A linter may word its complaints in any way, but it says where they are or what it would change. */
const DIAGNOSTIC =
  /^\W*[\w./\\-]+\.\w+(?::|\(\d)|^ +\d+:\d+ |^Diff in |[Ww]ould (?:re)?format|^\[warn\]|\b[1-9]\d* (?:problem|issue|offense|violation)s?\b/m;
/** The names of passing tests, echoed commands, diffs and numbered listings may hold any word. */
const QUOTING_LINE = /^(?:\W{0,6}[✓✔]|\s*(?:ok |--- PASS|=== RUN|\(pass\))|[>$+-]|\s*\d+[\t:→]|[0-9a-f]{7,} ).*/gm;
const PASSING_LINE = /^\W{0,6}(?:[✓✔]|ok\b|PASS(?:ED)?\b|\(pass\))|\b(?:PASSED|passed)\W*$|\.\.\. ok$/m;

const lineLimit = (step: Step): number => Number(/\d+/.exec(step.argv.slice(1).join(" "))?.[0] ?? 10);
const isSearch = (filter: Step): boolean => /^(?:e?grep|rg)$/.test(filter.program);

/** It prints nothing but complaints, in a form that is read. */
function isSilentTool({ inner, check }: Attempt, kind?: Run["kind"]): boolean {
  const tools =
    inner.length > 0
      ? inner.map((item) => item.check).filter((tool) => !kind || tool.kinds.some((own) => own === kind))
      : [check];
  return tools.length > 0 && tools.every((tool) => tool?.silentOnSuccess);
}

/** Whether the output fills what `head` or `tail` lets through, so that some of it may be missing. */
export function isClipped(step: Step, output: string): boolean {
  const lines = output.trimEnd().split("\n").length;
  return step.filters.some((filter) => /^(?:head|tail)$/.test(filter.program) && lines >= lineLimit(filter) - 1);
}

/** What people filter out of a log: progress, warnings, comment lines and whole phrases. A bare word may be a file's name. */
const NOISE =
  /^[\^$()\\ #>✓]*$|^\^?#|\w:? \w|^\W*(?:warn|deprecat|compiling|checking|download|info|note|npm|node_modules|pass|std(?:out|err))|\.[ch]$/i;

/** It asks for a word that a runner prints only for a pass. */
const picksPasses = ({ argv }: Step): boolean =>
  /\bok\b|passing|PASS\b|[Ss]uccess|✓|\b0 /.test(argv.slice(1).join(" "));

function searchKeepsFailures(search: Step, { output, reports, check }: Attempt, isTest: boolean): boolean {
  const words = search.argv.slice(1);
  const choices = words.filter((word) => !word.startsWith("-")).flatMap((pattern) => pattern.split(/\\?\|/));
  const has = (flag: string): boolean => words.some((word) => /^-[a-zA-Z]+$/.test(word) && word.includes(flag));
  if (has("q") || has("l") || (has("c") && output.trim() !== "0")) return false;
  if (has("v")) return choices.every((choice) => !/fail|error/i.test(choice) && (isTest || NOISE.test(choice)));
  // What let a runner's totals through would have let them through with failures too. Go prints no totals.
  if (isTest && reports.length > 0 && !picksPasses(search) && !check?.languages.includes("go")) return true;
  const failure = isTest
    ? /^\W*(?:fail\w*|not ok|test result)\W*$/i
    : /^\W*(?:(?:\[Ee\]|e)?rrors?(?: ?TS)?|Found|problems?|fail\w*)\W*$/i;
  return choices.some((choice) => failure.test(choice.replace(/\\[sb][*+]?/g, "")));
}

/** Whether a failure would have come through every filter on the way to the log. */
export function showsFailures(attempt: Attempt, isTest: boolean): boolean {
  const keepsFailures = (filter: Step): boolean => {
    if (isSearch(filter)) return searchKeepsFailures(filter, attempt, isTest);
    if (filter.program === "wc") return attempt.output.trim() === "0";
    if (filter.program === "sed") return !filter.argv.includes("-n");
    if (filter.program !== "head") return /^(?:cat|tee|tail|sort|uniq|cut|tr)$/.test(filter.program);
    return (!isTest && isSilentTool(attempt)) || attempt.output.trimEnd().split("\n").length < lineLimit(filter);
  };
  return !attempt.unseen && attempt.filters.every(keepsFailures);
}

/** A tool's last word on its whole run, where no reader knows more. What the author echoed is no such word. */
export function announcedEnd(attempt: Attempt, kind: Run["kind"]): Outcome | undefined {
  const { output, step, reports, unseen, shared, filters } = attempt;
  const failure = unseen || shared ? null : SCRIPT_FAILED.exec(output);
  if (failure) return { result: "failed", detail: `printed: ${lineAround(output, failure.index)}` };
  // These tools succeed only where every one of their tasks has.
  const whole = reports.find(({ closingLine }) => /BUILD SUCCESS/.test(closingLine));
  if (whole && kind !== "test") return { result: "passed", detail: `printed: ${whole.closingLine.trim()}` };
  const { bad, good } = lastWords(unseen || shared ? "" : output);
  const word = bad ?? good;
  if (!word || step.event.command.includes(word) || step.event.lost === "tail") return undefined;
  if (bad) return { result: "failed", detail: `printed: ${bad}` };
  // One part's pass says nothing of the parts that a search for passes, or `head`, left out.
  const isPicked = filters.some((filter) => isSearch(filter) && picksPasses(filter)) && !showsFailures(attempt, true);
  const isCut = isClipped(step, output) && filters.some(({ program }) => program === "head");
  const isOfOtherKind =
    kind === "test" ? /lint|compil|issue|problem/i.test(word) : kind !== "check" && /tests|specs/i.test(word);
  return isPicked || isCut || isOfOtherKind ? undefined : { result: "passed", detail: `printed: ${good}` };
}

function complains(attempt: Attempt, kind: Run["kind"]): boolean {
  // Beside other commands' output, a silent tool's own complaints would have been told apart by their form.
  if (attempt.shared && kind !== "test" && isSilentTool(attempt, kind) && attempt.inner.length <= 1) return false;
  const own = withoutZeroCounts(attempt.output.replace(QUOTING_LINE, ""));
  const listsFiles =
    attempt.check?.formats === true &&
    !attempt.check.fixes &&
    !attempt.shared &&
    /^\S+\.\w+$|^[+-]\s/m.test(attempt.output);
  return COMPLAINT.test(own) || listsFiles || (kind === "lint" && !attempt.shared && DIAGNOSTIC.test(own));
}

/** These end with a line of their own whenever their task fails, which npm does not. */
const ANNOUNCES_FAILURE = /^(?:make|just|task|mise|turbo|pnpm|bun)$/;

/** Tests print what they did, so there must be a sign of a pass, or a search for failures that found none. */
function showsTestsPassing({ output, filters, shared, check }: Attempt): boolean {
  if (filters.some(isSearch))
    return check?.tool === "go test" || /^0?$/.test(output.trim()) || PASSING_LINE.test(output);
  const ending = output.trimEnd().split("\n").slice(-4);
  const endsInPeace = check?.script !== undefined && ANNOUNCES_FAILURE.test(check.tool) && ending.length > 2;
  return !shared && (endsInPeace || PASSING_LINE.test(ending.join("\n")));
}

/** Silence decides where nothing could have hidden an error. */
export function fromSilence(attempt: Attempt, kind: Run["kind"]): Outcome {
  const { step } = attempt;
  const ending = announcedEnd(attempt, kind);
  if (ending) return ending;
  const isTest = kind === "test";
  const mayHideErrors = /^(?:tail|all)$/.test(step.event.lost ?? "") || (step.hidesErrors && step.writes.length === 0);
  if (
    !mayHideErrors &&
    showsFailures(attempt, isTest) &&
    !complains(attempt, kind) &&
    (!isTest || showsTestsPassing(attempt))
  )
    return { result: "passed", detail: isTest ? "printed no failure" : "printed no error" };
  const why = step.event.exitCode === null ? "has no recorded exit code" : "had its exit code masked";
  return { result: "unknown", detail: `${why}, and its output does not tell` };
}
