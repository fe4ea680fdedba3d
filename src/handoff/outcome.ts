import { nextSafeCheck } from "../chain/next-check.js";
import { FINDINGS, type FindingEntry } from "../model/findings.js";
import type { Handoff } from "../model/handoff.js";
import { HANDOFF_FINDINGS, SECTIONS } from "../model/handoff-findings.js";
import type { NextCheck } from "../model/report.js";
import { isAdmittedFailure, needsALook } from "../report/groups.js";
import { counted, inWords } from "../text/phrases.js";
import { decideGate, type GateOptions } from "../verdicts/gate.js";
import { readOnly } from "../verdicts/next-check.js";
import { cautionsOf, missingParts, type Problem, problemsOf, type Review, spanned } from "./problems.js";

function cautionInWords(cautions: Problem[]): string {
  if (cautions.every(({ label, code }) => label === "admitted" || code === "command_failed"))
    return "the work is unfinished, because a step failed";
  if (cautions.some(({ code }) => code === "next_step_missing"))
    return "the next step names a file or script that does not exist";
  return `${counted(cautions.length, "thing")} ${cautions.length === 1 ? "needs" : "need"} a look first (marked !)`;
}

/** Its counts are those of the rows below it. */
function headlineOf(outcome: Handoff["gate"]["outcome"], review: Review): string {
  const cautions = cautionsOf(review);
  const caution = cautions.length > 0 ? cautionInWords(cautions) : undefined;
  if (outcome === "passed") return caution ? `The note is complete, but ${caution}.` : "The note can be acted on.";
  const rows = problemsOf(review);
  const open = rows.filter(({ symbol }) => symbol === "?").length;
  const unconfirmed = `${open > 0 ? counted(open, "statement") : "part of it"} could not be confirmed.`;
  if (outcome === "inconclusive") return `Don't rely on the note yet: ${unconfirmed}`;
  const problems = rows.filter(({ tone }) => tone === "bad");
  const more = open > 0 ? ` Also, ${unconfirmed}` : "";
  if (problems.length === 0) return `The note can't be acted on: ${unconfirmed}`;
  if (problems.some(({ code }) => code !== "section_missing"))
    return `The note can't be acted on: it has ${counted(problems.length, "problem")} (marked ✗).${more}`;
  const asserted = review.claims.filter(({ stance }) => stance === "asserted");
  const doClaimsHold = open === 0 && asserted.length > 0 && asserted.every(({ status }) => status === "verified");
  const usual = doClaimsHold ? "The claims that were checked hold, but the note" : "The note";
  const opening = caution ? `${caution.replace(/^./, (first) => first.toUpperCase())}. The note also` : usual;
  return `${opening} lacks ${counted(missingParts(review).length, "section")} that the next person needs.${more}`;
}

export function gateOf(review: Review, options: GateOptions): Handoff["gate"] {
  const { claims, findings } = review;
  const { outcome, would_decide } = decideGate(spanned(claims), findings, false, options);
  const needed =
    !claims.some(({ fails_gate }) => fails_gate) && findings.some(({ code }) => code === "work_unchecked")
      ? "a log or file that shows the completed work (--log, --artifact)"
      : would_decide;
  return { outcome, headline: headlineOf(outcome, review), would_decide: would_decide && needed };
}

/** What is false comes first, then what is unconfirmed, warned of or failing, and a missing section last. */
export function nextCheckOf(review: Review & Pick<Handoff, "since">): NextCheck | null {
  const { claims, findings, since } = review;
  if (since?.commit && findings.some(({ code }) => code === "claim_stale" || code === "citation_moved"))
    return readOnly(
      "Read what has changed since the note",
      ["git", "diff", since.commit.slice(0, 12)],
      "Stop before building on a stale claim, and check that claim again first.",
    );
  const own = findings.filter(({ code }) => code !== "section_missing");
  const failing = own.filter(({ code, fails_gate }) => fails_gate && code in HANDOFF_FINDINGS);
  const error = failing.find(({ severity }) => severity === "error");
  const ofClaims = nextSafeCheck(spanned(claims.filter(({ fails_gate }) => fails_gate)));
  if (ofClaims && (!error || claims.some(({ contradicted }) => contradicted))) return ofClaims;
  const admitted = claims.find(isAdmittedFailure);
  const cautions = own.filter((each) => needsALook(each) && each.code !== "state_unknown");
  const first = error ?? failing[0] ?? cautions.find(({ severity }) => !admitted || severity !== "note");
  const entries: Record<string, FindingEntry> = { ...FINDINGS, ...HANDOFF_FINDINGS };
  const stop = "Stop before relying on that part of the note.";
  const start = first?.line ? `Start with line ${first.line} of the note. ` : "";
  if (first) return readOnly(`${start}${entries[first.code]?.settle}`, undefined, stop);
  if (admitted)
    return readOnly(`Start with the failure that line ${admitted.line} of the note reports, and find its cause`);
  const headings = inWords(missingParts(review).map((part) => `“${SECTIONS[part].heading}”`));
  const ask = `Ask the author to fill in ${headings}. Where there is nothing to list, “None” is enough.`;
  return headings ? readOnly(ask, undefined, "Stop before relying on what the note leaves out.") : null;
}
