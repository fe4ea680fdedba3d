import type { WeakeningKind } from "../../model/admission.js";
import type { CheckKind } from "../runners/types.js";
import type { Run } from "../runs/run.js";

/** A change that makes a check easier to pass, or changes what it expects. */
export interface Weakening {
  how: WeakeningKind;
  affects: CheckKind[];
  /** It is in a CI workflow, and so has no bearing on a local run. */
  inCi?: true;
  path: string;
  /** In the old file for what was removed. 0 where unknown. */
  line: number;
  /** The name of the test, rule or threshold. */
  subject?: string;
  /** What the change does, to follow its place: "adds it.skip to 'cuts at the limit'". */
  detail: string;
  /** The line as it was and as it is. */
  before?: string;
  after?: string;
  /** The failing run and the passing one that only this edit of a test stands between. */
  between?: [Run, Run];
}
