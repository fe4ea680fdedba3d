import type { CheckParticulars, DeliveryParticulars, Exception } from "./particulars-of-checks.js";

/** A way of doing the thing, which an option or an answer shows. */
export type Mode = "draft" | "squash" | "strict" | "release" | "all_features";

/** What a claim names on the way. A claim that names something which is nowhere in the evidence is not verified. */
export interface NamedParticulars {
  /** Written as code or quoted, and so spelt as the evidence would have it. */
  spelt?: string[];
  /** Services, systems and targets. */
  places?: string[];
  figures?: string[];
  modes?: Mode[];
}

/** What a claim says beyond its kind and its result. Judges compare these, and never read the claim's words. */
export interface Particulars extends CheckParticulars, DeliveryParticulars, NamedParticulars {
  /** The version of a release, tag or package. */
  version?: string;
  exception?: Exception;
}
