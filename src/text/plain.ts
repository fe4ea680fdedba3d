import { stripVTControlCharacters } from "node:util";

// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with the escape character.
export const COLOUR_CODE: RegExp = /\u001b\[[\d;:]*m/g;

export const withoutColours = (text: string): string => text.replace(COLOUR_CODE, "");

/** A spinner erases each of its frames with backspaces. */
function withoutErased(text: string): string {
  const kept: string[] = [];
  for (const character of text) {
    if (character !== "\b") kept.push(character);
    else if (kept.at(-1) !== "\n") kept.pop();
  }
  return kept.join("");
}

/** Output as a terminal would leave it: no colour codes, and of a redrawn line only the last drawing. */
export function plainOutput(text: string): string {
  const plain = text.includes("\u001b") ? stripVTControlCharacters(text) : text;
  const uncoloured = plain.includes("\b") ? withoutErased(plain) : plain;
  if (!uncoloured.includes("\r")) return uncoloured;
  return uncoloured
    .split("\n")
    .map((line) => line.split("\r").findLast((drawing) => drawing !== "") ?? "")
    .join("\n");
}
