import { readFile } from "node:fs/promises";
import { InputError } from "../input-error.js";

const FILE_PROBLEMS: Record<string, [cause: string, fix: string]> = {
  ENOENT: ["no such file", "check the path"],
  ENOTDIR: ["no such file", "check the path"],
  EISDIR: ["it is a folder", "name a file in it"],
  ERR_ENCODING_INVALID_ENCODED_DATA: ["it is not UTF-8 text (it may be Windows-1252)", "save it as UTF-8"],
  EACCES: ["permission denied", "make it readable"],
};

/** Words a failure to open or read `file` for the user. */
export function unreadable(file: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const { code = "", message } = error as NodeJS.ErrnoException;
  const [cause, fix] = FILE_PROBLEMS[code] ?? [`it cannot be read (${message})`, "check the file"];
  return new InputError(file, cause, fix);
}

/** UTF-16 and binary files both hold NUL bytes, which no text does. */
export function refuseNonText(name: string, start: Uint8Array): void {
  if (start.subarray(0, 512).includes(0)) {
    throw new InputError(name, "it is binary or UTF-16, not UTF-8 text", "save it as UTF-8");
  }
}

/** Such a file would be read as one long line, and most of it missed. */
export function refuseBareReturns(name: string, text: string): void {
  if (!text.includes("\n") && /\r./.test(text))
    throw new InputError(name, "its lines end in a carriage return alone", "save it with LF or CRLF line ends");
}

/** `anyBytes` is for a diff, which quotes files in whatever encoding they have. */
export function decodeText(name: string, bytes: Uint8Array, { anyBytes = false } = {}): string {
  refuseNonText(name, bytes);
  const text = new TextDecoder("utf-8", { fatal: !anyBytes }).decode(bytes);
  refuseBareReturns(name, text);
  return text;
}

export async function readTextFile(file: string, options?: { anyBytes: boolean }): Promise<string> {
  try {
    return decodeText(file, await readFile(file), options);
  } catch (error) {
    throw unreadable(file, error);
  }
}
