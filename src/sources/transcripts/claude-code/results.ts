/** What Claude Code's tool results mean. It has no field for an exit code, a denial or a timeout. */

import type { CommandEvent, EditEvent, Outcome } from "../../../model/events.js";
import { identifier, type Json, number, object, objects, string, strings } from "../../../text/json.js";
import { anyOf } from "../../../text/patterns.js";
import { type EditText, enclosingLines, hunkText, leadingContext } from "../edit-text.js";
import type { CallResult, EditDraft } from "../recorder.js";

export interface ToolResult {
  text: string;
  isError: boolean;
  /** The structured result, which older versions and subagents leave out. */
  details: Json;
  record: Json;
}

export interface ShellResult extends CallResult {
  backgroundId?: string;
  /** The name of the file that holds the whole output. */
  spillName?: string;
}

const DENIAL = anyOf([
  /^(?:The user doesn't want to|Permission (?:to use|for this)|Claude requested permissions|This (?:Bash )?command (?:requires|contains)|PreToolUse:|Hook PreToolUse|\S+ operation blocked by hook)/,
  /requires? approval|haven't granted it yet|was blocked\. For security/,
]);
const CANCELLED = /^(?:<tool_use_error>(?:Cancelled|Sibling tool call)|\[Request interrupted|Interrupted by user)/;
const MONITOR = /^Monitor started \(task ([\w-]+)/;
const BACKGROUND =
  /^Command (?:running in background with|was manually backgrounded by user with|.{0,120}moved to the background \(?(?:with )?) ?ID: ([\w-]+)/;
const CLIENT_NOTE = /\n?(?:Shell cwd was reset to .*|\[This command modified \d+ files? you've previously read.*)$/;
/** Claude Code keeps this much of each stream before it shortens a failure further. */
const STREAM_CHARACTERS = 30_000;

/** Why a call that is marked as an error did not run to its end, if it did not. */
export function stoppedOutcome({ text, isError, record }: ToolResult): Outcome | undefined {
  if (!isError) return undefined;
  if (record.toolCallEnded === "stopped_during_run" || CANCELLED.test(text)) return "interrupted";
  return record.toolDenialKind !== undefined || DENIAL.test(text.slice(0, 300)) ? "denied" : undefined;
}

function lossIn(output: string): CommandEvent["lost"] {
  if (!output.includes(" truncated] ...")) return undefined;
  if (/\[\d+ lines truncated\] \.\.\.\s*$/.test(output.slice(-60))) return "tail";
  const cut = /\n\.\.\. \[(\d+) (characters|lines) truncated\] \.\.\.\n/.exec(output);
  if (!cut) return undefined;
  const length = output.length + Number(cut[1]);
  const wasCapped = cut[2] === "characters" && length >= STREAM_CHARACTERS && length % STREAM_CHARACTERS < 200;
  return wasCapped ? "tail" : "middle";
}

function failedShell(result: ToolResult, printsExitCodes: boolean): ShellResult {
  const header = /^(?:Error: )?Exit code (-?\d+)\n?/.exec(result.text);
  const output = result.text.slice(header?.[0].length ?? 0);
  const failure = { ok: false, output, lost: lossIn(output) };
  if (/(?:^|\n)Command timed out after /.test(output.slice(0, 200))) return { ...failure, outcome: "timed_out" };
  if (CANCELLED.test(output)) return { ...failure, outcome: "interrupted" };
  if (header) return { ...failure, exitCode: Number(header[1]) };
  // Where every command that ran gets a code, one without a code was stopped before it started.
  return { ...failure, outcome: stoppedOutcome(result) ?? (printsExitCodes ? "denied" : "exited") };
}

export function shellResult(result: ToolResult, printsExitCodes: boolean): ShellResult {
  if (result.isError) return failedShell(result, printsExitCodes);
  const { text, details } = result;
  const backgroundId = string(details.backgroundTaskId) ?? (BACKGROUND.exec(text) ?? MONITOR.exec(text))?.[1];
  if (backgroundId) return { ok: null, outcome: "running", output: string(details.stdout) ?? "", backgroundId };
  // Claude Code tolerates exit code 1 alone, and only from programs such as grep and diff.
  const exitCode = details.returnCodeInterpretation === undefined ? 0 : 1;
  const ending: ShellResult = { ok: true, exitCode, output: "", lost: undefined };
  if (details.interrupted === true) Object.assign(ending, { ok: false, exitCode: undefined, outcome: "interrupted" });
  if (!text.startsWith("<persisted-output>")) {
    if (!/^\(\w+ completed with no output\)$/.test(text)) ending.output = withoutClientNotes(text);
    ending.lost = lossIn(ending.output);
    return ending;
  }
  const spillName = /saved to: .*?([\w.-]+)\r?\n/.exec(text.slice(0, 1000))?.[1];
  const stdout = string(details.stdout);
  if (stdout === undefined) {
    const preview = text.slice(text.indexOf(":\n") + 2).replace(/\n\.\.\.\n<\/persisted-output>\s*$/, "");
    return { ...ending, output: preview, lost: "tail", spillName };
  }
  const output = [stdout, string(details.stderr)].filter(Boolean).join("\n");
  const isCut = Buffer.byteLength(output) + 2 < (number(details.persistedOutputSize) ?? 0);
  return isCut ? { ...ending, output, lost: "tail", spillName } : { ...ending, output, lost: lossIn(output) };
}

export interface ShellRead {
  path: string;
  /** How much of the file it showed. A search shows only some lines. */
  part: "whole" | "end" | "some";
  text: string;
}

const SAVED_OUTPUT = /[^\s"']+(?:\.output|tool-results[\\/][\w.-]+)(?![\w.])/g;
const ONLY_LOOKS = /^(?:cat|tail|head|e?grep|rg|echo|sleep|wc|git status)\b/;

/** What the shell showed of one file. Agents look so at the output that the client saved for them. */
export function shellRead({ command, output }: CommandEvent): ShellRead | undefined {
  if (output === "" || !(command.includes(".output") || command.includes("tool-results"))) return undefined;
  const [path, ...others] = new Set(command.match(SAVED_OUTPUT));
  const parts = command.replace(/"[^"]*"|'[^']*'|\d>&\d/g, "").split(/ *[;&|\n]+ */);
  const isRead =
    others.length === 0 && parts.every((part) => ONLY_LOOKS.test(part)) && !/^\w+: .*No such file/.test(output);
  if (path === undefined || !isRead) return undefined;
  const uses = (program: RegExp): boolean => parts.some((part) => program.test(part));
  return { path, part: uses(/^(?:head|e?grep|rg|wc)/) ? "some" : uses(/^tail/) ? "end" : "whole", text: output };
}

function withoutClientNotes(text: string): string {
  const lastLine = Math.max(0, text.lastIndexOf("\n"));
  const note = CLIENT_NOTE.exec(text.slice(lastLine, lastLine + 500));
  return withoutReminder(note?.index === 0 ? text.slice(0, lastLine) : text);
}

function withoutReminder(text: string): string {
  if (!text.slice(-30).trimEnd().endsWith("</system-reminder>")) return text;
  return text.slice(0, Math.max(0, text.lastIndexOf("<system-reminder>"))).trimEnd();
}

export function withoutLineNumbers(text: string): string {
  return withoutReminder(text).replace(/^ {0,8}\d+[→\t]/gm, "");
}

/** The edit as it was applied, with whole lines and what encloses them. */
export function appliedText(details: Json): EditText | undefined {
  const lines: string[] = [];
  const hunks: { start: number; lead: number }[] = [];
  for (const hunk of objects(details.structuredPatch)) {
    const from = lines.push("@@");
    for (const line of strings(hunk.lines)) lines.push(line);
    hunks.push({ start: number(hunk.oldStart) ?? 1, lead: leadingContext(lines, from) });
  }
  if (lines.length === 0) return undefined;
  const original = string(details.originalFile) ?? string(details.originalFileContents) ?? "";
  return hunkText(lines, enclosingLines(original, hunks));
}

/** The files that the client saw a command change. It does not always look, so an empty list proves nothing. */
export function shellEditDrafts({ bashEditDiff }: Json): EditDraft[] {
  const { changedFiles, files, shared } = object(bashEditDiff);
  if (shared === true) return [];
  const shown = new Map(objects(files).map((file) => [identifier(file.filePath), file]));
  return [...new Set([...strings(changedFiles), ...shown.keys()])].map((path) => {
    const { hunks, created, deleted } = object(shown.get(path));
    if (deleted === true) return { path, operation: "delete" };
    return { path, operation: created === true ? "add" : "update", text: appliedText({ structuredPatch: hunks }) };
  });
}

export function writeOperation({ text, details }: ToolResult): EditEvent["operation"] {
  if (details.type === "create" || text.startsWith("File created successfully")) return "add";
  return details.type === "update" || text.includes("has been updated") ? "update" : "write";
}
