import { lstatSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError } from "../input-error.js";
import { orAbsent, pathWithin } from "../sources/git/disk.js";

const PREFIX = "claim-audit-prove-";
const OWN_FOLDER = /^claim-audit-prove-(\d+)-\w{6}$/;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/** Links are removed, never followed, so that linked dependencies are safe. */
export function removeScratch(folder: string): void {
  orAbsent(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
}

/** A run that was killed could not clear up after itself. Each folder's name holds the id of its process. */
function clearLeftovers(parent: string): void {
  for (const name of orAbsent(() => readdirSync(parent)) ?? []) {
    const pid = OWN_FOLDER.exec(name)?.[1];
    const stats = pid === undefined ? undefined : orAbsent(() => lstatSync(join(parent, name)));
    const isOurs = stats?.isDirectory() && stats.uid === (process.getuid?.() ?? stats.uid);
    if (isOurs && !isRunning(Number(pid))) removeScratch(join(parent, name));
  }
}

/** A new folder outside the repository that only this user can read. */
export function makeScratch(root: string): string {
  const parent = orAbsent(() => realpathSync(tmpdir()));
  const advice = "set TMPDIR to a folder outside the repository";
  if (parent === undefined) throw new InputError(tmpdir(), "the temporary folder does not exist", advice);
  if (parent === root || pathWithin(root, parent))
    throw new InputError(parent, "the temporary folder is inside the repository", advice);
  clearLeftovers(parent);
  return mkdtempSync(join(parent, `${PREFIX}${process.pid}-`));
}
