import { readFile } from "node:fs/promises";
import { InputError } from "../input-error.js";

const FILE_PROBLEMS: Record<string, [cause: string, mend: string]> = {
  ENOENT: ["no such file", "check the path"],
  ENOTDIR: ["no such file", "check the path"],
  EISDIR: ["it is a folder", "name a file in it"],
  EACCES: ["permission denied", "make it readable"],
};

/** Words a failure to open or read `file` for the user. */
export function unreadable(file: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const { code = "", message } = error as NodeJS.ErrnoException;
  const [cause, mend] = FILE_PROBLEMS[code] ?? [`it cannot be read (${message})`, "check the file"];
  return new InputError(file, cause, mend);
}

/** UTF-16 and binary files both hold NUL bytes, which no text does. */
export function refuseNonText(name: string, start: Uint8Array): void {
  if (start.subarray(0, 512).includes(0)) {
    throw new InputError(name, "it is binary or UTF-16, not UTF-8 text", "save it as UTF-8");
  }
}

export function decodeText(name: string, bytes: Uint8Array): string {
  refuseNonText(name, bytes);
  return new TextDecoder().decode(bytes);
}

export async function readTextFile(file: string): Promise<string> {
  try {
    return decodeText(file, await readFile(file));
  } catch (error) {
    throw unreadable(file, error);
  }
}
