/** What Copilot CLI's results mean. `success` only says that the tool returned, so a failed command has it too. */
import { identifier, type Json, number, object, objects, string } from "../../../text/json.js";
import type { CallResult } from "../recorder.js";

export interface ShellResult extends CallResult {
  shellId?: string;
}

/** The last line of a shell's answer, such as `<shellId: 3 completed with exit code 1>`. */
const TRAILER = /\n?<((?:shellId:|exited with|command (?:with|started)) [^\n]*)>\s*$/;
const TRAILER_CHARACTERS = 600;
const SPILLED = /^Output too large to read at once.*\n(?:.*\n){0,3}?Preview.*\n/;
const DENIAL = /^(?:denied|rejected)$|^(?:The user (?:rejected|denied)|Permission denied and|Denied by)/i;

export function failure(data: Json): CallResult {
  const { message, code } = object(data.error);
  const output = string(message) ?? "";
  return { ok: false, output, outcome: DENIAL.test(identifier(code)) || DENIAL.test(output) ? "denied" : "exited" };
}

export function shellResult(data: Json): ShellResult {
  const result = object(data.result);
  const text = string(result.content) ?? "";
  const trailer = TRAILER.exec(text.slice(-TRAILER_CHARACTERS));
  const note = trailer?.[1] ?? "";
  const printed = text.slice(0, text.length - (trailer?.[0].length ?? 0));
  const isSpilled = printed.startsWith("Output too large");
  const shown = { output: printed.replace(SPILLED, ""), lost: isSpilled ? "tail" : undefined } as const;
  const stated = /exit code (-?\d+)$/.exec(note)?.[1];
  const exit = objects(result.contents).find(({ type }) => type === "shell_exit");
  const exitCode =
    number(object(data.shellExecution).exitCode ?? exit?.exitCode) ?? (stated ? Number(stated) : undefined);
  if (exitCode !== undefined) return { ...shown, ok: exitCode === 0, exitCode };
  if (note.endsWith(" stopped")) return { ...shown, ok: false, outcome: "interrupted" };
  if (!/still running|^command started/.test(note)) return { ...shown, ok: null };
  return { ...shown, ok: null, outcome: "running", shellId: /(?:shellId|sessionId|id): ([\w.-]*\w)/.exec(note)?.[1] };
}
