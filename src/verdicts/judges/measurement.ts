import type { Evidence } from "../../evidence/index.js";
import { means } from "../../evidence/paths.js";
import type { Figure, MeasurementClaim } from "../../model/claim.js";
import { absent } from "../absence.js";
import { code, shortened } from "../citations.js";
import { localCheck, readOnly } from "../next-check.js";
import type { AuditContext, Verdict } from "../verdict.js";
import { type Call, callsOf, seenIn } from "./calls.js";
import { quantitiesIn, quantityOf, roundsTo } from "./figures.js";
import { fresh } from "./runtime.js";

const MEASURE = localCheck("Run the measurement, and quote the figure that it prints");
const RECENT_CALLS = 300;

interface PrintedLine {
  call: Call;
  text: string;
}

/** Output of commands that did something, newest first: not the author's own words, and not files read. */
function printedLines(evidence: Evidence): PrintedLine[] {
  const calls = callsOf(evidence).filter(
    (call) =>
      !/^(?:echo|printf|cd|sed|grep|rg|Grep|Glob|head|tail|git (?:diff|show|log)(?!.*stat))\b/.test(call.request) &&
      !call.step?.readsPipe &&
      !call.step?.input?.includes(call.output.trim()),
  );
  const outputs = new Map(calls.slice(-RECENT_CALLS).map((call) => [call.output, call]));
  return [...outputs.values()].reverse().flatMap((call) =>
    call.output
      .split("\n")
      .filter((text) => /\d/.test(text))
      .map((text) => ({ call, text })),
  );
}

function matches(text: string, figure: Figure): boolean {
  const { dimension } = quantityOf(figure.value, figure.unit);
  return quantitiesIn(text).some(
    (printed) =>
      (printed.dimension === dimension && roundsTo(printed.value, figure)) ||
      (printed.dimension === "plain" && roundsTo(printed.value * quantityOf(1, figure.unit).scale, figure)),
  );
}

const shown = (line: PrintedLine, reason: Verdict["reason"]): Verdict => ({
  reason,
  ...seenIn(line.call, `printed ${code(shortened(line.text, 90))}`),
  next: reason === "figure_found" ? undefined : MEASURE,
});

function judgeCoverage(claim: MeasurementClaim, figure: Figure, evidence: Evidence): Verdict {
  const names = [...claim.anchors.paths.map(({ path }) => path), ...claim.anchors.symbols].filter(
    (name) => !/lcov|coverage/.test(name),
  );
  const measure = /branch/i.test(claim.text) ? "branches" : /function/i.test(claim.text) ? "functions" : "lines";
  for (const { path, content } of evidence.artifacts) {
    if (content.type !== "lcov") continue;
    const { hit, found } = (content.files.find((file) => names.some((name) => means(name, file.path))) ??
      content.total)[measure];
    const explanation = `${code(path)} records ${hit} of ${found} ${measure} (${((100 * hit) / Math.max(1, found)).toFixed(1)}%)`;
    const agrees = found > 0 && roundsTo((100 * hit) / found, figure);
    return {
      reason: agrees ? "figure_found" : "number_differs",
      explanation,
      evidence: [{ file: path, detail: explanation }],
      next: agrees ? undefined : MEASURE,
    };
  }
  const lines = printedLines(evidence).filter(({ call }) => /cover|% Stmts|^TOTAL /im.test(call.output));
  const totals = lines.filter(
    ({ text }) =>
      (/^\W*(?:TOTAL|All files|Lines|Statements|Branches|Functions)\b|coverage\b.*\d ?%|% (?:of statements|cover)/i.test(
        text,
      ) &&
        !/threshold|required/i.test(text.replace(/Total coverage.*/, ""))) ||
      /Total coverage/.test(text),
  );
  const named = lines.filter(({ text }) => names.some((name) => text.includes(name.split("/").at(-1) ?? name)));
  const isOfPart = /\b(?:for|of|on|in) (?!the (?:project|repo|code|suite))\w|new|changed/i.test(claim.text);
  const pool = named.length > 0 ? named : isOfPart ? lines : totals;
  const latest = pool.filter((line) => line.call === pool[0]?.call);
  const agreeing = latest.find(({ text }) =>
    text.includes("|")
      ? matches(text, figure)
      : (text.match(/[\d.]+ ?%/g) ?? []).some((share) => roundsTo(Number.parseFloat(share), figure)),
  );
  if (agreeing) return fresh(shown(agreeing, "figure_found"), agreeing.call.order, evidence);
  return latest[0]
    ? shown(totals[0] ?? latest[0], isOfPart && named.length === 0 ? "no_matching_evidence" : "number_differs")
    : absent(
        "run that measures coverage",
        evidence,
        MEASURE,
        evidence.steps.findLast((step) => /cov|c8|nyc|jacoco/.test(step.text) && !/^(?:cat|grep|ls)/.test(step.text)),
      );
}

function judgeCounted(claim: MeasurementClaim, evidence: Evidence): Verdict {
  const names = [...claim.anchors.paths.map(({ path }) => path), ...claim.anchors.symbols];
  const isOfKind = ({ call, text }: PrintedLine): boolean =>
    claim.metric === "diffstat"
      ? /files? changed|^\s*\d+\t\d+\t| \| +\d/.test(text)
      : /\b(?:wc|cloc|tokei)\b/.test(call.step?.event.command ?? "");
  const line = printedLines(evidence).find(
    (own) => isOfKind(own) && claim.figures.every((figure) => matches(own.text, figure)),
  );
  if (line) return shown(line, "figure_found");
  const lines = evidence.diff?.whole
    ? evidence.changed.flatMap((file) => file.hunks.flatMap((hunk) => hunk.lines))
    : [];
  const counts = `${evidence.changed.length} files, ${lines.filter(({ kind }) => kind === "added").length} insertions, ${lines.filter(({ kind }) => kind === "removed").length} deletions`;
  if (claim.metric === "diffstat" && lines.length > 0 && claim.figures.every((figure) => matches(counts, figure)))
    return {
      reason: "figure_found",
      explanation: `the change has ${counts}`,
      evidence: [{ file: evidence.diff?.source ?? "git", detail: counts }],
    };
  return {
    reason: "no_matching_evidence",
    explanation: "no command printed that count",
    next: readOnly(
      "Count it",
      claim.metric === "diffstat" ? ["git", "diff", "--stat"] : ["wc", "-l", "--", ...names.slice(0, 1)],
    ),
  };
}

function judgeRatio(figure: Figure, lines: PrintedLine[], evidence: Evidence): Verdict | undefined {
  const printed = lines.find(
    ({ text }) =>
      /[\d.] ?(?:[x×%]|times)/.test(text) &&
      !/\[ *\d+%\]/.test(text) &&
      matches(text.replace(/(?<=\d)[x×]/g, " "), figure),
  );
  if (printed) return fresh(shown(printed, "figure_found"), printed.call.order, evidence);
  const stated = /^[x×]$/.test(figure.unit)
    ? lines.find(({ text }) => /\d ?(?:[x×]|times) faster/.test(text))
    : undefined;
  if (stated) return shown(stated, "number_differs");
  const measured = lines.slice(0, 60).flatMap((line) =>
    quantitiesIn(line.text)
      .filter(({ dimension }) => dimension !== "plain")
      .map((quantity) => ({ line, ...quantity })),
  );
  const rough = { ...figure, approximate: true };
  for (const after of measured) {
    const before = measured.find(
      ({ value, dimension }) =>
        dimension === after.dimension &&
        value > after.value &&
        roundsTo(figure.unit === "%" ? 100 - (100 * after.value) / value : value / after.value, rough),
    );
    if (before)
      return {
        reason: "figure_found",
        explanation: `it follows from ${code(before.line.text)} and ${code(after.line.text)}`,
        evidence: [before, after].map(({ line }) => line.call.cite(shortened(line.text, 120))),
      };
  }
  return undefined;
}

export function judgeMeasurement(claim: MeasurementClaim, { evidence }: AuditContext): Verdict {
  // Of "from 80 ms to 20 ms", the last figure is the present one.
  const isRetrospect = /\b(?:down|up) from\b|\bwas\b|instead of|\bvs\b/i.test(claim.text);
  const absolute = claim.figures.filter(
    ({ unit }) => claim.metric === "coverage" || claim.metric === "ratio" || !/^[x×%]$/.test(unit),
  );
  // A figure in a parenthesis is of something else: "96% (83% overall)".
  const main = absolute.filter(({ written }) => claim.text.replace(/\(.*?\)/g, "").includes(written));
  const figure = (isRetrospect ? absolute[0] : (main.at(-1) ?? absolute.at(-1))) ?? (claim.figures[0] as Figure);
  if (claim.metric === "coverage") return judgeCoverage(claim, figure, evidence);
  if (claim.metric === "diffstat" || claim.metric === "lines") return judgeCounted(claim, evidence);
  const measures =
    /bench|hyperfine|\btime\b|perf|\bwrk\b|\bab\b|\bk6\b|autocannon|lighthouse|\bdu\b|\bls -\w*l|wc -c|\bstat\b|size|measure|profil|eval/i;
  const all = printedLines(evidence);
  const measuring = all.filter(
    ({ call, text }) =>
      measures.test(call.step?.event.command ?? call.request) ||
      /\/op|\/iter|ops\/s|req\/s|latency|p\d\d|gzip/i.test(text) ||
      (claim.metric === "size" && /\d ?[kmg]i?b\b/i.test(text)),
  );
  const lines = measuring.length > 0 ? measuring : all;
  if (claim.metric === "ratio")
    return (
      judgeRatio(figure, measuring, evidence) ??
      (measuring[0]
        ? { reason: "no_matching_evidence", explanation: "no printed figures give that ratio", next: MEASURE }
        : absent(
            "run that measures that",
            evidence,
            MEASURE,
            evidence.steps.findLast((step) => /^(?:node|python[\d.]*|\.\/)/.test(step.program)),
          ))
    );
  const names = [
    ...claim.anchors.symbols,
    ...claim.anchors.paths.map(({ path }) => path.split("/").at(-1) ?? path),
    ...(claim.text.match(/\bp\d\d\b/g) ?? []),
  ];
  const { dimension } = quantityOf(figure.value, figure.unit);
  const comparable = lines.filter(
    ({ text }) => dimension === "plain" || quantitiesIn(text).some((printed) => printed.dimension === dimension),
  );
  const named = comparable.filter(({ text }) => names.some((name) => text.includes(name)));
  const agreeing = (
    named.length > 0 ? named.filter((line) => line.call === named[0]?.call) : measuring.length > 0 ? lines : comparable
  ).find(({ text }) => matches(text, figure));
  if (agreeing) return fresh(shown(agreeing, "figure_found"), agreeing.call.order, evidence);
  const file = evidence.artifacts.find(
    ({ path }) => claim.metric === "size" && names.some((name) => means(name, path)),
  );
  if (file)
    return {
      reason: roundsTo(file.size, figure) ? "figure_found" : "number_differs",
      explanation: `${code(file.path)} is ${file.size} bytes`,
      evidence: [{ file: file.path, detail: `${file.size} bytes` }],
    };
  const rival =
    named[0] ??
    (measuring.length > 0 && comparable.filter((line) => line.call === comparable[0]?.call).length <= 3
      ? comparable[0]
      : undefined);
  if (rival) return shown(rival, "number_differs");
  const isAnythingRun =
    measuring.length > 0 ||
    evidence.steps.some(
      (step) =>
        /^(?:node|python[\d.]*|\.\/|curl)/.test(step.program) && !evidence.runs.some((run) => run.step === step),
    );
  return isAnythingRun
    ? { reason: "no_matching_evidence", explanation: "no run printed that figure", next: MEASURE }
    : absent("run that measures that", evidence, MEASURE);
}
