/** What can be told of a code-mode script without running it: the calls that it spells out, and what it printed. */
import { identifier, number, object, parseJson, string } from "../../../text/json.js";
import { type CodexResult, exited } from "./results.js";

export interface ScriptCall {
  name: string;
  /** The command or patch, where it is a literal. */
  text?: string;
  workdir?: string;
}

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };
const MAX_CALLS = 256;

/** The string literal that starts at `index`, unless it is no literal or has parts that are computed. */
function literalAt(source: string, index: number): string | undefined {
  const quote = source[index];
  if (quote !== '"' && quote !== "'" && quote !== "`") return undefined;
  let end = index + 1;
  while (end < source.length && source[end] !== quote) end += source[end] === "\\" ? 2 : 1;
  const body = source.slice(index + 1, end);
  if ((quote === "`" && /(?<!\\)\$\{/.test(body)) || /^\s*\+/.test(source.slice(end + 1, end + 10))) return undefined;
  return body.replace(/\\(u[0-9a-f]{4}|.)/gis, (_, code: string) =>
    code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
  );
}

function literalAfter(source: string, lead: RegExp): string | undefined {
  const found = lead.exec(source);
  return found ? literalAt(source, found.index + found[0].length) : undefined;
}

export function scriptCalls(script: string): ScriptCall[] {
  const starts = [...script.matchAll(/\btools\.(\w+)\(/g)].slice(0, MAX_CALLS);
  return starts.map(({ 0: opening, 1: name = "", index }, position) => {
    const rest = script.slice(index + opening.length, starts[position + 1]?.index);
    if (name === "apply_patch")
      return {
        name,
        text: literalAfter(script.slice(/^\s*["'`]/.test(rest) ? index : 0), /(?=["'`]\*\*\* Begin Patch)/),
      };
    if (name !== "exec_command" && name !== "shell_command") return { name };
    return {
      name,
      text: literalAfter(rest, /\b(?:cmd|command)["']?:\s*/),
      workdir: literalAfter(rest, /\bworkdir["']?:\s*/),
    };
  });
}

/** Command results that the script printed whole. The model wrote the script, so a printed success is not taken. */
export function printedResults(parts: string[]): CodexResult[] {
  return parts.flatMap((part): CodexResult[] => {
    const printed = object(part.startsWith("{") ? parseJson(part) : undefined);
    const output = string(printed.output);
    const exitCode = number(printed.exit_code);
    if (output === undefined) return [];
    if (exitCode) return [exited(exitCode, output)];
    const sessionId = exitCode === undefined ? identifier(printed.session_id) : "";
    return [sessionId ? { ok: null, outcome: "running", output, sessionId } : { ok: null, output }];
  });
}
