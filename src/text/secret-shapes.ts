/** Tells generated keys from words, names, paths and commit ids by their look alone. */

import { remembered } from "./remembered.js";

export type Range = [start: number, end: number];

/** Each letter, then the letters that often follow it in words and identifiers. */
const FOLLOWERS = `abcdgilmnprstuvy baeiloruy cacehiklortu dadeiorsu eacdefglmnpqrstvwx faefilortu gaehilnoru haeiotu
  iabcdefglmnoprstvxz jaeosu kaeis ladeilostuy mabeimopsu nacdefginostuv obcdfgklmnoprstuvw paehiloprstu qlu
  racdegimnorstuvy sacehikopstuy taehiorstuy uabcdeilmnprst vaei waehior xept yenps zae`;
const USUAL_PAIRS = new Set(FOLLOWERS.split(/\s+/).flatMap((row) => [...row.slice(1)].map((next) => row[0] + next)));

/** The share of neighbouring characters that could stand side by side in a word. Numbers and separators are left out. */
const wordLikeness = remembered((text): number => {
  let usual = 0;
  let all = 0;
  for (let at = 1; at < text.length; at++) {
    const pair = text.slice(at - 1, at + 1);
    if (/[^A-Za-z\d]|\d\d/.test(pair)) continue;
    all += 1;
    if (USUAL_PAIRS.has(pair.toLowerCase()) && !/[a-z][A-Z]/.test(pair)) usual += 1;
  }
  return all < 4 ? 1 : usual / all;
});

const piecesOf = (text: string): string[] => text.split(/[^A-Za-z\d]+/);

/** `shortest` is the least number of letters and digits in a row that can be a key. */
export function looksGenerated(text: string, shortest: number): boolean {
  return piecesOf(text).some(
    (piece) =>
      piece.length >= shortest && (wordLikeness(piece) < 0.52 || /^(?=.*\d)(?=.*[a-f])[\da-f]{16,}$/i.test(piece)),
  );
}

export const isCommitId = (text: string): boolean => /^(?:[\da-f]{7,12}|[\da-f]{40}|[\da-f]{64})$/.test(text);

/** Checksums, and the ids that agents give to sessions and calls. */
const PUBLIC_ID = /^(?:0x[\da-f]{1,16}$|sha\d+-|(?:ses|toolu|call|msg|req)_)/;
const FOLDERS = /^\/?[A-Z]?[a-z]{2,}\/|\/[a-z]{4,}\//;
const SHORTEST_KEY = 16;

function isKey(word: string): boolean {
  if (PUBLIC_ID.test(word)) return false;
  const pieces = piecesOf(word).filter((piece) => !isCommitId(piece));
  if (pieces.some((piece) => looksGenerated(piece, SHORTEST_KEY))) return true;
  // Base64 has separators of its own, so its pieces may all be short.
  const mixed = pieces.filter((piece) => /[a-z]/.test(piece) && /[A-Z]/.test(piece)).join("");
  return word.length >= 20 && mixed.length > word.length * 0.6 && wordLikeness(word) < 0.45;
}

/** Long random tokens. In a URL each part of the path is looked at; a file's path is left alone. */
export function keyShapes(text: string): Range[] {
  const found: Range[] = [];
  for (const { 0: word, index } of text.matchAll(/(?<!\\)[\w+/-]{16,}/g)) {
    const end = index + word.length;
    const isPath = word.includes("/") || /^\.[a-z]{2,5}\b/.test(text.slice(end, end + 7));
    const isBase64 = /[A-Z]/.test(word) && !FOLDERS.test(word) && word.length >= 24 && wordLikeness(word) < 0.4;
    if (!isPath || isBase64) {
      if (isKey(word)) found.push([index, end]);
    } else if (/:\/\/[^\s"']*$/.test(text.slice(Math.max(0, index - 200), index + 2))) {
      for (const part of word.matchAll(/[^/]{16,}/g))
        if (isKey(part[0])) found.push([index + part.index, index + part.index + part[0].length]);
    }
  }
  return found;
}
