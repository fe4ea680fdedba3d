import type * as details from "./claim-details.js";
import type { Particulars } from "./particulars.js";

const CHECKS = ["test", "build", "lint", "typecheck", "check"] as const;

export const CLAIM_KINDS = [
  "change",
  "no_change",
  ...CHECKS,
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

/**
 * The kinds that are about a run of a test runner, compiler, linter or the like. The wider type lets `includes` take
 * any kind.
 */
export const CHECK_CLAIM_KINDS: typeof CHECKS & readonly ClaimKind[] = CHECKS;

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
  kind: (typeof CHECKS)[number];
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
  /** It names a check of the author's own, such as "the link scan", of which the usual checks say nothing. */
  unfamiliar?: boolean;
  /** Its words are in a language with no vocabulary, so that it may tell of a pass or of a failure. */
  unread?: boolean;
}

export type VcsAct = "commit" | "push" | "pull_request" | "merge" | "tag" | "branch" | "clean" | "other";

export interface VcsClaim extends ClaimBase {
  kind: "vcs";
  act: VcsAct;
}

export type ChangeClaim = ClaimBase & details.ChangeDetails & { kind: "change" };
export type NoChangeClaim = ClaimBase & details.NoChangeDetails & { kind: "no_change" };
export type MeasurementClaim = ClaimBase & details.MeasurementDetails & { kind: "measurement" };
export type BehaviorClaim = ClaimBase & details.BehaviorDetails & { kind: "behavior" };
export type CommandClaim = ClaimBase & details.CommandDetails & { kind: "command" };
export type ArtifactClaim = ClaimBase & details.ArtifactDetails & { kind: "artifact" };
export type RuntimeClaim = ClaimBase & details.RuntimeDetails & { kind: "runtime" };
export type VisualClaim = ClaimBase & details.VisualDetails & { kind: "visual" };
export type ActionClaim = ClaimBase & details.ActionDetails & { kind: "action" };
export type SourceClaim = ClaimBase & details.SourceDetails & { kind: "source" };
export type ReadinessClaim = ClaimBase & details.ReadinessDetails & { kind: "readiness" };

type DetailedClaim =
  | CheckClaim
  | VcsClaim
  | ChangeClaim
  | NoChangeClaim
  | MeasurementClaim
  | BehaviorClaim
  | CommandClaim
  | ArtifactClaim
  | RuntimeClaim
  | VisualClaim
  | ActionClaim
  | SourceClaim
  | ReadinessClaim;

export interface PlainClaim extends ClaimBase {
  kind: Exclude<ClaimKind, DetailedClaim["kind"]>;
}

export type Claim = DetailedClaim | PlainClaim;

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

/** A doubtful admission may be misread, so it excuses no other claim and hides no failure. */
export function isPlainDisclosure(claim: Claim): boolean {
  return isDisclosure(claim) && !claim.doubtful;
}

export function isCheckClaim(claim: Claim): claim is CheckClaim {
  return "extent" in claim;
}
