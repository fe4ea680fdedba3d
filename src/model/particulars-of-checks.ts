/** An operating system, a browser, the race detector, or a runtime with its version. */
export interface Platform {
  /** In lower case: `node`, `python`, `linux`, `firefox`. */
  name: string;
  version?: string;
}

/** What a claim takes out of its own scope: "all pass except X", "clean apart from `notes/`". */
export interface Exception {
  /** The paths, symbols and quoted words that it names. */
  names: string[];
  /** It speaks of exactly one thing. */
  isOne: boolean;
}

/** The particulars of a claim about a check. */
export interface CheckParticulars {
  platforms?: Platform[];
  /** The packages or suites that it lists, where there are several. */
  parts?: string[];
  /** The job of CI that it names. */
  job?: string;
  /** It says "every browser", so that a run of one is not enough. */
  allBrowsers?: boolean;
  /** "The full suite": a run of one folder is not enough, even if the change lies within it. */
  wholeSuite?: boolean;
  /** The count includes the tests that were skipped: "118 examples, no failures". */
  countIsTotal?: boolean;
  /** "200+". */
  countIsMinimum?: boolean;
  /** It is about the tests other than those that this work added: "the existing tests", "the other 40". */
  ofTheRest?: boolean;
  /** It speaks of some tests only, without naming them: "the targeted tests". */
  ofSome?: boolean;
  /** It speaks of the checks that git runs before a commit or push. */
  ofHook?: boolean;
  /** It speaks of a single test. */
  ofOneTest?: boolean;
  /** "No longer fails on `X`" speaks of one cause of failure, and leaves others open. */
  ofOneCause?: boolean;
  /** Every whole number in its sentence. */
  numbersNearby?: number[];
  /** "It compiles", which a type check also shows. */
  compiles?: boolean;
  /** It is about syntax or white space only. */
  syntaxOnly?: boolean;
  /** It sums up the checks that the summary lists ("all green"), and names no checks of its own. */
  sumsUp?: boolean;
  /** It speaks of CI's checks as they were run on this machine. */
  ranLocally?: boolean;
  /** It says that the check used real services. */
  realServices?: boolean;
  /** It admits that the check could not be finished, as opposed to not being tried. */
  couldNotFinish?: boolean;
  /** The tests that an admitted failure names. */
  failingTests?: string[];
}

export type GitDeed = "rebase" | "cherry_pick" | "amend" | "stash" | "squash";

/** The particulars of a claim about git, a code host or a release. */
export interface DeliveryParticulars {
  pullRequests?: number[];
  /** The branch or tag that it names. */
  ref?: string;
  /** It says no more than which branch is checked out. */
  onlyNamesBranch?: boolean;
  /** The branch or remote that something is said to be pushed to. */
  pushedTo?: string;
  /** The branch that something is said to be merged into. */
  mergedInto?: string;
  deed?: GitDeed;
  /** What was pushed is a tag. */
  ofTag?: boolean;
  /** "Everything is committed", "nothing was pushed". */
  ofEverything?: boolean;
  /** "No tracked file is modified". */
  trackedOnly?: boolean;
  environment?: "prod" | "staging" | "preview" | "dev";
  /** The release channels that its sentence speaks of: `draft`, `test`, `latest`, `next` and the like. */
  channels?: string[];
  /** The branch that a commit is said to be on. */
  committedOn?: string;
  /** It speaks of a release. Code is also said to be "live" when it is only switched on. */
  namesRelease?: boolean;
  /** The proper names in it, in lower case, such as a hosting service's. */
  properNames?: string[];
}
