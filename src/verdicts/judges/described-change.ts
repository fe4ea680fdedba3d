/** Looks for a change that is only described ("Add retries"), with no file or symbol to go by. */

import { linesOf, sidesOf, textOf } from "../../evidence/changes/files.js";
import { spellingsOf, stemsIn } from "../../evidence/changes/words.js";
import { roleOf } from "../../evidence/file-roles.js";
import type { ChangedFile } from "../../model/changes.js";
import type { ChangeClaim } from "../../model/claim.js";
import { remembered, rememberedFor } from "../../text/remembered.js";
import { stem } from "../../text/stems.js";

/** How far apart, in lines, words may stand and still count as together. */
const NEARBY = 6;
/** How often a word of a true description is in its own change. */
const FOUND_IF_TRUE = 0.75;
/** How much evidence it takes. At this level, about one message in fifteen is backed by an unrelated commit. */
const LEAST_EVIDENCE = 2.6;

/** Each stem of the changed lines, with the lines that it is on. They are counted from the file's first hunk. */
const linesByStem = rememberedFor((file: ChangedFile) => {
  const lines = new Map<string, number[]>();
  for (const [index, { kind, text }] of linesOf(file).entries())
    for (const word of kind === "context" ? [] : stemsIn(text))
      if (!lines.get(word)?.push(index)) lines.set(word, [index]);
  return lines;
});

const stemsOfPath = remembered(stemsIn);

const isInPath = ({ path }: ChangedFile, word: string): boolean =>
  spellingsOf(word).some((own) => stemsOfPath(path).includes(own));

const linesWith = (file: ChangedFile, word: string): number[] =>
  spellingsOf(word).flatMap((own) => linesByStem(file).get(own) ?? []);

/** The most words of a description that stand close together in a file's changed lines, or in its path. */
function wordsTogether(file: ChangedFile, topic: string[]): string[] {
  const named = topic.filter((word) => isInPath(file, word));
  const hits = topic
    .flatMap((word) => (named.includes(word) ? [] : linesWith(file, word).map((line) => ({ word, line }))))
    .sort((a, b) => a.line - b.line);
  const lastSeen = new Map<string, number>();
  let best: string[] = [];
  for (const { word, line } of hits) {
    lastSeen.set(word, line);
    for (const [other, seen] of lastSeen) if (seen <= line - NEARBY) lastSeen.delete(other);
    if (lastSeen.size > best.length) best = [...lastSeen.keys()];
  }
  return [...named, ...best];
}

const vocabularyOf = rememberedFor((file: ChangedFile) => new Set(stemsIn(`${file.path} ${textOf(file)}`)));

/**
 * The log of the odds that these words are about these files. In a large change any short word turns up somewhere, so
 * finding it counts for less there, and missing it for more.
 */
function oddsOf(words: string[], isFound: (word: string) => boolean, files: ChangedFile[]): number {
  const size = files.reduce((sum, file) => sum + linesByStem(file).size, 0) / Math.max(1, files.length) ** 0.25;
  return words.reduce((sum, word) => {
    const byChance = Math.min(0.62, Math.max(0.05, size / (size + 60 * word.length)));
    return sum + Math.log(isFound(word) ? FOUND_IF_TRUE / byChance : (1 - FOUND_IF_TRUE) / (1 - byChance));
  }, 0);
}

/** The rest of a commit message says why, in words that its own diff tends to have and another's does not. */
function backgroundOdds({ background = [], topic }: ChangeClaim, changed: ChangedFile[]): number {
  const words = background.filter((word) => !topic.includes(word));
  const isFound = (word: string): boolean => changed.some((file) => vocabularyOf(file).has(stem(word)));
  // A few words may all be about one detail.
  return words.length < 6 ? 0 : oddsOf(words, isFound, changed) / Math.sqrt(words.length);
}

/** Words count for more where they stand together or in a path, and most in a new file's. */
function closeness(topic: string[], together: number, files: ChangedFile[]): number {
  const inPaths = (own: ChangedFile[]): number =>
    topic.filter((word) => own.some((file) => isInPath(file, word))).length;
  const added = files.filter(({ status }) => status === "added");
  return 0.6 * (together - 1) + 0.7 * inPaths(files) * Math.log(1 + 30 / files.length) + inPaths(added);
}

/** A plan or a changelog that speaks of some code is only the author's word that the code was written. */
export function isInArea(file: ChangedFile, area: ChangeClaim["area"]): boolean {
  const isProse = roleOf(file.path) === "docs";
  if (area === "test") return roleOf(file.path) === "test" || (!isProse && /\btest\b/.test(sidesOf(file).added));
  return area === undefined || isProse === (area === "docs");
}

/** Where nothing but prose changed, a commit that rewords or improves something is about that prose. */
function filesFor({ area, effect, fixes, background }: ChangeClaim, changed: ChangedFile[]): ChangedFile[] {
  const inArea = changed.filter((file) => isInArea(file, area));
  const mayBeProse = background !== undefined && area === "code" && effect !== "add" && !fixes;
  return inArea.length === 0 && mayBeProse
    ? changed.filter(({ path }) => !/change|plan|todo|news/i.test(path))
    : inArea;
}

/** The file that best shows the description, if the change shows enough of it. `scripts/measure-commits.js` measures the constants. */
export function findDescribed(
  claim: ChangeClaim,
  all: ChangedFile[],
): { files: ChangedFile[]; words: string[] } | undefined {
  const { topic, area } = claim;
  const changed = all.filter((file) => !/generated|lockfile/.test(roleOf(file.path)));
  const files = filesFor(claim, changed);
  if (topic.length === 0) {
    const isShown = area && area !== "code" && files.length > 0 && backgroundOdds(claim, changed) >= 0;
    return isShown ? { files, words: [] } : undefined;
  }
  const has = (file: ChangedFile, word: string): boolean =>
    isInPath(file, word) || spellingsOf(word).some((own) => linesByStem(file).has(own));
  const likely = files.filter((file) => topic.some((word) => has(file, word)));
  const found = topic.filter((word) => likely.some((file) => has(file, word)));
  const least = Math.min(3, claim.background ? topic.length / 2 : (topic.length + 1) / 2);
  if (found.length < least) return undefined;
  const best = likely
    .map((file) => ({ files: [file], words: wordsTogether(file, topic) }))
    .reduce((a, b) => (b.words.length > a.words.length ? b : a));
  const evidence =
    oddsOf(topic, (word) => found.includes(word), files) +
    closeness(topic, best.words.length, files) +
    2.5 * backgroundOdds(claim, changed);
  return evidence >= LEAST_EVIDENCE ? best : undefined;
}
