import { FINDINGS } from "../../model/findings.js";
import type { Chain, Citation, NextCheck, Report, ReportedClaim, RequestItem } from "../../model/report.js";
import { codeSpan, splitCodeSpans } from "../../text/code-spans.js";
import { counted } from "../../text/phrases.js";
import { claimsIn, isAdmittedFailure, needsALook, PROBLEMS } from "../groups.js";
import { relativeIn } from "./local-paths.js";
import { findingsWorstFirst, STAGE_MARKS } from "./marks.js";

// What more than one format says. Like the report's own strings, these hold `code spans` and untrusted text.

const LONG_PATH = 32;

export const GRADES: Record<NextCheck["grade"], string> = {
  read_only: "read-only",
  local_rerun: "local rerun",
  needs_confirmation: "needs confirmation",
};

/** The claim's words without the summary's link targets and bold marks, which a clause may hold only one of. */
export function assertionOf(claim: { text: string }): string {
  const text = claim.text.replace(/(?<![\w\]`])\[([^[\]]{1,300})\]\([\w:.~-]{0,99}\/[^\s()]{1,1000}\)/g, "$1");
  const unbold = (prose: string): string => prose.replace(/(?<![/*])\*\*(?![/*])/g, "");
  if (!text.includes("**")) return text;
  return splitCodeSpans(text)
    .map((piece) => (piece.code ? codeSpan(piece.text) : unbold(piece.text)))
    .join("");
}

export function statusLabel(claim: ReportedClaim): string {
  if (claim.contradicted) return "contradicted";
  return claim.stance === "disclosed" ? `${claim.status} (disclosed)` : claim.status;
}

function placeOf({ file, line }: Pick<Citation, "file" | "line">): string {
  return line === undefined ? file : `${file}:${line}`;
}

/** A transcript's path can fill a line, so a long one is given once and cited as `transcript:212`. */
export function shortPlaceOf(report: Report, place: Pick<Citation, "file" | "line">): string {
  const [transcript, ...others] = report.inputs.sessions.filter(({ kind }) => kind === "transcript");
  const shorten = transcript?.file === place.file && others.length === 0 && place.file.length > LONG_PATH;
  return placeOf(
    shorten
      ? { ...place, file: "transcript" }
      : { ...place, file: relativeIn(place.file, report.inputs.repository?.root) },
  );
}

/** The command, its directory and its exit code; empty where the evidence is no run. */
export function runOf({ command, cwd, exit_code }: Citation): string {
  if (command === undefined) return "";
  const exit = typeof exit_code === "number" ? `exit code ${exit_code}` : "exit code unknown";
  return `${codeSpan(command)}${cwd ? ` in ${codeSpan(cwd)}` : ""}, ${exit}`;
}

/** One phrase for each source of evidence. */
export function sourcesRead({ inputs }: Report): string[] {
  const { repository, sessions, diff, artifacts } = inputs;
  const read = sessions.map(({ kind, file, format, discovered }) => {
    return `${kind} ${codeSpan(file)} (${format}${discovered ? ", discovered" : ""})`;
  });
  if (diff !== null) read.push(`diff ${codeSpan(diff)}`);
  if (repository) {
    const since = repository.base === null ? "with no base commit" : `since ${repository.base.slice(0, 7)}`;
    read.push(`git ${since} (${repository.base_chosen_as})`);
  }
  if (inputs.config) read.push(`config ${codeSpan(inputs.config.file)}`);
  if (artifacts.length > 0) read.push(counted(artifacts.length, "artifact"));
  return read;
}

/** The checks of the config that the change calls for, each with its mark; empty where there are none. */
export function requiredInShort({ required_checks: checks }: Report): string {
  return checks
    .filter(({ status }) => status !== "not_called_for")
    .map(({ name, status, production, services, expect }) => {
      const traits = [
        production && "production",
        services && `${services} services`,
        expect === "fail" && "known finding",
      ].filter(Boolean);
      return `${name} ${status === "met" ? "✓" : "✗"}${traits.length > 0 ? ` (${traits.join(", ")})` : ""}`;
    })
    .join(", ");
}

const LEVELS: Record<Report["level"], string> = {
  candidate: "part of the work is unconfirmed",
  verified: "every checked claim is backed",
  production_ready: "the production checks passed too",
  practice: "this report is not evidence",
};

/** The level, and the worst reason that it is no higher. */
export function levelInWords({ level, claims, gate, findings }: Report): string {
  const reasons: [boolean, string][] = [
    [claims.some(({ contradicted }) => contradicted), "a claim is contradicted"],
    [gate.outcome === "failed", "the audit failed"],
    [gate.work_unfinished || claims.some(isAdmittedFailure), "the work is unfinished"],
  ];
  const [, worst] = reasons.find(([holds]) => holds) ?? [];
  if (level === "candidate") return `candidate: not verified, because ${worst ?? LEVELS.candidate}`;
  return `${level}: ${LEVELS[level]}${findings.some(needsALook) ? ", but see what is marked above" : ""}`;
}

const REQUEST_STATES: Record<RequestItem["status"], string> = {
  done: "done",
  admitted_not_done: "admitted as not done",
  unclear: "unclear",
  no_sign: "no sign of it",
};

export function requestState({ status, needs_base }: RequestItem): string {
  return needs_base
    ? "no sign of it, but it may be in an earlier commit; to settle it, pass --base with the commit that the work began from"
    : REQUEST_STATES[status];
}

/** The JSON names a stage by its goal, and "failed at: checks passed" would read as a success. */
const STAGE_NAMES = new Map([
  ["source changed", "changes"],
  ["checks passed", "checks"],
  ["works at runtime", "runtime"],
  ["looks right", "appearance"],
  ["shipped", "delivery"],
]);

export const stageName = (stage: string): string => STAGE_NAMES.get(stage) ?? stage;

export function stagesInShort({ stages }: Chain): string {
  return stages.map(({ stage, status }) => `${stageName(stage)} ${STAGE_MARKS[status].symbol}`).join(" → ");
}

/** The first stage that failed, or else the first that is not confirmed. */
export function whereItStopped({ stages }: Chain): { stage: string; hasFailed: boolean; words: string } | undefined {
  const stop = stages.find(({ status }) => status === "failed") ?? stages.find(({ status }) => status !== "passed");
  if (!stop) return undefined;
  const [stage, hasFailed] = [stageName(stop.stage), stop.status === "failed"];
  return {
    stage,
    hasFailed,
    words: hasFailed ? `Failed at: ${stage}` : `No stage failed, but the ${stage} stage is not confirmed`,
  };
}

/** The summary's open items that no claim covers already. */
export function openItems({ claims, open_items: items = [] }: Report): { text: string }[] {
  const admitted = claims.filter(({ stance }) => stance === "disclosed");
  return items.filter(
    ({ span }) => !admitted.some((claim) => claim.span.start < span.end && span.start < claim.span.end),
  );
}

/** What the summary itself says is failing or not done. */
export function stillOpen(report: Report): (ReportedClaim | { text: string })[] {
  return [...claimsIn(report, ["admitted"]), ...openItems(report)];
}

/** What to do about the two worst kinds of finding, where no claim or failing check calls for a step of its own. */
export function adviceOnFindings(report: Report): string | undefined {
  if (report.gate.work_unfinished || report.gate.would_decide || claimsIn(report, PROBLEMS).length > 0)
    return undefined;
  const worst = findingsWorstFirst(report).filter(needsALook);
  // The next check of an unmet requirement is its command, which says more than the catalogue can.
  if (worst[0]?.code.startsWith("required_") && report.next_check) return undefined;
  const settles = new Map(Object.entries(FINDINGS).map(([code, { settle }]) => [code, settle]));
  return [...new Set(worst.flatMap(({ code }) => settles.get(code) ?? []))].slice(0, 2).join(" ") || undefined;
}
