/** A copy of the working tree that tests can run in. The original is only ever read. */
import {
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../input-error.js";
import { orAbsent, pathWithin } from "../sources/git/disk.js";
import { type Git, records } from "../sources/git/safe-git.js";

/** A file, or with `isLink` the target of a link. */
export interface Content {
  bytes: Buffer;
  mode: number;
  isLink?: boolean;
}

/** Caches, and build folders that a runner fills again. They were made from the present code. */
const REBUILT =
  /^(?:\.git|__pycache__|target|obj|coverage|htmlcov|\.(?:\w+_cache|cache|gradle|next|nuxt|turbo|tox|nox|vite\S*|build))$|\.(?:pyc|tsbuildinfo)$/;
/** An ignored folder with more entries or bytes than this is left out. */
const MOST_IGNORED = { entries: 50_000, bytes: 500e6 };

export class Copy {
  /** Ignored folders that were too large to copy, and files that could not be read. */
  readonly leftOut: string[] = [];
  /** The files that git tracks or would track. */
  files: string[] = [];

  constructor(
    readonly original: string,
    readonly root: string,
  ) {}

  async fill(git: Git): Promise<void> {
    const listed = async (...options: string[]): Promise<string[]> =>
      records(await git.read("ls-files", "-z", "--exclude-standard", ...options), "\0").map((path) =>
        path.replace(/\/$/, ""),
      );
    const [files, ignored] = await Promise.all([
      listed("--cached", "--others"),
      listed("--others", "--ignored", "--directory"),
    ]);
    mkdirSync(this.root, { recursive: true });
    // Dependencies that nothing ignores are listed file by file.
    const venvs = files.filter((path) => path.endsWith("/pyvenv.cfg")).map((path) => dirname(path));
    const folderOf = (path: string): string =>
      /^(?:.*?\/)??node_modules(?=\/)/.exec(path)?.[0] ?? venvs.find((venv) => path.startsWith(`${venv}/`)) ?? path;
    this.files = [...new Set(files.map(folderOf))];
    for (const path of this.files) this.add(path);
    for (const path of ignored.filter((path) => !REBUILT.test(basename(path)))) {
      if (this.isSmall(path, { ...MOST_IGNORED })) this.add(path);
      else this.leftOut.push(path);
    }
  }

  private isShared(path: string): boolean {
    return (
      basename(path) === "node_modules" ||
      ["pyvenv.cfg", "conda-meta"].some((name) => existsSync(join(this.original, path, name)))
    );
  }

  private entriesOf(path: string): string[] {
    const names = orAbsent(() => readdirSync(join(this.original, path))) ?? [];
    return names.filter((name) => !REBUILT.test(name)).map((name) => `${path}/${name}`);
  }

  private isSmall(path: string, left: typeof MOST_IGNORED): boolean {
    const stats = orAbsent(() => lstatSync(join(this.original, path)));
    left.entries -= 1;
    left.bytes -= stats?.size ?? 0;
    if (left.entries < 0 || left.bytes < 0) return false;
    return (
      !stats?.isDirectory() || this.isShared(path) || this.entriesOf(path).every((entry) => this.isSmall(entry, left))
    );
  }

  private add(path: string): void {
    const [from, to] = [join(this.original, path), join(this.root, path)];
    const stats = orAbsent(() => lstatSync(from));
    if (!stats || orAbsent(() => lstatSync(to)) || !this.makeFolderOf(path)) return;
    if (stats.isFile()) this.copyFile(path);
    else if (basename(path) === "node_modules") this.linkPackages(path);
    else if (this.isShared(path)) symlinkSync(from, to, "junction");
    else if (stats.isSymbolicLink()) symlinkSync(this.counterpart(resolve(dirname(from), readlinkSync(from))), to);
    else if (stats.isDirectory()) {
      mkdirSync(to);
      for (const entry of this.entriesOf(path)) this.add(entry);
    }
  }

  private copyFile(path: string): void {
    try {
      copyFileSync(join(this.original, path), join(this.root, path), constants.COPYFILE_FICLONE);
    } catch (error) {
      const { code = "" } = error as NodeJS.ErrnoException;
      if (/^(?:ENOSPC|EDQUOT)$/.test(code))
        throw new InputError(
          dirname(this.root),
          "there is no room for a copy of the working tree",
          "free some space, or set TMPDIR",
        );
      this.leftOut.push(path);
    }
  }

  /** Installed packages are linked one by one, so that a workspace's own packages can lead into the copy. */
  private linkPackages(path: string): void {
    mkdirSync(join(this.root, path));
    const names = orAbsent(() => readdirSync(join(this.original, path))) ?? [];
    for (const name of names.filter((name) => !/^\.(?:cache|vite|tmp$)/.test(name))) {
      const entry = `${path}/${name}`;
      const real = orAbsent(() => realpathSync(join(this.original, entry)));
      if (name.startsWith("@") || name === ".bin") this.linkPackages(entry);
      // A package manager's records, such as `.package-lock.json`, which it rewrites in place.
      else if (real && name.startsWith(".") && lstatSync(real).isFile()) this.copyFile(entry);
      else if (real)
        symlinkSync(
          /[\\/]node_modules[\\/]/.test(real.slice(this.original.length)) ? real : this.counterpart(real),
          join(this.root, entry),
          "junction",
        );
    }
  }

  /** The same place in the copy, for an absolute path inside the original. */
  counterpart(file: string): string {
    const path = file === this.original ? "." : pathWithin(this.original, file);
    return path === undefined ? file : join(this.root, path);
  }

  /** False where a link lies on the way, since a write through it could reach the original. */
  private makeFolderOf(path: string): boolean {
    let folder = this.root;
    for (const name of path.split("/").slice(0, -1)) {
      folder = join(folder, name);
      const stats = lstatSync(folder, { throwIfNoEntry: false });
      if (!stats) mkdirSync(folder);
      else if (!stats.isDirectory()) return false;
    }
    return true;
  }

  /** Replaces a file of the copy, or with no content removes it. */
  put(path: string, content: Content | undefined): void {
    if (path.split("/").includes("..") || !this.makeFolderOf(path)) return;
    const file = join(this.root, path);
    rmSync(file, { recursive: true, force: true });
    if (content?.isLink)
      symlinkSync(this.counterpart(resolve(this.original, dirname(path), content.bytes.toString())), file);
    else if (content) writeFileSync(file, content.bytes, { mode: content.mode });
    else this.removeEmptyFolders(dirname(path));
  }

  /** Python would import an empty folder as a package. */
  private removeEmptyFolders(path: string): void {
    if (path === "." || readdirSync(join(this.root, path)).length > 0) return;
    rmSync(join(this.root, path), { recursive: true });
    this.removeEmptyFolders(dirname(path));
  }
}
