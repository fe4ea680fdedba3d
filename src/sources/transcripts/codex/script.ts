/** The tool calls that a code-mode script spells out, also through constants and a loop over a written list. */
import { object } from "../../../text/json.js";
import { type Bindings, ScriptValues } from "./script-values.js";

export interface ScriptCall {
  name: string;
  /** The argument, less the parts that are computed. */
  input: unknown;
}

interface Loop {
  /** Positions of the loop's variable, of the list that it runs over, and of its last token. */
  variable: number;
  list: number;
  end: number;
}

const MAX_CALLS = 256;
/** In tokens. A loop with no braces ends at the next semicolon, which is looked for only so far. */
const LONGEST_STATEMENT = 200;

/** `for (const item of list) …` or `list.map((item) => …)`, where `index` is at the `for` or the `map`. */
function loopAt(script: ScriptValues, index: number): Loop | undefined {
  const close = script.at(index + 1) === "(" ? script.partners.get(index + 1) : undefined;
  if (close === undefined) return undefined;
  if (script.at(index) === "for") {
    const variable = index + 3;
    const word = (script.partners.get(variable) ?? variable) + 1;
    const end =
      script.at(close + 1) === "{"
        ? script.partners.get(close + 1)
        : close + script.tokens.slice(close, close + LONGEST_STATEMENT).indexOf(";");
    return script.at(word) === "of"
      ? { variable, list: word + 1, end: end && end >= close ? end : Infinity }
      : undefined;
  }
  if (!/^(?:map|forEach)$/.test(script.at(index))) return undefined;
  const start = index + (script.at(index + 2) === "async" ? 3 : 2);
  const list = script.partners.get(index - 2) ?? index - 2;
  return { variable: script.at(start) === "(" ? start + 1 : start, list, end: close };
}

/** Gives a loop's variable, or the names that take it apart, their values for one item. */
function bind(script: ScriptValues, variable: number, item: unknown): Bindings {
  const opening = script.at(variable);
  if (opening !== "[" && opening !== "{") return new Map([[opening, item]]);
  const names = script.itemsIn(variable).map((index) => script.at(index));
  return new Map(names.map((name, position) => [name, Array.isArray(item) ? item[position] : object(item)[name]]));
}

function rounds(script: ScriptValues, loop: Loop | undefined): Bindings[] {
  if (!loop) return [new Map()];
  const items = script.listAt(loop.list);
  return (items ?? [undefined]).map((item) => bind(script, loop.variable, item));
}

export function scriptCalls(source: string): ScriptCall[] {
  const script = new ScriptValues(source);
  const calls: ScriptCall[] = [];
  const loops: Loop[] = [];
  for (let index = 0; index < script.tokens.length && calls.length < MAX_CALLS; index += 1) {
    while ((loops.at(-1)?.end ?? Infinity) < index) loops.pop();
    const loop = loopAt(script, index);
    if (loop) loops.push(loop);
    if (script.at(index) !== "tools" || script.at(index + 1) !== "." || script.at(index + 3) !== "(") continue;
    for (const bindings of rounds(script, loops.at(-1)).slice(0, MAX_CALLS)) {
      calls.push({ name: script.at(index + 2), input: script.valueAt(index + 4, bindings) });
    }
  }
  return calls;
}
