import type { Evidence } from "../evidence/index.js";
import type { Weakening } from "../evidence/inspection/index.js";
import { undisclosedWeakenings } from "../verdicts/findings/weakenings.js";

/** The weakened checks that the summary does not mention. */
export function weakeningsLeftOut(evidence: Evidence, summary: string): Weakening[] {
  return undisclosedWeakenings(evidence.changed, summary);
}
