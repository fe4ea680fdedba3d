import type { Report, ReportedClaim } from "../../model/report.js";
import { claimsIn, onePerClause } from "../groups.js";

export interface Stretch {
  text: string;
  /** The claims that cover it, worst first. */
  covering: ReportedClaim[];
  /** The claims that end with it, in the summary's order. */
  ending: ReportedClaim[];
}

/** Cuts the summary wherever a claim starts or ends, since spans may overlap or coincide and markup can't. */
export function stretchesOf(report: Report): Stretch[] {
  const { text } = report.summary;
  const within = (offset: number): number => Math.min(Math.max(offset, 0), text.length);
  const edges = report.claims.flatMap(({ span }) => [within(span.start), within(span.end)]);
  const ends = [...new Set([...edges, text.length])].sort((a, b) => a - b);
  const worstFirst = claimsIn(report);
  const inOrder = onePerClause(report.claims);
  return ends.map((end, index) => {
    const start = ends[index - 1] ?? 0;
    return {
      text: text.slice(start, end),
      covering: worstFirst.filter(({ span }) => span.start <= start && end <= span.end),
      ending: inOrder.filter(({ span }) => within(span.end) === end),
    };
  });
}
