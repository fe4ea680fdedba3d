/** The line with which a wrapper, an editor or a person closes a command's output, such as `[exit 1]`. */
import type { CallResult } from "../transcripts/recorder.js";

const SUBJECT = "(?:(?:the )?(?:process|command|program|script|job|task) )?";
const CODE = "(?:exit[ _-]?(?:code|status)|return[ _]?code)";
const ENDED = "(?:exited|finished|completed|ended|failed|terminated)";
const WORDS = `(?:exit|rc|${CODE}|exited(?: with)?(?: code| status)?|${ENDED} with (?:non-zero )?${CODE})`;
/** Nothing else may be on the line, since a sentence with an exit code in it may be about another program. */
const CLOSING_LINE = new RegExp(
  String.raw`^[^\w"'|]{0,12}${SUBJECT}${WORDS}[ :=(]{1,4}(-?\d{1,10})[^\w"',]{0,12}$`,
  "i",
);
const AFTER_OUTPUT = /^(?:\s*$|```|Script done)/;
/** The code that such a line prints is that of a command inside it. */
const PRINTS_CODE = /\$\{?(?:\?|status|PIPESTATUS|LASTEXITCODE)|%errorlevel%/i;

/** A command's result from what it printed. The closing line is taken off the output. */
export function printedResult(command: string, lines: string[]): CallResult {
  const last = lines.findLastIndex((line) => !AFTER_OUTPUT.test(line));
  const code = PRINTS_CODE.test(command) ? undefined : CLOSING_LINE.exec(lines[last]?.trim() ?? "")?.[1];
  if (code === undefined) return { ok: null, output: lines.join("\n") };
  return { ok: Number(code) === 0, exitCode: Number(code), output: lines.slice(0, last).join("\n") };
}
