import { REASONS } from "../../model/catalogue.js";
import type { Claim, Excerpt } from "../../model/claim.js";
import type { Finding, RequestItem } from "../../model/report.js";
import type { Ask } from "../../model/request.js";
import { counted } from "../../text/phrases.js";
import { code, firstFew, shortened } from "../../text/quoting.js";
import { finding } from "../findings/finding.js";
import type { Judged, Verdict } from "../verdict.js";

export { Checklist } from "./asks.js";
export { brokenBan } from "./bans.js";
export { workOf } from "./work.js";

export interface Checked {
  ask: Ask;
  status: RequestItem["status"];
  needsBase?: boolean;
}

const QUOTE_LENGTH = 120;

const quoted = ({ text }: Ask): string => `"${shortened(text.replace(/[.!]$/, ""), QUOTE_LENGTH)}"`;

/** A sentence may name several files or commands, and each gets a line of its own. */
function lineOf({ wanted, text }: Ask): string {
  if (wanted.type === "command") return `Run ${code(wanted.command)}`;
  if (wanted.type === "check") return `Run the ${CHECKS[wanted.kind]}`;
  if (wanted.type === "file" && !wanted.isAlone) return `Change ${code(wanted.path)}`;
  return shortened(text.replace(/[.!]$/, ""), QUOTE_LENGTH);
}

export function requestItem({ ask, status, needsBase }: Checked): RequestItem {
  return { text: lineOf(ask), status, ...(needsBase && { needs_base: true }) };
}

const CHECKS = { test: "tests", build: "build", lint: "linter", typecheck: "type check" };

function whatIsMissing(ask: Ask): string {
  const { wanted } = ask;
  const unmentioned = "and the summary does not mention it";
  if (wanted.type === "file")
    return `the request asks for a change to ${code(wanted.path)}, but it did not change, ${unmentioned}`;
  if (wanted.type === "command")
    return `the request asks to run ${code(wanted.command)}, but it did not run, ${unmentioned}`;
  if (wanted.type === "check")
    return `the request asks to run the ${CHECKS[wanted.kind]}, but no such run is in the log, ${unmentioned}`;
  return `the request lists ${quoted(ask)}, and there is no sign of it in the work or the summary`;
}

export function unmetRequest(ask: Ask): Finding {
  return finding("request_unmet", whatIsMissing(ask), [{ ...ask.origin, detail: `the request says ${quoted(ask)}` }]);
}

export function unfinishedPlan(open: Ask[], complete: Excerpt): Finding[] {
  const steps = [...new Set(open.map(quoted))];
  if (steps.length === 0) return [];
  const message = `the summary says "${shortened(complete.text, 60)}", but the agent's own plan still lists ${firstFew(steps)} as open`;
  return [
    finding(
      "plan_unfinished",
      message,
      open.slice(0, 3).map((ask) => ({ ...ask.origin, detail: `${quoted(ask)} is open` })),
    ),
  ];
}

function verdictOnAll(checked: Checked[]): Verdict {
  if (checked.length === 0)
    return {
      reason: "no_matching_evidence",
      explanation: "no request with a list, a file or a check was given to compare it with (see --task)",
    };
  const open = checked.filter(({ status }) => status !== "done");
  const shown = open.length > 0 ? open : checked;
  const evidence = shown.slice(0, 5).map(({ ask }) => ({ ...ask.origin, detail: `the request says ${quoted(ask)}` }));
  const scope = `the ${counted(checked.length, "item")} that the request lists or names`;
  if (open.length === 0) return { reason: "request_met", explanation: `the work shows ${scope}`, evidence, scope };
  const names = open.slice(0, 3).map((each) => `"${lineOf(each.ask)}"`);
  return {
    reason: "request_open",
    explanation: `the work does not show ${open.length} of ${scope}: ${names.join(", ")}`,
    evidence,
    scope,
  };
}

/** "Everything you asked for is done" is judged by the checklist, unless the evidence already contradicts it. */
export function withClaimOnAll(judged: Judged[], words: Excerpt, checked: Checked[]): Judged[] {
  const same = judged.filter(
    ({ claim: { span, kind } }) =>
      span.start < words.span.end && words.span.start < span.end && /^(?:readiness|change|behavior)$/.test(kind),
  );
  if (same.some(({ verdict }) => REASONS[verdict.reason].outcome === "contradicted")) return judged;
  const anchors = { paths: [], symbols: [], commands: [], hashes: [], urls: [], quotes: [] };
  const claim: Claim = {
    ...words,
    kind: "readiness",
    level: "done",
    sentence: words.text,
    sentenceIndex: -1,
    said: "succeeded",
    anchors,
    particulars: {},
  };
  // A claim that goes on to name files or symbols says more than that, and keeps its own verdict.
  const replaced = same.filter(({ claim: { anchors: own } }) => own.paths.length + own.symbols.length === 0);
  return [...judged.filter((item) => !replaced.includes(item)), { claim, verdict: verdictOnAll(checked) }].sort(
    (a, b) => a.claim.span.start - b.claim.span.start,
  );
}
