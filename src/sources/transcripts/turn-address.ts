/** How one turn of a transcript is named: `FILE:LINE`, or `FILE:LINE:N` for the Nth of several that end on one line. */
import { existsSync } from "node:fs";

export interface TurnAddress {
  file: string;
  line: number;
  nth: number;
}

export function writeTurnAddress({ file, line, nth }: TurnAddress): string {
  return nth === 1 ? `${file}:${line}` : `${file}:${line}:${nth}`;
}

/** Undefined for a plain file name, which may itself end in a colon and digits. */
export function readTurnAddress(text: string): TurnAddress | undefined {
  const readings = [/^(.+):(\d+):(\d+)$/s, /^(.+):(\d+)$/s].flatMap((pattern) => {
    const [, file, line, nth = "1"] = pattern.exec(text) ?? [];
    return file === undefined ? [] : { file, line: Number(line), nth: Number(nth) };
  });
  if (readings.length === 0 || existsSync(text)) return undefined;
  return readings.find(({ file }) => existsSync(file)) ?? readings[0];
}
