import { actionsOf, is } from "../../evidence/actions/index.js";
import { linesOf } from "../../evidence/changes/files.js";
import { stemsIn } from "../../evidence/changes/words.js";
import type { Evidence } from "../../evidence/index.js";
import { baseName, means } from "../../evidence/paths.js";
import type { PrintedLine } from "../../evidence/printed/figures.js";
import * as printed from "../../evidence/printed/figures.js";
import { printsFigure, quantitiesIn, quantityOf, roundsTo } from "../../evidence/printed/quantities.js";
import type { MeasurementClaim } from "../../model/claim.js";
import type { Figure } from "../../model/claim-details.js";
import { code, shortened } from "../../text/quoting.js";
import { citeAction } from "../action-verdicts.js";
import { type Answer, decide, type Question } from "../decide.js";
import { localCheck } from "../next-check.js";
import { type AuditContext, but, isVerified, type Verdict } from "../verdict.js";
import { coverageQuestion } from "./coverage.js";
import { fresh, printedAnswer } from "./observed.js";

export type Measured = MeasurementClaim & { figure: Figure };

function countAnswer({ metric, figures }: Measured, evidence: Evidence): Answer | undefined {
  const hasAll = (text: string): boolean => figures.every((figure) => printsFigure(text, figure));
  const isCount = metric === "diffstat" ? printed.isDiffstat : printed.isLineCount;
  const line = printed.printedLines(evidence).find((own) => isCount(own) && hasAll(own.text));
  // The count is of one commit or one moment, so no later edit makes it stale.
  if (line) return { ...printedAnswer(line, "figure_found"), order: undefined };
  if (metric !== "diffstat" || !evidence.diff?.whole) return undefined;
  const count = (kind: string): number => evidence.changed.flatMap(linesOf).filter((own) => own.kind === kind).length;
  const detail = `${evidence.changed.length} files, ${count("added")} insertions, ${count("removed")} deletions`;
  return {
    reason: hasAll(detail) ? "figure_found" : "no_matching_evidence",
    explanation: `the whole change has ${detail}`,
    evidence: [{ file: evidence.diff.source, detail }],
  };
}

/** Where some of a run's lines name what the claim is about, its other lines are about something else. */
function isOfAnother(line: PrintedLine, { subject = [] }: Measured, lines: PrintedLine[]): boolean {
  const stems = stemsIn(subject.join(" "));
  const isNamed = ({ text }: PrintedLine): boolean => stemsIn(text).some((word) => stems.includes(word));
  const isRow = ({ text }: PrintedLine): boolean => quantitiesIn(text).some(({ dimension }) => dimension !== "plain");
  return !isNamed(line) && lines.some((own) => own.action === line.action && isNamed(own) && isRow(own));
}

/** A speed-up or saving that follows from two printed figures. */
function derivedRatio(claim: Measured, lines: PrintedLine[]): Answer | undefined {
  const figure = { ...claim.figure, approximate: true };
  const measured = lines
    .slice(0, 60)
    .flatMap((line) => quantitiesIn(line.text).flatMap((own) => (own.dimension === "plain" ? [] : { line, ...own })));
  const ratio = (before: number, after: number): number =>
    figure.unit === "%" ? 100 - (100 * after) / before : before / after;
  for (const { line, value, dimension } of measured) {
    const before = measured.find(
      (own) => own.dimension === dimension && own.value > value && roundsTo(ratio(own.value, value), figure),
    )?.line;
    if (!before || isOfAnother(line, claim, lines)) continue;
    const evidence = [before, line].map(({ action, text }) => citeAction(action, shortened(text, 120)));
    return {
      reason: "figure_found",
      explanation: `it follows from ${code(before.text)} and ${code(line.text)}`,
      evidence,
    };
  }
  // One benchmark, run before and after, leaves no doubt of the ratio.
  const [after, before] = measured;
  const isPair =
    measured.length === 2 &&
    after?.line.action.request === before?.line.action.request &&
    after?.line.action !== before?.line.action;
  if (!after || !before || !isPair || claim.doubtful || roundsTo((100 * before.value) / after.value - 100, figure))
    return undefined;
  const answer = printedAnswer(after.line, "number_differs");
  return before.value > after.value
    ? { ...answer, explanation: `${answer.explanation}, and before that ${code(before.line.text)}` }
    : undefined;
}

function ratioAnswer(claim: Measured, lines: PrintedLine[]): Answer | undefined {
  const { figure } = claim;
  const agreeing = lines.find(
    (line) => printed.hasRatio(line) && printsFigure(line.text.replace(/(?<=\d)[x×]/g, " "), figure),
  );
  if (agreeing) return printedAnswer(agreeing, "figure_found");
  const stated = figure.unit === "%" ? undefined : lines.find(printed.isSpeedUp);
  return stated ? printedAnswer(stated, "number_differs") : derivedRatio(claim, lines);
}

function quantityAnswer(claim: Measured, measuring: PrintedLine[], evidence: Evidence): Answer | undefined {
  const { figure, names, metric } = claim;
  const { dimension } = quantityOf(figure.value, figure.unit);
  const comparable = (measuring.length > 0 ? measuring : printed.printedLines(evidence)).filter(
    ({ text }) => dimension === "plain" || quantitiesIn(text).some((own) => own.dimension === dimension),
  );
  const named = printed.ofLatestRun(
    comparable.filter(({ text }) => names.some((name) => text.includes(baseName(name)))),
  );
  const agreeing = (named.length > 0 ? named : [...measuring, ...comparable]).filter(({ text }) =>
    printsFigure(text, figure),
  );
  const line = agreeing.slice(0, 20).find((own) => named.length > 0 || !isOfAnother(own, claim, comparable));
  if (line) return printedAnswer(line, "figure_found");
  if (agreeing[0]) return but(printedAnswer(agreeing[0], "figure_found"), "particular_missing", "for something else");
  const file = evidence.artifacts.find(({ path }) => metric === "size" && names.some((name) => means(name, path)));
  if (file)
    return {
      reason: roundsTo(file.size, figure) ? "figure_found" : "number_differs",
      explanation: `${code(file.path)} is ${file.size} bytes`,
      evidence: [{ file: file.path, detail: `${file.size} bytes` }],
    };
  // Another number contradicts the claim only where it is plainly for the same thing.
  const isOnlyFigure = measuring.length > 0 && comparable.length <= 6 && printed.ofLatestRun(comparable).length <= 3;
  const rival = named[0] ?? (isOnlyFigure ? comparable[0] : undefined);
  const isPrinted =
    named.length === 0 &&
    printed
      .printedLines(evidence)
      .some(({ text }) => quantitiesIn(text).some((own) => own.dimension === dimension && roundsTo(own.value, figure)));
  return rival && !claim.doubtful && !isPrinted ? printedAnswer(rival, "number_differs") : undefined;
}

/** The other figures of a pair or a table row must have been printed too, though perhaps before the last edit. */
function withOtherFigures(answer: Answer, { figure, figures }: Measured, evidence: Evidence): Answer {
  const isPrinted = (own: Figure): boolean =>
    printed.printedLines(evidence).some(({ text }) => printsFigure(text, own));
  const missing =
    isVerified(answer) && figures.find((own) => own !== figure && !/^[x×%]$/.test(own.unit) && !isPrinted(own));
  return missing
    ? but(answer, "particular_missing", `no run printed ${missing.written} ${missing.unit}`.trim())
    : answer;
}

function questionOf(claim: Measured, evidence: Evidence): Question {
  const { metric } = claim;
  if (metric === "coverage") return coverageQuestion(claim, evidence);
  if (metric === "diffstat" || metric === "lines")
    return { what: "command that prints that count", answers: [countAnswer(claim, evidence)], isOutOfSight: true };
  const lines = printed.measuringLines(evidence, metric === "size");
  const answer = metric === "ratio" ? ratioAnswer(claim, lines) : quantityAnswer(claim, lines, evidence);
  return {
    what: "run that prints that figure",
    answers: [answer && withOtherFigures(answer, claim, evidence)],
    mightFit: () => true,
    isOutOfSight:
      claim.doubtful || lines.length > 0 || actionsOf(evidence).some((action) => is(action, "request", "forge")),
  };
}

export function judgeMeasurement({ figure, ...claim }: MeasurementClaim, { evidence }: AuditContext): Verdict {
  if (!figure) return { reason: "nothing_to_look_for", explanation: "it gives no figure" };
  const question = questionOf({ ...claim, figure }, evidence);
  const answers = question.answers?.map((answer) => answer && (claim.isEarlier ? answer : fresh(answer, evidence)));
  return decide(
    { ...question, answers, next: localCheck("Run the measurement, and quote the figure that it prints") },
    evidence,
  );
}
