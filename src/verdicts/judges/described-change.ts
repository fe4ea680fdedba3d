/** Looks for a change that is only described ("Add retries"), with no file or symbol to go by. */

import { linesOf, sidesOf } from "../../evidence/changes/files.js";
import { spellingsOf, stemsIn } from "../../evidence/changes/words.js";
import { roleOf } from "../../evidence/file-roles.js";
import type { ChangedFile } from "../../model/changes.js";
import type { ChangeClaim } from "../../model/claim.js";
import { remembered, rememberedFor } from "../../text/remembered.js";
import { stem } from "../../text/stems.js";

/** How far apart, in lines, words may stand and still count as together. */
const NEARBY = 6;
/** How often a word of a true description is in its own change. */
const FOUND_IF_TRUE = 0.8;
/** The words must be about seven times as likely in this change as in any other of its size. */
const LEAST_EVIDENCE = 2;

/** Each stem of the changed lines, with the lines that it is on. They are counted from the file's first hunk. */
const linesByStem = rememberedFor((file: ChangedFile) => {
  const lines = new Map<string, number[]>();
  for (const [index, { kind, text }] of linesOf(file).entries())
    for (const word of kind === "context" ? [] : stemsIn(text))
      if (!lines.get(word)?.push(index)) lines.set(word, [index]);
  return lines;
});

const stemsOfPath = remembered(stemsIn);

const linesWith = (file: ChangedFile, word: string): number[] =>
  spellingsOf(word).flatMap((own) => linesByStem(file).get(own) ?? []);

/** The most words of a description that stand close together in a file's changed lines, or in its path. */
function wordsTogether(file: ChangedFile, topic: string[]): string[] {
  const inPath = stemsOfPath(file.path);
  const named = topic.filter((word) => inPath.includes(stem(word)));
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

/**
 * The log of the odds that the description is of this change. In a large change any one word turns up somewhere, so
 * a word counts for less there. Words that stand together, or in a path, count for more, and most in a new file's.
 * `scripts/measure-commits.js` measures the effect of the constants.
 */
function evidenceFor(topic: string[], found: number, together: number, files: ChangedFile[]): number {
  const vocabulary = files.reduce((sum, file) => sum + linesByStem(file).size, 0);
  const byChance = Math.min(0.7, Math.max(0.07, vocabulary / (vocabulary + 300)));
  const inPaths = (own: ChangedFile[]): number => {
    const isInPath = (spelling: string): boolean => own.some(({ path }) => stemsOfPath(path).includes(spelling));
    return topic.filter((word) => spellingsOf(word).some(isInPath)).length;
  };
  return (
    found * Math.log(FOUND_IF_TRUE / byChance) +
    (topic.length - found) * Math.log((1 - FOUND_IF_TRUE) / (1 - byChance)) +
    0.8 * (together - 1) +
    0.8 * inPaths(files) * Math.log(1 + 30 / files.length) +
    0.7 * inPaths(files.filter(({ status }) => status === "added"))
  );
}

/** A plan or a changelog that speaks of some code is only the author's word that the code was written. */
export function isInArea(file: ChangedFile, area: ChangeClaim["area"]): boolean {
  const isProse = roleOf(file.path) === "docs";
  if (area === "test") return roleOf(file.path) === "test" || (!isProse && /\btest\b/.test(sidesOf(file).added));
  return area === undefined || isProse === (area === "docs");
}

export interface Match {
  files: ChangedFile[];
  words: string[];
}

/** The file that best shows the description, if the change shows enough of it. */
export function findDescribed({ topic, area }: ChangeClaim, changed: ChangedFile[]): Match | undefined {
  const files = changed.filter((file) => isInArea(file, area) && !/generated|lockfile/.test(roleOf(file.path)));
  if (topic.length === 0) return area && area !== "code" && files.length > 0 ? { files, words: [] } : undefined;
  const spellings = topic.flatMap(spellingsOf);
  const hasAny = (file: ChangedFile): boolean =>
    spellings.some((own) => linesByStem(file).has(own) || stemsOfPath(file.path).includes(own));
  const likely = files.filter(hasAny);
  const matches = likely.map((file) => ({ files: [file], words: wordsTogether(file, topic) }));
  const best = matches.reduce<Match | undefined>(
    (a, b) => (b.words.length > (a?.words.length ?? 0) ? b : a),
    undefined,
  );
  const found = topic.filter(
    (word) =>
      matches.some(({ words }) => words.includes(word)) || likely.some((file) => linesWith(file, word).length > 0),
  ).length;
  const isEnough = found > topic.length / 2 || found >= 3;
  return best && isEnough && evidenceFor(topic, found, best.words.length, files) >= LEAST_EVIDENCE ? best : undefined;
}
