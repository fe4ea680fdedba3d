import { InputError } from "../input-error.js";
import type { ScanLine } from "./line.js";

export interface FileResult {
  read: "transcript" | "delegate" | "other" | "unreadable";
  summaries: ScanLine[];
  /** Turns that claim nothing that could be checked. */
  otherTurns: number;
  skippedLines: number;
  /** One line for each part that could not be audited. */
  problems: string[];
}

export function emptyResult(read: FileResult["read"], problems: string[] = []): FileResult {
  return { read, summaries: [], otherTurns: 0, skippedLines: 0, problems };
}

export function problemWith(subject: string, error: unknown): string {
  if (error instanceof InputError) return error.message;
  return `${subject}: internal error: ${error instanceof Error ? error.message : error}; please report it`;
}
