import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { afterEach, describe, expect, test, vi } from "vitest";
import type { RepositoryState } from "../../src/model/repository-state.js";
import { findRepository, lookUp, otherWorktrees, readAtCommit, readRepository } from "../../src/sources/git/index.js";
import { makeRepository, repositoryAt, type TestRepository, temporaryFolder } from "../support/repository.js";

const POEM = "one line\ntwo lines\nthree lines\nfour lines\n";
const DAY = 86_400_000;
const THEN = Date.UTC(2024, 0, 1);

const read = ({ root }: TestRepository, options = {}) => readRepository(root, { exclude: [], ...options });
const listed = ({ changes }: RepositoryState) =>
  changes.files.map((file) => [file.status, file.oldPath, file.path].filter(Boolean).join(" "));

function cloneOf(origin: TestRepository, ...options: string[]): TestRepository {
  const root = temporaryFolder();
  origin.git("clone", "--quiet", ...options, `file://${origin.root}`, root);
  return repositoryAt(root);
}

afterEach(() => vi.unstubAllEnvs());

describe("finding a repository", () => {
  test("a missing folder and a missing git are bad input", async () => {
    const folder = temporaryFolder();
    await expect(findRepository(join(folder, "absent"))).rejects.toThrow("no such folder");
    vi.stubEnv("PATH", folder);
    await expect(findRepository(folder)).rejects.toThrow(/not installed.*--no-git/);
  });

  test("a plain folder, a bare repository and a working tree placed elsewhere are none", async () => {
    const misplaced = makeRepository();
    misplaced.git("config", "core.worktree", temporaryFolder());
    for (const dir of [temporaryFolder(), cloneOf(makeRepository({ a: "" }), "--bare").root, misplaced.root]) {
      expect(await findRepository(dir)).toBeUndefined();
    }
  });

  test("from a subfolder of a worktree, whatever a hook's GIT_DIR says", async () => {
    const main = makeRepository({ "src/a.js": POEM });
    const root = join(temporaryFolder(), "second tree");
    main.git("worktree", "add", "-b", "second", root);
    vi.stubEnv("GIT_DIR", join(main.root, ".git"));
    expect(await findRepository(join(root, "src"))).toEqual({ root });
    expect(await otherWorktrees(root)).toEqual([main.root]);
    expect(await read(repositoryAt(root))).toMatchObject({ branch: "second" });
  });
});

describe("the change", () => {
  test("holds committed, staged, unstaged and untracked work", async () => {
    const repository = makeRepository({ "a.js": "a\n", "gone.js": "x\n", "old.js": POEM, ".gitignore": "*.log\n" });
    repository.git("switch", "-c", "work");
    repository.commit({ "b.js": "b\n" }, "Add b");
    repository.git("mv", "old.js", "new.js");
    repository.write({ "a.js": "A\n", "gone.js": null, "né w/-c.js": "c\r\n", "x.log": "x", "i.bin": Buffer.of(0) });
    const state = await read(repository);
    expect(listed(state)).toEqual([
      "modified a.js",
      "added b.js",
      "deleted gone.js",
      "added i.bin",
      "renamed old.js new.js",
      "added né w/-c.js",
    ]);
    expect(state.changes.files.at(-1)?.hunks[0]?.lines).toEqual([{ kind: "added", text: "c", line: 1 }]);
    expect(state).toMatchObject({
      base: { how: "merge_base" },
      commits: [{ subject: "Add b" }],
      changes: { whole: true },
    });
    expect(state.dirty).toContainEqual({ path: "né w/-c.js", untracked: true, modifiedAt: expect.any(Number) });
  });

  test("pairs an unstaged move with its edit", async () => {
    const repository = makeRepository({ "old.js": POEM });
    repository.write({ "old.js": null, "lib/new.js": `${POEM}five\n` });
    const state = await read(repository);
    expect(listed(state)).toEqual(["renamed old.js lib/new.js"]);
    const changed = state.changes.files[0]?.hunks[0]?.lines.filter((line) => line.kind !== "context");
    expect(changed).toEqual([{ kind: "added", text: "five", line: 5 }]);
  });

  test("leaves out the audit's own files, and does not follow a link", async () => {
    const repository = makeRepository({ "summary.md": "old" });
    repository.write({ "summary.md": "new", "out/report.json": "{}", "outer.js": "x" });
    const outside = join(temporaryFolder(), "private");
    writeFileSync(outside, "content from outside");
    symlinkSync(outside, join(repository.root, "link"));
    const state = await read(repository, { exclude: ["summary.md", "out"].map((path) => join(repository.root, path)) });
    expect(state.dirty.map(({ path }) => path)).toEqual(["link", "outer.js"]);
    expect(listed(state)).toEqual(["added link", "added outer.js"]);
    expect(JSON.stringify(state)).not.toContain("content from outside");
  });

  test("leaves out the file that the process's output is redirected to", async () => {
    const repository = makeRepository({ a: "a" });
    repository.write({ "other.txt": "o" });
    const outfile = join(temporaryFolder(), "dirty.cjs");
    const contents = `require("./src/sources/git/index.ts")
      .readRepository(process.cwd(), { exclude: [] })
      .then(({ dirty }) => console.log(dirty.map(({ path }) => path).join()));`;
    await build({ stdin: { contents, resolveDir: process.cwd() }, bundle: true, platform: "node", outfile });
    execFileSync("bash", ["-c", '"$0" "$1" > report.txt', process.execPath, outfile], { cwd: repository.root });
    expect(readFileSync(join(repository.root, "report.txt"), "utf8")).toBe("other.txt\n");
  });

  test("before the first commit is everything", async () => {
    const repository = makeRepository();
    repository.write({ "a.js": "a\n", "b.js": "b\n" });
    repository.git("add", "a.js");
    const state = await read(repository);
    expect(listed(state)).toEqual(["added a.js", "added b.js"]);
    expect(state).toMatchObject({ head: null, branch: "main", base: { how: "empty" }, changes: { whole: true } });
  });

  test("is read in the middle of a conflict", async () => {
    const repository = makeRepository({ a: "1\n" });
    repository.git("branch", "other");
    repository.commit({ a: "2\n" });
    repository.git("switch", "other");
    repository.commit({ a: "3\n" });
    expect(() => repository.git("merge", "main")).toThrow();
    const state = await read(repository);
    expect([listed(state), state.dirty]).toMatchObject([["modified a"], [{ path: "a", untracked: false }]]);
  });
});

describe("the base", () => {
  test.each(["absent", "--output=written", "", "HEAD:a", "^HEAD"])("%j is refused", async (base) => {
    await expect(read(makeRepository({ a: "" }), { base })).rejects.toThrow("no such commit");
  });

  test("is a guess on the default branch, pushed or not", async () => {
    const clone = cloneOf(makeRepository({ a: "" }));
    expect(await read(clone)).toMatchObject({
      base: { how: "head" },
      changes: { whole: false },
      remoteBranchesWithHead: ["origin/main"],
    });
    clone.commit({ b: "b" });
    expect(await read(clone)).toMatchObject({
      base: { description: "the merge base with origin/main" },
      changes: { whole: false, files: [{ path: "b" }] },
      upstream: { name: "origin/main", ahead: 1, behind: 0 },
      remotes: ["origin"],
      remoteBranchesWithHead: [],
    });
  });

  test("leaves out what a given branch gained since", async () => {
    const repository = makeRepository({ a: "" });
    repository.git("branch", "work");
    repository.commit({ theirs: "t" });
    repository.git("switch", "work");
    repository.commit({ ours: "o" });
    expect(listed(await read(repository, { base: "main" }))).toEqual(["added ours"]);
  });

  test("is where the transcript began: known by commit or reflog, guessed by date", async () => {
    const repository = makeRepository();
    const commit = repository.commit({ a: "a" }, "Before", THEN);
    repository.commit({ b: "b" }, "During", THEN + 2 * DAY);
    const byTime = { began: { commit: "f".repeat(40), at: THEN + DAY } };
    const expected = (whole: boolean) => ({ base: { commit, how: "transcript" }, changes: { whole } });
    expect(await read(repository, { began: { commit } })).toMatchObject(expected(true));
    expect(await read(repository, byTime)).toMatchObject(expected(true));
    expect(await read(cloneOf(repository), byTime)).toMatchObject(expected(false));
  });

  test("is HEAD in a shallow, detached clone", async () => {
    const origin = makeRepository({ a: "" });
    origin.commit({ b: "b" });
    const clone = cloneOf(origin, "--depth=1");
    clone.git("switch", "--detach");
    expect(await read(clone)).toMatchObject({ shallow: true, branch: null, changes: { whole: false, files: [] } });
  });
});

describe("a repository's config", () => {
  test("runs no program, changes no result, and the index stays as it was", async () => {
    const inner = makeRepository({ "s.txt": "s\n", ".gitattributes": "* filter=inner\n" });
    const repository = makeRepository({ "é.txt": POEM, "same.txt": "s\n", ".gitattributes": "* diff=x filter=X.y\n" });
    repository.git("-c", "protocol.file.allow=always", "submodule", "add", inner.root, "sub");
    repository.commit({});
    repository.write({ "é.txt": POEM.toUpperCase(), "new.txt": "n\n", "sub/s.txt": "t\n" });
    const options = { began: { at: Date.now() + DAY } };
    const before = await read(repository, options);

    const folder = temporaryFolder();
    const [program, marker] = [join(folder, "post-index-change"), join(folder, "ran")];
    writeFileSync(program, `#!/bin/sh\ntouch '${marker}'\n`, { mode: 0o755 });
    const programs =
      "diff.external diff.x.command diff.x.textconv core.fsmonitor core.pager gpg.program filter.X.y.clean filter.X.y.process";
    const settings =
      "diff.noprefix=true color.ui=always core.quotepath=false status.showUntrackedFiles=no log.showSignature=true filter.X.y.required=true diff.submodule=diff status.submoduleSummary=true";
    for (const key of programs.split(" ")) repository.git("config", key, program);
    for (const setting of settings.split(" ")) repository.git("config", ...setting.split("="));
    repository.git("config", "core.hooksPath", folder);
    repository.git("-C", "sub", "config", "filter.inner.clean", program);
    utimesSync(join(repository.root, "same.txt"), 1, 1);
    const index = readFileSync(join(repository.root, ".git/index"));

    const state = await read(repository, options);
    await lookUp(state, { paths: ["é.txt"], hashes: [state.head?.hash ?? ""] });
    expect(await readAtCommit(repository.root, "HEAD", "é.txt")).toBe(POEM);
    expect(state).toEqual(before);
    expect(listed(state)).toEqual(["added new.txt", "modified é.txt"]);
    expect(existsSync(marker)).toBe(false);
    expect(readFileSync(join(repository.root, ".git/index"))).toEqual(index);
  });

  test("is refused where a filter cannot be switched off", async () => {
    const repository = makeRepository({ a: "" });
    repository.git("config", "filter.a=b.clean", "false");
    await expect(read(repository)).rejects.toThrow("cannot be switched off");
  });

  test("fetches nothing into a partial clone", async () => {
    const origin = makeRepository({ a: "old\n" });
    origin.commit({ a: "new\n" });
    origin.git("config", "uploadpack.allowFilter", "true");
    const clone = cloneOf(origin, "--filter=blob:none");
    const objects = clone.git("count-objects", "-v");
    expect((await read(clone, { base: "HEAD~1" })).changes.files).toMatchObject([{ path: "a", opaque: true }]);
    expect(clone.git("count-objects", "-v")).toBe(objects);
  });
});

describe("looking up", () => {
  test("finds files by whole path or last parts, and nothing outside the working tree", async () => {
    const repository = makeRepository({ "src/deep/a.js": "a", ".gitignore": "dist\n" });
    repository.write({ "dist/out.js": "o", "lib/a.js": "b" });
    const outside = temporaryFolder();
    writeFileSync(join(outside, "private"), "p");
    symlinkSync(outside, join(repository.root, "out"));
    symlinkSync(".git", join(repository.root, "inner"));
    const found = {
      "a.js": ["lib/a.js", "src/deep/a.js"],
      "deep\\a.js": ["src/deep/a.js"],
      "./dist/out.js": ["dist/out.js"],
      "deep/": ["src/deep"],
      [join(repository.root, "lib/a.js")]: ["lib/a.js"],
    };
    const refused = ["out/private", join(outside, "private"), "../x", ".git/config", "inner/config", "a\0b", "-x", ""];
    const { files } = await lookUp(await read(repository), { paths: [...Object.keys(found), ...refused], hashes: [] });
    const paths = Object.fromEntries([...files].map(([asked, matches]) => [asked, matches.map(({ path }) => path)]));
    expect(paths).toEqual({ ...found, ...Object.fromEntries(refused.map((path) => [path, []])) });
    expect(files.get("a.js")).toMatchObject([
      { inBase: false, text: "b" },
      { inBase: true, text: "a" },
    ]);
  });

  test("tells where a commit stands", async () => {
    const clone = cloneOf(makeRepository({ a: "a" }));
    const pushed = clone.git("rev-parse", "--short", "HEAD").trim();
    const dropped = clone.commit({ b: "b" });
    clone.git("reset", "--hard", "HEAD~1");
    const local = clone.commit({ c: "c" });
    const { commits } = await lookUp(await read(clone), {
      paths: [],
      hashes: [pushed, dropped, local, "0000000", "--all"],
    });
    expect([...commits.values()]).toMatchObject([
      { inHead: true, sinceBase: false, pushed: true },
      { inHead: false, sinceBase: false, pushed: false },
      { inHead: true, sinceBase: true, pushed: false },
      null,
      null,
    ]);
    expect(await readAtCommit(clone.root, pushed, "c")).toBeUndefined();
  });
});
