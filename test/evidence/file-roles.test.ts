import { expect, test } from "vitest";
import { languageOf, onlyCommentsDiffer, roleOf } from "../../src/evidence/file-roles.js";

test.each([
  [
    "source",
    "src/a.ts src/build/plan.ts src/coverage/read.py latest.go src/Contest.java bin/tool src/license.ts src/history.py src/app.config.ts",
  ],
  ["test", "a.test.tsx tests/helpers.py pkg/a_test.go src/ATest.java spec/a_spec.rb conftest.py test\\a.js"],
  ["config", "tsconfig.build.json vitest.config.ts .eslintrc.cjs Makefile Dockerfile .env.local ruff.toml"],
  ["manifest", "package.json requirements.txt requirements/dev.txt CMakeLists.txt a/Cargo.toml A.csproj"],
  ["lockfile", "package-lock.json go.sum uv.lock pnpm-lock.yaml"],
  ["ci", ".github/workflows/ci.yml .gitlab-ci.yml"],
  ["docs", "README.md CHANGELOG docs/a.rst notes.txt docs/requirements.md"],
  ["asset", "logo.svg docs/a.png"],
  ["data", "a.csv db/1.sql locales/en.json test/fixtures/a.md __snapshots__/a.snap testdata/a.go"],
  ["generated", "dist/a.js coverage/lcov.info a/__pycache__/a.pyc run.log target/debug/a"],
  ["meta", ".gitignore LICENSE .vscode/settings.json AGENTS.md .claude/settings.json"],
])("the role %s", (role, paths) => {
  expect(paths.split(" ").filter((path) => roleOf(path) !== role)).toEqual([]);
});

test("manifests and tool configs belong to their ecosystem", () => {
  const paths = [
    "a.vue",
    "a.css",
    "tsconfig.json",
    "uv.lock",
    "go.mod",
    "pom.xml",
    "CMakeLists.txt",
    "a.json",
    "Makefile",
  ];
  expect(paths.map(languageOf)).toEqual(["js", "js", "js", "python", "go", "jvm", "c", undefined, undefined]);
});

test.each([
  ["a.ts", "f(); // old", "// new\nf();", true],
  ["a.ts", " * Old words.", " * New words.\n */", true],
  ["a.py", 'def f():\n    """Old."""', 'def f():\n    """New.\n\n    More.\n    """', true],
  ["a.rs", "fn f<'a>() {} // a", "fn f<'a>() {} // b", true],
  ["a.ts", 'get("http://a")', 'get("http://b")', false],
  ["a.ts", "s = `\n// a\n`;", "s = `\n// b\n`;", false],
  ["a.ts", "f();", "// f();", false],
  ["a.ts", "  * price", "  * cost", false],
  ["a.ts", "", "// @ts-ignore", false],
  ["a.py", "import a", "import a  # noqa", false],
  ["a.py", "f()", "    f()", false],
  ["a.go", "", "//go:build linux", false],
  ["a.c", "#define A 1", "#define A 2", false],
  ["a.sh", "echo $#a", "echo $#b", false],
  ["a.unknown", "# a", "# b", false],
])("%s: only comments differ between %j and %j: %s", (path, removed, added, expected) => {
  expect(onlyCommentsDiffer(path, removed, added)).toBe(expected);
});
