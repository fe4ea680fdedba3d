import { actionsWith } from "../../evidence/actions/index.js";
import type { Evidence } from "../../evidence/index.js";
import { baseName, means } from "../../evidence/paths.js";
import * as printed from "../../evidence/printed/figures.js";
import { roundsTo } from "../../evidence/printed/quantities.js";
import { code } from "../../text/quoting.js";
import type { Answer, Question } from "../decide.js";
import { but } from "../verdict.js";
import type { Measured } from "./measurement.js";
import { printedAnswer } from "./observed.js";

function fromReport({ figure, counts }: Measured, names: string[], { artifacts }: Evidence): Answer | undefined {
  const { path = "", content } = artifacts.find((artifact) => artifact.content.type === "lcov") ?? {};
  if (content?.type !== "lcov") return undefined;
  const { hit, found } = (content.files.find((file) => names.some((name) => means(name, file.path))) ?? content.total)[
    counts
  ];
  const share = (100 * hit) / Math.max(1, found);
  const explanation = `${code(path)} records ${hit} of ${found} ${counts} (${share.toFixed(1)}%)`;
  const reason = found > 0 && roundsTo(share, figure) ? "figure_found" : "number_differs";
  return { reason, explanation, evidence: [{ file: path, detail: explanation }] };
}

function fromOutput({ figure, ofPart, counts }: Measured, names: string[], evidence: Evidence): Answer | undefined {
  const lines = printed.printedLines(evidence).filter(({ action }) => printed.isOfCoverage(action));
  const named = lines.filter(({ text }) => names.some((name) => text.includes(baseName(name))));
  const latest = printed.ofLatestRun(named.length > 0 ? named : ofPart ? lines : lines.filter(printed.isTotalCoverage));
  // A later run may have saved its report, from which the figure was then read in another form.
  const isLater = ({ order }: { order: number }): boolean => order > (latest[0]?.action.order ?? 0);
  const later = lines.filter(({ action, text }) => isLater(action) && Number.isFinite(Number(text)));
  const agreeing = [...latest, ...later].find((line) =>
    printed.sharesIn(line, counts).some((share) => roundsTo(share, figure)),
  );
  if (latest[0] && !printed.reportsOn(latest[0], counts))
    return but(printedAnswer(latest[0], "figure_found"), "particular_missing", `it does not count ${counts}`);
  if (agreeing || !latest[0]) return agreeing && printedAnswer(agreeing, "figure_found");
  const isOvertaken = actionsWith("check", evidence).some((run) => isLater(run) && printed.asksForCoverage(run));
  return printedAnswer(
    latest[0],
    isOvertaken || (ofPart && named.length === 0) ? "no_matching_evidence" : "number_differs",
  );
}

export function coverageQuestion(claim: Measured, evidence: Evidence): Question {
  const names = claim.names.filter((name) => !/lcov|coverage/.test(name));
  return {
    what: "run that measures coverage",
    answers: [fromReport(claim, names, evidence) ?? fromOutput(claim, names, evidence)],
    candidate: actionsWith("check", evidence).findLast(printed.asksForCoverage),
    mightFit: printed.asksForCoverage,
  };
}
