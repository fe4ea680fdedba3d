import { type CheckCommand, recogniseCommand } from "./runners/index.js";

/** What a repository's config adds to the reading of its logs. */
export interface ProjectRules {
  /** The check that a command's words run. */
  recognise(words: string[]): CheckCommand | undefined;
  /** Whether edits of this path, named from the root, never make a run stale. */
  neverStale(path: string): boolean;
}

export const DEFAULT_RULES: ProjectRules = { recognise: recogniseCommand, neverStale: () => false };
