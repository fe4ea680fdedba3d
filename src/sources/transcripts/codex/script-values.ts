/** The values that a JavaScript source spells out, read without running it. Whatever is computed is undefined. */
import { object } from "../../../text/json.js";

const TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\[\s\S])*"?|'(?:[^'\\\n]|\\[\s\S])*'?|`(?:[^`\\]|\\[\s\S])*`?|[\w$]+|=>|\S/g;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };
const MAX_DEPTH = 12;
/** Constants can refer to each other, so a short script could spell an enormous value. */
const MAX_STEPS = 50_000;
const MAX_CHARACTERS = 1 << 20;

export type Bindings = Map<string, unknown>;

export class ScriptValues {
  readonly tokens: string[];
  /** For each bracket, the position of its partner. */
  readonly partners = new Map<number, number>();
  private readonly constants = new Map<string, number>();
  private steps = 0;

  constructor(source: string) {
    this.tokens = (source.match(TOKEN) ?? []).filter((token) => !/^\/[/*]/.test(token));
    const open: number[] = [];
    for (const [index, token] of this.tokens.entries()) {
      if (token === "=" && this.tokens[index - 2] === "const") this.constants.set(this.at(index - 1), index + 1);
      if ("([{".includes(token)) open.push(index);
      const start = ")]}".includes(token) ? open.pop() : undefined;
      if (start !== undefined) this.partners.set(start, index).set(index, start);
    }
  }

  at(index: number): string {
    return this.tokens[index] ?? "";
  }

  /** Where each item starts, in the brackets that open at `open`. */
  itemsIn(open: number): number[] {
    const close = this.partners.get(open) ?? open;
    const starts: number[] = [];
    for (let index = open + 1; index < close; index = Math.max(index, this.partners.get(index) ?? 0) + 1) {
      if (index === open + 1 || this.at(index - 1) === ",") starts.push(index);
    }
    return starts;
  }

  /** The value of the expression that starts at `index`. */
  valueAt(index: number, bindings: Bindings, depth = 0): unknown {
    this.steps += 1;
    if (depth > MAX_DEPTH || this.steps > MAX_STEPS) return undefined;
    const token = this.at(index);
    if (token === "[") return this.itemsIn(index).map((start) => this.valueAt(start, bindings, depth + 1));
    if (token === "{") return Object.fromEntries(this.itemsIn(index).map((at) => this.field(at, bindings, depth + 1)));
    let end = index + 1;
    while (this.at(end) === ".") end += 2;
    if (/^[+(?[]$/.test(this.at(end))) return undefined;
    if (/^["'`]/.test(token)) return this.text(token, bindings, depth + 1);
    return /^\d+$/.test(token) ? Number(token) : this.named(this.tokens.slice(index, end).join(""), bindings, depth);
  }

  /** The list that is written or named at `index`. */
  listAt(index: number): unknown[] | undefined {
    const value = this.at(index) === "[" ? this.valueAt(index, new Map()) : this.named(this.at(index), new Map(), 0);
    return Array.isArray(value) ? value : undefined;
  }

  private field(index: number, bindings: Bindings, depth: number): [string, unknown] {
    const key = this.at(index).replace(/^["']|["']$/g, "");
    return [key, this.valueAt(this.at(index + 1) === ":" ? index + 2 : index, bindings, depth)];
  }

  private named(path: string, bindings: Bindings, depth: number): unknown {
    const [name = "", ...keys] = path.split(".");
    const definition = bindings.has(name) ? undefined : this.constants.get(name);
    const value = definition === undefined ? bindings.get(name) : this.valueAt(definition, bindings, depth + 1);
    return keys.reduce((owner, key) => object(owner)[key], value);
  }

  /** A computed part of a template stays as `${name}`, which a shell command reads as an unknown variable too. */
  private text(token: string, bindings: Bindings, depth: number): string | undefined {
    const text = token.slice(1, -1).replace(/\\(u[0-9a-f]{4}|.)|\$\{([\w$.]+)\}/gis, (whole, code, path) => {
      if (path === undefined) {
        return code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code);
      }
      const value = token.startsWith("`") ? this.named(path, bindings, depth) : undefined;
      return typeof value === "string" || typeof value === "number" ? String(value) : whole;
    });
    return text.length > MAX_CHARACTERS ? undefined : text;
  }
}
