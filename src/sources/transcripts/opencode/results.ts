/** What the state of a finished OpenCode call means. */
import { type Json, number, object, string, tagged, textOf } from "../../../text/json.js";
import type { Call, CallResult } from "../recorder.js";

/** A failed command is `completed` too. Its code is only in the metadata. */
function shellResult(text: string, metadata: Json): CallResult {
  const note = /<(?:shell|bash)_metadata>/.exec(text)?.index ?? text.length;
  const printed = text.slice(0, note).replace(/^\.\.\.output truncated\.\.\.\s*(?:Full output saved to: .*\s*)?/, "");
  const keptHead = /\d (?:lines|bytes) truncated\.\.\./.test(text.slice(-1000));
  const lost = metadata.truncated === true ? (keptHead ? "tail" : "head") : undefined;
  const shown = { output: printed === "(no output)" ? "" : printed, lost } as const;
  const exitCode = number(metadata.exit);
  if (metadata.status === "running") return { ok: null, outcome: "running", output: "", lost: "all" };
  if (metadata.timeout === true || text.includes("exceeding timeout", note))
    return { ...shown, ok: false, outcome: "timed_out" };
  if (metadata.signal || text.includes("User aborted", note)) return { ...shown, ok: false, outcome: "interrupted" };
  return { ...shown, ok: exitCode === undefined ? null : exitCode === 0, exitCode };
}

export function resultOf(call: Call, state: Json): CallResult {
  if (state.status === "error") {
    const output = string(state.error) ?? string(object(state.error).message) ?? "";
    const isDenied = /^(?:Error: )?The user (?:rejected permission|has specified a rule)/.test(output);
    if (isDenied) return { ok: false, output, outcome: "denied" };
    return {
      ok: false,
      output,
      outcome: /execution (?:was )?(?:aborted|interrupted)/.test(output) ? "interrupted" : "exited",
    };
  }
  const text = string(state.output) ?? textOf(state.content);
  if (call.command) return shellResult(text, object(state.metadata));
  if (!call.tool?.readsFile) return { ok: true, output: text };
  const start = /<(?:content|file)>\n?/.exec(text);
  const content = start
    ? text.slice(start.index + start[0].length, text.lastIndexOf(`</${start[0].trim().slice(1)}`))
    : (tagged(text, "entries") ?? text);
  return {
    ok: true,
    output: content.replace(/^\d+[:|] ?/gm, "").replace(/\n\n\((?:End of file|Showing lines|File has more).*\n?$/, ""),
  };
}
