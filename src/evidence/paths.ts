import { posix } from "node:path";
import { remembered } from "../text/remembered.js";

/** Stands for the project's directory where no log names it. */
export const UNNAMED_ROOT = "/project";

/** Forward slashes, and a drive letter as the first folder, so that one set of rules serves every system. */
export function slashed(path: string): string {
  return path
    .replaceAll("\\", "/")
    .replace(/^\/?([A-Za-z]):(?=\/)/, (_all, drive: string) => `/${drive.toLowerCase()}`);
}

/** What keeps an absolute path from being in its final form. */
const UNRESOLVED = /[\\:]|\/\.{0,2}(?:\/|$)/;

export function resolvePath(directory: string, path: string): string {
  if (path.startsWith("/") && !UNRESOLVED.test(path)) return path;
  const written = slashed(path);
  const home = /^\/(?:home|Users)\/[^/]+|^\/root/.exec(directory)?.[0] ?? "/home/~";
  return posix.resolve(directory, written.replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/|$)/, home));
}

export function isWithin(directory: string, path: string): boolean {
  if (!path.startsWith(directory)) return false;
  return path.length === directory.length || path[directory.length] === "/" || directory.endsWith("/");
}

export function relativeTo(root: string, path: string): string {
  return path !== root && isWithin(root, path) ? path.slice(root.length).replace(/^\//, "") : path;
}

export function baseName(path: string): string {
  return posix.basename(path);
}

/** A file's name without its extensions or the marks of a test: `test_cart.py` and `cart.spec.ts` give `cart`. */
export function stemOf(path: string): string {
  return baseName(path)
    .replace(/(?<=.)\..*$/, "")
    .replace(/^test[_-]|[_-](?:test|spec)$|(?<=[a-z])Tests?$/, "");
}

export function isScratch(path: string): boolean {
  return /^\/(?:private\/)?(?:tmp|var|dev|proc)\/|\/\.(?:claude|codex|gemini|pi)\/(?:plans|projects|memory|todos|tmp)|\/AppData\/Local\/Temp\//.test(
    path,
  );
}

/** The package of a monorepo that a path lies in. */
export function packageOf(path: string): string | undefined {
  return /(?:^|\/)((?:packages|apps|services|crates|libs|plugins)\/[^/]+)(?:\/|$)/.exec(path)?.[1];
}

function globPattern(glob: string): RegExp {
  const source = glob
    .replace(/[.+^$()|[\]\\]/g, "\\$&")
    .replace(/\{([^{}]*)\}/g, (_all, choices: string) => `(?:${choices.replaceAll(",", "|")})`)
    .replace(/[{}]/g, "\\$&")
    .replace(/(?:\*\*\/)+|\*+/g, (stars) => (stars.endsWith("/") ? "(?:.*/)?" : stars.length > 1 ? ".*" : "[^/]*"))
    .replace(/(?<![()])\?/g, "[^/]");
  return new RegExp(`(?:^|/)${source}(?:$|/)`);
}

const MOST_WILDCARDS = 4;

const meaningOf = remembered((written) => {
  const wanted = slashed(written)
    .normalize()
    .replace(/^(?:\.{1,3}\/|…\/|~\/)+/, "")
    .replace(/\/\.\.\.(?=\/)/, "/**")
    .replace(/\/(?:\.\.\.)?$/, "");
  const isGlob = /[*{]/.test(wanted) && wanted.split(/\*+/).length <= MOST_WILDCARDS + 1;
  return { wanted, glob: isGlob ? globPattern(wanted) : undefined, isBareName: /^[A-Z]+$/.test(wanted) };
});

/**
 * Whether a path as someone wrote it means this file: the same path, its last parts, a folder that holds it, or
 * a pattern that it fits. Either may be the absolute one.
 */
export function means(written: string, path: string): boolean {
  const { wanted, glob, isBareName } = meaningOf(written);
  const actual = path.normalize();
  if (wanted === "") return false;
  if (glob) return glob.test(actual);
  if (`/${actual}/`.includes(wanted.startsWith("/") ? `${wanted}/` : `/${wanted}/`)) return true;
  if (isBareName) return baseName(actual).startsWith(`${wanted}.`);
  // A path from the repository's root, against one from the folder that the work began in.
  return wanted.endsWith(`/${actual}`) && (wanted.startsWith("/") || actual.includes("/"));
}

/** A file or folder name in every path that `written` means; undefined for a pattern. */
export function nameIn(written: string): string | undefined {
  const { wanted, glob, isBareName } = meaningOf(written);
  return glob || isBareName ? undefined : wanted.slice(wanted.lastIndexOf("/") + 1);
}

/** The checkout that a directory belongs to: a worktree that is kept inside the project, the project, or itself. */
export function checkoutOf(directory: string, root: string): string {
  if (!isWithin(root, directory)) return directory;
  return `${root}${/^.*?\/\.?worktrees?\/[^/]+/.exec(directory.slice(root.length))?.[0] ?? ""}`;
}
