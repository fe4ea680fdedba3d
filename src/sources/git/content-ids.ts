import { createHash } from "node:crypto";
import { lstatSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { orAbsent } from "./disk.js";

/** Enough to tell two versions of one file apart. */
const ID_LENGTH = 12;
const LARGEST_HASHED = 4 * 1024 * 1024;
/** Past this many bytes, only sizes are taken: a dependency folder that nothing ignores. */
const BUDGET = 64 * 1024 * 1024;

/** As git stores text, so that a checkout with other line ends has the same id. */
function blobId(bytes: Buffer): string {
  const isCrlfText = bytes.includes("\r\n") && !bytes.includes(0);
  const stored = isCrlfText ? Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1") : bytes;
  return createHash("sha1").update(`blob ${stored.length}\0`).update(stored).digest("hex").slice(0, ID_LENGTH);
}

/**
 * What stands at each path now: the start of its blob id, `size:N` for a large file, `deleted`, or `unread` for a
 * submodule or a file that can't be opened. Nothing is written to the repository.
 */
export function contentIds(root: string, paths: string[]): { path: string; content: string }[] {
  let budget = BUDGET;
  const identify = (file: string): string => {
    const stats = orAbsent(() => lstatSync(file));
    if (!stats) return "deleted";
    if (stats.isSymbolicLink()) return blobId(readlinkSync(file, "buffer"));
    if (!stats.isFile()) return "unread";
    if (stats.size > Math.min(LARGEST_HASHED, budget)) return `size:${stats.size}`;
    budget -= stats.size;
    return blobId(readFileSync(file));
  };
  return paths.map((path) => ({ path, content: orAbsent(() => identify(join(root, path))) ?? "unread" }));
}
