import type { Excerpt } from "./claim.js";
import type { MessageEvent, Origin } from "./events.js";

/** A message from the user, or the task file. */
export interface RequestText {
  text: string;
  origin: Origin;
  /**
   * `current`: the summary answers it. `earlier`: its work was reported already, so only its lasting rules apply.
   * `amendment`: the request is in a task file, and this message can only take parts of it back.
   */
  role: "current" | "earlier" | "amendment";
  /** What the agent said just before, which a bare "go ahead" agrees to. */
  answers?: string;
}

export type Reply = Pick<MessageEvent, "text" | "endsTurn">;

/** A word in the form that `text/word-keys.ts` gives it, followed by the words that code may use for it. */
export type Term = string[];

export type GitAct = "commit" | "push" | "pull_request" | "merge" | "tag" | "branch" | "rebase";
export type FileGroup = "test" | "docs" | "ci" | "lockfile" | "manifest";

export type Wanted =
  /** A listed item, known only by its words. `names` are the options, identifiers and literal values among them. */
  | { type: "item"; names: string[]; isRemoval?: boolean }
  /** `isAlone`: its clause names no other file. */
  | { type: "file"; path: string; isAlone: boolean }
  | { type: "files"; group: FileGroup }
  /** `isQuoted`: it was written as code. Otherwise it is a bare word, which counts only if it names a known check. */
  | { type: "command"; command: string; isQuoted: boolean }
  | { type: "check"; kind: "test" | "build" | "lint" | "typecheck" }
  | { type: "git"; act: GitAct };

/** One thing that was explicitly asked for, or one step of the agent's own plan. */
export interface Ask {
  text: string;
  origin: Origin;
  wanted: Wanted;
  terms: Term[];
  /** Shared by the items of a list that may be no request. They count once the work shows one of them. */
  unsureList?: object;
}

export type Forbidden =
  | { type: "paths"; paths: string[] }
  | { type: "outside"; paths: string[] }
  | { type: "files"; group: FileGroup }
  | { type: "any_edit" | "new_file" | "new_dependency" | "forced_push" | "deploy" | "migration" }
  | { type: "git"; act: GitAct; branch?: string }
  | { type: "command"; command: string };

export interface Ban {
  text: string;
  origin: Origin;
  forbidden: Forbidden;
  /** The summary says in so many words that this was done. */
  isAdmitted: boolean;
}

/** A clause of the summary. */
export interface Remark {
  keys: ReadonlySet<string>;
  /** Those of its keys that say what it is about. */
  subject: string[];
  /** Its words and paths as written, in lower case. */
  names: ReadonlySet<string>;
  /**
   * `change`: something was changed. `upkeep`: tests or docs were. `undone`: a piece of work was not done.
   * `skipped`: a check or a git step was not, or a file was left alone.
   */
  says: "change" | "upkeep" | "undone" | "skipped" | "run" | "other";
}

export interface Request {
  asks: Ask[];
  bans: Ban[];
  /** The words of the request outside its list, which tell no item from another. */
  topic: ReadonlySet<string>;
}

export interface Answer {
  /** Read on demand, since most audits have no request to compare them with. */
  remarks(): Remark[];
  /** Where the summary says that the work as a whole is complete. */
  findComplete(): Excerpt | undefined;
  /** Where it says that all of the request is done. */
  allAskedFor?: Excerpt;
}

export function isOmission({ says }: Pick<Remark, "says">): boolean {
  return says === "undone" || says === "skipped";
}
