import type { Evidence } from "../../evidence/index.js";
import { baseName, means } from "../../evidence/paths.js";
import { code } from "../../text/quoting.js";
import type { Answer } from "../decide.js";
import { type Measured, printsFigure, roundsTo } from "./figures.js";
import { ofLatestRun, type PrintedLine, printedAnswer, printedLines } from "./printed-lines.js";

const TOTAL =
  /^\W*(?:TOTAL|All files|Lines|Statements|Branches|Functions)\b|coverage\b.*\d ?%|% (?:of statements|cover)/i;

const isTotal = ({ text }: PrintedLine): boolean =>
  text.includes("Total coverage") || (TOTAL.test(text) && !/threshold|required/i.test(text));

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

export function coverageAnswer(claim: Measured, evidence: Evidence): Answer | undefined {
  const { figure, ofPart } = claim;
  const names = claim.names.filter((name) => !/lcov|coverage/.test(name));
  const reported = fromReport(claim, names, evidence);
  if (reported) return reported;
  const printed = printedLines(evidence);
  const runs = [...new Set(printed.map(({ action }) => action))].filter(({ output, step }) =>
    /cover|% Stmts|^TOTAL /im.test(step?.event.output ?? output),
  );
  const lines = printed.filter(({ action }) => runs.includes(action));
  const named = lines.filter(({ text }) => names.some((name) => text.includes(baseName(name))));
  const totals = lines.filter(isTotal);
  const latest = ofLatestRun(named.length > 0 ? named : ofPart ? lines : totals);
  const agreeing = latest.find(({ text }) =>
    text.includes("|")
      ? printsFigure(text, figure)
      : (text.match(/[\d.]+ ?%/g) ?? []).some((share) => roundsTo(Number.parseFloat(share), figure)),
  );
  if (agreeing || latest.length === 0) return printedAnswer(agreeing, "figure_found", evidence);
  const reason = ofPart && named.length === 0 ? "no_matching_evidence" : "number_differs";
  return printedAnswer(named[0] ?? totals[0] ?? latest[0], reason, evidence);
}
