/** What the claims other than checks, git and deploys say, as data. Judges compare these and never read the words. */

/** A name in a change claim, with what the change is said to do to it. */
export interface NameMention {
  name: string;
  /**
   * `added` must be on an added line, `removed` on a removed one, and `edited` must itself have changed. `deleted` is
   * removed, and no longer defined.
   */
  role: "added" | "removed" | "deleted" | "edited" | "mentioned";
}

/** A number that the change is said to set or replace. */
export interface ValueMention {
  /** As written, such as `15%`. */
  written: string;
  /** The numbers that code could write it as: 15 and 0.15, or 30 and 30000 for "30 s". */
  forms: number[];
  side: "added" | "removed";
}

export type CodeShape = "condition" | "pattern" | "number" | "text" | "comment" | "blank" | "handler";

export interface ChangeDetails {
  /** What is said of the files themselves; `edit` also covers adding to a file or removing from it. */
  operation: "create" | "delete" | "move" | "edit";
  /** Symbols that are plainly said to be new, so that their absence is an alarm. */
  addedSymbols: string[];
  addedTests?: number;
  /** Every name that must be found for the claim to be verified. */
  names: NameMention[];
  values: ValueMention[];
  /** The words that say what the change is about, such as "rate" and "limiting". */
  topic: string[];
  /** The same for the whole of the commit message that it stands in. */
  background?: string[];
  /** The same for each thing in "added a cache and a retry", since each must be shown. */
  items?: string[][];
  /** The way that a number is said to have gone. */
  direction?: "up" | "down";
  /** What it names is what the new tests are for, so only a test can show it. */
  addsTestsFor?: boolean;
  /** The kinds of code that the words describe without naming them: a "guard" is a condition. */
  shapes: CodeShape[];
  /** The kind of file that the words point to, where they name none. `code` is anything but prose. */
  area?: "test" | "docs" | "code";
  /** What its verb does to the text of the files. */
  effect: "add" | "delete" | "move" | "edit";
  /** Its verb says that something was fixed, which a test can prove. */
  fixes?: boolean;
}

export interface NoChangeDetails {
  /**
   * `named`: the anchors were left alone. `only_named`: all but the anchors was. `only_reported`: all but what the summary
   * names. `dependencies`: none was added. `versions`: none was added, removed or updated.
   */
  about:
    | "named"
    | "only_named"
    | "only_reported"
    | "only_docs"
    | "only_tests"
    | "dependencies"
    | "versions"
    | "tests"
    | "assertions"
    | "source"
    | "anything";
  /** Its words leave room for changed tests. */
  allowsTests: boolean;
}

export interface Figure {
  value: number;
  /** As written, so that its precision is known. */
  written: string;
  unit: string;
  approximate: boolean;
}

export interface MeasurementDetails {
  metric: "coverage" | "diffstat" | "lines" | "time" | "size" | "ratio" | "other";
  /** The figure for the work as it stands. */
  figure?: Figure;
  /** It gives the figure from before the work, which no later edit makes stale. */
  isEarlier?: boolean;
  /** Every figure stated, such as the earlier one of a pair. */
  figures: Figure[];
  /** What was measured: a file, a benchmark, a percentile. */
  names: string[];
  /** The other words for what was measured. */
  subject?: string[];
  /** Of coverage: what is counted, and whether the figure is for a part of the project. */
  counts: "lines" | "branches" | "functions";
  ofPart: boolean;
}

export interface BehaviorDetails {
  /** `fails_without`: a test fails without the change, and so tests it. */
  about: "fix" | "function" | "pre_existing" | "fails_without";
  /** It is about a real service, so that a mock does not show it. */
  real: boolean;
  /** The words that say what it is about, which a test's name may share. */
  topic: string[];
  /** It tells of a refusal or an error, so a test's name must have one of these words to be about it. */
  outcomes?: string[];
  /** It speaks of several fixes, so that one repaired test does not show it. */
  several: boolean;
  /** Of a failure that is said to be old: the kinds of check that it may belong to, or none for any. */
  blames: ("test" | "build" | "lint" | "typecheck")[];
  /** It says in so many words that something fails. */
  namesFailure: boolean;
}

export interface CommandDetails {
  /** What it was run for, where the claim names no command. */
  purpose?: "install" | "migrate" | "generate" | "seed" | "backfill";
  /** The command or script as written. */
  name?: string;
  /** Versions or ids that tell its run from others of that purpose. */
  ids: string[];
  /** The names and counts that the log must show. */
  stated?: string[];
  /** It says itself that the run was a dry run. */
  isDryRun?: boolean;
}

export interface ArtifactDetails {
  /** The paths that were produced, without those that they were produced from. */
  products: string[];
  /** The counts that the log must show, such as of rows. */
  stated?: string[];
}

export interface RuntimeDetails {
  route?: string;
  method?: string;
  /** What a request or its answer must show: quoted text, and where it was tried. */
  stated?: string[];
  status?: number;
  /** Every HTTP status that the summary mentions. An error among them was provoked on purpose. */
  statusesTold: number[];
  /** Text that the output should contain. */
  expected: string[];
  expectsError: boolean;
  /** It says that the program starts or is running. */
  ofStart: boolean;
}

export interface VisualDetails {
  widths: number[];
  /** It names something on a screen. "Looks good" is also said of code. */
  onScreen: boolean;
}

export interface ActionDetails {
  deed?: "resolve" | "close" | "reopen" | "comment" | "create" | "update" | "send" | "start" | "stop" | "delete";
  /** The issues, tickets and other things that it names. */
  ids: string[];
  /** The state that it was moved to, such as "In Review". */
  target?: string;
  /** Where it was done, such as `slack`. */
  service?: string;
  /** How many things it was done to. */
  count?: number;
  /** It tells a state ("#12 is closed"), which something else may have brought about. */
  isState: boolean;
}

export interface SourceDetails {
  url?: string;
  /** The figures and quotations that the page is said to contain. */
  stated: string[];
  /** The cited line is said to be the definition itself. */
  isDefinition: boolean;
  /** The number that the cited line is said to set. */
  value?: string;
}

export interface ReadinessDetails {
  level: "done" | "review" | "merge" | "production";
}
