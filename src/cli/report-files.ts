/** Writes reports to files without ever losing something that a person made. */
import { fstatSync, lstatSync, readFileSync, type Stats, statSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { InputError } from "../input-error.js";
import { orAbsent, refuseLinkOut } from "../sources/git/disk.js";
import { object, objects, parseJson } from "../text/json.js";
import { replaceFile } from "../text/replace-file.js";

/** Ends a report that was made from a user's template, since nothing else in it shows who wrote it. */
export const TEMPLATE_MARK = "<!-- claim-audit -->";

/** A report in each text format, of this release or an earlier one, fits all the patterns of one row. */
const TEXT_REPORTS: RegExp[][] = [
  [/^# Delivery note\r?\n\r?\n[✓✗?!] /],
  [/^[✓✗?!] /, /^ {2}(?:Level|Read) {2,}\S/m],
  [/^<!doctype html>/, /<title>claim-audit: /],
  [/^::(?:error|warning|notice) title=claim-audit /],
  [/^<!-- claim-audit\b[^\n]*-->\r?$/m],
];

export function isReport(text: string): boolean {
  const json = object(parseJson(text));
  if (Array.isArray(json.claims) && "gate" in json && "inputs" in json) return true;
  const tools = objects(json.runs).map((run) => object(object(run.tool).driver).name);
  if (tools.length === 1 && tools[0] === "claim-audit") return true;
  return TEXT_REPORTS.some((patterns) => patterns.every((pattern) => pattern.test(text)));
}

/** `/dev/stdout` or a named pipe, which is written to and never replaced. */
const isStream = (file: string): boolean =>
  /^\/dev\/(?:null|stdout|stderr|fd\/\d+)$/.test(resolve(file)) || orAbsent(() => lstatSync(file).isFIFO()) === true;

function isOneOf(stats: Stats, inputs: string[]): boolean {
  const others = [orAbsent(() => fstatSync(0)), ...inputs.map((input) => orAbsent(() => statSync(input)))];
  return others.some((other) => other?.dev === stats.dev && other.ino === stats.ino);
}

/** Throws unless the file is new, empty or an earlier report. `force` never extends to an input or a link. */
export function checkReplaceable(file: string, inputs: string[], options: { force?: boolean; repo?: string }): void {
  if (isStream(file)) return;
  for (const folder of [".", options.repo ?? "."]) refuseLinkOut(file, folder);
  const stats = orAbsent(() => statSync(file));
  if (inputs.some((input) => resolve(input) === resolve(file)) || (stats && isOneOf(stats, inputs)))
    throw new InputError(file, "it is also an input", "choose another name for --output");
  if (!stats) return;
  if (!stats.isFile()) throw new InputError(file, "it is not a file", "choose another name for --output");
  if (options.force) return;
  const text = orAbsent(() => readFileSync(file, "utf8"));
  if (text === undefined || !(text.trim() === "" || isReport(text)))
    throw new InputError(
      file,
      "it already exists and is not a report that claim-audit wrote",
      "choose another name for --output, or pass --force to replace it",
    );
}

export function unwritable(file: string, error: unknown): InputError {
  const cause = `it can't be written (${(error as NodeJS.ErrnoException).code})`;
  return new InputError(file, cause, "check the path and the free space");
}

export async function saveReport(file: string, text: string): Promise<void> {
  try {
    if (isStream(file)) return await writeFile(file, text);
    await mkdir(dirname(file), { recursive: true });
    await replaceFile(file, text);
  } catch (error) {
    throw unwritable(file, error);
  }
}
