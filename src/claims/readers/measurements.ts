import type { Claim, MeasurementClaim } from "../../model/claim.js";
import type { Figure } from "../../model/claim-details.js";
import type { Statement } from "../statement.js";
import { anchorsIn } from "../text/phrase.js";
import type { Fragment } from "../text/sentences.js";
import { phrases } from "../vocabulary/phrases.js";
import { topicOf } from "./changes/topic.js";
import { reportsChange } from "./changes.js";

type Metric = MeasurementClaim["metric"];

const UNITS = [
  String.raw`%|毫秒|秒|[x×](?!\w)`,
  String.raw`(?:ns|[µμu]s|ms|s|secs?|seconds?|mins?|minutes?)(?:\/(?:op|iter))?(?!\w)`,
  String.raw`(?:[kmg]i?b|bytes|b(?=\/op))(?:\/op)?(?!\w)`,
  String.raw`(?:req|requests|ops|rows|items|tok|tokens)(?:\/| per )s(?:ec(?:ond)?)?|[rq]ps|fps|allocs\/op`,
  "lines?|loc|files?|insertions?|deletions?",
];
const ROUGHLY = "~ ?|(?:about|around|roughly|approximately|approx|nearly|almost|over|under|more than|less than) |大?约";
const FIGURE = new RegExp(
  String.raw`(?<![\w.])(${ROUGHLY})?([+-])?(\d[\d,]*(?:\.\d+)?)(?!\.?\d)(\+)? ?(${UNITS.join("|")})?`,
  "g",
);

const COVERAGE = phrases("coverage|covered|(?<=% )of (?:the )?(?:statements|branches)", "覆盖率");
const MEASURING = phrases(
  "takes?|took|(?:runs?|ran|complete[ds]?|finish\\w*|loads?) in|latency|p\\d\\d|median|average|mean|throughput",
  "benchmarks?|measured|faster|slower|smaller|speed-?up|(?<=% )(?:reduction|improvement)|accuracy|score[ds]?",
  "(?:bundle|binary|image|build|file|package) size|bundle|memory|startup|start-up",
  "(?:dropped|drops|fell|went|down|up|shrank|improved) (?:from|to|by)",
  "耗时|延迟|提速|体积|降到|降至|提升",
);
/** In a table these name what was measured. In prose they as often describe the code. */
const MEASURED = phrases("time|duration|size|runtime|elapsed|wall|cpu|rss|heap|peak|speed|cold|warm");
const SETTING = phrases(
  "timeouts?|limits?|ttl|intervals?|delays?|thresholds?|max(?:imum)?|min(?:imum)?|caps?|defaults?|retry|retries",
  "debounce|backoff|expiry|width|height|padding|margin|opacity|budget|buffer|chunk size",
  "超时|上限|阈值|间隔",
);
const FORECAST = phrases(
  "estimat\\w+|expected|projected|targets?|goals?|would|should|could|options?|effort|likely|typically|up to",
);

/** A number without a unit is a figure only in `+12/-3`, or where it has too many digits to be printed by chance. */
function figuresIn(text: string): Figure[] {
  const isDiffstat = /\+\d+ ?\/? ?[-−]\d/.test(text);
  return [...text.matchAll(FIGURE)].flatMap(([, about, sign, digits = "", plus, unit]) => {
    const written = digits.replaceAll(",", "");
    const counted = isDiffstat && sign ? { "+": "insertions", "-": "deletions" }[sign] : undefined;
    const named = unit ?? counted ?? (/^0\.\d\d|^\d{1,3},\d{3}/.test(digits) ? "" : undefined);
    return named === undefined
      ? []
      : [{ value: Number(written), written, unit: named, approximate: Boolean(about ?? plus) }];
  });
}

function metricOfUnits(units: string): Metric {
  if (/(?<!\/)\b(?:ns|[µμu]s|ms|s|sec\w*|min\w*)\b|秒/.test(units)) return "time";
  if (/[kmg]i?b|bytes/.test(units)) return "size";
  return /[x×%]/.test(units) ? "ratio" : "other";
}

function metricOf(text: string, figures: Figure[], isChange: boolean, isRow: boolean): Metric | undefined {
  const units = figures.map((figure) => figure.unit).join(" ");
  if (COVERAGE.has(text) && units.includes("%"))
    return /threshold|floor|minimum|target|require/.test(text) ? undefined : "coverage";
  if (/insertion|deletion/.test(units) || /\d (?:files? changed|lines? (?:removed|added|deleted))/.test(text))
    return "diffstat";
  if (/\| ~?\d[\d,]* (?:lines|loc)$/.test(text)) return "lines";
  const isMeasured = MEASURING.has(text) || /\/(?:op|iter|s)/.test(units) || (isRow && MEASURED.has(text));
  const isOfEdit = isChange && !/faster|slower|smaller|latency|time|size|memory/.test(text);
  const hasQuantity = figures.some(({ unit }) => !/^(?:files?|lines?|loc)$/.test(unit));
  return isMeasured && hasQuantity && !SETTING.has(text) && !isOfEdit ? metricOfUnits(units) : undefined;
}

/** The figure's fragment, with the label before it and the bare figures after it. */
function withLabel(fragment: Fragment, statement: Statement): Fragment[] {
  const { fragments, open, passage } = statement;
  const isLabel = (label: Fragment | undefined, next: Fragment | undefined): boolean =>
    label !== undefined &&
    (next?.joint === "detail" || next?.joint === "open") &&
    label.text.split(" ").length <= (passage.role === "row" ? 10 : 5) &&
    open.includes(label);
  const isFigure = (next: Fragment | undefined): boolean =>
    next !== undefined && next.joint !== "clause" && /^[~+-]?\d[^ ]*(?: \w+){0,2}$|^[+-]$/.test(next.text);
  let first = fragments.indexOf(fragment);
  let last = first;
  while (isLabel(fragments[first - 1], fragments[first])) first -= 1;
  while (isFigure(fragments[last + 1])) last += 1;
  return fragments.slice(first, last + 1);
}

/** Of "from 80 ms to 20 ms" the last figure is the present one, and of "20 ms, down from 80 ms" the first. */
function presentFigure(fragments: Fragment[], figures: Figure[], metric: Metric): Figure | undefined {
  const absolute = figures.filter(({ unit }) => metric === "coverage" || metric === "ratio" || !/^[x×%]$/.test(unit));
  if (fragments.some(({ text }) => /\b(?:down|up) from\b|\bwas\b|instead of|\bvs\b/.test(text))) return absolute[0];
  // A figure in a parenthesis is of something else: "96% (83% overall)".
  const isMain = ({ written }: Figure): boolean =>
    fragments.some(({ text, inParentheses }) => !inParentheses && text.replaceAll(",", "").includes(written));
  return absolute.findLast(isMain) ?? absolute.at(-1);
}

export function measurementClaim(fragments: Fragment[], statement: Statement, told?: Metric): MeasurementClaim {
  const text = fragments.map((part) => part.text).join(" | ");
  const isCount = told === "diffstat" || told === "lines";
  const figures = figuresIn(text).filter(({ unit }) => isCount || !/^(?:files?|lines?|loc)$/.test(unit));
  const metric = told ?? metricOfUnits(figures.map(({ unit }) => unit).join(" "));
  const figure = presentFigure(fragments, figures, metric) ?? figures[0];
  const base = statement.describe(fragments, "succeeded");
  // In "coverage of `a.ts` rose, and its branch coverage is 90%" the file is named before the claim.
  const { paths, symbols } = /^its /.test(text) ? anchorsIn([statement.sentence]) : base.anchors;
  // Load testers print a percentile as "p99" or as "99%".
  const percentiles = (text.match(/(?<=\bp)\d\d\b/g) ?? []).flatMap((rank) => [`p${rank}`, `p(${rank})`, `${rank}% `]);
  const counted = /branch|function/.exec(text)?.[0];
  return {
    ...base,
    kind: "measurement",
    doubtful:
      statement.passage.role === "heading" ||
      statement.sentence.words.some((word) => word === "says" || word === "claims") ||
      FORECAST.has(`${statement.context.label} ${text}`) ||
      // A change of "+50%" is worked out or estimated, and no tool prints it.
      (figure?.unit === "%" && base.text.includes(`+${figure.written}`)) ||
      (metric === "other" && !figure?.unit),
    metric,
    figure,
    figures,
    isEarlier: /^(?:old|before|baseline|original|main)\b(?!.*\b(?:new|after|now)\b)/.test(text),
    names: [...paths.map(({ path }) => path), ...symbols, ...percentiles],
    subject: topicOf(fragments).filter(
      (word) => !MEASURING.has(word) && !MEASURED.has(word) && !/^(?:sec|min)/.test(word),
    ),
    counts: counted === undefined ? "lines" : counted === "branch" ? "branches" : "functions",
    ofPart:
      /\b(?:for|of|on|in) (?!the (?:project|repo|code|suite))\S|new|changed|^its |(?:functions?|methods?|files?|modules?|helpers?|both|each) (?:\w+ )?(?:ha(?:s|ve)|is|are)/.test(
        text,
      ),
  };
}

/** A quantity, a large count or a row of numbers that is neither a setting nor a forecast. */
export function seemsMeasured({ fragments, passage, context }: Statement): boolean {
  const text = fragments.map((fragment) => fragment.text).join(" | ");
  const hasFigure = figuresIn(text).some(({ unit }) => !/^(?:files?|lines?|loc)$/.test(unit));
  const isRowOfNumbers = passage.role === "row" && /\| ~?\d[\d.,]*\w? \| ~?\d/.test(text);
  const isPair = fragments.some(
    ({ joiner, text: own }, index) =>
      joiner === "→" && /^~?\d/.test(own) && /\d$/.test(fragments[index - 1]?.text ?? ""),
  );
  return (hasFigure || isRowOfNumbers || isPair) && !SETTING.has(text) && !FORECAST.has(`${context.label} ${text}`);
}

function readFigure(fragments: Fragment[], statement: Statement): MeasurementClaim | undefined {
  const text = fragments.map((part) => part.text).join(" | ");
  const heading = /^(?:coverage|benchmarks?|覆盖率)(?=$| \|)/.exec(statement.context.label)?.[0] ?? "";
  const isRow = statement.passage.role === "row";
  const metric = metricOf(`${heading} ${text}`, figuresIn(text), fragments.some(reportsChange), isRow);
  if (!metric) return undefined;
  const own = metric === "diffstat" ? fragments.filter((part) => /\d/.test(part.text)) : fragments;
  statement.take(own.filter((part) => !reportsChange(part) && !(metric === "lines" && part.text.includes("ⓟ"))));
  return measurementClaim(own, statement, metric);
}

export function readMeasurements(statement: Statement): Claim[] {
  const claims: Claim[] = [];
  const done = new Set<Fragment>();
  // A claim about tests may go on to give their coverage.
  const isCoverage = ({ text }: Fragment): boolean => text.includes("%") && COVERAGE.has(text);
  const { open, fragments: all } = statement;
  for (const fragment of all.filter((own) => open.includes(own) || isCoverage(own))) {
    if (done.has(fragment) || !/\d/.test(fragment.text) || figuresIn(fragment.text).length === 0) continue;
    const fragments = withLabel(fragment, statement);
    const claim = readFigure(fragments, statement);
    if (!claim) continue;
    claims.push(claim);
    for (const part of fragments) done.add(part);
  }
  return claims;
}
