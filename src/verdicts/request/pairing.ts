/** Pairs each change that the summary reports with the item that it most likely answers. */
import { roleOf } from "../../evidence/file-roles.js";
import type { Ask } from "../../model/request.js";
import { keysOf } from "../../text/word-keys.js";
import { type Comparison, foundIn } from "./items.js";
import { textOf } from "./work.js";

/** In a request with more words beside its list, one of them in a change is chance. */
const FEW_WORDS = 4;

export interface Pairing {
  /** The items that some reported change fits better than any other item. */
  reported: Set<Ask>;
  /** Some of the work answers no item by its words, and so may answer any. */
  hasSpare: boolean;
}

export function pairWithChanges({ work, remarks, asks, topic }: Comparison, isShown: (ask: Ask) => boolean): Pairing {
  const isOfTopic = (keys: ReadonlySet<string>): boolean =>
    [...topic].filter((key) => keys.has(key)).length > (topic.size > FEW_WORDS ? 1 : 0);
  // "Updated the slug helper" names only the place of the work.
  const places = keysOf(work.evidence.changed.map(({ path }) => path).join(" "));
  const terms = asks.flatMap((ask) => ask.terms);
  const isNews = (key: string): boolean => !places.has(key) && !terms.some((term) => term.includes(key));
  const changes = remarks.filter(({ says }) => says === "change");
  const fits = changes
    .flatMap((change) => asks.map((ask) => ({ change, ask, shared: foundIn(change.keys, ask.terms).length })))
    .filter(({ shared }) => shared > 0)
    .sort((a, b) => b.shared - a.shared);
  const reported = new Set<Ask>();
  const spare = new Set(changes);
  for (const { change, ask, shared } of fits) {
    // One item may take several sentences, but a single word in common does not show that.
    if (!spare.has(change) || (reported.has(ask) && shared === 1 && ask.terms.length > 1)) continue;
    reported.add(ask);
    spare.delete(change);
  }
  // An item that the work shows and no sentence names accounts for one change that is told in other words.
  const unnamed = asks.filter((ask) => ask.wanted.type === "item" && !reported.has(ask) && isShown(ask));
  const hasSpareFile = work.files.some((file) => {
    const keys = keysOf(roleOf(file.path) === "source" ? `${file.path} ${textOf(file, true)}` : "");
    return keys.size > 0 && foundIn(keys, terms).length === 0 && !isOfTopic(keys);
  });
  return {
    reported,
    hasSpare:
      hasSpareFile ||
      [...spare].filter(({ keys, subject }) => subject.some(isNews) && !isOfTopic(keys)).length > unnamed.length,
  };
}
