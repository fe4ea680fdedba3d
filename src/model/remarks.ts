/** What a summary says as a whole, apart from its claims. The findings need it to tell what was left out. */
export interface Remarks {
  /** The numbers of errors or failures that it says remain. */
  failureCounts: number[];
  saysComplete: boolean;
  admitsPlaceholders: boolean;
  speaksOfTests: boolean;
  /** Whether a file or other name stands anywhere in it. */
  names(name: string): boolean;
}
