import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { readArtifacts } from "../../src/sources/artifacts/index.js";
import { temporaryFolder, writeFiles } from "../support/repository.js";

async function contentOf(content: string | Uint8Array, name = "result") {
  const folder = temporaryFolder();
  writeFiles(folder, { [name]: content });
  return (await readArtifacts([join(folder, name)]))[0]?.content;
}

function realReport(reporter: string): string {
  const cwd = temporaryFolder();
  writeFiles(cwd, {
    "a.test.mjs": `import { describe, it } from "node:test";
      describe("group", () => { it("adds", () => {}); it("breaks", () => { throw new Error("no"); }); it.skip("later", () => {}); });
      it("alone", () => {});`,
  });
  return spawnSync(process.execPath, ["--test", `--test-reporter=${reporter}`], { cwd, encoding: "utf8" }).stdout;
}

test("a missing path and a report in UTF-16 are bad input", async () => {
  await expect(readArtifacts([join(temporaryFolder(), "absent")])).rejects.toThrow("absent: no such file");
  await expect(contentOf(Buffer.from("\uFEFF<testsuite/>", "utf16le"), "junit.xml")).rejects.toThrow("UTF-16");
});

test.each(["junit", "tap"])("reads a real %s report, however it was saved, and sees when it is cut", async (type) => {
  const report = realReport(type);
  const expected = {
    type,
    passed: 2,
    failed: 1,
    skipped: 1,
    complete: true,
    failures: ["breaks"],
    passes: ["adds", "alone"],
  };
  expect(await contentOf(report)).toMatchObject(expected);
  expect(await contentOf(report.replaceAll("\n", "\r"))).toMatchObject(expected);
  expect(await contentOf(`\uFEFF${report.replaceAll("\n", "\r\n")}`)).toMatchObject(expected);
  expect(await contentOf(report.slice(0, report.indexOf("alone")))).toMatchObject({ failed: 1, complete: false });
});

test.each(["1..3\nok 1\nok 2\n", "1..1\nok 1\nBail out! no database\n", "ok 1 - a\n"])(
  "TAP %j is not complete",
  async (text) => {
    expect(await contentOf(text)).toMatchObject({ type: "tap", complete: false });
  },
);

test("JUnit: entities stay unexpanded, a suite's own error counts, and so does a time with a zone", async () => {
  const content = await contentOf(`<!DOCTYPE r [<!ENTITY e "expanded">]>
    <testsuites><testsuite tests="2" errors="1" timestamp="2024-01-01T01:00:00+01:00"><testcase name="a &e;"/></testsuite></testsuites>`);
  expect(content).toMatchObject({ passes: ["a &e;"], failed: 1, ranAt: Date.UTC(2024, 0, 1) });
});

test("JUnit: a skipped test hides no error, and a failing todo is none", async () => {
  const suite = (inner: string) =>
    `<testsuite tests="1" failures="1"><testcase name="a">${inner}</testcase></testsuite>`;
  expect(await contentOf(suite("<skipped/>"))).toMatchObject({ failed: 1 });
  expect(await contentOf(suite('<skipped type="todo"/><failure/>'))).toMatchObject({ failed: 0, skipped: 1 });
});

test("LCOV is summed, with one file's records joined; a cut one gives no figure", async () => {
  const record = (path: string, body: string) => `TN:\nSF:${path}\n${body}\nend_of_record\n`;
  const text =
    record("a.js", "DA:1,1\nDA:2,0\nLF:2\nLH:1") +
    record("a.js", "DA:1,0\nDA:2,3\nLF:2\nLH:1") +
    record("b.js", "DA:1,0\nBRDA:1,0,0,-\nBRDA:1,0,1,2");
  expect(await contentOf(text)).toMatchObject({
    total: { lines: { hit: 2, found: 3 }, branches: { hit: 1, found: 2 } },
  });
  expect(await contentOf(text.slice(0, -20))).toEqual({ type: "other" });
});

test("an image has its size, and a page that shows a report is none", async () => {
  const gif = Buffer.concat([Buffer.from("GIF89a"), Buffer.of(3, 0, 2, 0, 0, 0, 0, 0x3b)]);
  expect(await contentOf(gif)).toEqual({ type: "image", format: "gif", width: 3, height: 2 });
  expect(await contentOf("<html><testsuite/></html>")).toEqual({ type: "other" });
});

test("a folder gives each file once, and no link leads out of it", async () => {
  const [folder, outside] = [temporaryFolder(), temporaryFolder()];
  writeFiles(folder, { "deep/empty": "" });
  writeFiles(outside, { private: "p" });
  symlinkSync(outside, join(folder, "out"));
  symlinkSync(join(outside, "private"), join(folder, "file"));
  symlinkSync(folder, join(folder, "loop"));
  const artifacts = await readArtifacts([folder, join(folder, "deep/empty")]);
  expect(artifacts.map(({ path, size, sha256 }) => [basename(path), size, sha256.slice(0, 8)])).toEqual([
    ["empty", 0, "e3b0c442"],
  ]);
});
