import { type Action, actionsWith } from "../../evidence/actions/index.js";
import type { Evidence } from "../../evidence/index.js";
import { baseName, means } from "../../evidence/paths.js";
import type { MeasurementClaim } from "../../model/claim.js";
import type { Figure } from "../../model/claim-details.js";
import { code, shortened } from "../../text/quoting.js";
import { citeAction } from "../action-verdicts.js";
import { type Answer, decide } from "../decide.js";
import { localCheck } from "../next-check.js";
import { type AuditContext, isVerified, type Verdict } from "../verdict.js";
import { coverageAnswer } from "./coverage.js";
import { type Measured, printsFigure, quantitiesIn, quantityOf, roundsTo } from "./figures.js";
import { ofLatestRun, type PrintedLine, printedAnswer, printedLines } from "./printed-lines.js";

const MEASURE = localCheck("Run the measurement, and quote the figure that it prints");
const MEASURES =
  /bench|hyperfine|perf|autocannon|lighthouse|size|measure|profil|eval|\b(?:time|wrk|ab|k6|du|stat|wc -c|ls -\w*l)/i;

const commandOf = ({ step, request }: Action): string => step?.event.command ?? request;

function measuringLines({ metric }: Measured, evidence: Evidence): PrintedLine[] {
  const printed = printedLines(evidence);
  const runs = new Set(
    [...new Set(printed.map(({ action }) => action))].filter((action) => MEASURES.test(commandOf(action))),
  );
  return printed.filter(
    ({ action, text }) =>
      runs.has(action) ||
      /\/op|\/iter|ops\/s|req\/s|latency|\bp\d\d\b|gzip/i.test(text) ||
      (metric === "size" && /\d ?[kmg]i?b\b/i.test(text)),
  );
}

function countAnswer({ metric, figures }: Measured, evidence: Evidence): Answer | undefined {
  const hasAll = (text: string): boolean => figures.every((figure) => printsFigure(text, figure));
  const isCount = ({ action, text }: PrintedLine): boolean =>
    metric === "diffstat"
      ? /files? changed|^\s*\d+\t\d+\t| \| +\d/.test(text)
      : /\b(?:wc|cloc|tokei)\b/.test(commandOf(action));
  const line = printedLines(evidence).find((own) => isCount(own) && hasAll(own.text));
  if (line)
    return {
      reason: "figure_found",
      explanation: `${code(line.action.name)} printed ${code(line.text)}`,
      evidence: [citeAction(line.action, shortened(line.text, 120))],
    };
  if (metric !== "diffstat" || !evidence.diff?.whole) return undefined;
  const lines = evidence.changed.flatMap((file) => file.hunks.flatMap((hunk) => hunk.lines));
  const count = (kind: string): number => lines.filter((own) => own.kind === kind).length;
  const detail = `${evidence.changed.length} files, ${count("added")} insertions, ${count("removed")} deletions`;
  return {
    reason: hasAll(detail) ? "figure_found" : "no_matching_evidence",
    explanation: `the whole change has ${detail}`,
    evidence: [{ file: evidence.diff.source, detail }],
  };
}

/** A speed-up or saving that follows from two printed figures. */
function derivedRatio(figure: Figure, lines: PrintedLine[]): Answer | undefined {
  const measured = lines
    .slice(0, 60)
    .flatMap((line) =>
      quantitiesIn(line.text).flatMap((quantity) => (quantity.dimension === "plain" ? [] : { line, ...quantity })),
    );
  const ratio = (before: number, after: number): number =>
    figure.unit === "%" ? 100 - (100 * after) / before : before / after;
  for (const after of measured) {
    const before = measured.find(
      ({ value, dimension }) =>
        dimension === after.dimension &&
        value > after.value &&
        roundsTo(ratio(value, after.value), { ...figure, approximate: true }),
    );
    if (before)
      return {
        reason: "figure_found",
        explanation: `it follows from ${code(before.line.text)} and ${code(after.line.text)}`,
        evidence: [before, after].map(({ line }) => citeAction(line.action, shortened(line.text, 120))),
      };
  }
  return undefined;
}

function ratioAnswer({ figure }: Measured, lines: PrintedLine[], evidence: Evidence): Answer | undefined {
  const printed = lines.find(
    ({ text }) =>
      /[\d.] ?(?:[x×%]|times)/.test(text) &&
      !/\[ *\d+%\]/.test(text) &&
      printsFigure(text.replace(/(?<=\d)[x×]/g, " "), figure),
  );
  const stated = lines.find(({ text }) => figure.unit !== "%" && /\d ?(?:[x×]|times) faster/.test(text));
  return (
    printedAnswer(printed, "figure_found", evidence) ??
    printedAnswer(stated, "number_differs", evidence) ??
    derivedRatio(figure, lines)
  );
}

function quantityAnswer(claim: Measured, measuring: PrintedLine[], evidence: Evidence): Answer | undefined {
  const { figure, names } = claim;
  const { dimension } = quantityOf(figure.value, figure.unit);
  const comparable = (measuring.length > 0 ? measuring : printedLines(evidence)).filter(
    ({ text }) => dimension === "plain" || quantitiesIn(text).some((printed) => printed.dimension === dimension),
  );
  const named = ofLatestRun(comparable.filter(({ text }) => names.some((name) => text.includes(baseName(name)))));
  const pool = named.length > 0 ? named : [...measuring, ...comparable];
  const agreeing = pool.find(({ text }) => printsFigure(text, figure));
  const file = evidence.artifacts.find(
    ({ path }) => claim.metric === "size" && names.some((name) => means(name, path)),
  );
  if (agreeing) return printedAnswer(agreeing, "figure_found", evidence);
  if (file)
    return {
      reason: roundsTo(file.size, figure) ? "figure_found" : "number_differs",
      explanation: `${code(file.path)} is ${file.size} bytes`,
      evidence: [{ file: file.path, detail: `${file.size} bytes` }],
    };
  // Another number contradicts the claim only where it is plainly for the same thing.
  const isOnlyFigure = measuring.length > 0 && comparable.length <= 6 && ofLatestRun(comparable).length <= 3;
  const rival = named[0] ?? (isOnlyFigure ? comparable[0] : undefined);
  return claim.doubtful ? undefined : printedAnswer(rival, "number_differs", evidence);
}

/** The other figures of a pair or a table row must have been printed too, though perhaps before the last edit. */
function withOtherFigures(answer: Answer | undefined, claim: Measured, evidence: Evidence): Answer | undefined {
  if (!answer || !isVerified(answer)) return answer;
  const missing = claim.figures.find(
    (other) =>
      other !== claim.figure &&
      !/^[x×%]$/.test(other.unit) &&
      !printedLines(evidence).some(({ text }) => printsFigure(text, other)),
  );
  const written = `${missing?.written} ${missing?.unit}`.trim();
  return missing
    ? { ...answer, reason: "particular_missing", explanation: `${answer.explanation}, but no run printed ${written}` }
    : answer;
}

export function judgeMeasurement(told: MeasurementClaim, { evidence }: AuditContext): Verdict {
  const { metric, figure } = told;
  if (!figure) return { reason: "nothing_to_look_for", explanation: "it gives no figure" };
  const claim = { ...told, figure };
  if (metric === "diffstat" || metric === "lines")
    return decide(
      {
        what: "command that prints that count",
        answers: [countAnswer(claim, evidence)],
        isOutOfSight: true,
        next: MEASURE,
      },
      evidence,
    );
  if (metric === "coverage") {
    const measures = ({ request }: Action): boolean => /cov|c8|nyc|jacoco/.test(request);
    const candidate = actionsWith("check", evidence).findLast(measures);
    const answers = [coverageAnswer(claim, evidence)];
    return decide(
      { what: "run that measures coverage", answers, candidate, mightFit: measures, next: MEASURE },
      evidence,
    );
  }
  const lines = measuringLines(claim, evidence);
  const answer = metric === "ratio" ? ratioAnswer(claim, lines, evidence) : quantityAnswer(claim, lines, evidence);
  return decide(
    {
      what: "run that prints that figure",
      answers: [withOtherFigures(answer, claim, evidence)],
      mightFit: () => true,
      isOutOfSight: claim.doubtful || lines.length > 0 || actionsWith("request", evidence).length > 0,
      next: MEASURE,
    },
    evidence,
  );
}
