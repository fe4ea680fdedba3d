/** Looks for a listed item, which is known only by its words, in the work and the summary. */
import { roleOf } from "../../evidence/file-roles.js";
import type { Claim } from "../../model/claim.js";
import { type Ask, isOmission, type Remark, type Term, type Wanted } from "../../model/request.js";
import { keysOf, wordKey } from "../../text/word-keys.js";
import type { Sign } from "./checks.js";
import { squeezed, type Words, type Work } from "./work.js";

export interface Comparison {
  work: Work;
  remarks: Remark[];
  claims: Claim[];
  /** Everything that was asked for or planned. */
  asks: Ask[];
  topic: ReadonlySet<string>;
}

export interface Trace {
  sign: Sign;
  /** The clauses of the summary that speak of it. */
  mentions: Pick<Remark, "says">[];
}

type Item = Extract<Wanted, { type: "item" }>;

/** An item with more words than this is mostly explanation, which the work has no reason to repeat. */
const MOST_TERMS = 7;
const REMOVAL_KEYS = ["remove", "delete", "drop"].map(wordKey);

export function foundIn(keys: ReadonlySet<string>, terms: Term[]): Term[] {
  return terms.filter((term) => term.some((key) => keys.has(key)));
}

/** The words and names that tell this item from the rest of the request. */
function ownPart(ask: Ask, { names }: Item, { asks, topic }: Comparison): { terms: Term[]; names: string[] } {
  const others = asks.filter(({ text }) => text !== ask.text);
  const shared = new Set([...topic, ...others.flatMap(({ terms }) => terms.map(([key = ""]) => key))]);
  const sharedNames = others.flatMap(({ wanted }) => (wanted.type === "item" ? wanted.names : []));
  const terms = ask.terms.filter(([key = ""]) => !shared.has(key));
  // A number alone may be a mere position.
  const tells = terms.some(([key = ""]) => /[a-z]/.test(key));
  return { terms: tells ? terms : ask.terms, names: names.filter((name) => !sharedNames.includes(name)) };
}

/** Words can't show that something is absent from text that was not recorded, or from prose. */
function isUnreadable({ showsAllChanges, files }: Work): boolean {
  return (
    !showsAllChanges ||
    files.some(({ opaque, status, path }) => opaque && status !== "deleted" && roleOf(path) === "source") ||
    (files.length > 0 && files.every(({ path }) => /\.(?:mdx?|rst|txt|adoc)$/i.test(path)))
  );
}

export function traceOfItem(ask: Ask, item: Item, given: Comparison, { written, around, text }: Words): Trace {
  const { terms, names } = ownPart(ask, item, given);
  const isWritten = (name: string): boolean => text.includes(squeezed(name));
  // In a short item, one word in many is chance, and so is one of the project's everyday words.
  const chance = terms.length > 3 && ask.terms.length <= MOST_TERMS ? 1 : 0;
  const speaksOfIt = (keys: ReadonlySet<string>): boolean => {
    const found = foundIn(keys, terms);
    return (
      found.length * 2 >= terms.length ||
      found.filter((term) => !term.some((key) => around.has(key))).length > chance ||
      foundIn(keys, ask.terms).length * 3 >= ask.terms.length * 2
    );
  };
  const nameKeys = names.map((name) => [...keysOf(name)]).filter((keys) => keys.length > 0);
  const mentions = given.remarks.filter((remark) => {
    const { keys } = remark;
    if (isOmission(remark)) return foundIn(keys, terms).length > 0;
    const isRemoval = item.isRemoval && REMOVAL_KEYS.some((key) => keys.has(key));
    return isRemoval || speaksOfIt(keys) || nameKeys.some((own) => own.every((key) => keys.has(key)));
  });
  const hasHalf = foundIn(written, terms).length * 2 >= terms.length;
  if (names.every(isWritten) && (hasHalf || (names.length > 0 && speaksOfIt(written))))
    return { sign: "shown", mentions };
  const mayBeDone = names.some(isWritten) || speaksOfIt(written) || isUnreadable(given.work);
  return { sign: mayBeDone ? "possible" : "none", mentions };
}
