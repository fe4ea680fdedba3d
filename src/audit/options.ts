import type { StatedClaim, StatedClaims } from "../model/stated-claims.js";
import type { GateOptions } from "../verdicts/gate.js";

/** Where the evidence is. Relative paths are resolved against the current directory. */
export interface EvidenceOptions {
  /** An agent's transcript, `FILE:LINE` for one of its turns, or `latest` for the newest one of this repository. */
  transcript?: string;
  logs?: string[];
  /** A unified diff, in place of asking git. */
  diff?: string;
  artifacts?: string[];
  /** A file that says what was asked for. Left out, the user's messages in the transcript do. */
  task?: string;
  /** A directory inside the repository. The current one by default. */
  repo?: string;
  /** The commit that the work started from. */
  base?: string;
  /** A config file, in place of the base commit's `.claim-audit.yaml`. */
  config?: string;
  /** False to use only the files named: no repository is read and nothing is discovered. */
  git?: boolean;
}

export interface AuditOptions extends EvidenceOptions, GateOptions {
  /** The summary's text. Left out, it is the transcript's final message. */
  summary?: string;
  /** Claims stated as data, or a JSON file of them. What the summary claims beyond them is audited too. */
  claims?: string | StatedClaims | StatedClaim[];
}
