import { type CheckCommand, recogniseCommand } from "./runners/index.js";

export interface PathPattern {
  /** As the config has it. */
  text: string;
  /** `path` is named from the repository's root. */
  matches(path: string): boolean;
}

export interface RequiredCheck {
  name: string;
  /** Absent: any change to code calls for it. */
  when?: PathPattern;
  run?: string;
  withChanges: PathPattern[];
  level: "warn" | "block";
  expect: "pass" | "fail";
  prints?: string;
  services?: "real" | "mocked";
  production: boolean;
}

export interface ConfigOrigin {
  /** A path, or `COMMIT:PATH`. */
  file: string;
  source: "base" | "new" | "given";
  /** The change under audit touches the repository's config. */
  isChanged: boolean;
}

/** What a repository's config adds to an audit. */
export interface ProjectRules {
  config?: ConfigOrigin & { lenientKeys: string[] };
  checks: RequiredCheck[];
  /** The check that a command's words run. */
  recognise(words: string[]): CheckCommand | undefined;
  /** Whether edits of this path, named from the repository's root, never make a run stale. */
  neverStale(path: string): boolean;
  mayChange?: PathPattern;
  severities: Partial<Record<string, "note" | "warning" | "error" | "off">>;
}

export const DEFAULT_RULES: ProjectRules = {
  checks: [],
  recognise: recogniseCommand,
  neverStale: () => false,
  severities: {},
};
