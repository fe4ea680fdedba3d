import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { countAddedTests, dependencyChanges, findSecrets, findStubs } from "../../src/evidence/inspection/index.js";
import { findWeakenings } from "../../src/evidence/inspection/weakenings.js";
import { changeOf, editsOf } from "../support/changes.js";

describe("stubs", () => {
  test.each([
    ["a.ts", "f(); // TODO: retry"],
    ["a.ts", 'throw new Error("Not implemented yet");'],
    ["a.py", "raise NotImplementedError"],
    ["a.rs", "todo!()"],
    ["a.go", 'panic("unimplemented")'],
    ["a.cs", "throw new NotImplementedException();"],
  ])("%s: %s is one", (path, text) => {
    expect(findStubs([changeOf(path, "x", `x\n  ${text}`)])).toEqual([{ path, line: 2, text }]);
  });

  test.each([
    ["a.ts", 'const columns = ["TODO", "// TODO: x"];\nconst TODO = 1;'],
    ["a.ts", "// Lists the TODO items\nconst page = `\n// TODO: yours\n`;"],
    ["a.ts", 'const reasons = { 501: "Not Implemented" };'],
    ["a.py", "@abstractmethod\ndef f(self):\n    raise NotImplementedError"],
    ["a.py", "else:\n    raise NotImplementedError(kind)"],
    ["a.md", "TODO: write"],
    ["a.test.ts", 'throw new Error("not implemented");'],
  ])("%s: %j is none", (path, text) => {
    expect(findStubs([changeOf(path, null, text)])).toEqual([]);
  });

  test("one that moved or was filled in later is none", () => {
    const todo = "// TODO: retry";
    expect(findStubs([changeOf("a.ts", todo, ""), changeOf("b.ts", null, `  ${todo}`)])).toEqual([]);
    expect(findStubs([editsOf("a.ts", { added: todo }, { removed: todo, added: "retry();" })])).toEqual([]);
  });
});

describe("secrets", () => {
  const random = ["q7Zk2Lm9", "Xw4Rt8Vb", "1Nc6Hy3J", "d5Fg0PsA", "e8Uo"].join("");
  const token = `ghp${"_"}${random}`;
  const key = `-----BEGIN RSA PRIVATE ${"KEY"}-----\n${random}${random}`;

  test.each([
    ["src/a.ts", `const token = "${token}";`, "GitHub token", 2],
    ["test/a.test.ts", `use("${token}")`, "GitHub token", 2],
    [".env", `API_KEY=${random}`, "password or key", 2],
    ["app.yml", `url: postgres://app:${random}@db.internal/app`, "password in a URL", 2],
    ["deploy/id_rsa", key, "private key", 3],
  ])("one in %s is found once", (path, text, kind, line) => {
    expect(findSecrets([changeOf(path, "x", `x\n${text}`)])).toEqual([{ path, line, kind }]);
  });

  test.each([
    ["a.ts", `const id = "${"AKIA"}IOSFODNN7EXAMPLE";`],
    ["a.ts", `const token = "ghp${"_"}${"x".repeat(36)}";`],
    ["a.ts", "const token = process.env.GITHUB_TOKEN;\nconst secret = base64Decode2(input);"],
    ["a.ts", 'const password = "change-me-in-production";\nconst TOKEN = "oauth2_access_v2";'],
    ["a.ts", `const nextPageToken = "${random}";`],
    ["compose.yml", "url: postgres://postgres:postgres@db/app"],
    ["package-lock.json", `"integrity": "sha512-${random}"`],
    ["test/a.test.ts", `const apiKey = "${random}";`],
    ["test/fixtures/server.key", key],
  ])("case %# in %s is none", (path, text) => {
    expect(findSecrets([changeOf(path, null, text)])).toEqual([]);
  });

  test("one that was there before, or was taken out again, is not added", () => {
    expect(findSecrets([changeOf("a.ts", `f("${token}")`, `g("${token}")`)])).toEqual([]);
    expect(findSecrets([editsOf("a.ts", { added: token }, { removed: token })])).toEqual([]);
  });
});

describe("counting tests", () => {
  test("names those that come and go, and not those that change", () => {
    const before = 'it("stays", () => {});\nit("goes", () => {});';
    const after =
      'describe("all", () => {\n  it("stays", async () => {});\n  test(\n    "comes",\n    () => {},\n  );\n});';
    expect(countAddedTests(changeOf("a.test.js", before, after))).toEqual({
      added: ["comes"],
      removed: ["goes"],
      exact: true,
    });
  });

  test.each([
    ["a.test.js", 'it.each([\n  [1],\n  [2],\n])("a", (n) => {});', "a"],
    ["a.test.js", 'for (const n of all) {\n  it("a", () => {});\n}', "a"],
    ["test_a.py", '@pytest.mark.parametrize("n", [1, 2])\ndef test_a(n):\n    assert n', "test_a"],
    ["a_test.go", "func TestA(t *testing.T) {\n\tfor _, c := range all {\n\t\tt.Run(c.name, f)\n\t}\n}", "TestA"],
  ])("is not exact for %s: %j", (path, text, name) => {
    expect(countAddedTests(changeOf(path, null, text))).toEqual({ added: [name], removed: [], exact: false });
  });
});

describe("dependencies", () => {
  const listed = (...files: Parameters<typeof dependencyChanges>[0]) =>
    dependencyChanges(files).map(({ change, name }) => `${change} ${name}`);
  const pom = (version: string) =>
    `<dependency>\n<artifactId>left</artifactId>\n<version>${version}</version>\n</dependency>`;

  test.each<[string, string, (version: string) => string, string]>([
    ["package.json", '"dependencies": {', (version) => `  "left": "^${version}",`, "left"],
    ["composer.json", '"require": {', (version) => `  "a/left": "^${version}"`, "a/left"],
    ["pyproject.toml", "[project]\ndependencies = [", (version) => `  "left[x]>=${version}",`, "left"],
    ["requirements-dev.txt", "-r base.txt", (version) => `left==${version}`, "left"],
    ["Cargo.toml", "[dev-dependencies]", (version) => `left = { version = "${version}" }`, "left"],
    ["go.mod", "require (", (version) => `\texample.com/left v${version}`, "example.com/left"],
    ["Gemfile", "group :test do", (version) => `gem "left", "~> ${version}"`, "left"],
    ["build.gradle", "dependencies {", (version) => `  implementation 'a:left:${version}'`, "a:left"],
    ["pom.xml", "<dependencies>", pom, "left"],
  ])("in %s", (path, header, entry, name) => {
    const [one, two] = [`${header}\n${entry("1.0")}`, `${header}\n${entry("2.0")}`];
    expect(listed(changeOf(path, header, one))).toEqual([`added ${name}`]);
    expect(listed(changeOf(path, one, two))).toEqual([`updated ${name}`]);
    expect(listed(changeOf(path, two, header))).toEqual([`removed ${name}`]);
    expect(listed(editsOf(path, { added: entry("1.0") }))).toEqual([`added ${name}`]);
  });

  test("scripts, versions, features and commas are none", () => {
    const context = '"scripts": {\n},\n"dependencies": {';
    expect(
      listed(editsOf("package.json", { context, added: '"lint": "eslint .",\n"version": "2.0.0",\n"dev": "next"' })),
    ).toEqual([]);
    expect(listed(editsOf("package.json", { removed: '"a": "1.0.0"', added: '"a": "1.0.0",' }))).toEqual([]);
    expect(listed(editsOf("Cargo.toml", { added: 'version = "0.2.0"\ndefault = ["std"]' }))).toEqual([]);
  });
});

test("whatever edits add and then take out leaves nothing to report", () => {
  const line = fc.constantFrom(
    'it.skip("a", () => {',
    "});",
    "  expect(a).toBe(1);",
    "// TODO: b",
    "/*",
    "`",
    '"left": "^1.0.0",',
    '"strict": false',
    "/* eslint-disable */",
    "*/",
  );
  const path = fc.constantFrom("a.test.ts", "a.ts", "package.json", "tsconfig.json");
  fc.assert(
    fc.property(path, fc.array(line), fc.array(line), (name, lines, around) => {
      const text = lines.join("\n");
      const files = [
        editsOf(name, { context: around.join("\n"), added: text }, { context: around.join("\n"), removed: text }),
      ];
      expect([findWeakenings, findStubs, dependencyChanges].flatMap((find): unknown[] => find(files))).toEqual([]);
    }),
    { seed: 7, numRuns: 500 },
  );
});
