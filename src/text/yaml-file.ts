import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from "yaml";
import * as z from "zod";
import { InputError } from "../input-error.js";
import { nearest } from "./nearest.js";

type Path = PropertyKey[];
type Problem = [path: Path, cause: string, fix: string];

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  array: "a list",
  object: "keys with values",
  boolean: "true or false",
};

/** What other tools call a key. */
const SYNONYMS: Record<string, string> = {
  command: "run",
  cmd: "run",
  script: "run",
  paths: "when",
  files: "when",
  severity: "level",
  run: "command",
};

function keysAt(schema: z.core.$ZodType, path: Path): string[] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) return keysAt(schema.unwrap(), path);
  if (schema instanceof z.ZodArray) return keysAt(schema.element, path.slice(1));
  if (!(schema instanceof z.ZodObject)) return [];
  const inner: z.core.$ZodType | undefined = schema.shape[String(path[0])];
  return inner ? keysAt(inner, path.slice(1)) : Object.keys(schema.shape);
}

function describeIssue(issue: z.core.$ZodIssue, schema: z.ZodType, document: Document): Problem {
  const { path } = issue;
  const key = path.findLast((part) => typeof part === "string");
  const name = key === undefined ? "the file" : typeof path.at(-1) === "number" ? `an item of "${key}"` : `"${key}"`;
  const value = document.getIn(path);
  if (issue.code === "unrecognized_keys") {
    const [unknown = ""] = issue.keys;
    const keys = keysAt(schema, path);
    const meant = keys.find((own) => own === SYNONYMS[unknown]) ?? nearest(unknown, keys);
    return [[...path, unknown], `"${unknown}" is not a known key`, `the nearest is "${meant}"`];
  }
  if (issue.code === "custom") return [path, issue.message, String(issue.params?.fix)];
  if (value === undefined || value === null)
    return [path, `${name} ${document.hasIn(path) ? "has no value" : "is missing"}`, "give it one"];
  if (key === "version")
    return [path, `version ${JSON.stringify(value)} is not known`, "upgrade claim-audit, or write version: 1"];
  if (issue.code === "invalid_value")
    return [path, `${name} can't be "${value}"`, `write one of ${issue.values.join(", ")}`];
  if (issue.code === "too_small") return [path, `${name} is empty`, "give it a value, or leave it out"];
  const wanted =
    issue.code === "invalid_type" ? (TYPE_NAMES[issue.expected] ?? issue.expected) : "text or a list of it";
  return [path, `${name} must be ${wanted}`, wanted === "text" ? "put it in quotes" : "see the docs for an example"];
}

/** Where the deepest part of the path that exists is written. */
function offsetOf(document: Document, path: Path): number {
  if (path.length === 0) return (isNode(document.contents) && document.contents.range?.[0]) || 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}

/** Reads a YAML file that a person wrote. A mistake is an InputError with its line, cause and fix. */
export function parseYamlFile<Value>(text: string, file: string, schema: z.ZodType<Value>, more = ""): Value {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: "error", merge: true });
  const mistake = (offset: number, cause: string, fix: string): InputError =>
    new InputError(`${file}:${lineCounter.linePos(offset).line}`, cause, `${fix}${more}`);
  const [error] = [...document.errors, ...document.warnings];
  const quoting = "check the indentation, and quote text that starts with * ! or { or contains a colon";
  const pasted = error && /^```|\u00a0/m.exec(text);
  if (pasted)
    throw mistake(
      pasted.index,
      `it contains ${pasted[0] === "```" ? "a Markdown fence" : "a no-break space"}`,
      "remove that",
    );
  if (error) throw mistake(error.pos[0], `it is not valid YAML (${error.message})`, quoting);
  visit(document, {
    Scalar(_, { tag, range }) {
      if (tag === "!") throw mistake(range?.[0] ?? 0, 'YAML drops a leading "!"', "put the text in quotes");
    },
  });
  let data: unknown;
  try {
    data = document.toJS() ?? {};
  } catch (failure) {
    // `when: **/*.ts` parses, as an alias.
    const alias = /: (\S+)$/.exec((failure as Error).message)?.[1] ?? "";
    throw mistake(Math.max(0, text.indexOf(`*${alias}`)), `*${alias} is read as a YAML alias`, "put it in quotes");
  }
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  // A misspelt key also shows as a missing one.
  const { issues } = parsed.error;
  const issue =
    issues.find(({ path }) => path[0] === "version") ??
    issues.find(({ code }) => code === "unrecognized_keys") ??
    (issues[0] as z.core.$ZodIssue);
  const [path, cause, fix] = describeIssue(issue, schema, document);
  throw mistake(offsetOf(document, path), cause, fix);
}
