/** What a code-mode script printed, as the results of the commands that it ran or polled. */
import { identifier, isObject, number, parseJson } from "../../../text/json.js";
import { type CodexResult, exited, unframed } from "./results.js";

const NOTE = /^\W{0,4}(session|exit)(?:[_ ]?(?:id|code))?\W{1,3}(\d+|undefined|null)\W{0,4}$/i;
/** The model writes the script, so it could print a result of its own making. */
const INVENTS_A_CODE = /exit(?:[_ ]?code)?\W{1,4}0/i;
const SHORTENS_OUTPUT = /\.output\W{0,8}\.(?:slice|sub|split|match|replace)/;
const LABEL_CHARACTERS = 120;

function resultOf(output: string, exitCode: number | undefined, sessionId: string): CodexResult {
  const shown = unframed(output);
  if (exitCode !== undefined) return exited(exitCode, shown.output);
  return sessionId ? { ...shown, outcome: "running", sessionId } : shown;
}

/** The results in a printed value, which may be one of them, a list, or an object that names them. */
function resultsIn(value: unknown, depth = 3): CodexResult[] {
  if (isObject(value) && typeof value.output === "string") {
    return [resultOf(value.output, number(value.exit_code), identifier(value.session_id))];
  }
  const isContainer = typeof value === "object" && value !== null && depth > 0;
  return isContainer ? Object.values(value).flatMap((item) => resultsIn(item, depth - 1)) : [];
}

/** A heading or a remark: the script's own words, which are no command's output. */
function isOwnText(part: string, source: string): boolean {
  const pieces = part.trim().split(/\d+/);
  if (pieces.join("") === "") return false;
  if (source.includes(`(${JSON.stringify(part)})`) || source.includes(`('${part}')`)) return true;
  if (part.length > LABEL_CHARACTERS || part.endsWith("\n")) return false;
  return pieces.every((piece) => source.includes(piece));
}

function withNote(result: CodexResult, [, kind = "", value = ""]: RegExpExecArray): CodexResult {
  if (!/^\d/.test(value)) return result;
  return /^exit/i.test(kind) ? exited(Number(value), result.output) : resultOf(result.output, undefined, value);
}

function trusted(result: CodexResult, source: string): CodexResult {
  const lost = SHORTENS_OUTPUT.test(source) ? "tail" : result.lost;
  const isInvented = result.exitCode === 0 && INVENTS_A_CODE.test(source.replace(/[=!]==?|[<>]/g, "is"));
  return isInvented ? { ok: null, output: result.output, lost } : { ...result, lost };
}

/** In the order in which they were printed: whole results as JSON, or bare output with notes of a code or session. */
export function printedResults(parts: string[], source: string): CodexResult[] {
  const results: CodexResult[] = [];
  for (const part of parts) {
    const whole = /^[{[]/.test(part) && /"(?:exit_code|session_id)"/.test(part) ? resultsIn(parseJson(part)) : [];
    const note = NOTE.exec(part.trim());
    if (whole.length > 0) results.push(...whole);
    else if (note) results.push(withNote(results.pop() ?? unframed(""), note));
    else if (!isOwnText(part, source)) results.push(unframed(part));
  }
  return results.map((result) => trusted(result, source));
}
