import type { CallResult } from "../recorder.js";

const STATUS_LINE = /(?:^|\n\n)Command (?:exited with code (-?\d+)|(timed out) after \d.*|(aborted))$/;
const TRUNCATION_NOTE = /\n\n\[Showing (?:lines|last) .*\]$/;

/** Splits off a note that Pi puts at the end of the output. */
function closingNote(text: string, note: RegExp): [rest: string, note: RegExpExecArray | null] {
  const from = Math.max(0, text.length - 500);
  const found = note.exec(text.slice(from));
  return [found ? text.slice(0, from + found.index) : text, found];
}

/** On disk the exit code is only the last line of the text, and only of an error. */
export function shellResult(text: string, isError: boolean): CallResult {
  const [beforeStatus, status] = isError ? closingNote(text, STATUS_LINE) : [text, null];
  const [printed, truncation] = closingNote(beforeStatus, TRUNCATION_NOTE);
  const shown = {
    ok: !isError,
    output: printed === "(no output)" ? "" : printed,
    lost: truncation ? ("head" as const) : undefined,
  };
  if (!isError) return { ...shown, exitCode: 0 };
  if (status?.[1]) return { ...shown, exitCode: Number(status[1]) };
  if (status) return { ...shown, outcome: status[2] ? "timed_out" : "interrupted" };
  if (text.startsWith("Command failed\n")) return shown;
  // A command that never started: passed over for a new prompt, or blocked by an extension.
  return {
    ...shown,
    outcome: /^(?:Skipped due to|Operation aborted|Validation failed)/.test(text) ? "interrupted" : "denied",
  };
}
