import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import Mustache, { type TemplateSpans } from "mustache";
import { InputError } from "../../input-error.js";
import { oneLine } from "../../text/inert.js";

/** The names that a template may use. A list of records is described by one of them, in an array. */
export interface FieldNames {
  [name: string]: Field;
}

type Field = true | FieldNames | [FieldNames];

/** The `FieldNames` that list all of a view's fields and no others. */
export type FieldsOf<View> = {
  [Name in keyof View]-?: NonNullable<View[Name]> extends string | number | boolean | string[]
    ? true
    : View[Name] extends (infer Item)[]
      ? [FieldsOf<Item>]
      : FieldsOf<NonNullable<View[Name]>>;
};

/** The package finds itself by name, which holds for the sources and for the bundle alike. */
export async function packagedTemplate(name: string): Promise<string> {
  const manifest = createRequire(import.meta.url).resolve("claim-audit/package.json");
  const text = await readFile(join(dirname(manifest), "templates", name), "utf8");
  // A browser hashes the page's script with plain line feeds, however the file was checked out.
  return text.replaceAll("\r\n", "\n");
}

/** Mustache renders a misspelt name as nothing, and never looks inside a section that is empty today. */
export function checkTemplate(template: string, fields: FieldNames): void {
  const lineAt = (offset: number): string => `--template, line ${template.slice(0, offset).split("\n").length}`;

  function fieldOf(name: string, start: number, scopes: FieldNames[]): true | FieldNames {
    const field = name === "." ? true : scopes.map((scope) => lookUp(scope, name)).find(Boolean);
    if (field !== undefined) return Array.isArray(field) ? field[0] : field;
    const known = [...new Set(scopes.flatMap(Object.keys))].join(", ");
    throw new InputError(lineAt(start), `there is no field "${oneLine(name)}"`, `use one of ${known}`);
  }

  function check([type, name, start, , children]: TemplateSpans[number], scopes: FieldNames[]): void {
    if (type === ">") throw new InputError(lineAt(start), "partials are not supported", "write the text in place");
    if (!["name", "&", "#", "^"].includes(type)) return;
    const inner = fieldOf(name, start, scopes);
    if (Array.isArray(children)) {
      const within = type === "#" && inner !== true ? [inner, ...scopes] : scopes;
      for (const child of children) check(child, within);
    } else if (inner !== true) {
      const fix = `write {{#${name}}}{{${Object.keys(inner)[0]}}}{{/${name}}}`;
      throw new InputError(lineAt(start), `"${name}" has fields of its own and is not text`, fix);
    }
  }

  let spans: TemplateSpans;
  try {
    spans = Mustache.parse(template);
  } catch (error) {
    const [, cause = "", offset] = /^(.*?)(?: at (\d+))?$/.exec(oneLine((error as Error).message)) ?? [];
    const subject = offset === undefined ? "--template" : lineAt(Number(offset));
    throw new InputError(subject, `it is not a mustache template (${cause})`, "close each tag and section");
  }
  for (const span of spans) check(span, [fields]);
}

function lookUp(scope: FieldNames, dotted: string): Field | undefined {
  let field: Field | undefined = scope;
  for (const name of dotted.split(".")) {
    if (field === undefined) break;
    if (field === true || Array.isArray(field)) field = name === "length" ? true : undefined;
    else field = Object.hasOwn(field, name) ? field[name] : undefined;
  }
  return field;
}
