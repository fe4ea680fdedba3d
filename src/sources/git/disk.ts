import { existsSync, fstatSync, lstatSync, readFileSync, realpathSync, type Stats } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { InputError } from "../../input-error.js";

const LARGEST_TEXT = 2 * 1024 * 1024;

/** Undefined for whatever reason the disk gives: files come and go while an agent works. */
export function orAbsent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Undefined for a binary, very large or unreadable file. */
export function textOf(file: string, stats: Stats): string | undefined {
  if (!stats.isFile() || stats.size > LARGEST_TEXT) return undefined;
  const bytes = orAbsent(() => readFileSync(file));
  return !bytes || bytes.subarray(0, 8000).includes(0) ? undefined : new TextDecoder().decode(bytes);
}

/** The path from `root` with forward slashes; undefined for the root itself and anything outside it. */
export function pathWithin(root: string, file: string): string | undefined {
  const parts = relative(root, file).split(sep);
  return parts[0] === "" || parts[0] === ".." || isAbsolute(parts.join(sep)) ? undefined : parts.join("/");
}

/** The path itself, then each folder above it. */
function upFrom(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...upFrom(dirname(path))];
}

/** A link that came with a checkout must not lead a write out of it. `folder` is anywhere in the checkout. */
export function refuseLinkOut(file: string, folder: string): void {
  const start = orAbsent(() => realpathSync(folder)) ?? resolve(folder);
  const root = upFrom(start).find((path) => existsSync(join(path, ".git"))) ?? start;
  const isInside = (path: string | undefined): boolean =>
    path === root || (path !== undefined && pathWithin(root, path)?.startsWith(".git/") === false);
  const leadsOut = (path: string): boolean =>
    orAbsent(() => lstatSync(path).isSymbolicLink()) === true &&
    isInside(realpathSync(dirname(path))) &&
    !isInside(orAbsent(() => realpathSync(path)));
  if (upFrom(resolve(file)).some(leadsOut))
    throw new InputError(file, "it is a link that leads out of the repository", "name the real file instead");
}

/** Tells the audit's own inputs and outputs: those that are named, and files that its streams are redirected to. */
export function ownFileTest(root: string, named: string[]): (path: string, untracked: boolean) => boolean {
  const realRoot = realpathSync(root);
  const spellings = named.flatMap((file) => [
    pathWithin(root, file),
    orAbsent(() => pathWithin(realRoot, realpathSync(file))),
    orAbsent(() => pathWithin(realRoot, join(realpathSync(dirname(file)), basename(file)))),
  ]);
  const own = [...new Set(spellings)].filter((path) => path !== undefined);
  const streams = [0, 1, 2].map((stream) => orAbsent(() => fstatSync(stream))).filter((stats) => stats?.isFile());
  return (path, untracked) => {
    if (own.some((ownPath) => path === ownPath || path.startsWith(`${ownPath}/`))) return true;
    const stats = untracked && streams.length > 0 ? orAbsent(() => lstatSync(join(root, path))) : undefined;
    return stats !== undefined && streams.some((stream) => stream?.dev === stats.dev && stream.ino === stats.ino);
  };
}
