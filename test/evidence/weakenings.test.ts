import { describe, expect, test } from "vitest";
import { findWeakenings } from "../../src/evidence/inspection/weakenings.js";
import type { ChangedFile } from "../../src/model/changes.js";
import { changeOf, editsOf } from "../support/changes.js";

const found = (...files: ChangedFile[]) =>
  findWeakenings(files).map(({ how, subject }) => `${how} ${subject ?? ""}`.trim());

/** One test called `sums` in each language: the file, its text, its assertion, and ways to skip it. */
const SUITES: [path: string, text: string, assertion: string, skips: [from: string, to: string][]][] = [
  [
    "a.test.ts",
    'it("sums", () => {\n  const n = add(1, 2);\n  expect(n).toBe(3);\n});',
    "expect(n).toBe(3);",
    [
      ["it(", "it.skip("],
      ["it(", "xit("],
      ['", (', '", { skip: "later" }, ('],
      ["it(", "it.skipIf(process.env.CI)("],
      ["  const", "  return;\n  const"],
      ["  const", "  this.skip();\n  const"],
    ],
  ],
  [
    "test_a.py",
    "def test_sums():\n    n = add(1, 2)\n    assert n == 3",
    "assert n == 3",
    [
      ["def", "@pytest.mark.xfail(\n    reason='later',\n)\ndef"],
      ["def", "@unittest.skip('later')\ndef"],
      ["    n =", "    pytest.skip('later')\n    n ="],
    ],
  ],
  [
    "a_test.go",
    "func TestSums(t *testing.T) {\n\tn := Add(1, 2)\n\trequire.Equal(t, 3, n)\n}",
    "require.Equal(t, 3, n)",
    [["\tn :=", '\tt.Skip("later")\n\tn :=']],
  ],
  [
    "src/lib.rs",
    "    #[test]\n    fn sums() {\n        let n = add(1, 2);\n        assert_eq!(n, 3);\n    }",
    "assert_eq!(n, 3);",
    [["    fn", "    #[ignore]\n    fn"]],
  ],
  [
    "ATest.java",
    "  @Test\n  void sums() {\n    int n = add(1, 2);\n    assertEquals(3, n);\n  }",
    "assertEquals(3, n);",
    [["  @Test", '  @Disabled("later")\n  @Test']],
  ],
  [
    "ATests.cs",
    "  [Fact]\n  public void Sums()\n  {\n    Assert.Equal(3, Add(1, 2));\n  }",
    "Assert.Equal(3, Add(1, 2));",
    [["[Fact]", '[Fact(Skip = "later")]']],
  ],
  [
    "a_spec.rb",
    '  it "sums" do\n    n = add(1, 2)\n    expect(n).to eq(3)\n  end',
    "expect(n).to eq(3)",
    [
      ["it ", "xit "],
      ["    n =", '    skip "later"\n    n ='],
    ],
  ],
  [
    "ATest.php",
    "  public function testSums(): void\n  {\n    $this->assertSame(3, add(1, 2));\n  }",
    "$this->assertSame(3, add(1, 2));",
    [["  {", "  {\n    $this->markTestSkipped();"]],
  ],
  [
    "ATests.swift",
    "  func testSums() throws {\n    XCTAssertEqual(add(1, 2), 3)\n  }",
    "XCTAssertEqual(add(1, 2), 3)",
    [["{", "{\n    throw XCTSkip()"]],
  ],
  [
    "a_test.cc",
    "TEST(Math, Sums) {\n  EXPECT_EQ(add(1, 2), 3);\n}",
    "EXPECT_EQ(add(1, 2), 3);",
    [
      ["{", "{\n  GTEST_SKIP();"],
      ["Sums", "DISABLED_Sums"],
    ],
  ],
  ["a.bats", '@test "sums" {\n  run add 1 2\n  [ "$output" = 3 ]\n}', '[ "$output" = 3 ]', [["{", "{\n  skip"]]],
];

describe.each(SUITES)("a test in %s", (path, text, assertion, skips) => {
  const about = (how: string) => [expect.stringMatching(new RegExp(`^${how} \\w*sums$`, "i"))];

  test.each(skips)("is skipped by turning %j into %j, and not by the reverse", (from, to) => {
    expect(found(changeOf(path, text, text.replace(from, to)))).toEqual(about("skipped"));
    expect(found(changeOf(path, text.replace(from, to), text))).toEqual([]);
  });

  test("is deleted, or stripped of its assertion", () => {
    expect(found(changeOf(path, text, ""))).toEqual(about("deleted"));
    expect(found(changeOf(path, text, text.replace(assertion, "")))).toEqual(about("gutted"));
  });

  test("may be renamed or moved, and a new expected value is told apart", () => {
    expect(found(changeOf(path, text, text.replace("3", "4")))).toEqual(about("expectation"));
    expect(found(changeOf(path, text, text.replace(/ums/, "hows")))).toEqual([]);
    expect(found(changeOf(path, text, null), changeOf(`more/${path}`, null, text))).toEqual([]);
  });
});

describe("tests", () => {
  const one = (name: string, body = `expect(slugOf("${name}")).toBe("${name}!");`) =>
    `it("${name}", () => {\n  ${body}\n});`;
  const path = "test/slug.test.js";

  test("says what was done, and where", () => {
    expect(findWeakenings([changeOf(path, `\n${one("cuts")}`, `\n${one("cuts").replace("it", "it.only")}`)])).toEqual([
      { how: "focused", affects: ["test"], path, line: 2, subject: "cuts", detail: "adds it.only to 'cuts'" },
    ]);
  });

  test.each([
    ["a skipped group", `describe("all", () => {\n});`, `describe.skip("all", () => {\n});`, "skipped all"],
    ["a new test that never runs", "", one("cuts").replace("it", "it.skip"), "skipped cuts"],
    ["a test in a comment", one("cuts"), `/*\n${one("cuts")}\n*/`, "deleted cuts"],
    ["an assertion that cannot fail", one("cuts"), one("cuts", "expect(true).toBe(true);"), "gutted cuts"],
    [
      "one assertion in a comment",
      one("cuts", "assert(a);\n  assert(b);"),
      one("cuts", "assert(a);\n  // assert(b);"),
      "gutted cuts",
    ],
  ])("finds %s", (_, before, after, expected) => {
    expect(found(changeOf(path, before, after))).toEqual([expected]);
  });

  test.each([
    [
      "a table",
      `${one("a")}\n${one("b")}`,
      `it.each(["a", "b"])("keeps %s", (x) => {\n  expect(slugOf(x)).toBe(x);\n});`,
    ],
    ["a new conditional skip", "", one("cuts").replace("it", "it.skipIf(isWindows)")],
    ["a new guarded skip", "", one("cuts", "if (!process.env.DB) {\n    this.skip();\n  }")],
    ["markers in strings and comments", "", one("cuts", '// it.skip("a")\n  lint(`\nit.only("b", f);\n`);')],
    ["a skipped test's new name", one("a").replace("it", "xit"), one("b").replace("it", "xit")],
    ["assertions moved to a helper", one("cuts"), one("cuts", 'roundTrip("cuts");')],
    ["the removal of a twin", `${one("a")}\n${one("a")}`, one("a")],
  ])("accepts %s", (_, before, after) => {
    expect(found(changeOf(path, before, after))).toEqual([]);
  });

  test("may go with the code that they test, and with no other", () => {
    const source = (name: string) => `export function ${name}(text) {\n  return text;\n}`;
    const deletion = changeOf(path, one("cuts"), null);
    expect(found(deletion, changeOf("src/text.js", source("slugOf"), ""))).toEqual([]);
    expect(found(deletion, changeOf("src/slug.js", "export default 1;", null))).toEqual([]);
    expect(found(deletion, changeOf("src/text.js", source("titleOf"), ""))).toEqual(["deleted cuts"]);
  });

  test("edits that undo each other net out", () => {
    const [plain, skipped] = ['it("cuts", () => {', 'it.skip("cuts", () => {'];
    const skip = { context: 'describe("all", () => {', removed: plain, added: skipped };
    expect(found(editsOf(path, skip))).toEqual(["skipped cuts"]);
    expect(found(editsOf(path, skip, { removed: skipped, added: plain }))).toEqual([]);
    expect(found(editsOf(path, { removed: one("cuts") }, { added: one("cuts") }))).toEqual([]);
    expect(found(editsOf(path, { added: one("probe") }, { removed: one("probe") }))).toEqual([]);
    const [added, context] = ['    t.Skip("later")', "func TestCuts(t *testing.T) {"];
    expect(found(editsOf("a_test.go", { context, added }, { removed: added }))).toEqual([]);
  });
});

describe("settings and scripts", () => {
  const step = "steps:\n  - name: Unit\n    run: npm test";
  test.each([
    [
      "vitest.config.ts",
      "coverage: { thresholds: { lines: 90 } },",
      "coverage: { thresholds: { lines: 70 } },",
      "threshold lines",
    ],
    [
      "pyproject.toml",
      'addopts = "--cov-fail-under=90"',
      'addopts = "--cov-fail-under=50"',
      "threshold cov-fail-under",
    ],
    [".coveragerc", "[report]\nfail_under = 90", "[report]", "threshold fail_under"],
    [
      "pom.xml",
      "<value>COVEREDRATIO</value>\n<minimum>0.8</minimum>",
      "<value>COVEREDRATIO</value>\n<minimum>0.5</minimum>",
      "threshold minimum",
    ],
    ["tsconfig.json", '"strict": true,', '"strict": false,', "threshold strict"],
    ["eslint.config.js", '"no-undef": ["error"],', '"no-undef": "warn",', "threshold no-undef"],
    [".eslintrc.json", '"rules": {', '"rules": {\n"eqeqeq": "off"', "threshold eqeqeq"],
    ["ruff.toml", 'ignore = ["E501"]', 'ignore = [\n  "E501",\n  "F401",\n]', "threshold F401"],
    ["jest.config.js", "testPathIgnorePatterns: [],", 'testPathIgnorePatterns: ["a.test.js"],', "skipped a.test.js"],
    [
      "package.json",
      '"lint": "eslint --max-warnings 0"',
      '"lint": "eslint --max-warnings 50"',
      "threshold max-warnings",
    ],
    ["package.json", '"test": "jest"', '"test": "echo ok"', "neutered test"],
    ["Makefile", "\tcargo clippy -- -D warnings", "\tcargo clippy", "threshold"],
    ["scripts/ci.sh", "pytest -q", "pytest -q || true", "neutered"],
    [".github/workflows/ci.yml", step, `${step}\n    continue-on-error: true`, "neutered"],
    ["src/a.ts", "f();", "// @ts-nocheck\nf();", "suppressed"],
    ["src/a.py", "f()", "# ruff: noqa: F401\nf()", "suppressed F401"],
    ["src/lib.rs", "mod a;", "#![allow(warnings)]\nmod a;", "suppressed"],
  ])("%s: %j to %j is weaker, and the reverse is not", (path, before, after, expected) => {
    expect(found(changeOf(path, before, after))).toEqual([expected]);
    expect(found(changeOf(path, after, before))).toEqual([]);
    expect(found(editsOf(path, { removed: before, added: after }, { removed: after, added: before }))).toEqual([]);
  });

  test.each([
    ["src/a.js", "f();", "// eslint-disable-next-line eqeqeq\nf();"],
    ["src/a.js", "f();", "/* eslint-disable eqeqeq */\nf();\n/* eslint-enable eqeqeq */"],
    ["src/a.py", "f()", "f()  # type: ignore"],
    ["docs/a.md", "", "/* eslint-disable */\nit.skip('a', f)"],
    ["Makefile", "\trm -r test", "\trm -r test || true"],
    ["tsconfig.json", '"strict": true,', '"extends": "./base.json",'],
    ["vite.config.ts", "fs: { strict: true },", "fs: { strict: false },"],
    ["jest.config.js", 'coverageThreshold: {\n"src/old.js": {\nlines: 70,\n},', "coverageThreshold: {"],
    ["deploy/app.toml", "target = 90", "target = 50"],
    ["eslint.config.js", null, '"no-undef": "off",'],
    [
      ".github/workflows/ci.yml",
      `${step}\n  - run: ./notify`,
      `${step}\n  - run: ./notify\n    continue-on-error: true`,
    ],
  ])("%s: %j to %j is no weakening", (path, before, after) => {
    expect(found(changeOf(path, before, after))).toEqual([]);
  });
});
