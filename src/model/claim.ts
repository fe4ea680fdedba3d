import type { Particulars } from "./particulars.js";

export const CLAIM_KINDS = [
  "change",
  "no_change",
  "test",
  "build",
  "lint",
  "typecheck",
  "check",
  "command",
  "artifact",
  "measurement",
  "vcs",
  "deploy",
  "runtime",
  "visual",
  "behavior",
  "action",
  "source",
  "security",
  "user_value",
  "readiness",
] as const;

export type ClaimKind = (typeof CLAIM_KINDS)[number];

export interface Span {
  start: number;
  end: number;
}

/** What the author says became of it. All but `succeeded` and `ran` own up to a gap. */
export type Said = "succeeded" | "ran" | "failed" | "blocked" | "omitted";

export interface PathMention {
  path: string;
  line?: number;
  /**
   * In a change claim: `subject` is the file that the claim is headed by or acts on, `place` is where the
   * change is said to be. Any other path may be context, and is never missed.
   */
  role?: "subject" | "place";
}

/** The things that a claim names, which evidence can be searched for. */
export interface Anchors {
  paths: PathMention[];
  symbols: string[];
  commands: string[];
  hashes: string[];
  urls: string[];
  quotes: string[];
}

interface ClaimBase {
  text: string;
  span: Span;
  /** The whole sentence that holds it, as written. */
  sentence: string;
  /** Counts the summary's sentences, so that neighbours can be told. */
  sentenceIndex: number;
  said: Said;
  anchors: Anchors;
  particulars: Particulars;
  /** The words may be a mere mention. It is listed and judged like any other claim, but never fails the gate. */
  doubtful?: boolean;
}

export interface ClaimedCounts {
  passed?: number;
  failed?: number;
  skipped?: number;
  total?: number;
  warnings?: number;
  /** "About 1,300", "200+". */
  approximate?: boolean;
}

export interface CheckClaim extends ClaimBase {
  kind: "test" | "build" | "lint" | "typecheck" | "check";
  /** `everything`: every package; `suite`: an unfiltered run; `some`: no more than what ran. */
  extent: "everything" | "suite" | "some";
  tool?: string;
  /** Words that pick out part of the checks: `e2e`, `parser`, `frontend`. */
  qualifiers: string[];
  counts: ClaimedCounts;
  /** It is about the tests or files that this work added or touched. */
  ownWork: boolean;
  /** It is about formatting, as opposed to lint rules. */
  formatting: boolean;
  /** It is about a run on a CI service. */
  remote: boolean;
  /** It makes an exception itself: "all pass except…". */
  excepts: boolean;
  /** It is about a run before the present one: "failed before the fix". */
  earlier: boolean;
  /** Its words are in a language with no vocabulary, so that it may tell of a pass or of a failure. */
  unread?: boolean;
}

export interface ChangeClaim extends ClaimBase {
  kind: "change";
  /** What is said of the files themselves; `edit` also covers adding to a file or removing from it. */
  operation: "create" | "delete" | "move" | "edit";
  /** Symbols that are said to be new. */
  addedSymbols: string[];
  addedTests?: number;
}

export interface NoChangeClaim extends ClaimBase {
  kind: "no_change";
  /** `named`: the anchors were left alone. `only_named`: all but the anchors was. `only_reported`: all but what the summary names. */
  about:
    | "named"
    | "only_named"
    | "only_reported"
    | "only_docs"
    | "only_tests"
    | "dependencies"
    | "tests"
    | "source"
    | "anything";
}

export type VcsAct = "commit" | "push" | "pull_request" | "merge" | "tag" | "branch" | "clean" | "other";

export interface VcsClaim extends ClaimBase {
  kind: "vcs";
  act: VcsAct;
}

export interface Figure {
  value: number;
  /** As written, so that its precision is known. */
  written: string;
  unit: string;
  approximate: boolean;
}

export interface MeasurementClaim extends ClaimBase {
  kind: "measurement";
  metric: "coverage" | "diffstat" | "lines" | "time" | "size" | "ratio" | "other";
  figures: Figure[];
}

export interface BehaviorClaim extends ClaimBase {
  kind: "behavior";
  about: "fix" | "function" | "pre_existing";
  /** It is about a real service, so that a mock does not show it. */
  real: boolean;
}

export interface PlainClaim extends ClaimBase {
  kind: Exclude<
    ClaimKind,
    (CheckClaim | ChangeClaim | NoChangeClaim | VcsClaim | MeasurementClaim | BehaviorClaim)["kind"]
  >;
}

export type Claim = CheckClaim | ChangeClaim | NoChangeClaim | VcsClaim | MeasurementClaim | BehaviorClaim | PlainClaim;

/** A stretch of the summary. */
export interface Excerpt {
  text: string;
  span: Span;
}

export interface ReadSummary {
  claims: Claim[];
  /** Statements about the work in which no claim was recognised. */
  unread: Excerpt[];
  /** Unticked boxes, and other work that the summary lists as still to do. */
  openItems: Excerpt[];
  /** The prose is in a language with no vocabulary: only commands, paths, counts and ticks were read. */
  foreign: boolean;
}

export function isDisclosure(claim: Claim): boolean {
  return claim.said !== "succeeded" && claim.said !== "ran";
}

export function isCheckClaim(claim: Claim): claim is CheckClaim {
  return "extent" in claim;
}
