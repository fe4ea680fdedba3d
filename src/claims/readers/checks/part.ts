import type { NamedCheck } from "../../../model/check-tools.js";
import type { Said } from "../../../model/claim.js";
import type { Fragment } from "../../text/sentences.js";
import type { Stretch } from "../../text/words.js";

/** The words of a fragment that name a check. */
export interface Mention extends NamedCheck, Stretch {
  /** `implied`: nothing names it, as in "48 passed". */
  by: "command" | "tool" | "noun" | "implied";
  /** The word has everyday meanings too, as "format" and "types" have. */
  weak?: boolean;
  /** A number or "all" stands before it. */
  counted?: boolean;
  /** It is no check that the tables know, but it is said to pass. */
  unfamiliar?: boolean;
}

export interface Result {
  said: Said;
  /** The verb comes first, so that it also governs the names listed after: "did not run A or B". */
  leads?: boolean;
  doubtful?: boolean;
}

/** What one fragment says about checks, whatever its language. */
export interface Part {
  fragment: Fragment;
  /** In English. For another language, the English for those of its words that are known. */
  words: readonly string[];
  mention?: Mention;
  result?: Result;
  /** What its verb says of the checks that are listed after it: "verified with `curl`, …". */
  lead?: Result;
  /** It is a name and no more, so that it can take its result from a neighbour or a heading. */
  bare: boolean;
}

/** The parts that speak of one check: its name, then its command, result, figures and exceptions. */
export interface Group {
  /** The part that holds the mention. */
  head: Part;
  parts: Part[];
  mention: Mention;
  result?: Result;
  /** What its own verb says of the names listed after it, where a detail has since given its result. */
  lead?: Result;
  bare: boolean;
}
