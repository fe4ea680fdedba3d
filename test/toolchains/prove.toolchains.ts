/** `prove` with runners that `npm test` does not need. It takes python3 with pytest, cargo and go on the PATH. */
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { proveIn } from "../prove/project.js";
import { type Files, makeRepository, type TestRepository } from "../support/repository.js";

const output = (program: string, ...args: string[]): string => execFileSync(program, args, { encoding: "utf8" }).trim();

function projectWith(start: Files, change: Files): TestRepository {
  const repository = makeRepository(start);
  repository.write(change);
  return repository;
}

describe("pytest, in a virtual environment with an editable install", () => {
  const tests = (body: string, name = "half"): string =>
    `from shop.maths import ${name}\n\n\ndef test_half():\n    assert ${body}\n`;
  const START = {
    ".gitignore": ".venv/\n",
    "src/shop/__init__.py": "",
    "src/shop/maths.py": "def half(n):\n    return n // 2\n",
    "tests/test_maths.py": tests("half(4) == 2"),
  };
  // The same length as the old file, which is all that Python's cache looks at within one second.
  const FIXED = "def half(n):\n    return n /  2\n";

  function proved(change: Files, pathLine = (root: string): string => `${root}/src`) {
    const repository = projectWith(START, change);
    const python = join(repository.root, ".venv/bin/python");
    output("python3", "-m", "venv", "--without-pip", "--system-site-packages", join(repository.root, ".venv"));
    const packages = output(python, "-c", "import site; print(site.getsitepackages()[0])");
    writeFileSync(join(packages, "shop.pth"), `${pathLine(repository.root)}\n`);
    const report = proveIn(repository, ["--", ".venv/bin/python", "-m", "pytest", "-q"]);
    expect(repository.git("status", "--porcelain", "--ignored")).not.toContain("cache");
    return report;
  }

  test("a fix, a test that misses it, and a new name", () => {
    const fix = { "src/shop/maths.py": FIXED, "tests/test_maths.py": tests("half(5) == 2.5") };
    expect(proved(fix)).toMatchObject({
      status: 0,
      failed_on: "assertion",
      tests: [expect.stringContaining("test_half")],
    });
    expect(proved({ ...fix, "tests/test_maths.py": tests("half(6) == 3") }).status).toBe(1);
    const added = {
      "src/shop/maths.py": `${FIXED}\n\ndef twice(n):\n    return n * 2\n`,
      "tests/test_new.py": tests("twice(1) == 2", "twice"),
    };
    expect(proved(added)).toMatchObject({ status: 0, failed_on: "missing_name" });
  });

  test("an install that insists on the working tree", () => {
    const fix = { "src/shop/maths.py": FIXED, "tests/test_maths.py": tests("half(5) == 2.5") };
    expect(proved(fix, (root) => `import sys; sys.path.insert(0, "${root}/src")`).status).toBe(3);
  });
});

describe("cargo, with tests beside the code", () => {
  const library = (body: string, tests: string, more = ""): string =>
    `pub fn half(n: i32) -> i32 {\n    ${body}\n}\n${more}\n#[cfg(test)]\nmod tests {\n    use super::*;\n\n    #[test]\n    fn halves() {\n        ${tests}\n    }\n}\n`;
  const START = {
    ".gitignore": "target/\nCargo.lock\n",
    "Cargo.toml": '[package]\nname = "maths"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/lib.rs": library("n / 2", "assert_eq!(half(5), 2);"),
  };
  const proved = (source: string) => {
    const env = { RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(process.env.HOME ?? "", ".rustup") };
    return proveIn(projectWith(START, { "src/lib.rs": source }), ["--", "cargo", "test", "--offline"], { env });
  };

  test("a fix, a test that misses it, and a new name", () => {
    expect(proved(library("(n + 1) / 2", "assert_eq!(half(5), 3);"))).toMatchObject({
      status: 0,
      failed_on: "assertion",
      tests: ["tests::halves"],
      edited_to_pass: ["tests::halves"],
    });
    expect(proved(library("(n + 1) / 2", "assert_eq!(half(4), 2);")).status).toBe(1);
    const twice = library("n / 2", "assert_eq!(twice(2), 4);", "pub fn twice(n: i32) -> i32 {\n    n * 2\n}\n");
    expect(proved(twice)).toMatchObject({ status: 0, failed_on: "missing_name" });
  });
});

describe("go test", () => {
  const source = (body: string): string => `package maths\n\nfunc Half(n int) int { return ${body} }\n`;
  const tests = (condition: string): string =>
    `package maths\n\nimport "testing"\n\nfunc TestHalf(t *testing.T) {\n\tif ${condition} {\n\t\tt.Error("wrong")\n\t}\n}\n`;
  const START = {
    "go.mod": "module example.com/maths\n\ngo 1.20\n",
    "maths.go": source("n / 2"),
    "maths_test.go": tests("Half(4) != 2"),
  };
  const proved = (condition: string) =>
    proveIn(
      projectWith(START, { "maths.go": source("(n + 1) / 2"), "maths_test.go": tests(condition) }),
      ["--", "go", "test", "./..."],
      {
        env: { GOCACHE: output("go", "env", "GOCACHE") },
      },
    );

  test("a fix, and a test that misses it", () => {
    expect(proved("Half(5) != 3")).toMatchObject({ status: 0, failed_on: "assertion", tests: ["TestHalf"] });
    expect(proved("Half(6) != 3").status).toBe(1);
  });
});
