import { buffer } from "node:stream/consumers";
import { decodeText, readTextFile, unreadable } from "../sources/text-file.js";

const STANDARD_INPUT = "standard input";

/** The text of a file, or of standard input for `-`. */
export async function readSummary(file: string): Promise<{ text: string; source: string }> {
  if (file !== "-") return { text: await readTextFile(file), source: file };
  try {
    return { text: decodeText(STANDARD_INPUT, await buffer(process.stdin)), source: STANDARD_INPUT };
  } catch (error) {
    throw unreadable(STANDARD_INPUT, error);
  }
}
