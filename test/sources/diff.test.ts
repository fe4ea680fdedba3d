import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseDiff } from "../../src/sources/diff.js";
import { makeRepository, temporaryFolder, writeFiles } from "../support/repository.js";

const FUNCTION = "function f() {\n  1;\n  2;\n  3;\n  4;\n  5;\n}\n";
const listed = (text: string) =>
  parseDiff(text, "x.diff").files.map((file) =>
    [file.status, file.oldPath, file.path, file.opaque && "opaque"].filter(Boolean).join("|"),
  );

test.each([
  ["All tests pass.\n", /^x\.diff:1: this is not a unified diff/],
  ["\n@@ -1 +1 @@\n-a\n+b\n", /^x\.diff:2: the hunk names no file/],
  [
    "Note\ndiff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -1,3 +1,3 @@\n-a\n+b\n",
    /^x\.diff:5: the hunk's lines do not match/,
  ],
  ["diff --git a/a b/a\n--- a/a\n+++ b/a\n", /^x\.diff:1: the diff is cut off/],
  ["--- a/a\n+++ b/a\n@@ -1 +1 @@\n-a\n", /^x\.diff:4: the diff is cut off before the line/],
  ["--- /dev/null\n+++ b/a\n@@ -0,0 +1 @@\n", /^x\.diff:3: the diff is cut off before the line/],
  ["--- a/a\n+++ b/a\n@@ ... @@\n-a\n", /^x\.diff:3: the hunk's header has no line numbers/],
  ["diff --cc a\n", /combined diff/],
])("refuses %j", (text, message) => {
  expect(() => parseDiff(text, "x.diff")).toThrow(message);
});

test("a line of only spaces is context inside a hunk, and is ignored after one", () => {
  const diff = (blank: string, gap: string): string =>
    `--- a/a\n+++ b/a\n@@ -1,2 +1,2 @@\n-a\n+b\n${blank}\n${gap}@@ -9 +9 @@\n-c\n+d\n${gap}`;
  const clean = parseDiff(diff(" ", ""), "x.diff");
  expect(clean.files[0]?.hunks.map((hunk) => hunk.lines.length)).toEqual([3, 2]);
  expect(parseDiff(diff("\t", "   \n"), "x.diff")).toEqual(clean);
});

test("an empty diff is an empty change", () => {
  expect(parseDiff("\n", "x.diff")).toEqual({ source: "x.diff", files: [], whole: true });
});

test("every way that git prints or a person saves a change reads the same", () => {
  const repository = makeRepository({
    "a/f.js": FUNCTION,
    "gone.js": "g\n",
    "old name.js": "moved\n",
    "run me.sh": "x\n",
  });
  chmodSync(join(repository.root, "run me.sh"), 0o755);
  repository.commit({
    "a/f.js": FUNCTION.replace("5", "6"),
    "b/né w.js": "n",
    "empty é": "",
    "gone.js": null,
    "i.png": Buffer.of(0, 1),
    "old name.js": null,
    "z/new name.js": "moved\n",
  });
  const plain = repository.git("diff", "HEAD~1");
  const variants = [
    plain,
    `\uFEFF${plain.replaceAll("\n", "\r\n")}`,
    ...["--no-prefix", "--color=always", "--binary", "--src-prefix=old/"].map((option) =>
      repository.git("diff", option, "HEAD~1"),
    ),
    repository.git("-c", "diff.mnemonicPrefix=true", "-c", "core.quotePath=false", "diff", "HEAD~1"),
    repository.git("format-patch", "--stdout", "-1"),
    repository.git("show", "--color=always"),
  ];
  for (const text of variants) {
    expect(listed(text)).toEqual([
      "modified|a/f.js",
      "added|b/né w.js",
      "added|empty é",
      "deleted|gone.js",
      "added|i.png|opaque",
      "modified|run me.sh",
      "renamed|old name.js|z/new name.js",
    ]);
    const [hunk] = parseDiff(text, "x.diff").files[0]?.hunks ?? [];
    expect(hunk?.heading).toBe("function f() {");
    expect(hunk?.lines.filter(({ kind }) => kind === "added")).toEqual([{ kind: "added", text: "  6;", line: 6 }]);
  }
  expect(parseDiff(plain, "x.diff").files[1]?.origin).toEqual({ file: "x.diff", line: 12 });
});

test("a series of commits adds up, in either order", () => {
  const repository = makeRepository({ "a.js": FUNCTION });
  repository.commit(
    { "a.js": null, "b.js": FUNCTION, scratch: "s\n", "new.js": "1\n" },
    "One\n\n- a point\n--- a rule",
  );
  repository.commit({ "b.js": `${FUNCTION}f();\n`, scratch: null, "new.js": "2\n" }, "Two", Date.now() + 5000);
  for (const command of [
    ["format-patch", "--stdout"],
    ["log", "-p"],
    ["log", "-p", "--reverse"],
  ]) {
    expect(listed(repository.git(...command, "HEAD~2..")).sort()).toEqual(["added|new.js", "renamed|a.js|b.js"]);
  }
});

test("reads plain `diff -ru`, and knows when it leaves files out", () => {
  const cwd = temporaryFolder();
  writeFiles(cwd, { "old/src/a b.js": "1\n", "new/src/a b.js": "2\n", "new/c.js": "c\n", "old/d.js": "d\n" });
  const diff = (options: string) =>
    spawnSync("diff", [options, "old", "new"], { cwd, encoding: "utf8", env: { PATH: process.env.PATH } }).stdout;
  expect(listed(diff("-ruN"))).toEqual(["added|c.js", "deleted|d.js", "modified|src/a b.js"]);
  expect(parseDiff(diff("-ru"), "x.diff")).toMatchObject({ whole: false, files: [{ path: "src/a b.js" }] });
});

test("reads Windows paths", () => {
  expect(listed("--- old\\src\\a.js\r\n+++ new\\src\\a.js\r\n@@ -1 +1 @@\r\n-a\r\n+b\r\n")).toEqual([
    "modified|src/a.js",
  ]);
});

test("a diff that is cut off in a rename is refused", () => {
  expect(() => parseDiff("diff --git a/a.ts b/b.ts\nsimilarity index 100%\nrename from a.ts\n", "d")).toThrow(
    /cut off/,
  );
});
