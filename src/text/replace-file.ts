import { randomUUID } from "node:crypto";
import { realpath, rename, rm, stat, writeFile } from "node:fs/promises";

/**
 * Afterwards the file holds either its old content or all of the new, whatever goes wrong. The usual package for this,
 * write-file-atomic, takes a partial write on a full disk for a success.
 */
export async function replaceFile(file: string, text: string): Promise<void> {
  const target = await realpath(file).catch(() => file);
  const mode = (await stat(target).catch(() => undefined))?.mode;
  const temporary = `${target}.${randomUUID()}.tmp`;
  try {
    await writeFile(temporary, text, { flag: "wx", flush: true, mode });
    await rename(temporary, target);
  } finally {
    await rm(temporary, { force: true });
  }
}
