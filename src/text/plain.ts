import { stripVTControlCharacters } from "node:util";

/** Output as a terminal would leave it: no colour codes, and of a redrawn line only the last drawing. */
export function plainOutput(text: string): string {
  const uncoloured = text.includes("\u001b") ? stripVTControlCharacters(text) : text;
  if (!uncoloured.includes("\r")) return uncoloured;
  return uncoloured
    .split("\n")
    .map((line) => line.split("\r").findLast((drawing) => drawing !== "") ?? "")
    .join("\n");
}
