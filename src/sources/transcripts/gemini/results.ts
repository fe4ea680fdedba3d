/** What Gemini CLI's results mean. `success` only says that the tool returned. */
import type { Call, CallResult, Recorder } from "../recorder.js";

const TRAILER = /^(Error|Exit Code|Signal|Background PIDs|Process Group PGID): (.*)$/;
const DENIAL =
  /denied by policy|User (?:did not allow|denied)|SANDBOX_EXPANSION_REQUIRED|^Command rejected|not allowed|requires user confirmation/;

export interface GeminiResult {
  status: unknown;
  /** What the model was told. The stream has only the display text. */
  told?: string;
  display?: string;
}

function unwrapped(text: string): string {
  const opening = "<untrusted_context>\n";
  const start = text.slice(0, 1000).indexOf(opening);
  const end = text.lastIndexOf("\n</untrusted_context>");
  return start < 0 || end < start ? text : text.slice(start + opening.length, end);
}

function finishedShell(told: string, display: string | undefined): CallResult {
  const lines = told.split("\n");
  const trailer = new Map<string, string>();
  // The display text tells a last line that the command printed from one that Gemini CLI added.
  const ownLastLine = display?.trimEnd().slice(display.trimEnd().lastIndexOf("\n") + 1);
  for (let field = TRAILER.exec(lines.at(-1) ?? ""); field?.[1]; field = TRAILER.exec(lines.at(-1) ?? "")) {
    if (trailer.has(field[1]) || (field[0] === ownLastLine && lines.at(-2) !== ownLastLine)) break;
    trailer.set(field[1], field[2] ?? "");
    lines.pop();
  }
  const body = lines.join("\n");
  const label = /^(?:Output|Stdout): /m.exec(body);
  // With `summarizeToolOutput` a model's words replace the result, and with it the line that shows a failure.
  if (!label && trailer.size === 0) return { ok: null, output: display ?? "", lost: display ? undefined : "all" };
  const printed = label ? body.slice(label.index + label[0].length) : body;
  const output = printed === "(empty)" ? "" : printed;
  const code = trailer.get("Exit Code") ?? "0";
  if ((trailer.get("Signal") ?? "(none)") !== "(none)") return { ok: false, outcome: "interrupted", output };
  return /^-?\d+$/.test(code) ? { ok: code === "0", exitCode: Number(code), output } : { ok: null, output };
}

function shellResult({ told, display }: GeminiResult): CallResult {
  const text = told === undefined ? (display ?? "") : unwrapped(told);
  const afterNotice = () =>
    text.slice(text.indexOf("\n") + 1 || text.length).replace(/^\nOutput before cancellation:\n/, "");
  if (text.startsWith("Command was automatically cancelled"))
    return { ok: false, outcome: "timed_out", output: afterNotice() };
  if (/^Command (?:was )?cancelled by user/.test(text))
    return { ok: false, outcome: "interrupted", output: afterNotice() };
  if (/^Command (?:moved to|is running in) background/.test(text))
    return { ok: null, outcome: "running", output: "", lost: "all" };
  if (told === undefined) return { ok: null, output: text };
  const result = finishedShell(text, display);
  if (!/^(?:Output too large|<tool_output_masked>)/.test(told)) return result;
  return display && display.length > result.output.length
    ? { ...result, output: display }
    : { ...result, lost: "middle" };
}

export function endCall(recorder: Recorder, call: Call, result: GeminiResult): void {
  const text = unwrapped(result.told ?? result.display ?? "");
  if (result.status !== "success") {
    const stopped = result.status === "cancelled" ? "interrupted" : "exited";
    recorder.end(call, { ok: false, outcome: DENIAL.test(text.slice(0, 300)) ? "denied" : stopped, output: text });
    return;
  }
  recorder.end(call, call.command ? shellResult(result) : { ok: true, output: text });
  if (call.command?.outcome === "running")
    call.command.background = { id: /PID: (\d+)/.exec(text)?.[1] ?? "", endNotices: [] };
}
