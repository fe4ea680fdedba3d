/** The rows of a review, in the order in which a reader should deal with them. */
import type { Handoff, NoteClaim, NoteFinding } from "../model/handoff.js";
import { type Part, SECTIONS } from "../model/handoff-findings.js";
import type { ReportedClaim } from "../model/report.js";
import { claimMark, findingMark, type Mark } from "../report/formats/marks.js";
import { isAdmittedFailure, onePerClause } from "../report/groups.js";
import { clipped, inWords } from "../text/phrases.js";
import { listed, shortened } from "../text/quoting.js";

export type Review = Pick<Handoff, "claims" | "findings" | "sections">;

export const quote = (text: string): string => `“${shortened(text.replaceAll("**", ""), 80)}”`;

export interface Problem extends Mark {
  label: string;
  text: string;
  code: string;
  line?: number;
}

/** A note's claims are placed by their line, which stands in for a summary's span. */
export function spanned(claims: NoteClaim[]): (NoteClaim & ReportedClaim)[] {
  return claims.map((claim) => ({ ...claim, span: { start: claim.line, end: claim.line } }));
}

export function missingParts({ sections }: Review): Part[] {
  return sections.filter(({ status }) => status !== "present").map(({ name }) => name);
}

export function claimProblem(claim: NoteClaim & ReportedClaim): Problem {
  const places = claim.evidence.flatMap(({ file, line }) => (line ? `${file}:${line}` : []));
  const { symbol, tone } = claimMark(claim);
  const status = isAdmittedFailure(claim) ? "admitted" : claim.status.replace("_", " ");
  return {
    symbol: tone === "bad" ? "✗" : symbol,
    tone,
    label: claim.contradicted ? "contradicted" : status,
    text: `“${clipped(claim.text, 120)}”: ${claim.explanation}${places.length > 0 ? ` (${listed(places, 2)})` : ""}`,
    code: claim.reason,
    line: claim.line,
  };
}

function findingProblem(finding: NoteFinding): Problem {
  const { code, line, severity, message: text } = finding;
  if (code === "work_unchecked") return { symbol: "?", tone: "warn", label: "unconfirmed", text, code, line };
  return { ...findingMark(finding), label: /stale|moved/.test(code) ? "out of date" : severity, text, code, line };
}

/** All the missing sections make one row. A heading with nothing under it is named, as its author may think it filled. */
function sectionProblems(review: Review): Problem[] {
  const findings = review.findings.filter(({ code }) => code === "section_missing");
  const [first] = findings;
  if (!first) return [];
  const unfilled = findings.flatMap(({ line, message }) => (line ? `; at line ${line}, ${message}` : []));
  const missing = missingParts(review).map((part) => SECTIONS[part].says);
  const text = `no section says ${inWords(missing, "or")}${unfilled.join("")}`;
  return [{ ...findingMark(first), label: "incomplete", text, code: first.code }];
}

export const isProblem = (claim: NoteClaim): boolean => claim.fails_gate || isAdmittedFailure(claim);

const isMinor = ({ tone, code }: Problem): boolean => tone === "quiet" || (tone === "warn" && code === "state_unknown");

/** The rows that stop nobody, but that the next person should read first. */
export function cautionsOf(review: Review): Problem[] {
  return problemsOf(review).filter((problem) => problem.tone === "warn" && problem.symbol !== "?" && !isMinor(problem));
}

/** What is false or in doubt comes before what the note's form lacks. */
export function problemsOf(review: Review): Problem[] {
  const { claims, findings } = review;
  const told = new Set(findings.filter(({ code }) => code.startsWith("row_")).map(({ line }) => line));
  const failing = onePerClause(spanned(claims.filter((own) => isProblem(own) && !own.stale && !told.has(own.line))));
  const all = [
    ...failing.map(claimProblem),
    ...findings.filter((own) => own.code !== "section_missing").map(findingProblem),
  ];
  return [
    ...all.filter(({ tone }) => tone === "bad"),
    ...all.filter((problem) => problem.tone === "warn" && !isMinor(problem)),
    ...sectionProblems(review),
    ...all.filter(isMinor),
  ];
}
