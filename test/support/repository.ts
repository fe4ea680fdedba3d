import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** Paths and their contents; null deletes the file. */
export type Files = Record<string, string | Uint8Array | null>;

export interface TestRepository {
  root: string;
  git(...args: string[]): string;
  write(files: Files): void;
  /** Writes the files, commits everything, and returns the hash. `at` is in epoch milliseconds. */
  commit(files: Files, message?: string, at?: number): string;
}

/** An empty folder that is removed when the running test ends. */
export function temporaryFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "claim-audit-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function writeFiles(root: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    const file = join(root, path);
    mkdirSync(dirname(file), { recursive: true });
    if (content === null) rmSync(file);
    else writeFileSync(file, content);
  }
}

/** A real repository on `main`. With `files`, they are its first commit. Call it inside a test. */
export function makeRepository(files?: Files): TestRepository {
  const repository = repositoryAt(temporaryFolder());
  repository.git("init", "--quiet", "--initial-branch=main");
  if (files) repository.commit(files, "Start");
  return repository;
}

/** Drives a clone or worktree that is already there. The machine's own git config plays no part. */
export function repositoryAt(root: string): TestRepository {
  const run = (args: string[], at?: number): string => {
    const date = at === undefined ? undefined : `${Math.floor(at / 1000)} +0000`;
    const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    const identity = ["-c", "user.name=dev", "-c", "user.email=dev@example.com"];
    return execFileSync("git", [...identity, ...args], { cwd: root, env, encoding: "utf8", stdio: "pipe" });
  };
  return {
    root,
    git: (...args) => run(args),
    write: (files) => writeFiles(root, files),
    commit(files, message = "Change", at = undefined) {
      writeFiles(root, files);
      run(["add", "--all"]);
      run(["commit", "--quiet", "--allow-empty", "--message", message], at);
      return run(["rev-parse", "HEAD"]).trim();
    },
  };
}
