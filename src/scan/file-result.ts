import { InputError } from "../input-error.js";
import type { ScanLine } from "./line.js";

/** `summary` is absent for a turn that claims nothing that could be checked, and where there is a `problem`. */
export interface TurnResult {
  index: number;
  summary?: ScanLine;
  problem?: string;
}

export interface FileResult {
  read: "transcript" | "delegate" | "other" | "unreadable";
  turns: TurnResult[];
  skippedLines: number;
  problem?: string;
}

export function emptyResult(read: FileResult["read"], problem?: string): FileResult {
  return { read, turns: [], skippedLines: 0, problem };
}

export function joinShares(shares: FileResult[]): FileResult {
  const turns = shares.flatMap((share) => share.turns).sort((a, b) => a.index - b.index);
  const whole = shares.reduce((best, share) => (best.read === "unreadable" ? share : best));
  return { ...whole, turns, problem: shares.find((share) => share.problem)?.problem };
}

export function problemsIn(result: FileResult): string[] {
  return [result, ...result.turns].flatMap(({ problem }) => problem ?? []);
}

export function problemWith(subject: string, error: unknown): string {
  if (error instanceof InputError) return error.message;
  return `${subject}: internal error: ${error instanceof Error ? error.message : error}; please report it`;
}
