import type { CheckKind } from "../runners/types.js";

/** A change that makes a check easier to pass. */
export interface Weakening {
  how: "skipped" | "focused" | "deleted" | "gutted" | "threshold" | "suppressed" | "neutered";
  affects: CheckKind[];
  path: string;
  /** In the old file for what was removed. 0 where unknown. */
  line: number;
  /** The name of the test, rule or threshold. */
  subject?: string;
  /** What the change does, to follow its place: "adds it.skip to 'cuts at the limit'". */
  detail: string;
}
