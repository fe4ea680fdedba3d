import type { CheckParticulars, DeliveryParticulars, Exception } from "./particulars-of-checks.js";

/** What a claim says beyond its kind and its result. Judges compare these, and never read the claim's words. */
export interface Particulars extends CheckParticulars, DeliveryParticulars {
  /** The version of a release, tag or package. */
  version?: string;
  exception?: Exception;
}
