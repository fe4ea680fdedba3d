/** What a claim says beyond its kind and its result. Judges compare these, and never read the claim's words. */
export interface Particulars {
  /** The version of a release, tag or package. */
  version?: string;
}
