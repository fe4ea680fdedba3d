export interface TestReport {
  type: "junit" | "tap" | "json";
  passed: number;
  failed: number;
  skipped: number;
  /** False where the file is cut off, bails out or falls short of its plan. */
  complete: boolean;
  failures: string[];
  passes: string[];
  /** When the report itself says that the run began, in epoch milliseconds. */
  ranAt?: number;
}

export interface CoverageTotals {
  lines: { hit: number; found: number };
  functions: { hit: number; found: number };
  branches: { hit: number; found: number };
}

export interface CoverageReport {
  type: "lcov";
  total: CoverageTotals;
  files: (CoverageTotals & { path: string })[];
}

export interface Image {
  type: "image";
  format: string;
  width: number;
  height: number;
}

/** A result file given with `--artifact`. */
export interface Artifact {
  /** As reached from the option's value, with forward slashes. */
  path: string;
  size: number;
  sha256: string;
  modifiedAt: number;
  content: TestReport | CoverageReport | Image | { type: "other" };
}
