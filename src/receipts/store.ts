import { closeSync, fstatSync, mkdirSync, openSync, readFileSync, readSync, writeSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../input-error.js";
import type { LogLine } from "../model/log-line.js";
import { orAbsent } from "../sources/git/disk.js";

/** Where a checkout keeps its receipts. In a linked worktree or a submodule, `.git` is a file that names the folder. */
export function receiptsFile(root: string): string {
  const named = orAbsent(() => /^gitdir: (.*?)\r?$/m.exec(readFileSync(join(root, ".git"), "utf8"))?.[1]);
  return resolve(root, named ?? ".git", "claim-audit", "receipts.jsonl");
}

function textAt(descriptor: number, position: number, length: number): string {
  const bytes = Buffer.alloc(length);
  return bytes.toString("utf8", 0, readSync(descriptor, bytes, 0, length, position));
}

/** Empty, or opening with an object's first key on its first line, however soon a full disk cut that short. */
const LOG_OPENING = /^\uFEFF?\s*(?:$|\{ *(?:"|\n?$|\n\{))/;

function append(file: string, line: string): void {
  mkdirSync(dirname(file), { recursive: true });
  const descriptor = openSync(file, "a+");
  try {
    const { size } = fstatSync(descriptor);
    if (size > 0 && !LOG_OPENING.test(textAt(descriptor, 0, 64)))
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
    const [cause, mend] = /^(?:ENOSPC|EDQUOT|EFBIG)$/.test(code)
      ? ["there is no room", "free some space and run it again; earlier receipts are unharmed"]
      : [code, "name a file that can be written with --log"];
    throw new InputError(file, `the receipt can't be written (${cause}), and the command ${what}`, mend);
  }
}
