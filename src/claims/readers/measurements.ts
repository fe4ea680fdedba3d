import type { Claim, Figure, MeasurementClaim } from "../../model/claim.js";
import type { Statement } from "../statement.js";
import type { Fragment } from "../text/sentences.js";
import { has, WORDS } from "../vocabulary/index.js";
import { reportsChange } from "./changes.js";

const UNIT = String.raw`%|[x×](?![\w])|(?:ns|[µμu]s|ms|s|secs?|seconds?|mins?|minutes?)(?:\/(?:op|iter))?(?![\w])|(?:[kmg]i?b|bytes)(?:\/op)?(?![\w])|(?:req|requests|ops|rows|items)(?:\/| per )s(?:ec(?:ond)?)?|[rq]ps|fps|allocs\/op|lines?|loc|files?|insertions?|deletions?|毫秒|秒`;
const FIGURE = new RegExp(
  String.raw`(?<![\w.])(~ ?|${WORDS.approximate} )?([+-])?(\d[\d,]*(?:\.\d+)?)(\+)? ?(${UNIT})?`,
  "g",
);

function figuresIn(text: string): Figure[] {
  return [...text.matchAll(FIGURE)].flatMap(([, about, sign, digits = "", plus, unit]) => {
    const written = digits.replaceAll(",", "");
    const named =
      unit ?? (sign && /\+\d+ ?\/? ?-\d/.test(text) ? { "+": "insertions", "-": "deletions" }[sign] : undefined);
    return named ? [{ value: Number(written), written, unit: named, approximate: Boolean(about ?? plus) }] : [];
  });
}

function metricOf(text: string, figures: Figure[], isChange: boolean): MeasurementClaim["metric"] | undefined {
  const units = figures.map((figure) => figure.unit).join(" ");
  if (has("coverage", text) && units.includes("%"))
    return /threshold|floor|minimum|target|require/.test(text) ? undefined : "coverage";
  if (/insertion|deletion/.test(units) || /\d (?:files? changed|lines? (?:removed|added|deleted))/.test(text))
    return "diffstat";
  if (/\| ~?\d[\d,]* (?:lines|loc)$/.test(text)) return "lines";
  if (
    !(has("measuring", text) || /\/(?:op|iter)/.test(units)) ||
    has("setting", text) ||
    (isChange && !/faster|slower|smaller|latency|time|size|memory/.test(text))
  )
    return undefined;
  if (/\b(?:ns|[µμu]s|ms|s|sec\w*|min\w*)\b|秒/.test(units)) return "time";
  if (/[kmg]i?b|bytes/.test(units)) return "size";
  if (/[x×%]/.test(units)) return "ratio";
  return /\/|ps|per/.test(units) ? "other" : undefined;
}

function withLabel(fragment: Fragment, statement: Statement): Fragment[] {
  const position = statement.fragments.indexOf(fragment);
  const fragments = [fragment];
  for (const earlier of statement.fragments.slice(0, position).reverse()) {
    const joint = fragments[0]?.joint;
    if (
      (joint !== "detail" && joint !== "open") ||
      earlier.text.split(" ").length > 5 ||
      !statement.open.includes(earlier)
    )
      break;
    fragments.unshift(earlier);
  }
  for (const next of statement.fragments.slice(position + 1)) {
    if (next.joint === "clause" || !/^[~+-]?\d[^ ]*(?: \w+){0,2}$|^[+-]$/.test(next.text)) break;
    fragments.push(next);
  }
  return fragments;
}

export function readMeasurements(statement: Statement): Claim[] {
  const claims: Claim[] = [];
  const done = new Set<Fragment>();
  for (const fragment of statement.open) {
    if (done.has(fragment) || !/\d/.test(fragment.text) || figuresIn(fragment.text).length === 0) continue;
    const fragments = withLabel(fragment, statement);
    const text = fragments.map((part) => part.text).join(" | ");
    const figures = figuresIn(text);
    const heading = statement.context.label;
    const label = /^(?:coverage|benchmarks?|覆盖率)(?:$| \|)/.test(heading) ? `${heading.split(" ")[0]} ` : "";
    const metric = metricOf(`${label}${text}`, figures, fragments.some(reportsChange));
    if (!metric) continue;
    const relevant =
      metric === "diffstat" || metric === "lines"
        ? figures
        : figures.filter((figure) => !/^(?:files?|lines?)$/.test(figure.unit));
    const own = metric === "diffstat" ? fragments.filter((part) => /\d/.test(part.text)) : fragments;
    claims.push({ ...statement.describe(own, "succeeded"), kind: "measurement", metric, figures: relevant });
    for (const part of fragments) done.add(part);
    statement.take(own.filter((part) => !reportsChange(part) && !(metric === "lines" && part.text.includes("ⓟ"))));
  }
  return claims;
}
