/** Tools of MCP servers that run shell commands. Their calls are commands, like those of the client's own shell. */
import { type Json, number, object, objects, parseJson, string } from "../../text/json.js";
import type { CallResult } from "./recorder.js";

const RUNS_SOMETHING = /exec|(?:^|[_-])run(?:$|[_-])|shell|bash|terminal|command|start_process/i;
/** These run a command somewhere else, or in a language of their own. */
const NOT_THIS_SHELL = /ssh|remote|kube|pod|docker|container|sql|redis|mongo|browser|playwright|tmux|send|_file$/i;
const SHELL_LANGUAGE = /^(?:shell|bash|sh|zsh)$/i;
const STATED_CODE = /^\W{0,3}(?:exit[ _]?(?:code|status)|return[ _]?code)\W{1,4}?(-?\d+)\W{0,3}$/i;

/** The shell source that a call of an MCP server's tool runs, if it runs any. */
export function mcpShellSource(name: string, input: Json): string | undefined {
  if (!name.startsWith("mcp_") || NOT_THIS_SHELL.test(name)) return undefined;
  if (!RUNS_SOMETHING.test(name.slice(name.lastIndexOf("__") + 1))) return undefined;
  if ("language" in input) return SHELL_LANGUAGE.test(string(input.language) ?? "") ? string(input.code) : undefined;
  const batch = objects(input.commands).flatMap(({ command }) => string(command) ?? []);
  return string(input.command ?? input.cmd) ?? (batch.join("\n") || undefined);
}

/** Such a tool's success says only that it answered. The exit code counts where the answer states one. */
export function mcpShellResult({ ok, outcome, output: text }: CallResult): CallResult {
  const answer = object(text.startsWith("{") ? parseJson(text) : undefined);
  const given = number(answer.exit_code ?? answer.exitCode ?? answer.return_code ?? answer.returncode);
  const streams = [answer.output, answer.stdout, answer.stderr].flatMap((stream) => string(stream) || []);
  if (given !== undefined) return { ok: given === 0, exitCode: given, output: streams.join("\n") };
  const stated = STATED_CODE.exec(text.split("\n", 1)[0] ?? "");
  const exitCode = Number(stated?.[1]);
  if (stated) return { ok: exitCode === 0, exitCode, output: text.slice(stated[0].length).trimStart() };
  if (text === "(no output)") return { ok: null, output: "" };
  // Such tools often answer with an extract, so what is missing from the answer shows nothing.
  return { ok: ok === false ? false : null, outcome, output: text, lost: "middle" };
}
