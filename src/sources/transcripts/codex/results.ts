/** What the text that Codex hands back to the model means. It has no error flag. */
import type { CommandEvent } from "../../../model/events.js";
import { number, object, parseJson, string } from "../../../text/json.js";
import type { CallResult } from "../recorder.js";

export interface CodexResult extends CallResult {
  /** The command is still running, and is polled by this id. */
  sessionId?: string;
}

const HEADER_START = /^(?:Command: |Chunk ID: |Exit code: |Wall time|Process |Script )/;
const TRUNCATION =
  /\d (?:tokens|chars|bytes) truncated…|\[\.\.\. omitted \d+ of|\.\.\. command output truncated|\[\.\.\. output truncated/;
const TRUNCATION_HEADER = /^(?:Warning: truncated output.*\n)?(?:Total output lines: \d+\n\n?)?/;
const REFUSAL =
  /Rejected\(|rejected by user|SandboxDenied|Sandbox\(Denied|^(?:exec command|patch) rejected|^approval policy is|^Command blocked by/;
const FAILURE = /^(?:\w+ failed|execution error|error:|failed to parse|unsupported call|err:)/;

function lossIn(output: string): CommandEvent["lost"] {
  return TRUNCATION.test(output) ? "middle" : undefined;
}

/** Output that came with no word of how its command ended. */
export function unframed(text: string): CodexResult {
  return { ok: null, output: text.replace(TRUNCATION_HEADER, ""), lost: lossIn(text) };
}

export function exited(exitCode: number, output: string): CodexResult {
  const timeout = exitCode === 124 ? /^command timed out after \d+ milliseconds\n?/.exec(output) : null;
  if (timeout)
    return { ok: false, outcome: "timed_out", output: output.slice(timeout[0].length), lost: lossIn(output) };
  return { ok: exitCode === 0, exitCode, output, lost: lossIn(output) };
}

/** The header ends at the first `Output:` line, since what the command printed can imitate it. */
function fromHeader(text: string): CodexResult | undefined {
  const divider = HEADER_START.test(text) ? /\nOutput:\n?/.exec(text) : null;
  if (!divider) return undefined;
  const header = text.slice(0, divider.index);
  const output = text.slice(divider.index + divider[0].length).replace(TRUNCATION_HEADER, "");
  const code = /^(?:Process exited with code|Exit code:) (-?\d+)$/m.exec(header)?.[1];
  if (code !== undefined) return exited(Number(code), output);
  const sessionId = /^Process running with session ID (\d+)$/m.exec(header)?.[1];
  return { ok: null, output, lost: lossIn(output), sessionId, outcome: sessionId ? "running" : "exited" };
}

function fromJson(text: string): CodexResult | undefined {
  const { output, metadata } = object(text.startsWith('{"output"') ? parseJson(text) : undefined);
  const exitCode = number(object(metadata).exit_code);
  return exitCode === undefined ? undefined : exited(exitCode, string(output) ?? "");
}

/** Early versions call any failure inside the sandbox a denial, a red test run included. */
function fromSandbox(text: string): CodexResult | undefined {
  if (!text.startsWith("failed in sandbox")) return undefined;
  const denial = /exit code: (-?\d+), stdout: /.exec(text.slice(0, 200));
  if (denial) return exited(Number(denial[1]), text.slice(denial.index + denial[0].length).replace(", stderr: ", "\n"));
  return { ok: false, output: text, outcome: /timed out|timeout/i.test(text.slice(0, 200)) ? "timed_out" : "exited" };
}

export function codexResult(text: string): CodexResult {
  const framed = fromHeader(text) ?? fromJson(text) ?? fromSandbox(text);
  if (framed) return framed;
  if (/^(?:Wall time.*\n)?aborted(?: by user.*)?$/.test(text)) return { ok: false, outcome: "interrupted", output: "" };
  if (text.startsWith("Success. Updated")) return { ok: true, output: text };
  const hasFailed = FAILURE.test(text) || text.startsWith("apply_patch verification failed");
  if (REFUSAL.test(hasFailed ? text : text.slice(0, 100))) return { ok: false, outcome: "denied", output: text };
  return { ok: hasFailed ? false : null, output: text };
}
