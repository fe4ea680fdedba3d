/** The lines of output that could be the source of a figure. */
import { rememberedFor } from "../../text/remembered.js";
import { type Action, actionsOf, is } from "../actions/index.js";
import type { Evidence } from "../index.js";
import { baseName } from "../paths.js";

const RECENT_ACTIONS = 300;
const OWN_WORDS = /^(?:echo|printf|cd|git (?:diff|show|log)(?!.*stat))\b/;
const READS = /^(?:sed|grep|rg|Grep|Glob|Read|head|tail)\b/;
const MEASURES =
  /bench|hyperfine|perf|autocannon|lighthouse|size|measure|profil|eval|\b(?:time|wrk|ab|k6|du|stat|wc -c|ls -\w*l)/i;
const TOTAL =
  /^\W*(?:TOTAL|All files|Lines|Statements|Branches|Functions)\b|% \| Total$|coverage\b.*\d ?%|% (?:of statements|cover)/i;

export interface PrintedLine {
  action: Action;
  text: string;
}

const outputOf = (action: Action): string => action.step?.event.output ?? action.output;
const commandOf = ({ step, request }: Action): string => step?.event.command ?? request;

/** The lines with a number that commands printed, newest first. Of files read, only those of saved output count. */
export const printedLines: (evidence: Evidence) => PrintedLine[] = rememberedFor((evidence) => {
  const saved = [...new Set(evidence.edits.flatMap(({ by, path }) => (by === "output" ? baseName(path) : [])))].slice(
    -50,
  );
  const readsSource = (action: Action): boolean =>
    (READS.test(action.request) || action.tool?.readsFile !== undefined) &&
    !saved.some((name) => action.request.includes(name));
  const measures = (action: Action): boolean =>
    !OWN_WORDS.test(action.request) &&
    !readsSource(action) &&
    !is(action, "edit", "delegate", "forge") &&
    !action.step?.readsPipe &&
    !action.step?.input?.includes(outputOf(action).trim());
  const actions = actionsOf(evidence).filter(measures).slice(-RECENT_ACTIONS);
  return [...new Map(actions.map((action) => [outputOf(action), action]))]
    .reverse()
    .flatMap(([output, action]) => output.split("\n").flatMap((text) => (/\d/.test(text) ? { action, text } : [])));
});

export const ofLatestRun = (lines: PrintedLine[]): PrintedLine[] =>
  lines.filter(({ action }) => action === lines[0]?.action);

const isMeasuring = rememberedFor((action: Action) => MEASURES.test(commandOf(action)));

/** The lines of benchmarks and the like, and those that look like theirs. */
export function measuringLines(evidence: Evidence, ofSize: boolean): PrintedLine[] {
  return printedLines(evidence).filter(
    ({ action, text }) =>
      isMeasuring(action) ||
      /\/op|\/iter|ops\/s|req\/s|latency|\bp\d\d\b|gzip/i.test(text) ||
      (ofSize && /\d ?[kmg]i?b\b/i.test(text)),
  );
}

export const isDiffstat = ({ text }: PrintedLine): boolean => /files? changed|^\s*\d+\t\d+\t| \| +\d/.test(text);
export const isLineCount = ({ action }: PrintedLine): boolean => /\b(?:wc|cloc|tokei)\b/.test(commandOf(action));
export const isSpeedUp = ({ text }: PrintedLine): boolean => /\d ?(?:[x×]|times) faster/.test(text);

/** A test runner's progress, `[ 50%]`, is no ratio. */
export const hasRatio = ({ text }: PrintedLine): boolean =>
  /[\d.] ?(?:[x×%]|times)/.test(text) && !/\[ *\d+%\]/.test(text);

export const asksForCoverage = ({ request }: Action): boolean => /cov|c8|nyc|jacoco/.test(request);

export const isOfCoverage: (action: Action) => boolean = rememberedFor(
  (action) => asksForCoverage(action) || /cover|% Stmts|^TOTAL /im.test(outputOf(action)),
);

export const isTotalCoverage = ({ text }: PrintedLine): boolean =>
  text.includes("Total coverage") || (TOTAL.test(text) && !/threshold|required/i.test(text));

const COUNTED = { branches: /branch|BrPart/i, functions: /func/i, lines: /./ };

export const reportsOn = ({ action }: PrintedLine, counts: keyof typeof COUNTED): boolean =>
  COUNTED[counts].test(commandOf(action) + outputOf(action));

/** The percentages of a line of a coverage report. In a table, or on a line of their own, they have no sign. */
export function sharesIn({ action, text }: PrintedLine, counts: keyof typeof COUNTED): number[] {
  const header =
    counts === "lines" || !text.includes("|") ? undefined : /^.*\| *% (?:Branch|Funcs).*/m.exec(outputOf(action))?.[0];
  const cell = text.split("|")[header?.split("|").findIndex((title) => COUNTED[counts].test(title)) ?? -1];
  const isBare = text.includes("|") || !/[a-z%]/i.test(text);
  return ((cell ?? text).match(isBare ? /(?<![\w.-])\d[\d.]*(?![\w-])/g : /[\d.]+ ?%/g) ?? []).map(Number.parseFloat);
}
