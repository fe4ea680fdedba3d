import { closeSync, fstatSync, mkdirSync, openSync, readFileSync, readSync, writeSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../input-error.js";
import type { LogLine } from "../model/log-line.js";
import { orAbsent } from "../sources/git/disk.js";
import { object, parseJson } from "../text/json.js";

/** Where a checkout keeps its receipts. In a linked worktree or a submodule, `.git` is a file that names the folder. */
export function receiptsFile(root: string): string {
  const named = orAbsent(() => /^gitdir: (.*?)\r?$/m.exec(readFileSync(join(root, ".git"), "utf8"))?.[1]);
  return resolve(root, named ?? ".git", "claim-audit", "receipts.jsonl");
}

function textAt(descriptor: number, position: number, length: number): string {
  const bytes = Buffer.alloc(length);
  return bytes.toString("utf8", 0, readSync(descriptor, bytes, 0, length, position));
}

const RECEIPT_OPENING = '{"version":1,"type":"command"';
const OPENING_BYTES = 1 << 20;

function isLogLine(line: string): boolean {
  const { command, type = "command" } = object(parseJson(line));
  return type === "command" ? typeof command === "string" : /^(?:edit|tools?)$/.test(String(type));
}

/** It is empty, or starts with a record of a log, however soon a full disk or a crash cut a receipt short. */
function isLog(opening: string): boolean {
  const lines = opening.split("\n").map((line) => line.replaceAll("\0", "").trim());
  const [first, second] = lines.filter((line) => line !== "");
  if (first === undefined || isLogLine(first) || first.startsWith(RECEIPT_OPENING)) return true;
  return RECEIPT_OPENING.startsWith(first) && (second === undefined || isLogLine(second));
}

function append(file: string, line: string): void {
  mkdirSync(dirname(file), { recursive: true });
  const descriptor = openSync(file, "a+");
  try {
    const { size } = fstatSync(descriptor);
    const isOwnStore = file.endsWith(join("claim-audit", "receipts.jsonl"));
    if (size > 0 && !isOwnStore && !isLog(textAt(descriptor, 0, Math.min(size, OPENING_BYTES))))
      throw new InputError(file, "it is not a JSON Lines log, so no receipt was added", "name another file");
    // A line that was cut short must not take this one with it.
    const bytes = Buffer.from(`${size > 0 && textAt(descriptor, size - 1, 1) !== "\n" ? "\n" : ""}${line}\n`);
    // One write in append mode is never interleaved with another process's.
    if (writeSync(descriptor, bytes) < bytes.length) throw Object.assign(new Error(), { code: "ENOSPC" });
  } finally {
    closeSync(descriptor);
  }
}

export function appendReceipt(file: string, line: LogLine): void {
  try {
    append(file, JSON.stringify(line));
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { code = "" } = error as NodeJS.ErrnoException;
    const what = line.type !== "tools" && "outcome" in line && line.outcome === "running" ? "was not run" : "ran";
    const [cause, fix] = /^(?:ENOSPC|EDQUOT|EFBIG)$/.test(code)
      ? ["there is no room", "free some space and run it again; earlier receipts are unharmed"]
      : [code, "name a file that can be written with --log"];
    throw new InputError(file, `the receipt can't be written (${cause}), and the command ${what}`, fix);
  }
}
