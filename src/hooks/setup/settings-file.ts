import { getNodeValue, type JSONPath, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { InputError } from "../../input-error.js";
import { isObject, type Json } from "../../text/json.js";
import { isEmptyAt, withoutValue, withValue } from "./json-edits.js";

const FIX = "fix it, and run this again";

/** A client's settings: JSON, perhaps with comments. A change leaves the rest of the text as it was. */
export class SettingsFile {
  text: string;

  constructor(
    readonly path: string,
    text: string,
  ) {
    this.text = text;
    const errors: ParseError[] = [];
    const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    const [first] = errors;
    if (first) {
      const line = text.slice(0, first.offset).split("\n").length;
      const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&");
      throw new InputError(`${path}:${line}`, `it is not valid JSON (${cause.toLowerCase()})`, FIX);
    }
    if (!tree) this.text = `${text.trim() ? text.replace(/\n?$/, "\n") : ""}{}\n`;
    else if (tree.type !== "object") throw new InputError(path, "it is not a JSON object", FIX);
  }

  valueAt(path: JSONPath): unknown {
    const tree = parseTree(this.text, [], { allowTrailingComma: true });
    return path.reduce<unknown>((value, key) => (value as Json | undefined)?.[key], tree && getNodeValue(tree));
  }

  /** Empty where there is none. */
  objectAt(path: JSONPath): Json {
    const value = this.valueAt(path);
    if (value === undefined || isObject(value)) return value ?? {};
    throw new InputError(this.path, `"${path.at(-1)}" is not an object`, FIX);
  }

  /** Empty where there is none. */
  listAt(path: JSONPath): unknown[] {
    const value = this.valueAt(path);
    if (value === undefined || Array.isArray(value)) return value ?? [];
    throw new InputError(this.path, `"${path.at(-1)}" is not a list`, FIX);
  }

  set(path: JSONPath, value: unknown): void {
    if (this.valueAt(path) !== value) this.text = withValue(this.text, path, value);
  }

  append(path: JSONPath, value: unknown): void {
    this.set([...path, this.listAt(path).length], value);
  }

  /** Also removes the objects and lists that this leaves empty. */
  remove(path: JSONPath): void {
    if (this.valueAt(path) === undefined) return;
    this.text = withoutValue(this.text, path);
    const above = path.slice(0, -1);
    if (!isEmptyAt(this.text, above)) return;
    if (above.length > 0) this.remove(above);
    else this.text = this.text.replace(/^\{\s*\}/, "{}");
  }
}
